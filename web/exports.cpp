// What JavaScript calls; platform/app.d.ts declares the same.
#include <emscripten/bind.h>
#include <malloc.h>

#include <nlohmann/json.hpp>

#include "web/platform/errors.hpp"
#include "web/views/shell.hpp"
#include "web/widgets/record.hpp"

namespace tw {
namespace {

using emscripten::val;

std::unique_ptr<Shell> shell;

void start(const std::string& catalog, std::string regularFont, std::string mediumFont, bool mac) {
  orJavaScriptError(
      [&] { shell = std::make_unique<Shell>(catalog, std::move(regularFont), std::move(mediumFont), mac); });
}

void settle(int id, host::Reply::Status status, std::string content) {
  if (const host::Promise promise = host::promised(id))
    *promise = {status, promise->progress, std::move(content)};
}

void progress(int id, double amount) {
  if (const host::Promise promise = host::promised(id)) promise->progress = amount;
}

bool pasteIntoField(const std::string& pasted) {
  ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput) io.AddInputCharactersUTF8(pasted.c_str());
  return io.WantTextInput;
}

std::string textToCopy() {
  const AppState& state = shell->app().state;
  return state.page == Page::kLevel && state.editing.level && !ImGui::GetIO().WantTextInput
             ? toText(*state.editing.level)
             : "";
}

/// Undefined while `attempt` gives nothing, unless nothing is coming.
val whenDrawn(const std::function<std::optional<std::string>(App&, Draws&)>& attempt) {
  return orJavaScriptError([&] {
    App& app = shell->app();
    if (!shell->linkError().empty()) refuse(shell->linkError());
    app.wait = {};
    const auto draws = app.library.added.empty() ? app.followGallery() : nullptr;
    if (draws) draws->takeIn();
    if (const auto result = draws ? attempt(app, *draws) : std::nullopt) return val(*result);
    if (draws && app.wait.error.empty()) app.wait = draws->wait();
    if (!app.wait.error.empty()) refuse(app.wait.error);
    return val::undefined();
  });
}

val levels(int count) {
  return whenDrawn([&](App& app, Draws&) -> std::optional<std::string> {
    const auto samples = app.gallerySamples(count);
    if (!samples) return std::nullopt;
    if (std::ssize(*samples) < count && !app.gallery.gaveUp().empty()) refuse(app.gallery.gaveUp());
    std::string all;
    for (const Sample& sample : *samples) all += toText(sample);
    return all;
  });
}

val scores(int count) {
  return whenDrawn([&](App& app, Draws& draws) -> std::optional<std::string> {
    const Reference* corpus = app.corpus(*app.game());
    const Scores* found = corpus == nullptr ? nullptr : draws.scores(count, *corpus);
    return found == nullptr ? std::nullopt : std::optional(toJson(*found).dump());
  });
}

val race() {
  return orJavaScriptError([&] {
    App& app = shell->app();
    GameEntry* entry = app.game();
    const Level* level = entry == nullptr ? nullptr : app.level(*entry);
    if (level == nullptr || app.state.editing.racers.empty()) refuse("no race is open");
    app.race.follow(*entry, *level, app.state.editing);
    Json all;
    for (const Racer& racer : app.race.racers()) {
      if (racer.states.empty() && !racer.wait.error.empty()) refuse(racer.wait.error);
      all.push_back({{"name", racer.name},
                     {"finishTicks", racer.recording.finishTicks},
                     {"actions", join(racer.recording.actions, "")},
                     {"stateHash", stateHash(racer.states)}});
    }
    return app.race.ready() ? val(all.dump()) : val::undefined();
  });
}

val controls() {
  const float zoom = shell->zoom();
  val all = val::object();
  for (const auto& [name, corner, size] : ui::record().controls) {
    val box = val::object();
    for (const auto& [key, value] :
         {std::pair{"x", corner.x}, {"y", corner.y}, {"width", size.x}, {"height", size.y}}) {
      box.set(key, value * zoom);
    }
    all.set(name, box);
  }
  return all;
}

}  // namespace

EMSCRIPTEN_BINDINGS(app) {
  using emscripten::function;
  using Status = host::Reply::Status;
  function("start", &start);
  function("frame", +[] { return orJavaScriptError([] { return shell->frame(); }); });
  function("restoreGraphics", +[] { shell->restoreGraphics(); });
  function("progress", &progress);
  function("showArrivals", +[] { shell->arrived(); });
  function("isWanted", +[](int id) { return host::promised(id) != nullptr; });
  function("finish", +[](int id, std::string content) { settle(id, Status::kArrived, std::move(content)); });
  function("fail", +[](int id, std::string message) { settle(id, Status::kFailed, std::move(message)); });
  function("openLink", +[](const std::string& fragment) { shell->openLink(fragment); });
  function(
      "openFile",
      +[](const std::string& name, std::string content) { shell->openFile(name, std::move(content)); });
  function("pasteIntoField", &pasteIntoField);
  function("textToCopy", &textToCopy);
  function("levels", &levels);
  function("scores", &scores);
  function("race", &race);
  function("controls", &controls);
  function("shownText", +[] { return ui::record().text; });
  function("settled", +[] { return !host::anyWaiting(); });
  function("heapBytes", +[] { return mallinfo().uordblks; });
}

}  // namespace tw
