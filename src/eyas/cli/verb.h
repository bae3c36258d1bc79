#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "eyas/core/options.h"
#include "eyas/core/progress.h"
#include "eyas/io/json.h"

namespace eyas {

class Registry;

/// A positional argument such as `RECIPE`, which is required, or a flag such as `--world`.
struct Argument {
  std::string name;
  std::string help;
  std::variant<std::string*, std::vector<std::string>*, bool*> target;
};

/// What every verb is given: the robots, and the flags that all verbs share.
struct Invocation {
  const Registry& robots;
  fs::path out;       ///< `--out`, or empty.
  Settings settings;  ///< Each `--set`, then `--seed` as the setting `seed`.
  bool json = false;
  Progress progress;

  /// Prints the result: `metrics` under `--json`, and otherwise `summary`.
  void finish(const Json& metrics, const std::string& summary) const;
};

/// One subcommand. It turns arguments into one library call, and its result into text.
class Verb {
 public:
  virtual ~Verb() = default;

  virtual std::string name() const = 0;
  virtual std::string help() const = 0;
  virtual std::vector<Argument> arguments() = 0;
  virtual void run(const Invocation& invocation) = 0;
};

}  // namespace eyas
