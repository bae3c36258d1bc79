#pragma once

#include "eyas/bus/relay.h"
#include "eyas/io/child.h"

namespace eyas {

/// A bus on ROS 1 or ROS 2, through the program `eyas_ros1` or `eyas_ros2`, which must be on PATH.
/// `arguments` are ROS 1's remappings. It waits for ROS 1's master. Throws InputError.
std::shared_ptr<Bus> connect_to_ros(int version, const std::vector<std::string>& arguments,
                                    const Child::Setup& setup, const Say& say);

}  // namespace eyas
