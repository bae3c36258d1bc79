#include "eyas/cli/main.h"

#include "eyas/robots/blimp/equations.h"
#include "eyas/robots/quadrotor/identification.h"
#include "eyas/robots/quadrotor/quadrotor.h"

int main(int argc, char** argv) {
  eyas::Registry robots;
  robots.add("quadrotor", eyas::quadrotor::make_robot);
  robots.add_equations("quadrotor", eyas::quadrotor::make_equations);
  robots.add_equations("blimp", eyas::blimp::make_equations);
  return eyas::main(argc, argv, robots);
}
