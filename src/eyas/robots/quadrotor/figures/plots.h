#pragma once

#include <string>
#include <vector>

#include "eyas/io/json.h"
#include "eyas/robots/quadrotor/figures/recording.h"

// Plotly figures of flights.

namespace eyas::quadrotor {

struct Track {
  std::string name;
  std::string colour;
  Recording recording;
};

/// The tracks share a site. Obstacles are cut at the height at which the first track passes them.
Json plot_from_above(const std::vector<Track>& tracks);
Json plot_in_3d(const std::vector<Track>& tracks);

/// An animation of what the camera saw, what the network was given, and what it planned.
Json plot_replay(const Track& track);

/// The control points of the pilot's and the adviser's splines at one moment.
Json plot_splines(const Track& track, const Recording::Moment& moment,
                  const std::string& adviser_colour);

}  // namespace eyas::quadrotor
