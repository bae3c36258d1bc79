#include "eyas/identify/logs/streams.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/core/frames.h"
#include "eyas/core/text.h"
#include "eyas/io/csv.h"
#include "eyas/io/logs/log.h"

namespace eyas {
namespace {

using Columns = std::span<const std::vector<double>>;

/// Adds the samples of `source` that are complete, and of those at one time the first.
void add_stream(LogStreams& log, const Source& source, const std::vector<double>& times_s,
                Columns columns) {
  Stream stream{source, {}, MatrixXd(columns.size(), times_s.size())};
  for (size_t i = 0; i < times_s.size(); ++i) {
    auto sample = stream.values.col(std::ssize(stream.times_s));
    for (Index row = 0; row < sample.size(); ++row) sample[row] = source.unit * columns[row][i];
    // Motion capture gives a quaternion of zeros when it loses the body.
    const bool lost = source.key.starts_with("quaternion") && sample.isZero();
    if (!std::isfinite(times_s[i]) || !sample.allFinite() || lost) {
      ++log.empty_samples;
    } else if (stream.times_s.empty() || times_s[i] > stream.times_s.back()) {
      stream.times_s.push_back(times_s[i]);
    }
  }
  stream.values.conservativeResize(Eigen::NoChange, std::ssize(stream.times_s));
  log.streams.push_back(std::move(stream));
}

std::vector<double> table_times(const fs::path& path, const LogLayout& layout,
                                const CsvColumns& table) {
  std::vector<double> times_s(table.lines.size());
  if (layout.time_column.empty()) {
    for (size_t i = 0; i < times_s.size(); ++i) times_s[i] = double(i) / layout.rate_hz;
    return times_s;
  }
  const std::vector<double>& stamps = table.values.back();
  const double unit_s = unit_size(layout.time_unit).value_or(1);
  double first = std::numeric_limits<double>::quiet_NaN();
  double latest = first;
  for (size_t i = 0; i < stamps.size(); ++i) {
    if (stamps[i] < latest) {
      throw InputError(
          fmt::format("{}:{}: time runs backwards, from {} to {}. Sort the rows, or "
                      "put each flight in a file of its own",
                      path.string(), table.lines[i], latest, stamps[i]));
    }
    first = std::fmin(first, stamps[i]);
    latest = std::fmax(latest, stamps[i]);
    times_s[i] = (stamps[i] - first) * unit_s;
  }
  return times_s;
}

LogStreams read_table(const fs::path& path, const LogLayout& layout,
                      const std::vector<Source>& sources) {
  std::vector<std::string> names;
  for (const Source& source : sources) std::ranges::copy(source.fields, std::back_inserter(names));
  if (!layout.time_column.empty()) names.push_back(layout.time_column);
  const CsvColumns table = read_csv_columns(path, names);
  const std::vector<double> times_s = table_times(path, layout, table);

  LogStreams log;
  Columns rest = table.values;
  for (const Source& source : sources) {
    add_stream(log, source, times_s, rest.first(source.fields.size()));
    rest = rest.subspan(source.fields.size());
  }
  return log;
}

LogStreams read_topics(const fs::path& path, const std::vector<Source>& sources) {
  std::vector<SeriesRequest> requests;
  requests.reserve(sources.size());
  for (const Source& source : sources) requests.push_back({source.topic, source.fields});
  const LogSeries read = read_series(path, requests);

  Nanoseconds first = std::numeric_limits<Nanoseconds>::max();
  for (const Series& series : read.series) {
    if (!series.times.empty()) first = std::min(first, series.times.front());
  }
  LogStreams log{.warnings = read.warnings};
  for (size_t i = 0; i < sources.size(); ++i) {
    std::vector<double> times_s;
    for (const Nanoseconds time : read.series[i].times) {
      // The times of a damaged log can be further apart than a signed number reaches.
      times_s.push_back(1e-9 * double(uint64_t(time) - uint64_t(first)));
    }
    add_stream(log, sources[i], times_s, read.series[i].values);
  }
  return log;
}

/// Roll and pitch never pass a full turn. Yaw may be unwrapped, but then it turns at a sane rate.
void check_angles(const fs::path& path, const Stream& stream) {
  const Eigen::ArrayXd largest = stream.values.cwiseAbs().rowwise().maxCoeff();
  double turned = 0;
  for (Index i = 1; i < stream.values.cols(); ++i) {
    turned += std::abs(wrap_angle(stream.values(2, i) - stream.values(2, i - 1)));
  }
  const bool spins = turned > 2 * pi * (stream.times_s.back() - stream.times_s.front());
  const double full_turn = 2 * pi + 0.01;
  if ((largest.head<2>() > full_turn).any() || (largest[2] > full_turn && spins)) {
    throw InputError(
        fmt::format("{}: the angles {} reach {:.4g} rad, so they are likely degrees; "
                    "if so, add `units: {{rpy: deg}}`",
                    path.string(), join(stream.source.fields, ", "), largest.maxCoeff()));
  }
}

Quaterniond logged_rotation(const fs::path& path, const Stream& stream, Index i) {
  const VectorView v = stream.values.col(i);
  if (stream.source.key == "rpy") return Quaterniond(rotation_from_rpy(v[0], v[1], v[2]));
  if (std::abs(v.norm() - 1) > 0.1) {
    throw InputError(
        fmt::format("{}: at {:.3f} s, {} have a length of {:.4g}, so they are not a "
                    "quaternion",
                    path.string(), stream.times_s[i], join(stream.source.fields, ", "), v.norm()));
  }
  const bool scalar_first = stream.source.key == "quaternion_wxyz";
  return (scalar_first ? Quaterniond(v[0], v[1], v[2], v[3]) : Quaterniond(v.data())).normalized();
}

void convert_frames(const fs::path& path, Stream& stream) {
  const Source& source = stream.source;
  if (source.quantity == Quantity::input || source.quantity == Quantity::state) return;
  const Quaterniond enu_from_ned(0, std::sqrt(0.5), std::sqrt(0.5), 0);
  const Quaterniond flu_from_frd(0, 1, 0, 0);
  const Quaterniond world = source.world_is_ned ? enu_from_ned : Quaterniond::Identity();
  const Quaterniond body = source.body_is_frd ? flu_from_frd : Quaterniond::Identity();
  if (source.quantity != Quantity::attitude) {
    const Matrix3d rotation = (source.key.ends_with("_body") ? body : world).toRotationMatrix();
    stream.values = rotation.lazyProduct(stream.values).eval();
    return;
  }
  if (source.key == "rpy") check_angles(path, stream);
  MatrixXd rotations(4, stream.values.cols());
  for (Index i = 0; i < rotations.cols(); ++i) {
    rotations.col(i) = (world * logged_rotation(path, stream, i) * body.conjugate()).coeffs();
  }
  stream.values = std::move(rotations);
}

}  // namespace

LogStreams read_streams(const fs::path& log, const LogLayout& layout,
                        const std::vector<Source>& sources) {
  LogStreams read =
      layout.is_table() ? read_table(log, layout, sources) : read_topics(log, sources);
  for (Stream& stream : read.streams) {
    if (stream.times_s.size() < 2) {
      throw InputError(fmt::format("{}: {} has values at fewer than two times", log.string(),
                                   join(stream.source.fields, ", ")));
    }
    convert_frames(log, stream);
  }
  return read;
}

}  // namespace eyas
