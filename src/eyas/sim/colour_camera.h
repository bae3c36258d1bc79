#pragma once

#include <memory>
#include <vector>

#include "eyas/core/colour_image.h"
#include "eyas/core/frames.h"
#include "eyas/sim/look.h"
#include "eyas/sim/rays.h"

namespace eyas {

/// The piece of floor that each pixel covers: a parallelogram, in the world's x and y.
struct FloorPatches {
  Eigen::ArrayX2f centre_m;
  Eigen::ArrayX2f across_m;  ///< To the next pixel's, in its row.
  Eigen::ArrayX2f down_m;    ///< And in its column.
};

/// The plane z = 0.
class Floor {
 public:
  virtual ~Floor() = default;

  /// Gives each patch its mean colour, which is what anti-aliases the floor.
  virtual void paint(const FloorPatches& patches, Eigen::Ref<Eigen::ArrayX3f> colours) const = 0;
};

/// Something upright, drawn as a flat cut-out.
struct Card {
  Eigen::Vector2f position_m{0, 0};
  Eigen::Vector2f along{0, 0};  ///< A unit vector in its plane, or zero to face the camera.
  float width_m = 0;
  float bottom_m = 0;
  float top_m = 0;
  bool round = false;
  Colour colour = Colour::Zero();
  Colour mark_colour = Colour::Zero();
  float marks_per_m = 0;  ///< 0 leaves it plain.
};

struct ColourScene {
  std::shared_ptr<const Floor> floor;
  Eigen::AlignedBox2f room_m;  ///< Where the floor gives way to the backdrop.
  std::vector<Card> cards;
};

/// The image of a camera above the floor, whose `rays` are in the frame `camera`.
ColourImage photograph(const ColourScene& scene, const Look& look, const Rays& rays,
                       const Isometry3d& world_from_camera, Random& random);

}  // namespace eyas
