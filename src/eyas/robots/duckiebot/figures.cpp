#include "eyas/robots/duckiebot/figures.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/io/colour_images.h"
#include "eyas/robots/duckiebot/photographs/overlay.h"

namespace eyas::duckiebot {
namespace {

/// One of the two parts of a pose, as it is plotted.
struct Part {
  const char* title;
  double LanePose::* member;
  double scale;
};
constexpr std::array<Part, 2> parts{
    {{"d (cm)", &LanePose::d_m, 100}, {"phi (degrees)", &LanePose::phi_rad, degrees(1)}}};

double rounded(double value) { return std::round(value * 1e3) / 1e3; }

std::string tile_as_jpeg(const std::vector<ColourImage>& frames, int columns) {
  const int width = frames.at(0).width;
  const int height = frames.at(0).height;
  const int rows = (int(frames.size()) + columns - 1) / columns;
  ColourImage sheet = ColourImage::black(columns * width, rows * height);
  for (int i = 0; i < std::ssize(frames); ++i) {
    for (int y = 0; y < height; ++y) {
      std::copy_n(frames[i].at(0, y), 3 * width,
                  sheet.at(i % columns * width, i / columns * height + y));
    }
  }
  return encode_jpeg(sheet);
}

Json plot_town(const std::shared_ptr<const Town>& town) {
  constexpr int most_pixels = 500;
  const double pixel_m = town->size_m().maxCoeff() / most_pixels;
  const Eigen::Array2i size = (town->size_m() / pixel_m).array().round().cast<int>().max(1);
  return {{"source", jpeg_url(encode_jpeg(see_from_above(town, size.x(), size.y())))},
          {"xref", "x"},
          {"yref", "y"},
          {"x", 0},
          {"y", town->size_m().y()},
          {"sizex", town->size_m().x()},
          {"sizey", town->size_m().y()},
          {"sizing", "stretch"},
          {"layer", "below"}};
}

Json plot_laps(const Evidence& evidence, const Task& task) {
  constexpr size_t rows_per_point = 4;
  Json plot{{"layout", axes_layout("x (m)", "y (m)")}};
  Json& layout = plot["layout"];
  std::shared_ptr<const Town> town;
  Json data;
  for (const auto& [role, name] : {std::pair{"expert", "true pose"}, {"policy", "policy"}}) {
    const Pilot& pilot = evidence.pilots.at(role);
    const auto episode =
        task.start({.seed = evidence.seed, .observed = pilot.observes, .traced = true});
    play(*episode, pilot.join(*episode));
    town = dynamic_cast<const Drive&>(*episode).plan().town;
    Json line{{"name", fmt::format("{}: {}", name, episode->outcome().name)},
              {"mode", "lines"},
              {"line", {{"width", 1.5}, {"color", series_colour(data.empty() ? 1 : 5)}}}};
    const auto& rows = episode->trace().rows;
    for (size_t i = 0; i < rows.size(); i += rows_per_point) {
      line["x"].push_back(rounded(rows[i][1]));
      line["y"].push_back(rounded(rows[i][2]));
    }
    data.push_back(line);
  }
  for (const int axis : {0, 1}) {
    layout[axis == 0 ? "xaxis" : "yaxis"].update({{"range", {0, town->size_m()[axis]}},
                                                  {"showgrid", false},
                                                  {"zeroline", false},
                                                  {"constrain", "domain"}});
  }
  layout["yaxis"]["scaleanchor"] = "x";
  layout["height"] = 460;
  layout["images"].push_back(plot_town(town));
  plot["data"] = data;
  return plot;
}

Json plot_errors(const std::vector<Estimate>& estimates, const Part& part) {
  Json data;
  for (const auto& [road, group] : by_road(estimates)) {
    Json points{{"name", road},
                {"mode", "markers"},
                {"marker", {{"size", 3}, {"opacity", 0.5}, {"color", series_colour(data.size())}}}};
    for (const Estimate& estimate : group) {
      const double truth = part.scale * estimate.truth.*part.member;
      points["x"].push_back(rounded(truth));
      points["y"].push_back(rounded(part.scale * estimate.guess.*part.member - truth));
    }
    data.push_back(points);
  }
  return {{"data", data}, {"layout", axes_layout(fmt::format("true {}", part.title), "error")}};
}

Json plot_against_labels(const std::vector<Estimate>& estimates, const Part& part) {
  Json labels{{"name", "label"}, {"line", {{"color", series_colour(1)}}}};
  Json guesses{{"name", "policy"}, {"line", {{"color", series_colour(0)}}}};
  for (const Estimate& estimate : estimates) {
    labels["y"].push_back(rounded(part.scale * estimate.truth.*part.member));
    guesses["y"].push_back(rounded(part.scale * estimate.guess.*part.member));
  }
  return {{"data", {labels, guesses}}, {"layout", axes_layout("frame", part.title)}};
}

std::string describe_errors(const std::vector<Estimate>& estimates) {
  const auto figures = summarise(estimates);
  return fmt::format("The mean error over {} frames is {:.2f} cm and {:.1f} degrees.",
                     estimates.size(), 100 * figures.at("d_error_m"), figures.at("phi_error_deg"));
}

}  // namespace

void draw_training_frames(const DriveOptions& options, Page& page) {
  constexpr int columns = 8;
  constexpr int rows = 4;
  const DriveTask task(options, DriveTask::Kind::snapshots);
  std::vector<ColourImage> frames;
  for (int i = 0; i < columns * rows; ++i) {
    const EpisodeSetup setup{0, Purpose::training, i};
    const DrivePlan plan = task.plan(setup);
    Random random = setup.random();
    const Scenery scenery = Scenery::draw_around(plan.town, plan.start, plan.style, random);
    frames.push_back(Eye(plan.rig, 144, 108).see(scenery, plan.start, random));
  }
  const ViewOptions& view = options.follower.view;
  page.heading("What it learnt from");
  page.picture(fmt::format("Frames as training draws them. The network sees the lower {:.0f}% of "
                           "each, in {} x {} pixels.",
                           100 * (1 - view.top), view.width, view.height),
               tile_as_jpeg(frames, columns));
}

void draw_laps(const Evidence& evidence, Page& page) {
  page.heading("Laps from above");
  for (const CellResult& result : evidence.results) {
    page.figure(result.cell.name + ": the first episode.", plot_laps(evidence, *result.cell.task));
  }
}

void draw_pose_errors(const std::vector<Estimate>& estimates, Page& page) {
  page.heading("Errors against pose");
  page.paragraph("In simulated frames that were never trained on. " + describe_errors(estimates) +
                 " Hidden are the poses where a curve begins or ends between the axle and the "
                 "nearest road in view.");
  for (const Part& part : parts) {
    page.figure(fmt::format("Estimate less truth, in {}.", part.title),
                plot_errors(estimates, part));
  }
}

void draw_album(const Album& album, const Policy& policy, const std::string& caption, Page& page) {
  constexpr int columns = 6;
  const std::vector<Estimate> estimates = album.estimates(policy, album.all_rows());
  const int64_t count = std::min<int64_t>(3 * columns, album.size());
  std::vector<ColourImage> frames;
  for (int64_t i = 0; i < count; ++i) {
    const int64_t row = i * album.size() / count;
    frames.push_back(with_overlay(album.frame(row), estimates[row].guess, album.rig()));
  }
  page.heading(album.is_real() ? "Real frames" : "Frames in a look kept out of training");
  page.paragraph(caption + ' ' + describe_errors(estimates));
  page.picture("The lane as the policy sees it: yellow tape in pink, white tape in blue.",
               tile_as_jpeg(frames, columns));
  if (!album.is_real()) return;
  for (const Part& part : parts) {
    page.figure(fmt::format("Each frame's {}.", part.title), plot_against_labels(estimates, part));
  }
}

}  // namespace eyas::duckiebot
