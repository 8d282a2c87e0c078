#include "shared/model/job.hpp"

#include <nlohmann/json.hpp>

#include "shared/model/rollout.hpp"

namespace tw {
namespace {

Json toJson(const Level& level) { return {{"columns", level.columns}, {"tiles", level.tiles}}; }

Level parseLevel(const Field& field) {
  Level level{0, field["columns"].integer(1, kMaxColumns), field["tiles"].string()};
  level.rows = static_cast<int>(level.tiles.size()) / level.columns;
  return level;
}

Json toJson(const EpisodeJob& job) {
  return {{"level", toJson(job.level)}, {"seed", job.seed}, {"episode", job.episode}};
}

Json toJson(const SamplingJob& job) {
  const auto& [seed, features, temperature, columns, keep, latent, raw, anyCount, rows, asks, curve] =
      job.request;
  return {{"first", job.first},
          {"count", job.count},
          {"seed", seed},
          {"features", features ? Json(*features) : Json()},
          {"temperature", temperature},
          {"columns", columns},
          {"keep", keep ? toJson(*keep) : Json()},
          {"latent", latent},
          {"raw", raw},
          {"anyCount", anyCount},
          {"rows", rows},
          {"asks", asks},
          {"curve", curve}};
}

}  // namespace

std::string toMessage(const Job& job) {
  return std::visit([](const auto& each) { return toJson(each).dump(); }, job);
}

Job parseJob(std::string_view message) {
  const Field root = Field::parse(message, "the job");
  const auto seed = static_cast<std::uint32_t>(root["seed"].number(0, UINT32_MAX));
  if (const auto level = root.find("level"))
    return EpisodeJob{parseLevel(*level), seed, root["episode"].integer(0, INT32_MAX)};
  Request request{.seed = seed, .raw = root.flag("raw"), .anyCount = root.flag("anyCount")};
  if (const auto features = root.find("features")) request.features = features->integer(0, INT32_MAX);
  if (const auto temperature = root.find("temperature"))
    request.temperature = static_cast<float>(temperature->number(0, kMaxTemperature));
  if (const auto columns = root.find("columns")) request.columns = columns->integer(0, kMaxColumns);
  if (const auto rows = root.find("rows")) request.rows = rows->integer(0, kMaxRows);
  if (const auto asks = root.find("asks")) request.asks = asks->string();
  if (const auto curve = root.find("curve")) request.curve = curve->string();
  if (const auto keep = root.find("keep")) request.keep = parseLevel(*keep);
  if (const auto latent = root.find("latent")) {
    for (const Field& value : latent->items())
      request.latent.push_back(static_cast<float>(value.number(-1e9, 1e9)));
  }
  return SamplingJob{request, root["first"].integer(0, INT32_MAX), root["count"].integer(1, 1 << 16)};
}

std::unique_ptr<InferenceTask> startJob(const Model& model, const Job& job) {
  if (const auto* sampling = std::get_if<SamplingJob>(&job))
    return startSampler(model, sampling->request, sampling->first, sampling->count);
  const auto& [level, seed, episode] = std::get<EpisodeJob>(job);
  return std::make_unique<Rollout>(model, std::span(&level, 1), seed, episode);
}

}  // namespace tw
