#include "support/support.h"

#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "eyas/core/error.h"

namespace eyas {

fs::path Scratch::write(const fs::path& name, std::string_view contents) const {
  write_file(path() / name, contents);
  return path() / name;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

Process::Process(const std::vector<std::string>& command) {
  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = const_cast<char*>(command[i].c_str());
  const fs::path out = streams_ / "out";
  const fs::path error = streams_ / "error";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, error.c_str(), O_WRONLY | O_CREAT,
                                   0600);
  // A shell has what it starts in the background ignore Ctrl-C, and children would inherit that.
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &interrupt);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  const int failure =
      posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::runtime_error("cannot start " + command[0]);
}

void Process::send(int signal) const { kill(id_, signal); }

Process::Result Process::wait() const {
  int status = 0;
  waitpid(id_, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          std::string(MappedFile(streams_ / "out").text()),
          std::string(MappedFile(streams_ / "error").text())};
}

fs::path source_path(const fs::path& name) {
  // Found once, since a test may change the working directory.
  static const char* const variable = std::getenv("EYAS_SOURCE");
  static const fs::path source = fs::absolute(variable != nullptr ? variable : ".");
  return source / name;
}

fs::path shared_data(const fs::path& name) {
  return (source_path("../shared/data") / name).lexically_normal();
}

}  // namespace eyas
