#pragma once

#include "eyas/bus/schema.h"
#include "eyas/core/frames.h"
#include "eyas/core/time.h"

// The standard messages of ROS 1 and ROS 2 that Eyas speaks, field for field.

namespace eyas::msg {

struct Time {
  static constexpr MessageName type{"builtin_interfaces/Time"};
  int32_t sec = 0;
  uint32_t nanosec = 0;

  Time() = default;
  Time(Nanoseconds time) : sec(int32_t(time / second)), nanosec(uint32_t(time % second)) {}
  operator Nanoseconds() const { return sec * second + nanosec; }
  EYAS_FIELDS(sec, nanosec)

 private:
  static constexpr Nanoseconds second = 1'000'000'000;
};

struct Duration : Time {
  static constexpr MessageName type{"builtin_interfaces/Duration"};
};

struct Header {
  static constexpr MessageName type{"std_msgs/Header"};
  Time stamp;
  std::string frame_id;

  /// No name is taken for any frame. tf once allowed a leading slash, and some nodes still send it.
  bool is_in(const std::string& frame) const {
    return frame_id.empty() || frame_id == frame || '/' + frame_id == frame ||
           frame_id == '/' + frame;
  }

  template <class Visitor>
  void visit(Visitor& visitor) {
    uint32_t seq = 0;
    if (visitor.wire() == Wire::ros1) visitor.fields("seq", seq);
    visitor.fields("stamp, frame_id", stamp, frame_id);
  }
};

struct String {
  static constexpr MessageName type{"std_msgs/String", "992ce8a1687cec8c8bd883ec73ca41d1"};
  std::string data;
  EYAS_FIELDS(data)
};

struct MultiArrayDimension {
  static constexpr MessageName type{"std_msgs/MultiArrayDimension"};
  std::string label;
  uint32_t size = 0, stride = 0;
  EYAS_FIELDS(label, size, stride)
};

struct MultiArrayLayout {
  static constexpr MessageName type{"std_msgs/MultiArrayLayout"};
  std::vector<MultiArrayDimension> dim;
  uint32_t data_offset = 0;
  EYAS_FIELDS(dim, data_offset)
};

struct Float64MultiArray {
  static constexpr MessageName type{"std_msgs/Float64MultiArray",
                                    "4b7d974086d4060e7db4613a7e6c3ba4"};
  MultiArrayLayout layout;
  std::vector<double> data;
  EYAS_FIELDS(layout, data)
};

struct Clock {
  static constexpr MessageName type{"rosgraph_msgs/Clock", "a9c97c1d230cfc112e270351a944ee47"};
  Time clock;
  EYAS_FIELDS(clock)
};

struct Vector3 {
  static constexpr MessageName type{"geometry_msgs/Vector3"};
  double x = 0, y = 0, z = 0;

  Vector3() = default;
  Vector3(const Vector3d& vector) : x(vector.x()), y(vector.y()), z(vector.z()) {}
  Vector3d vector() const { return {x, y, z}; }
  EYAS_FIELDS(x, y, z)
};

struct Point : Vector3 {
  static constexpr MessageName type{"geometry_msgs/Point"};
  using Vector3::Vector3;
};

struct Quaternion {
  static constexpr MessageName type{"geometry_msgs/Quaternion"};
  double x = 0, y = 0, z = 0, w = 1;

