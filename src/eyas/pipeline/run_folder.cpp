#include "eyas/pipeline/run_folder.h"

#include "eyas/core/error.h"
#include "eyas/io/output_folder.h"

namespace eyas {

RunFolder RunFolder::existing(const fs::path& path) {
  RunFolder run{path};
  if (fs::exists(run.recipe())) return run;
  if (OutputFolder::is_unfinished(path)) {
    throw InputError(path.string() +
                     ": its command has not finished, and left nothing to resume. If it was "
                     "interrupted, give it again");
  }
  throw InputError(path.string() + ": not a run, since it holds no recipe.yaml");
}

}  // namespace eyas
