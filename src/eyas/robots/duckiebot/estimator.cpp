#include "eyas/robots/duckiebot/estimator.h"

namespace eyas::duckiebot {

void require_pose(const FollowerOptions& options) {
  if (options.estimates_pose()) return;
  throw InputError("this needs a policy that estimates the lane pose, but onboard.action is " +
                   options.action);
}

Array input_of(const ColourImage& picture) {
  Array input(Dtype::uint8, {3, picture.height, picture.width});
  normalise(picture, input);
  return input;
}

LanePose estimate(const Policy& policy, const ColourImage& picture) {
  return LanePose::decode(policy.act({{"view", input_of(picture)}}));
}

}  // namespace eyas::duckiebot
