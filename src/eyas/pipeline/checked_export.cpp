#include "eyas/pipeline/checked_export.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "eyas/runtime/policy.h"

namespace eyas {

void require_faithful_export(const std::string& onnx, const Trainer& trainer, const Arrays& batch) {
  const Policy policy = Policy::from_bytes(onnx);
  const auto close = [](float a, float b) { return std::abs(a - b) <= 1e-3F * (1 + std::abs(a)); };
  for (const auto& [name, trained] : trainer.outputs(batch)) {
    const Array exported = policy.run(batch, name);
    if (!std::ranges::equal(std::span(trained.data<float>(), trained.size()),
                            std::span(exported.data<float>(), exported.size()), close)) {
      throw std::runtime_error("the exported '" + name + "' differs from the trained network's");
    }
  }
}

}  // namespace eyas
