#include "eyas/robots/duckiebot/photographs/predict.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/io/colour_images.h"
#include "eyas/io/logs/camera_frames.h"
#include "eyas/io/logs/messages.h"
#include "eyas/robots/duckiebot/estimator.h"
#include "eyas/robots/duckiebot/photographs/footage.h"
#include "eyas/robots/duckiebot/photographs/overlay.h"
#include "eyas/sim/threads.h"

namespace eyas::duckiebot {
namespace {

struct PredictOptions {
  FootageOptions footage;
  fs::path draw;

  void describe(Options& options) {
    footage.describe(options);
    options.add("draw", draw, "A new folder for the frames, with their lanes drawn over them");
  }
};

class Predictor {
 public:
  Predictor(const Policy& policy, const PredictOptions& options)
      : policy_(policy), options_(options), view_(options.footage.view_for(policy)) {}

  void add_images(const std::vector<fs::path>& images) {
    const size_t first = rows_.size();
    rows_.resize(first + images.size());
    parallel_for(std::ssize(images), [&](int64_t i) {
      predict(first + i, images[i].string(), read_colour_image(images[i]));
    });
  }

  void add_log(const fs::path& log) {
    visit_frames(log, options_.footage.camera_topic(log).name,
                 [&](int64_t index, const auto& decode) {
                   rows_.emplace_back();
                   predict(rows_.size() - 1, fmt::format("{}#{}", log.string(), index), decode());
                 });
  }

  const std::vector<Json>& rows() const { return rows_; }

 private:
  void predict(size_t row, const std::string& name, const ColourImage& frame) {
    const LanePose lane = estimate(policy_, view_.cut(frame));
    const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4 + 0.0; };
    rows_[row] = {{"image", name}, {"d_m", rounded(lane.d_m)}, {"phi_rad", rounded(lane.phi_rad)}};
    if (options_.draw.empty()) return;
    write_file(options_.draw / fmt::format("{:06}-{}.jpg", row, fs::path(name).stem().string()),
               encode_jpeg(with_overlay(frame, lane, view_.rig())));
  }

  const Policy& policy_;
  const PredictOptions& options_;
  View view_;
  std::vector<Json> rows_;
};

}  // namespace

Json predict_poses(const Policy& policy, const std::vector<fs::path>& inputs,
                   const Settings& settings) {
  PredictOptions options;
  Options::of(options).apply(settings);
  Predictor predictor(policy, options);
  if (!options.draw.empty()) make_output_folder(options.draw, "");
  for (const fs::path& input : inputs) {
    const size_t before = predictor.rows().size();
    if (holds_messages(input)) {
      predictor.add_log(input);
    } else {
      predictor.add_images(fs::is_directory(input) ? colour_images_in(input) : std::vector{input});
    }
    if (predictor.rows().size() == before)
      throw InputError(input.string() + ": holds no JPEG or PNG");
  }
  return predictor.rows();
}

}  // namespace eyas::duckiebot
