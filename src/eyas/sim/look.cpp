#include "eyas/sim/look.h"

#include <algorithm>

#include "eyas/core/error.h"
#include "eyas/sim/texture.h"

namespace eyas {
namespace {

Eigen::Array2f pair_of(double first, double second) { return {float(first), float(second)}; }

Look::Light draw_light(Random& random) {
  Look::Light light;
  light.mottle = float(random.uniform(0, 0.2));
  light.mottles_per_m = float(random.log_uniform(3, 100));
  light.shadow = random.chance(0.5) ? float(random.uniform(0, 0.5)) : 0;
  for (float& frequency : light.shadows_per_m) frequency = float(random.log_uniform(0.7, 5));
  light.shadow_sharpness = float(random.log_uniform(0.5, 8));
  light.sheen = random.chance(0.5) ? float(random.uniform(0, 0.2)) : 0;
  return light;
}

Look::Glare draw_glare(Random& random) {
  Look::Glare glare;
  for (float& place : glare.centre) place = float(random.symmetric(1.1));
  for (float& radius : glare.radius) radius = float(random.log_uniform(0.12, 1));
  glare.colour = draw_colour({0.03, 0.35}, 0.25, random);
  return glare;
}

Look::Sensor draw_sensor(Random& random) {
  Look::Sensor sensor;
  sensor.vignette = draw_colour({0, 0.45}, 0.3, random);
  for (float& blur : sensor.blur) blur = float(std::max(0.0, random.uniform(-0.1, 0.3)));
  sensor.gain = draw_colour({0.5, 1.35}, 0.2, random);
  sensor.saturation = float(random.uniform(0.6, 1.3));
  sensor.lift = float(random.uniform(-0.4, 0.4));
  sensor.noise = float(random.log_uniform(0.002, 0.025));
  return sensor;
}

Look draw_varied(Random& random) {
  Look look;
  for (Colour& colour : look.backdrop.colours) colour = draw_colour({0, 0.9}, 0.4, random);
  for (float& patches : look.backdrop.patches_per_rad) patches = float(random.log_uniform(1, 15));
  look.light = draw_light(random);
  for (int count = random.poisson(0.7); count > 0; --count) {
    look.glares.push_back(draw_glare(random));
  }
  if (random.chance(0.06)) {
    look.bumper = {float(random.uniform(0.05, 0.4)), draw_colour({0, 1}, 0.2, random)};
  }
  look.sensor = draw_sensor(random);
  for (float& offset : look.texture_offset) offset = float(random.uniform(0, Texture::period));
  return look;
}

/// A room under sodium light, through a poor lens.
Look held_out() {
  return {.backdrop = {{Colour(1, 0.9F, 0.3F), Colour(0.1F, 0, 0.3F), Colour::Ones()}, {20, 0.5F}},
          .light = {0.22F, 40, 0.2F, pair_of(7, 0.5), 10, 0.1F},
          .glares = {{pair_of(0.3, -0.6), pair_of(0.3, 1.2), Colour(0.25F, 0.2F, 0.1F)}},
          .sensor = {Colour(0.6F, 0.5F, 0.4F), pair_of(0.2, 0.1), Colour(1.2F, 1, 0.7F), 0.8F, 0,
                     0.02F}};
}

}  // namespace

Colour draw_colour(Range brightness, double tint, Random& random) {
  Colour colour = Colour::Constant(float(random.uniform(brightness)));
  for (float& channel : colour) channel *= float(1 + random.symmetric(tint));
  return colour;
}

const std::vector<std::string>& style_names() {
  static const std::vector<std::string> names{"varied", "plain", "held-out"};
  return names;
}

Style style_named(const std::string& name) {
  const auto found = std::ranges::find(style_names(), name);
  EYAS_ASSERT(found != style_names().end());
  return Style(found - style_names().begin());
}

Look Look::draw(Style style, Random& random) {
  if (style == Style::varied) return draw_varied(random);
  return style == Style::held_out ? held_out() : Look();
}

}  // namespace eyas
