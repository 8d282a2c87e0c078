// Where a family of models registers: its names, its ports, what it can do, and what one call of it makes.
#include <algorithm>

#include "shared/model/decoder_state.hpp"
#include "shared/sim/camera.hpp"
#include "shared/sim/episode.hpp"

namespace tw {
namespace {

struct Ports {
  std::vector<Port> inputs;
  std::vector<Port> outputs;
};

Ports ofGan(const Model& model) {
  return {{{"noise", kLatentSize}}, {{"tiles", model.game.rows * model.game.columns}}};
}

Ports ofCgan(const Model& model) {
  Ports ports = ofGan(model);
  ports.inputs.push_back({"label", static_cast<int>(model.card.classes.size()) + 1});
  return ports;
}

/// "summary" and "sight" are the global and the local features.
Ports ofColumnLstm(const Model& model) {
  const auto& [game, card] = model;
  const int memory = card.lstm.memory;
  return {{{"summary", DecoderState::globalWidth(model)},
           {"sight", game.rows * DecoderState::localWidth(model)},
           {"noise", game.rows * game.tileCount()},
           {"hidden", memory},
           {"cell", memory}},
          {{"tiles", game.rows}, {"next_hidden", memory}, {"next_cell", memory}}};
}

Ports ofRowLstm(const Model& model) {
  const Game& game = model.game;
  return {{{"row", game.rows},
           {"last_tile", game.tileCount()},
           {"noise", game.columns * game.tileCount()},
           {"hidden", kTextMemory},
           {"cell", kTextMemory}},
          {{"tiles", game.columns}, {"next_hidden", kTextMemory}, {"next_cell", kTextMemory}}};
}

Ports ofPlanner(const Model& model) {
  const Card& card = model.card;
  return {{{"facts", card.facts}, {"doubts", card.options}, {"noise", card.options}}, {{"choice", 1}}};
}

Ports ofSearch(const Model& /*model*/) { return {}; }

Ports ofAgent(const Model& /*model*/) { return {{{"camera", kCameraPixels}}, {{"probabilities", kActions}}}; }

struct Registration {
  Family family;
  std::string_view recipe;  // that this row is for; empty for any other
  std::string_view name;
  std::string_view label;
  Output output;
  Abilities can;
  Ports (*ports)(const Model&);
};

using enum Family;
using enum Output;

constexpr Registration kFamilies[]{
    {kVanilla, "", "vanilla", "Vanilla GAN", kLevel, {.latent = true}, ofGan},
    {kCgan, "", "cgan", "CGAN", kLevel, {.targets = true, .latent = true}, ofCgan},
    {kRumi, "", "rumi", "Rumi-GAN", kLevel, {.latent = true}, ofGan},
    {kLstm, "paper", "lstm", "LSTM, paper", kRow, {}, ofRowLstm},
    {kLstm, "", "lstm", "LSTM", kColumn, {.targets = true, .widths = true, .inpainting = true}, ofColumnLstm},
    {kAgent, "", "agent", "Trained on", kAction, {.playing = true}, ofAgent},
    {kPlanner,
     "",
     "planner",
     "Planner",
     kChoice,
     {.targets = true, .measures = true, .heights = true, .widths = true, .inpainting = true},
     ofPlanner},
    {kSearch, "", "search", "Search", kNothing, {.targets = true, .measures = true}, ofSearch},
};

const Registration& rowOf(const Card& card) {
  return *std::ranges::find_if(kFamilies, [&](const Registration& row) {
    return row.family == card.family && (row.recipe.empty() || row.recipe == card.recipe);
  });
}

}  // namespace

Output Card::output() const { return rowOf(*this).output; }
Abilities Card::can() const { return rowOf(*this).can; }
std::vector<Port> Model::inputs() const { return rowOf(card).ports(*this).inputs; }
std::vector<Port> Model::outputs() const { return rowOf(card).ports(*this).outputs; }

std::string Card::id() const {
  const Registration& row = rowOf(*this);
  if (row.can.playing) return text(row.name, '-', recipe, '-', seed);
  if (isGan()) return text(row.name, '-', recipe, '-', features ? text(*features) : "any");
  // A game's default generator keeps the name that commands and links have for it.
  if (family == kPlanner) return "lstm";
  return text(row.name, row.recipe.empty() ? "" : "-", row.recipe);
}

std::string Card::label(const Game& game) const {
  const Registration& row = rowOf(*this);
  if (row.can.playing) return text(row.label, ' ', recipe, ", seed ", seed);
  return isGan() ? text(row.label, ", ", recipe, features ? ", " + game.feature().describe(*features) : "")
                 : text(row.label);
}

std::string_view nameOf(Family family) {
  return std::ranges::find(kFamilies, family, &Registration::family)->name;
}

std::vector<std::string> familyNames() {
  std::vector<std::string> names;
  for (const Registration& row : kFamilies) {
    if (row.recipe.empty()) names.emplace_back(row.name);
  }
  return names;
}

Family readFamily(const Field& field) {
  const auto* row = std::ranges::find(kFamilies, field.string(), &Registration::name);
  if (row == std::end(kFamilies))
    field.refuse("is '", field.string(), "', but must be one of: ", join(familyNames(), ", "));
  return row->family;
}

Card readIdentity(const Field& card) {
  return {.family = readFamily(card["family"]),
          .recipe = card["recipe"].string(),
          .features = card.find("features") ? std::optional(card["features"].integer(0, 64)) : std::nullopt,
          .seed = static_cast<std::uint32_t>(card["seed"].number(0, UINT32_MAX))};
}

}  // namespace tw
