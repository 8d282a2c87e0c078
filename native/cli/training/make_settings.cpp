#include "native/cli/training/make_settings.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tw {
namespace {

namespace fs = std::filesystem;

/// Relative to the game's folder, so that they hold from any current folder, and when both are moved.
std::string stored(const Path& file, const Path& folder) {
  if (file == "-" || file.is_absolute()) return file;
  const Path relative = (fs::canonical(fs::absolute(file).parent_path()) / file.filename())
                            .lexically_relative(fs::canonical(folder));
  return relative == "-" ? "./-" : relative;
}

Path restored(const Field& field, const Path& folder) {
  const Path file = field.string();
  return file == "-" || file.is_absolute() ? file : fs::proximate(fs::canonical(folder) / file);
}

MakeSettings parseSettings(const Path& file, const Path& folder) {
  const Field root = Field::parse(readFile(file, kMaxDocumentBytes), file.string(), "make", 1);
  root.allowOnly("format version levels legend placeMarks synthetic perClass steps seed");
  MakeSettings settings{.perClass = root["perClass"].integer(kPerClassRange.first, kPerClassRange.last),
                        .steps = root["steps"].integer(kStepsRange.first, kStepsRange.last),
                        .seed = static_cast<std::uint32_t>(root["seed"].number(0, UINT32_MAX))};
  for (const Field& item : root["levels"].items()) settings.input.files.push_back(restored(item, folder));
  if (const auto legend = root.find("legend")) settings.input.legend = restored(*legend, folder);
  settings.input.placeMarks = root.flag("placeMarks");
  settings.synthetic = root.flag("synthetic");
  return settings;
}

}  // namespace

Path settingsFileOf(const GameFolder& folder) { return folder.path / "make.json"; }

Path modelFileOf(const GameFolder& folder) { return folder.path / "lstm.onnx"; }

std::optional<ModelFile> modelOf(const GameFolder& folder) {
  try {
    return ModelFile(modelFileOf(folder));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

MakeSettings MakeSettings::of(const GameFolder& folder) {
  if (const Path file = settingsFileOf(folder); fs::exists(file)) return parseSettings(file, folder.path);
  MakeSettings settings;
  if (const auto made = modelOf(folder); made && made->model.card.choosesNegatives()) {
    settings.steps = std::max(made->model.card.steps, kStepsRange.first);
    settings.seed = made->model.card.seed;
  }
  return settings;
}

void MakeSettings::save(const GameFolder& folder) const {
  Json document{{"format", "tilewright-make"}, {"version", 1}, {"levels", Json::array()}};
  for (const Path& file : input.files) document["levels"].push_back(stored(file, folder.path));
  if (!input.legend.empty()) document["legend"] = stored(input.legend, folder.path);
  document.update({{"placeMarks", input.placeMarks},
                   {"synthetic", synthetic},
                   {"perClass", perClass},
                   {"steps", steps},
                   {"seed", seed}});
  writeFile(settingsFileOf(folder), document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

std::string MakeSettings::describe() const {
  const std::vector<std::string> files(input.files.begin(), input.files.end());
  return text(files.empty() ? "--example" : "--levels " + abridged(files),
              input.legend.empty() ? "" : " --legend " + input.legend.string(),
              input.placeMarks ? " --place-marks" : "", synthetic ? " --synthetic" : "", " --per-class ",
              perClass, " --steps ", steps, " --seed ", seed);
}

}  // namespace tw
