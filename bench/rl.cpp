// The program, with the pendulum as its only robot.

#include "../tests/support/pendulum.h"
#include "eyas/cli/main.h"
#include "eyas/robots/robot.h"

namespace eyas {
namespace {

class PendulumRobot final : public Robot {
 public:
  void describe(Options& options) override {
    options.add("layers", layers_, "Of the policy", {1, 4096});
  }
  std::shared_ptr<const Task> task() const override { return std::make_shared<Pendulum>(); }

  Network network() const override { return Pendulum::network(layers_); }

  std::map<std::string, Pilot> pilots() const override {
    return {{"limp", {[](const Episode&) -> Decide { return [] { return Label{{0}}; }; }}}};
  }
  std::string expert() const override { return "limp"; }
  std::string baseline() const override { return "limp"; }

 private:
  std::vector<int> layers_{32, 32};
};

}  // namespace
}  // namespace eyas

int main(int argc, char** argv) {
  eyas::Registry robots;
  robots.add("pendulum", [] { return std::make_unique<eyas::PendulumRobot>(); });
  return eyas::main(argc, argv, robots);
}
