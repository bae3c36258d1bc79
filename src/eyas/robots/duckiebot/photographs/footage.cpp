#include "eyas/robots/duckiebot/photographs/footage.h"

#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "eyas/core/text.h"
#include "eyas/io/colour_images.h"
#include "eyas/io/logs/camera_frames.h"
#include "eyas/robots/duckiebot/estimator.h"

namespace eyas::duckiebot {
namespace {

struct Candidate {
  int64_t index;
  Eigen::VectorXf features;
  float gap = std::numeric_limits<float>::infinity();  ///< To the nearest that is chosen.
};

/// Scaled so that 3 cm, 10 degrees and quite another scene are about equally far.
Eigen::VectorXf features_of(const ColourImage& picture, const LanePose& lane) {
  const ColourImage thumbnail = resize(picture, 8, 4);
  Eigen::VectorXf features(2 + thumbnail.rgb.size());
  features << float(lane.d_m / 0.03), float(lane.phi_rad / radians(10)),
      Eigen::VectorX<uint8_t>::Map(thumbnail.rgb.data(), features.size() - 2).cast<float>() / 255;
  return features;
}

/// Takes again and again the one that is furthest from all taken so far.
std::set<int64_t> choose_far_apart(std::vector<Candidate> candidates, size_t count) {
  std::set<int64_t> chosen;
  while (chosen.size() < std::min(count, candidates.size())) {
    Candidate& next = *std::ranges::max_element(candidates, {}, &Candidate::gap);
    chosen.insert(next.index);
    next.gap = -1;
    for (Candidate& other : candidates) {
      other.gap = std::min(other.gap, (other.features - next.features).norm());
    }
  }
  return chosen;
}

}  // namespace

void FootageOptions::describe(Options& options) {
  options.add("topic", topic, "Of the frames, in a log that has several cameras");
  options.add_group("calibration", calibration);
}

View FootageOptions::view_for(const Policy& policy) const {
  const FollowerOptions follower = FollowerOptions::from(policy.settings());
  require_pose(follower);
  return {follower.view, calibration.read(follower.view)};
}

TopicSummary FootageOptions::camera_topic(const fs::path& log) const {
  const std::vector<TopicSummary> all = image_topics(log);
  if (all.empty()) throw InputError(log.string() + ": holds no images");
  std::vector<TopicSummary> fitting;
  std::vector<std::string> names;
  for (const TopicSummary& one : all) {
    names.push_back(one.name);
    const bool usual = all.size() == 1 || one.name.ends_with("camera_node/image/compressed");
    if (topic.empty() ? usual : one.name == topic) fitting.push_back(one);
  }
  if (fitting.size() == 1) return fitting.front();
  throw InputError(fmt::format("{}: choose its frames with --set topic=NAME, out of {}",
                               log.string(), join(names, ", ")));
}

void extract_varied_frames(const fs::path& log, const FootageOptions& options, const Policy& policy,
                           int count, const fs::path& folder) {
  constexpr int64_t most_candidates = 3000;
  const View view = options.view_for(policy);
  const TopicSummary topic = options.camera_topic(log);
  const int64_t stride = 1 + topic.count / most_candidates;
  std::vector<Candidate> candidates;
  Array input(Dtype::uint8, view.options().spec().shape);
  visit_frames(log, topic.name, [&](int64_t index, const auto& decode) {
    if (index % stride != 0) return;
    const ColourImage picture = view.cut(decode());
    if (!normalise(picture, input)) return;
    candidates.push_back({index, features_of(picture, estimate(policy, picture))});
  });
  if (candidates.empty()) throw InputError(log.string() + ": all of its frames are blank");

  const std::set<int64_t> chosen = choose_far_apart(std::move(candidates), count);
  visit_frames(log, topic.name, [&](int64_t index, const auto& decode) {
    if (!chosen.contains(index)) return;
    write_file(folder / fmt::format("frame-{:06}.jpg", index), encode_jpeg(decode()));
  });
}

}  // namespace eyas::duckiebot
