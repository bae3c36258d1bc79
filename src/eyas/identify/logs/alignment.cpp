#include "eyas/identify/logs/alignment.h"

#include <cmath>

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/identify/quantile.h"
#include "eyas/identify/state_space.h"

namespace eyas {
namespace {

using Spans = std::vector<Range>;

constexpr Index max_samples_per_step = 50;
constexpr double max_samples_per_logged = 100;
/// Nothing that a model resolves happens in less time than this.
constexpr double shortest_gap_s = 0.015;
/// The rounding of a Unix time that was written in seconds.
constexpr double time_tolerance_s = 1e-6;

std::vector<double> intervals_of(const Stream& stream) {
  std::vector<double> intervals(stream.times_s.size() - 1);
  for (size_t i = 0; i < intervals.size(); ++i) {
    intervals[i] = stream.times_s[i + 1] - stream.times_s[i];
  }
  return intervals;
}

/// Longer than a sample's interval with its usual jitter, and if there is none, shorter than two.
double longest_silence_s(const Stream& stream) {
  std::vector<double> intervals = intervals_of(stream);
  const double usual = quantile(intervals, 0.5);
  for (double& interval : intervals) interval = std::abs(interval - usual);
  return std::max(1.5 * usual + 4 * quantile(intervals, 0.75), shortest_gap_s);
}

Spans unbroken_spans(const Stream& stream, const LogLayout& layout) {
  const double max_gap_s = layout.max_gap_s > 0 ? layout.max_gap_s : longest_silence_s(stream);
  Spans spans;
  bool open = false;
  for (Index i = 0; i < stream.values.cols(); ++i) {
    const double time_s = stream.times_s[i];
    if (stream.source.quantity == Quantity::position && stream.values(2, i) < layout.min_height_m) {
      open = false;
    } else if (open && time_s - spans.back().high <= max_gap_s) {
      spans.back().high = time_s;
    } else {
      spans.push_back({time_s, time_s});
      open = true;
    }
  }
  return spans;
}

Spans overlap(const Spans& first, const Spans& second) {
  Spans shared;
  for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
    const Range both{std::max(a->low, b->low), std::min(a->high, b->high)};
    if (both.low < both.high) shared.push_back(both);
    ++(a->high < b->high ? a : b);
  }
  return shared;
}

/// The index of the interval between samples that holds `time_s`.
Index interval_at(const Stream& stream, double time_s) {
  const auto& times = stream.times_s;
  return std::upper_bound(times.begin() + 1, times.end() - 1, time_s) - times.begin() - 1;
}

VectorXd interpolate(const Stream& stream, double time_s) {
  const Index i = interval_at(stream, time_s);
  const double share = (time_s - stream.times_s[i]) / (stream.times_s[i + 1] - stream.times_s[i]);
  const VectorView before = stream.values.col(i);
  const VectorView after = stream.values.col(i + 1);
  if (stream.source.quantity != Quantity::attitude) return before + share * (after - before);
  return Quaterniond(before.data()).slerp(share, Quaterniond(after.data())).normalized().coeffs();
}

/// The mean over `span` of a command that holds from each sample to the next.
double mean_held(const Stream& stream, Range span) {
  Index i = interval_at(stream, span.low);
  double mean = stream.values(0, i);
  for (++i; i < stream.values.cols() && stream.times_s[i] < span.high; ++i) {
    const double share = (span.high - stream.times_s[i]) / (span.high - span.low);
    mean += share * (stream.values(0, i) - stream.values(0, i - 1));
  }
  return mean;
}

VectorXd state_at(const std::vector<Stream>& streams, Index named_states, double time_s) {
  VectorXd named(named_states);
  Index next = 0;
  BodyState body;
  bool velocity_is_world = false;
  for (const Stream& stream : streams) {
    const Quantity quantity = stream.source.quantity;
    if (quantity == Quantity::input) continue;
    const VectorXd value = interpolate(stream, time_s);
    if (quantity == Quantity::state) named[next++] = value[0];
    if (quantity == Quantity::position) body.position_world = value;
    if (quantity == Quantity::attitude) body.world_from_body.coeffs() = value;
    if (quantity == Quantity::velocity) body.velocity_body = value;
    if (quantity == Quantity::rates) body.rates_body = value;
    velocity_is_world |= stream.source.key == "velocity_world";
  }
  if (named_states > 0) return named;
  if (velocity_is_world) body.velocity_body = body.world_from_body.conjugate() * body.velocity_body;
  return body.vector();
}

Flight resample(const std::vector<Stream>& streams, const LogLayout& layout, Range span,
                Flight flight) {
  const Index count = Index((span.high - span.low + time_tolerance_s) / flight.sample_s) + 1;
  const Index named_states = std::ssize(layout.states);
  const auto inputs = std::span(streams).last(layout.inputs.size());
  flight.start_s = span.low;
  flight.states.resize(named_states > 0 ? named_states : BodyState::size, count);
  flight.inputs.resize(std::ssize(inputs), count);
  for (Index k = 0; k < count; ++k) {
    const double time_s = span.low + double(k) * flight.sample_s;
    flight.states.col(k) = state_at(streams, named_states, time_s);
    for (Index row = 0; row < std::ssize(inputs); ++row) {
      flight.inputs(row, k) = mean_held(inputs[row], {time_s, time_s + flight.sample_s});
    }
  }
  return flight;
}

/// Takes velocity or rates from the slope of a line through the poses around each sample, and
/// drops the samples at either end, which lack neighbours.
void derive_motion(Flight& flight, double smoothing_s, bool velocity, bool rates) {
  const StateSpace space;
  const Index reach = std::max<Index>(std::lround(smoothing_s / flight.sample_s), 1);
  const Index count = std::max<Index>(flight.states.cols() - 2 * reach, 0);
  const double sum_of_squares = double(reach * (reach + 1) * (2 * reach + 1)) / 3;
  MatrixXd states(BodyState::size, count);
  for (Index k = 0; k < count; ++k) {
    const VectorView middle = flight.states.col(k + reach);
    VectorXd slope = VectorXd::Zero(space.freedoms());
    for (Index j = -reach; j <= reach; ++j) {
      slope += double(j) * space.offset(middle, flight.states.col(k + reach + j));
    }
    slope /= sum_of_squares * flight.sample_s;
    BodyState body = BodyState::from(middle.data());
    if (velocity) body.velocity_body = slope.head<3>();
    if (rates) body.rates_body = slope.segment<3>(3);
    states.col(k) = body.vector();
  }
  flight.states = std::move(states);
  flight.inputs = flight.inputs.middleCols(count > 0 ? reach : 0, count).eval();
  flight.start_s += double(reach) * flight.sample_s;
}

}  // namespace

