#pragma once

#include <memory>

#include "eyas/pipeline/ranks.h"

namespace eyas {

/// The ranks that `mpirun` or `srun` started this process among. Without a launcher it is null,
/// and MPI is left alone.
std::unique_ptr<Ranks> join_mpi_ranks();

}  // namespace eyas
