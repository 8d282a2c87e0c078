#include "web/views/shell.hpp"

#include <algorithm>

#include "web/views/parts.hpp"
#include "web/widgets/input.hpp"
#include "web/widgets/pictures.hpp"
#include "web/widgets/scrolling.hpp"

namespace tw {
namespace {

constexpr float kPresentingZoom = 1.5F;
constexpr ImVec2 kSmallestLayout(340, 320);
/// Dear ImGui needs a few frames after any change for its layout to come to rest.
constexpr int kFramesToSettle = 4;

bool hasControls(const App& app, const Screen& screen) {
  if (const auto* match = std::get_if<MatchScreen>(&screen))
    return match->match && !match->entry->agents.empty() && !app.state.match.racers.empty();
  return !std::holds_alternative<Wait>(screen) && !std::holds_alternative<LessonsScreen>(screen) &&
         !std::holds_alternative<WorkScreen>(screen) && !std::holds_alternative<GamesScreen>(screen) &&
         !std::holds_alternative<TurnScreen>(screen) && !std::holds_alternative<EndlessScreen>(screen);
}

/// The control that gets the keyboard's focus when the one that had it is gone.
std::string mainControl(const App& app) {
  if (std::holds_alternative<MatchScreen>(app.screen) || std::holds_alternative<TurnScreen>(app.screen) ||
      app.state.page == Page::kEndless)
    return "Scene";
  if (const auto* games = std::get_if<GamesScreen>(&app.screen))
    return games->current == nullptr ? "Back" : games->current->game->title;
  if (app.lessonBar) return "Next";
  if (std::holds_alternative<LevelScreen>(app.screen)) return "Play";
  if (app.state.page == Page::kResults) return app.state.arm ? "Back to the tables" : "Experiments";
  const std::vector<int>& shown = app.gallery.numbers();
  if (app.state.page == Page::kGallery && app.state.top < std::ssize(shown))
    return text("Level ", shown[app.state.top]);
  return app.state.page == Page::kWork ? "My work" : app.state.page == Page::kCompare ? "Compare" : "Gallery";
}

std::vector<std::string> subjectsOf(const App& app) {
  const auto& bar = app.lessonBar;
  return bar && bar->lesson ? bar->lesson->steps[bar->step].subjects : std::vector<std::string>();
}

/// Panels touch, with one line of the page between them.
void abut() { ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + 1); }

void showBand(const char* name, Colour background, const std::function<void()>& inside) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::narrow() ? 12.F : 16.F, ui::squat() ? 4.F : 8.F});
  ui::band(name, ImGui::GetContentRegionAvail().x, background, inside);
  ImGui::PopStyleVar();
  abut();
}

void showNotice(App& app) {
  const Notice notice = app.visit.notice;
  if (notice.words.empty()) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min({screen.x - 24, 600.F, std::max(300.F, ui::measure(notice.words).x + 36)});
  // Its height is known from the frame before.
  float& height = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("notice height"));
  ImGui::SetCursorScreenPos({std::floor((screen.x - width) / 2), std::max(0.F, screen.y - height - 12)});
  constexpr std::array kColours{rgb(0x1d4a45), rgb(0x4f431c), rgb(0x5a2433)};
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, 8);
  ui::band("notice", width, kColours[static_cast<int>(notice.tone)], [&] {
    ui::say(notice.words);
    ui::Row row;
    for (const Notice::Offer& offer : notice.offers) {
      if (!row.button(offer.label, ui::Look::kChosen)) continue;
      app.visit.notice = {};
      offer.accept();
    }
    if (notice.until == 0 && row.button("Dismiss")) app.visit.notice = {};
  });
  ImGui::PopStyleVar();
  ui::animating() |= std::exchange(height, ImGui::GetItemRectSize().y) != ImGui::GetItemRectSize().y;
}

}  // namespace

Shell::Shell(std::string_view catalog, std::string regularFont, std::string mediumFont, bool mac)
    : regularFont_(std::move(regularFont)),
      mediumFont_(std::move(mediumFont)),
      window_([this](float density) { ui::loadFonts(regularFont_, mediumFont_, density); }, ui::kPage, mac),
      app_(browser_, Library(browser_, catalog)) {
  ui::applyTheme();
}

void Shell::restoreGraphics() {
  pictures().clear();
  window_.restoreGraphics();
  framesOwed_ = kFramesToSettle;
}

