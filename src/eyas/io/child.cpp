#include "eyas/io/child.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "eyas/core/error.h"

extern char** environ;

namespace eyas {
namespace {

using Clock = std::chrono::steady_clock;

/// Runs its argument beside a watcher, which ends their whole group when the input closes.
constexpr const char* with_lifeline =
    R"(exec 3<&0 </dev/null; { read -r _ <&3; kill 0; } & exec sh -c "$0" 3<&-)";

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(),
                         [](const std::string& text) { return const_cast<char*>(text.c_str()); });
  return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& changes) {
  std::vector<std::string> lines;
  for (char** line = environ; *line != nullptr; ++line) {
    if (!changes.contains({*line, std::strcspn(*line, "=")})) lines.emplace_back(*line);
  }
  for (const auto& [name, value] : changes) lines.emplace_back(name).append("=").append(value);
  return lines;
}

/// The folders in /proc of the threads of a process, and of its descendants.
void list_threads(int id, std::vector<fs::path>& threads) {
  std::error_code gone;
  const fs::path folder = fs::path("/proc") / std::to_string(id) / "task";
  for (fs::directory_iterator thread(folder, gone), end; thread != end; thread.increment(gone)) {
    threads.push_back(thread->path());
    std::ifstream children(thread->path() / "children");
    for (int child = 0; children >> child;) list_threads(child, threads);
  }
}

/// R is running, D waiting for a disk, S asleep, and T or t stopped.
bool has_state(const fs::path& thread, const char* letters) {
  std::string line;
  std::getline(std::ifstream(thread / "stat"), line);
  const size_t state = line.rfind(") ");
  return state != std::string::npos && std::strchr(letters, line[state + 2]) != nullptr;
}

template <class Condition>
bool wait_for(Clock::time_point deadline, std::chrono::microseconds pause, const Condition& holds) {
  for (; !holds(); std::this_thread::sleep_for(pause)) {
    if (Clock::now() > deadline) return false;
  }
  return true;
}

}  // namespace

Child::Child(const std::vector<std::string>& arguments, const Setup& setup)
    : Child(arguments, setup, /*own_group=*/false) {}

Child::Child(const std::string& command, const Setup& setup)
    : Child({"sh", "-c", with_lifeline, command}, setup, /*own_group=*/true) {}

Child::Child(const std::vector<std::string>& arguments, const Setup& setup, bool own_group) {
  // A child that another thread started just now would inherit these sockets, and keep them open.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a socket");
  }
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  if (!setup.log.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, setup.log.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
  }
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawnp(&id_, arguments[0].c_str(), &actions, &attributes, pointers_to(arguments).data(),
                   pointers_to(environment_with(setup.environment)).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (error == 0) return;
  close(socket_);
  throw InputError("cannot start " + arguments[0] + ": " + std::strerror(error));
}

Child::~Child() {
  std::vector<fs::path> threads;
  list_threads(id_, threads);
  close(socket_);
  // A shell ends at once, and what it started may take longer. roslaunch gives a node 17 s.
  const auto have_ended = [&] {
    std::erase_if(threads, [](const fs::path& thread) { return !has_state(thread, "RDSTt"); });
    return threads.empty() && !is_running();
  };
  if (!wait_for(Clock::now() + std::chrono::seconds(20), std::chrono::milliseconds(5),
                have_ended)) {
    for (const fs::path& thread : threads)
      kill(int(std::strtol(thread.filename().c_str(), nullptr, 10)), SIGKILL);
    kill(id_, SIGKILL);
  }
  waitpid(id_, nullptr, 0);
}

bool Child::is_running() const {
  siginfo_t info{};
  return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

bool Child::await_rest(double timeout_s) const {
  std::vector<fs::path> threads;
  list_threads(id_, threads);
  const auto deadline = Clock::now() + std::chrono::milliseconds(std::lround(1e3 * timeout_s));
  return wait_for(deadline, std::chrono::microseconds(200), [&] {
    std::erase_if(threads, [](const fs::path& thread) { return !has_state(thread, "RD"); });
    return threads.empty();
  });
}

}  // namespace eyas