AlignedLog align(const fs::path& log, const std::vector<Stream>& streams, const LogLayout& layout,
                 double step_s) {
  const Stream& clock = streams.front();
  const double interval_s = quantile(intervals_of(clock), 0.5);
  if (interval_s > 1.5 * step_s) {
    throw InputError(
        fmt::format("{}: samples are {:.4g} s apart, more than step_s of {} s; check "
                    "time.unit, or raise step_s and horizons_s",
                    log.string(), interval_s, step_s));
  }
  Flight blank;
  // Rounds a half up, whichever side of it the noise in the times falls.
  blank.samples_per_step =
      Index(std::clamp<double>(step_s / interval_s + 0.6, 1, max_samples_per_step));
  blank.sample_s = step_s / double(blank.samples_per_step);

  Spans spans = unbroken_spans(clock, layout);
  for (const Stream& stream : std::span(streams).subspan(1)) {
    spans = overlap(spans, unbroken_spans(stream, layout));
  }
  double covered_s = 0;
  for (const Range span : spans) covered_s += span.high - span.low;
  if (covered_s / blank.sample_s > max_samples_per_logged * double(clock.times_s.size())) {
    throw InputError(
        fmt::format("{}: most samples are {:.4g} s apart, but it lasts {:.4g} s; check "
                    "its times, or lower max_gap_s",
                    log.string(), interval_s, covered_s));
  }
  const auto lacks = [&](Quantity quantity) {
    return layout.states.empty() &&
           std::ranges::none_of(streams, [&](auto& s) { return s.source.quantity == quantity; });
  };
  const bool velocity = lacks(Quantity::velocity);
  const bool rates = lacks(Quantity::rates);

  const double length_s = clock.times_s.back() - clock.times_s.front() + time_tolerance_s;
  AlignedLog aligned{.gaps = std::max<int64_t>(std::ssize(spans) - 1, 0),
                     .steps_left_out = std::llround(std::floor(length_s / step_s))};
  for (const Range span : spans) {
    Flight flight = resample(streams, layout, span, blank);
    if (velocity || rates) derive_motion(flight, layout.smoothing_s, velocity, rates);
    if (flight.steps() < 1) continue;
    aligned.steps_left_out -= flight.steps();
    aligned.flights.push_back(std::move(flight));
  }
  return aligned;
}

}  // namespace eyas
