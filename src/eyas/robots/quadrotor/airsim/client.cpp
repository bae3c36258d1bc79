#include "eyas/robots/quadrotor/airsim/client.h"

#include <atomic>
#include <semaphore>
#include <thread>
#include <utility>

#include "eyas/io/folders.h"
#include "eyas/robots/quadrotor/airsim/ned.h"
#include "eyas/robots/quadrotor/airsim/rpc.h"
#include "eyas/robots/quadrotor/plant.h"

namespace eyas::quadrotor {

struct Airsim::Connection {
  AirsimOptions options;
  RpcClient rpc{options.host, options.port, options.timeout_s};
  std::binary_semaphore vehicle{1};
  std::atomic<std::thread::id> flier;
  std::atomic<int64_t> steps = 0;
  bool takes_external = true;

  /// For calls that end with the vehicle's name.
  Json call(const std::string& method, Json arguments = Json::array()) {
    arguments.push_back(options.vehicle);
    return rpc.call(method, arguments);
  }

  /// AirSim's calls about cameras end with a flag that Cosys-AirSim's lack.
  Json call_camera(const std::string& method, const Json& first) {
    try {
      if (takes_external) return rpc.call(method, {first, options.vehicle, false});
    } catch (const RpcRefusal&) {
      takes_external = false;
    }
    return rpc.call(method, Json::array({first, options.vehicle}));
  }
};

namespace {

/// The use of AirSim's one vehicle, for as long as this lives.
class Turn {
 public:
  /// Waits for as long as another is flying, which one that waits for this episode never will.
  explicit Turn(Airsim::Connection& airsim) : airsim_(airsim) {
    const std::chrono::duration<double> patience(airsim.options.timeout_s);
    for (int64_t steps = -1;
         !airsim.vehicle.try_acquire_for(steps < 0 ? 0 * patience : patience);) {
      if (airsim.flier.load() == std::this_thread::get_id() ||
          std::exchange(steps, airsim.steps) == airsim.steps) {
        throw InputError("AirSim has one vehicle, so it cannot fly episodes side by side");
      }
    }
    airsim.flier = std::this_thread::get_id();
  }
  ~Turn() {
    airsim_.flier = std::thread::id();
    airsim_.vehicle.release();
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  Airsim::Connection& airsim_;
};

class AirsimPlant final : public Plant {
 public:
  AirsimPlant(std::shared_ptr<Airsim::Connection> connection, const FlightPlan& plan)
      : airsim_(std::move(connection)), plan_(plan), turn_(*airsim_) {
    airsim_->rpc.call("simPause", {false});
    airsim_->rpc.call("reset", Json::array());
    airsim_->call("enableApiControl", {true});
    airsim_->call("armDisarm", {true});
    airsim_->rpc.call("simPause", {true});
    airsim_->call("simSetVehiclePose",
                  {ned::pose_of(plan.start.position(), plan.start.orientation()), true});
    fov_rad_ = radians(
        ned::number(airsim_->call_camera("simGetCameraInfo", airsim_->options.camera).at("fov")));
    // A pose takes effect only as time passes. What it touched before then does not count.
    step(Vector3d::Zero(), 1);
    collided_ = false;
  }

  const State& state() const override { return state_; }
  bool has_collided() const override { return collided_; }

  /// AirSim closes the loop on body rates, and this the one on attitude, with the same balance of
  /// the two as `command` has.
  Eigen::Vector4d advance(const So3Command& command) override {
    const Matrix3d attitude = state_.orientation().toRotationMatrix();
    const Vector3d rates =
        command.rates_in(attitude) -
        command.kr.cwiseQuotient(command.kom).cwiseProduct(command.attitude_error(attitude));
    step(rates, command.force_world.dot(attitude.col(2)) /
                    (plan_.believed_airframe.mass_kg * gravity_mps2));
    return Eigen::Vector4d::Zero();
  }

