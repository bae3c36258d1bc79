#pragma once

#include <functional>
#include <string>
#include <vector>

#include "eyas/core/random.h"
#include "eyas/io/files.h"
#include "eyas/robots/quadrotor/worlds/site.h"

namespace eyas::quadrotor {

/// Throws InputError, starting with `origin`, if an end of the site's route is out of bounds or
/// within `radius_m` of something.
void check_route(const Site& site, double radius_m, const std::string& origin);

/// Reads a CSV file of starts and goals, and checks each in `site`.
std::vector<Route> read_routes(const fs::path& path, Site site, double radius_m);

/// Draws a route by walking a clear, winding path that never turns back, so that its goal can be
/// reached. Most routes are blocked in a straight line. `is_known` says where a walk may go.
Route draw_route(const Site& site, double radius_m,
                 const std::function<bool(const Vector3d&)>& is_known, Random& random);

}  // namespace eyas::quadrotor
