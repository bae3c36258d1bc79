#pragma once

#include <cstdint>
#include <vector>

#include <Eigen/Core>

namespace eyas {

/// Cloudy noise in [-1, 1], whose blobs are about one unit across. Everything that is mottled,
/// worn or shaded reads it at a scale and an offset of its own.
class Texture {
 public:
  static constexpr float period = 16;

  static const Texture& shared();

  /// For coordinates below 10^7.
  float at(float x, float y) const { return float(texels_[index_of(x, y)]) * (1.F / 127); }
  Eigen::ArrayXf at(Eigen::ArrayXf x, const Eigen::ArrayXf& y) const;

 private:
  static constexpr int side = 512;

  Texture();

  static int index_of(float x, float y) {
    const auto texel = [](float value) { return int(value * (side / period)) & (side - 1); };
    return texel(y) * side + texel(x);
  }

  std::vector<int8_t> texels_;
};

}  // namespace eyas
