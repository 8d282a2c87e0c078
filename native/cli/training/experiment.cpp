#include "native/experiment/experiment.hpp"

#include "native/cli/training/commands.hpp"

namespace tw {
namespace {

class RunExperiment : public Command {
  std::string description_;
  Path out_;
  Path work_;
  std::string format_ = "text";

 public:
  Usage usage() override {
    Usage usage = experimentHeading();
    usage.example = "tilewright experiment negatives --out results.json";
    usage.options = {
        {"description", &description_,
         "A built-in experiment (negatives, gan-learning) or a file like theirs", true},
        {"--out", &out_, "The results file", true},
        {"--work", &work_, "Where corpora, models and finished jobs are kept; OUT.work unless given"},
        {"--format", &format_, "Of the printed table", false, {}, {"text", "markdown", "csv"}}};
    return usage;
  }

  void run() override {
    const Path builtIn = assetsFolder() / "experiments" / (description_ + ".json");
    const Path file = std::filesystem::exists(builtIn) ? builtIn : Path(description_);
    const Experiment experiment = parseExperiment(readFile(file, kMaxDocumentBytes), nameOf(file));
    checkWritable(out_);
    const Results results = runExperiment(experiment, work_.empty() ? Path(out_.string() + ".work") : work_);
    writeFile(out_, resultsText(results));
    if (format_ == "csv") {
      print(toCsv(runsTable(results)));
    } else {
      print((format_ == "text" ? toAlignedText : toMarkdown)(summaryTable(results)));
    }
  }
};

}  // namespace

std::shared_ptr<Command> experimentCommand() { return std::make_shared<RunExperiment>(); }

}  // namespace tw
