// Writing under names that the program chose, where a user's own file may stand.
#pragma once

#include "native/io/files.hpp"

namespace tw {

/// As writeFiles, for files in `folder`. If that would change any, all that it replaces are first copied to a
/// new folder in replaced.work, and a line says so.
void writeKeepingOld(const Path& folder, const Files& files);

/// The same, but no copy is kept of a file that an earlier call wrote and nobody has changed since. A hidden
/// list in the folder says which those are.
void writeKeepingForeign(const Path& folder, Files files);

}  // namespace tw
