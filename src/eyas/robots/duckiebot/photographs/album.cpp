#include "eyas/robots/duckiebot/photographs/album.h"

#include <cstring>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/io/colour_images.h"
#include "eyas/robots/duckiebot/estimator.h"
#include "eyas/robots/duckiebot/photographs/label_file.h"
#include "eyas/sim/film.h"
#include "eyas/sim/threads.h"

namespace eyas::duckiebot {
namespace {

constexpr size_t max_frames = 20'000;
constexpr int reduced_width = 160;
constexpr int reduced_height = 120;

}  // namespace

Album::Album(const fs::path& path, const DriveOptions& options, Purpose purpose)
    : view_(options.follower.view, options.calibration.read(options.follower.view)),
      real_(path != stand_in) {
  require_pose(options.follower);
  if (real_) {
    read(path);
  } else {
    simulate(options, purpose);
  }
}

Album::Frame Album::keep(const ColourImage& frame, const LanePose& label) const {
  return {resize(frame, reduced_width, reduced_height), view_.cut(frame), label};
}

void Album::read(const fs::path& path) {
  const std::vector<LabelRow> rows = read_label_file(path);
  if (rows.empty() || rows.size() > max_frames) {
    throw InputError(fmt::format("{}: holds {} labels, but must hold 1 to {}", path.string(),
                                 rows.size(), max_frames));
  }
  frames_.resize(rows.size());
  parallel_for(size(), [&](int64_t i) {
    frames_[i] =
        keep(read_colour_image(path.parent_path() / rows[i].image), {rows[i].d_m, rows[i].phi_rad});
  });
}

void Album::simulate(DriveOptions options, Purpose purpose) {
  // As many as a person would label, in the lane that is learnt in; and more to be scored on. All
  // are drawn as for evaluation, those to learn from with indices that evaluation never reaches.
  const bool learning = purpose != Purpose::evaluation;
  frames_.resize(learning ? 70 : 500);
  if (learning) options.lane = options.randomise.lane;
  const DriveTask task(options, DriveTask::Kind::snapshots);
  parallel_for(size(), [&](int64_t i) {
    const EpisodeSetup setup{0, Purpose::evaluation, learning ? -1 - i : i};
    const DrivePlan plan = task.plan(setup);
    Random random = setup.random();
    const Scenery scenery = Scenery::draw_around(plan.town, plan.start, Style::held_out, random);
    // Blur is in pixels, so frames are as wide as the pictures that closed-loop drives render.
    const int width = view_.options().width;
    frames_[i] = keep(Eye(plan.rig, width, width * 3 / 4).see(scenery, plan.start, random),
                      plan.start_in_lane());
  });
}

std::vector<Estimate> Album::estimates(const Policy& policy, Rows rows) const {
  std::vector<Estimate> estimates(rows.size());
  parallel_for(std::ssize(rows), [&](int64_t i) {
    const Frame& frame = frames_[rows[i]];
    estimates[i] = {frame.label, estimate(policy, frame.picture)};
  });
  return estimates;
}

Json Album::score(const Policy& policy, Rows rows) const {
  Json figures{{"images", rows.size()}};
  for (const auto& [name, value] : summarise(estimates(policy, rows))) figures[name] = value;
  return figures;
}

// The road is flat, so a frame also shows what the robot would have seen from a little to one side
// and turned a little, where its pose is known as well.
Arrays Album::samples(const Policy& policy, Rows rows, Random random) const {
  constexpr double most_aside_m = 0.025;
  constexpr double most_turned_rad = radians(8);
  const std::vector<Estimate> before = estimates(policy, all_rows());
  const ArraySpec spec = view_.options().spec();
  Array views(spec.dtype, with_rows(std::ssize(rows), spec.shape));
  Array actions(Dtype::float32, {std::ssize(rows), LanePose::action_size});
  parallel_for(std::ssize(rows), [&](int64_t i) {
    Random own = random.fork(i);
    const double aside_m = own.symmetric(most_aside_m);
    const double turned_rad = own.symmetric(most_turned_rad);
    Rig moved = rig();
    moved.body_from_optical =
        make_pose(rotation_from_rpy(0, 0, turned_rad), {0, aside_m, 0}).inverse() *
        moved.body_from_optical;
    const ColourImage picture = View(view_.options(), moved).cut(frame(rows[i]));
    const Look look = Look::draw(own.chance(0.5) ? Style::varied : Style::plain, own);
    std::memcpy(views.bytes() + i * spec.byte_count(),
                input_of(develop(picture, look, own)).bytes(), spec.byte_count());

    const LanePose& label = before[rows[i]].truth;
    const LanePose lane{label.d_m + aside_m * std::cos(label.phi_rad), label.phi_rad + turned_rad,
                        before[rows[i]].guess.bends_rad};
    std::ranges::copy(lane.encode(), actions.data<float>() + i * LanePose::action_size);
  });
  return {{"view", views}, {"action", actions}};
}

}  // namespace eyas::duckiebot
