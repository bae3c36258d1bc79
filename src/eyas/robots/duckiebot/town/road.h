#pragma once

#include <array>
#include <memory>

#include "eyas/robots/duckiebot/town/town.h"
#include "eyas/sim/colour_camera.h"

namespace eyas::duckiebot {

/// A town's tiles and tape. The plain style is to the specification. The varied one is as people
/// lay it: a little off, worn, in straight pieces round curves, and in whatever colours they had.
class Road final : public Floor {
 public:
  Road(std::shared_ptr<const Town> town, Style style, Random& random);

  void paint(const FloorPatches& patches, Eigen::Ref<Eigen::ArrayX3f> colours) const override;

  /// How one tile was made.
  struct Laying {
    static constexpr int most_pieces = 5;

    float shade = 1;
    bool bare = false;  ///< If it has no road: whether it shows the floor, or is black too.
    float yellow_shift_m = 0;
    float yellow_width_m = Town::yellow_width_m;
    float dash_period_m = 0.075F;
    float dash_share = 2.F / 3;
    float dash_phase = 0;
    std::array<float, 2> white_shift_m{};  ///< Outward, on each side.
    float white_width_m = Town::white_width_m;
    int pieces = 0;                ///< Of the white tape round a curve, or 0 if it is round.
    Eigen::Array2f tag_m{-1, -1};  ///< Where a marker lies, from its middle, if it has no road.
  };

 private:
  void vary(Random& random);

  std::shared_ptr<const Town> town_;
  Colour asphalt_ = Colour::Constant(0.15F);
  Colour floor_{0.2F, 0.35F, 0.2F};
  Colour white_ = Colour::Constant(0.9F);
  Colour yellow_{0.9F, 0.8F, 0.1F};
  Colour red_{0.8F, 0.1F, 0.1F};
  float wear_ = 0;
  float scuffs_per_m_ = 30;
  std::array<Laying, 16> layings_;  ///< Shared out among the tiles.
};

}  // namespace eyas::duckiebot