  Quaternion() = default;
  Quaternion(const Quaterniond& turn) : x(turn.x()), y(turn.y()), z(turn.z()), w(turn.w()) {}
  Quaterniond rotation() const { return {w, x, y, z}; }
  EYAS_FIELDS(x, y, z, w)
};

struct Pose {
  static constexpr MessageName type{"geometry_msgs/Pose"};
  Point position;
  Quaternion orientation;
  EYAS_FIELDS(position, orientation)
};

struct PoseStamped {
  static constexpr MessageName type{"geometry_msgs/PoseStamped",
                                    "d3812c3cbc69362b77dc0b19b345f8f5"};
  Header header;
  Pose pose;
  EYAS_FIELDS(header, pose)
};

struct Twist {
  static constexpr MessageName type{"geometry_msgs/Twist"};
  Vector3 linear, angular;
  EYAS_FIELDS(linear, angular)
};

struct PoseWithCovariance {
  static constexpr MessageName type{"geometry_msgs/PoseWithCovariance"};
  Pose pose;
  std::array<double, 36> covariance{};
  EYAS_FIELDS(pose, covariance)
};

struct TwistWithCovariance {
  static constexpr MessageName type{"geometry_msgs/TwistWithCovariance"};
  Twist twist;
  std::array<double, 36> covariance{};
  EYAS_FIELDS(twist, covariance)
};

struct Transform {
  static constexpr MessageName type{"geometry_msgs/Transform"};
  Vector3 translation;
  Quaternion rotation;
  EYAS_FIELDS(translation, rotation)
};

struct TransformStamped {
  static constexpr MessageName type{"geometry_msgs/TransformStamped"};
  Header header;
  std::string child_frame_id;
  Transform transform;
  EYAS_FIELDS(header, child_frame_id, transform)
};

struct TFMessage {
  static constexpr MessageName type{"tf2_msgs/TFMessage", "94810edda583a504dfda3829e70d7eec"};
  std::vector<TransformStamped> transforms;
  EYAS_FIELDS(transforms)
};

struct Odometry {
  static constexpr MessageName type{"nav_msgs/Odometry", "cd5e73d190d741a2f92e81eda573aca7"};
  Header header;
  std::string child_frame_id;
  PoseWithCovariance pose;
  TwistWithCovariance twist;
  EYAS_FIELDS(header, child_frame_id, pose, twist)
};

struct Path {
  static constexpr MessageName type{"nav_msgs/Path", "6227e2b7e9cce15051f669a5e197bbf7"};
  Header header;
  std::vector<PoseStamped> poses;
  EYAS_FIELDS(header, poses)
};

struct Image {
  static constexpr MessageName type{"sensor_msgs/Image", "060021388200f6f0f447d0fcd9c64743"};
  Header header;
  uint32_t height = 0, width = 0;
  std::string encoding;
  uint8_t is_bigendian = 0;
  uint32_t step = 0;
  Bytes data;
  EYAS_FIELDS(header, height, width, encoding, is_bigendian, step, data)
};

struct CompressedImage {
  static constexpr MessageName type{"sensor_msgs/CompressedImage",
                                    "8f7a12909da2c9d3332d540a0977563f"};
  Header header;
  std::string format;
  Bytes data;
  EYAS_FIELDS(header, format, data)
};

struct RegionOfInterest {
  static constexpr MessageName type{"sensor_msgs/RegionOfInterest"};
  uint32_t x_offset = 0, y_offset = 0, height = 0, width = 0;
  bool do_rectify = false;
  EYAS_FIELDS(x_offset, y_offset, height, width, do_rectify)
};

struct CameraInfo {
  static constexpr MessageName type{"sensor_msgs/CameraInfo", "c9a58c1b0b154e0e6da7578cb991d214"};
  Header header;
  uint32_t height = 0, width = 0;
  std::string distortion_model;
  std::vector<double> d;
  std::array<double, 9> k{}, r{};
  std::array<double, 12> p{};
  uint32_t binning_x = 0, binning_y = 0;
  RegionOfInterest roi;

  template <class Visitor>
  void visit(Visitor& visitor) {
    visitor.fields("header, height, width, distortion_model", header, height, width,
                   distortion_model);
    visitor.fields(visitor.wire() == Wire::ros1 ? "D, K, R, P" : "d, k, r, p", d, k, r, p);
    visitor.fields("binning_x, binning_y, roi", binning_x, binning_y, roi);
  }
};

struct PointField {
  static constexpr MessageName type{
      "sensor_msgs/PointField", "",
      "uint8 INT8=1\nuint8 UINT8=2\nuint8 INT16=3\nuint8 UINT16=4\nuint8 INT32=5\nuint8 UINT32=6\n"
      "uint8 FLOAT32=7\nuint8 FLOAT64=8\n"};
  std::string name;
  uint32_t offset = 0;
  uint8_t datatype = 7;
  uint32_t count = 1;
  EYAS_FIELDS(name, offset, datatype, count)
};

struct PointCloud2 {
  static constexpr MessageName type{"sensor_msgs/PointCloud2", "1158d486dd51d683ce2f1be655c3c181"};
  Header header;
  uint32_t height = 1, width = 0;
  std::vector<PointField> fields;
  bool is_bigendian = false;
  uint32_t point_step = 0, row_step = 0;
  Bytes data;
  bool is_dense = true;
  EYAS_FIELDS(header, height, width, fields, is_bigendian, point_step, row_step, data, is_dense)
};

struct MultiDOFJointTrajectoryPoint {
  static constexpr MessageName type{"trajectory_msgs/MultiDOFJointTrajectoryPoint"};
  std::vector<Transform> transforms;
  std::vector<Twist> velocities, accelerations;
  Duration time_from_start;
  EYAS_FIELDS(transforms, velocities, accelerations, time_from_start)
};

struct MultiDOFJointTrajectory {
  static constexpr MessageName type{"trajectory_msgs/MultiDOFJointTrajectory",
                                    "ef145a45a5f47b77b7f5cdde4b16c942"};
  Header header;
  std::vector<std::string> joint_names;
  std::vector<MultiDOFJointTrajectoryPoint> points;
  EYAS_FIELDS(header, joint_names, points)
};

}  // namespace eyas::msg
