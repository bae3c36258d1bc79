#pragma once

#include "eyas/pipeline/recipe.h"

// What all of the leader's orders to the other ranks have in common.

namespace eyas {

enum class Errand { collect, evaluate, study };

/// `recipe` may be null, and `folder`, where results are written, empty.
Json make_order(Errand errand, const Recipe* recipe, const fs::path& folder);

/// Throws InputError if this rank cannot see it.
fs::path folder_of(const Json& order);

}  // namespace eyas
