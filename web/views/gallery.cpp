// An endless, filtered scroll of one source's levels, with their running rates.
#include <algorithm>

#include "web/views/card_grid.hpp"
#include "web/views/parts.hpp"
#include "web/views/view.hpp"

namespace tw {
namespace {

constexpr int kScored = 500;

class GalleryView : public View {
 public:
  using View::View;

  void prepare() override {
    if (jumped() || ImGui::GetFrameCount() != lastFrame_ + 1) scrollToTop_ = true;
    lastFrame_ = ImGui::GetFrameCount();
    entry_ = app.game();
    draws_ = app.followGallery();
    wait_ = app.wait;
    const AppState shown{
        .game = state.game, .source = state.source, .request = state.request, .filter = state.filter};
    if (std::exchange(shown_, shown) != shown && !scrollToTop_) {
      state.editing.draw.reset();  // the open level is not one of these
      state.top = 0;
      scrollToTop_ = true;
    }
  }

  void controls() override {
    gameControl(app);
    if (entry_ == nullptr) return;
    sourceControl();
    if (const ModelEntry* model = entry_->findModel(state.source)) requestControls(model->id == "lstm");
    ui::section("Show");
    const std::array<std::string, 4> shows{"Usable levels", "Every draw", "Failures", "Unplayable levels"};
    if (const auto picked = ui::choose("Show", shows, static_cast<int>(state.filter.show))) {
      state.filter.show = static_cast<Show>(*picked);
    }
    ui::Row row;
    row.toggle("Paths", state.paths);
    row.toggle("Filter and sort", filtering_);
    if (filtering_) filterControls();
    if (draws_) rates();
  }

  void content() override {
    heading();
    if (!draws_) {
      showWait(wait_);
      return;
    }
    Selection& selection = app.gallery;
    selection.extend(1);
    const Game& game = entry_->game;
    const Judged* first = draws_->model() == nullptr ? draws_->at(0) : nullptr;
    const CardGrid grid = first != nullptr
                              ? CardGrid(game, first->sample.level.rows, first->sample.level.columns)
                              : CardGrid(game, game.rows, columnsOf(game, draws_->request()));
    const int screenful = grid.visible().last - grid.visible().first + 1;
    // A list is laid out whole, so that its scroll bar is true.
    selection.extend(draws_->model() == nullptr ? INT32_MAX
                                                : std::max(state.top, grid.visible().first) + 3 * screenful);
    const int known = static_cast<int>(selection.numbers().size());
    if (scrollToTop_ && known < state.top + screenful && !selection.ended() && state.top > 0) {
      showWait({text("Drawing up to level ", grouped(state.top)), 1.0 * known / state.top,
                draws_->wait().error, draws_->wait().retry});
      return;
    }
    grid.draw(app, *entry_, *draws_, selection.numbers(), true);
    followScroll(grid);
    footer(selection);
    if (app.announcement.empty()) app.announcement = text("Gallery of ", game.title, " levels");
  }

 private:
  void heading() {
    const bool front = entry_ != nullptr && entry_->findModel(state.source) != nullptr;
    if (front && !state.inLesson()) {
      ui::say("A neural network is drawing these levels in your browser.",
              ui::narrow() ? ui::Font::kStrong : ui::Font::kTitle);
      const char* way = entry_->game.judgedBySimulation ? "one way" : "the shortest way";
      ui::hint(ui::narrow() ? text("The dots are ", way, " through. Tap a level to play or edit it.")
                            : text("Each is checked from start to goal; the dots are ", way,
                                   " through. Click a level to play or edit it."));
    }
    if (state.request.keep && front && ui::Row().button("Variations of one level. Show all levels"))
      state.request.keep.reset();
  }

  void followScroll(const CardGrid& grid) {
    if (scrollToTop_) {
      // The content's new height takes a frame to count.
      ImGui::SetScrollY(grid.scrollTo(state.top));
      scrollToTop_ = ++framesScrolling_ % 2 != 0;
      ui::animating() = true;
    } else if (ImGui::GetScrollY() != lastScroll_ &&
               std::abs(ImGui::GetScrollY() - grid.scrollTo(state.top)) > 1) {
      state.top = grid.visible().first;
    }
    lastScroll_ = ImGui::GetScrollY();
  }

  void footer(const Selection& selection) {
    if (!selection.ended()) {
      showWait(draws_->wait());
    } else if (!selection.gaveUp().empty()) {
      ui::say(selection.gaveUp(), ui::Font::kBody, ui::kBad);
    } else if (selection.numbers().empty()) {
      ui::say(draws_->atMost(1) == 0
                  ? "Nothing here yet. Levels that you star or edit are kept in this browser."
                  : "No level passes the filters.");
    } else if (draws_->model() != nullptr) {
      ui::hint(text("Sorted among the first ", grouped(Selection::kSorted), " draws."));
    }
  }

