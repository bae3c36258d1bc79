#include "eyas/robots/quadrotor/ros/sensor_topics.h"

#include "eyas/bus/cameras.h"
#include "eyas/sim/voxelise_scene.h"

namespace eyas::quadrotor {
namespace {

constexpr const char* body_frame = "base_link";
constexpr const char* optical_frame = "camera_optical";

template <class Pixel>
void send_image(const Publisher<msg::Image>& publish, const msg::Header& header,
                const DepthImage& image, const char* encoding, Pixel (*convert)(float)) {
  std::vector<Pixel> pixels(image.metres.size());
  std::ranges::transform(image.metres, pixels.begin(), convert);
  publish({header, uint32_t(image.height), uint32_t(image.width), encoding, 0,
           uint32_t(image.width * sizeof(Pixel)), Bytes::of(pixels)});
}

uint16_t as_millimetres(float metres) {
  return metres > 0 && metres < 65.535F ? uint16_t(std::lround(metres * 1000)) : 0;
}

float as_metres(float metres) { return metres == 0 ? std::nanf("") : metres; }

bool is_on_surface(const VoxelGrid& grid, const Eigen::Vector3i& cell) {
  if (grid[cell] != Voxel::occupied) return false;
  for (int side = 0; side < 6; ++side) {
    const Eigen::Vector3i next = cell + Eigen::Vector3i::Unit(side / 2) * (side % 2 * 2 - 1);
    if (grid.contains(next) && grid[next] != Voxel::occupied) return true;
  }
  return false;
}

}  // namespace

SensorTopics::SensorTopics(Bus& bus, const Senses& senses, bool millimetres)
    : twist_in_body_(senses.twist_frame == "body"),
      millimetres_(millimetres),
      odometry_(bus.publisher<msg::Odometry>(senses.odometry, Delivery::sensor)),
      camera_info_(bus.publisher<msg::CameraInfo>(senses.camera_info, Delivery::sensor)),
      camera_pose_(bus.publisher<msg::PoseStamped>("depth/pose", Delivery::sensor)),
      depth_(bus.publisher<msg::Image>(senses.depth, Delivery::sensor)),
      transforms_(bus.publisher<msg::TFMessage>("/tf")),
      static_transforms_(bus.publisher<msg::TFMessage>("/tf_static", Delivery::latched)),
      map_(bus.publisher<msg::PointCloud2>("map", Delivery::latched)) {}

void SensorTopics::publish(const Odometry& odometry) const {
  const msg::Header header{odometry.stamp, world_frame};
  const Vector3d velocity = twist_in_body_
                                ? odometry.world_from_body.conjugate() * odometry.velocity_world
                                : odometry.velocity_world;
  odometry_({header,
             body_frame,
             {{odometry.position_world, odometry.world_from_body}},
             {{velocity, odometry.rates_body}}});
  transforms_({{{header, body_frame, {odometry.position_world, odometry.world_from_body}}}});
}

void SensorTopics::publish(const DepthFrame& frame) const {
  const msg::Header header{frame.stamp, optical_frame};
  const Isometry3d& pose = frame.world_from_optical;
  camera_info_(info_of(frame.camera, header));
  camera_pose_(
      {{frame.stamp, world_frame}, {Vector3d(pose.translation()), Quaterniond(pose.linear())}});
  millimetres_ ? send_image(depth_, header, frame.image, "16UC1", as_millimetres)
               : send_image(depth_, header, frame.image, "32FC1", as_metres);
}

void SensorTopics::publish_mounting(Nanoseconds now, const Isometry3d& body_from_optical) const {
  const msg::Transform transform{Vector3d(body_from_optical.translation()),
                                 Quaterniond(body_from_optical.linear())};
  static_transforms_({{{{now, body_frame}, optical_frame, transform}}});
}

void SensorTopics::publish_map(Nanoseconds now, const Site& site) const {
  constexpr double most_voxels = 4e6;
  const double voxel_m = std::max(0.2, std::cbrt(site.bounds.volume() / most_voxels));
  const VoxelGrid grid = voxelise_scene(*site.scene, site.bounds, voxel_m);
  std::vector<Eigen::Vector3f> points;
  for_each_cell(Eigen::Vector3i::Zero(), grid.counts().array() - 1,
                [&](const Eigen::Vector3i& cell) {
                  if (is_on_surface(grid, cell))
                    points.emplace_back(grid.centre_of(cell).cast<float>());
                });
  constexpr uint32_t step = sizeof(Eigen::Vector3f);
  map_({.header = {now, world_frame},
        .width = uint32_t(points.size()),
        .fields = {{"x", 0}, {"y", 4}, {"z", 8}},
        .point_step = step,
        .row_step = uint32_t(step * points.size()),
        .data = Bytes::of(points)});
}

void GoalFormat::describe(Options& options) {
  options.add_choice("goal_message", message, "geometry_msgs/PoseStamped or nav_msgs/Path",
                     {"pose", "path"});
}

Publisher<msg::PoseStamped> GoalFormat::advertise(Bus& bus, const std::string& topic) const {
  if (message == "pose") return bus.publisher<msg::PoseStamped>(topic);
  return [publish = bus.publisher<msg::Path>(topic)](const msg::PoseStamped& goal) {
    publish({goal.header, {goal}});
  };
}

}  // namespace eyas::quadrotor
