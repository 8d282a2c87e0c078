#include "web/views/parts.hpp"

#include <chrono>
#include <cmath>

#include "shared/base/random.hpp"
#include "web/widgets/marks.hpp"

namespace tw {

void showWait(const Wait& wait) {
  if (wait.error.empty()) {
    ui::say(wait.what + "…", ui::Font::kBody, ui::kFaintInk);
    ui::progressBar(wait.progress);
    return;
  }
  ui::say(wait.error, ui::Font::kBody, ui::kBad);
  if (wait.retry && ui::Row().button("Try again", ui::Look::kChosen)) wait.retry();
}

void gameControl(App& app) {
  ui::section("Game");
  ui::Row row;
  for (GameEntry& entry : app.library.games) {
    const bool current = entry.game.name == app.state.game;
    ImGui::PushID(&entry);
    if (row.button(entry.game.title, ui::chosenIf(current)) && !current) app.switchGame(entry);
    ImGui::PopID();
  }
}

void seedControl(Request& request) {
  ui::section("Seed");
  ui::Row row;
  row.place(0);
  ui::numberField("Seed", request.seed, 120);
  if (row.button("Shuffle")) {
    request.seed =
        Random(std::chrono::system_clock::now().time_since_epoch().count(), request.seed).below(1000000);
  }
}

void featuresControl(const Game& game, Request& request, int columns, std::string_view unset) {
  ui::section(text("Ask for ", game.featureName, 's'));
  ui::Row row;
  if (row.button(unset, ui::chosenIf(!request.features), text("Ask for ", unset))) request.features.reset();
  // A wide level holds as many more as it is wider.
  const int scale = std::max(1, columns / game.columns);
  for (const int usual : game.classes) {
    const int count = usual * scale;
    if (row.button(text(count), ui::chosenIf(request.features == count), text("Ask for ", count)))
      request.features = count;
  }
}

void temperatureControl(Request& request) {
  if (ui::slider("Temperature", request.temperature, 0, 2, 2))
    request.temperature = toHundredths(request.temperature);
}

bool measureControl(std::string_view name, std::optional<Measure>& measure, std::string_view none) {
  std::vector<std::string> items(kMeasureNames.begin(), kMeasureNames.end());
  if (!none.empty()) items.emplace_back(none);
  const int ofNone = kMeasureNames.size();
  const auto picked = ui::choose(name, items, measure ? static_cast<int>(*measure) : ofNone);
  if (picked) measure = *picked == ofNone ? std::nullopt : std::optional(static_cast<Measure>(*picked));
  return picked.has_value();
}

std::optional<Export> exportMenu(ui::Row& row, std::string_view label) {
  const std::array<std::string, 4> ways{"Copy as text", "Level text", "PNG", "Tiled map"};
  const auto picked = row.menu("Export", label, ways);
  return picked ? std::optional(static_cast<Export>(*picked)) : std::nullopt;
}

void showRate(std::string_view name, const Rate& rate) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ui::write(corner, name);
  const std::string share = percent(rate.share());
  ui::write(corner + ImVec2(width - ui::measure(share, ui::Font::kStrong).x, 0), share, ui::Font::kStrong);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 3});
  ImGui::Dummy({width, ImGui::GetFontSize()});
  ui::rateBar(rate);
  ImGui::PopStyleVar();
  ui::hint(text(grouped(rate.hits), " of ", grouped(rate.count), " · ", describe(rate.interval())));
}

void noteOtherCorpus(App& app, GameEntry& entry, const Draws& draws) {
  const Reference* corpus = app.corpus(entry);
  if (corpus == nullptr || draws.model() == nullptr || entry.wasTrainedOn(*draws.model(), *corpus)) return;
  ui::say("Measured against this site's corpus, which is not the one that this model learned from.",
          ui::Font::kSmall, ui::kAccent);
}

float toHundredths(float value) { return std::strtof(fixed(value, 2).c_str(), nullptr); }

}  // namespace tw
