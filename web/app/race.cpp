#include "web/app/race.hpp"

#include <algorithm>

namespace tw {

std::vector<std::string> usualRacers(GameEntry& entry) {
  std::vector<std::string> names;
  for (const char* id : {"agent-procedural-1", "agent-mix-1", "agent-lstm-paper-1"}) {
    if (entry.findAgent(id) != nullptr) names.emplace_back(id);
  }
  // The visitor's own agent is labelled with its file's name.
  if (const ModelEntry& last = entry.agents.back();
      names.empty() || last.label != modelLabel(entry.game, last.id))
    names.insert(names.begin(), last.name());
  return names;
}

std::string racerLabel(GameEntry& entry, const std::string& name) {
  if (name == kRunAndJumpArm) return "Hold right and jump";
  if (name == kSearchArm) return "Fastest by search";
  const ModelEntry* agent = entry.findAgent(name);
  return agent == nullptr ? name : agent->label;
}

bool Race::follow(GameEntry& entry, const Level& level, Editing& editing) {
  editing.racers.resize(std::min(editing.racers.size(), kMostRacers));
  for (std::string& name : editing.racers) {
    if (const ModelEntry* agent = entry.findAgent(name)) name = agent->name();
  }
  const bool changed = &entry != entry_ || level != level_ || editing.episode != episode_ ||
                       !std::ranges::equal(editing.racers, racers_, {}, {}, &Racer::name);
  if (changed) {
    std::tie(entry_, level_, episode_) = std::tuple(&entry, level, editing.episode);
    racers_.clear();
    for (const std::string& name : editing.racers) racers_.push_back({name});
  }
  for (Racer& racer : racers_) {
    if (racer.states.empty()) fetch(entry, racer);
  }
  return changed;
}

void Race::fetch(GameEntry& entry, Racer& racer) {
  racer.label = racerLabel(entry, racer.name);
  if (racer.name == kRunAndJumpArm || racer.name == kSearchArm) {
    racer.recording = (racer.name == kSearchArm ? fastestRun : runAndJump)(entry.game, level_);
  } else {
    ModelEntry* agent = entry.findAgent(racer.name);
    if (agent == nullptr)
      racer.wait = {.error =
                        text("This site does not have '", racer.name, "'. Open that file to see it race.")};
    const LoadedModel* loaded = agent == nullptr ? nullptr : agent->file.get(racer.wait);
    if (loaded == nullptr) return;
    if (!racer.reply) {
      racer.reply = host::draw(agent->hash, loaded->onnx,
                               toSettings({.page = Page::kLevel, .editing = {.level = level_}}), episode_, 1);
    }
    racer.wait = {"Loading ONNX Runtime", racer.reply->progress};
    if (racer.reply->status == host::Reply::Status::kFailed)
      racer.wait = {.error = racer.reply->content, .retry = [&racer] { racer.reply.reset(); }};
    if (racer.reply->status != host::Reply::Status::kArrived) return;
    racer.recording = parseRecordings(racer.reply->content).front();
  }
  racer.states = replay(entry.game, level_, racer.recording.actions);
}

bool Race::ready() const {
  return std::ranges::none_of(racers_, [](const Racer& racer) { return racer.states.empty(); });
}

}  // namespace tw
