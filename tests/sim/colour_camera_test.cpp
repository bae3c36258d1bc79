#include "eyas/sim/colour_camera.h"

#include "eyas/core/camera.h"
#include "support/support.h"

namespace eyas {
namespace {

const Camera fisheye{64, 48, 33.8, 33.8, 31.5, 23.5, {-0.316, 0.095, 0.001, -0.002}};

Vector3d ray_of(const Eigen::Vector2d& pixel) {
  return body_from_forward_optical() * fisheye.unproject(pixel).homogeneous().normalized();
}

class BlackFloor final : public Floor {
 public:
  void paint(const FloorPatches& /*patches*/, Eigen::Ref<Eigen::ArrayX3f> colours) const override {
    colours = 0;
  }
};

ColourImage photograph_cards(const std::vector<Card>& cards, const Look& look = {}) {
  const ColourScene scene{
      std::make_shared<BlackFloor>(), {Eigen::Vector2f(-3, -3), Eigen::Vector2f(3, 3)}, cards};
  Random random(1, Purpose::evaluation);
  return photograph(scene, look, Rays(64, 48, ray_of), make_pose(Matrix3d::Identity(), {0, 0, 0.5}),
                    random);
}

TEST(Camera, UnprojectsIntoTheCornersOfAFisheye) {
  const Eigen::Vector2d corner(-0.5, 47.5);
  EXPECT_LT((fisheye.project(fisheye.unproject(corner)) - corner).norm(), 1e-6);
}

TEST(Rays, FollowTheLensAndBoundACone) {
  const Rays rays(64, 48, ray_of);
  const Eigen::Vector3f axis = ray_of({50, 10}).cast<float>();
  const Rays::Window window = rays.window_around(axis, 0.2F);
  EXPECT_LT(window.right - window.left, 24);
  for (int i = 0; i < 64 * 48; ++i) {
    const int x = i % 64;
    const int y = i / 64;
    const Eigen::Vector3f exact = ray_of({x, y}).cast<float>();
    EXPECT_LT((rays.directions().row(i).matrix().normalized().transpose() - exact).norm(),
              rays.pixel_rad() / 4);
    const bool inside =
        x >= window.left && x < window.right && y >= window.top && y < window.bottom;
    EXPECT_TRUE(inside || exact.dot(axis) < std::cos(0.2F));
  }
}

TEST(ColourCamera, DrawsTheNearerCardWhereTheLensPutsIt) {
  const Card red{{1, 0.5F}, {0, 0}, 0.2F, 0.1F, 0.3F, false, {1, 0, 0}};
  const Card green{{2, 1}, {0, 0}, 2, -1, 0.4F, false, {0, 1, 0}};
  const ColourImage image = photograph_cards({red, green});
  const Eigen::Vector2i pixel = fisheye.project({-0.5, 0.3}).array().round().cast<int>();
  EXPECT_THAT(std::span(image.at(pixel.x(), pixel.y()), 3), ElementsAre(255, 0, 0));
  EXPECT_THAT(std::span(image.at(pixel.x() + 7, pixel.y()), 3), ElementsAre(0, 255, 0));
  EXPECT_EQ(image.at(60, 45)[1], 0);   // Floor.
  EXPECT_EQ(image.at(60, 5)[1], 128);  // Backdrop.
}

TEST(ColourCamera, HasAFreshLookForEachStreamAndTheSameForTheSame) {
  const auto image_of = [](uint64_t index) {
    Random random(0, Purpose::training, index);
    return photograph_cards({}, Look::draw(Style::varied, random)).rgb;
  };
  EXPECT_EQ(image_of(1), image_of(1));
  EXPECT_NE(image_of(1), image_of(2));
}

}  // namespace
}  // namespace eyas
