#include "eyas/cli/progress_bars.h"

#include <chrono>
#include <iostream>
#include <memory>
#include <mutex>

#include <fmt/format.h>
#include <indicators/progress_bar.hpp>
#include <unistd.h>

namespace eyas {
namespace {

using Clock = std::chrono::steady_clock;

class ProgressBars {
 public:
  void show(const std::string& stage, int64_t done, int64_t total) {
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    if (stage != stage_) begin(stage, done, now);
    const bool finished = done >= total;
    const auto pause = std::chrono::milliseconds(bar_ ? 100 : 10'000);
    if (finished_ || (!finished && now - shown_ < pause)) return;
    finished_ = finished;
    shown_ = now;

    const double elapsed_s = std::chrono::duration<double>(now - started_).count();
    const int64_t percent = finished ? 100 : 100 * done / total;
    std::string note =
        finished ? fmt::format("done in {:.1f} s", elapsed_s) : fmt::format("{}%", percent);
    if (!finished && done > first_done_) {
      note += fmt::format(", {:.0f} s left",
                          elapsed_s * double(total - done) / double(done - first_done_));
    }
    if (bar_) {
      bar_->set_option(indicators::option::PostfixText{fmt::format("{:<18}", note)});
      bar_->set_progress(percent);
    } else {
      std::cerr << stage << ": " << note << '\n';
    }
  }

 private:
  void begin(const std::string& stage, int64_t done, Clock::time_point now) {
    namespace option = indicators::option;
    if (bar_ && !finished_) std::cerr << '\n';
    stage_ = stage;
    first_done_ = done;
    started_ = shown_ = now;
    finished_ = false;
    if (isatty(STDERR_FILENO) == 0) return;
    bar_ =
        std::make_unique<indicators::ProgressBar>(option::PrefixText{fmt::format("{:<28}", stage)},
                                                  option::BarWidth{26}, option::Stream{std::cerr});
  }

  std::mutex mutex_;
  std::string stage_;
  int64_t first_done_ = 0;
  Clock::time_point started_;
  Clock::time_point shown_;
  bool finished_ = false;
  std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace

Progress make_progress_bars() {
  return
      [bars = std::make_shared<ProgressBars>()](const std::string& stage, int64_t done,
                                                int64_t total) { bars->show(stage, done, total); };
}

}  // namespace eyas
