// Two to four sources side by side, evaluated live on raw draws.
#include <algorithm>

#include "web/views/card_grid.hpp"
#include "web/views/parts.hpp"
#include "web/views/view.hpp"
#include "web/widgets/range_plot.hpp"

namespace tw {
namespace {

constexpr int kMostSources = 4;
constexpr int kMostSamples = 10000;
constexpr int kCorpusPlotted = 3000;
constexpr int kBinsPerPlot = ExpressiveRange::kBins * ExpressiveRange::kBins;

class CompareView : public View {
  struct Column {
    std::string label;
    std::shared_ptr<Draws> draws;
    std::span<const Judged> levels;
    const Scores* scores = nullptr;
    Wait wait;
  };

 public:
  using View::View;

  void prepare() override {
    columns_.clear();
    entry_ = app.game();
    const Reference* reference = entry_ == nullptr ? nullptr : app.corpus(*entry_);
    corpus_ = reference == nullptr ? nullptr : app.draws(*entry_, "corpus", {});
    wait_ = app.wait;
    if (!corpus_) return;
    corpus_->head(kCorpusPlotted);  // now, since growing it later would move a column's levels
    sources_ = app.sources(*entry_);
    if (state.compared.empty()) chooseDefaults();
    state.compared.resize(std::min<std::size_t>(state.compared.size(), kMostSources));
    state.samples = std::clamp(state.samples, 1, kMostSamples);
    const Request request{.seed = state.request.seed,
                          .features = state.request.features,
                          .temperature = state.request.temperature,
                          .raw = true};
    for (std::string& source : state.compared) {
      if (const ModelEntry* model = entry_->findModel(source)) source = model->name();
      const auto choice = std::ranges::find(sources_, source, &SourceChoice::name);
      Column column{choice == sources_.end() ? source : choice->label, app.draws(*entry_, source, request)};
      if (column.draws) {
        column.levels = column.draws->head(state.samples);
        column.scores = column.levels.empty() ? nullptr : column.draws->scores(state.samples, *reference);
      }
      column.wait = column.draws ? column.draws->wait() : app.wait;
      columns_.push_back(std::move(column));
    }
  }

  void controls() override {
    gameControl(app);
    if (columns_.empty() || state.compared.empty()) return;
    sourceControls();
    ui::section("Levels of each");
    ui::Row row;
    for (const int count : {100, 500, 3000, kMostSamples}) {
      if (row.button(grouped(count), ui::chosenIf(state.samples == count), text("Evaluate ", count)))
        state.samples = count;
    }
    seedControl(state.request);
    featuresControl(entry_->game, state.request, entry_->game.columns, "any");
    temperatureControl(state.request);
    ui::section("Plot across and up");
    for (const auto& [name, axis] : {std::pair{"Across", &state.x}, {"Up", &state.y}}) {
      std::optional<Measure> measure = *axis;
      if (measureControl(name, measure)) state.bin.reset();
      *axis = measure.value_or(*axis);
    }
  }

  void content() override {
    if (columns_.empty()) {
      showWait(wait_);
      return;
    }
    heading();
    const auto corpus = corpus_->head(kCorpusPlotted);
    const ExpressiveRange range(corpus, state.x, state.y);
    const ExpressiveRange::Counts ofCorpus = range.count(corpus);
    const int count = static_cast<int>(columns_.size());
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {7, 6});
    const bool open =
        ImGui::BeginTable("columns", ui::narrow() ? 2 : count, ImGuiTableFlags_SizingStretchSame);
    for (int i = 0; open && i < count; ++i) {
      ImGui::TableNextColumn();
      column(i, range, ofCorpus);
    }
    if (open) ImGui::EndTable();
    ImGui::PopStyleVar();
    chosenLevels(range);
  }

 private:
  void chooseDefaults() {
    for (const ModelEntry& model : entry_->models) {
      if (model.listed && state.compared.size() < 2) state.compared.push_back(model.name());
    }
    state.compared.emplace_back("corpus");
  }

