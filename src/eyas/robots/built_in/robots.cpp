#include "eyas/robots/built_in/robots.h"

#include "eyas/robots/blimp/blimp.h"
#include "eyas/robots/blimp/equations.h"
#include "eyas/robots/duckiebot/duckiebot.h"
#include "eyas/robots/quadrotor/identification.h"
#include "eyas/robots/quadrotor/quadrotor.h"

namespace eyas {

Registry built_in_robots() {
  Registry robots;
  robots.add("quadrotor", quadrotor::make_robot);
  robots.add("duckiebot", duckiebot::make_robot);
  robots.add_equations("quadrotor", quadrotor::make_equations);
  robots.add("blimp", blimp::make_robot);
  robots.add_equations("blimp", blimp::make_equations);
  return robots;
}

}  // namespace eyas
