#include "eyas/identify/logs/standard_topics.h"

#include <algorithm>

namespace eyas {
namespace {

using Columns = decltype(StandardTopic::columns);

std::vector<std::string> members(const std::string& prefix, std::string_view letters) {
  std::vector<std::string> fields;
  for (const char letter : letters) fields.push_back(prefix + letter);
  return fields;
}

std::vector<std::string> elements(const std::string& array, size_t count) {
  std::vector<std::string> fields(count);
  for (size_t i = 0; i < count; ++i) fields[i] = array + '[' + std::to_string(i) + ']';
  return fields;
}

Columns pose(const std::string& position, const std::string& orientation) {
  return {{"position", members(position, "xyz")},
          {"quaternion_xyzw", members(orientation, "xyzw")}};
}

Columns odometry() {
  Columns columns = pose("pose.pose.position.", "pose.pose.orientation.");
  columns.emplace_back("velocity_body", members("twist.twist.linear.", "xyz"));
  columns.emplace_back("rates_body", members("twist.twist.angular.", "xyz"));
  return columns;
}

}  // namespace

const std::vector<StandardTopic>& standard_topics() {
  static const std::vector<StandardTopic> topics{
      {{"nav_msgs/msg/Odometry"}, false, odometry()},
      {{"geometry_msgs/msg/PoseStamped"}, false, pose("pose.position.", "pose.orientation.")},
      {{"geometry_msgs/msg/PoseWithCovarianceStamped"},
       false,
       pose("pose.pose.position.", "pose.pose.orientation.")},
      {{"geometry_msgs/msg/TransformStamped"},
       false,
       pose("transform.translation.", "transform.rotation.")},
      {{"sensor_msgs/msg/Imu"},
       false,
       {{"quaternion_xyzw", members("orientation.", "xyzw")},
        {"rates_body", members("angular_velocity.", "xyz")}}},
      {{"vehicle_local_position", "px4_msgs/msg/VehicleLocalPosition"},
       true,
       {{"position", members("", "xyz")}, {"velocity_world", members("v", "xyz")}}},
      {{"vehicle_attitude", "px4_msgs/msg/VehicleAttitude"},
       true,
       {{"quaternion_wxyz", elements("q", 4)}}},
      {{"vehicle_angular_velocity", "px4_msgs/msg/VehicleAngularVelocity"},
       true,
       {{"rates_body", elements("xyz", 3)}}},
      {{"sensor_combined", "px4_msgs/msg/SensorCombined"},
       true,
       {{"rates_body", elements("gyro_rad", 3)}}},
      {{"actuator_motors", "px4_msgs/msg/ActuatorMotors"}, true, {}, "control"},
      {{"actuator_outputs", "px4_msgs/msg/ActuatorOutputs"}, true, {}, "output"},
  };
  return topics;
}

const StandardTopic* find_standard_topic(const std::string& type) {
  for (const StandardTopic& topic : standard_topics()) {
    if (std::ranges::count(topic.types, type) > 0) return &topic;
  }
  return nullptr;
}

}  // namespace eyas
