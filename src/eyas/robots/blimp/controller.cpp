#include "eyas/robots/blimp/controller.h"

#include <algorithm>

namespace eyas::blimp {
namespace {

using Kind = Layer::Kind;
using Matrix = Eigen::Map<Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;

/// The head reads the sums, their steps, the state, which a critic needs, and then the perceptron.
constexpr int first_step = axis_count;
constexpr int first_hidden = 2 * axis_count + state_size;

Matrix matrix_of(Arrays& arrays, const std::string& name) {
  Array& array = arrays.at(name);
  return {array.data<float>(), array.rows(), array.size() / array.rows()};
}

std::vector<Axis> steered_axes(bool steers_position) {
  return steers_position ? std::vector{forward_axis, up_axis, yaw_axis} : std::vector{yaw_axis};
}

/// From -1 to 1 as `sums` go from -0.05 to 0.05.
Node add_step(Network& network, Node sums) {
  const auto half = [&](float slope) {
    return network.each(Kind::hard_sigmoid, {network.scale(sums, slope)});
  };
  const Node rising = half(60);
  return network.each(Kind::add, {rising, network.scale(half(-60), -1)});
}

void start_as_pid(Arrays& weights, const std::string& kind, bool steers_position) {
  Matrix gains = matrix_of(weights, "gains.weight").setZero();
  Matrix head = matrix_of(weights, "head.candidates.weight").setZero();
  for (const Axis axis : steered_axes(steers_position)) {
    gains(axis, state_index(error_term, axis)) = axis == yaw_axis ? 1.5F : 1;
    gains(axis, state_index(integral_term, axis)) = 0.1F;
    gains(axis, state_index(rate_term, axis)) = axis == yaw_axis ? -2 : -3;
    head(axis, axis) = 1;
  }
  // Thrust before it faces the goal would hold it in an orbit.
  if (kind != "pid" && steers_position) gains(forward_axis, askew_index) = -1.5F;
}

void choose_spreads(Arrays& spreads, const std::string& kind, bool steers_position) {
  constexpr std::array<float, term_count> of_terms{0.6F, 0.15F, 0.8F, 0.15F, 0.6F, 0.15F};
  Matrix gains = matrix_of(spreads, "gains.weight").setZero();
  Matrix trims = matrix_of(spreads, "gains.bias").setZero();
  Matrix head = matrix_of(spreads, "head.candidates.weight").setZero();
  matrix_of(spreads, "head.candidates.bias").setZero();
  for (const Axis axis : steered_axes(steers_position)) {
    for (int term = 0; term < (kind == "pid" ? fine_error_term : term_count); ++term) {
      gains(axis, state_index(Term(term), axis)) = of_terms[term];
    }
    if (kind == "pid") continue;
    trims(axis) = 0.04F;
    head(axis, first_step + axis) = 0.08F;
    head.row(axis).tail(head.cols() - first_hidden).setConstant(0.05F);
  }
  if (kind != "pid" && steers_position) {
    gains(yaw_axis, side_error_index) = gains(yaw_axis, side_rate_index) = 0.6F;
    gains(forward_axis, askew_index) = 0.6F;
  }
  if (kind != "network" || steers_position) return;
  // The other axes' entries of the state are zeros.
  Matrix first = matrix_of(spreads, "hidden.0.weight");
  for (int i = 0; i < state_size; ++i) {
    if (i % axis_count != yaw_axis || i >= side_error_index) first.col(i).setZero();
  }
}

}  // namespace

void ControllerOptions::describe(Options& options) {
  options.add_choice("kind", kind, "A few parameters, those with a small network, or the baseline",
                     {"switching", "network", "pid"});
  options.add("layers", layers, "Sizes in that network", {1, 4096});
}

Network make_controller(const ControllerOptions& options, bool steers_position) {
  if (options.layers.empty()) throw InputError("controller.layers needs at least one size");
  Network network;
  const Node state = network.input("state", {Dtype::float32, {state_size}});
  const Node sums = network.linear("gains", state, axis_count);
  Node features = network.concatenate(network.concatenate(sums, add_step(network, sums)), state);
  if (options.kind == "network") {
    features = network.concatenate(features, network.perceptron("hidden", state, options.layers));
  }
  network.head(features, {std::vector<float>(axis_count)}, 1);
  network.preset_weights(
      [=](Arrays& weights) { start_as_pid(weights, options.kind, steers_position); });
  network.search_over(
      [=](Arrays& spreads) { choose_spreads(spreads, options.kind, steers_position); });
  return network;
}

}  // namespace eyas::blimp
