#include <httplib.h>

#include "native/cli/everyday/commands.hpp"
#include "native/site/site.hpp"

namespace tw {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kUsualPort = 8080;

class Serve : public Command {
  Path folder_;
  std::optional<int> port_;

 public:
  Usage usage() override {
    return {"serve",
            "Serve a site to this computer alone",
            "tilewright serve my-game",
            {{"folder", &folder_, "A site, or a game that `make` has run on; otherwise the built-in site"},
             {"--port", &port_, "8080 or a free one, unless given", false, Range{0, 65535}}}};
  }

  void run() override {
    const Path site = folder_.empty() ? ownSite() : isSite(folder_) ? folder_ : folder_ / "site";
    if (!isSite(site))
      refuse(folder_.string(), ": holds no site; `tilewright make` and `tilewright site` write one");
    httplib::Server server;
    server.set_mount_point("/", site.string(), {{"Cache-Control", "no-cache"}});
    // The library's default would let two servers share a port, each getting some of the requests.
    server.set_socket_options(
        [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    print(text("Tilewright is at http://", kLoopback, ':', bind(server), "/ (Ctrl+C stops it)\n"));
    std::fflush(stdout);
    if (!server.listen_after_bind()) throw std::runtime_error("the server stopped");
  }

 private:
  int bind(httplib::Server& server) const {
    const int wanted = port_.value_or(kUsualPort);
    if (wanted != 0 && server.bind_to_port(kLoopback, wanted)) return wanted;
    if (port_.value_or(0) != 0) refuse("port ", wanted, " is in use, or is not yours to take");
    return server.bind_to_any_port(kLoopback);
  }
};

}  // namespace

std::shared_ptr<Command> serveCommand() { return std::make_shared<Serve>(); }

}  // namespace tw
