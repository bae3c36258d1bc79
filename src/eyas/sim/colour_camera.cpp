#include "eyas/sim/colour_camera.h"

#include <algorithm>

#include "eyas/sim/film.h"
#include "eyas/sim/texture.h"

namespace eyas {
namespace {

using Eigen::ArrayX2f;
using Eigen::ArrayX3f;
using Eigen::ArrayXf;
using Eigen::Vector2f;
using Eigen::Vector3f;

float saturate(float value) { return std::min(std::max(value, 0.F), 1.F); }

/// Draws a scene, from the floor up and from far to near.
class Exposure {
 public:
  Exposure(const Look& look, const Rays& rays, const Isometry3d& world_from_camera)
      : look_(look),
        rays_(rays),
        rotation_(world_from_camera.linear().cast<float>()),
        eye_m_(world_from_camera.translation().cast<float>()),
        directions_(rays.directions().rows(), 3),
        colours_(directions_.rows(), 3) {
    const ArrayX3f& own = rays.directions();
    for (int axis = 0; axis < 3; ++axis) {
      directions_.col(axis) = rotation_(axis, 0) * own.col(0) + rotation_(axis, 1) * own.col(1) +
                              rotation_(axis, 2) * own.col(2);
    }
  }

  ArrayX3f draw(const ColourScene& scene) && {
    FloorPatches patches = find_patches();
    const ArrayXf walled = keep_within(scene.room_m, patches);
    colours_.topRows(colours_.rows() - walled.size()) = 0;
    scene.floor->paint(patches, colours_.bottomRows(walled.size()));
    light_floor(patches.centre_m);
    draw_backdrop(walled);

    std::vector<std::pair<float, const Card*>> by_nearness;
    by_nearness.reserve(scene.cards.size());
    for (const Card& card : scene.cards) {
      by_nearness.emplace_back(-(card.position_m - eye_m_.head<2>()).squaredNorm(), &card);
    }
    std::ranges::sort(by_nearness);
    for (const auto& [nearness, card] : by_nearness) draw_card(*card);
    return std::move(colours_);
  }

 private:
  /// From just above the first row that sees the floor. A ray there that misses it is bent down to
  /// meet it far outside any room.
  FloorPatches find_patches() const {
    constexpr float least_dip = 1e-3F;
    const int width = rays_.width();
    int64_t count = directions_.rows();
    while (count > 2 * width &&
           directions_.col(2).tail(count - width).head(width).minCoeff() > -least_dip)
      count -= width;
    const auto directions = directions_.bottomRows(count);
    const ArrayXf range_m = eye_m_.z() / (-directions.col(2)).max(least_dip);
    FloorPatches patches{ArrayX2f(count, 2), ArrayX2f(count, 2), ArrayX2f(count, 2)};
    for (int axis = 0; axis < 2; ++axis) {
      auto centre = patches.centre_m.col(axis);
      auto across = patches.across_m.col(axis);
      auto down = patches.down_m.col(axis);
      centre = eye_m_[axis] + range_m * directions.col(axis);
      across.head(count - 1) = centre.tail(count - 1) - centre.head(count - 1);
      for (int64_t last = width - 1; last < count; last += width) across[last] = across[last - 1];
      down.head(count - width) = centre.tail(count - width) - centre.head(count - width);
      down.tail(width) = down.segment(count - 2 * width, width);
    }
    return patches;
  }

  /// Moves the patches that are outside the room to its walls, and returns how much of each they
  /// hide.
  static ArrayXf keep_within(const Eigen::AlignedBox2f& room_m, FloorPatches& patches) {
    ArrayXf outside_m = ArrayXf::Zero(patches.centre_m.rows());
    for (int axis = 0; axis < 2; ++axis) {
      auto centre = patches.centre_m.col(axis);
      const auto inside = centre.max(room_m.min()[axis]).min(room_m.max()[axis]);
      outside_m += (centre - inside).abs();
      centre = inside;
    }
    return (outside_m / (patches.down_m.col(0).abs() + patches.down_m.col(1).abs() + 1e-6F))
        .min(1.F);
  }

  ArrayXf read_texture(const Eigen::Ref<const ArrayXf>& x, const Eigen::Ref<const ArrayXf>& y,
                       const Eigen::Array2f& scale) const {
    return texture_.at(x * scale.x() + look_.texture_offset.x(),
                       y * scale.y() + look_.texture_offset.y());
  }

