#include "native/cli/training/commands.hpp"
#include "native/cli/training/options.hpp"
#include "native/experiment/runner.hpp"
#include "shared/study/sheets.hpp"

namespace tw {
namespace {

class RunExperiment : public Command {
  std::string description_;
  Path out_;
  Path work_;
  Path models_;
  std::string format_ = "text";
  std::string device_ = "cpu";
  std::optional<int> steps_;
  bool json_ = false;
  bool list_ = false;
  std::optional<int> job_;
  bool merge_ = false;

 public:
  Usage usage() override {
    Usage usage = experimentHeading();
    usage.example = "tilewright experiment gan --out results.json";
    usage.options = {
        {"description", &description_, "A built-in experiment (gan, agents, negatives) or a file like theirs",
         true},
        {"--out", &out_, "The results file; NAME-results.json unless given"},
        {"--work", &work_, "Where corpora, models and finished jobs are kept; OUT.work unless given"},
        {"--models", &models_, "A folder to copy the models to, as GAME/ID.onnx"},
        {"--format", &format_, "Of the printed tables", false, {}, {"text", "markdown", "csv"}},
        jsonOption(json_),
        {"--steps", &steps_, "Steps for every model, instead of the description's", false,
         Range{1, 1000000000}},
        deviceOption(device_),
        {"--list", &list_, "Print each job's number, state and name, and run nothing"},
        {"--job", &job_, "Run only the job of this number, counted from 0"},
        {"--merge", &merge_, "Write the results of jobs that were run one at a time"}};
    return usage;
  }

  void run() override {
    if (static_cast<int>(list_) + static_cast<int>(job_.has_value()) + static_cast<int>(merge_) > 1)
      refuse("--list, --job and --merge cannot be combined");
    const Path builtIn = assetsFolder() / "experiments" / (description_ + ".json");
    const Path file = std::filesystem::exists(builtIn) ? builtIn : Path(description_);
    Experiment experiment = parseExperiment(readFile(file, kMaxDocumentBytes), nameOf(file));
    for (ArmPlan& arm : experiment.arms) arm.card.steps = steps_.value_or(arm.card.steps);
    if (out_.empty()) out_ = file.stem().string() + "-results.json";
    const Runner runner(experiment, work_.empty() ? Path(out_.string() + ".work") : work_);
    const std::span jobs(runner.jobs());
    if (list_) {
      for (const Job& job : jobs)
        print(text(&job - jobs.data(), job.done() ? " done " : " to-do ", job.name(), '\n'));
      return;
    }
    if (job_ && (*job_ < 0 || *job_ >= std::ssize(jobs)))
      refuse("--job: the jobs are numbered from 0 to ", jobs.size() - 1);
    checkWritable(out_);
    if (!merge_) {
      checkDevice(device_);
      Runner::run(job_ ? jobs.subspan(*job_, 1) : jobs, device_);
    }
    if (job_) return;
    const Results results = runner.merge();
    writeFile(out_, resultsText(results));
    if (!models_.empty()) runner.copyModels(models_);
    printTables(results);
    tell("Wrote " + out_.string());
  }

 private:
  void printTables(const Results& results) const {
    if (json_) return print(compactResultsText(results) + "\n");
    if (format_ == "csv") return print(toCsv(runsTable(results)));
    for (const Sheet& sheet : sheetsOf(results)) {
      print(text(sheet.group, ". ", sheet.title, ". ", sheet.note, "\n\n",
                 (format_ == "text" ? toAlignedText : toMarkdown)(toTable(sheet)), '\n'));
    }
  }
};

}  // namespace

std::shared_ptr<Command> experimentCommand() { return std::make_shared<RunExperiment>(); }

}  // namespace tw
