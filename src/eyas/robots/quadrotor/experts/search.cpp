#include "eyas/robots/quadrotor/experts/search.h"

#include <algorithm>
#include <queue>
#include <unordered_set>

namespace eyas::quadrotor {
namespace {

constexpr double span_s = Problem::span_s;
constexpr double primitive_s = 2 * span_s;
constexpr double time_weight = 10;
constexpr double heuristic_weight = 3;
constexpr double cell_m = 0.3;
constexpr int max_expansions = 400;

/// Beyond what the goal's height calls for. The camera would not see where a steeper move leads.
constexpr double steepest_slope = 0.55;

struct Node {
  Vector3d position;
  Vector3d velocity;
  double cost = 0;
  int parent = -1;
};

/// The way to the goal of least effort plus time if nothing were in it. By Pontryagin's principle
/// it is a cubic in time.
struct Shot {
  double duration_s = 0;
  double cost = std::numeric_limits<double>::infinity();

  Shot(const Node& from, const Problem& problem) {
    const Vector3d way = problem.goal - from.position;
    const double quickest_s = way.norm() / problem.speed_mps + 1e-3;
    for (const double time_s : {quickest_s, quickest_s + 0.3, quickest_s + 0.8}) {
      const double effort =
          3 * (way - time_s * from.velocity).squaredNorm() / (time_s * time_s * time_s);
      if (effort + time_weight * time_s >= cost) break;
      cost = effort + time_weight * time_s;
      duration_s = time_s;
    }
  }
};

class Search {
 public:
  explicit Search(const Problem& problem)
      : problem_(problem),
        world_from_level_(rotation_from_rpy(0, 0, azimuth(problem.goal - problem.start.position))),
        // A robot that is already too near to something may still move away from it.
        clearance_m_(std::min(problem.tight_m(),
                              problem.surroundings.at(problem.start.position).distance_m - 0.02)) {}

  std::vector<Vector3d> run(double horizon_m) {
    push({problem_.start.position, problem_.start.velocity});
    int nearest = 0;
    for (int expansions = 0; !open_.empty() && expansions < max_expansions;) {
      const int index = open_.top().second;
      open_.pop();
      const Node node = nodes_[index];
      // Most nodes are never taken from the queue, so each is checked only when it is.
      if (closed_.contains(cell_of(node)) || !is_reached_freely(node)) continue;
      closed_.insert(cell_of(node));
      if ((node.position - problem_.start.position).norm() > horizon_m) return path_to(index);
      if (const auto shot = shoot(node); !shot.empty()) {
        std::vector<Vector3d> path = path_to(index);
        path.insert(path.end(), shot.begin(), shot.end());
        return path;
      }
      if (to_goal_m(node) < to_goal_m(nodes_[nearest])) nearest = index;
      expand(node, index);
      ++expansions;
    }
    return path_to(nearest);
  }

 private:
  double to_goal_m(const Node& node) const { return (problem_.goal - node.position).norm(); }

  int64_t cell_of(const Node& node) const {
    const Vector3d offset = world_from_level_.transpose() * (node.position - nodes_[0].position);
    const Eigen::Array3i cell = (offset.array() / cell_m + 512.5).cast<int>();
    return (int64_t{cell.x()} * 1024 + cell.y()) * 1024 + cell.z();
  }

  void push(const Node& node) {
    open_.emplace(node.cost + heuristic_weight * Shot(node, problem_).cost, int(nodes_.size()));
    nodes_.push_back(node);
  }

  void expand(const Node& node, int index) {
    // Two thirds of the limit, since these act on several axes at once and start without delay.
    const double step_mps = problem_.acceleration_mps2 * 2 / 3 * primitive_s;
    const double fastest_mps = std::max(problem_.speed_mps, node.velocity.norm() - step_mps);
    const double climb_mps =
        problem_.speed_mps * std::abs((problem_.goal - node.position).normalized().z());
    for (const double forward : {-1.0, 0.0, 1.0}) {
      for (const double left : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        for (const double up : {-0.5, 0.0, 0.5}) {
          Vector3d velocity =
              node.velocity + step_mps * (world_from_level_ * Vector3d(forward, left, up));
          velocity *= fastest_mps / std::max(fastest_mps, velocity.norm());
          if (std::abs(velocity.z()) > steepest_slope * velocity.head<2>().norm() + climb_mps)
            continue;
          const Vector3d change = velocity - node.velocity;
          const double effort = (change.squaredNorm() + change.z() * change.z()) / primitive_s;
          push({node.position + (node.velocity + velocity) * primitive_s / 2, velocity,
                node.cost + effort + time_weight * primitive_s, index});
        }
      }
    }
  }

  Vector3d halfway_to(const Node& node) const {
    const Node& parent = nodes_[node.parent];
    return parent.position + (3 * parent.velocity + node.velocity) * primitive_s / 8;
  }

  bool is_clear(const Vector3d& from, const Vector3d& to) const {
    return problem_.surroundings.is_clear(from, to, clearance_m_);
  }

  bool is_reached_freely(const Node& node) const {
    if (node.parent < 0) return true;
    const Vector3d halfway = halfway_to(node);
    return is_clear(halfway, node.position) && is_clear(nodes_[node.parent].position, halfway);
  }

  /// Primitives seldom end on the goal, so near it the shot is tried. Empty if that fails.
  std::vector<Vector3d> shoot(const Node& node) const {
    constexpr double near_enough_m = 0.5;  // The goal itself may be beside an obstacle.
    if (to_goal_m(node) > 2 * primitive_s * problem_.speed_mps) return {};
    const double duration_s = Shot(node, problem_).duration_s;
    const Vector3d miss = problem_.goal - node.position - duration_s * node.velocity;
    std::vector<Vector3d> points;
    Vector3d last = node.position;
    while ((last - problem_.goal).norm() > near_enough_m) {
      const double u = std::min(1.0, double(points.size() + 1) * span_s / duration_s);
      Vector3d next = node.position + u * duration_s * node.velocity + u * u * (3 - u) / 2 * miss;
      const Vector3d short_of_goal = (last - problem_.goal).normalized() * near_enough_m / 2;
      if (u == 1) next += short_of_goal;
      if (!is_clear(last, next)) return {};
      points.push_back(last = next);
    }
    points.push_back(problem_.goal);
    return points;
  }

  std::vector<Vector3d> path_to(int index) const {
    std::vector<Vector3d> path;
    for (; index > 0; index = nodes_[index].parent) {
      path.push_back(nodes_[index].position);
      path.push_back(halfway_to(nodes_[index]));
    }
    path.push_back(problem_.start.position);
    std::ranges::reverse(path);
    return path;
  }

  using Entry = std::pair<double, int>;

  const Problem& problem_;
  Matrix3d world_from_level_;
  double clearance_m_;
  std::vector<Node> nodes_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  std::unordered_set<int64_t> closed_;
};

}  // namespace

std::vector<Vector3d> search_path(const Problem& problem, double horizon_m) {
  return Search(problem).run(horizon_m);
}

}  // namespace eyas::quadrotor
