#include "eyas/robots/quadrotor/mirror.h"

#include <algorithm>

#include "eyas/robots/quadrotor/experts/lattice.h"

namespace eyas::quadrotor {
namespace {

constexpr int action_size = Manoeuvre<float>::size;

/// Of `Course::state`: the velocity and the acceleration to the left.
constexpr std::array leftward_state{1, 4};

void mirror_action(float* action) {
  action[0] = -action[0];
  action[3] = -action[3];
}

/// For each anchor, the one that is its mirror image.
std::vector<int64_t> twin_anchors() {
  const std::vector<Action> anchors = Lattice::anchors();
  std::vector<int64_t> twins;
  for (Action anchor : anchors) {
    mirror_action(anchor.data());
    twins.push_back(std::ranges::find(anchors, anchor) - anchors.begin());
    EYAS_ASSERT(twins.back() < std::ssize(anchors));
  }
  return twins;
}

template <class T>
std::span<T> row_of(Array& array, int64_t row) {
  const int64_t size = array.size() / array.rows();
  return {array.data<T>() + row * size, size_t(size)};
}

}  // namespace

Network::Mirror lattice_mirror() {
  return [twins = twin_anchors()](Arrays& batch, int64_t row) {
    const std::span view = row_of<uint8_t>(batch.at("view"), row);
    const int64_t width = batch.at("view").shape().back();
    for (auto line = view.begin(); line != view.end(); line += width)
      std::reverse(line, line + width);
    const std::span state = row_of<float>(batch.at("state"), row);
    for (const int i : leftward_state) state[i] = -state[i];

    mirror_action(row_of<float>(batch.at("action"), row).data());
    const std::span costs = row_of<float>(batch.at("costs"), row);
    float* const candidates = row_of<float>(batch.at("candidates"), row).data();
    for (int64_t i = 0; i < std::ssize(twins); ++i) {
      float* const candidate = candidates + i * action_size;
      if (twins[i] > i) {
        std::swap(costs[i], costs[twins[i]]);
        std::swap_ranges(candidate, candidate + action_size, candidates + twins[i] * action_size);
      }
      mirror_action(candidate);
    }
  };
}

}  // namespace eyas::quadrotor
