#pragma once

#include <memory>

#include "eyas/bus/bus.h"

namespace eyas {

struct Connection {
  std::unique_ptr<Bus> bus;
  bool use_sim_time = false;  ///< If the middleware itself says so.
};

/// The whole of a bridge's program, but for its middleware. With a policy and settings as its
/// arguments it is that robot's node, and with `--relay` it serves the `eyas` program on its
/// standard input. Returns 0, 1 for a failure, or 2 for bad input.
int run_bridge(int argc, char** argv, const std::function<Connection()>& connect);

}  // namespace eyas
