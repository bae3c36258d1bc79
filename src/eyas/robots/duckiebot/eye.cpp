#include "eyas/robots/duckiebot/eye.h"

#include <algorithm>

namespace eyas::duckiebot {

Rig draw_rig(const Rig& typical, double spread, Random& random) {
  // Standard deviations that give the 5% and 95% points of 125 calibrations.
  const auto error = [&](double deviation) {
    return spread * deviation * std::clamp(random.normal(), -2.5, 2.5);
  };
  Rig rig = typical;
  Camera& lens = rig.lens;
  const double zoom = 1 + error(0.034);
  lens.fx *= zoom;
  lens.fy *= zoom;
  lens.cx += lens.width * error(14.6 / 640);
  lens.cy += lens.height * error(14.6 / 480);
  // Fitted lenses that bend more also turn back more.
  const double bend = 1 + error(0.084);
  lens.distortion[0] *= bend;
  lens.distortion[1] *= std::pow(bend, 3);

  const std::array tilt_deg{error(1), error(3.1), error(1.8)};
  rig.body_from_optical.linear() =
      rotation_from_rpy(radians(tilt_deg[0]), radians(tilt_deg[1]), radians(tilt_deg[2])) *
      typical.body_from_optical.linear();
  rig.body_from_optical.translation() += Vector3d{error(0.004), error(0.002), error(0.004)};
  return rig;
}

Eye::Eye(const Rig& rig, int width, int height)
    : position_body_m_(rig.body_from_optical.translation()),
      rays_(width, height, [&](const Vector2d& pixel) {
        return rig.ray_at({(pixel.x() + 0.5) / width, (pixel.y() + 0.5) / height});
      }) {}

Eye::Eye(const Rig& rig, const Framing& framing)
    : position_body_m_(rig.body_from_optical.translation()),
      rays_(framing.options().width, framing.options().height,
            [&](const Vector2d& pixel) { return rig.ray_at(framing.spot_of(pixel)); }) {}

ColourImage Eye::see(const Scenery& scenery, const Pose& robot, Random& random) const {
  const Vector2d position_m = robot * position_body_m_.head<2>();
  const Isometry3d world_from_camera =
      make_pose(rotation_from_rpy(0, 0, robot.yaw_rad),
                {position_m.x(), position_m.y(), position_body_m_.z()});
  return photograph(scenery.scene, scenery.look, rays_, world_from_camera, random);
}

ColourImage see_from_above(const std::shared_ptr<const Town>& town, int width, int height) {
  constexpr double altitude_m = 100;
  const Vector2d size_m = town->size_m();
  const Rays rays(width, height, [&](const Vector2d& pixel) {
    return Vector3d(size_m.x() * (pixel.x() + 0.5) / width,
                    -size_m.y() * (pixel.y() + 0.5) / height, -altitude_m)
        .normalized();
  });
  Random random(0, Purpose::evaluation);
  const Scenery scenery = Scenery::draw(town, Style::plain, random);
  return photograph(scenery.scene, scenery.look, rays,
                    make_pose(Matrix3d::Identity(), {0, size_m.y(), altitude_m}), random);
}

}  // namespace eyas::duckiebot
