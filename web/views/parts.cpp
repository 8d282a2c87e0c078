#include "web/views/parts.hpp"

#include "shared/base/random.hpp"
#include "shared/game/rules_text.hpp"
#include "web/app/typing.hpp"
#include "web/widgets/marks.hpp"
#include "web/widgets/pictures.hpp"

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

void drawGamePicture(const GameEntry& entry, ImVec2 corner, ImVec2 size) {
  const Game& game = *entry.game;
  Level level = entry.picture;
  if (level.size() == 0) {
    level = Level::filled(4, 8, game.empty());
    level.tiles.replace(level.size() - game.tileCount(), game.tileCount(), game.symbolsOf(game.allTiles()));
  }
  const ImVec2 tiles(static_cast<float>(level.columns),
                     static_cast<float>(std::min(level.rows, entry.art->rowsInView)));
  const float tile = std::max(size.x / tiles.x, size.y / tiles.y);
  ImGui::PushClipRect(corner, corner + size, true);
  pictures().draw({.game = game, .art = *entry.art, .level = level, .framed = true},
                  corner + ImVec2(0, (size.y - tiles.y * tile) * (game.hasGravity() ? 1 : 0.5F)), tile);
  ImGui::PopClipRect();
}

void gameControl(App& app, const GameEntry& entry) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, 54);
  if (ui::hotspot("Game", size)) app.state.choosingGame = true;
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size,
                                            ImGui::IsItemHovered() ? ui::kControlHovered : ui::kControl, 6);
  drawGamePicture(entry, corner + ImVec2(5, 5), {72, 44});
  ImGui::PushClipRect(corner, corner + size - ImVec2(6, 0), true);
  ui::write(corner + ImVec2(88, 8), entry.game->title, ui::Font::kStrong);
  ui::write(corner + ImVec2(88, 30), text("Choose from ", counted(std::ssize(app.library.games), "game")),
            ui::Font::kSmall, ui::kFaintInk);
  ImGui::PopClipRect();
}

void sourceControl(App& app, const GameEntry& entry) {
  ui::section("Levels from");
  const auto sources = sourcesOf(entry, app.state.source);
  std::vector<std::string> labels;
  for (const SourceChoice& source : sources) labels.push_back(source.label);
  const auto current = std::ranges::find(sources, app.state.source, &SourceChoice::name) - sources.begin();
  if (const auto picked = ui::choose("Source", labels, static_cast<int>(current)))
    chooseSource(app, entry, sources[*picked].name);
}

void showRules(const Game& game) {
  ui::section("The rules of " + game.title);
  ui::part("rules", [&] { ui::say(join(describeRules(game), "\n"), ui::Font::kSmall); });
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
  if (counts.empty()) return;
  ui::section("Ask for " + plural(game.feature().noun));
  ui::Row row;
  if (row.button("any", ui::chosenIf(!features), "Ask for any")) features.reset();
  for (const int count : counts) {
    if (row.button(text(count), ui::chosenIf(features == count), text("Ask for ", count))) features = count;
  }
}

void temperatureControl(Request& request) { ui::slider("Temperature", request.temperature, 0, 2, 2); }

bool measureControl(const Game& game, std::string_view name, std::string& measure, std::string_view none) {
  std::vector<std::string> items;
  for (const Measure& each : game.measures) items.push_back(each.label());
  if (!none.empty()) items.emplace_back(none);
  const int ofNone = static_cast<int>(game.measures.size());
  const auto picked = ui::choose(name, items, game.findMeasure(measure).value_or(none.empty() ? 0 : ofNone));
  if (picked) measure = *picked == ofNone ? "" : game.measures[*picked].name;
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
