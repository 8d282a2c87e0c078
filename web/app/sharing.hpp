// Share opens its link as a stranger's browser would, with none of the visitor's work, and compares what the
// two screens are made from.
#pragma once

#include "web/app/app.hpp"

namespace tw {

struct Sharing {
  std::string link;                // empty if even the barest is too long
  std::vector<std::string> lacks;  // what its reader does not get
  bool showsSubject = true;        // whether that is only details
  WorkFile file;                   // which lacks nothing
};

Sharing prepareSharing(const App& app);
/// Copies a link that shows the screen. Otherwise it says what a link would lack, and offers the file.
void share(App& app);

}  // namespace tw
