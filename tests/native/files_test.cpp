#include "native/io/files.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include "native/io/progress.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

namespace fs = std::filesystem;

struct TemporaryFolder {
  Path path = fs::temp_directory_path() / text("tilewright-files-", getpid());

  TemporaryFolder() { fs::create_directories(path); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { fs::remove_all(path); }

  std::ptrdiff_t count() const { return std::distance(fs::directory_iterator(path), {}); }
};

}  // namespace

TEST_CASE("a folder that holds an input is not replaced, unless that is our own state") {
  const TemporaryFolder temporary;
  const Path folder = temporary.path / "site";
  writeFolder(folder, {{"deep/notes", "mine"}, {"list", "1"}});
  claimState(folder / "list");
  CHECK(readFile(folder / "list", 10) == "1");
  CHECK(inspectFile(folder / "deep/notes", 10) == "mine");
  writeFolder(folder, {{"deep/notes", "mine"}, {"list", "2"}});
  CHECK(readFile(folder / "deep/notes", 10) == "mine");
  CHECK_REFUSED(writeFolder(folder, {}), "notes: is also an input");
  CHECK(fs::exists(folder / "deep/notes"));
}

TEST_CASE("a run may read back what it wrote, however often it wrote it") {
  const TemporaryFolder temporary;
  for (const char* content : {"1", "2", "3"}) writeFile(temporary.path / "file", content);
  CHECK(readFile(temporary.path / "file", 10) == "3");
  CHECK_REFUSED(writeFile(temporary.path / "file", "4"), "is also an input");
}

TEST_CASE("what a killed write left behind goes with the next write") {
  const TemporaryFolder temporary;
  const pid_t child = fork();
  if (child == 0) writeFiles({{temporary.path / "file", "first"}}, [] { _exit(0); });
  waitpid(child, nullptr, 0);
  CHECK(temporary.count() == 1);
  writeFile(temporary.path / "other", "");
  CHECK(temporary.count() == 2);
  writeFile(temporary.path / "file", "second");
  CHECK(temporary.count() == 2);
  CHECK(entriesOf(temporary.path).size() == 2);
}

TEST_CASE("progress never rests at no time left") {
  using namespace std::chrono_literals;
  CHECK(describeRest(1, 1ms, "") == "0 min 1 s left");
  CHECK(describeRest(65, 1s, "scoring") == "1 min 5 s left before scoring");
  CHECK(describeRest(0, 1s, "scoring") == "now scoring");
  CHECK(describeRest(0, 1s, "") == "finishing");
}

}  // namespace tw::test
