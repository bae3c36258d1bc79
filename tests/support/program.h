#pragma once

#include <chrono>
#include <thread>

#include <nlohmann/json.hpp>

#include "eyas/io/json.h"
#include "support/support.h"

// For tests that use the built program as its users do.

namespace eyas {

inline std::vector<std::string> eyas_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), source_path("build/eyas"));
  return arguments;
}

/// What a command that must succeed prints under `--json`.
inline Json eyas_json(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Process::Result result = run_program(eyas_command(arguments));
  if (result.status != 0) throw std::runtime_error(result.error);
  return Json::parse(result.out);
}

/// The message of a command that must be refused as bad input.
inline std::string eyas_refusal(const std::vector<std::string>& arguments) {
  const Process::Result result = run_program(eyas_command(arguments));
  return result.status == 2 ? result.error : "exit status " + std::to_string(result.status);
}

inline std::string bytes_of(const fs::path& path) { return std::string(MappedFile(path).text()); }

inline void wait_until(const std::function<bool()>& condition) {
  for (int i = 0; i < 12000 && !condition(); ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

inline void wait_for(const fs::path& path) {
  wait_until([&] { return fs::exists(path); });
}

/// A finished run of a built-in recipe, made once.
inline fs::path finished_run(const std::string& recipe) {
  static const Scratch scratch;
  fs::path run = scratch / (recipe + " run é");
  if (!fs::exists(run)) eyas_json({"run", recipe, "--out", run});
  return run;
}

inline fs::path smoke_run() { return finished_run("quadrotor-smoke"); }

}  // namespace eyas
