#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "eyas/core/options.h"
#include "eyas/core/random.h"
#include "eyas/io/json.h"
#include "eyas/runtime/policy.h"

namespace eyas {

struct FineTuningOptions {
  fs::path labels;
  int steps = 100;
  int batch_size = 32;
  double learning_rate = 2e-4;
  double held_out = 0.2;
  bool refit = true;
  bool rehearse = true;
  bool from_scratch = false;

  /// `built_in` are the names that `labels` may have instead of being a file.
  void describe(Options& options, const std::vector<std::string>& built_in);
};

/// Images, each with what a person says the policy should make of it, in order of recording.
class LabelledImages {
 public:
  using Rows = std::span<const int64_t>;

  virtual ~LabelledImages() = default;

  virtual int64_t size() const = 0;
  std::vector<int64_t> all_rows() const;

  /// An object of numbers.
  virtual Json score(const Policy& policy, Rows rows) const = 0;

  /// A sample to train on for each of `rows`, varied afresh. `policy` fills in what a label leaves
  /// unsaid.
  virtual Arrays samples(const Policy& policy, Rows rows, Random random) const = 0;
};

struct LabellingRequest {
  fs::path input;  ///< A folder of images, or a log.
  fs::path out;    ///< Where a log's frames go, or empty.
  int port = 0;    ///< 0 takes any that is free.
  Settings settings;

  /// Told the page's address and the file that labels go to, once the page is served.
  std::function<void(const std::string& url, const fs::path& labels)> ready;
};

/// What a robot adds if its policy can learn from photographs.
class Vision {
 public:
  virtual ~Vision() = default;

  virtual const FineTuningOptions& fine_tuning() const = 0;

  /// Images that are built in differ with the `purpose`. Throws InputError.
  virtual std::unique_ptr<LabelledImages> read_labels(const fs::path& path,
                                                      Purpose purpose) const = 0;

  /// Throws InputError now if labelled images that a run will need cannot be read.
  virtual void check_labels() const = 0;

  /// Serves a page on which a person labels images, until the process ends.
  virtual void serve_labelling(const Policy& policy, const LabellingRequest& request) const = 0;
};

class Robot;

/// Throws InputError if `robot` has none.
const Vision& vision_of(const Robot& robot);

}  // namespace eyas
