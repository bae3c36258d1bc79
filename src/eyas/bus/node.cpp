#include "eyas/bus/node.h"

#include <chrono>

#include "eyas/core/text.h"

namespace eyas {
namespace {

Nanoseconds wall_time() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

NodeClock simulated_clock(Bus& bus) {
  const auto now = std::make_shared<Nanoseconds>(0);
  bus.on<msg::Clock>("/clock", Delivery::sensor,
                     [now](const msg::Clock& message) { *now = message.clock; });
  return [now] { return *now; };
}

std::string robot_of(const Policy& policy) {
  for (const Setting& setting : policy.settings()) {
    if (setting.key == "robot") return join(setting.values, ", ");
  }
  return "";
}

}  // namespace

double Metronome::advance(Nanoseconds now) {
  if (now >= next_ || now < next_ - period_) {
    next_ = (now / period_ + 1) * period_;
    node_.tick();
  }
  return to_seconds(next_ - now);
}

StatusTopic::StatusTopic(Bus& bus, const std::string& topic)
    : bus_(bus), publish_(bus.publisher<msg::String>(topic, Delivery::latched)) {}

void StatusTopic::set(const std::string& text) {
  if (text == text_) return;
  text_ = text;
  publish_({text});
  bus_.say(text);
}

void run_node(const std::map<std::string, MakeNode>& robots,
              const std::vector<std::string>& arguments, Bus& bus, bool use_sim_time) {
  Options own;
  own.add("use_sim_time", use_sim_time, "Take the time from /clock");
  Settings settings;
  for (size_t i = 1; i < arguments.size(); ++i) {
    const Setting setting = parse_setting(arguments[i], "the command line");
    own.find(setting.key) != nullptr ? own.apply(setting) : settings.push_back(setting);
  }
  const Policy policy = Policy::load(arguments.at(0));
  const auto robot = robots.find(robot_of(policy));
  if (robot == robots.end()) {
    throw InputError(arguments[0] + ": there is no node for its robot, '" + robot_of(policy) + "'");
  }

  const NodeClock clock = use_sim_time ? simulated_clock(bus) : wall_time;
  const std::unique_ptr<BusNode> node = robot->second(policy, settings, bus, clock);
  Metronome metronome(*node);
  while (bus.poll(metronome.advance(clock()))) {
  }
}

}  // namespace eyas
