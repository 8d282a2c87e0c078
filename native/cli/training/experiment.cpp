#include <algorithm>
#include <charconv>

#include "native/cli/training/commands.hpp"
#include "native/cli/training/options.hpp"
#include "native/experiment/restating.hpp"
#include "native/experiment/runner.hpp"
#include "native/io/parallel.hpp"
#include "shared/study/result_tables.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

/// Every Nth job from the Kth, given as "K/N".
std::vector<Job> shardOf(std::span<const Job> jobs, std::string_view shard) {
  const auto number = [](std::string_view digits) {
    int value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error == std::errc() && end == digits.data() + digits.size() ? value : -1;
  };
  const std::size_t slash = shard.find('/');
  const int first = number(shard.substr(0, slash));
  const int stride = slash == std::string_view::npos ? -1 : number(shard.substr(slash + 1));
  if (first < 0 || first >= stride)
    refuse("--shard: '", shard, "' is not K/N with K from 0 to N - 1, such as 0/100");
  std::vector<Job> chosen;
  for (auto i = static_cast<std::size_t>(first); i < jobs.size(); i += stride) chosen.push_back(jobs[i]);
  return chosen;
}

class RunExperiment : public Command {
  std::string description_;
  Path out_;
  Path work_;
  Path models_;
  std::string format_ = "text";
  std::string device_ = "cpu";
  std::optional<int> steps_;
  std::optional<int> atOnce_;
  bool json_ = false;
  bool list_ = false;
  std::optional<int> job_;
  std::string shard_;
  bool merge_ = false;
  bool restate_ = false;

 public:
  Usage usage() override {
    Usage usage = experimentHeading();
    usage.example = "tilewright experiment gan --out results.json";
    usage.options = {
        {"description", &description_, "A built-in experiment (gan, agents, negatives) or a file like theirs",
         true},
        outputOption(out_, "The results file; NAME-results.json unless given", {".json"}, false),
        {"--work", &work_, "Where corpora, models and finished jobs are kept; OUT.work unless given"},
        {"--models", &models_, "A folder to copy each arm's model to, as GAME/ID.onnx"},
        {"--format", &format_, "Of the printed tables", false, {}, {"text", "markdown", "csv"}},
        jsonOption(json_),
        {"--steps", &steps_, "Steps for every model, instead of the description's", false,
         Range{1, 1000000000}},
        deviceOption(device_),
        {"--jobs", &atOnce_, "How many jobs run at once; one for each core that it may use unless given",
         false, Range{1, 4096}},
        {"--list", &list_, "Print each job's number, state and name, and run nothing"},
        {"--job", &job_, "Run only the job of this number, counted from 0"},
        {"--shard", &shard_, "K/N: run only every Nth job, from number K"},
        {"--merge", &merge_, "Write the results of jobs that were run apart"},
        {"--restate", &restate_,
         "Train nothing: print the tables of a results file, with older scores measured again"}};
    return usage;
  }

  void run() override {
    if (std::ranges::count(std::array{list_, job_.has_value(), !shard_.empty(), merge_, restate_}, true) > 1)
      refuse("--list, --job, --shard, --merge and --restate cannot be combined");
    if (atOnce_) setCoreCount(*atOnce_);
    if (restate_) return restate();
    const Path file = builtInOrFile("experiments");
    const Experiment experiment = readExperiment(file, steps_);
    if (out_.empty()) out_ = file.stem().string() + "-results.json";
    if (work_.empty()) work_ = out_.string() + ".work";
    for (const Path& folder : {work_, models_}) {
      if (fs::exists(folder) && !fs::is_directory(folder))
        refuse(folder.string(), ": is a file; name a folder");
    }
    const Runner runner(experiment, work_);
    const std::span jobs(runner.jobs());
    if (list_) {
      for (const Job& job : jobs)
        print(text(&job - jobs.data(), job.done() ? " done " : " to-do ", job.name(), '\n'));
    } else if (job_) {
      if (*job_ < 0 || *job_ >= std::ssize(jobs))
        refuse("--job: the jobs are numbered from 0 to ", jobs.size() - 1);
      runJobs(jobs.subspan(*job_, 1));
    } else if (!shard_.empty()) {
      runJobs(shardOf(jobs, shard_));
    } else {
      finish(runner);
    }
  }

 private:
  Path builtInOrFile(std::string_view kind) const {
    const Path builtIn = assetsFolder() / kind / (description_ + ".json");
    return !Path(description_).has_parent_path() && fs::exists(builtIn) ? builtIn : Path(description_);
  }

  void runJobs(std::span<const Job> jobs) const {
    checkDevice(device_);
    const auto left = std::ranges::count(jobs, false, &Job::done);
    if (left > 1)
      tell(text("Running ", counted(left, "job"), ", ", std::min<std::int64_t>(left, coreCount()),
                " at a time"));
    Runner::run(jobs, device_);
  }

  void finish(const Runner& runner) const {
    const auto copies = models_.empty() ? std::vector<Runner::ModelCopy>() : runner.modelCopies(models_);
    checkOutputs(copies);
    if (!std::ranges::all_of(runner.jobs(), &Job::done)) {
      for (const Path& folder : runner.otherWork())
        tell(folder.string() + " is the work of another build, game or corpus, so it is not reused.");
    }
    if (!merge_) runJobs(runner.jobs());
    const Results results = runner.merge();
    write(results);
    for (const auto& [file, job, arm] : copies) {
      writeFile(file, readFile(job->file(".onnx"), kMaxModelBytes));
      tell(text("Wrote ", file.string(), " (", arm, ", seed ", job->card.seed, ')'));
    }
    printTables(results);
  }

  /// Before the work, so that a refusal costs none of it.
  void checkOutputs(std::span<const Runner::ModelCopy> copies) const {
    for (const Path& folder : {work_, models_}) {
      if (folder.empty()) continue;
      const Path way = fs::weakly_canonical(fs::absolute(folder))
                           .lexically_relative(fs::weakly_canonical(fs::absolute(out_)));
      if (*way.begin() != "..")
        refuse(out_.string(), ": cannot be both the results file and a folder of this run");
    }
    checkWritable(out_);
    for (const Runner::ModelCopy& copy : copies) checkWritable(copy.file);
  }

  void restate() const {
    if (steps_ || !work_.empty() || !models_.empty())
      refuse("--restate trains nothing, so it takes no --steps, --work or --models");
    const Path file = builtInOrFile("results");
    Results results = parseResults(readFile(file, kMaxResultsBytes), nameOf(file));
    if (!out_.empty()) checkWritable(out_);
    rescoreBuiltInGames(results);
    if (!out_.empty()) write(results);
    printTables(results);
  }

  void write(const Results& results) const {
    const std::string document = resultsText(results);
    writeFile(out_, document);
    tell("Wrote " + out_.string());
    try {
      parseResults(document, out_.string());
    } catch (const InputError& error) {
      tell(text("The page cannot open it, so split the experiment, or use --format csv. ", error.what()));
    }
  }

  void printTables(const Results& results) const {
    if (json_) return print(compactResultsText(results) + "\n");
    if (format_ == "csv") return print(toCsv(runsTable(results)));
    for (const ResultTable& resultTable : tablesOf(results)) {
      print(text(printable(text(resultTable.group, ". ", resultTable.title, ". ", resultTable.note)), "\n\n",
                 (format_ == "text" ? toAlignedText : toMarkdown)(toTable(resultTable)), '\n'));
    }
  }
};

}  // namespace

std::shared_ptr<Command> experimentCommand() { return std::make_shared<RunExperiment>(); }

}  // namespace tw
