#include "web/views/asking.hpp"

#include <cmath>

#include "web/app/asking.hpp"
#include "web/widgets/controls.hpp"
#include "web/widgets/record.hpp"

namespace tw {
namespace {

void sliders(const Game& game, const Limit& extent, Asked asked, Request& request) {
  const Measure& measure = game.measures[extent.measure];
  const int decimals = measure.isWhole() ? 0 : 2;
  const auto slide = [&](const std::string& name, float& value) {
    return ui::slider(name, value, static_cast<float>(extent.least), static_cast<float>(extent.most),
                      decimals);
  };
  const std::string tolerance =
      measure.tolerance == 0 ? "" : text(", within ", fixed(measure.tolerance, decimals));
  bool changed = slide(measure.label() + (asked.most ? " from" : tolerance), asked.value);
  if (float most = std::min(asked.most.value_or(0), static_cast<float>(extent.most));
      asked.most && slide(measure.label() + " to", most)) {
    asked = {std::min(asked.value, most), most};
    changed = true;
  }
  if (asked.most) asked.most = std::max(*asked.most, asked.value);
  if (ui::Row().button("A range", ui::chosenIf(asked.most.has_value()), "A range of " + measure.label())) {
    asked.most =
        asked.most ? std::nullopt : std::optional(std::max(asked.value, static_cast<float>(extent.most)));
    changed = true;
  }
  if (changed) ask(game, request, extent.measure, asked);
}

}  // namespace

void targetControls(const GameEntry& entry, const ModelEntry& model, Request& request) {
  const Game& game = *entry.game;
  Targets extents = model.extents;
  // The count has buttons of its own.
  if (!entry.definition->recipe.classes.empty())
    std::erase_if(extents, [&](const Limit& extent) { return extent.measure == game.featureIndex; });
  if (extents.empty()) return;
  ui::section("Aim for");
  ui::part("targets", [&] {
    ui::Row row;
    for (const auto& [measure, least, most] : extents) {
      const bool on = askedOf(game, request, measure).has_value();
      const std::string label = game.measures[measure].label();
      if (row.button(label, ui::chosenIf(on), "Aim for " + label))
        ask(game, request, measure,
            on ? std::nullopt : std::optional(Asked{static_cast<float>(least + most) / 2}));
    }
    for (const Limit& extent : extents) {
      if (const auto asked = askedOf(game, request, extent.measure)) sliders(game, extent, *asked, request);
    }
  });
}

void curveControl(const Game& game, const ModelEntry& model, Request& request) {
  const Limit* hardness = hardnessOf(game, model);
  if (hardness == nullptr) return;
  ui::section("Along the level, " + game.measures[hardness->measure].label());
  ui::Row row;
  if (row.button("any", ui::chosenIf(request.curve.empty()), "Curve any")) request.curve.clear();
  const std::pair<const char*, std::vector<double>> shapes[]{
      {"rising", {0, 0.9}}, {"a peak", {0, 0.9, 0}}, {"waves", {0, 0.6, 0.1, 0.9, 0.2}}};
  for (const auto& [name, shares] : shapes) {
    const std::string curve = curveThrough(game, *hardness, shares);
    if (row.button(name, ui::chosenIf(request.curve == curve), text("Curve ", name))) request.curve = curve;
  }
}

}  // namespace tw
