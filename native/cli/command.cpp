#include "native/cli/command.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <sstream>

#include "native/io/progress.hpp"

namespace tw {
namespace {

/// What is wrong with a value, for CLI11, or nothing.
std::string faultOf(const Option& option, const std::string& value) {
  // An unset shell variable, which CLI11 would read as 0 or as no option at all.
  if (trimmed(value).empty()) return "the value is empty";
  const std::string extension = lowerCase(Path(value).extension().string());
  if (option.extensions.empty() || extension.empty() || std::ranges::count(option.extensions, extension) > 0)
    return {};
  return text(value, ": this command cannot write ", extension, "; name a ", join(option.extensions, " or "),
              " file");
}

void addOption(CLI::App& command, const Option& option) {
  std::visit(
      [&]<typename Target>(Target* target) {
        if constexpr (std::is_same_v<Target, bool>) {
          command.add_flag(option.flag, *target, option.help);
        } else {
          CLI::Option* added =
              command.add_option(option.flag, *target, option.help)->required(option.required);
          if constexpr (std::is_arithmetic_v<Target> || std::is_same_v<Target, std::string>) {
            if (!option.required) added->capture_default_str();
          }
          if constexpr (std::is_integral_v<Target> || std::is_same_v<Target, std::optional<int>> ||
                        std::is_same_v<Target, std::optional<std::uint32_t>>) {
            // CLI11 would read 010 as octal.
            added->transform([](std::string digits) {
              return digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
            });
          }
          added->check([option](const std::string& value) { return faultOf(option, value); });
          if (option.range) added->check(CLI::Range(option.range->first, option.range->last));
          if (!option.choices.empty()) added->transform(CLI::IsMember(option.choices, CLI::ignore_case));
        }
      },
      option.target);
}

[[noreturn]] void handOver(std::span<char*> arguments) {
  const Path program = programFolder() / "tilewright-train";
  execv(program.c_str(), arguments.data());
  throw std::system_error(errno, std::generic_category(), program.string());
}

int parseAndRun(std::span<char*> arguments, const Commands& commands,
                std::span<const Command::Usage> elsewhere) {
  CLI::App app("A lab for learned game-level generators.", "tilewright");
  app.set_version_flag("--version", TILEWRIGHT_VERSION);
  app.require_subcommand(1);
  const std::string first = arguments.size() > 1 ? arguments[1] : "--help";
  std::vector<std::string> names;
  for (const auto& command : commands) {
    const Command::Usage usage = command->usage();
    CLI::App* added = app.add_subcommand(usage.name, usage.summary)->footer("Example:\n" + usage.example);
    for (const Option& option : usage.options) addOption(*added, option);
    added->callback([command] { command->run(); });
    names.push_back(usage.name);
  }
  for (const Command::Usage& usage : elsewhere) {
    if (usage.name == first) handOver(arguments);
    app.add_subcommand(usage.name, usage.summary);
    names.push_back(usage.name);
  }
  if (!first.starts_with('-') && std::ranges::count(names, first) == 0) {
    refuse('\'', first, "' is not a command (", join(names, ", "), ')', suggestion(first, join(names, " ")));
  }
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& error) {
    if (arguments.size() == 1) tell(app.help());
    std::ostringstream help;
    if (app.exit(error, help) != 0) return 2;
    print(help.view());
  }
  flushOutput();
  return 0;
}

}  // namespace

Option gameOption(std::string& game) {
  return {"--game", &game, "A built-in game, such as mario or cave, or a folder", true};
}

Option modelOption(Path& model) {
  return {"model", &model,
          "An ONNX file written by `tilewright train`, or a built-in model such as mario/lstm", true};
}

Option jsonOption(bool& json) { return {"--json", &json, "Print JSON"}; }

Option seedOption(std::uint32_t& seed) { return {"--seed", &seed, "The same seed gives the same result"}; }

Option outputOption(Path& file, std::string help, std::vector<std::string> extensions, bool required) {
  return {.flag = "--out",
          .target = &file,
          .help = std::move(help),
          .required = required,
          .extensions = std::move(extensions)};
}

Option referenceOption(Path& corpus) {
  return {"--corpus", &corpus, "The corpus folder that the levels should resemble, if not the game's own"};
}

int runCommandLine(std::span<char*> arguments, const Commands& commands,
                   std::span<const Command::Usage> elsewhere) {
  std::signal(SIGXFSZ, SIG_IGN);  // a write past a quota then fails, and is cleaned up, like any other
  try {
    return parseAndRun(arguments, commands, elsewhere);
  } catch (const std::exception& error) {
    std::fflush(stdout);
    tell(text("tilewright: ", error.what()));
    return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
  }
}

}  // namespace tw
