#include "eyas/robots/duckiebot/photographs/overlay.h"

#include <algorithm>

#include "eyas/robots/duckiebot/town/town.h"

namespace eyas::duckiebot {
namespace {

void draw_dot(ColourImage& image, const Vector2d& centre_px, double radius_px,
              const std::array<uint8_t, 3>& colour) {
  for (int y = int(centre_px.y() - radius_px - 1); y <= centre_px.y() + radius_px; ++y) {
    for (int x = int(centre_px.x() - radius_px - 1); x <= centre_px.x() + radius_px; ++x) {
      if (x < 0 || y < 0 || x >= image.width || y >= image.height) continue;
      if ((Vector2d(x + 0.5, y + 0.5) - centre_px).norm() > radius_px) continue;
      std::ranges::copy(colour, image.at(x, y));
    }
  }
}

}  // namespace

std::vector<Stroke> lane_strokes(const LanePose& lane, const Rig& rig) {
  constexpr int steps = 50;
  constexpr double step_m = 0.01;
  const Town town(0, 0);
  const double white_m = town.white_offset_m() + Town::white_width_m / 2;
  std::vector<Stroke> strokes;
  const auto add = [&](double left_m, const std::array<uint8_t, 3>& colour) {
    Stroke& stroke = strokes.emplace_back(Stroke{colour});
    for (int step = 0; step <= steps; ++step) {
      const Vector2d point_m = lane.centre_at(step * step_m) * Vector2d(0, left_m);
      if (const auto spot = rig.spot_of({point_m.x(), point_m.y(), 0}))
        stroke.spots.push_back(*spot);
    }
  };
  add(town.lane_offset_m(), {255, 60, 200});
  add(0, {60, 255, 90});
  add(town.lane_offset_m() - white_m, {0, 170, 255});
  return strokes;
}

ColourImage with_overlay(ColourImage frame, const LanePose& lane, const Rig& rig) {
  const Vector2d size_px(frame.width, frame.height);
  const double radius_px = std::max(0.9, frame.width / 250.0);
  const auto near_frame = [](const Vector2d& spot) { return spot.cwiseAbs().maxCoeff() < 2; };
  for (const Stroke& stroke : lane_strokes(lane, rig)) {
    for (size_t i = 1; i < stroke.spots.size(); ++i) {
      if (!near_frame(stroke.spots[i - 1]) || !near_frame(stroke.spots[i])) continue;
      const Vector2d from_px = stroke.spots[i - 1].cwiseProduct(size_px);
      const Vector2d run_px = stroke.spots[i].cwiseProduct(size_px) - from_px;
      const int dots = 1 + int(2 * run_px.norm() / radius_px);
      for (int dot = 0; dot < dots; ++dot) {
        draw_dot(frame, from_px + run_px * dot / dots, radius_px, stroke.colour);
      }
    }
  }
  return frame;
}

LanePose dragged(LanePose lane, const Rig& rig, const Vector2d& from, const Vector2d& to) {
  constexpr double range_m = 1;
  constexpr double near_m = 0.25;
  constexpr double pivot_m = 0.15;
  const Vector2d held_m = rig.point_at(from, range_m).head<2>();
  const Vector2d dropped_m = rig.point_at(to, range_m).head<2>();
  Pose centre = lane.centre_at(0);
  if (held_m.x() < near_m) {
    centre.position_m += dropped_m - held_m;
  } else {
    const Vector2d pivot = lane.centre_at(pivot_m).position_m;
    const auto bearing = [&](const Vector2d& point_m) {
      return std::atan2(point_m.y() - pivot.y(), point_m.x() - pivot.x());
    };
    const Pose swing{pivot, bearing(dropped_m) - bearing(held_m)};
    centre = {swing * (centre.position_m - pivot), centre.yaw_rad + swing.yaw_rad};
  }
  lane.d_m = centre.local({0, 0}).y();
  lane.phi_rad = wrap_angle(-centre.yaw_rad);
  return lane;
}

}  // namespace eyas::duckiebot
