#include "program.h"

#include <iostream>

#include <unistd.h>

#include "eyas/bus/relay.h"
#include "eyas/robots/quadrotor/onboard/node/policy_node.h"
#include "nodes/nodes.h"

namespace eyas {

int run_bridge(int argc, char** argv, const std::function<Connection()>& connect) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool relays = arguments == std::vector<std::string>{"--relay"};
  if (!relays && (arguments.empty() || arguments[0].rfind('-', 0) == 0)) {
    std::cerr << "Usage: " << argv[0] << " POLICY.onnx [KEY=VALUE...]\n"
              << "Runs a policy as a node. docs/ros.md lists the settings.\n";
    return arguments == std::vector<std::string>{"--help"} ? 0 : 2;
  }
  const Connection connection = connect();
  if (relays) {
    serve_relay(STDIN_FILENO, *connection.bus);
  } else {
    run_node({{"quadrotor", quadrotor::make_node},
              {"duckiebot", duckiebot::make_node},
              {"blimp", blimp::make_node}},
             arguments, *connection.bus, connection.use_sim_time);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "eyas: " << error.what() << '\n';
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}

}  // namespace eyas
