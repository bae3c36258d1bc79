#include "eyas/robots/blimp/stand_in.h"

#include <algorithm>
#include <deque>

#include "eyas/robots/blimp/dynamics.h"

namespace eyas::blimp {
namespace {

constexpr int radio_delay_samples = 2;
constexpr double servo_rate_per_s = 300.0 / 180;  ///< A hobby servo's 60 degrees in 0.2 s.
constexpr double battery_sag = 0.12;  ///< Of a motor's speed, when the other draws full current.
constexpr double wash_loss = 0.15;    ///< Of the tail fan's, in the main fans' full wash.
constexpr double draught_memory_s = 20;

/// Two crossed pairs of flat fins push against the air that crosses the tail.
void add_fins(Airframe& airframe) {
  constexpr double air_kgpm3 = 1.2;
  constexpr double area_m2 = 0.06;
  constexpr double lift_slope = 2.5;  // Of a plate about twice as wide as it is long.
  constexpr double arm_m = 0.55;
  using Vector6d = Eigen::Matrix<double, 6, 1>;
  for (const Vector6d& crossing :
       {Vector6d{0, 1, 0, 0, 0, -arm_m}, Vector6d{0, 0, 1, 0, arm_m, 0}}) {
    airframe.lift -= air_kgpm3 / 2 * area_m2 * lift_slope * crossing * crossing.transpose();
  }
  airframe.has_lift = true;
}

/// The preset as it might come out when built: a little heavy, and with unequal fans.
std::shared_ptr<const Dynamics> make_hull() {
  Airframe airframe = Airframe::preset("vectored");
  airframe.net_weight_n = 0.003;
  airframe.centre_of_mass_m = {0.003, 0, -0.12};
  airframe.added_mass_kg = {0.04, 0.11, 0.12};
  airframe.inertia_kgm2 = {0.008, 0.026, 0.025};
  airframe.linear_drag_nspm = {0.004, 0.012, 0.012};
  airframe.quadratic_drag_kgpm = {0.05, 0.24, 0.25};
  airframe.linear_damping_nms = {0.002, 0.003, 0.0015};
  airframe.quadratic_damping_kgm2 = {0.001, 0.006, 0.006};
  airframe.marker_offset_m = {0.04, 0, -0.1};
  for (size_t i = 0; Thruster& thruster : airframe.thrusters) {
    thruster.thrust_n = std::array{0.04, 0.038, 0.022}[i++];
    thruster.curvature = 0.8;
    thruster.reverse_share = 0.6;
  }
  add_fins(airframe);
  return std::make_shared<BlimpDynamics>(airframe);
}

/// A brushed motor does not turn on a small voltage, and coasts down slower than it spins up.
struct Fan {
  double dead_band;
  double speed = 0;

  void drive(double command, double duration_s) {
    const double wanted =
        std::copysign(std::max(std::abs(command) - dead_band, 0.0) / (1 - dead_band), command);
    const bool coasts = wanted * speed >= 0 && std::abs(wanted) < std::abs(speed);
    speed = std::lerp(wanted, speed, std::exp(-duration_s / (coasts ? 0.35 : 0.15)));
  }
};

class StandIn final : public Plant {
 public:
  StandIn(BodyState::Vector start, Random random) : state_(std::move(start)), random_(random) {
    draught_world_mps_ = gust();
  }

  bool fly(const std::vector<double>& commands, std::vector<Pose>& path) override {
    static const std::shared_ptr<const Dynamics> hull = make_hull();
    const double sample_s = stand_in_step_s / double(path.size());
    for (Pose& pose : path) {
      in_the_air_.emplace_back(commands.data());
      const Vector3d acting = actuate(in_the_air_.front(), sample_s);
      in_the_air_.pop_front();
      hull->advance({state_.data(), size_t(state_.size())}, {acting.data(), 3}, sample_s);

      // A floating body goes with the air, so the draught only carries it along.
      const double kept = std::exp(-sample_s / draught_memory_s);
      draught_world_mps_ = kept * draught_world_mps_ + std::sqrt(1 - kept * kept) * gust();
      state_.head<3>() += sample_s * draught_world_mps_;
      const BodyState body = BodyState::from(state_.data());
      pose = {body.position_world, body.world_from_body};
    }
    return state_.allFinite();
  }

 private:
  Vector3d gust() {
    return {0.02 * random_.normal(), 0.02 * random_.normal(), 0.005 * random_.normal()};
  }

  Vector3d actuate(const Vector3d& commands, double duration_s) {
    fans_.drive(commands[0], duration_s);
    tail_.drive(commands[2], duration_s);
    const double reach = servo_rate_per_s * duration_s;
    tilt_ += std::clamp(commands[1] - tilt_, -reach, reach);
    const double wash = std::max(fans_.speed * std::cos(pi * tilt_), 0.0);
    return {fans_.speed * (1 - battery_sag * std::abs(tail_.speed)), tilt_,
            tail_.speed * (1 - battery_sag * std::abs(fans_.speed)) * (1 - wash_loss * wash)};
  }

  BodyState::Vector state_;
  Random random_;
  Vector3d draught_world_mps_;
  std::deque<Vector3d> in_the_air_ = std::deque<Vector3d>(radio_delay_samples, Vector3d::Zero());
  Fan fans_{0.1};
  Fan tail_{0.15};
  double tilt_ = 0;
};

}  // namespace

std::unique_ptr<Plant> make_stand_in(const BodyState& start, Random random) {
  return std::make_unique<StandIn>(start.vector(), random);
}

}  // namespace eyas::blimp
