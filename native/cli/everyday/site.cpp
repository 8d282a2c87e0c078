#include "native/site/site.hpp"

#include "native/cli/everyday/commands.hpp"
#include "native/io/progress.hpp"

namespace tw {
namespace {

class Site : public Command {
  Path add_;
  Path out_;

 public:
  Usage usage() override {
    return {"site",
            "Write the static site, with your own files in it",
            "tilewright site --add my-files --out my-site",
            {{"--add", &add_, "A folder of games, models, lessons, results and .lvl files"},
             {"--out", &out_, "The site's folder, which is replaced whole", true}}};
  }

  void run() override {
    checkSiteTarget(out_);
    writeSite(out_, add_.empty() ? std::vector<Addition>() : additionsUnder(add_));
    tell("Wrote the site to " + out_.string());
  }
};

}  // namespace

std::shared_ptr<Command> siteCommand() { return std::make_shared<Site>(); }

}  // namespace tw
