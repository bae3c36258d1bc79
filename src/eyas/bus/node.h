#pragma once

#include <memory>

#include "eyas/bus/bus.h"
#include "eyas/bus/messages.h"
#include "eyas/core/time.h"
#include "eyas/runtime/policy.h"

namespace eyas {

/// The time by which a node lives. It may stand still, or jump back.
using NodeClock = std::function<Nanoseconds()>;

/// A policy at work on a bus. It subscribes and advertises as it is made.
class BusNode {
 public:
  BusNode() = default;
  virtual ~BusNode() = default;
  BusNode(const BusNode&) = delete;
  BusNode& operator=(const BusNode&) = delete;

  virtual double rate_hz() const = 0;

  /// Called at that rate, whatever has come or failed to.
  virtual void tick() = 0;
};

/// Throws InputError for settings that are wrong, or do not suit the policy.
using MakeNode = std::unique_ptr<BusNode> (*)(const Policy&, const Settings&, Bus&, NodeClock);

/// Ticks a node at its rate, as often as it is asked and the clock has come that far.
class Metronome {
 public:
  explicit Metronome(BusNode& node) : node_(node), period_(to_nanoseconds(1 / node.rate_hz())) {}

  /// Returns the seconds until the next tick.
  double advance(Nanoseconds now);

 private:
  BusNode& node_;
  Nanoseconds period_;
  Nanoseconds next_ = 0;
};

/// What a node is doing and why, on a latched topic and to the user, whenever it changes.
class StatusTopic {
 public:
  StatusTopic(Bus& bus, const std::string& topic);

  void set(const std::string& text);
  const std::string& text() const { return text_; }

 private:
  Bus& bus_;
  Publisher<msg::String> publish_;
  std::string text_;
};

/// Runs the node of the policy's robot until the bus stops. `arguments` are the policy's file, and
/// then settings as `key=value`. `use_sim_time` is one of them, and this is its default.
void run_node(const std::map<std::string, MakeNode>& robots,
              const std::vector<std::string>& arguments, Bus& bus, bool use_sim_time);

}  // namespace eyas
