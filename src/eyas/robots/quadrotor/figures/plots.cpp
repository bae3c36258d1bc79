#include "eyas/robots/quadrotor/figures/plots.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/report/page.h"

namespace eyas::quadrotor {
namespace {

using Points = std::vector<Vector3d>;

constexpr const char* obstacle_colour = "#9aa5b1";
constexpr double layer_m = 0.25;

/// A trace through `points`, to the centimetre. A point that is not finite breaks the line.
Json trace_of(const Points& points, Json style) {
  const int axes = style.contains("type") ? 3 : 2;
  for (int axis = 0; axis < axes; ++axis) {
    Json& values = style[std::string(1, "xyz"[axis])] = Json::array();
    for (const Vector3d& point : points) values.push_back(std::round(100 * point[axis]) / 100);
  }
  return style;
}

Json line_style(const std::string& name, const std::string& colour, double width) {
  return {{"name", escape_html(name)},
          {"mode", "lines"},
          {"line", {{"color", colour}, {"width", width}}}};
}

Points control_points(const BSpline& spline) {
  const auto columns = spline.control_points().colwise();
  return {columns.begin(), columns.end()};
}

AlignedBox3d region_around(const Points& points, double margin_m) {
  AlignedBox3d region;
  for (const Vector3d& point : points) region.extend(point);
  return {region.min().array() - margin_m, region.max().array() + margin_m};
}

AlignedBox3d region_around(const std::vector<Track>& tracks, double margin_m) {
  Points points{tracks[0].recording.site.route.goal_world};
  for (const Track& track : tracks)
    std::ranges::copy(track.recording.path_world, std::back_inserter(points));
  return region_around(points, margin_m);
}

/// The outlines at `height_m` that reach into `region`, seen from above.
std::vector<Points> cut(const Scene& scene, double height_m, const AlignedBox3d& region) {
  std::vector<Points> outlines;
  for (const auto& outline : scene.section(height_m)) {
    Points corners;
    for (const Eigen::Vector2d& corner : outline)
      corners.emplace_back(corner.x(), corner.y(), region.center().z());
    if (region_around(corners, 0).intersects(region)) outlines.push_back(std::move(corners));
  }
  return outlines;
}

/// Each obstacle as it is at the height of the nearest point of `path`.
Json obstacles_along(const Scene& scene, const Points& path, const AlignedBox3d& region) {
  const auto layer_of = [](const Vector3d& point) { return std::lround(point.z() / layer_m); };
  std::set<long> layers;
  for (const Vector3d& point : path) layers.insert(layer_of(point));
  Points corners;
  for (const long layer : layers) {
    for (const Points& outline : cut(scene, double(layer) * layer_m, region)) {
      const Vector3d centre = region_around(outline, 0).center();
      const auto nearest = std::ranges::min_element(path, {}, [&](const Vector3d& point) {
        return (point - centre).head<2>().squaredNorm();
      });
      if (layer_of(*nearest) != layer) continue;
      corners.insert(corners.end(), outline.begin(), outline.end());
      corners.insert(corners.end(), {outline.front(), Vector3d::Constant(std::nan(""))});
    }
  }
  Json style = line_style("obstacles", obstacle_colour, 0.5);
  style.update({{"fill", "toself"},
                {"fillcolor", obstacle_colour},
                {"hoverinfo", "skip"},
                {"showlegend", false}});
  return trace_of(corners, style);
}

/// Stacks the cuts through a scene into one mesh.
Json obstacle_mesh(const Scene& scene, const AlignedBox3d& region) {
  constexpr int layers = 12;
  const double step_m = region.sizes().z() / layers;
  Points vertices;
  std::array<std::vector<size_t>, 3> faces;
  const auto add_face = [&](std::array<size_t, 3> corners) {
    for (const int i : {0, 1, 2}) faces[i].push_back(corners[i]);
  };
  for (int layer = 0; layer < layers; ++layer) {
    const double floor_m = region.min().z() + layer * step_m;
    for (const Points& outline : cut(scene, floor_m + step_m / 2, region)) {
      const size_t first = vertices.size();
      for (size_t i = 0; i < outline.size(); ++i) {
        for (const double height_m : {floor_m, floor_m + step_m}) {
          vertices.emplace_back(Vector3d(outline[i].x(), outline[i].y(), height_m)
                                    .cwiseMax(region.min())
                                    .cwiseMin(region.max()));
        }
        const size_t here = first + 2 * i;
        const size_t next = first + 2 * ((i + 1) % outline.size());
        add_face({here, next, next + 1});
        add_face({here, next + 1, here + 1});
        add_face({first + 1, here + 1, next + 1});
      }
    }
  }
  return trace_of(vertices, {{"type", "mesh3d"},
                             {"i", faces[0]},
                             {"j", faces[1]},
                             {"k", faces[2]},
                             {"color", obstacle_colour},
                             {"flatshading", true},
                             {"hoverinfo", "skip"}});
}

Json map_layout(const AlignedBox3d& region, int height_px) {
  Json layout = axes_layout("x (m)", "y (m)");
  for (const auto& [name, axis] : {std::pair{"xaxis", 0}, {"yaxis", 1}}) {
    layout[name].update({{"range", {region.min()[axis], region.max()[axis]}},
                         {"zeroline", false},
                         {"constrain", "domain"}});
  }
  layout["yaxis"]["scaleanchor"] = "x";
  layout["height"] = height_px;
  return layout;
}

Json marker(const Vector3d& position, const std::string& name, const std::string& symbol,
            const std::string& colour) {
  return trace_of({position}, {{"name", name},
                               {"mode", "markers"},
                               {"showlegend", false},
                               {"marker", {{"symbol", symbol}, {"size", 11}, {"color", colour}}}});
}

/// Rows of decimetres, with gaps for the unknown. Large images are thinned.
template <class MetresAt>
Json heat_rows(int width, int height, const MetresAt& metres_at) {
  const int step = (width + 63) / 64;
  Json rows;
  for (int y = 0; y < height; y += step) {
    Json& row = rows.emplace_back();
    for (int x = 0; x < width; x += step) {
      const double metres = std::min<double>(metres_at(y * width + x), View::far_m);
      row.push_back(metres > 0 ? Json(std::round(10 * metres) / 10) : Json());
    }
  }
  return rows;
}

/// What changes from one frame of the replay to the next.
Json replay_traces(const Recording::Moment& moment, const std::string& colour) {
  const auto heatmap = [](const Json& rows, const std::string& axis) {
    return Json{{"type", "heatmap"},
                {"z", rows},
                {"xaxis", 'x' + axis},
                {"yaxis", 'y' + axis},
                {"coloraxis", "coloraxis"}};
  };
  const DepthImage& depth = moment.depth;
  const auto* view = moment.view.data<uint8_t>();
  const Shape& size = moment.view.shape();
  return {
      heatmap(heat_rows(depth.width, depth.height, [&](int i) { return depth.metres[i]; }), "2"),
      heatmap(heat_rows(int(size[2]), int(size[1]), [&](int i) { return View::range_of(view[i]); }),
              "3"),
      trace_of(control_points(moment.plan), line_style("plan", colour, 4)),
      marker(moment.plan.at(0).position, "robot", "circle", colour)};
}

}  // namespace

Json plot_from_above(const std::vector<Track>& tracks) {
  const Recording& first = tracks[0].recording;
  const AlignedBox3d region = region_around(tracks, 3);
  Json data{obstacles_along(*first.site.scene, first.path_world, region),
            marker(first.site.route.start_world, "start", "circle-open", "black"),
            marker(first.site.route.goal_world, "goal", "star", "black")};
  for (const auto& [name, colour, recording] : tracks) {
    data.push_back(
        trace_of(recording.path_world, line_style(name + ": " + recording.outcome, colour, 2)));
    if (recording.outcome != "success")
      data.push_back(marker(recording.path_world.back(), recording.outcome, "x", colour));
  }
  const double aspect = region.sizes().y() / region.sizes().x();
  Json layout = map_layout(region, std::min(460, 90 + int(1100 * aspect)));
  layout["showlegend"] = true;
  return {{"data", data}, {"layout", layout}};
}

Json plot_in_3d(const std::vector<Track>& tracks) {
  const Site& site = tracks[0].recording.site;
  AlignedBox3d region = region_around(tracks, 3).intersection(site.bounds);
  region.max().z() = std::min(region.max().z(), region_around(tracks, 0.6).max().z());
  Json data = Json::array({obstacle_mesh(*site.scene, region)});
  for (const auto& [name, colour, recording] : tracks) {
    Json style = line_style(name, colour, 6);
    style["type"] = "scatter3d";
    data.push_back(trace_of(recording.path_world, style));
  }
  const Vector3d shape = 2.9 * region.sizes().normalized();
  Json layout = Json::parse(R"({"height": 460, "margin": {"l": 0, "r": 0, "t": 30, "b": 0},
      "scene": {"zaxis": {"nticks": 3}, "camera": {"eye": {"x": -0.9, "y": -1.5, "z": 1.3}}}})");
  layout["scene"]["aspectratio"] = {{"x", shape.x()}, {"y", shape.y()}, {"z", shape.z()}};
  return {{"data", data}, {"layout", layout}};
}

