#include "eyas/robots/duckiebot/town/road.h"

#include <algorithm>

#include "eyas/sim/texture.h"

namespace eyas::duckiebot {
namespace {

using Eigen::Vector2f;
using Laying = Road::Laying;

constexpr float stop_depth_m = 0.048F;
constexpr float tag_half_m = 0.04F;

/// Added before a place is truncated, so that it rounds down.
constexpr float periods_before_origin = 64;
constexpr int tiles_before_origin = 64;

/// What a pixel covers along one direction of the floor.
struct Span {
  float middle_m;
  float width_m;

  /// The share of it that lies between two marks.
  float within(float low_m, float high_m) const {
    const float overlap_m =
        std::min(middle_m + width_m / 2, high_m) - std::max(middle_m - width_m / 2, low_m);
    return std::max(overlap_m, 0.F) / width_m;
  }

  /// The share of it that is on dashes.
  float dashed(const Laying& laying) const {
    const auto painted_before = [&](float place_m) {
      const float periods =
          place_m / laying.dash_period_m + laying.dash_phase + periods_before_origin;
      const auto whole = float(int(periods));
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
  bool curve = is_curve(exits);
  bool intersection = is_intersection(exits);

  bool open(Side side) const { return (exits & exit_to(side)) != 0; }

  Vector2f pivot_m(bool eastward, bool northward) const {
    return {eastward ? half_m : -half_m, northward ? half_m : -half_m};
  }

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
    const Vector2f offset_m = patch.centre_m - pivot_m(eastward, northward);
    const float radius_m = offset_m.norm() + 1e-6F;
    const Vector2f outward = offset_m / radius_m;
    const Span across{radius_m - half_m, patch.width_along(outward)};
    const float laid_m = laying.pieces > 0 ? faceted_radius(offset_m, laying.pieces) : radius_m;
    Marks marks{white({laid_m - half_m, across.width_m}), yellow(across)};
    if (marks.yellow > 0) {
      // Not quite the arc, but as even as dashes are laid.
      const float along_m =
          float(pi / 4) * half_m * (std::abs(outward.y()) - std::abs(outward.x()));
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
    const auto square = [&](float half) {
      return patch.along(0).within(-half, half) * patch.along(1).within(-half, half);
    };
    return {square(tag_half_m) - 0.7F * square(0.75F * tag_half_m)};
  }

  Marks at(const Patch& patch) const {
    if (exits == 0) return on_floor(patch);
    if (curve) return on_curve(patch, open(east), open(north));
    return intersection ? on_intersection(patch) : on_straight(patch);
  }

  /// For each of a run of places, a distance within which there is no paint. It is vectorised, and
  /// spares most pixels the rest.
  void find_clearance(const float* x_m, const float* y_m, int64_t count,
                      float* __restrict out_m) const {
    constexpr float slack_m = 0.012F;
    const float yellow_m = laying.yellow_width_m / 2 + slack_m / 3;
    const float white_half_m = laying.white_width_m / 2 + slack_m + (curve ? slack_m : 0);
    const float white_m = white_offset_m + laying.white_shift_m[0] + laying.white_width_m / 2;
    const auto from_tape = [=](float across_m) {
      return std::min(std::abs(across_m) - yellow_m,
                      std::abs(std::abs(across_m) - white_m) - white_half_m);
    };
    const auto fill = [&](const auto& clearance_at) {
      for (int64_t i = 0; i < count; ++i) out_m[i] = clearance_at(x_m[i], y_m[i]);
    };
    if (intersection) {
      std::fill_n(out_m, count, 0);
    } else if (exits == 0) {
      fill([tag_m = laying.tag_m](float x, float y) {
        return std::max(std::abs(x - tag_m.x()), std::abs(y - tag_m.y())) - tag_half_m;
      });
    } else if (curve) {
      fill([&, pivot = pivot_m(open(east), open(north))](float x, float y) {
        return from_tape(
            std::sqrt((x - pivot.x()) * (x - pivot.x()) + (y - pivot.y()) * (y - pivot.y())) -
            half_m);
      });
    } else {
      fill([&, along_x = open(east)](float x, float y) { return from_tape(along_x ? y : x); });
    }
  }
};

}  // namespace

Road::Road(std::shared_ptr<const Town> town, Style style, Random& random) : town_(std::move(town)) {
  for (Laying& laying : layings_) laying.bare = true;
  if (style == Style::varied) vary(random);
  if (style != Style::held_out) return;
  asphalt_ = {0.26F, 0.3F, 0.42F};
  floor_ = {0.7F, 0.3F, 0.6F};
  yellow_ = {0.95F, 0.62F, 0.25F};
  wear_ = 0.4F;
  for (Laying& laying : layings_) {
    laying.pieces = 3;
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

  const Laying usual{.yellow_width_m = draw(0.021, 0.029),
                     .dash_period_m = draw(0.06, 0.1),
                     .dash_share = draw(0.55, 0.75),
                     .white_width_m = draw(0.043, 0.057)};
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

void Road::paint(const FloorPatches& patches, Eigen::Ref<Eigen::ArrayX3f> colours) const {
  const Town& town = *town_;
  const Texture& texture = Texture::shared();
  const auto tile_m = float(town.tile_m());
  const Eigen::ArrayX2f places = patches.centre_m / tile_m;
  const Eigen::ArrayX2i tiles = (places + tiles_before_origin).cast<int>() - tiles_before_origin;
  const Eigen::ArrayX2f local_m = tile_m * (places - tiles.cast<float>() - 0.5F);
  const Eigen::ArrayX2f extent_m2 = patches.across_m.square() + patches.down_m.square();
  const Eigen::ArrayXf reach_m = (extent_m2.col(0) + extent_m2.col(1)).sqrt() / 2;

  const Eigen::ArrayXi keys = tiles.col(0) + tiles.col(1).shiftLeft<16>();
  Eigen::ArrayXf clearance_m(keys.size());

  // Neighbouring pixels are mostly on one tile.
  for (int64_t i = 0; i < keys.size();) {
    int64_t end = i + 1;
    while (end < keys.size() && keys[end] == keys[i]) ++end;
    const Tile tile{tiles(i, 0), tiles(i, 1)};
    const Laying& laying = layings_[unsigned(tile.column + 5 * tile.row) % layings_.size()];
    const Markings markings{laying, town.exits(tile), tile_m / 2, float(town.white_offset_m())};
    const Colour& ground = markings.exits == 0 && laying.bare ? floor_ : asphalt_;
    for (int c = 0; c < 3; ++c) std::fill_n(&colours(i, c), end - i, laying.shade * ground[c]);
    markings.find_clearance(&local_m(i, 0), &local_m(i, 1), end - i, &clearance_m[i]);
    for (; i < end; ++i) {
      if (clearance_m[i] > reach_m[i]) continue;
      const auto vector_in = [i](const Eigen::ArrayX2f& all) {
        return Vector2f(all(i, 0), all(i, 1));
      };
      const Marks marks =
          markings.at({vector_in(local_m), vector_in(patches.across_m), vector_in(patches.down_m)});
      const float scuff = texture.at(scuffs_per_m_ * patches.centre_m(i, 0),
                                     scuffs_per_m_ * patches.centre_m(i, 1));
      const float kept = 1 - wear_ * std::min(std::max(3 * scuff - 0.5F, 0.F), 1.F);
      for (int c = 0; c < 3; ++c) {
        float& colour = colours(i, c);
        colour += kept * (marks.white * (white_[c] - colour) +
                          marks.yellow * (yellow_[c] - colour) + marks.red * (red_[c] - colour));
      }
    }
  }
}

}  // namespace eyas::duckiebot
