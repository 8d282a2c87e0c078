#include "shared/study/stage.hpp"

#include <nlohmann/json.hpp>

#include "shared/link/packing.hpp"

namespace tw {
namespace {

constexpr std::size_t kMaxLevelBytes = 16 << 20;

}  // namespace

Json toJson(std::span<const Stage> stages) {
  Json list = Json::array();
  for (const Stage& stage : stages) {
    list.push_back({{"step", stage.step},
                    {"count", stage.usable.count},
                    {"playable", stage.playable.hits},
                    {"playableAndCorrect", stage.playableAndCorrect.hits},
                    {"usable", stage.usable.hits},
                    {"levels", stage.levels}});
  }
  return list;
}

std::vector<Stage> parseStages(const Field& list) {
  std::vector<Stage> stages;
  for (const Field& item : list.items(0, 100)) {
    item.allowOnly("step count playable playableAndCorrect usable levels");
    const int count = item["count"].integer(0, INT32_MAX);
    const auto rate = [&](std::string_view key) { return Rate{item[key].integer(0, count), count}; };
    stages.push_back({item["step"].integer(0, INT32_MAX), rate("playable"), rate("playableAndCorrect"),
                      rate("usable"), item["levels"].string()});
  }
  return stages;
}

std::string packLevels(std::span<const Sample> samples) { return pack(toStoredText(samples)); }

std::string unpackLevels(std::string_view packed) { return unpack(packed, kMaxLevelBytes); }

}  // namespace tw
