#pragma once

#include <map>
#include <vector>

#include "eyas/io/files.h"

namespace eyas {

/// Another program, whose standard input is a socket of ours. It ends when this object does.
class Child {
 public:
  struct Setup {
    std::map<std::string, std::string> environment;  ///< Beside ours.
    fs::path log;  ///< Takes all its output. If empty, that goes to our standard error.
  };

  /// Starts a program from PATH, which must end once its input does. Throws InputError.
  Child(const std::vector<std::string>& arguments, const Setup& setup);

  /// Starts a line of the shell. All that it starts is asked to end with this object, or with this
  /// process if that is killed.
  Child(const std::string& command, const Setup& setup);

  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  int socket() const { return socket_; }
  bool is_running() const;

  /// Waits until each of its threads and its descendants' has been seen at rest. Returns false if
  /// one has not by `timeout_s`. Where there is no /proc to tell, it returns true at once.
  bool await_rest(double timeout_s) const;

 private:
  Child(const std::vector<std::string>& arguments, const Setup& setup, bool own_group);

  int id_ = 0;
  int socket_ = -1;
};

}  // namespace eyas
