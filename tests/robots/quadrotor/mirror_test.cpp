#include "eyas/robots/quadrotor/mirror.h"

#include <fmt/format.h>

#include "eyas/robots/quadrotor/quadrotor.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

using testing::FloatNear;
using testing::Pointwise;

/// A sample from partway through a turn to one `side`, 1 or -1, with a trunk on that side.
Arrays sample_on(float side) {
  const Scratch scratch;
  const fs::path world = scratch.write("world.yaml", fmt::format(R"(
start: [0, 0, 1.5]
goal: [20, 0, 1.5]
cylinders: [{{center: [4, {}, 2], radius: 0.3, height: 8}}]
)",
                                                                 0.8 * side));
  const auto robot = make_robot();
  Options::of(*robot).apply(Settings{
      {"world", {world.string()}}, {"camera.noise_per_m", {"0"}}, {"camera.missing", {"0"}}});
  robot->prepare();
  const auto episode = robot->task()->start({});
  for (int step = 0; step < 12; ++step) episode->step(Action{0.3F * side, 0.1F, 1, 0, 0});

  const Label label = robot->pilots().at("lattice").join(*episode)();
  Arrays sample = episode->observation();
  sample["action"] = Array::of(label.action);
  sample["candidates"] = Array::of(label.candidates);
  sample["costs"] = Array::of(label.costs);
  Arrays batch;
  for (const auto& [name, spec] : robot->network().sample_specs()) {
    batch[name] = Array::copy_of({spec.dtype, with_rows(1, spec.shape)}, sample.at(name).bytes());
  }
  return batch;
}

TEST(Mirror, GivesTheSampleOfAMirroredFlight) {
  const Arrays expected = sample_on(-1);
  Arrays mirrored = sample_on(1);
  const auto differing_cells = [&] {
    int count = 0;
    for (int64_t i = 0; i < expected.at("view").size(); ++i) {
      count += std::abs(mirrored.at("view").data<uint8_t>()[i] -
                        expected.at("view").data<uint8_t>()[i]) > 2;
    }
    return count;
  };
  ASSERT_GT(differing_cells(), 50);
  lattice_mirror()(mirrored, 0);
  EXPECT_LT(differing_cells(), 8);
  for (const char* name : {"state", "action", "candidates", "costs"}) {
    EXPECT_THAT(mirrored.at(name).to_vector<float>(),
                Pointwise(FloatNear(0.01F), expected.at(name).to_vector<float>()))
        << name;
  }
}

}  // namespace
}  // namespace eyas::quadrotor
