#include "eyas/robots/duckiebot/town/road.h"

#include <algorithm>

#include "eyas/sim/texture.h"

namespace eyas::duckiebot {
namespace {

using Eigen::Vector2f;
using Laying = Road::Laying;

constexpr float stop_depth_m = 0.048F;
constexpr float tag_half_m = 0.04F;

/// What a pixel covers along one direction of the floor.
struct Span {
  float middle_m;
  float width_m;

  /// The share of it that lies between two marks.
  float within(float low_m, float high_m) const {
    const float overlap_m =
        std::min(middle_m + width_m / 2, high_m) - std::max(middle_m - width_m / 2, low_m);
    return overlap_m > 0 ? overlap_m / width_m : 0;
  }

  /// The share of it that is on dashes.
  float dashed(const Laying& laying) const {
    const auto painted_before = [&](float place_m) {
      const float periods = place_m / laying.dash_period_m + laying.dash_phase;
      const float whole = std::floor(periods);
      return whole * laying.dash_share + std::min(periods - whole, laying.dash_share);
    };
    return (painted_before(middle_m + width_m / 2) - painted_before(middle_m - width_m / 2)) *
           laying.dash_period_m / width_m;
  }
};

/// A pixel's patch of floor, from the middle of its tile.
struct Patch {
  Vector2f centre_m, across_m, down_m;

  float width_along(const Vector2f& direction) const {
    const Vector2f reach_m(direction.dot(across_m), direction.dot(down_m));
    return reach_m.norm() + 1e-5F;
  }
  Span along(int axis) const { return {centre_m[axis], width_along(Vector2f::Unit(axis))}; }
  Span outward(int axis) const { return {std::abs(centre_m[axis]), along(axis).width_m}; }
};

/// The shares of a patch that tapes cover.
struct Marks {
  float white = 0;
  float yellow = 0;
  float red = 0;
};

/// The distance from a curve's pivot that tape laid in straight pieces would have at `offset_m`.
float faceted_radius(const Vector2f& offset_m, int pieces) {
  using Normals = Eigen::Matrix<float, Laying::most_pieces, 2>;
  static const auto normals = [] {
    std::array<Normals, Laying::most_pieces + 1> all;
    for (int count = 1; count <= Laying::most_pieces; ++count) {
      const float half_rad = float(pi / 4) / float(count);
      for (int piece = 0; piece < Laying::most_pieces; ++piece) {
        const float angle_rad = float(2 * (piece % count) + 1) * half_rad;
        all[count].row(piece) << std::cos(angle_rad), std::sin(angle_rad);
      }
      all[count] *= 2 / (1 + std::cos(half_rad));
    }
    return all;
  }();
  return (normals[pieces] * offset_m.cwiseAbs()).maxCoeff();
}

/// The tape on one tile.
struct Markings {
  const Laying& laying;
  Exits exits;
  float half_m;
  float white_offset_m;

  bool open(Side side) const { return (exits & exit_to(side)) != 0; }

  /// `across` is from the middle of the road.
  float white(const Span& across) const {
    const float inner_m = white_offset_m + laying.white_shift_m[across.middle_m > 0 ? 1 : 0];
    return Span{std::abs(across.middle_m), across.width_m}.within(inner_m,
                                                                  inner_m + laying.white_width_m);
  }

  float yellow(const Span& across) const {
    return across.within(laying.yellow_shift_m - laying.yellow_width_m / 2,
                         laying.yellow_shift_m + laying.yellow_width_m / 2);
  }

  Marks on_straight(const Patch& patch) const {
    const int axis = open(east) ? 0 : 1;
    const Span across = patch.along(1 - axis);
    Marks marks{white(across), yellow(across)};
    if (marks.yellow > 0) marks.yellow *= patch.along(axis).dashed(laying);
    return marks;
  }

  Marks on_curve(const Patch& patch, bool eastward, bool northward) const {
    const Vector2f offset_m =
        patch.centre_m - Vector2f(eastward ? half_m : -half_m, northward ? half_m : -half_m);
    const float radius_m = offset_m.norm() + 1e-6F;
    const Vector2f outward = offset_m / radius_m;
    const Span across{radius_m - half_m, patch.width_along(outward)};
    const float laid_m = laying.pieces > 0 ? faceted_radius(offset_m, laying.pieces) : radius_m;
    Marks marks{white({laid_m - half_m, across.width_m}), yellow(across)};
    if (marks.yellow > 0) {
      const float along_m = half_m * std::atan2(std::abs(outward.y()), std::abs(outward.x()));
      marks.yellow *= Span{along_m, patch.width_along({-outward.y(), outward.x()})}.dashed(laying);
    }
    return marks;
  }

  /// Each quarter has a corner or an edge in white, and the stop line of one way in.
  Marks on_intersection(const Patch& patch) const {
    const bool eastward = patch.centre_m.x() > 0;
    const bool northward = patch.centre_m.y() > 0;
    const std::array opens{open(eastward ? east : west), open(northward ? north : south)};
    Marks marks;
    marks.white = opens[0] && opens[1] ? on_curve(patch, eastward, northward).white
                                       : white(patch.along(opens[0] ? 1 : 0));
    for (const int axis : {0, 1}) {
      const float at_edge = patch.outward(axis).within(half_m - stop_depth_m, half_m);
      if (!opens[axis] || at_edge == 0) continue;
      marks.yellow += at_edge * yellow(patch.along(1 - axis));
      if ((eastward == northward) != (axis == 0)) continue;
      marks.red =
          at_edge * patch.outward(1 - axis).within(laying.yellow_width_m / 2, white_offset_m);
    }
    return marks;
  }

