#include "eyas/io/isolated.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <string>
#include <string_view>
#include <system_error>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "eyas/core/error.h"

namespace eyas {
namespace {

constexpr int tick_us = 20'000;
constexpr int64_t memory_per_input_byte = 100;

/// What precedes each thing that is sent.
struct Frame {
  uint64_t size;
  uint64_t is_refusal;
};

/// Set in the copy only. It is global because a signal's handler reads it.
struct {
  int pipe = -1;
  std::atomic<int64_t> left_us = 2'000'000;
  std::atomic<int64_t> most_bytes = 512 << 20;
} copy;

int64_t peak_memory_bytes() {
#ifdef __APPLE__
  constexpr int64_t unit = 1;
#else
  constexpr int64_t unit = 1024;
#endif
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return unit * usage.ru_maxrss;
}

void set_ticks(int interval_us) {
  const itimerval timer{{0, interval_us}, {0, interval_us}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void send_frame(std::span<const std::byte> body, bool is_refusal) {
  set_ticks(0);
  const Frame frame{body.size(), is_refusal};
  for (std::span<const std::byte> bytes : {std::as_bytes(std::span(&frame, size_t{1})), body}) {
    while (!bytes.empty()) {
      const ssize_t count = write(copy.pipe, bytes.data(), std::min<size_t>(bytes.size(), 1 << 20));
      if (count < 0 && errno != EINTR) _exit(1);
      if (count > 0) bytes = bytes.subspan(count);
    }
  }
}

[[noreturn]] void refuse(std::string_view cause) {
  send_frame(std::as_bytes(std::span(cause)), true);
  _exit(0);
}

void check_limits(int /*signal*/) {
  if (peak_memory_bytes() > copy.most_bytes) {
    refuse("damaged: reading it takes more memory than its size can explain");
  }
  copy.left_us -= tick_us;
  if (copy.left_us < 0) {
    refuse("damaged: reading it takes longer than its size can explain");
  }
}

[[noreturn]] void run_copy(int pipe,
                           const std::function<void(const IsolatedReader::Outlet&)>& read) {
  copy.pipe = pipe;
  copy.most_bytes += peak_memory_bytes();
  // A crash is reported by the original, and leaves no core.
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  for (const int crash : {SIGABRT, SIGBUS, SIGFPE, SIGSEGV}) std::signal(crash, SIG_DFL);
  std::signal(SIGPROF, check_limits);
  set_ticks(tick_us);
  try {
    read({});
  } catch (const std::exception& error) {
    refuse(error.what());
  } catch (...) {
    refuse("damaged");
  }
  _exit(0);
}

}  // namespace

void IsolatedReader::Outlet::allow_for(uintmax_t input_bytes) const {
  copy.left_us += int64_t(input_bytes);
  copy.most_bytes += memory_per_input_byte * int64_t(input_bytes);
}

void IsolatedReader::Outlet::send_bytes(std::span<const std::byte> bytes) const {
  send_frame(bytes, false);
}

IsolatedReader::IsolatedReader(const std::function<void(const Outlet&)>& read) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  process_ = fork();
  const int failure = errno;
  close(ends[process_ == 0 ? 0 : 1]);
  if (process_ == 0) run_copy(ends[1], read);
  pipe_ = ends[0];
  if (process_ > 0) return;
  close(pipe_);
  throw std::system_error(failure, std::generic_category(), "fork");
}

IsolatedReader::~IsolatedReader() {
  close(pipe_);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
}

size_t IsolatedReader::next_size() const {
  Frame frame{};
  fill(std::as_writable_bytes(std::span(&frame, 1)));
  if (frame.is_refusal == 0) return frame.size;
  std::string cause(frame.size, ' ');
  fill(std::as_writable_bytes(std::span(cause)));
  throw InputError(cause);
}

void IsolatedReader::fill(std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = read(pipe_, bytes.data(), std::min<size_t>(bytes.size(), 1 << 20));
    if (count > 0) {
      bytes = bytes.subspan(count);
    } else if (count == 0 || errno != EINTR) {
      throw InputError("damaged, or too large for the memory: its reader crashed");
    }
  }
}

}  // namespace eyas
