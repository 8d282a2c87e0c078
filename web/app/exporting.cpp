#include "web/app/exporting.hpp"

#include <utility>

#include "shared/base/bytes.hpp"
#include "shared/import/tiled_export.hpp"
#include "shared/render/contact_sheet.hpp"
#include "web/app/app.hpp"

namespace tw {

std::string sampleText(const App& app, const GameEntry& entry, std::span<const Sample> samples) {
  const ModelEntry* model = entry.findModel(app.state.source);
  Wait ignored;
  const auto own = model != nullptr && model->file.document() ? model->file.get(ignored) : nullptr;
  std::string note = own ? corpusLine(own->model) : "";
  LevelJoiner joiner;
  std::string all;
  for (const Sample& sample : samples) all += joiner.add(sample, std::exchange(note, {}));
  return all + joiner.finish();
}

void exportLevels(App& app, const GameEntry& entry, std::span<const Sample> samples, Export how) {
  const Game& game = *entry.game;
  std::vector<Level> levels;
  for (const Sample& sample : samples) levels.push_back(sample.level);
  if (levels.empty()) refuse("There is no level to export.");
  const std::string levelText =
      samples.size() == 1 ? toText(levels.front()) : sampleText(app, entry, samples);
  if (how == Export::kCopyText) {
    app.copy(levelText, {text("Copied ", counted(std::ssize(levels), "level"), " as text.")});
  } else if (how == Export::kText) {
    app.host.save(game.name + ".lvl", levelText);
  } else if (how == Export::kPng) {
    app.host.savePng(game.name + ".png", renderContactSheet(game, *entry.art, levels, app.state.paths));
  } else {
    // Named by content: a browser renames a second file of the same name, and the map would load the first.
    const std::string stem = text(game.name, '-', contentHash(levelText));
    const TiledMap map = exportTiled(game, *entry.art, levels, stem + "-tileset.png");
    app.host.save(stem + ".json", map.json);
    app.host.savePng(stem + "-tileset.png", map.tileset);
  }
}

}  // namespace tw
