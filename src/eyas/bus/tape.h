#pragma once

#include <deque>

#include "eyas/bus/bus.h"
#include "eyas/core/say.h"
#include "eyas/core/time.h"

namespace eyas {

/// A bus within one process, for recording, replaying and testing. Its user keeps its time.
class Tape final : public Bus {
 public:
  struct Entry {
    Nanoseconds time;
    size_t topic;  ///< Among `topics`.
    std::string bytes;
  };

  explicit Tape(Wire wire, Say say = say_nothing) : wire_(wire), say_(std::move(say)) {}

  Wire wire() const override { return wire_; }
  Sink advertise(const Topic& topic) override;
  void subscribe(const Topic& topic, Sink receive) override;
  int peers(const std::string& topic) override { return int(receivers_.count(topic)); }
  bool poll(double timeout_s) override;
  void say(const std::string& text) override { say_(text); }

  /// Hands a message to its subscribers at once.
  void deliver(const std::string& topic, std::string_view bytes);

  const std::vector<Topic>& topics() const { return topics_; }

  /// What has been published and not yet polled.
  const std::deque<Entry>& entries() const { return entries_; }

  Nanoseconds now = 0;

 private:
  Wire wire_;
  Say say_;
  std::vector<Topic> topics_;
  std::multimap<std::string, Sink> receivers_;
  std::deque<Entry> entries_;
};

}  // namespace eyas
