#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "eyas/io/folders.h"

namespace eyas {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Scratch : public TemporaryFolder {
 public:
  fs::path operator/(const fs::path& name) const { return path() / name; }
  fs::path write(const fs::path& name, std::string_view contents) const;
};

/// The message of the InputError that `action` throws, or "accepted".
std::string refusal(const std::function<void()>& action);

/// A child process whose output is kept.
class Process {
 public:
  struct Result {
    int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string error;
  };

  explicit Process(const std::vector<std::string>& command);

  void send(int signal) const;
  Result wait() const;

 private:
  Scratch streams_;
  int id_ = 0;
};

inline Process::Result run_program(const std::vector<std::string>& command) {
  return Process(command).wait();
}

/// A path in the checkout.
fs::path source_path(const fs::path& name);

/// A path in the public datasets, which lie in `../shared/data` and are not part of the project.
fs::path shared_data(const fs::path& name = {});

}  // namespace eyas

#define SKIP_WITHOUT_SHARED_DATA() \
  if (!::eyas::fs::exists(::eyas::shared_data())) GTEST_SKIP() << "needs ../shared/data"
