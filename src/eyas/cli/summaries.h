#pragma once

#include "eyas/cli/verb.h"
#include "eyas/pipeline/run_folder.h"

// Results as text for the terminal.

namespace eyas {

/// A line for each number in the first object, with a column for each object.
std::string format_figures(const std::vector<Json>& columns);

/// Prints the scores of a run or a study, and where its results are.
void print_run(const RunFolder& run, const Json& metrics, const Invocation& invocation);

}  // namespace eyas
