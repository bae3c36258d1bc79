#pragma once

#include "eyas/identify/flight.h"
#include "eyas/identify/logs/sources.h"

namespace eyas {

/// Checks the velocity and rates that `log` recorded against how its poses change. Throws
/// InputError if they disagree, with the likely cause: another frame, sign or unit. A standard
/// topic that disagrees for no such cause has a poor estimator behind it, and earns a returned
/// warning.
std::vector<std::string> check_kinematics(const fs::path& log, const std::vector<Flight>& flights,
                                          const std::vector<Source>& sources);

}  // namespace eyas
