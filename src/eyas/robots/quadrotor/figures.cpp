#include "eyas/robots/quadrotor/figures.h"
namespace eyas::quadrotor {
void draw_flights(const Evidence&, Page&) {}
}  // namespace eyas::quadrotor
