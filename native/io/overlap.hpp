// What this run reads and what it is to write, so that no file is both. files.cpp reports every file here,
// which gives each command the guard with no code of its own. Files are told apart by device and inode, so
// links and other spellings make no difference, and neither does the order of reading and writing.
#pragma once

#include "native/io/files.hpp"

namespace tw {

/// Refuses a file that is an output of this run, or is its standard output.
void noteInput(const Path& file);
/// Refuses a file that is an input of this run.
void noteOutput(const Path& file);
/// This output is about to be replaced; the run may then read what it wrote.
void noteReplaced(const Path& file);
/// From now on, reading this file does not make it an input.
void noteState(const Path& file);

/// Whether the shell sends standard output to this file.
bool isStandardOutput(const Path& file);

}  // namespace tw
