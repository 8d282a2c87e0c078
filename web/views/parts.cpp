#include "web/views/parts.hpp"

#include "shared/base/random.hpp"
#include "web/app/navigation.hpp"
#include "web/app/typing.hpp"
#include "web/widgets/marks.hpp"

namespace tw {

void showWait(const Wait& wait) {
  if (wait.error.empty()) {
    ui::say(wait.what + "…", ui::Font::kBody, ui::kFaintInk);
    ui::progressBar(wait.progress);
    return;
  }
  ui::say(wait.error, ui::Font::kBody, ui::kBad);
  announce(wait.error);
  if (wait.retry && ui::Row().button("Try again", ui::Look::kChosen)) wait.retry();
}

void announce(std::string words) { ui::record().announcement = std::move(words); }

void gameControl(App& app) {
  ui::section("Game");
  ui::Row row;
  for (const GameEntry& entry : app.library.games) {
    const bool current = entry.game->name == app.state.game;
    ImGui::PushID(entry.game->name.c_str());
    if (row.button(entry.game->title, ui::chosenIf(current)) && !current) switchGame(app, entry);
    ImGui::PopID();
  }
}

std::optional<std::uint32_t> numberControl(App& app, const std::string& name, std::uint32_t value,
                                           std::uint32_t least, std::uint32_t most, float width) {
  std::optional<std::uint32_t> number;
  if (const auto typed = ui::textField(name, text(value), width)) {
    app.visit.notice = {};
    app.attempt([&] { number = typedNumber(name, *typed, least, most); });
  }
  return number == value ? std::nullopt : number;
}

void seedControl(App& app) {
  std::uint32_t& seed = app.state.request.seed;
  ui::section("Seed");
  ui::Row row;
  row.place(0);
  seed = numberControl(app, "Seed", seed, 0, UINT32_MAX, 120).value_or(seed);
  if (row.button("Shuffle")) seed = Random(app.host.now(), seed).below(1000000);
}

void featuresControl(const Game& game, std::optional<int>& features, std::span<const int> counts) {
  ui::section("Ask for " + plural(game.featureName));
  ui::Row row;
  if (row.button("any", ui::chosenIf(!features), "Ask for any")) features.reset();
  for (const int count : counts) {
    if (row.button(text(count), ui::chosenIf(features == count), text("Ask for ", count))) features = count;
  }
}

void temperatureControl(Request& request) { ui::slider("Temperature", request.temperature, 0, 2, 2); }

bool measureControl(std::string_view name, std::optional<Measure>& measure, std::string_view none) {
  std::vector<std::string> items(kMeasureNames.begin(), kMeasureNames.end());
  if (!none.empty()) items.emplace_back(none);
  const int ofNone = kMeasureNames.size();
  const auto picked = ui::choose(name, items, measure ? static_cast<int>(*measure) : ofNone);
  if (picked) measure = *picked == ofNone ? std::nullopt : std::optional(static_cast<Measure>(*picked));
  return picked.has_value();
}

std::optional<Export> exportMenu(ui::Row& row) {
  const std::array<std::string, 4> ways{"Copy as text", "Level text", "PNG", "Tiled map"};
  const auto picked = row.menu("Export", "Export", ways);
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
  ui::rateBar(rate.share(), rate.interval());
  ImGui::PopStyleVar();
  ui::hint(text(grouped(rate.hits), " of ", grouped(rate.count), " · ", describe(rate.interval())));
}

}  // namespace tw
