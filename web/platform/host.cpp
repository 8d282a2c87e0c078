#include "web/platform/host.hpp"

#include <emscripten/val.h>

#include <map>

namespace tw::host {
namespace {

using emscripten::val;

std::map<int, std::weak_ptr<Reply>> waiting;
int lastId = 0;

template <typename Result = void>
Result call(const char* function, const auto&... arguments) {
  return val::module_property("host").call<Result>(function, arguments...);
}

val viewOf(const void* data, std::size_t bytes) {
  return val(emscripten::typed_memory_view(bytes, static_cast<const std::uint8_t*>(data)));
}

void forgetSettled() {
  std::erase_if(waiting, [](const auto& entry) {
    const Promise promise = entry.second.lock();
    return !promise || promise->status != Reply::Status::kWaiting;
  });
}

Promise newPromise() {
  forgetSettled();
  auto promise = std::make_shared<Reply>();
  waiting[++lastId] = promise;
  return promise;
}

}  // namespace

Promise download(const std::string& path) {
  Promise promise = newPromise();
  call("download", lastId, path);
  return promise;
}

Promise draw(const std::string& modelHash, std::string_view onnx, const std::string& settings, int first,
             int count) {
  Promise promise = newPromise();
  val job = val::object();
  job.set("id", lastId);
  job.set("model", modelHash);
  job.set("onnx", viewOf(onnx.data(), onnx.size()));
  job.set("settings", settings);
  job.set("first", first);
  job.set("count", count);
  call("draw", job);
  return promise;
}

Promise promised(int id) { return waiting.contains(id) ? waiting[id].lock() : nullptr; }

bool anyWaiting() {
  forgetSettled();
  return !waiting.empty();
}

void setAddress(const std::string& fragment, bool newEntry) { call("setAddress", fragment, newEntry); }
std::string siteAddress() { return call<std::string>("siteAddress"); }
void copy(const std::string& text) { call("copy", text); }
void save(const std::string& name, std::string_view bytes) {
  call("save", name, viewOf(bytes.data(), bytes.size()));
}

void savePng(const std::string& name, const Image& image) {
  call("savePng", name, image.width, viewOf(image.pixels.data(), image.pixels.size() * sizeof(Colour)));
}

void chooseFiles() { call("chooseFiles"); }
std::string ask(const std::string& question, const std::string& answer) {
  return call<std::string>("ask", question, answer);
}
void announce(const std::string& text) { call("announce", text); }
std::string recall(const std::string& key) { return call<std::string>("recall", key); }
bool store(const std::string& key, const std::string& value) { return call<bool>("store", key, value); }

}  // namespace tw::host