  void capture(const Isometry3d& /*world_from_body*/, Random& /*random*/,
               DepthFrame& frame) override {
    constexpr int tries = 5;  // AirSim now and then returns an image of no pixels.
    const Json request{{"camera_name", airsim_->options.camera},
                       {"image_type", 1},
                       {"pixels_as_float", true},
                       {"compress", false}};
    frame.image = {};
    for (int i = 0; i < tries; ++i) {
      const Json images = airsim_->call_camera("simGetImages", Json::array({request}));
      if (images.empty()) continue;
      const Json& image = images[0];
      DepthImage depth{int(ned::number(image.at("width"))), int(ned::number(image.at("height"))),
                       image.at("image_data_float")};
      if (depth.width <= 0 || int64_t{depth.width} * depth.height != std::ssize(depth.metres))
        continue;
      frame.camera = Camera::with_field_of_view(depth.width, depth.height, fov_rad_);
      frame.world_from_optical =
          make_pose(ned::rotation(image.at("camera_orientation")) * body_from_forward_optical(),
                    ned::vector(image.at("camera_position")));
      frame.image = std::move(depth);
      return;
    }
  }

 private:
  void step(const Vector3d& rates_body, double thrust_over_weight) {
    const AirsimOptions& options = airsim_->options;
    const Vector3d rates = ned::flip(rates_body);
    const double throttle = std::clamp(thrust_over_weight * options.hover_throttle, 0.0, 1.0);
    // The order outlasts the step, until the next replaces it.
    airsim_->rpc.send("moveByAngleRatesThrottle", {rates.x(), rates.y(), rates.z(), throttle,
                                                   4 * plan_.tick_s(), options.vehicle});
    airsim_->rpc.call("simContinueForTime", {plan_.tick_s()});
    ++airsim_->steps;
    const Json truth = airsim_->call("simGetGroundTruthKinematics");
    state_.position() = ned::vector(truth.at("position"));
    state_.velocity() = ned::vector(truth.at("linear_velocity"));
    state_.orientation() = ned::rotation(truth.at("orientation"));
    state_.rates() = ned::vector(truth.at("angular_velocity"));
    collided_ = airsim_->call("simGetCollisionInfo").at("has_collided");
  }

  std::shared_ptr<Airsim::Connection> airsim_;
  const FlightPlan& plan_;
  Turn turn_;
  double fov_rad_ = 0;
  State state_ = State::Zero();
  bool collided_ = false;
};

}  // namespace

void AirsimOptions::describe(Options& options) {
  options.add("host", host, "Another machine than this needs --trust");
  options.add("port", port, "AirSim's ApiServerPort", {1, 65535});
  options.add("vehicle", vehicle, "Empty for the first");
  options.add("camera", camera, "The name of the depth camera");
  options.add("hover_throttle", hover_throttle, "The vehicle's weight over its full thrust",
              {0.05, 0.95});
  options.add("control_rate_hz", control_rate_hz, "Steps in a simulated second", {15, 1000});
  options.add_vector("map_centre_m", map_centre_m, "Of its voxel grid: north, west, up",
                     {-1e5, 1e5});
  options.add_vector("map_size_m", map_size_m, "In whole metres", {1, 2000});
  options.add("voxel_m", voxel_m, "Of that grid", {0.02, 5});
  options.add("timeout_s", timeout_s, "For an answer", {0.1, 1e5});
}

Airsim::Airsim(const AirsimOptions& options, const Host& host) {
  if (options.host != "127.0.0.1" && options.host != "localhost" && options.host != "::1") {
    host.require_trust("connect to " + options.host);
  }
  connection_ = std::make_shared<Connection>(options);
}

std::shared_ptr<const World> Airsim::map(const fs::path& tasks, double robot_radius_m) const {
  const AirsimOptions& options = connection_->options;
  const TemporaryFolder folder;
  const fs::path path = folder.path() / "airsim.binvox";
  const Eigen::Vector3i size_m = options.map_size_m.array().ceil().cast<int>();
  connection_->rpc.call("simCreateVoxelGrid",
                        {ned::of(options.map_centre_m), size_m.x(), size_m.y(), size_m.z(),
                         options.voxel_m, path.string()});
  if (!fs::exists(path)) {
    throw InputError(
        "AirSim wrote no voxel grid here. If it is on another machine, make one there "
        "with simCreateVoxelGrid, and name that file as `world`");
  }
  return std::make_shared<World>(path, tasks, robot_radius_m,
                                 MapOptions{.shift_m = options.map_centre_m, .binvox = "airsim"});
}

void Airsim::take_over(FlightPlan& plan) const {
  plan.least_control_rate_hz = connection_->options.control_rate_hz;
  plan.camera.latency_s = 0;  // It renders the present only.
  plan.remote_plant = [connection = connection_](const FlightPlan& settled) {
    return std::make_unique<AirsimPlant>(connection, settled);
  };
}

}  // namespace eyas::quadrotor
