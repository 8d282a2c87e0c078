// One level: its verdict in plain words, the tools to change it, and its nearest training level.
#include <algorithm>

#include "shared/model/gan_drawing.hpp"
#include "web/views/level_canvas.hpp"
#include "web/views/parts.hpp"
#include "web/views/view.hpp"
#include "web/widgets/marks.hpp"

namespace tw {
namespace {

constexpr int kLatentsShown = 4;

std::string explain(const Game& game, const Verdict& verdict) {
  if (verdict.playable())
    return text(game.judgedBySimulation ? "A run" : "The shortest way", " from start to goal moves through ",
                counted(verdict.pathCost, "tile"), '.');
  if (verdict.outcome == Outcome::kBlocked)
    return "No chain of moves reaches the goal. The hatched area is as far as the player gets.";
  return text("It has ", label(verdict.outcome),
              ", and a level needs exactly one of each. Paint one, or let Repair decide.");
}

class LevelView : public View {
 public:
  explicit LevelView(App& shared) : View(shared), editor_(shared) {}

  void prepare() override {
    if (jumped()) {
      editor_.reset();
      canvas_.frame();
    }
    entry_ = app.game();
    if (entry_ != nullptr) editor_.update(*entry_);
    ready_ = entry_ != nullptr && app.level(*entry_) != nullptr;
    wait_ = editor_.waiting().value_or(app.wait);
    Wait ignored;  // the level is shown at once; only its flaws wait for the corpus
    pairs_ = ready_ ? entry_->pairs(ignored) : nullptr;
    if (!ready_) return;
    const ImGuiIO& io = ImGui::GetIO();
    if ((io.KeyCtrl || io.KeySuper) && !io.WantTextInput) {
      if (ImGui::IsKeyPressed(ImGuiKey_Y) || (io.KeyShift && ImGui::IsKeyPressed(ImGuiKey_Z))) {
        editor_.redo(entry_->game);
      } else if (ImGui::IsKeyPressed(ImGuiKey_Z)) {
        editor_.undo(entry_->game);
      }
    }
  }

  void controls() override {
    if (!ready_ || !state.editing.level) return;
    const ModelEntry* model = entry_->findModel(state.source);
    if (model != nullptr && !model->id.starts_with("lstm") && state.editing.draw)
      latentControls(*state.editing.draw);
    palette();
    if (ui::slider("Zoom", state.editing.zoom, 1, 4, 1))
      state.editing.zoom = toHundredths(state.editing.zoom);
    if (entry_->findModel("lstm") != nullptr) redrawControls();
  }

  void content() override {
    if (!ready_ || !state.editing.level) {
      showWait(wait_);
      return;
    }
    const Game& game = entry_->game;
    const Level& level = *state.editing.level;
    const Verdict verdict = Judge(game)(level);
    const std::vector<Position> flawed =
        pairs_ == nullptr ? std::vector<Position>() : flaws(game, *pairs_, level);
    const auto& before = state.editing.before;
    const bool repaired = before && before->rows == level.rows && before->columns == level.columns;
    const std::vector<Position> outlined = repaired ? differences(*before, level) : flawed;

    std::string words = explain(game, verdict);
    if (repaired) words += text(" Repair changed ", counted(std::ssize(outlined), "tile"), ", outlined.");
    if (!flawed.empty()) words += " The outlined tiles do not fit together, so it is ill-formed.";
    const std::string title = verdict.playable() ? "Playable" : "Not playable";
    app.announcement = text(title, ". ", words);

    ui::drawVerdict(ImGui::GetCursorScreenPos() + ImVec2(8, 13), verdict.playable());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 24);
    ui::say(title, ui::Font::kTitle);
    actions(level, verdict.playable() && flawed.empty());
    canvas_.draw(app, editor_, {game, entry_->art, level, state.paths, outlined}, brush_);
    ui::say(words);
    facts(level, verdict);
    if (ui::narrow()) ui::hint("Tiles to paint with, zoom and redrawing are under Controls.");
    if (editor_.waiting()) showWait(wait_);
    nearest(level);
  }

 private:
  void actions(const Level& level, bool sound) {
    const Game& game = entry_->game;
    ui::Row row;
    if (row.button("Play", ui::Look::kChosen)) state.editing.playing = true;
    if (!entry_->agents.empty() && row.button("Race agents")) state.editing.racers = usualRacers(*entry_);
    if (row.button("Repair", ui::enabledIf(!sound && pairs_ != nullptr)))
      app.attempt([&] { editor_.repair(game, *pairs_); });
    if (row.button("Undo", ui::enabledIf(editor_.canUndo()))) editor_.undo(game);
    if (row.button("Redo", ui::enabledIf(editor_.canRedo()))) editor_.redo(game);
    if (row.button(app.shelf.holds(Shelf::kStarred, game, level) ? "Unstar" : "Star", ui::Look::kPlain,
                   "Star")) {
      app.toggleStar(game, level);
    }
    if (const auto how = exportMenu(row, "Export")) {
      app.attempt([&] { exportLevels(app, *entry_, std::array{Sample{level}}, *how); });
    }
    row.toggle("Path", state.paths);
  }

