#include "eyas/sim/texture.h"

#include <algorithm>

#include "eyas/core/random.h"

namespace eyas {
namespace {

/// Random heights on a square lattice that wraps, joined smoothly.
class Octave {
 public:
  Octave(int cells, Random& random) : cells_(cells), heights_(cells * cells) {
    for (float& height : heights_) height = float(random.symmetric(1));
  }

  /// Coordinates are in [0, 1).
  float at(float x, float y) const {
    const auto between = [&](float at, const auto& value_of) {
      const int cell = int(at * float(cells_));
      const float part = at * float(cells_) - float(cell);
      return std::lerp(value_of(cell), value_of((cell + 1) % cells_), part * part * (3 - 2 * part));
    };
    return between(y, [&](int row) {
      return between(x, [&](int column) { return heights_[row * cells_ + column]; });
    });
  }

 private:
  int cells_;
  std::vector<float> heights_;
};

}  // namespace

const Texture& Texture::shared() {
  static const Texture texture;
  return texture;
}

Eigen::ArrayXf Texture::at(Eigen::ArrayXf x, const Eigen::ArrayXf& y) const {
  // In three passes, of which the first and the last are vectorised.
  Eigen::ArrayXi values = x.binaryExpr(y, [](float u, float v) { return index_of(u, v); });
  for (int& value : values) value = int{texels_[value]};
  x = values.cast<float>() * (1.F / 127);
  return x;
}

Texture::Texture() : texels_(side * side) {
  Random random(0, Purpose::training);
  const Octave coarse(int(period), random);
  const Octave fine(3 * int(period), random);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const float x = float(column) / side;
      const float y = float(row) / side;
      const float value = std::clamp(coarse.at(x, y) + 0.35F * fine.at(x, y), -1.F, 1.F);
      texels_[row * side + column] = int8_t(127 * value);
    }
  }
}

}  // namespace eyas
