#pragma once

#include <csignal>
#include <fstream>

#include <sys/stat.h>

#include "support/program.h"

namespace eyas {

/// A headless Chromium with one page, driven through the DevTools protocol on a pair of pipes.
class Browser {
 public:
  /// Empty if none is installed.
  static std::string program() {
    const std::string found =
        run_program(
            {"sh", "-c",
             "command -v chromium || command -v chromium-browser || command -v google-chrome"})
            .out;
    return found.substr(0, found.find('\n'));
  }

  explicit Browser(const std::string& url)
      : process_({"sh", "-c", R"(in=$0 out=$1; shift; exec "$@" 3<"$in" 4>"$out")", make_pipe("in"),
                  make_pipe("out"), program(), "--headless", "--no-sandbox", "--disable-gpu",
                  "--remote-debugging-pipe", "--window-size=1200,900",
                  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                  "--disable-background-networking",
                  "--user-data-dir=" + (scratch_ / "profile").string()}),
        to_(scratch_ / "in"),
        from_(scratch_ / "out") {
    const Json page = call("Target.createTarget", {{"url", url}});
    session_ = call("Target.attachToTarget", {{"targetId", page.at("targetId")}, {"flatten", true}})
                   .at("sessionId");
  }
  ~Browser() {
    process_.send(SIGTERM);
    process_.wait();
  }
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  /// The value of a JavaScript expression, or null.
  Json evaluate(const std::string& expression) {
    return call("Runtime.evaluate",
                {{"expression", expression}, {"returnByValue", true}})["result"]["value"];
  }

  /// Whether the page comes to show `text`.
  bool shows(const std::string& text) {
    const auto shown = [&] {
      return evaluate("document.body.innerText.includes(" + Json(text).dump() + ")") == true;
    };
    wait_until(shown);
    return shown();
  }

  void press(const std::string& key) {
    for (const char* type : {"keyDown", "keyUp"})
      call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}});
  }

  /// In the page's pixels.
  void drag(double from_x, double to_x, double y) {
    for (const auto& [type, x] :
         {std::pair{"mousePressed", from_x}, {"mouseMoved", to_x}, {"mouseReleased", to_x}}) {
      call("Input.dispatchMouseEvent",
           {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
    }
  }

 private:
  std::string make_pipe(const char* name) const {
    mkfifo((scratch_ / name).c_str(), S_IRUSR | S_IWUSR);
    return scratch_ / name;
  }

  Json call(const std::string& method, const Json& parameters) {
    Json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) request["sessionId"] = session_;
    to_ << request.dump() << '\0' << std::flush;
    for (std::string text; std::getline(from_, text, '\0');) {
      if (Json reply = Json::parse(text); reply["id"] == calls_) return reply["result"];
    }
    throw std::runtime_error("the browser ended");
  }

  Scratch scratch_;
  Process process_;
  std::ofstream to_;
  std::ifstream from_;
  std::string session_;
  int calls_ = 0;
};

}  // namespace eyas