  void sourceControl() {
    ui::section("Levels from");
    const auto sources = app.sources(*entry_);
    std::vector<std::string> labels;
    for (const SourceChoice& source : sources) labels.push_back(source.label);
    const auto current = std::ranges::find(sources, state.source, &SourceChoice::name) - sources.begin();
    if (const auto picked = ui::choose("Source", labels, static_cast<int>(current))) {
      state.source = sources[*picked].name;
      state.request = {.seed = state.request.seed, .temperature = state.request.temperature};
      // Someone's own levels are all wanted, and the papers' recipes make few that are usable.
      const ModelEntry* model = entry_->findModel(state.source);
      if (model == nullptr || model->id.find("paper") != std::string::npos) state.filter.show = Show::kAll;
    }
  }

  void requestControls(bool lstm) {
    const Game& game = entry_->game;
    seedControl(state.request);
    featuresControl(game, state.request, columnsOf(game, state.request), "any");
    temperatureControl(state.request);
    if (!lstm || state.request.keep) return;
    ui::section("Width in columns");
    ui::Row row;
    row.place(0);
    auto columns = static_cast<std::uint32_t>(columnsOf(game, state.request));
    bool changed = ui::numberField("Width", columns, 70);
    for (const int preset : {game.columns, 200, kMaxRequestColumns}) {
      if (!row.button(grouped(preset), ui::Look::kPlain, text("Width ", preset))) continue;
      columns = preset;
      changed = true;
    }
    if (!changed) return;
    const int wanted = static_cast<int>(std::clamp<std::uint32_t>(columns, 4, kMaxRequestColumns));
    state.request.columns = wanted == game.columns ? 0 : wanted;
    state.request.features.reset();
  }

  void filterControls() {
    Filter& filter = state.filter;
    ui::section(text("With this many ", entry_->game.featureName, 's'));
    ui::Row counts;
    if (counts.button("any", ui::chosenIf(!filter.count), "Count any")) filter.count.reset();
    for (int count = 0; count <= entry_->game.classes.back(); ++count) {
      if (counts.button(text(count), ui::chosenIf(filter.count == count), text("Count ", count)))
        filter.count = count;
    }
    ui::section("Within a range of");
    const bool picked = measureControl("Range", filter.measure, "nothing");
    if (filter.measure) {
      const bool whole = filter.measure == Measure::kPathCost || filter.measure == Measure::kFeatures;
      const int columns = columnsOf(entry_->game, state.request);
      const float most =
          whole ? static_cast<float>(filter.measure == Measure::kPathCost ? 4 * columns : columns / 2) : 1;
      if (picked) std::tie(filter.least, filter.most) = std::pair(0.F, most);
      if (ui::slider("From", filter.least, 0, most, whole ? 0 : 2)) filter.least = toHundredths(filter.least);
      if (ui::slider("To", filter.most, 0, most, whole ? 0 : 2)) filter.most = toHundredths(filter.most);
    }
    ui::section("Sorted by");
    measureControl("Sort", filter.sort, "order drawn");
    if (filter.sort) ui::Row().toggle("Highest first", filter.descending);
  }

  void rates() {
    const Rates& rates = draws_->rates();
    if (rates.usable.count == 0) return;
    const bool redrawn = redrawsFlaws(entry_->game, draws_->request());
    ui::section(
        text(draws_->model() == nullptr ? "Levels" : (redrawn ? "Draws, with flaws redrawn," : "Raw draws"),
             " so far, with 95% intervals"));
    showRate("Usable", rates.usable);
    showRate("Playable", rates.playable);
    if (!draws_->request().keep && draws_->request().columns == 0) spread();
    ui::section(text("Export the first ", grouped(std::min(exported_, kMostExported)), " shown"));
    ui::Row row;
    row.place(0);
    ui::numberField("Levels to export", exported_, 70);
    if (const auto how = exportMenu(row, "Export")) exporting_ = how;
    if (exporting_) exportWhenDrawn();
  }

  void spread() {
    const Reference* corpus = app.corpus(*entry_);
    const Scores* scores = corpus == nullptr ? nullptr : draws_->scores(kScored, *corpus);
    if (scores == nullptr) {
      ui::hint(corpus == nullptr && !app.wait.error.empty() ? app.wait.error : "Measuring spread…");
      return;
    }
    ui::say("Spread " + describe(scores->spread));
    noteOtherCorpus(app, *entry_, *draws_);
    ui::hint(text("Of the first ", scores->distinct.count,
                  ". At 1, they vary as much as the training levels; at 0, one level repeats."));
  }

  void exportWhenDrawn() {
    const auto samples = app.gallerySamples(static_cast<int>(std::min(exported_, kMostExported)));
    if (!samples) {
      showWait(draws_->wait());
      return;
    }
    app.attempt([&] { exportLevels(app, *entry_, *samples, exporting_.value_or(Export::kText)); });
    exporting_.reset();
  }

  static constexpr std::uint32_t kMostExported = 10000;

  GameEntry* entry_ = nullptr;
  std::shared_ptr<Draws> draws_;
  Wait wait_;
  AppState shown_;  // the settings that the scroll position belongs to
  bool scrollToTop_ = true;
  int framesScrolling_ = 0;
  int lastFrame_ = -1;
  float lastScroll_ = 0;
  bool filtering_ = false;
  std::uint32_t exported_ = 12;
  std::optional<Export> exporting_;
};

}  // namespace

std::unique_ptr<View> makeGalleryView(App& app) { return std::make_unique<GalleryView>(app); }

}  // namespace tw
