#include "web/views/shell.hpp"

#include <algorithm>

#include "web/app/opening.hpp"
#include "web/views/parts.hpp"
#include "web/widgets/record.hpp"

namespace tw {
namespace {

constexpr float kPanelWidth = 300;
constexpr float kPresentingZoom = 1.5F;
constexpr float kNarrowestLayout = 340;
constexpr double kNoticeSeconds = 3;
/// Dear ImGui needs a few frames after any change for its layout to come to rest.
constexpr int kFramesToSettle = 4;

/// Whether Back should return to `before`. Scrolling, painting and sliding would flood the history.
bool isNewPlace(const AppState& before, const AppState& now) {
  const auto place = [](const AppState& s) {
    return std::tie(s.page, s.game, s.request.seed, s.request.features, s.request.columns, s.filter.show,
                    s.editing.playing, s.ownResults, s.lesson, s.ownLesson, s.step, s.arm, s.group);
  };
  return place(before) != place(now) || before.source != now.source ||
         before.editing.racers.empty() != now.editing.racers.empty() ||
         (!before.results.empty() && before.results != now.results);
}

}  // namespace

Shell::Shell(std::string_view catalog, std::string regularFont, std::string mediumFont, bool mac)
    : window_(std::move(regularFont), std::move(mediumFont), mac),
      app_(catalog, window_),
      views_{makeGalleryView(app_), makeLevelView(app_), makeCompareView(app_), makeResultsView(app_),
             makeLessonsView(app_)},
      play_(makePlayView(app_)),
      race_(makeRaceView(app_)) {}

void Shell::openLink(const std::string& fragment) {
  try {
    app_.jumpTo(parseLink(fragment));
    linkError_.clear();
  } catch (const InputError& error) {
    linkError_ = error.what();
  }
  inAddress_.reset();
  framesOwed_ = kFramesToSettle;
}

void Shell::openFile(const std::string& name, std::string content) {
  framesOwed_ = kFramesToSettle;
  app_.attempt([&] {
    app_.jumpTo(tw::openFile(app_, name, std::move(content)));
    linkError_.clear();
    if (!app_.notice.error) app_.notice = {name + " is open. It stays in this browser."};
  });
}

void Shell::restoreGraphics() {
  app_.pictures.clear();
  window_.restoreGraphics();
  framesOwed_ = kFramesToSettle;
}

/// A link may name what an added file brings, so nothing is shown until all are in.
bool Shell::openAddedFiles() {
  auto& added = app_.library.added;
  if (added.empty()) return true;
  if (std::ranges::count_if(added, [&](auto& file) { return file.file.get(app_.wait) == nullptr; }) > 0)
    return false;
  const AppState linked = std::exchange(app_.state, {});
  for (auto& file : added) app_.attempt([&] { addToSite(app_, file.name, *file.file.get(app_.wait)); });
  app_.state = linked;
  added.clear();
  return true;
}

View& Shell::currentView() {
  const AppState& state = app_.state;
  if (state.page == Page::kLevel && !state.editing.racers.empty()) return *race_;
  return state.page == Page::kLevel && state.editing.playing ? *play_ : *views_[static_cast<int>(state.page)];
}

void Shell::tabs(ui::Row& row) {
  AppState& state = app_.state;
  const std::array<std::string_view, 5> names{"Gallery", "Level", "Compare", "Experiments", "Learn"};
  for (int i = 0; i < std::ssize(names); ++i) {
    const auto page = static_cast<Page>(i);
    if (!row.button(page == Page::kResults && ui::narrow() ? "Results" : names[i],
                    page == state.page && linkError_.empty() ? ui::Look::kChosen : ui::Look::kQuiet,
                    names[i]))
      continue;
    if (page != state.page) {
      state.request.keep.reset();
      state.request.latent.clear();
    }
    state.page = page;
    state.editing.playing = false;
    state.editing.racers.clear();
    linkError_.clear();
  }
}

void Shell::topBar() {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::narrow() ? 12.F : 16.F, 8});
  ui::scrolling("top", {0, 0}, ui::kPanel, [&] {
    ui::write(ImGui::GetCursorScreenPos() + ImVec2(0, 4), "Tilewright", ui::Font::kTitle);
    const bool sheet = ui::narrow() && currentView().hasControls();
    ui::Row row;
    row.place(0);
    ImGui::Dummy({ui::narrow() ? 104 : kPanelWidth - 6, 1});
    if (!ui::narrow()) tabs(row);
    row.place(0);
    ImGui::Dummy({std::max(0.F, ImGui::GetContentRegionAvail().x - (sheet ? 222.F : 134.F)), 1});
    if (sheet) row.toggle("Controls", sheetOpen_);
    if (row.button("Open")) host::chooseFiles();
    if (row.button("Share", ui::enabledIf(linkError_.empty()))) app_.attempt([&] { shareLink(app_); });
    if (ui::Row second; ui::narrow()) tabs(second);
  });
  ImGui::PopStyleVar();
}

