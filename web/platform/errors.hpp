#pragma once

#include <emscripten/val.h>

#include <exception>
#include <string>

namespace tw {

/// A C++ exception would reach JavaScript as an opaque pointer.
auto orJavaScriptError(const auto& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    emscripten::val::global("Error").new_(std::string(error.what())).throw_();
  }
}

}  // namespace tw
