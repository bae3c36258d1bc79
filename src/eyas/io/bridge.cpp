#include "eyas/io/bridge.h"

namespace eyas {
namespace {

struct Bridge {
  Child program;
  RelayBus bus;

  Bridge(const std::vector<std::string>& command, const Child::Setup& setup, const Say& say)
      : program(command, setup), bus(program.socket(), say) {}
};

}  // namespace

std::shared_ptr<Bus> connect_to_ros(int version, const std::vector<std::string>& arguments,
                                    const Child::Setup& setup, const Say& say) try {
  std::vector<std::string> command{"eyas_ros" + std::to_string(version), "--relay"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const auto bridge = std::make_shared<Bridge>(command, setup, say);
  return {bridge, &bridge->bus};
} catch (const InputError& error) {
  throw InputError(std::string(error.what()) +
                   ". Build the bridges as docs/ros.md says, and put their folder on PATH");
}

}  // namespace eyas
