#include "eyas/robots/blimp/excitation.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "eyas/core/text.h"
#include "eyas/io/csv.h"
#include "eyas/robots/blimp/equations.h"

namespace eyas::blimp {
namespace {

/// A parameter that is uncertain by more than this share of itself is not known.
constexpr double vague_share = 0.25;

std::vector<double> doublets(size_t steps, double step_s, double longest_s, Random random) {
  std::vector<double> values;
  const auto hold = [&](double value, double duration_s) {
    values.resize(values.size() + size_t(std::ceil(duration_s / step_s)), value);
  };
  hold(0, 1);
  while (values.size() < steps) {
    const double size = std::clamp(random.symmetric(1.2), -1.0, 1.0);
    const double duration_s = random.log_uniform(0.4, longest_s);
    hold(size, duration_s);
    if (random.chance(0.3)) hold(0, random.uniform(0.5, 2));
    hold(-size, duration_s);
    if (random.chance(0.5)) hold(0, random.uniform(1, 2 * longest_s));
  }
  return values;
}

}  // namespace

std::vector<std::vector<double>> excitation(const OnboardOptions& onboard, double duration_s,
                                            Random random) {
  const auto steps = size_t(duration_s / onboard.step_s);
  const auto forward = doublets(steps, onboard.step_s, 6, random.fork(forward_axis));
  const auto up = doublets(steps, onboard.step_s, 4, random.fork(up_axis));
  const auto yaw = doublets(steps, onboard.step_s, 3, random.fork(yaw_axis));
  Mixer mixer(onboard.wiring, onboard.step_s);
  std::vector<std::vector<double>> commands(steps);
  for (size_t i = 0; i < steps; ++i) commands[i] = mixer.mix({forward[i], up[i], yaw[i]});
  return commands;
}

std::string excitation_csv(const OnboardOptions& onboard, double duration_s) {
  std::string text = "t";
  for (const std::string& input : onboard.wiring.inputs) text += ',' + csv_cell(input);
  int step = 0;
  for (const auto& commands : excitation(onboard, duration_s, {0, Purpose::identification})) {
    text += fmt::format("\n{:g},{:g}", onboard.step_s * step++, fmt::join(commands, ","));
  }
  return text + '\n';
}

std::string find_missing(const StoredModel& stored, const OnboardOptions& onboard) {
  const Wiring& wiring = onboard.wiring;
  std::vector<std::string> needed_inputs;
  std::vector<std::string> steady;
  for (size_t i = 0; i < wiring.inputs.size(); ++i) {
    const bool moves = wiring.serves(i, forward_axis) || wiring.serves(i, up_axis);
    if (!wiring.serves(i, yaw_axis) && !(moves && onboard.steers_position())) continue;
    needed_inputs.push_back(wiring.inputs[i]);
    if (!stored.input_ever_changed(Index(i))) steady.push_back(wiring.inputs[i]);
  }

  std::vector<std::string> needed;
  needed.emplace_back("inertia_z_kgm2");
  for (int number = 1; const Thruster& thruster : airframe_of(*stored.spec.equations).thrusters) {
    if (std::ranges::count(needed_inputs, thruster.input) > 0) {
      needed.push_back(fmt::format("thruster{}_thrust_n", number));
    }
    ++number;
  }
  std::vector<std::string> missing;
  if (!steady.empty()) {
    missing.push_back("how it responds to a change in " + join(steady, " or ") +
                      ", which never changed in flight");
  }
  for (const Parameter& estimate : stored.belief.estimates()) {
    if (std::ranges::count(needed, estimate.name) > 0 &&
        estimate.spread > vague_share * estimate.value) {
      missing.push_back(fmt::format("{}, which is uncertain by {:.0f}%", estimate.name,
                                    100 * estimate.spread / estimate.value));
    }
  }
  return join(missing, "; ");
}

}  // namespace eyas::blimp
