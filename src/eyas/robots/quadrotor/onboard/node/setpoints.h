#pragma once

#include "eyas/bus/bus.h"
#include "eyas/robots/quadrotor/onboard/tracker.h"

// A set-point in each of the messages that position controllers read.

namespace eyas::quadrotor {

struct StampedSetpoint {
  Nanoseconds stamp = 0;
  std::string frame;
  Setpoint setpoint;
};

/// The first, `auto`, is `kr` on ROS 1 and `trajectory` on ROS 2.
const std::vector<std::string>& setpoint_formats();

Publisher<StampedSetpoint> advertise_setpoints(Bus& bus, const std::string& topic,
                                               const std::string& format);

/// Leaves out a set-point that is not finite or not whole.
void subscribe_to_setpoints(Bus& bus, const std::string& topic, const std::string& format,
                            const Publisher<StampedSetpoint>& handle);

}  // namespace eyas::quadrotor