  void facts(const Level& level, const Verdict& verdict) const {
    const Shape shape = measureShape(entry_->game, level);
    const auto& asked = state.editing.asked;
    ui::hint(text(counted(verdict.features, entry_->game.featureName),
                  asked ? text(" (asked for ", *asked, ')') : "", " · density ", fixed(shape.density, 2),
                  " · linearity ", fixed(shape.linearity, 2), " · leniency ", fixed(shape.leniency, 2)));
  }

  void nearest(const Level& level) {
    const Reference* corpus = app.corpus(*entry_);
    if (corpus == nullptr) return;
    if (level != nearestTo_ || corpus != nearestIn_) nearest_ = corpus->nearest(level);
    nearestTo_ = level;
    nearestIn_ = corpus;
    if (nearest_ == nullptr) return;
    const std::vector<Position> different = differences(level, *nearest_);
    ui::section(different.empty() ? "This is a training level."
                                  : text("The nearest training level differs in ",
                                         counted(std::ssize(different), "tile"), ", outlined"));
    if (different.empty()) return;
    const float tile = std::min(12.F, ImGui::GetContentRegionAvail().x / static_cast<float>(level.columns));
    app.pictures.draw({entry_->game, entry_->art, *nearest_, false, different, false, true},
                      ImGui::GetCursorScreenPos(), tile);
    ImGui::Dummy(ImVec2(static_cast<float>(level.columns),
                        static_cast<float>(std::min(level.rows, entry_->game.rowsInView))) *
                 tile);
  }

  void palette() {
    const Game& game = entry_->game;
    const bool painting = brush_.symbol != 0 && game.hasTile(brush_.symbol);
    if (!painting && brush_.symbol != kUndecided) brush_ = {};
    ui::section(painting ? "Painting " + game.tiles[game.indexOf(brush_.symbol)].name
                         : "Pick a tile to paint with");
    constexpr float kSwatch = 40;
    ui::Row row;
    for (const Tile& tile : game.tiles) {
      row.place(kSwatch);
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      if (ui::hotspot("Paint " + tile.name, {kSwatch, kSwatch}))
        brush_ = {brush_.symbol == tile.symbol ? '\0' : tile.symbol};
      // Drawn as the middle of a little level, so that it looks as it will among others.
      Level around = Level::filled(5, 1, game.empty());
      around[{2, 0}] = tile.symbol;
      ImDrawList& canvas = *ImGui::GetWindowDrawList();
      canvas.AddRectFilled(corner, corner + ImVec2(kSwatch, kSwatch),
                           brush_.symbol == tile.symbol ? ui::kAccent : ui::kControl, 6);
      canvas.PushClipRect(corner + ImVec2(4, 4), corner + ImVec2(36, 36), true);
      app.pictures.draw({game, entry_->art, around}, corner + ImVec2(4, 4 - 64), 32);
      canvas.PopClipRect();
    }
  }

  void redrawControls() {
    ui::section("Mark a part, and the LSTM redraws it");
    ui::Row marks;
    for (const auto& [name, brush] :
         {std::pair{"Mark columns", Brush{kUndecided, true}}, {"Mark tiles", {kUndecided}}}) {
      if (marks.button(name, ui::chosenIf(brush_ == brush))) brush_ = brush_ == brush ? Brush{} : brush;
    }
    if (!state.request.keep) return;
    ui::Row row;
    if (row.button("Redraw", ui::Look::kChosen)) editor_.redraw();
    if (row.button("See many")) {
      state.page = Page::kGallery;
      if (const ModelEntry* model = entry_->findModel(state.source); model == nullptr || model->id != "lstm")
        state.source = "lstm";
      state.request.columns = state.top = 0;
      state.request.latent.clear();
      state.filter = {};
    }
    if (row.button("Clear")) state.request.keep.reset();
    featuresControl(entry_->game, state.request, columnsOf(entry_->game, state.request), "as now");
    temperatureControl(state.request);
  }

  void latentControls(int draw) {
    Editing& editing = state.editing;
    ui::section(text("Walk from draw ", draw, " to draw"));
    auto other = static_cast<std::uint32_t>(editing.walkTo.value_or(draw + 1));
    bool changed = ui::numberField("Other draw", other, 90);
    changed |= ui::slider("Walk", editing.walk, 0, 1, 2);
    if (changed) {
      editing.walkTo = static_cast<int>(std::min(other, 1000000U));
      editing.walk = toHundredths(editing.walk);
    }
    ui::section("The numbers that this level grew from");
    std::vector<float> latent = latentOf(state.request, draw);
    latent.resize(kLatentSize);
    for (int i = 0; i < (allLatents_ ? kLatentSize : kLatentsShown); ++i) {
      if (!ui::slider(text('z', i + 1), latent[i], -3, 3, 2)) continue;
      std::ranges::transform(latent, latent.begin(), toHundredths);
      state.request.latent = latent;
      changed = true;
    }
    ui::Row().toggle(text("All ", kLatentSize), allLatents_);
    if (changed) editor_.followLatent();
  }

  Editor editor_;
  LevelCanvas canvas_;
  Brush brush_;
  GameEntry* entry_ = nullptr;
  const PairRules* pairs_ = nullptr;
  bool ready_ = false;
  Wait wait_;
  bool allLatents_ = false;
  Level nearestTo_;
  const Reference* nearestIn_ = nullptr;
  const Level* nearest_ = nullptr;
};

}  // namespace

std::unique_ptr<View> makeLevelView(App& app) { return std::make_unique<LevelView>(app); }

}  // namespace tw
