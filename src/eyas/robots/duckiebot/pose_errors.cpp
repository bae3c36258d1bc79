#include "eyas/robots/duckiebot/pose_errors.h"

#include "eyas/sim/threads.h"

namespace eyas::duckiebot {

std::map<std::string, double> summarise(const std::vector<Estimate>& estimates) {
  std::map<std::string, double> figures;
  if (estimates.empty()) return figures;
  const auto add = [&](const std::string& name, const std::string& unit, double LanePose::* part,
                       double scale) {
    Eigen::ArrayXd truth(estimates.size());
    Eigen::ArrayXd guess(estimates.size());
    for (int64_t i = 0; i < truth.size(); ++i) {
      truth[i] = scale * estimates[i].truth.*part;
      guess[i] = scale * estimates[i].guess.*part;
    }
    figures[name + "_error_" + unit] = (guess - truth).abs().mean();
    figures[name + "_bias_" + unit] = (guess - truth).mean();
    truth -= truth.mean();
    guess -= guess.mean();
    if (const double spread = std::sqrt(truth.square().sum() * guess.square().sum());
        spread > 1e-12) {
      figures[name + "_correlation"] = (truth * guess).sum() / spread;
    }
  };
  add("d", "m", &LanePose::d_m, 1);
  add("phi", "deg", &LanePose::phi_rad, degrees(1));
  return figures;
}

std::vector<Estimate> estimate_in_simulation(const DriveOptions& options, const Policy& policy,
                                             uint64_t seed, int64_t count) {
  const DriveTask task(options, DriveTask::Kind::snapshots);
  std::vector<Estimate> estimates(count);
  parallel_for(count, [&](int64_t i) {
    const auto episode = task.start({seed, Purpose::evaluation, i});
    const auto& drive = dynamic_cast<const Drive&>(*episode);
    const DrivePlan& plan = drive.plan();
    const double blind_m = plan.rig.point_at({0.5, 1}, 1).x();
    estimates[i] = {drive.lane(), LanePose::decode(policy.act(drive.observation())),
                    plan.route.leg_at(plan.start_m).turn_rad !=
                        plan.route.leg_at(plan.start_m + blind_m).turn_rad};
  });
  return estimates;
}

std::map<std::string, std::vector<Estimate>> by_road(const std::vector<Estimate>& estimates) {
  std::map<std::string, std::vector<Estimate>> groups;
  for (const Estimate& estimate : estimates) {
    const bool bends = std::abs(estimate.truth.bends_rad[0]) > 1e-6;
    groups[estimate.hidden ? "hidden" : bends ? "curve" : "straight"].push_back(estimate);
  }
  return groups;
}

}  // namespace eyas::duckiebot
