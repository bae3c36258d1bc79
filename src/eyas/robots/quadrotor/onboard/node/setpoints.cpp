#include "eyas/robots/quadrotor/onboard/node/setpoints.h"

#include "eyas/bus/messages.h"

namespace eyas::quadrotor {
namespace {

/// What the three messages called PositionCommand share. Gains of 0 leave the controller its own.
struct PositionCommand {
  msg::Header header;
  msg::Point position;
  msg::Vector3 velocity, acceleration, jerk;
  double yaw = 0, yaw_dot = 0;
  std::array<double, 3> kx{}, kv{};

  void set(const Setpoint& setpoint) {
    position = setpoint.motion.position;
    velocity = setpoint.motion.velocity;
    acceleration = setpoint.motion.acceleration;
    jerk = setpoint.motion.jerk;
    yaw = wrap_angle(setpoint.yaw_rad);
    yaw_dot = setpoint.yaw_rate_radps;
  }
  Setpoint get() const {
    return {
        {position.vector(), velocity.vector(), acceleration.vector(), jerk.vector()}, yaw, yaw_dot};
  }
};

struct KrCommand : PositionCommand {
  static constexpr MessageName type{
      "kr_mav_msgs/PositionCommand", "0311a8eaed8b83c776def91b77632ae6",
      "uint8 USE_MSG_GAINS_NONE=0\nuint8 USE_MSG_GAINS_POSITION_X=1\n"
      "uint8 USE_MSG_GAINS_POSITION_Y=2\nuint8 USE_MSG_GAINS_POSITION_Z=4\n"
      "uint8 USE_MSG_GAINS_POSITION_ALL=7\nuint8 USE_MSG_GAINS_VELOCITY_X=8\n"
      "uint8 USE_MSG_GAINS_VELOCITY_Y=16\nuint8 USE_MSG_GAINS_VELOCITY_Z=32\n"
      "uint8 USE_MSG_GAINS_VELOCITY_ALL=56\n"};
  uint8_t use_msg_gains_flags = 0;
  EYAS_FIELDS(header, position, velocity, acceleration, jerk, yaw, yaw_dot, kx, kv,
              use_msg_gains_flags)
};

struct FastPlannerCommand : PositionCommand {
  // The misspelling is the original's, and part of its sum.
  static constexpr MessageName type{
      "quadrotor_msgs/PositionCommand", "4712f0609ca29a79af79a35ca3e3967a",
      "uint8 TRAJECTORY_STATUS_EMPTY=0\nuint8 TRAJECTORY_STATUS_READY=1\n"
      "uint8 TRAJECTORY_STATUS_COMPLETED=3\nuint8 TRAJECTROY_STATUS_ABORT=4\n"
      "uint8 TRAJECTORY_STATUS_ILLEGAL_START=5\nuint8 TRAJECTORY_STATUS_ILLEGAL_FINAL=6\n"
      "uint8 TRAJECTORY_STATUS_IMPOSSIBLE=7\n"};
  uint32_t trajectory_id = 1;
  uint8_t trajectory_flag = 1;
  EYAS_FIELDS(header, position, velocity, acceleration, yaw, yaw_dot, kx, kv, trajectory_id,
              trajectory_flag)
};

struct Px4ctrlCommand : FastPlannerCommand {
  static constexpr MessageName type{FastPlannerCommand::type.name,
                                    "2809eb0c779bbce5b8d66b95a05bd27b",
                                    FastPlannerCommand::type.constants};
  EYAS_FIELDS(header, position, velocity, acceleration, jerk, yaw, yaw_dot, kx, kv, trajectory_id,
              trajectory_flag)
};

/// MAVROS takes the frame that it calls LOCAL_NED with z up, and converts it.
struct MavrosTarget {
  static constexpr MessageName type{
      "mavros_msgs/PositionTarget", "dedb0081aaf8cb20209737746bb49117",
      "uint8 FRAME_LOCAL_NED=1\nuint8 FRAME_LOCAL_OFFSET_NED=7\nuint8 FRAME_BODY_NED=8\n"
      "uint8 FRAME_BODY_OFFSET_NED=9\nuint16 IGNORE_PX=1\nuint16 IGNORE_PY=2\nuint16 IGNORE_PZ=4\n"
      "uint16 IGNORE_VX=8\nuint16 IGNORE_VY=16\nuint16 IGNORE_VZ=32\nuint16 IGNORE_AFX=64\n"
      "uint16 IGNORE_AFY=128\nuint16 IGNORE_AFZ=256\nuint16 FORCE=512\nuint16 IGNORE_YAW=1024\n"
      "uint16 IGNORE_YAW_RATE=2048\n"};
  msg::Header header;
  uint8_t coordinate_frame = 1;
  uint16_t type_mask = 0;
  msg::Point position;
  msg::Vector3 velocity, acceleration_or_force;
  float yaw = 0, yaw_rate = 0;
  EYAS_FIELDS(header, coordinate_frame, type_mask, position, velocity, acceleration_or_force, yaw,
              yaw_rate)

