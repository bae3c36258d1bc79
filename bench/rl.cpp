// The program, with the pendulum as its only robot.

#include "../tests/support/pendulum.h"
#include "eyas/cli/main.h"

int main(int argc, char** argv) {
  eyas::Registry robots;
  robots.add("pendulum", [] { return std::make_unique<eyas::PendulumRobot>(); });
  return eyas::main(argc, argv, robots);
}
