#include "eyas/bus/cameras.h"
#include "eyas/io/jpeg.h"
#include "eyas/robots/duckiebot/onboard/lane_follower.h"
#include "nodes/nodes.h"

namespace eyas::duckiebot {
namespace {

struct LanePoseMessage {
  static constexpr MessageName type{"duckietown_msgs/LanePose", "382fe0e0d5dea7350bfa93535592e68a",
                                    "int32 NORMAL=0\nint32 ERROR=1\n"};
  msg::Header header;
  float d = 0, d_ref = 0, phi = 0, phi_ref = 0;
  std::array<float, 4> d_phi_covariance{};
  float curvature = 0, curvature_ref = 0, v_ref = 0;
  int32_t status = 0;
  bool in_lane = true;
  EYAS_FIELDS(header, d, d_ref, phi, phi_ref, d_phi_covariance, curvature, curvature_ref, v_ref,
              status, in_lane)
};

struct CarCommand {
  static constexpr MessageName type{"duckietown_msgs/Twist2DStamped",
                                    "3fc0942a3082e78d7ded4a58ea1e2d0c"};
  msg::Header header;
  float v = 0, omega = 0;
  EYAS_FIELDS(header, v, omega)
};

struct NodeOptions {
  FollowerOptions follower;
  std::string image = "camera_node/image/compressed";
  std::string camera_info = "camera_node/camera_info";
  std::string lane_pose = "lane_filter_node/lane_pose";
  std::string car_cmd = "lane_controller_node/car_cmd";
  bool drive = false;
  double speed_mps = 0.15;
  std::vector<double> homography;

  void describe(Options& options) {
    options.add("topics.image", image, "Of the camera's JPEG frames");
    options.add("topics.camera_info", camera_info, "Read only with a homography");
    options.add("topics.lane_pose", lane_pose, "Of the LanePose");
    options.add("topics.car_cmd", car_cmd, "Of the Twist2DStamped");
    options.add("drive", drive, "Steer too, in place of lane_controller_node");
    options.add("speed_mps", speed_mps, "The true speed to drive at");
    options.add("homography", homography, "The nine numbers of the robot's extrinsic calibration");
    options.add_group("controller", follower.controller);
    options.add_group("motors", follower.motors);
  }
};

class LaneNode final : public BusNode {
 public:
  LaneNode(Policy policy, NodeOptions options, Bus& bus, NodeClock clock)
      : policy_(std::move(policy)),
        options_(std::move(options)),
        clock_(std::move(clock)),
        follower_(options_.follower, options_.speed_mps),
        publish_pose_(bus.publisher<LanePoseMessage>(options_.lane_pose)),
        publish_command_(bus.publisher<CarCommand>(options_.car_cmd)),
        status_(bus, "eyas/status") {
    if (options_.homography.empty()) {
      view_.emplace(options_.follower.view, std::nullopt);
    } else {
      bus.on<msg::CameraInfo>(options_.camera_info, Delivery::sensor,
                              [this](const msg::CameraInfo& info) { calibrate(info); });
    }
    bus.on<msg::CompressedImage>(options_.image, Delivery::sensor,
                                 [this](const msg::CompressedImage& image) { take(image); });
    status_.set("waiting for an image");
  }

  double rate_hz() const override { return 10; }

  void tick() override {
    if (arrived_ && is_stale(*arrived_)) stop("images have stopped");
  }

 private:
  bool is_stale(Nanoseconds time) const {
    return std::abs(to_seconds(clock_() - time)) > options_.follower.timeout_s;
  }

  void calibrate(const msg::CameraInfo& info) {
    if (view_) return;
    using Projection = Eigen::Matrix<double, 3, 4, Eigen::RowMajor>;
    view_.emplace(options_.follower.view,
                  Rig::from_homography(camera_of(info), Projection(info.p.data()).leftCols<3>(),
                                       Matrix3d(options_.homography.data()).transpose()));
  }

  void take(const msg::CompressedImage& image) try {
    arrived_ = clock_();
    if (!view_) return stop("no usable CameraInfo has come");
    if (is_stale(image.header.stamp)) return stop("the image is stale");
    if (!follower_.look(clock_(), view_->cut(decode_jpeg(image.data.view)))) {
      return stop("the image is blank");
    }
    const Command command = follower_.follow(policy_.act(follower_.observation()));
    if (command.lane) {
      LanePoseMessage pose{image.header};
      pose.d = float(command.lane->d_m);
      pose.phi = float(command.lane->phi_rad);
      pose.curvature = float(command.lane->curvature_per_m());
      publish_pose_(pose);
    }
    if (options_.drive) {
      const Twist twist = command.wheels.car_command();
      publish_command_({image.header, float(twist.v_mps), float(twist.omega_radps)});
    }
    status_.set(options_.drive ? "driving" : "estimating the lane pose");
  } catch (const std::runtime_error& error) {
    stop(error.what());
  }

  /// Even when it does not drive: the stock controller acts only on a pose, so without one it would
  /// leave the wheels turning.
  void stop(const std::string& cause) {
    follower_.stop(clock_());
    publish_command_({{clock_(), ""}});
    status_.set("stopped: " + cause);
  }

  Policy policy_;
  NodeOptions options_;
  NodeClock clock_;
  LaneFollower follower_;
  std::optional<View> view_;
  std::optional<Nanoseconds> arrived_;
  Publisher<LanePoseMessage> publish_pose_;
  Publisher<CarCommand> publish_command_;
  StatusTopic status_;
};

}  // namespace

std::unique_ptr<BusNode> make_node(const Policy& policy, const Settings& settings, Bus& bus,
                                   NodeClock clock) {
  NodeOptions options{FollowerOptions::from(policy.settings())};
  Options::of(options).apply(settings);
  if (!options.follower.estimates_pose() && !options.drive) {
    throw InputError(
        "this policy gives the wheels' duties and no lane pose, so it needs drive=true");
  }
  if (!options.homography.empty() && options.homography.size() != 9) {
    throw InputError("homography must be a list of 9 numbers");
  }
  return std::make_unique<LaneNode>(policy, options, bus, std::move(clock));
}

}  // namespace eyas::duckiebot
