#include "eyas/sim/colour_camera.h"

#include <algorithm>

#include "eyas/sim/film.h"
#include "eyas/sim/texture.h"

namespace eyas {
namespace {

using Eigen::ArrayX2f;
using Eigen::ArrayX3f;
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
    const FloorPatches patches = find_patches();
    scene.floor->paint(patches, colours_);
    light_floor(patches.centre_m);
    draw_backdrop(patches, scene.room_m);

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
  /// A ray that misses the floor is bent down to meet it far outside any room.
  FloorPatches find_patches() const {
    constexpr float least_dip = 1e-3F;
    const int width = rays_.width();
    const int64_t count = directions_.rows();
    const Eigen::ArrayXf range_m = eye_m_.z() / (-directions_.col(2)).max(least_dip);
    FloorPatches patches{ArrayX2f(count, 2), ArrayX2f(count, 2), ArrayX2f(count, 2)};
    for (int axis = 0; axis < 2; ++axis) {
      auto centre = patches.centre_m.col(axis);
      auto across = patches.across_m.col(axis);
      auto down = patches.down_m.col(axis);
      centre = eye_m_[axis] + range_m * directions_.col(axis);
      across.head(count - 1) = centre.tail(count - 1) - centre.head(count - 1);
      for (int64_t last = width - 1; last < count; last += width) across[last] = across[last - 1];
      down.head(count - width) = centre.tail(count - width) - centre.head(count - width);
      down.tail(width) = down.segment(count - 2 * width, width);
    }
    return patches;
  }

  Eigen::ArrayXf read_texture(const ArrayX2f& points, const Eigen::Array2f& scale) const {
    const Eigen::Array2f offset = look_.texture_offset;
    Eigen::ArrayXf values(points.rows());
    for (int64_t i = 0; i < values.size(); ++i) {
      values[i] =
          texture_.at(points(i, 0) * scale.x() + offset.x(), points(i, 1) * scale.y() + offset.y());
    }
    return values;
  }

  void light_floor(const ArrayX2f& points_m) {
    const Look::Light& light = look_.light;
    Eigen::ArrayXf lit =
        1 + light.mottle * read_texture(points_m, Eigen::Array2f::Constant(light.mottles_per_m));
    if (light.shadow > 0) {
      const Eigen::ArrayXf cloud = read_texture(points_m, light.shadows_per_m);
      lit *= 1 - light.shadow * (light.shadow_sharpness * cloud + 0.5F).max(0.F).min(1.F);
    }
    const Eigen::ArrayXf sheen = light.sheen * (1 + directions_.col(2)).square().square();
    for (auto channel : colours_.colwise()) channel = channel * lit + sheen;
  }

  void draw_backdrop(const FloorPatches& patches, const Eigen::AlignedBox2f& room_m) {
    const Look::Backdrop& backdrop = look_.backdrop;
    const auto beyond = [&](int axis) {
      return (patches.centre_m.col(axis) - room_m.center()[axis]).abs() - room_m.sizes()[axis] / 2;
    };
    const Eigen::ArrayXf outside_m = beyond(0).max(beyond(1));
    for (int64_t i = 0; i < outside_m.size(); ++i) {
      if (outside_m[i] <= 0) continue;
      const Eigen::Array2f place =
          look_.texture_offset +
          backdrop.patches_per_rad *
              Eigen::Array2f(directions_(i, 0) + 2 * directions_(i, 1), directions_(i, 2));
      const float patch = 4 * texture_.at(place.x(), place.y());
      const Colour& middle = backdrop.colours[1];
      const Colour colour = middle + saturate(std::abs(patch) - 0.7F) *
                                         (backdrop.colours[patch < 0 ? 0 : 2] - middle);
      blend(i, colour, saturate(outside_m[i] / (patches.down_m.row(i).abs().sum() + 1e-6F)));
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
    for (int y = window.top; y < window.bottom; ++y) {
      for (int i = y * rays_.width() + window.left; i < y * rays_.width() + window.right; ++i) {
        const Vector2f level(directions_(i, 0), directions_(i, 1));
        const float range_m = depth_m / normal.dot(level);
        const Vector2f hit_m(along.dot(range_m * level - centre_m.head<2>()),
                             range_m * directions_(i, 2) - centre_m.z());
        const float inside_m = card.round
                                   ? (1 - hit_m.cwiseQuotient(half_m).norm()) * half_m.minCoeff()
                                   : (half_m - hit_m.cwiseAbs()).minCoeff();
        const float cover = 0.5F + inside_m / (range_m * rays_.pixel_rad() * 0.6F);
        if (!(range_m > 0 && cover > 0)) continue;
        const Vector2f place = card.marks_per_m * (hit_m + card.position_m);
        const float mark = saturate(4 * texture_.at(place.x(), place.y()) - 0.5F);
        blend(i, card.colour + mark * (card.mark_colour - card.colour), std::min(cover, 1.F));
      }
    }
  }

  void blend(int64_t pixel, const Colour& colour, float cover) {
    colours_.row(pixel) += cover * (colour.transpose() - colours_.row(pixel));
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
