#include "eyas/bus/bus.h"

namespace eyas {

Bus::Sink Bus::forgiving(const std::string& name, Sink receive) {
  return [this, name, receive = std::move(receive),
          last_cause = std::string()](std::string_view bytes) mutable {
    try {
      receive(bytes);
      last_cause.clear();
    } catch (const InputError& error) {
      if (last_cause == error.what()) return;
      last_cause = error.what();
      say("left out a message on " + name + ": " + last_cause);
    }
  };
}

}  // namespace eyas