  void sourceControls() {
    ui::section("Compare");
    ui::Row row;
    std::vector<std::string> names;
    std::vector<std::string> labels;
    for (const SourceChoice& source : sources_) {
      const auto at = std::ranges::find(state.compared, source.name);
      ImGui::PushID(source.name.c_str());
      if (at == state.compared.end()) {
        names.push_back(source.name);
        labels.push_back(source.label);
      } else if (row.button(source.label + "  ×", ui::Look::kChosen, source.label) &&
                 state.compared.size() > 1) {
        state.compared.erase(at);
        state.bin.reset();
      }
      ImGui::PopID();
    }
    if (state.compared.size() == kMostSources) return;
    if (const auto picked = row.menu("Add", "Add", labels)) state.compared.push_back(names[*picked]);
  }

  void heading() {
    int slowest = state.samples;
    for (const Column& column : columns_) {
      const int done = static_cast<int>(column.levels.size());
      if (column.draws && done < column.draws->atMost(state.samples)) slowest = std::min(slowest, done);
    }
    app.announcement = slowest == state.samples ? "Comparison complete" : "Comparing";
    ui::hint(
        "Raw draws, with 95% intervals. In the plots, dots are these levels and blue squares the training "
        "corpus; "
        "click a dot to see its levels.");
    ui::Row row;
    if (slowest < state.samples) {
      // Cancelling keeps what there is, so the address still reproduces the screen.
      if (row.button("Cancel")) state.samples = std::max(1, slowest);
    } else if (row.button("Export CSV")) {
      Table table{{"source"}};
      for (const Column& column : columns_) {
        if (column.scores == nullptr) continue;
        table.push_back({column.label});
        appendScores(table, *column.scores);
      }
      host::save("comparison.csv", toCsv(table));
    }
  }

  void column(int index, const ExpressiveRange& range, const ExpressiveRange::Counts& ofCorpus) {
    const Column& column = columns_[index];
    ui::say(column.label, ui::Font::kStrong);
    const bool chosenHere = state.bin && *state.bin / kBinsPerPlot == index;
    if (const auto bin =
            ui::rangePlot(text("Plot ", index), range, ofCorpus, range.count(column.levels),
                          chosenHere ? std::optional(*state.bin % kBinsPerPlot) : std::nullopt)) {
      state.bin = index * kBinsPerPlot + *bin;
      revealLevels_ = true;
    }
    if (column.scores == nullptr) {
      if (column.draws && column.draws->atMost(1) == 0) return ui::hint("No levels yet.");
      const Wait counting{text(grouped(std::ssize(column.levels)), " of ", grouped(state.samples)),
                          static_cast<double>(column.levels.size()) / state.samples};
      return showWait(column.levels.empty() || !column.wait.error.empty() ? column.wait : counting);
    }
    const Scores& scores = *column.scores;
    noteOtherCorpus(app, *entry_, *column.draws);
    showRate("Usable", scores.rates.usable);
    showRate("Playable", scores.rates.playable);
    showRate("Well-formed", scores.rates.wellFormed);
    showRate("Distinct", scores.distinct);
    ui::say(text("Spread ", describe(scores.spread), "\nPattern KL ", describe(scores.patternKl),
                 "\nPath ratio ", describe(scores.pathRatio)));
    ui::hint(text("Right count: ", describe(scores.rates.correct), "\nCopies: ", describe(scores.copies)));
  }

  void chosenLevels(const ExpressiveRange& range) {
    if (!state.bin || *state.bin / kBinsPerPlot >= std::ssize(columns_)) return;
    const Column& column = columns_[*state.bin / kBinsPerPlot];
    std::vector<int> numbers;
    for (int i = 0; i < std::ssize(column.levels); ++i) {
      if (range.binOf(column.levels[i]) == *state.bin % kBinsPerPlot) numbers.push_back(i);
    }
    if (numbers.empty()) return;
    ui::say(text(column.label, ": ", counted(std::ssize(numbers), "level"), " in the chosen square"),
            ui::Font::kStrong);
    if (std::exchange(revealLevels_, false)) ImGui::SetScrollHereY(0.55F);
    CardGrid(entry_->game).draw(app, *entry_, *column.draws, numbers, false);
  }

  GameEntry* entry_ = nullptr;
  std::shared_ptr<Draws> corpus_;
  std::vector<SourceChoice> sources_;
  std::vector<Column> columns_;
  Wait wait_;
  bool revealLevels_ = false;
};

}  // namespace

std::unique_ptr<View> makeCompareView(App& app) { return std::make_unique<CompareView>(app); }

}  // namespace tw
