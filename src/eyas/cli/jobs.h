#pragma once

#include "eyas/cli/verb.h"
#include "eyas/pipeline/job.h"

// What the verbs that make or finish a run have in common.

namespace eyas {

/// Flags that are short for `--set`.
struct WorldFlags {
  std::string world;
  std::string tasks;
  std::string speed;
  std::string episodes;

  /// `arguments`, followed by these flags.
  std::vector<Argument> after(std::vector<Argument> arguments);
  void append_to(Settings& settings) const;
};

Argument recipe_argument(std::string& recipe);

Recipe load_recipe(const std::string& name, const Invocation& invocation,
                   const WorldFlags& flags = {});

/// Creates the run and finishes it.
void start_job(const std::string& recipe, const Job& job, const Invocation& invocation,
               const WorldFlags& flags);

/// For verbs that work on an existing run, whose options are settled.
RunFolder open_run(const std::string& path, const Invocation& invocation);

/// Prints a run's scores, and where its results are.
void print_run(const RunFolder& run, const Json& metrics, const Invocation& invocation);

}  // namespace eyas
