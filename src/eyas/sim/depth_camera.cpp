#include "eyas/sim/depth_camera.h"

#include <algorithm>
#include <limits>

#include "eyas/core/mounting.h"
#include "eyas/io/calibration.h"

namespace eyas {
namespace {

constexpr int max_side = 2048;

/// Drawing a number for each pixel would take longer than rendering it, so each row reads a run
/// from a random place in these tables.
struct NoiseTables {
  static constexpr int places = 1 << 14;
  std::vector<float> normal;
  std::vector<float> uniform;

  NoiseTables() {
    Random random(0, Purpose::training);
    for (int i = 0; i < places + max_side; ++i) {
      normal.push_back(float(random.normal()));
      uniform.push_back(float(random.uniform()));
    }
  }
};

/// Stereo finds no match for the background just left of a nearer thing: one eye cannot see it.
void drop_shadowed_pixels(DepthImage& image, double chance, Random& random) {
  constexpr float step_ratio = 1.3F;
  for (int y = 0; y < image.height; ++y) {
    float* row = &image.metres[y * image.width];
    for (int x = 0; x + 1 < image.width; ++x) {
      if (row[x] > step_ratio * row[x + 1] && row[x + 1] > 0 && random.chance(chance)) row[x] = 0;
    }
  }
}

/// A patch of glare or of bare surface.
void drop_patch(DepthImage& image, Random& random) {
  const int width = 1 + int(random.uniform(0, 0.2) * image.width);
  const int height = 1 + int(random.uniform(0, 0.2) * image.height);
  const int left = int(random.below(image.width - width + 1));
  const int top = int(random.below(image.height - height + 1));
  for (int y = top; y < top + height; ++y) {
    std::fill_n(&image.metres[y * image.width + left], width, 0.F);
  }
}

}  // namespace

void DepthCamera::describe(Options& options) {
  options.add("calibration", calibration,
              "A ROS camera_info file, which replaces height, fov_deg, pixel_aspect and centre");
  options.add("width", width, "Pixels rendered across", {8, max_side});
  options.add("height", height, "Pixels rendered down", {2, max_side});
  options.add("fov_deg", fov_deg, "Horizontal field of view", {20, 150});
  options.add("pixel_aspect", pixel_aspect, "fy over fx", {0.25, 4});
  options.add_vector("centre", centre, "Principal point, as shares of width and height", {0, 1});
  options.add_vector("position_m", position_m, "On the body: forward, left, up", {-2, 2});
  options.add_vector("rpy_deg", rpy_deg, "On the body; a positive pitch looks down", {-180, 180});
  options.add("rate_hz", rate_hz, "Images, and so plans, each second", {2, 240});
  options.add("latency_s", latency_s, "From image to command", {0, 0.3});
  options.add("min_range_m", min_range_m, "Anything nearer gives no reading", {0, 2});
  options.add("range_m", range_m, "Greatest depth", {2, 100});
  options.add("far_is_zero", far_is_zero, "Beyond its range it gives 0, rather than +Inf");
  options.add("noise_per_m", noise_per_m, "Depth noise is this times depth squared", {0, 0.1});
  options.add("missing", missing, "Share of pixels with no reading", {0, 1});
  options.add("edge_missing", edge_missing, "Chance of no reading beside an edge", {0, 1});
  options.add("holes", holes, "Mean number of patches with no reading in an image", {0, 20});
}

void DepthCamera::load_calibration() {
  if (calibration.empty()) return;
  const Camera real = read_calibration(calibration);
  const double scale = double(width) / real.width;
  height = std::clamp(int(std::lround(real.height * scale)), 2, max_side);
  fov_deg = degrees(2 * std::atan(real.width / (2 * real.fx)));
  pixel_aspect = real.fy / real.fx * (double(height) / real.height) / scale;
  centre = {(real.cx + 0.5) / real.width, (real.cy + 0.5) / real.height};
}

Camera DepthCamera::intrinsics() const {
  Camera camera = Camera::with_field_of_view(width, height, radians(fov_deg));
  camera.fy *= pixel_aspect;
  camera.cx = centre.x() * width - 0.5;
  camera.cy = centre.y() * height - 0.5;
  return camera;
}

Isometry3d DepthCamera::body_from_optical() const {
  return body_from_mounted_optical(position_m, rpy_deg);
}

void DepthCamera::capture(const Scene& scene, const Isometry3d& world_from_body, Random& random,
                          DepthImage& image) const {
  static const NoiseTables tables;
  image.width = width;
  image.height = height;
  image.metres.resize(width * height);
  scene.render(intrinsics(), world_from_body * body_from_optical(), range_m, image.metres);
  if (edge_missing > 0) drop_shadowed_pixels(image, edge_missing, random);
  for (int patches = random.poisson(holes); patches > 0; --patches) drop_patch(image, random);

  const float far = far_is_zero ? 0 : std::numeric_limits<float>::infinity();
  const auto nearest = float(min_range_m);
  const auto furthest = float(range_m);
  const auto noise = float(noise_per_m);
  const auto lost = float(missing);
  const int columns = width;
  for (int y = 0; y < height; ++y) {
    const float* normal = &tables.normal[random.below(NoiseTables::places)];
    const float* uniform = &tables.uniform[random.below(NoiseTables::places)];
    float* row = &image.metres[y * columns];
    for (int x = 0; x < columns; ++x) {
      const float noisy = row[x] + noise * row[x] * row[x] * normal[x];
      const float ranged = row[x] > furthest ? far : noisy;
      const float seen = ranged < nearest ? 0 : ranged;
      row[x] = uniform[x] < lost ? 0 : seen;
    }
  }
}

}  // namespace eyas
