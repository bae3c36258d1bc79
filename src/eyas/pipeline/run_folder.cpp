#include "eyas/pipeline/run_folder.h"

#include "eyas/core/error.h"

namespace eyas {

RunFolder RunFolder::existing(const fs::path& path) {
  RunFolder run{path};
  if (!fs::exists(run.recipe())) {
    throw InputError(path.string() + ": not a run, since it holds no recipe.yaml");
  }
  return run;
}

}  // namespace eyas
