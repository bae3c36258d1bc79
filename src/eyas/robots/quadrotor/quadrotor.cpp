#include "eyas/robots/quadrotor/quadrotor.h"

#include <set>

#include <nlohmann/json.hpp>

#include "eyas/core/text.h"
#include "eyas/robots/quadrotor/agreement.h"
#include "eyas/robots/quadrotor/airsim/client.h"
#include "eyas/robots/quadrotor/airsim/files.h"
#include "eyas/robots/quadrotor/airsim/server.h"
#include "eyas/robots/quadrotor/experts/pilots.h"
#include "eyas/robots/quadrotor/figures.h"
#include "eyas/robots/quadrotor/figures/tuning.h"
#include "eyas/robots/quadrotor/identification.h"
#include "eyas/robots/quadrotor/network.h"
#include "eyas/robots/quadrotor/predict.h"
#include "eyas/robots/quadrotor/ros/planner.h"
#include "eyas/robots/quadrotor/ros/simulator_node.h"
#include "eyas/robots/quadrotor/task.h"
#include "eyas/robots/quadrotor/worlds/benchmark.h"

namespace eyas::quadrotor {
namespace {

class Quadrotor final : public Robot {
 public:
  void describe(Options& options) override {
    options.add_choice("expert", expert_, "The teacher",
                       {"lattice", "kinodynamic", "perception-aware", "ros"});
    options.add_choice("simulator", simulator_, "Where it flies", {"eyas", "airsim"});
    flight_.describe(options);
    options.add_group("lattice", lattice_);
    options.add_group("kinodynamic", kinodynamic_);
    options.add_group("perception", perception_);
    options.add_group("planner", planner_);
    options.add_group("airsim", airsim_);
    options.add_group("network", network_);
    options.add_choice("report.worlds", report_worlds_,
                       "Compared beside `world`, if that is built in", benchmark_worlds());
    options.add("report.speeds_mps", report_speeds_mps_,
                "Compared beside `speed_mps`, where the policy's range allows", {0.1, 20});
  }

  void prepare() override {
    if (expert_ == "perception-aware") require_heading(flight_.onboard);
    flight_.camera.load_calibration();
    if (!flight_.model.empty()) {
      flight_.identified = std::make_shared<IdentifiedAirframe>(flight_.model);
      flight_.identified->apply_to(flight_.airframe);
    }
    ros_ = planner_pilot(planner_, host);
    if (simulator_ == "airsim") flight_.airsim = std::make_shared<Airsim>(airsim_, host);
    // A world that is a file stands for AirSim's, when that cannot hand over its own.
    const double radius_m = flight_.airframe.radius_m;
    world_ = flight_.airsim && !flight_.world.is_absolute()
                 ? flight_.airsim->map(flight_.tasks, radius_m)
                 : std::make_shared<World>(flight_.world, flight_.tasks, radius_m, flight_.map);
  }

  std::shared_ptr<const Task> task() const override {
    return std::make_shared<FlightTask>(flight_, world_);
  }

  Network network() const override {
    if (network_.scored && (expert_ != "lattice" || !flight_.onboard.encoding().is_manoeuvre())) {
      throw InputError(
          "network.scored needs anchors, which only the expert 'lattice' with the onboard.action "
          "'manoeuvre' has. Set it to false");
    }
    return make_network(network_, flight_.onboard);
  }

  std::map<std::string, Pilot> pilots() const override {
    return {{"lattice", lattice_pilot(lattice_)},
            {"kinodynamic", kinodynamic_pilot(kinodynamic_)},
            {"perception-aware", kinodynamic_pilot(kinodynamic_, perception_)},
            {"ros", ros_},
            {"blind", blind_pilot()}};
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

  Json measure(const Evidence& evidence) const override {
    constexpr int64_t most_episodes = 30;
    std::map<std::string, Pilot> others = evidence.pilots;
    const Pilot expert = others.extract("expert").mapped();
    const int64_t evaluated = std::ssize(evidence.results.at(0).scores.at("expert").outcomes);
    return {{"agreement", measure_agreement(*task(), expert, others, evidence.seed,
                                            std::min(most_episodes, evaluated))}};
  }

  Tuning tune(Page& page) const override {
    return tune_and_draw(flight_.airframe, flight_.gains, page);
  }

  Json predict(const Policy& policy, const std::vector<fs::path>& inputs,
               const Settings& settings) const override {
    return predict_trajectories(policy, inputs, settings, host.say);
  }

  std::optional<Score> serve(const Service& service) const override {
    const FlightTask task(flight_, world_);
    if (service.connect) return serve_on_bus(task, service);
    serve_airsim(task.plan({service.seed}), service.settings, host.say);
    return std::nullopt;
  }

  void export_world(uint64_t seed, const fs::path& folder) const override {
    export_for_unreal(FlightTask(flight_, world_).plan({seed}), folder);
  }

 private:
  std::string expert_ = "lattice";
  std::string simulator_ = "eyas";
  FlightOptions flight_;
  LatticeOptions lattice_;
  KinodynamicOptions kinodynamic_;
  PerceptionOptions perception_;
  PlannerOptions planner_;
  AirsimOptions airsim_;
  NetworkOptions network_;
  std::vector<std::string> report_worlds_ = benchmark_worlds();
  std::vector<double> report_speeds_mps_{3, 5, 7, 10};
  std::shared_ptr<const World> world_;
  Pilot ros_;
};

}  // namespace

std::unique_ptr<Robot> make_robot() { return std::make_unique<Quadrotor>(); }

}  // namespace eyas::quadrotor
