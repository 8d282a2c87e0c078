#include "web/platform/browser.hpp"

#include <emscripten/val.h>

#include <map>

namespace tw {
namespace {

using emscripten::val;

std::map<int, std::weak_ptr<Reply>> waiting;
int lastId = 0;

template <typename Result = void>
Result call(const char* function, const auto&... arguments) {
  return val::module_property("host").call<Result>(function, arguments...);
}

/// Good until the module's memory next grows.
val viewOf(const void* data, std::size_t bytes) {
  return val(emscripten::typed_memory_view(bytes, static_cast<const std::uint8_t*>(data)));
}

void forgetSettled() {
  std::erase_if(waiting, [](const auto& entry) {
    const Promise promise = entry.second.lock();
    return !promise || promise->status != Reply::Status::kWaiting;
  });
}

/// Its id is `lastId`.
Promise newPromise() {
  forgetSettled();
  auto promise = std::make_shared<Reply>();
  waiting[++lastId] = promise;
  return promise;
}

}  // namespace

Promise Browser::download(const std::string& path) {
  Promise promise = newPromise();
  call("download", lastId, path);
  return promise;
}

Promise Browser::run(const std::string& modelHash, std::string_view onnx, const Job& job) {
  Promise promise = newPromise();
  const std::string message = toMessage(job);
  call("run", lastId, modelHash, message, viewOf(onnx.data(), onnx.size()));
  return promise;
}

Promise Browser::copy(const std::string& text) {
  Promise promise = newPromise();
  call("copy", lastId, text);
  return promise;
}

Promise Browser::store(std::span<const Document> put, std::span<const std::string> removedKeys) {
  Promise promise = newPromise();
  val records = val::array();
  for (const std::string& key : removedKeys) records.call<void>("push", val::array(std::vector{val(key)}));
  for (const Document& document : put) {
    const std::string bytes = joinDocuments({&document, 1});
    const val copied = viewOf(bytes.data(), bytes.size()).call<val>("slice");
    records.call<void>("push", val::array(std::vector{val(document.key()), copied}));
  }
  call("store", lastId, records);
  return promise;
}

void Browser::save(const std::string& name, std::string_view bytes) {
  call("save", name, viewOf(bytes.data(), bytes.size()));
}

void Browser::savePng(const std::string& name, const Image& image) {
  call("savePng", name, image.width, viewOf(image.pixels.data(), image.pixels.size() * sizeof(Colour)));
}

void Browser::setAddress(const std::string& fragment, bool newEntry) {
  call("setAddress", fragment, newEntry);
}
std::string Browser::siteAddress() { return call<std::string>("siteAddress"); }
std::int64_t Browser::now() { return static_cast<std::int64_t>(val::global("Date").call<double>("now")); }
void Browser::wakeIn(int milliseconds) { call("wakeIn", milliseconds); }

namespace browser {

Promise promised(int id) { return waiting.contains(id) ? waiting[id].lock() : nullptr; }

bool anyWaiting() {
  forgetSettled();
  return !waiting.empty();
}

void chooseFiles() { call("chooseFiles"); }
std::string ask(const std::string& question, const std::string& answer) {
  return call<std::string>("ask", question, answer);
}
void announce(const std::string& text) { call("announce", text); }
void keepOfflineCopy(bool keep) { call("keepOfflineCopy", keep); }

float measureText(std::string_view line, float height, bool bold) {
  return call<float>("measureText", std::string(line), height, bold);
}

Image drawText(std::string_view line, float height, bool bold) {
  const val drawn = call<val>("drawText", std::string(line), height, bold);
  Image image = Image::filled(drawn["width"].as<int>(), drawn["height"].as<int>(), 0);
  viewOf(image.pixels.data(), image.pixels.size() * sizeof(Colour)).call<void>("set", drawn["data"]);
  return image;
}

}  // namespace browser
}  // namespace tw
