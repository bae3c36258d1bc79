#include "eyas/robots/quadrotor/airsim/server.h"

#include <chrono>

#include "eyas/robots/quadrotor/airsim/files.h"
#include "eyas/robots/quadrotor/airsim/multirotor.h"
#include "eyas/robots/quadrotor/airsim/ned.h"
#include "eyas/robots/quadrotor/airsim/rpc.h"

namespace eyas::quadrotor {
namespace {

using WallClock = std::chrono::steady_clock;
using ned::number;

struct ServerOptions {
  std::string host = "127.0.0.1";
  int port = 41451;
  int width = 256;
  int height = 144;
  double rate = 1;

  void describe(Options& options) {
    options.add("host", host, "The address to listen on. Whoever reaches it can fly");
    options.add("port", port, "0 takes any that is free", {0, 65535});
    options.add("width", width, "Of the depth images", {8, 2048});
    options.add("height", height, "Of the depth images", {2, 2048});
    options.add("rate", rate, "Simulated seconds in a real one, as AirSim's ClockSpeed",
                {0.01, 100});
  }
};

/// AirSim's multirotor API. Places cross it about `origin_world_`.
class Server {
 public:
  Server(FlightPlan plan, const ServerOptions& options)
      : options_(options), origin_world_(airsim_origin(plan)), vehicle_(std::move(plan)) {
    add_world_calls();
    add_state_calls();
    add_orders();
    reset();
  }

  void call(const std::string& method, const Json& arguments, const Reply& reply) {
    if (queries_.contains(method)) return reply(queries_.at(method)(arguments));
    if (!orders_.contains(method)) throw InputError("this call is not one that Eyas answers");
    if (!api_control_) throw InputError("API control is off: call enableApiControl");
    Order order = orders_.at(method)(arguments);
    finish(false);
    order_ = {std::move(order), vehicle_.time_s(), reply};
  }

  void keep_up() {
    constexpr double longest_catch_up_s = 0.25;
    const auto now = WallClock::now();
    const double passed_s =
        std::chrono::duration<double>(now - std::exchange(kept_up_, now)).count();
    if (!paused_) run_for(std::min(passed_s, longest_catch_up_s) * options_.rate);
  }

 private:
  /// `fly` flies one tick, and returns whether that fulfils the order.
  struct Order {
    std::function<bool()> fly;
    double limit_s;
    bool timed = false;  ///< Lasting until the limit is what fulfils it.
  };
  struct Underway {
    Order order;
    double since_s;
    Reply reply;
  };

  void reset() {
    finish(false);
    vehicle_.place(origin_world_, vehicle_.plan().start.orientation());
    vehicle_.armed = true;
    vehicle_.contact.reset();
    api_control_ = false;
  }

  void finish(bool fulfilled) {
    if (const auto ended = std::exchange(order_, std::nullopt)) ended->reply(fulfilled);
  }

  void run_for(double duration_s) {
    const double tick_s = vehicle_.plan().tick_s();
    const int64_t ticks = std::llround((owed_s_ + duration_s) / tick_s);
    owed_s_ += duration_s - double(ticks) * tick_s;
    for (int64_t tick = 0; tick < ticks; ++tick) {
      if (!order_) {
        vehicle_.tick();
      } else if (order_->order.fly()) {
        finish(true);
      } else if (vehicle_.time_s() - order_->since_s > order_->order.limit_s - tick_s / 2) {
        finish(order_->order.timed);
      }
    }
  }

  /// For a call that has no result.
  void add_action(const std::string& method, const std::function<void(const Json&)>& act) {
    queries_[method] = [act](const Json& arguments) { return act(arguments), Json(); };
  }

  void add_world_calls() {
    queries_["ping"] = [](const Json&) { return true; };
    queries_["getServerVersion"] =
        queries_["getMinRequiredClientVersion"] = [](const Json&) { return 1; };
    queries_["listVehicles"] = [](const Json&) { return Json::array({"SimpleFlight"}); };
    add_action("reset", [this](const Json&) { reset(); });
    add_action("cancelLastTask", [this](const Json&) { finish(false); });
    add_action("enableApiControl", [this](const Json& in) { api_control_ = in.at(0); });
    queries_["isApiControlEnabled"] = [this](const Json&) { return api_control_; };
    queries_["armDisarm"] = [this](const Json& in) { return vehicle_.armed = in.at(0), true; };
    add_action("simPause", [this](const Json& in) { paused_ = in.at(0); });
    queries_["simIsPaused"] = [this](const Json&) { return paused_; };
    add_action("simContinueForTime", [this](const Json& in) {
      if (!Range{0, 600}.contains(number(in.at(0)))) throw InputError("give from 0 to 600 s");
      run_for(in[0]);
      paused_ = true;
    });
    queries_["simCreateVoxelGrid"] = [this](const Json& in) {
      const fs::path path = in.at(5).get<std::string>();
      if (extension_of(path) != ".binvox") throw InputError("the file's name must end in .binvox");
      const Vector3d size_m(number(in[1]), number(in[2]), number(in[3]));
      write_file(path, airsim_binvox(*vehicle_.plan().site.scene,
                                     origin_world_ + ned::vector(in[0]), size_m, number(in[4])));
      return true;
    };
  }

