#pragma once

#include <functional>

#include "eyas/bus/schema.h"

namespace eyas {

enum class Delivery : uint8_t {
  sensor,    ///< Only the newest matter. In ROS 2 this is the sensor-data QoS.
  reliable,  ///< To those who listen now.
  latched,   ///< The last one also reaches those who come later.
};

struct Topic {
  std::string name;
  Schema schema;
  Delivery delivery = Delivery::reliable;
};

template <class Message>
using Publisher = std::function<void(const Message&)>;

/// Topics of messages: ROS 1, ROS 2, or a tape. A node that is written against this runs on them
/// all. It is for one thread, in which `poll` calls the handlers.
class Bus {
 public:
  using Sink = std::function<void(std::string_view bytes)>;

  virtual ~Bus() = default;

  virtual Wire wire() const = 0;
  virtual Sink advertise(const Topic& topic) = 0;
  virtual void subscribe(const Topic& topic, Sink receive) = 0;

  /// How many others are connected to a topic that was advertised or subscribed to.
  virtual int peers(const std::string& topic) = 0;

  /// Hands out what has come, after waiting up to `timeout_s` if nothing has. Returns false once
  /// the program has been asked to stop.
  virtual bool poll(double timeout_s) = 0;

  /// Tells the user.
  virtual void say(const std::string& text) = 0;

  template <class Message>
  Publisher<Message> publisher(const std::string& name, Delivery delivery = Delivery::reliable) {
    return [wire = wire(), send = advertise({name, schema_of<Message>(wire()), delivery})](
               const Message& message) { send(encode(wire, message)); };
  }

  /// A message that is malformed, or for which `handle` throws InputError, is left out, and the
  /// user is told once for each run of the same cause.
  template <class Message>
  void on(const std::string& name, Delivery delivery, std::function<void(const Message&)> handle) {
    subscribe({name, schema_of<Message>(wire()), delivery},
              forgiving(name, [wire = wire(), handle = std::move(handle)](std::string_view bytes) {
                handle(decode<Message>(wire, bytes));
              }));
  }

 private:
  Sink forgiving(const std::string& name, Sink receive);
};

}  // namespace eyas
