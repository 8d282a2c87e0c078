// Reads an experiment's description; docs/experiments.md describes its keys.
#include "native/experiment/description.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "shared/study/baselines.hpp"

namespace tw {
namespace {

constexpr std::size_t kMaxArms = 1000;

/// A list's items, or the one value that stands for a list of it.
std::vector<Field> oneOrMore(const Field& field) {
  return field.json().is_array() ? field.items(1, 100) : std::vector{field};
}

std::vector<int> readSeeds(const Field& field) {
  std::vector<int> seeds;
  std::set<int> seen;
  for (const Field& seed : field.items(1, 1000)) {
    if (!seen.insert(seeds.emplace_back(seed.integer(0, INT32_MAX))).second) seed.refuse("repeats a seed");
  }
  return seeds;
}

Mix readMix(const Field& field, const Path& folder) {
  Mix mix;
  for (const auto& [source, share] : field.members()) {
    if (share.number(0, 1e6) > 0)
      mix.emplace_back(isModelFile(source) ? (folder / source).string() : source, share.number(0, 1e6));
  }
  if (mix.empty()) field.refuse("needs a source with a share above 0");
  return mix;
}

std::string readRecipe(const Field& item, Family family) {
  const auto keys = [&](std::string_view own) {
    item.allowOnly(text("label model steps seeds games ", own));
  };
  if (family == Family::kAgent) {
    keys("name levels");
    std::string name = item["name"].string();
    if (!isOwnName(name) || findBaseline(name) != nullptr) {
      item["name"].refuse("must be lower-case letters, digits and hyphens, and not a baseline's name");
    }
    return name;
  }
  if (family == Family::kSearch) {
    item.allowOnly("label model seeds games");
    return {};
  }
  if (family == Family::kPlanner || (family == Family::kLstm && !item.find("recipe"))) {
    keys("negatives");
    item["negatives"].choice({"own", "corpus", "none"});
    return item["negatives"].string();
  }
  keys(family == Family::kLstm ? "recipe" : "recipe features");
  family == Family::kLstm ? item["recipe"].choice({"paper"}) : item["recipe"].choice({"paper", "tuned"});
  return item["recipe"].string();
}

/// An arm may list several models and several counts, and then stands for each pair.
std::vector<Card> readCards(const Field& item, std::string_view game) {
  const auto steps = [&] {
    return (item["steps"].json().is_object() ? item["steps"][game] : item["steps"]).integer(1, INT32_MAX);
  };
  std::vector<std::optional<int>> counts;
  if (const auto features = item.find("features")) {
    for (const Field& count : oneOrMore(*features))
      counts.push_back(count.json() == "any" ? std::nullopt : std::optional(count.integer(0, 64)));
  } else {
    counts.emplace_back();
  }
  std::vector<Card> cards;
  for (const auto count : counts) {
    for (const Field& model : oneOrMore(item["model"])) {
      const Family family = readFamily(model);
      cards.push_back({.family = family,
                       .recipe = readRecipe(item, family),
                       .features = count,
                       .steps = family == Family::kSearch ? 0 : steps()});
    }
  }
  return cards;
}

bool appliesTo(const Field& item, const std::string& game, std::span<const std::string> games) {
  const auto only = item.find("games");
  if (!only) return true;
  for (const Field& name : only->items(1)) {
    if (std::ranges::count(games, name.string()) == 0) name.refuse("is not one of the experiment's games");
  }
  return std::ranges::count(only->strings(), game) > 0;
}

Published publishedFor(const Field& root, const std::string& game, const Card& card) {
  const auto all = root.find("published");
  const auto ofGame = all ? all->find(game) : std::nullopt;
  const std::string key = text(nameOf(card.family), '-', card.features ? text(*card.features) : "any");
  const auto figures = ofGame ? ofGame->find(key) : std::nullopt;
  return figures ? parsePublished(*figures) : Published{};
}

std::string gameAt(const Path& folder, const Field& game) {
  const std::vector<std::string> builtIn = builtInGames();
  std::string name = game.string();
  if (std::ranges::count(builtIn, name) > 0) return name;
  if (!std::filesystem::is_directory(folder / name)) {
    game.refuse('\'', name, "' is neither a built-in game (", join(builtIn, ", "),
                ") nor a folder, seen from this file's own", suggestion(name, join(builtIn, " ")));
  }
  return folder / name;
}

/// Rows with one label could not be told apart, so each gets what sets it apart from the others.
void separateLabels(std::span<ArmPlan> arms) {
  std::map<std::pair<std::string, std::string>, std::vector<ArmPlan*>> namesakes;
  for (ArmPlan& arm : arms) namesakes[{arm.game, arm.label}].push_back(&arm);
  for (const auto& [label, alike] : namesakes) {
    const auto differ = [&members = alike](const auto& part) {
      return std::ranges::any_of(
          members, [&](const ArmPlan* arm) { return arm->card.*part != members.front()->card.*part; });
    };
    for (ArmPlan* arm : alike) {
      const Card& card = arm->card;
      if (differ(&Card::recipe) || differ(&Card::family) || differ(&Card::features))
        arm->label += card.choosesNegatives() && !differ(&Card::family) ? ", negatives " + card.recipe
                      : card.choosesNegatives() ? text(", ", nameOf(card.family), ", negatives ", card.recipe)
                                                : ", " + card.id();
      if (differ(&Card::steps)) arm->label += ", " + counted(card.steps, "step");
    }
  }
}

}  // namespace

Experiment readExperiment(const Path& file, std::optional<int> steps) {
  const Path folder = file.parent_path();
  const Field root = Field::parse(readFile(file, kMaxDocumentBytes), nameOf(file), "experiment", 1);
  root.allowOnly("format version title method games seeds corpusPerClass samples arms tests published");
  Experiment experiment{nameOf(file), root["title"].string(), root["method"].string(),
                        root["corpusPerClass"].integer(1, 100000), root["samples"].integer(1, 100000)};
  const std::vector<std::string> games = root["games"].strings();
  for (const Field& game : root["games"].items(1, 100)) {
    if (std::ranges::count(games, game.string()) > 1) game.refuse("repeats a game");
    const std::string found = gameAt(folder, game);
    for (const Field& item : root["arms"].items(1, kMaxArms)) {
      if (!appliesTo(item, game.string(), games)) continue;
      const std::vector<Card> cards = readCards(item, game.string());
      for (const Card& card : cards) {
        const auto label = item.find("label");
        const bool agent = card.family == Family::kAgent;
        if (agent != root.find("tests").has_value())
          item.refuse(agent ? "is an agent, so the experiment needs \"tests\""
                            : "is not an agent, but \"tests\" are for agents only");
        const auto namesake = [&](const ArmPlan& arm) {
          return arm.game == found && arm.card.recipe == card.recipe;
        };
        if (agent && std::ranges::any_of(experiment.arms, namesake))
          item["name"].refuse("is another agent's name");
        experiment.arms.push_back({found,
                                   !label ? (agent ? card.recipe : card.id())
                                          : label->string() + (cards.size() > 1 ? ", " + card.id() : ""),
                                   card, readSeeds(item.find("seeds").value_or(root["seeds"])),
                                   agent ? readMix(item["levels"], folder) : Mix{},
                                   publishedFor(root, game.string(), card)});
      }
      if (experiment.arms.size() > kMaxArms) root["arms"].refuse("come to more than the limit of ", kMaxArms);
    }
  }
  if (const auto tests = root.find("tests")) {
    for (const Field& item : tests->items(1, 10)) {
      item.allowOnly("label levels");
      experiment.tests.push_back({item["label"].string(), readMix(item["levels"], folder)});
    }
  }
  for (ArmPlan& arm : experiment.arms)
    arm.card.steps = arm.card.steps == 0 ? 0 : steps.value_or(arm.card.steps);
  separateLabels(experiment.arms);
  return experiment;
}

}  // namespace tw
