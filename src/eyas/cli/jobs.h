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

/// For verbs that learn nothing, whose `--seed` chooses the worlds instead.
Invocation seeding_worlds(Invocation invocation);

/// Creates the run and finishes it.
void start_job(const std::string& recipe, const Job& job, const Invocation& invocation,
               const WorldFlags& flags);

void announce(const fs::path& folder);

/// Does what is left of a run or a study, and prints its result.
void finish_and_print(const fs::path& folder, const Invocation& invocation);

/// For verbs that work on an existing run or study, whose options are settled.
void refuse_changes(const Invocation& invocation);

}  // namespace eyas
