// What JavaScript calls; platform/app.d.ts declares the same.
#include <emscripten/bind.h>
#include <malloc.h>

#include <cstring>

#include "web/app/opening.hpp"
#include "web/app/scripting.hpp"
#include "web/platform/errors.hpp"
#include "web/views/shell.hpp"
#include "web/widgets/input.hpp"
#include "web/widgets/record.hpp"

namespace tw {
namespace {

using emscripten::val;

std::unique_ptr<Shell> shell;

App& app() { return shell->app(); }
std::vector<val> itemsOf(const val& list) { return emscripten::vecFromJSArray<val>(list); }

void start(const std::string& catalog, std::string regularFont, std::string mediumFont, bool mac) {
  orJavaScriptError(
      [&] { shell = std::make_unique<Shell>(catalog, std::move(regularFont), std::move(mediumFont), mac); });
}

void settle(int id, Reply::Status status, std::string content) {
  if (const Promise promise = browser::promised(id))
    *promise = {status, promise->progress, std::move(content)};
}

void progress(int id, double amount) {
  if (const Promise promise = browser::promised(id)) promise->progress = amount;
}

void openDropped(const val& dropped) {
  std::vector<OpenedFile> files;
  for (const val& each : itemsOf(dropped)) {
    OpenedFile& file =
        files.emplace_back(OpenedFile{each["path"].as<std::string>(), each["content"].as<std::string>()});
    if (const val picture = each["picture"]; !picture.isUndefined()) {
      file.picture = Image::filled(picture["width"].as<int>(), picture["height"].as<int>(), 0);
      const auto bytes = picture["data"].as<std::string>();
      std::memcpy(file.picture.pixels.data(), bytes.data(), bytes.size());
    }
  }
  orJavaScriptError([&] { openFiles(app(), std::move(files)); });
}

void receiveWork(const val& records) {
  Work::Change change;
  for (const val& record : itemsOf(records)) {
    if (record[1].isUndefined()) {
      change.removedKeys.push_back(record[0].as<std::string>());
      continue;
    }
    // One that a newer release wrote stays in the store, untouched.
    app().attempt([&] {
      std::ranges::move(splitDocuments(record[1].as<std::string>()), std::back_inserter(change.put));
    });
  }
  app().work.receive(std::move(change));
}

void migrateLists(const val& lists) {
  Work::Change change;
  for (const val& list : itemsOf(lists))
    std::ranges::move(migrateList(list[0].as<std::string>(), list[1].as<std::string>()),
                      std::back_inserter(change.put));
  app().attempt([&] { app().work.change(std::move(change)); });
}

bool pasteIntoField(const std::string& pasted) {
  ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput) io.AddInputCharactersUTF8(pasted.c_str());
  return io.WantTextInput;
}

std::string textToCopy() {
  const AppState& state = app().state;
  return state.page == Page::kLevel && state.editing.level && !ImGui::GetIO().WantTextInput
             ? toText(*state.editing.level)
             : "";
}

void undoByKey(bool redo) {
  if (!ImGui::GetIO().WantTextInput) undo(app(), redo);
  shell->arrived();
}

val forScript(const std::function<std::optional<std::string>()>& read) {
  const auto answer = orJavaScriptError(read);
  return answer ? val(*answer) : val::undefined();
}

val boxesOf(std::span<const ui::Record::Item> items) {
  const float zoom = shell->zoom();
  val all = val::object();
  for (const auto& [name, corner, size, inView] : items) {
    val box = val::object();
    for (const auto& [key, value] :
         {std::pair{"x", corner.x}, {"y", corner.y}, {"width", size.x}, {"height", size.y}})
      box.set(key, value * zoom);
    box.set("inView", inView);
    all.set(name, box);
  }
  return all;
}

}  // namespace

EMSCRIPTEN_BINDINGS(app) {
  using emscripten::function;
  using Status = Reply::Status;
  using Text = const std::string&;
  function("start", &start);
  function("frame", +[] { return orJavaScriptError([] { return shell->frame(); }); });
  function("inputQueued", &Window::inputQueued);
  function("showArrivals", +[] { shell->arrived(); });
  function("restoreGraphics", +[] { shell->restoreGraphics(); });

  function("progress", &progress);
  function("isWanted", +[](int id) { return browser::promised(id) != nullptr; });
  function("finish", +[](int id, std::string content) { settle(id, Status::kArrived, std::move(content)); });
  function("fail", +[](int id, std::string message) { settle(id, Status::kFailed, std::move(message)); });

  function("openLink", +[](Text fragment) { app().openLink(fragment); });
  function("openFiles", &openDropped);
  function("receiveWork", &receiveWork);
  function("migrateLists", &migrateLists);
  function(
      "showOfflineCopy", +[](Text status, double done, double total, Text reason) {
        app().offline = {status, done, total, reason};
      });
  function("complain", +[](Text words) { app().tell(words, Notice::Tone::kError); });
  function("notePress", &ui::notePress);
  function("undo", &undoByKey);
  function("pasteIntoField", &pasteIntoField);
  function("textToCopy", &textToCopy);

  function("levels", +[](int count) { return forScript([&] { return levelsForScript(app(), count); }); });
  function("scores", +[](int count) { return forScript([&] { return scoresForScript(app(), count); }); });
  function("race", +[] { return forScript([] { return raceForScript(app()); }); });
  function("controls", +[] { return boxesOf(ui::record().controls); });
  function("subjects", +[] { return boxesOf(ui::record().subjects); });
  function("shownText", +[] { return ui::record().text; });
  function("settled", +[] { return !browser::anyWaiting(); });
  function("heapBytes", +[] { return mallinfo().uordblks; });
}

}  // namespace tw
