#pragma once

#include "eyas/bus/tape.h"
#include "eyas/io/files.h"

namespace eyas {

/// A ROS 1 or ROS 2 log, to be played into a node. All errors are InputErrors that name the file.
class Playback {
 public:
  /// Reads through the log once, for its topics. Tells `say` of any damage.
  Playback(fs::path path, Say say);

  Wire wire() const { return wire_; }
  bool has(const std::string& topic) const { return topics_.contains(topic); }

  /// The topic that is `named`, which must be of this type. If that is empty, the only one of the
  /// type whose first message `suits`, or empty if there is none. `option` would name one.
  template <class Message>
  std::string find(const std::string& named, const std::string& option,
                   const std::function<bool(const Message&)>& suits = nullptr) const {
    return find(named, option, Message::type.name, [&](std::string_view first) {
      return !suits || suits(decode<Message>(wire_, first));
    });
  }

  /// How far the log's clock is ahead of the stamps in a topic's headers, or 0 if by no more than
  /// a delay in transit would explain.
  Nanoseconds lead_over_stamps(const std::string& topic) const;

  /// Delivers the topics that `tape` has subscribers for, at the log's times less `lead`. Between
  /// them it moves the tape's time on in small steps, and calls `step` after each.
  void play(Tape& tape, Nanoseconds lead, const std::function<void()>& step) const;

 private:
  struct First {
    std::string type;
    Nanoseconds log_time;
    std::string bytes;
  };

  std::string find(const std::string& named, const std::string& option, const std::string& type,
                   const std::function<bool(std::string_view)>& suits) const;

  fs::path path_;
  Say say_;
  Wire wire_ = Wire::ros1;
  std::map<std::string, First> topics_;
};

}  // namespace eyas
