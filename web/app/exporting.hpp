#pragma once

#include "web/app/library.hpp"

namespace tw {

class App;

/// Levels of the state's source, as `tilewright sample` prints them.
std::string sampleText(const App& app, const GameEntry& entry, std::span<const Sample> samples);

enum class Export : std::uint8_t { kCopyText, kText, kPng, kTiled };
void exportLevels(App& app, const GameEntry& entry, std::span<const Sample> samples, Export how);

}  // namespace tw