void Shell::body() {
  const auto fill = [](const char* name, const std::function<void()>& inside) {
    ui::scrolling(name, ImGui::GetContentRegionAvail(), 0, inside);
  };
  // Panels touch, with one line of the page between them.
  const auto abut = [] {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + 1);
  };
  abut();
  if (!openAddedFiles()) return fill("loading", [&] { showWait(app_.wait); });
  if (!linkError_.empty()) {
    app_.announcement = linkError_;
    return fill("error", [&] {
      ui::say(linkError_, ui::Font::kStrong, ui::kBad);
      if (ui::Row().button("Go to the front page")) openLink("");
    });
  }
  if (app_.state.inLesson()) {
    ui::scrolling("lesson", {0, 0}, rgb(0x2a2615), [&] { lessonBar_.draw(app_); });
    abut();
  }

  app_.pinSource();
  View& view = currentView();
  view.prepare();
  // Each name has a scroll position of its own.
  const bool inArm = app_.state.page == Page::kResults && app_.state.arm;
  const std::string name = text("content ", reinterpret_cast<std::uintptr_t>(&view), inArm ? " arm" : "");
  const ImVec2 corner = ImGui::GetCursorPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool panel = view.hasControls() && (sheetOpen_ || !ui::narrow());
  const ImVec2 panelSize =
      ui::narrow() ? ImVec2(room.x, std::floor(room.y * 0.42F)) : ImVec2(kPanelWidth, room.y);
  const int jumps = app_.jumps();
  if (panel) {
    if (ui::narrow()) ImGui::SetCursorPosY(corner.y + room.y - panelSize.y);
    ui::scrolling(("controls of " + name).c_str(), panelSize, ui::kPanel, [&] { view.controls(); });
  }
  if (jumps != app_.jumps()) view.prepare();
  const ImVec2 taken = !panel ? ImVec2() : panelSize * (ui::narrow() ? ImVec2(0, 1) : ImVec2(1, 0));
  ImGui::SetCursorPos(corner + ImVec2(taken.x, 0));
  ui::scrolling(name.c_str(), room - taken, 0, [&] { view.content(); });
}

void Shell::notice() {
  App::Notice& notice = app_.notice;
  if (std::exchange(noticed_, notice.words) != notice.words) noticeTime_ = 0;
  if (notice.words.empty()) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min({screen.x - 24, 560.F, std::max(240.F, ui::measure(notice.words).x + 36)});
  ImGui::SetNextWindowPos({screen.x / 2, screen.y - 20}, ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSize({width, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, notice.error ? rgb(0x5a2433) : rgb(0x1d4a45));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
  ImGui::Begin("notice", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   (notice.error ? 0 : ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoInputs));
  ui::say(notice.words);
  ui::Row row;
  if (notice.action && row.button(notice.actionLabel, ui::Look::kChosen)) notice.action();
  noticeTime_ += ImGui::GetIO().DeltaTime;
  ui::animating() |= !notice.error;
  if (notice.error ? row.button("Dismiss") : noticeTime_ > kNoticeSeconds) notice = {};
  ImGui::End();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void Shell::updateAddress() {
  // A link that was refused stays in the address bar, where it can be seen and mended.
  app_.pinSource();
  if (!linkError_.empty() || !app_.library.added.empty() || inAddress_ == app_.state) return;
  host::setAddress(toLink(app_.state), inAddress_ && isNewPlace(*inAddress_, app_.state));
  inAddress_ = app_.state;
  framesOwed_ = kFramesToSettle;
}

float Shell::zoom() const {
  return app_.state.presenting ? std::clamp(window_.width() / kNarrowestLayout, 1.F, kPresentingZoom) : 1;
}

bool Shell::frame() {
  const bool input = window_.beginFrame(zoom());
  framesOwed_ = input ? kFramesToSettle : std::max(framesOwed_, 1);
  ui::record().clear();
  lessonBar_.spoken.clear();
  app_.beginFrame();
  // One frame to lay it out, one in which a scroll bar may appear, and one to fit beside that.
  if (std::exchange(arrived_, false)) framesOwed_ = std::max(framesOwed_, 3);

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBackground);
  ImGui::PopStyleVar();
  topBar();
  body();
  ImGui::End();
  notice();
  window_.endFrame();
  updateAddress();

  const std::string& focused = ui::record().focused;
  const std::string speech =
      !app_.notice.words.empty() ? app_.notice.words
      : !app_.wait.error.empty() && app_.announcement.empty()
          ? app_.wait.error
          : text(focused, focused.empty() ? "" : ". ", lessonBar_.spoken, app_.announcement);
  if (std::exchange(announced_, speech) != speech) host::announce(speech);
  // A held key repeats, and queued input trickles in a frame at a time.
  if (std::exchange(ui::animating(), false) || window_.inputPending()) framesOwed_ = kFramesToSettle;
  return --framesOwed_ > 0;
}

}  // namespace tw
