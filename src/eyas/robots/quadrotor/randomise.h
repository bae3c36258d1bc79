#pragma once

#include "eyas/robots/quadrotor/flight.h"

namespace eyas::quadrotor {

/// How the flights that a policy learns from differ from the recipe, and from each other.
struct Randomisation {
  double clutter = 0.8;
  double airframe = 0.25;
  double camera = 0.6;
  double start = 0.5;

  void describe(Options& options);

  void vary(Airframe& nominal, Random& random) const;
  void vary(DepthCamera& nominal, Random& random) const;
  void vary_start(FlightPlan& plan, Random& random) const;
};

/// A speed in the policy's range, weighted toward where there is most to learn.
double draw_speed(const OnboardOptions& onboard, Random& random);

}  // namespace eyas::quadrotor
