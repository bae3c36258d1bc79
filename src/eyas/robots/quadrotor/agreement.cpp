#include "eyas/robots/quadrotor/agreement.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "eyas/robots/quadrotor/flight.h"
#include "eyas/sim/threads.h"

namespace eyas::quadrotor {
namespace {

using Plans = std::vector<Encoding::FreePoints>;

struct Gaussian {
  Vector3d mean = Vector3d::Zero();
  Matrix3d covariance = Matrix3d::Zero();

  explicit Gaussian(const Plans& plans) {
    constexpr double least_spread_m = 0.05;  // Points on a line would have no density.
    const double share = 1.0 / double(plans.size() * Encoding::spans);
    for (const auto& points : plans) {
      mean += share * points.rowwise().sum();
      covariance += share * points.lazyProduct(points.transpose());
    }
    covariance -= mean * mean.transpose();
    covariance.diagonal().array() += least_spread_m * least_spread_m;
  }
};

double bhattacharyya(const Gaussian& a, const Gaussian& b) {
  const Matrix3d both = (a.covariance + b.covariance) / 2;
  const Vector3d apart = a.mean - b.mean;
  const double volumes = std::sqrt(a.covariance.determinant() * b.covariance.determinant());
  return apart.dot(both.inverse() * apart) / 8 + std::log(both.determinant() / volumes) / 2;
}

/// One for each of `others`, or none if the flight ended before its first step.
std::vector<Agreement> compare_in(Episode& episode, const Pilot& expert,
                                  const std::map<std::string, Pilot>& others) {
  const auto& flight = dynamic_cast<const Flight&>(episode);
  const Encoding encoding = flight.plan().onboard.encoding();
  const auto points_of = [&](const Label& label) {
    const Course& course = flight.navigator().course();
    return Encoding::fit(course, path_along(encoding.trajectory(course, label.action)));
  };
  const Decide flies = expert.join(episode);
  Plans flown;
  std::vector<std::pair<Decide, Plans>> asked;
  asked.reserve(others.size());
  for (const auto& [name, pilot] : others) asked.emplace_back(pilot.join(episode), Plans());
  play(episode, [&] {
    for (auto& [decide, plans] : asked) plans.push_back(points_of(decide()));
    Label label = flies();
    flown.push_back(points_of(label));
    return label;
  });
  std::vector<Agreement> agreements;
  for (const auto& [decide, plans] : asked) {
    if (!plans.empty()) agreements.push_back(Agreement::between(plans, flown));
  }
  return agreements;
}

}  // namespace

Agreement Agreement::between(const Plans& ours, const Plans& theirs) {
  EYAS_ASSERT(!ours.empty() && ours.size() == theirs.size());
  Agreement agreement{.bhattacharyya_distance = bhattacharyya(Gaussian(ours), Gaussian(theirs))};
  const auto count = double(ours.size());
  for (size_t i = 0; i < ours.size(); ++i) {
    agreement.cosine_similarity +=
        ours[i].normalized().cwiseProduct(theirs[i].normalized()).sum() / count;
    agreement.mse_m2 += (ours[i] - theirs[i]).cwiseAbs2().mean() / count;
  }
  return agreement;
}

Json measure_agreement(const Task& task, const Pilot& expert,
                       const std::map<std::string, Pilot>& others, uint64_t seed,
                       int64_t episodes) {
  std::vector<std::vector<Agreement>> flights(episodes);
  parallel_for(episodes, [&](int64_t index) {
    flights[index] = compare_in(*task.start({.seed = seed, .index = index}), expert, others);
  });
  std::erase_if(flights, [](const auto& flight) { return flight.empty(); });

  Json json{{"episodes", flights.size()}};
  size_t column = 0;
  for (const auto& [name, pilot] : others) {
    const auto mean = [&](double Agreement::* measure) {
      double sum = 0;
      for (const auto& flight : flights) sum += flight[column].*measure;
      return sum / double(flights.size());
    };
    json[name] = {{"cosine_similarity", mean(&Agreement::cosine_similarity)},
                  {"mse_m2", mean(&Agreement::mse_m2)},
                  {"bhattacharyya_distance", mean(&Agreement::bhattacharyya_distance)}};
    ++column;
  }
  return json;
}

}  // namespace eyas::quadrotor
