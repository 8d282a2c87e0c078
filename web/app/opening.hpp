#pragma once

#include "web/app/app.hpp"
#include "web/app/reading.hpp"

namespace tw {

/// Keeps the files in My work, shows the chief of them, and says what was done and what was refused.
void openFiles(App& app, std::vector<OpenedFile> files);
/// Goes to the screen that shows a document.
void showDocument(App& app, const Document& document);

/// Installs files that are part of the site, in their order. Returns what is wrong with any.
std::vector<std::string> addToSite(Library& site, std::span<const OpenedFile> files);

}  // namespace tw
