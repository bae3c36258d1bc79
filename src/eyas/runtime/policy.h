#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "eyas/core/array.h"
#include "eyas/core/options.h"

namespace eyas {

/// A trained network in ONNX form. It runs in the calling thread, and threads may share it.
class Policy {
 public:
  /// Of the metadata and of what inputs and outputs mean. Stored under `format_key`.
  static constexpr int format_version = 1;
  static constexpr const char* format_key = "eyas.format";

  /// Starts the metadata keys that hold options of the recipe.
  static constexpr const char* option_prefix = "eyas.option.";

  /// Throws InputError if the file is no policy of a known format.
  static Policy load(const std::filesystem::path& path);
  static Policy from_bytes(const std::string& onnx);

  /// The options that it was trained with, `robot` among them.
  const Settings& settings() const;

  /// Of one sample.
  const ArraySpecs& input_specs() const;

  /// The action for one observation. Throws if it is not finite.
  std::vector<float> act(const Arrays& observation) const;

  /// The named output for inputs that have a leading batch dimension.
  Array run(const Arrays& batch, const std::string& output) const;

 private:
  struct Session;
  explicit Policy(std::shared_ptr<Session> session) : session_(std::move(session)) {}

  std::shared_ptr<Session> session_;
};

}  // namespace eyas
