#include "eyas/robots/quadrotor/quadrotor.h"

#include <set>

#include <nlohmann/json.hpp>

#include "eyas/core/text.h"
#include "eyas/robots/quadrotor/experts/lattice.h"
#include "eyas/robots/quadrotor/figures.h"
#include "eyas/robots/quadrotor/network.h"
#include "eyas/robots/quadrotor/predict.h"
#include "eyas/robots/quadrotor/task.h"
#include "eyas/robots/quadrotor/worlds/benchmark.h"

namespace eyas::quadrotor {
namespace {

Pilot lattice_pilot(const LatticeOptions& options) {
  const auto join = [lattice = std::make_shared<Lattice>(options)](const Episode& episode) {
    return Decide([lattice, &flight = dynamic_cast<const Flight&>(episode)] {
      return lattice->plan(flight.navigator().course(), flight.world_from_course(),
                           flight.plan().site, flight.plan().rules.robot_radius_m);
    });
  };
  return {join, /*observes=*/false};
}

Pilot blind_pilot() {
  const Decide straight = [] { return Label{Course::straight_ahead()}; };
  return {[straight](const Episode&) -> const Decide& { return straight; }, /*observes=*/false};
}

class Quadrotor final : public Robot {
 public:
  void describe(Options& options) override {
    options.add_choice("expert", expert_, "The teacher", {"lattice"});
    flight_.describe(options);
    options.add_group("lattice", lattice_);
    options.add_group("network", network_);
    options.add_choice("report.worlds", report_worlds_,
                       "Compared beside `world`, if that is built in", benchmark_worlds());
    options.add("report.speeds_mps", report_speeds_mps_,
                "Compared beside `speed_mps`, where the policy's range allows", {0.1, 20});
  }

  void prepare() override {
    flight_.camera.load_calibration();
    world_ = std::make_shared<World>(flight_.world, flight_.tasks, flight_.airframe.radius_m);
  }

  std::shared_ptr<const Task> task() const override {
    return std::make_shared<FlightTask>(flight_, world_);
  }

  Network network() const override { return make_network(network_, flight_.onboard); }

  std::map<std::string, Pilot> pilots() const override {
    return {{"lattice", lattice_pilot(lattice_)}, {"blind", blind_pilot()}};
  }
  std::string expert() const override { return expert_; }
  std::string baseline() const override { return "blind"; }

  std::vector<Cell> cells() const override {
    std::vector worlds{world_};
    for (const std::string& name : report_worlds_) {
      if (!world_->is_built_in() || name == world_->name()) continue;
      worlds.push_back(std::make_shared<World>(name, flight_.tasks, flight_.airframe.radius_m));
    }
    std::set speeds_mps{flight_.speed_mps};
    for (const double speed_mps : report_speeds_mps_) {
      if (flight_.onboard.allows_speed(speed_mps)) speeds_mps.insert(speed_mps);
    }
    std::vector<Cell> cells;
    for (const auto& world : worlds) {
      for (const double speed_mps : speeds_mps) {
        FlightOptions options = flight_;
        options.speed_mps = speed_mps;
        cells.push_back({world->name() + " at " + format_number(speed_mps) + " m/s",
                         std::make_shared<FlightTask>(options, world)});
      }
    }
    return cells;
  }

  void draw(const Evidence& evidence, Page& page) const override { draw_flights(evidence, page); }

  Json predict(const Policy& policy, const std::vector<fs::path>& inputs,
               const Settings& settings) const override {
    return predict_trajectories(policy, inputs, settings);
  }

 private:
  std::string expert_ = "lattice";
  FlightOptions flight_;
  LatticeOptions lattice_;
  NetworkOptions network_;
  std::vector<std::string> report_worlds_ = benchmark_worlds();
  std::vector<double> report_speeds_mps_{3, 5, 7, 10};
  std::shared_ptr<const World> world_;
};

}  // namespace

std::unique_ptr<Robot> make_robot() { return std::make_unique<Quadrotor>(); }

}  // namespace eyas::quadrotor
