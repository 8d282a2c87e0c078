#pragma once

#include "web/app/app.hpp"

namespace tw {

/// Copies a link that shows this view to anyone. What is too large for one is offered as a file.
void shareLink(App& app);

enum class Export : std::uint8_t { kCopyText, kText, kPng, kTiled };
void exportLevels(App& app, const GameEntry& entry, std::span<const Sample> samples, Export how);

}  // namespace tw
