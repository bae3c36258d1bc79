#pragma once

#include <array>

// The lattice's inner loops, over one family of trajectories at one time. Like those of
// sim/solid_kernels.h, they are compiled for several instruction sets. Counts are multiples of 8.

namespace eyas::quadrotor {

/// Writes `first_share * first + second_share * second`.
void blend(float first_share, const float* first, float second_share, const float* second,
           int count, float* blended);

/// What it costs to be near something, at one time.
struct Hazard {
  float radius_m;          ///< The robot's.
  float margin_m;          ///< Nearness costs below this gap,
  float touch_m;           ///< and below this one the robot counts partly as touching.
  float nearness_weight;   ///< Of no gap at all.
  float collision_weight;  ///< Of first touching now.
};

/// Points, and the box that they must stay in.
struct FencedPoints {
  std::array<const float*, 3> axes;
  std::array<float, 3> low, high;
};

/// Adds to each point's cost, and raises how far it has `touched`, from 0 to 1. Clearances are no
/// more than the radius and the margin together. Returns whether all have now wholly touched.
bool pay_for_hazard(const Hazard& hazard, const FencedPoints& points, const float* clearances_m,
                    int count, float* touched, float* costs);

}  // namespace eyas::quadrotor
