#include "web/app/match.hpp"

#include <algorithm>

#include "shared/study/baselines.hpp"
#include "web/app/app.hpp"

namespace tw {
namespace {

constexpr std::size_t kMostRuns = 2;

std::vector<std::string> linesOf(std::string_view runs) {
  std::vector<std::string> lines;
  while (!runs.empty() && lines.size() < kMostRuns) {
    const std::string_view line = runs.substr(0, runs.find('\n'));
    lines.emplace_back(line.substr(0, kLongestPlay));
    runs.remove_prefix(std::min(runs.size(), line.size() + 1));
  }
  return lines;
}

std::vector<Player> statesOf(const Simulation& simulation, std::span<const Controls> run) {
  std::vector<Player> states{simulation.spawn()};
  for (const Controls controls : run) {
    if (states.back().fate != Fate::kPlaying) break;
    simulation.step(states.emplace_back(Player(states.back())), controls);
  }
  return states;
}

/// Later than any finish, for a run that has none.
int finishOf(const Racer& racer) {
  return racer.states.back().fate == Fate::kWon ? racer.states.back().ticks : INT32_MAX;
}

std::string seconds(int ticks) { return fixed(1.0 * ticks / kTicksPerSecond, 2) + " s"; }

std::string racerLabel(const GameEntry& entry, const std::string& name) {
  if (name == kSolution) return "A way through";
  if (const Baseline* baseline = findBaseline(name)) return text(baseline->label);
  const ModelEntry* agent = entry.findAgent(name);
  return agent == nullptr ? name : agent->label;
}

}  // namespace

char letterOf(Controls controls) {
  return static_cast<char>('a' + (controls.across + 1) * 6 + (controls.down + 1) * 2 +
                           (controls.jump ? 1 : 0));
}

Controls controlsIn(char letter) {
  const int code = std::clamp(letter - 'a', 0, 17);
  return {code / 6 - 1, code / 2 % 3 - 1, code % 2 == 1};
}

std::string describeHaul(const Game& game, const Level& level, std::span<const Position> taken) {
  std::string words;
  for (const char symbol : game.symbolsOf(game.is.pickup)) {
    const auto held = std::ranges::count_if(taken, [&](Position at) { return level[at] == symbol; });
    const auto all = std::ranges::count(level.tiles, symbol);
    const std::string& name = game.tile(symbol).name;
    if (game.among(game.is.key, symbol) && !game.win.collect) {
      words += held == 0 ? "" : " · " + name;
    } else if (all > 0) {
      words += text(" · ", held, " of ", counted(all, name));
    }
  }
  return words;
}

const Player& Racer::at(int tick) const {
  return states[std::clamp(tick, 0, static_cast<int>(states.size()) - 1)];
}

std::string Racer::status(int tick) const {
  const Player& player = at(tick);
  if (player.fate == Fate::kWon) return "Finished in " + seconds(player.ticks);
  if (player.fate != Fate::kPlaying) return player.fate == Fate::kFell ? "Fell" : "Killed";
  if (states.size() == 1) return "Found no way";
  return tick < states.back().ticks ? seconds(player.ticks) : "Time is up";
}

Match::Match(const GameEntry& entry, const Level& level)
    : game_(entry.game), level_(level), simulation_(*game_, withOneStart(*game_, level)) {
  visitor_ = {.label = "You", .isPerson = true, .states = {simulation_.spawn()}};
}

void Match::fetch(App& app, const GameEntry& entry, Racer& racer) const {
  if (racer.isPerson || racer.name == kSolution) {
    std::vector<Controls> run;
    if (racer.isPerson) std::ranges::transform(racer.name, std::back_inserter(run), controlsIn);
    racer.states = statesOf(simulation_, racer.isPerson ? run : searchForRun(simulation_).run);
    return;
  }
  if (const Baseline* baseline = findBaseline(racer.name)) {
    racer.recording = baseline->play(*game_, level_);
  } else {
    const ModelEntry* agent = entry.findAgent(racer.name);
    if (agent == nullptr)
      racer.wait = {.error =
                        text("This site does not have '", racer.name, "'. Open that file to see it race.")};
    const auto loaded = agent == nullptr ? nullptr : agent->file.get(racer.wait);
    if (!loaded) return;
    if (!racer.reply)
      racer.reply = app.host.run(agent->hash, loaded->onnx, EpisodeJob{level_, kTestSeed, followed_.episode});
    racer.wait = {"Loading ONNX Runtime", racer.reply->progress};
    if (racer.reply->status == Reply::Status::kFailed)
      racer.wait = {.error = racer.reply->content, .retry = [&app] { app.visit.match.reset(); }};
    if (racer.reply->status != Reply::Status::kArrived) return;
    racer.recording = parseRecordings(racer.reply->content).front();
  }
  racer.states = replay(*game_, level_, racer.recording.actions);
}

void Match::follow(App& app, const GameEntry& entry) {
  MatchSetup& setup = app.state.match;
  const bool otherRace = std::tie(setup.racers, setup.episode, setup.playing) !=
                         std::tie(followed_.racers, followed_.episode, followed_.playing);
  if (otherRace || setup.runs != followed_.runs || racers_.empty()) {
    std::vector<Racer> known = std::exchange(racers_, {});
    if (setup.episode != followed_.episode) known.clear();
    const auto add = [&](const std::string& name, std::string label, bool isPerson) {
      const auto same = std::ranges::find(known, name, &Racer::name);
      racers_.push_back(same == known.end() ? Racer{.name = name, .isPerson = isPerson} : *same);
      racers_.back().label = std::move(label);
    };
    for (const std::string& name : setup.racers) add(name, racerLabel(entry, name), false);
    const std::vector<std::string> runs = linesOf(setup.runs);
    for (const std::string& run : runs) add(run, &run == &runs.back() ? "Player" : "Best earlier run", true);
  }
  const bool arriving = followed_ == MatchSetup{};
  if (otherRace && !arriving) restart(setup);
  if (setup.playing) setup.pausedAt.reset();
  followed_ = setup;
  for (Racer& racer : racers_) {
    if (racer.states.empty()) fetch(app, entry, racer);
  }
  if (setup.pausedAt) tick_ = *setup.pausedAt;
  if (!setup.playing) running_ = !setup.pausedAt && awaited() == nullptr;
}

void Match::restart(MatchSetup& setup) {
  setup.pausedAt.reset();
  visitor_.name.clear();
  visitor_.states.resize(1);
  tick_ = 0;
  unspent_ = 0;
  running_ = false;
}

const Racer* Match::awaited() const {
  const auto found = std::ranges::find_if(racers_, [](const Racer& racer) { return racer.states.empty(); });
  return found == racers_.end() ? nullptr : &*found;
}

int Match::lastTick() const {
  int last = 0;
  for (const Racer& racer : racers_) last = std::max(last, static_cast<int>(racer.states.size()) - 1);
  return last;
}

void Match::stepVisitor(MatchSetup& setup, Controls controls) {
  visitor_.name += letterOf(controls);
  simulation_.step(visitor_.states.emplace_back(Player(visitor_.states.back())), controls);
  const bool againstAgents =
      std::ranges::any_of(setup.racers, [](const std::string& name) { return name != kSolution; });
  if (visitor_.states.back().fate == Fate::kPlaying && tick_ < (againstAgents ? kTimeLimit : kLongestPlay))
    return;
  const Racer* best = nullptr;
  for (const Racer& racer : racers_) {
    if (racer.isPerson && finishOf(racer) < (best == nullptr ? INT32_MAX : finishOf(*best))) best = &racer;
  }
  setup.runs = text(best == nullptr ? "" : best->name + '\n', visitor_.name);
  setup.playing = followed_.playing = false;  // the others run on
}

void Match::advance(MatchSetup& setup, float seconds, Controls controls) {
  if (awaited() != nullptr || setup != followed_) return;
  // The clock starts with the visitor's first press.
  running_ |= setup.playing && controls.any();
  if (!running_) return;
  for (unspent_ += std::min(seconds, kLongestFrame) * kTicksPerSecond; unspent_ >= 1; unspent_ -= 1) {
    if (!setup.playing && tick_ >= lastTick()) {
      setup.pausedAt = tick_;
      return;
    }
    ++tick_;
    if (!setup.playing) continue;
    stepVisitor(setup, controls);
    if (!setup.playing) return;
  }
}

std::string Match::headline(const MatchSetup& setup) const {
  const auto haul = [&](const Racer& racer) {
    return describeHaul(*game_, simulation_.level(), racer.at(tick_).removed.all());
  };
  if (setup.playing) {
    if (running_) return text(racers_.empty() ? "" : "You: ", seconds(tick_), haul(visitor_));
    return setup.racers.empty() ? "The clock starts when you move." : "The race starts when you move.";
  }
  if (racers_.empty() || awaited() != nullptr) return {};
  if (racers_.size() == 1 || setup.racers.empty()) return racers_.back().status(tick_) + haul(racers_.back());
  const int best = finishOf(*std::ranges::min_element(racers_, {}, finishOf));
  if (best > tick_) {
    if (tick_ < lastTick()) return seconds(tick_);
    return lastTick() >= kTimeLimit ? "Time is up. Nobody finished." : "Nobody finished.";
  }
  std::vector<std::string> winners;
  for (const Racer& racer : racers_) {
    if (finishOf(racer) == best) winners.push_back(racer.label);
  }
  return text(winners.size() == 1 ? "Winner: " + winners.front() : text("A tie of ", winners.size()), ", in ",
              seconds(best));
}

MatchScreen matchScreen(App& app, const GameEntry& entry) {
  MatchSetup& setup = app.state.match;
  const Level level = app.state.editing.level.value_or(Level{});
  setup.racers.resize(std::min(setup.racers.size(), kMostRacers));
  for (std::string& name : setup.racers) {
    const ModelEntry* agent = entry.findAgent(name);
    if (agent == nullptr) continue;
    name = agent->name();
    app.uses([&] { return Ingredient{"the agent " + agent->label, name, agent->file.document()}; });
  }
  MatchScreen screen{&entry};
  if (app.listingIngredients() || (setup.racers.empty() && level.find(entry.game->start.symbol).empty()))
    return screen;
  if (!app.visit.match) app.visit.match = std::make_shared<Match>(entry, level);
  screen.match = app.visit.match;
  screen.match->follow(app, entry);

  const auto offer = [&](const std::string& name) {
    if (setup.racers.size() < kMostRacers && std::ranges::count(setup.racers, name) == 0)
      screen.others.emplace_back(name, racerLabel(entry, name));
  };
  for (const Baseline& baseline : kBaselines) offer(text(baseline.name));
  for (const ModelEntry& agent : entry.agents) {
    if (agent.listed) offer(agent.name());
  }
  return screen;
}

void startMatch(App& app, MatchSetup setup) {
  AppState next = app.state;
  next.match = std::move(setup);
  next.controls = false;
  app.go(std::move(next));
}

std::vector<std::string> usualRacers(const GameEntry& entry) {
  std::vector<std::string> names;
  for (const char* levels : {"procedural", "mix", "lstm-paper"}) {
    const auto first = std::ranges::find_if(
        entry.agents, [&](const ModelEntry& agent) { return agent.listed && agent.card.recipe == levels; });
    if (first != entry.agents.end()) names.push_back(first->id);
  }
  if (const ModelEntry& last = entry.agents.back(); names.empty() || last.file.document())
    names.insert(names.begin(), last.name());
  return names;
}

}  // namespace tw
