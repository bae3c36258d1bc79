#include "eyas/pipeline/methods.h"

#include "eyas/pipeline/learning.h"

namespace eyas {

void require_method(const Recipe& recipe, bool collects, const std::vector<fs::path>& data) {
  if (recipe.method == "imitation" || (!collects && data.empty())) return;
  throw InputError("shards are for imitation, but the recipe's method is " + recipe.method +
                   ". Add --set method=imitation");
}

void learn_policy(const Recipe& recipe, const RunFolder& run, const std::vector<fs::path>& data,
                  const Registry& /*robots*/, const Progress& progress) {
  learn(recipe, run, data, progress);
}

}  // namespace eyas
