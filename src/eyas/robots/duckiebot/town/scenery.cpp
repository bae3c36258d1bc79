#include "eyas/robots/duckiebot/town/scenery.h"

#include <algorithm>
#include <string_view>

#include "eyas/robots/duckiebot/town/road.h"

namespace eyas::duckiebot {
namespace {

using Eigen::AlignedBox2d;

/// The usual shape of a kind of object, whose name begins with `name`.
struct Kind {
  std::string_view name;
  float height_m;
  float aspect;  ///< Width over height.
  bool round;
  bool flat;     ///< Whether it has a direction, or looks alike from all round.
  float raised;  ///< The share of its height that is post.
  std::array<float, 3> colour, mark_colour;
};

/// The last stands for any other.
constexpr std::array<Kind, 7> kinds{{
    {"duckiebot", 0.12F, 1.1F, false, false, 0, {0.6F, 0.1F, 0.1F}, {0.05F, 0.05F, 0.1F}},
    {"duckie", 0.045F, 1.1F, true, false, 0, {0.95F, 0.75F, 0.1F}, {0.9F, 0.5F, 0.1F}},
    {"cone", 0.08F, 0.5F, true, false, 0, {0.95F, 0.35F, 0.1F}, {0.9F, 0.9F, 0.9F}},
    {"sign", 0.16F, 0.42F, false, true, 0.15F, {0.85F, 0.85F, 0.85F}, {0.05F, 0.05F, 0.05F}},
    {"barrier", 0.06F, 2.5F, false, true, 0, {0.85F, 0.75F, 0.75F}, {0.6F, 0.4F, 0.35F}},
    {"tree", 0.25F, 0.6F, true, false, 0.2F, {0.1F, 0.35F, 0.1F}, {0.2F, 0.5F, 0.15F}},
    {"", 0.2F, 1.3F, false, true, 0, {0.55F, 0.5F, 0.45F}, {0.2F, 0.2F, 0.25F}},
}};

Card make_card(const Kind& kind, const Pose& pose, double height_m) {
  const auto top_m = float(height_m);
  const Vector2d along =
      kind.flat ? Pose{.yaw_rad = pose.yaw_rad} * Vector2d::UnitY() : Vector2d(0, 0);
  return {.position_m = pose.position_m.cast<float>(),
          .along = along.cast<float>(),
          .width_m = kind.aspect * top_m,
          .bottom_m = kind.raised * top_m,
          .top_m = top_m,
          .round = kind.round,
          .colour = Colour(kind.colour.data()),
          .mark_colour = Colour(kind.mark_colour.data()),
          .marks_per_m = 5 / top_m};
}

void add_objects(const Town& town, std::vector<Card>& cards) {
  for (const Object& object : town.objects) {
    const Kind& kind = *std::ranges::find_if(
        kinds, [&](const Kind& known) { return object.kind.starts_with(known.name); });
    cards.push_back(
        make_card(kind, object.pose, object.height_m > 0 ? object.height_m : kind.height_m));
  }
}

void add_clutter(const Town& town, const AlignedBox2d& area_m, std::vector<Card>& cards,
                 Random& random) {
  constexpr double most_per_m2 = 16;
  constexpr size_t most = 2000;
  const auto count = std::min(most, size_t(random.uniform(0, most_per_m2) * area_m.volume()));
  for (size_t i = 0; i < count; ++i) {
    // Duckies outnumber all else, and are the colour of the yellow tape.
    const Kind& kind = kinds[random.chance(0.4) ? 1 : random.below(kinds.size())];
    const Vector2d share{random.uniform(), random.uniform()};
    const Pose pose{area_m.min() + area_m.sizes().cwiseProduct(share),
                    pi / 2 * double(random.below(2))};
    if (town.is_road(pose.position_m)) continue;
    Card card = make_card(kind, pose, kind.height_m * random.uniform(0.6, 1.4));
    const Vector2d end_m = card.width_m / 2 * card.along.cast<double>();
    if (town.is_road(pose.position_m + end_m) || town.is_road(pose.position_m - end_m)) continue;
    card.colour = random.chance(0.7) ? card.colour * draw_colour({0.6, 1.1}, 0.1, random)
                                     : draw_colour({0.05, 0.9}, 0.5, random);
    cards.push_back(card);
  }
}

Scenery draw_within(const std::shared_ptr<const Town>& town, const AlignedBox2d& area_m,
                    Style style, Random& random) {
  const auto margin_m = [&] {
    return style == Style::varied ? float(random.log_uniform(0.03, 2)) : 1.F;
  };
  Scenery scenery{{std::make_shared<Road>(town, style, random)}, Look::draw(style, random)};
  scenery.scene.room_m.min() = Eigen::Vector2f{-margin_m(), -margin_m()};
  scenery.scene.room_m.max() =
      town->size_m().cast<float>() + Eigen::Vector2f{margin_m(), margin_m()};
  add_objects(*town, scenery.scene.cards);
  const AlignedBox2d cluttered_m = area_m.intersection(scenery.scene.room_m.cast<double>());
  if (style != Style::plain && !cluttered_m.isEmpty()) {
    add_clutter(*town, cluttered_m, scenery.scene.cards, random);
  }
  return scenery;
}

}  // namespace

Scenery Scenery::draw(const std::shared_ptr<const Town>& town, Style style, Random& random) {
  const Vector2d verge_m(0.6, 0.6);
  return draw_within(town, {-verge_m, town->size_m() + verge_m}, style, random);
}

Scenery Scenery::draw_around(const std::shared_ptr<const Town>& town, const Pose& pose, Style style,
                             Random& random) {
  const Vector2d reach_m(1.1, 1.1);
  const Vector2d middle_m = pose * Vector2d(0.9, 0);
  return draw_within(town, {middle_m - reach_m, middle_m + reach_m}, style, random);
}

}  // namespace eyas::duckiebot
