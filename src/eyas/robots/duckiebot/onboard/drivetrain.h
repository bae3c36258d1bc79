#pragma once

#include <deque>

#include "eyas/core/options.h"
#include "eyas/core/time.h"
#include "eyas/robots/duckiebot/onboard/lane.h"

namespace eyas::duckiebot {

struct Twist {
  double v_mps = 0;
  double omega_radps = 0;
};

/// Each motor's duty, in [-1, 1].
struct Wheels {
  double left = 0;
  double right = 0;

  /// What the stock kinematics node turns into these duties. The robot moves at 70% of its speed,
  /// and turns at 44% of its rate.
  Twist car_command() const;
  static Wheels from_car_command(const Twist& command);
};

/// Duckietown's identified motors: speed and turn rate each follow the duties with a lag, after a
/// delay. The simulator drives one, and the controller keeps another to know what is under way.
struct Motors {
  double top_speed_mps = 0.6;
  double top_turn_radps = 7.5;
  double speed_lag_s = 0.2;
  double turn_lag_s = 0.25;
  double delay_s = 0.15;

  void describe(Options& options);

  Twist steady(const Wheels& wheels) const;

  /// The duties that keep up `twist`. At their limit, speed gives way to turning.
  Wheels wheels_for(const Twist& twist) const;
};

class Drivetrain {
 public:
  /// At rest.
  Drivetrain(const Motors& motors, const Pose& pose, Nanoseconds now)
      : motors_(motors), pose_(pose), now_(now) {}

  /// The duties take effect after the delay, and hold until the next do.
  void send(const Wheels& wheels);
  void advance_to(Nanoseconds time);

  /// As it will be when a command sent now takes effect, in the frame that the robot has now.
  Drivetrain forecast() const;

  Nanoseconds now() const { return now_; }
  const Pose& pose() const { return pose_; }
  const Twist& twist() const { return twist_; }

 private:
  void coast_to(Nanoseconds time);

  Motors motors_;
  Pose pose_;
  Nanoseconds now_;
  Twist twist_;
  Twist target_;
  std::deque<std::pair<Nanoseconds, Wheels>> pending_;
};

}  // namespace eyas::duckiebot