Json plot_replay(const Track& track) {
  constexpr size_t max_frames = 60;
  const Recording& recording = track.recording;
  const AlignedBox3d region = region_around(recording.path_world, 2.5);
  Json data = replay_traces(recording.moments[0], track.colour);
  data.push_back(obstacles_along(*recording.site.scene, recording.path_world, region));
  data.push_back(trace_of(recording.path_world, line_style("path", track.colour, 1)));

  Json layout = map_layout(region, 680);
  layout["yaxis"]["domain"] = {0, 0.42};
  layout.update(Json::parse(R"({"showlegend": false,
      "xaxis2": {"domain": [0, 0.48], "anchor": "y2", "visible": false},
      "xaxis3": {"domain": [0.52, 1], "anchor": "y3", "visible": false},
      "yaxis2": {"domain": [0.46, 1], "anchor": "x2", "scaleanchor": "x2", "autorange": "reversed", "visible": false},
      "yaxis3": {"domain": [0.46, 1], "anchor": "x3", "scaleanchor": "x3", "autorange": "reversed", "visible": false},
      "coloraxis": {"colorscale": "Viridis", "reversescale": true, "cmin": 0, "cmax": 14,
                    "colorbar": {"title": {"text": "m"}, "len": 0.54, "y": 0.73, "thickness": 12}},
      "sliders": [{"x": 0.08, "len": 0.92, "pad": {"t": 40}, "currentvalue": {"visible": false}}],
      "updatemenus": [{"type": "buttons", "x": 0.06, "y": 0, "pad": {"t": 45}, "buttons": [
        {"label": "Play", "method": "animate", "args": [null, {"fromcurrent": true, "transition": {"duration": 0}}]}]}]})"));

  const size_t stride = (recording.moments.size() + max_frames - 1) / max_frames;
  layout["updatemenus"][0]["buttons"][0]["args"][1]["frame"] = {
      {"duration", 70 * std::min<size_t>(stride, 4)}};
  const Json at_once = Json::parse(
      R"({"mode": "immediate", "frame": {"duration": 0}, "transition": {"duration": 0}})");
  Json frames;
  for (size_t i = 0; i < recording.moments.size(); i += stride) {
    const std::string name = fmt::format("{:.2f} s", recording.moments[i].time_s);
    frames.push_back({{"name", name}, {"data", replay_traces(recording.moments[i], track.colour)}});
    layout["sliders"][0]["steps"].push_back(
        {{"label", name}, {"method", "animate"}, {"args", {Json::array({name}), at_once}}});
  }
  return {{"data", data}, {"layout", layout}, {"frames", frames}};
}

Json plot_splines(const Track& track, const Recording::Moment& moment,
                  const std::string& adviser_colour) {
  const Points planned = control_points(moment.plan);
  const Points advised = control_points(moment.advice);
  const AlignedBox3d region = region_around(planned, 1.5).merged(region_around(advised, 1.5));
  Json data{obstacles_along(*track.recording.site.scene, planned, region),
            trace_of(advised, line_style("expert", adviser_colour, 1.5)),
            trace_of(planned, line_style(track.name, track.colour, 1.5))};
  data[1]["mode"] = data[2]["mode"] = "lines+markers";
  return {{"data", data}, {"layout", map_layout(region, 240)}};
}

}  // namespace eyas::quadrotor