  Marks on_floor(Patch patch) const {
    patch.centre_m -= laying.tag_m.matrix();
    if (patch.centre_m.cwiseAbs().maxCoeff() > 2 * tag_half_m) return {};
    const auto square = [&](float half) {
      return patch.along(0).within(-half, half) * patch.along(1).within(-half, half);
    };
    return {square(tag_half_m) - 0.7F * square(0.75F * tag_half_m)};
  }

  Marks at(const Patch& patch) const {
    if (exits == 0) return on_floor(patch);
    if (open(east) == open(west) && open(north) == open(south) && open(east) != open(north)) {
      return on_straight(patch);
    }
    if (open(east) != open(west) && open(north) != open(south)) {
      return on_curve(patch, open(east), open(north));
    }
    return on_intersection(patch);
  }
};

}  // namespace

Road::Road(std::shared_ptr<const Town> town, Style style, Random& random) : town_(std::move(town)) {
  for (Laying& laying : layings_) laying.bare = true;
  if (style == Style::varied) vary(random);
  if (style != Style::held_out) return;
  asphalt_ = {0.42F, 0.45F, 0.55F};
  floor_ = {0.7F, 0.3F, 0.6F};
  yellow_ = {1, 0.7F, 0.45F};
  wear_ = 0.4F;
  for (Laying& laying : layings_) {
    laying.pieces = 2;
    laying.dash_period_m = 0.12F;
    laying.dash_share = 0.45F;
  }
}

void Road::vary(Random& random) {
  const auto draw = [&](double low, double high) { return float(random.uniform(low, high)); };
  asphalt_ = draw_colour({0.04, 0.38}, 0.12, random);
  floor_ = draw_colour({0.03, 0.6}, 0.5, random);
  white_ = draw_colour({0.65, 1}, 0.07, random);
  yellow_ = white_.mean() * draw(0.85, 1.1) * Colour{1, draw(0.68, 1), draw(0, 0.45)};
  red_ = draw(0.5, 1) * Colour{1, draw(0.05, 0.3), draw(0.05, 0.35)};
  wear_ = random.chance(0.4) ? draw(0, 0.8) : 0;
  scuffs_per_m_ = float(random.log_uniform(8, 60));

  const Laying usual{.yellow_width_m = draw(0.02, 0.028),
                     .dash_period_m = draw(0.06, 0.1),
                     .dash_share = draw(0.55, 0.75),
                     .white_width_m = draw(0.04, 0.056)};
  const float lane_error_m = draw(-0.012, 0.02);
  const int pieces = random.chance(0.6) ? 3 + int(random.below(3)) : 0;
  const double bare_share = random.uniform(-0.5, 1.5);
  for (Laying& laying : layings_) {
    laying = usual;
    laying.shade = draw(0.92, 1.08);
    laying.bare = random.chance(bare_share);
    laying.yellow_shift_m = draw(-0.004, 0.004);
    laying.dash_phase = draw(0, 1);
    for (float& shift_m : laying.white_shift_m) shift_m = lane_error_m + draw(-0.004, 0.004);
    laying.pieces = pieces;
    if (random.chance(0.3)) laying.tag_m = {draw(-0.25, 0.25), random.chance(0.5) ? 0.24F : -0.24F};
  }
}

void Road::paint(const FloorPatches& patches, Eigen::ArrayX3f& colours) const {
  const Town& town = *town_;
  const Texture& texture = Texture::shared();
  const auto tile_m = float(town.tile_m());
  const auto white_offset_m = float(town.white_offset_m());
  const auto tile_of = [per_m = 1 / tile_m](float place_m) {
    return int(place_m * per_m) - int(place_m < 0);
  };
  for (int64_t i = 0; i < colours.rows(); ++i) {
    const Vector2f point_m = patches.centre_m.row(i);
    const Tile tile{tile_of(point_m.x()), tile_of(point_m.y())};
    const Laying& laying = layings_[unsigned(tile.column + 5 * tile.row) % layings_.size()];
    const Exits exits = town.exits(tile);
    const Vector2f middle_m(float(tile.column) + 0.5F, float(tile.row) + 0.5F);
    const Marks marks = Markings{laying, exits, tile_m / 2, white_offset_m}.at(
        {point_m - tile_m * middle_m, patches.across_m.row(i), patches.down_m.row(i)});

    Colour colour = laying.shade * (exits == 0 && laying.bare ? floor_ : asphalt_);
    if (const float taped = marks.white + marks.yellow + marks.red; taped > 0) {
      const float scuff = texture.at(scuffs_per_m_ * point_m.x(), scuffs_per_m_ * point_m.y());
      colour += (1 - wear_ * std::clamp(3 * scuff - 0.5F, 0.F, 1.F)) *
                (marks.white * white_ + marks.yellow * yellow_ + marks.red * red_ - taped * colour);
    }
    colours.row(i) = colour;
  }
}

}  // namespace eyas::duckiebot