  void add_state_calls() {
    queries_["simGetVehiclePose"] = [this](const Json&) { return pose(); };
    add_action("simSetVehiclePose", [this](const Json& in) {
      // To AirSim, NaN means no change.
      const auto given = [&](const char* part) {
        return !std::isnan(in.at(0).at(part).at("x_val").get<double>());
      };
      const State state = vehicle_.state();
      vehicle_.place(given("position") ? origin_world_ + ned::vector(in[0]["position"])
                                       : Vector3d(state.position()),
                     given("orientation") ? ned::rotation(in[0]["orientation"])
                                          : Quaterniond(state.orientation()));
    });
    queries_["simGetGroundTruthKinematics"] = [this](const Json&) { return kinematics(); };
    queries_["simGetCollisionInfo"] = [this](const Json&) {
      Json info = collision();
      vehicle_.contact.reset();
      return info;
    };
    queries_["getMultirotorState"] = [this](const Json&) {
      return Json{{"collision", collision()},
                  {"kinematics_estimated", kinematics()},
                  {"gps_location", {{"latitude", 0.0}, {"longitude", 0.0}, {"altitude", 0.0}}},
                  {"timestamp", to_nanoseconds(vehicle_.time_s())},
                  {"landed_state", vehicle_.is_landed() ? 0 : 1},
                  {"rc_data", {{"is_initialized", false}, {"is_valid", false}}}};
    };
    queries_["simGetCameraInfo"] = [this](const Json&) {
      return Json{{"pose", camera_pose()}, {"fov", vehicle_.plan().camera.fov_deg}};
    };
    queries_["simGetImages"] = [this](const Json& in) {
      if (in.at(0).size() > 8) throw InputError("ask for at most 8 images at once");
      Json images = Json::array();
      for (const Json& request : in[0]) images.push_back(image(request));
      return images;
    };
  }

  void add_orders() {
    const auto here = [this] { return Vector3d(vehicle_.state().position()); };
    orders_["takeoff"] = [=, this](const Json& in) {
      return go_to(here() + Vector3d(0, 0, takeoff_m), 1, in.at(0), {});
    };
    orders_["land"] = [this](const Json& in) {
      return Order{[this] { return vehicle_.fly_at({0, 0, -0.7}, {}), vehicle_.is_landed(); },
                   limit(in.at(0))};
    };
    orders_["hover"] = [this](const Json&) {
      return Order{[this] { return vehicle_.tick(), vehicle_.state().velocity().norm() < 0.1; },
                   10};
    };
    orders_["moveToPosition"] = [this](const Json& in) {
      const Heading heading = heading_of(in.at(5), in.at(6));
      return go_to(origin_world_ + triple(in), number(in[3]), in[4], heading);
    };
    orders_["moveToZ"] = [=, this](const Json& in) {
      const Heading heading = heading_of(0, in.at(3));
      return go_to({here().x(), here().y(), origin_world_.z() - number(in[0])}, number(in[1]),
                   in[2], heading);
    };
    orders_["moveByVelocity"] = [this](const Json& in) {
      const Heading heading = heading_of(in.at(4), in.at(5));
      return keep_on(in[3],
                     [=, this, velocity = triple(in)] { vehicle_.fly_at(velocity, heading); });
    };
    orders_["moveByVelocityZ"] = [=, this](const Json& in) {
      const Heading heading = heading_of(in.at(4), in.at(5));
      return keep_on(in[3], [=, this, wanted = triple(in)] {
        const double climb_mps = std::clamp(origin_world_.z() + wanted.z() - here().z(), -2.0, 2.0);
        vehicle_.fly_at({wanted.x(), wanted.y(), climb_mps}, heading);
      });
    };
    orders_["moveByAngleRatesThrottle"] = [this](const Json& in) {
      const double thrust = std::clamp(number(in.at(3)), 0.0, 1.0) / airsim_hover_throttle;
      return keep_on(in.at(4),
                     [=, this, rates = triple(in)] { vehicle_.fly_rates(rates, thrust); });
    };
  }

  using Heading = Multirotor::Heading;
  static constexpr double takeoff_m = 2;

  static Vector3d triple(const Json& in) {
    return ned::flip({number(in.at(0)), number(in.at(1)), number(in.at(2))});
  }

  /// Clients give 3e38 s for no limit.
  static double limit(const Json& seconds) { return std::fmin(seconds.get<double>(), 1e6); }

