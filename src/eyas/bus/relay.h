#pragma once

#include <deque>

#include "eyas/bus/bus.h"
#include "eyas/core/say.h"

// A bus in another process, over a socket. Through this the `eyas` program reaches ROS without
// linking it, and can reach several masters at once.

namespace eyas {

/// Whole frames to and from a connected socket, which it does not own.
class RelaySocket {
 public:
  enum Kind : uint8_t { hello, advertise, subscribe, message, peers };

  struct Frame {
    uint8_t kind;
    uint32_t number;  ///< Of a topic, in the order of their declaring, or a count.
    std::string bytes;
  };

  /// The other end has gone.
  struct Closed : std::runtime_error {
    Closed() : std::runtime_error("the bridge to ROS has stopped") {}
  };

  explicit RelaySocket(int descriptor) : descriptor_(descriptor) {}

  void send(Kind kind, size_t number, std::string_view bytes = {}) const;
  Frame receive() const;
  bool is_readable(double timeout_s) const;

 private:
  int descriptor_;
};

/// The near end. Its calls throw RelaySocket::Closed if the far end has gone.
class RelayBus final : public Bus {
 public:
  /// Waits for the far end, which is to say for its middleware to be ready.
  RelayBus(int descriptor, Say say);

  Wire wire() const override { return wire_; }
  Sink advertise(const Topic& topic) override;
  void subscribe(const Topic& topic, Sink receive) override;
  int peers(const std::string& topic) override;
  bool poll(double timeout_s) override;
  void say(const std::string& text) override { say_(text); }

 private:
  RelaySocket socket_;
  Say say_;
  Wire wire_;
  size_t publishers_ = 0;
  std::deque<Sink> receivers_;
  std::deque<RelaySocket::Frame> early_;  ///< Messages that came while an answer was awaited.
};

/// The far end: serves `bus` until the socket closes or the bus stops. For it alone, the bus must
/// allow `poll` in one thread and all else in another.
void serve_relay(int descriptor, Bus& bus);

}  // namespace eyas
