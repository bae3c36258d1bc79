#include "eyas/identify/logs/kinematics.h"

#include <cmath>

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/core/text.h"
#include "eyas/identify/quantile.h"
#include "eyas/identify/state_space.h"

namespace eyas {
namespace {

using Eigen::Matrix3Xd;

constexpr Index fewest_steps = 8;
/// In m/s or rad/s. Slower motion may be all noise, and is refused only if a cause is evident.
constexpr double clear_motion = 0.1;

/// One vector for each step, as logged and as the poses imply it.
struct Motion {
  Matrix3Xd logged;
  Matrix3Xd implied;            ///< In the frame that the spec declares.
  Matrix3Xd implied_otherwise;  ///< In the world if that is the body, and the other way round.
};

Motion motion_of(const Windows& steps, const Source& source) {
  const bool is_rates = source.quantity == Quantity::rates;
  const bool in_world = source.key == "velocity_world";
  const Matrix3Xd zero = Matrix3Xd::Zero(3, std::ssize(steps));
  Matrix3Xd logged = zero;
  Matrix3Xd implied_body = zero;
  Matrix3Xd implied_world = zero;
  for (Index i = 0; i < std::ssize(steps); ++i) {
    const Flight& flight = *steps[i].flight;
    const double share = 1 / double(flight.samples_per_step);
    for (Index k = flight.sample(steps[i].first); k < flight.sample(steps[i].first + 1); ++k) {
      const BodyState body = BodyState::from(&flight.states(0, k));
      const BodyState next = BodyState::from(&flight.states(0, k + 1));
      const Quaterniond& world_from_body = body.world_from_body;
      const Vector3d change_world =
          is_rates ? rotation_vector(next.world_from_body * world_from_body.conjugate())
                   : next.position_world - body.position_world;
      const Vector3d value_body = is_rates ? body.rates_body : body.velocity_body;
      logged.col(i) += share * (in_world ? world_from_body * value_body : value_body);
      implied_world.col(i) += share / flight.sample_s * change_world;
      implied_body.col(i) += share / flight.sample_s * (world_from_body.conjugate() * change_world);
    }
  }
  // An estimator that resets makes the pose jump, which says nothing about units or frames.
  const VectorXd sizes = implied_world.colwise().norm();
  const double jump = 3 * quantile({sizes.begin(), sizes.end()}, 0.9);
  for (Index i = 0; i < sizes.size(); ++i) {
    if (sizes[i] > jump) logged.col(i) = implied_body.col(i) = implied_world.col(i).setZero();
  }
  if (in_world) return {logged, implied_world, implied_body};
  return {logged, implied_body, implied_world};
}

/// 0 if the two agree, and about 1 or more if they are unrelated.
double misfit(const Matrix3Xd& a, const Matrix3Xd& b) {
  return (a - b).norm() / std::max({a.norm(), b.norm(), 1e-9});
}

/// Takes vectors in the world's or the body's frame back to the axes that the log used.
Matrix3Xd as_logged(const Source& source, bool in_world, Matrix3Xd vectors) {
  if (in_world && source.world_is_ned) {
    vectors.row(0).swap(vectors.row(1));
    vectors.row(2) *= -1;
  }
  if (!in_world && source.body_is_frd) vectors.bottomRows<2>() *= -1;
  return vectors;
}

struct Explanation {
  double misfit;
  std::string cause;
};

Explanation best_explanation(const Motion& motion, const Source& source) {
  const bool in_world = source.key == "velocity_world";
  const Matrix3Xd logged = as_logged(source, in_world, motion.logged);
  const Matrix3Xd implied = as_logged(source, in_world, motion.implied);
  std::vector<Explanation> all;
  for (unsigned flips = 1; flips < 8; ++flips) {
    Matrix3Xd flipped = logged;
    std::vector<std::string> fields;
    for (unsigned axis = 0; axis < 3; ++axis) {
      if ((flips >> axis) % 2 == 0) continue;
      flipped.row(axis) *= -1;
      fields.push_back(source.fields[axis]);
    }
    all.push_back({misfit(flipped, implied), "the sign of " + join(fields, ", ") +
                                                 " is reversed; check world_frame and body_frame"});
  }
  all.push_back({misfit(logged, as_logged(source, !in_world, motion.implied_otherwise)),
                 fmt::format("they are in the {} frame", in_world ? "body" : "world")});
  const double ratio = logged.norm() / std::max(implied.norm(), 1e-9);
  const bool is_degrees = std::abs(std::abs(std::log(ratio)) - std::log(degrees(1))) < 0.3;
  all.push_back({misfit(logged, ratio * implied),
                 fmt::format("they are {:.3g} times what the poses imply; {}", ratio,
                             is_degrees ? "declare which are in degrees under `units`"
                                        : "check `units` and `time`")});
  return std::ranges::min(all, {}, &Explanation::misfit);
}

}  // namespace

std::vector<std::string> check_kinematics(const fs::path& log, const std::vector<Flight>& flights,
                                          const std::vector<Source>& sources) {
  const Windows steps = slide(whole(flights), 1, 1);
  if (std::ssize(steps) < fewest_steps) return {};
  std::vector<std::string> warnings;
  for (const Source& source : sources) {
    if (source.quantity != Quantity::velocity && source.quantity != Quantity::rates) continue;
    const Motion motion = motion_of(steps, source);
    const double declared = misfit(motion.logged, motion.implied);
    const Explanation other = best_explanation(motion, source);
    const bool moves = motion.implied.norm() > clear_motion * std::sqrt(double(steps.size()));
    const bool explained =
        declared > 0.15 && other.misfit < std::min(declared / 2, 0.4) && motion.logged.norm() > 0;
    if (!explained && (!moves || declared < 0.7)) continue;
    const std::string finding =
        fmt::format("{}: {} ({}) disagree with how the {} changes, by {:.0f}%. ", log.string(),
                    source.key, join(source.fields, ", "),
                    source.quantity == Quantity::rates ? "attitude" : "position", 100 * declared);
    if (explained) throw InputError(finding + "The likely cause: " + other.cause);
    if (!source.is_standard) {
      throw InputError(finding +
                       "Check the columns' order, the quaternion's, the units and the frames");
    }
    warnings.push_back(finding +
                       "To derive them instead, name only the pose's fields, under `columns`");
  }
  return warnings;
}

}  // namespace eyas
