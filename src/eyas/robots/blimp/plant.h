#pragma once

#include <vector>

#include "eyas/core/random.h"
#include "eyas/identify/state_space.h"
#include "eyas/robots/blimp/onboard/estimator.h"

namespace eyas::blimp {

/// A blimp in flight, as something that takes commands and moves.
class Plant {
 public:
  virtual ~Plant() = default;

  /// Holds `commands` for one step, and fills `path` with the true poses at even times through it,
  /// the last at its end. Returns false if the motion has diverged.
  virtual bool fly(const std::vector<double>& commands, std::vector<Pose>& path) = 0;
};

/// Motion capture, which is noisy and now and then loses the markers.
class MotionCapture {
 public:
  static constexpr double least_rate_hz = 60;

  static int samples_in(double step_s) { return int(std::ceil(least_rate_hz * step_s - 1e-9)); }

  MotionCapture(double sample_s, Random random) : sample_s_(sample_s), random_(random) {}

  /// The next sample.
  std::optional<Pose> measure(const Pose& truth) {
    constexpr double position_noise_m = 0.001;
    constexpr double angle_noise_rad = radians(0.15);
    constexpr double dropouts_per_s = 1.0 / 40;
    if (random_.chance(dropouts_per_s * sample_s_)) hidden_s_ = random_.uniform(0.1, 0.4);
    hidden_s_ -= sample_s_;
    if (hidden_s_ > 0) return std::nullopt;
    const Vector3d shift_m = noise(position_noise_m);
    const Vector3d half_turn = noise(angle_noise_rad / 2);
    const Quaterniond turn(1, half_turn.x(), half_turn.y(), half_turn.z());
    return Pose{truth.position_world + shift_m, (truth.world_from_body * turn).normalized()};
  }

 private:
  /// Uniform, with this standard deviation.
  Vector3d noise(double spread) {
    const double bound = std::sqrt(3.0) * spread;
    return {random_.symmetric(bound), random_.symmetric(bound), random_.symmetric(bound)};
  }

  double sample_s_;
  Random random_;
  double hidden_s_ = 0;
};

}  // namespace eyas::blimp
