#pragma once

#include <string>
#include <vector>

#include "eyas/core/frames.h"
#include "eyas/core/options.h"

namespace eyas::blimp {

/// The numbers of an action, each a share of all that the fans can give along that axis.
enum Axis { forward_axis, up_axis, yaw_axis, axis_count };

/// How an action becomes commands. Each list has an entry for each input of the log that the blimp
/// was identified from, in its order and its units.
struct Wiring {
  std::vector<std::string> inputs;
  std::vector<double> idle;
  std::vector<double> gain;  ///< From idle to full thrust, or for a servo to one radian.
  std::vector<double> lowest;
  std::vector<double> highest;
  std::vector<int> servo;  ///< The input that turns this one's fans, or -1.

  /// Three for each input: its thrust for each axis. A servo's is the thrust across its fans' axis.
  std::vector<double> mixing;

  void describe(Options& options);

  /// Throws InputError unless the lists fit together.
  void check() const;

  bool serves(size_t input, Axis axis) const { return mixing[axis_count * input + axis] != 0; }
};

/// Servos turn toward the force that is wanted, and their fans give what they can of it meanwhile.
class Mixer {
 public:
  /// `step_s` is the time between calls of `mix`.
  Mixer(Wiring wiring, double step_s);

  std::vector<double> mix(const Vector3d& action);

  /// No thrust, with servos left where they are.
  std::vector<double> idle() const;

 private:
  void vector_thrust(int servo, std::vector<double>& values);
  std::vector<double> commands_of(std::vector<double> values) const;

  Wiring wiring_;
  double greatest_turn_rad_;
  std::vector<double> angles_rad_;  ///< 0 for all but servos.
};

}  // namespace eyas::blimp
