#include "eyas/pipeline/stored_weights.h"

#include <fmt/format.h>

#include "eyas/pipeline/checkpoint.h"

namespace eyas {

Arrays weights_among(const Arrays& state, const RunFolder& run, const Network& network) {
  Arrays weights;
  for (const auto& [name, spec] : network.weight_specs()) {
    if (!state.contains(name) || !(state.at(name).spec() == spec)) {
      throw InputError(fmt::format("{}: its network is not the recipe's, which has '{}' as {}",
                                   run.path.string(), name, spec.to_string()));
    }
    weights[name] = state.at(name);
  }
  return weights;
}

Arrays read_weights(const RunFolder& run, const Network& network) {
  const fs::path latest = fs::exists(run.fine_tuned()) ? run.fine_tuned() : run.checkpoint();
  return weights_among(Checkpoint::read(latest).state, run, network);
}

}  // namespace eyas
