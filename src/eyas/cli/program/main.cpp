#include "eyas/cli/main.h"

#include "eyas/robots/quadrotor/quadrotor.h"

int main(int argc, char** argv) {
  eyas::Registry robots;
  robots.add("quadrotor", eyas::quadrotor::make_robot);
  return eyas::main(argc, argv, robots);
}