void Shell::content(const Screen& screen) {
  ui::scrollByKeys(!(app_.state.presenting && app_.lessonBar));
  std::visit(
      [&]<typename Shown>(const Shown& shown) {
        if constexpr (std::is_same_v<Shown, Wait>) {
          showWait(shown);
          if (!shown.error.empty() && ui::Row().button("Go to the front page")) app_.go(app_.frontPage());
        } else if constexpr (std::is_same_v<Shown, MatchScreen> || std::is_same_v<Shown, EndlessScreen>) {
          show(app_, shown, window_);
        } else {
          show(app_, shown);
        }
      },
      screen);
}

void Shell::body(const Screen& screen) {
  const int visit = app_.visit.number;
  const bool folded = ui::narrow() || ui::squat();
  const bool panel = hasControls(app_, screen) && (app_.state.controls || !folded);
  const auto lessonBar = app_.lessonBar;
  showBand("top", ui::kPanel, [&] { showTopBar(app_, folded && hasControls(app_, screen)); });
  if (lessonBar) showBand("lesson", rgb(0x2a2615), [&] { show(app_, *lessonBar); });

  const ImVec2 corner = ImGui::GetCursorPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool below = ui::narrow() && !ui::squat();
  const ImVec2 panelSize = below ? ImVec2(room.x, std::floor(room.y * 0.42F))
                                 : ImVec2(std::min(300.F, std::floor(room.x * 0.45F)), room.y);
  // A screen is drawn only for the state that it was worked out from.
  const auto current = [&] { return app_.visit.number == visit; };
  if (panel) {
    if (below) ImGui::SetCursorPosY(corner.y + room.y - panelSize.y);
    ui::scrolling("controls", panelSize, ui::kPanel, visit, [&] {
      std::visit(
          [&](const auto& shown) {
            if constexpr (requires { showControls(app_, shown); }) {
              if (current()) showControls(app_, shown);
            }
          },
          screen);
    });
  }
  const ImVec2 taken = !panel ? ImVec2() : panelSize * (below ? ImVec2(0, 1) : ImVec2(1, 0));
  ImGui::SetCursorPos(corner + ImVec2(taken.x, 0));
  if (const auto* gallery = std::get_if<GalleryScreen>(&screen);
      gallery != nullptr && !gallery->narrowing.empty()) {
    showBand("narrowing", ui::kPanel, [&] { showNarrowing(app_, *gallery); });
    ImGui::SetCursorPosX(corner.x + taken.x);
  }
  ui::scrolling("content", room - taken - ImVec2(0, ImGui::GetCursorPosY() - corner.y), 0, visit, [&] {
    if (current()) content(screen);
  });
}

void Shell::speak() {
  const ui::Record& record = ui::record();
  const auto& bar = app_.lessonBar;
  const std::string speech =
      !app_.visit.notice.words.empty()
          ? app_.visit.notice.words
          : text(record.focused, record.focused.empty() ? "" : ". ",
                 bar && bar->lesson ? bar->lesson->steps[bar->step].words + ' ' : "", record.announcement);
  if (std::exchange(announced_, speech) != speech) browser::announce(speech);
}

float Shell::zoom() const {
  const ImVec2 most = window_.size() / kSmallestLayout;
  return app_.state.presenting ? std::clamp(std::min(most.x, most.y), 1.F, kPresentingZoom) : 1;
}

bool Shell::frame() {
  app_.update();
  const AppState drawn = app_.state;
  const int visit = app_.visit.number;
  const bool input = window_.beginFrame(zoom());
  const bool arrival = std::exchange(visitDrawn_, visit) != visit;
  framesOwed_ = input || arrival ? kFramesToSettle : std::max(framesOwed_, 1);
  // One frame to lay it out, one to scroll to it, and one to show that.
  if (std::exchange(arrived_, false)) framesOwed_ = std::max(framesOwed_, 3);
  if (std::exchange(picturesRevision_, app_.libraryRevision) != app_.libraryRevision) pictures().clear();
  pictures().beginFrame();
  if (!arrival && ui::visitorActed()) app_.visit.revealing = false;
  ui::beginRecord(subjectsOf(app_), app_.visit.revealing && !arrival);
  ui::beginInput(mainControl(app_));

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowScroll({0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBackground);
  ImGui::PopStyleVar();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                      ui::squat() ? ImVec2(12, 8) : ImGui::GetStyle().WindowPadding);
  body(app_.screen);
  showNotice(app_);
  ImGui::PopStyleVar();
  ui::endInput();
  ui::endRecord();
  ImGui::End();
  // A press that leads elsewhere leaves this frame half drawn, and the next shows where it led.
  window_.endFrame(app_.visit.number == visit);
  speak();
  // A held key repeats, and queued input trickles in a frame at a time.
  if (std::exchange(ui::animating(), false) || window_.inputPending() || app_.state != drawn)
    framesOwed_ = kFramesToSettle;
  return --framesOwed_ > 0;
}

}  // namespace tw
