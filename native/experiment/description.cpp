// Reads an experiment's description; docs/formats.md describes its keys.
#include <algorithm>

#include "native/experiment/experiment.hpp"

namespace tw {
namespace {

ArmPlan readArm(const Field& item, std::span<const std::string> games) {
  ArmPlan arm{.label = item["label"].string()};
  Card& card = arm.card;
  card.family = static_cast<Family>(item["model"].choice({"vanilla", "cgan", "rumi", "lstm"}));
  if (card.family == Family::kLstm) {
    item.allowOnly("label model negatives steps");
    item["negatives"].choice({"own", "corpus", "none"});
    card.recipe = item["negatives"].string();
  } else {
    item.allowOnly("label model recipe features steps");
    item["recipe"].choice({"paper", "tuned"});
    card.recipe = item["recipe"].string();
    if (const auto features = item.find("features")) card.features = features->integer(0, 64);
  }
  for (const std::string& game : games) arm.steps[game] = item["steps"][game].integer(1, INT32_MAX);
  return arm;
}

}  // namespace

Experiment parseExperiment(std::string_view document, std::string_view source) {
  const Field root = Field::parse(document, source, "experiment", 1);
  root.allowOnly("format version title method games seeds corpusPerClass samples arms");
  Experiment experiment{root["title"].string(), root["method"].string()};
  for (const Field& game : root["games"].items(1, 100)) experiment.games.push_back(game.string());
  for (const Field& seed : root["seeds"].items(1, 1000)) {
    if (std::ranges::count(experiment.seeds, seed.integer(0, INT32_MAX)) > 0) seed.refuse("repeats a seed");
    experiment.seeds.push_back(seed.integer(0, INT32_MAX));
  }
  experiment.corpusPerClass = root["corpusPerClass"].integer(1, 100000);
  experiment.samples = root["samples"].integer(1, 1000000);
  for (const Field& arm : root["arms"].items(1, 1000))
    experiment.arms.push_back(readArm(arm, experiment.games));
  return experiment;
}

}  // namespace tw
