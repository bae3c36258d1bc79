#include "eyas/robots/quadrotor/ros/planner_session.h"

#include <chrono>
#include <thread>

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "eyas/core/text.h"
#include "eyas/io/bridge.h"
#include "eyas/robots/quadrotor/onboard/node/odometry_history.h"

namespace eyas::quadrotor {
namespace {

/// Simulated time for which a planner may have no trajectory.
constexpr double longest_silence_s = 3;

constexpr int most_faults_in_flight = 2;
constexpr int most_faults_in_a_row = 6;

/// The planner has died or hung.
struct PlannerFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

int free_port() {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  auto* name = reinterpret_cast<sockaddr*>(&address);
  const bool bound =
      probe >= 0 && bind(probe, name, size) == 0 && getsockname(probe, name, &size) == 0;
  close(probe);
  if (!bound) throw std::runtime_error("there is no free port on loopback for a ROS master");
  return ntohs(address.sin_port);
}

Child::Setup private_ros(const fs::path& folder) {
  const std::string port = std::to_string(free_port());
  return {{{"EYAS_MASTER_PORT", port},
           {"ROS_MASTER_URI", "http://127.0.0.1:" + port},
           {"ROS_IP", "127.0.0.1"},
           {"ROS_HOSTNAME", "127.0.0.1"},
           {"ROS_LOG_DIR", folder}},
          folder / "master.log"};
}

/// A bridge would wait for ever for a master that never answers.
void await_master(const Child& master, const fs::path& log) {
  for (; master.is_running(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
    if (MappedFile(log).text().find("ROS_MASTER_URI=") != std::string_view::npos) return;
  }
  throw InputError("the expert 'ros' needs ROS 1, but roscore did not start: " +
                   std::string(trim(MappedFile(log).text())));
}

/// Without the terminal's escapes for colours and titles.
std::string plain(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const size_t escape = std::min(text.find('\33'), text.size());
    kept += text.substr(0, escape);
    text.remove_prefix(escape);
    text.remove_prefix(std::min(text.find(text.starts_with("\33]") ? '\a' : 'm'), text.size() - 1) +
                       1);
  }
  return kept;
}

}  // namespace

PlannerSession::PlannerSession(PlannerOptions options, Say say)
    : options_(std::move(options)),
      say_(std::move(say)),
      setup_(private_ros(folder_.path())),
      master_(std::string("PYTHONUNBUFFERED=1 exec roscore -p $EYAS_MASTER_PORT"), setup_) {
  await_master(master_, setup_.log);
  setup_.log.replace_filename("planner.log");
}

PlannerSession::Attempt::Attempt(const PlannerOptions& options, const Child::Setup& setup,
                                 const Say& say)
    : bus(connect_to_ros(1, {}, {setup.environment, setup.log.parent_path() / "bridge.log"}, say)),
      clock(bus->publisher<msg::Clock>("/clock")),
      sensors(*bus, options.senses, /*millimetres=*/true),
      goal(options.goal.advertise(*bus, options.senses.goal)),
      planner(options.command, setup) {
  bus->on<BsplineMessage>(
      options.trajectory, Delivery::reliable,
      [this](const BsplineMessage& plan) { spline = std::make_unique<PlannedSpline>(plan); });
}

std::function<Motion(double)> PlannerSession::ask(const Vehicle& vehicle) {
  while (faults_in_flight_ < most_faults_in_flight) {
    try {
      attempt_ ? advance(vehicle, to_seconds(vehicle.odometry().stamp - last_.stamp))
               : start(vehicle);
      if (to_seconds(now_ - attempt_->spline->end()) > longest_silence_s)
        throw PlannerFault("fell silent");
      faults_in_a_row_ = 0;
      return [this](double time_s) {
        Motion motion = attempt_->spline->at(now_ + to_nanoseconds(time_s));
        motion.position -= options_.shift_m;
        return motion;
      };
    } catch (const PlannerFault& fault) {
      const std::string report = fmt::format("the planner {}. {}", fault.what(), last_words());
      attempt_.reset();
      if (++faults_in_a_row_ == most_faults_in_a_row) throw std::runtime_error(report);
      const bool again = ++faults_in_flight_ < most_faults_in_flight;
      say_(report + (again ? "\nIt is restarted." : "\nThe rest of this flight is dropped."));
    }
  }
  return nullptr;
}

void PlannerSession::stop() {
  attempt_.reset();
  faults_in_flight_ = 0;
}

/// The flight stands still meanwhile, though the planner's clock does not.
void PlannerSession::start(const Vehicle& vehicle) {
  const Camera lens = options_.camera.intrinsics();
  const FlightPlan& plan = vehicle.plan();
  for (const auto& [name, value] : {std::pair{"EYAS_FX", lens.fx},
                                    {"EYAS_FY", lens.fy},
                                    {"EYAS_CX", lens.cx},
                                    {"EYAS_CY", lens.cy},
                                    {"EYAS_SPEED_MPS", plan.rules.speed_mps}}) {
    setup_.environment[name] = fmt::format("{:.6f}", value);
  }
  attempt_ = std::make_unique<Attempt>(options_, setup_, say_);
  await_connections();

  last_ = vehicle.odometry();
  const double frame_s = 1 / plan.camera.rate_hz;
  for (const Nanoseconds warm = now_ + to_nanoseconds(options_.warm_up_s); now_ <= warm;) {
    advance(vehicle, frame_s);
  }
  attempt_->spline.reset();
  attempt_->goal(goal_message(now_, plan.site.route.goal_world + options_.shift_m));
  for (const Nanoseconds asked = now_; !attempt_->spline;) {
    if (to_seconds(now_ - asked) > longest_silence_s) throw PlannerFault("gave no trajectory");
    advance(vehicle, options_.step_s);
  }
}

void PlannerSession::await_connections() {
  constexpr double pause_s = 0.02;
  const Senses& senses = options_.senses;
  int pauses = 0;
  for (const std::string& topic : {options_.trajectory, senses.odometry, senses.goal}) {
    while (attempt_->bus->peers(topic) == 0) {
      if (!attempt_->planner.is_running()) throw PlannerFault("ended as it started");
      if (++pauses * pause_s > options_.timeout_s)
        throw PlannerFault("never connected to " + topic);
      attempt_->clock({now_ += to_nanoseconds(pause_s)});
      attempt_->bus->poll(pause_s);
    }
  }
}

void PlannerSession::advance(const Vehicle& vehicle, double duration_s) {
  const Odometry& target = vehicle.odometry();
  OdometryHistory way(duration_s + 1);
  way.add(last_);
  way.add(target);
  const int steps = int(std::ceil(duration_s / options_.step_s - 1e-6));
  for (int step = 1; step <= steps; ++step) {
    now_ += to_nanoseconds(duration_s / steps);
    Odometry odometry = way.at(last_.stamp + (target.stamp - last_.stamp) * step / steps);
    odometry.stamp = now_;
    odometry.position_world += options_.shift_m;
    attempt_->sensors.publish(odometry);
    if (step == steps) {
      const DepthCamera& camera = options_.camera;
      DepthFrame frame{now_, {}, camera.intrinsics(), odometry.pose() * camera.body_from_optical()};
      Random unused(0, Purpose::training);
      camera.capture(*vehicle.plan().site.scene, odometry_of(vehicle.state()).pose(), unused,
                     frame.image);
      attempt_->sensors.publish(frame);
    }
    attempt_->clock({now_});
    let_it_think();
  }
  last_ = target;
}

/// A planner never says that it has finished, but it does come to rest.
void PlannerSession::let_it_think() {
  constexpr auto timers_notice = std::chrono::microseconds(1200);  // roscpp looks each millisecond.
  const bool connected =
      attempt_->bus->peers(options_.senses.odometry) > 0;  // By now all has been passed on.
  if (!connected || !attempt_->planner.is_running()) throw PlannerFault("died");
  std::this_thread::sleep_for(timers_notice);
  if (!attempt_->planner.await_rest(options_.timeout_s)) throw PlannerFault("hung");
  attempt_->bus->poll(0);
}

std::string PlannerSession::last_words() const {
  constexpr size_t most_bytes = 400;
  const MappedFile log(setup_.log);
  const std::string text(trim(plain(log.text())));
  if (text.empty()) return "It printed nothing.";
  return "The last that it printed:\n" +
         text.substr(std::max(text.size(), most_bytes) - most_bytes);
}

}  // namespace eyas::quadrotor