  void set(const Setpoint& setpoint) {
    position = setpoint.motion.position;
    velocity = setpoint.motion.velocity;
    acceleration_or_force = setpoint.motion.acceleration;
    yaw = float(wrap_angle(setpoint.yaw_rad));
    yaw_rate = float(setpoint.yaw_rate_radps);
  }
  Setpoint get() const {
    if (coordinate_frame != 1 || type_mask != 0) {
      throw InputError("only FRAME_LOCAL_NED with a type_mask of 0 is flown");
    }
    return {{position.vector(), velocity.vector(), acceleration_or_force.vector()}, yaw, yaw_rate};
  }
};

/// Of one point, which is for now.
struct Trajectory : msg::MultiDOFJointTrajectory {
  void set(const Setpoint& setpoint) {
    const Quaterniond heading(Eigen::AngleAxisd(setpoint.yaw_rad, Vector3d::UnitZ()));
    joint_names = {"base_link"};
    msg::MultiDOFJointTrajectoryPoint& point = points.emplace_back();
    point.transforms.push_back({setpoint.motion.position, heading});
    point.velocities.push_back({setpoint.motion.velocity, Vector3d(0, 0, setpoint.yaw_rate_radps)});
    point.accelerations.push_back({setpoint.motion.acceleration, {}});
  }
  Setpoint get() const {
    if (points.empty() || points[0].transforms.empty()) throw InputError("it holds no pose");
    const auto first = [](const std::vector<msg::Twist>& twists) {
      return twists.empty() ? msg::Twist() : twists[0];
    };
    const msg::Transform& pose = points[0].transforms[0];
    const msg::Twist velocity = first(points[0].velocities);
    return {{pose.translation.vector(), velocity.linear.vector(),
             first(points[0].accelerations).linear.vector()},
            azimuth(pose.rotation.rotation() * Vector3d::UnitX()),
            velocity.angular.z};
  }
};

/// Calls `use` with an empty message of the format.
template <class Use>
auto with_format(const std::string& format, Wire wire, const Use& use) {
  if (format == "fast-planner") return use(FastPlannerCommand());
  if (format == "px4ctrl") return use(Px4ctrlCommand());
  if (format == "mavros") return use(MavrosTarget());
  if (format == "kr" || (format == "auto" && wire == Wire::ros1)) return use(KrCommand());
  return use(Trajectory());
}

}  // namespace

const std::vector<std::string>& setpoint_formats() {
  static const std::vector<std::string> names{"auto",    "kr",     "fast-planner",
                                              "px4ctrl", "mavros", "trajectory"};
  return names;
}

Publisher<StampedSetpoint> advertise_setpoints(Bus& bus, const std::string& topic,
                                               const std::string& format) {
  return with_format(format, bus.wire(), [&](const auto& empty) -> Publisher<StampedSetpoint> {
    using Message = std::decay_t<decltype(empty)>;
    return [publish = bus.publisher<Message>(topic)](const StampedSetpoint& stamped) {
      Message message;
      message.header = {stamped.stamp, stamped.frame};
      message.set(stamped.setpoint);
      publish(message);
    };
  });
}

void subscribe_to_setpoints(Bus& bus, const std::string& topic, const std::string& format,
                            const Publisher<StampedSetpoint>& handle) {
  with_format(format, bus.wire(), [&](const auto& empty) {
    using Message = std::decay_t<decltype(empty)>;
    bus.on<Message>(topic, Delivery::sensor, [handle](const Message& message) {
      const Setpoint setpoint = message.get();
      const Motion& motion = setpoint.motion;
      const Vector3d sum = motion.position + motion.velocity + motion.acceleration + motion.jerk;
      if (!std::isfinite(sum.sum() + setpoint.yaw_rad + setpoint.yaw_rate_radps)) {
        throw InputError("it is not finite");
      }
      handle({message.header.stamp, message.header.frame_id, setpoint});
    });
  });
}

}  // namespace eyas::quadrotor
