// The frame that commands share. Only command.cpp includes CLI11, which is slow to compile.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "native/io/files.hpp"
#include "shared/game/game.hpp"

namespace tw {

struct Option {
  std::string flag;  // "--seed", or a bare name for a positional argument
  std::variant<bool*, int*, std::uint32_t*, float*, std::optional<int>*, std::optional<std::uint32_t>*,
               std::string*, std::vector<std::string>*, Path*, std::vector<Path>*>
      target;
  std::string help;
  bool required = false;
  std::optional<Range> range;
  std::vector<std::string> choices;
  std::vector<std::string> extensions;  // of a file to write
};

Option gameOption(std::string& game);
Option modelOption(Path& model);
Option jsonOption(bool& json);
Option seedOption(std::uint32_t& seed);
/// `--out` for a file. Refuses a name whose extension, if it has one, promises another format than these.
Option outputOption(Path& file, std::string help, std::vector<std::string> extensions, bool required = true);
/// For commands that compare levels with a corpus, by default the game's own.
Option referenceOption(Path& corpus);

class Command {
 public:
  struct Usage {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Option> options;
  };

  virtual ~Command() = default;
  virtual Usage usage() = 0;
  virtual void run() = 0;
};

using Commands = std::vector<std::shared_ptr<Command>>;

/// Returns the exit code: 0 when the work was done, 2 for bad input or usage, 1 for anything else.
/// `elsewhere` names the commands of `tilewright-train`, which are listed in the help and handed over.
int runCommandLine(std::span<char*> arguments, const Commands& commands,
                   std::span<const Command::Usage> elsewhere);

}  // namespace tw