  void light_floor(const ArrayX2f& points_m) {
    const Look::Light& light = look_.light;
    const int64_t count = points_m.rows();
    const auto pattern = [&](const Eigen::Array2f& per_m) {
      return read_texture(points_m.col(0), points_m.col(1), per_m);
    };
    ArrayXf lit = ArrayXf::Ones(count);
    if (light.mottle > 0)
      lit += light.mottle * pattern(Eigen::Array2f::Constant(light.mottles_per_m));
    if (light.shadow > 0) {
      lit *=
          1 - light.shadow *
                  (light.shadow_sharpness * pattern(light.shadows_per_m) + 0.5F).max(0.F).min(1.F);
    }
    const ArrayXf sheen = light.sheen * (1 + directions_.col(2).tail(count)).square().square();
    for (auto channel : colours_.colwise()) channel.tail(count) = channel.tail(count) * lit + sheen;
  }

  /// `walled` is its share of the last pixels. It fills all before them.
  void draw_backdrop(const ArrayXf& walled) {
    int64_t partly = walled.size();
    while (partly > 0 && walled[partly - 1] == 0) --partly;
    const int64_t count = colours_.rows() - walled.size() + partly;
    ArrayXf cover = ArrayXf::Ones(count);
    cover.tail(partly) = walled.head(partly);

    const auto& [colours, patches_per_rad] = look_.backdrop;
    const auto directions = directions_.topRows(count);
    const ArrayXf patch = 4 * read_texture(directions.col(0) + 2 * directions.col(1),
                                           directions.col(2), patches_per_rad);
    const ArrayXf first = (-patch - 0.7F).max(0.F).min(1.F);
    const ArrayXf last = (patch - 0.7F).max(0.F).min(1.F);
    for (int c = 0; c < 3; ++c) {
      auto channel = colours_.col(c).head(count);
      channel += cover * (colours[1][c] + first * (colours[0][c] - colours[1][c]) +
                          last * (colours[2][c] - colours[1][c]) - channel);
    }
  }

  void draw_card(const Card& card) {
    const Vector2f half_m(card.width_m / 2, (card.top_m - card.bottom_m) / 2);
    const Vector3f centre_m =
        Vector3f(card.position_m.x(), card.position_m.y(), card.bottom_m + half_m.y()) - eye_m_;
    const float distance_m = centre_m.norm();
    const float radius_rad =
        half_m.norm() < distance_m ? std::asin(half_m.norm() / distance_m) : pi;
    if (radius_rad < rays_.pixel_rad() / 4) return;
    const Rays::Window window =
        rays_.window_around(rotation_.transpose() * centre_m / distance_m, radius_rad);

    const Vector2f along = card.along.isZero() ? centre_m.head<2>().unitOrthogonal() : card.along;
    const Vector2f normal(-along.y(), along.x());
    const float depth_m = normal.dot(centre_m.head<2>());
    const float aside_m = along.dot(centre_m.head<2>());
    const float blur_rad = 0.3F * rays_.pixel_rad();
    for (int y = window.top; y < window.bottom; ++y) {
      for (int i = y * rays_.width() + window.left; i < y * rays_.width() + window.right; ++i) {
        const float range_m =
            depth_m / (normal.x() * directions_(i, 0) + normal.y() * directions_(i, 1));
        const float up_m = range_m * directions_(i, 2) - centre_m.z();
        const bool level = range_m > 0 && std::abs(up_m) < half_m.y() + range_m * blur_rad;
        if (!level) continue;
        const Vector2f hit_m(
            range_m * (along.x() * directions_(i, 0) + along.y() * directions_(i, 1)) - aside_m,
            up_m);
        const float inside_m = card.round
                                   ? (1 - hit_m.cwiseQuotient(half_m).norm()) * half_m.minCoeff()
                                   : (half_m - hit_m.cwiseAbs()).minCoeff();
        const float cover = 0.5F + inside_m / (2 * range_m * blur_rad);
        if (!(cover > 0)) continue;
        const Vector2f place = card.marks_per_m * (hit_m + card.position_m);
        const float mark =
            card.marks_per_m > 0 ? saturate(4 * texture_.at(place.x(), place.y()) - 0.5F) : 0;
        for (int c = 0; c < 3; ++c) {
          const float colour = card.colour[c] + mark * (card.mark_colour[c] - card.colour[c]);
          colours_(i, c) += std::min(cover, 1.F) * (colour - colours_(i, c));
        }
      }
    }
  }

  const Texture& texture_ = Texture::shared();
  const Look& look_;
  const Rays& rays_;
  Eigen::Matrix3f rotation_;
  Vector3f eye_m_;
  ArrayX3f directions_;  ///< In the world.
  ArrayX3f colours_;
};

}  // namespace

ColourImage photograph(const ColourScene& scene, const Look& look, const Rays& rays,
                       const Isometry3d& world_from_camera, Random& random) {
  return develop(Exposure(look, rays, world_from_camera).draw(scene), rays.width(), look, random);
}

}  // namespace eyas
