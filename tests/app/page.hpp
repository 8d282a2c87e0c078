// The page without a browser: the site is the assets folder, and the Worker is native ONNX Runtime.
#pragma once

#include <algorithm>
#include <deque>

#include "tests/support/games.hpp"
#include "web/app/navigation.hpp"
#include "web/app/opening.hpp"
#include "web/app/sharing.hpp"

namespace tw::test {

/// What outlasts a page.
using Store = std::map<std::string, Document>;

class FakeBrowser : public Host {
 public:
  explicit FakeBrowser(Store& kept) : store_(kept) {}

  Promise download(const std::string& path) override;
  Promise run(const std::string& modelHash, std::string_view onnx, const Job& job) override;
  Promise copy(const std::string& text) override;
  Promise store(std::span<const Document> put, std::span<const std::string> removedKeys) override;
  void save(const std::string& name, std::string_view bytes) override { saved[name] = bytes; }
  void setAddress(const std::string& fragment, bool newEntry) override;
  std::string siteAddress() override { return "https://example.org/tilewright/"; }

  /// Returns false if nothing was waiting.
  bool answerOne();

  bool allowsCopying = true;
  bool allowsStoring = true;
  std::string clipboard;
  std::vector<std::string> history{""};
  std::map<std::string, std::string> saved;

 private:
  /// An answer that throws has failed.
  Promise later(std::function<std::string()> answer);

  Store& store_;
  std::deque<std::pair<std::weak_ptr<Reply>, std::function<std::string()>>> waiting_;
};

/// One tab, opened at a link or at settings.
class Tab {
 public:
  explicit Tab(std::string_view link, Store kept = {});

  /// Updates until nothing more is coming.
  void settle();
  void open(std::vector<OpenedFile> files);
  /// Presses a button of the notice.
  void accept(std::string_view offer);
  /// One stroke with a brush.
  void paint(Brush brush, Position from, Position to);

  template <typename Shown>
  const Shown& screen() {
    settle();
    const auto* wait = std::get_if<Wait>(&app.screen);
    const std::string error = wait == nullptr ? "" : wait->error;
    REQUIRE_MESSAGE(std::holds_alternative<Shown>(app.screen), error);
    return std::get<Shown>(app.screen);
  }
  Level level() { return screen<LevelScreen>().report->level; }
  std::vector<Level> gallery(int count);
  const GameEntry& entry() { return *app.library.findGame(app.state.game); }
  doctest::String notice() const { return app.visit.notice.words.c_str(); }
  const std::string& address() const { return browser.history.back(); }
  /// In My work, the newest first.
  std::vector<Level> saved(Document::Kind kind);

  Store store;
  FakeBrowser browser;
  App app;
};

std::string linkTo(std::string_view game, const Level& level);
/// Cave under another name, with a copy of its art.
std::vector<OpenedFile> ownGame(const std::string& folder = "burrow/");

}  // namespace tw::test