  static Heading heading_of(const Json& drivetrain, const Json& mode) {
    const double angle_rad = -radians(number(mode.at("yaw_or_rate")));
    if (mode.at("is_rate")) return {.rate_radps = angle_rad};
    return {.yaw_rad = angle_rad, .from_track = drivetrain == 1};
  }

  Order go_to(const Vector3d& goal_world, double speed_mps, const Json& timeout,
              const Heading& heading) {
    constexpr double arrival_m = 0.05;
    if (speed_mps <= 0) throw InputError("the velocity must be positive");
    return {[=, this] {
              vehicle_.fly_to(goal_world, speed_mps, heading);
              return (vehicle_.state().position() - goal_world).norm() < arrival_m;
            },
            limit(timeout)};
  }

  static Order keep_on(const Json& duration, const std::function<void()>& fly) {
    return {[fly] { return fly(), false; }, limit(duration), /*timed=*/true};
  }

  Json pose() const {
    return ned::pose_of(vehicle_.state().position() - origin_world_,
                        vehicle_.state().orientation());
  }

  Json kinematics() const {
    Json json = pose();
    json["linear_velocity"] = ned::of(Vector3d(vehicle_.state().velocity()));
    json["angular_velocity"] = ned::of(Vector3d(vehicle_.state().rates()));
    json["linear_acceleration"] = ned::of(vehicle_.acceleration_world());
    json["angular_acceleration"] = ned::of(vehicle_.angular_acceleration_body());
    return json;
  }

  Json collision() const {
    const auto contact =
        vehicle_.contact.value_or(Multirotor::Contact{0, origin_world_, Vector3d::Zero()});
    const Vector3d position = contact.position_world - origin_world_;
    const Vector3d impact = position - vehicle_.plan().rules.robot_radius_m * contact.normal_world;
    return {{"has_collided", vehicle_.contact.has_value()},
            {"penetration_depth", 0.0},
            {"time_stamp", to_nanoseconds(contact.time_s)},
            {"normal", ned::of(contact.normal_world)},
            {"impact_point", ned::of(impact)},
            {"position", ned::of(position)},
            {"object_name", vehicle_.contact ? "world" : ""},
            {"object_id", -1}};
  }

  Isometry3d world_from_optical() const {
    return odometry_of(vehicle_.state()).pose() * vehicle_.plan().camera.body_from_optical();
  }

  /// An AirSim camera looks along its own x.
  Json camera_pose() const {
    const Isometry3d optical = world_from_optical();
    return ned::pose_of(optical.translation() - origin_world_,
                        Quaterniond(optical.linear() * body_from_forward_optical().transpose()));
  }

  Json image(const Json& request) const {
    constexpr double range_m = 100;
    constexpr float sky_m = 65504;  // The greatest half float, in which Unreal renders depth.
    const int type = int(number(request.at("image_type")));
    if ((type != 1 && type != 2) || !request.at("pixels_as_float")) {
      throw InputError("Eyas renders DepthPlanar and DepthPerspective, with pixels_as_float");
    }
    const Camera camera = Camera::with_field_of_view(options_.width, options_.height,
                                                     radians(vehicle_.plan().camera.fov_deg));
    std::vector<float> depth_m(camera.pixel_count());
    vehicle_.plan().site.scene->render(camera, world_from_optical(), range_m, depth_m);
    for (int i = 0; i < camera.pixel_count(); ++i) {
      const Eigen::Vector2d pixel(i % camera.width, i / camera.width);
      if (type == 2) depth_m[i] *= float(camera.unproject(pixel).homogeneous().norm());
      depth_m[i] = std::min(depth_m[i], sky_m);
    }
    const Json place = camera_pose();
    Json response{{"image_data_uint8", Json::binary({})},
                  {"camera_position", place["position"]},
                  {"camera_orientation", place["orientation"]},
                  {"camera_name", request.at("camera_name")},
                  {"time_stamp", to_nanoseconds(vehicle_.time_s())},
                  {"message", ""},
                  {"pixels_as_float", true},
                  {"compress", false},
                  {"width", camera.width},
                  {"height", camera.height},
                  {"image_type", type}};
    response["image_data_float"] = depth_m;
    return response;
  }

  ServerOptions options_;
  Vector3d origin_world_;
  Multirotor vehicle_;
  std::map<std::string, std::function<Json(const Json&)>> queries_;
  std::map<std::string, std::function<Order(const Json&)>> orders_;

  std::optional<Underway> order_;
  bool api_control_ = false;
  bool paused_ = false;
  double owed_s_ = 0;
  WallClock::time_point kept_up_ = WallClock::now();
};

}  // namespace

void serve_airsim(FlightPlan plan, const Settings& settings, const Say& say) {
  ServerOptions options;
  Options view;
  view.add_group("serve", options);
  view.apply(settings);
  Server server(std::move(plan), options);
  serve_rpc(options.host, options.port,
            {std::bind_front(&Server::call, &server), [&] { server.keep_up(); }, say});
}

}  // namespace eyas::quadrotor
