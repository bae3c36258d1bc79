#include "eyas/io/logs/csv_log.h"

#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/io/csv.h"
#include "eyas/io/words.h"

namespace eyas {
namespace {

constexpr Nanoseconds second = 1'000'000'000;
constexpr std::string_view no_clock = "no column is called t, time, stamp or timestamp";

struct Clock {
  size_t column = 0;
  Nanoseconds unit = 0;  ///< Zero until the first value has shown it.

  /// The time of the reader's row, exact to the nanosecond, which a double of Unix time is not.
  std::optional<Nanoseconds> read(const CsvReader& reader) {
    const double value = reader.number(column);
    if (std::isnan(value)) return std::nullopt;
    if (unit == 0) {
      for (unit = second; unit > 1 && std::abs(value) * double(unit) > 1e20;) unit /= 1000;
    }
    if (std::abs(value) * double(unit) > 9e18) reader.refuse(column, "is too large for a time");
    std::string text = reader.text(column);
    std::ranges::replace(text, ',', '.');
    const size_t point = std::min(text.find('.'), text.size());
    const auto whole = parse_word<int64_t>(text.substr(0, point));
    if (!whole || text.find_first_of("eE") != std::string::npos)
      return std::llround(value * double(unit));
    const double fraction = parse_word<double>(text.substr(point)).value_or(0);
    return *whole * unit + std::llround(std::copysign(fraction, value) * double(unit));
  }
};

std::optional<Clock> find_clock(const std::vector<std::string>& header) {
  constexpr std::pair<const char*, Nanoseconds> units[]{
      {"", 0}, {"s", second}, {"sec", second}, {"ms", 1'000'000}, {"us", 1000}, {"ns", 1}};
  for (size_t column = 0; column < header.size(); ++column) {
    std::string letters;
    for (const unsigned char letter : header[column]) {
      if (std::isalnum(letter)) letters += char(std::tolower(letter));
      if (letter == 0xB5) letters += 'u';  // The last byte of the micro sign.
    }
    for (const std::string name : {"t", "time", "stamp", "timestamp"}) {
      for (const auto& [suffix, unit] : units) {
        if (letters == name + suffix) return Clock{column, unit};
      }
    }
  }
  return std::nullopt;
}

bool next_whole_row(CsvReader& reader, const fs::path& path, std::vector<std::string>& warnings) {
  if (!reader.next_row()) return false;
  if (!reader.cut_off()) return true;
  warnings.push_back(fmt::format("{}: the log is cut off in line {}; the rows before it were read",
                                 path.string(), reader.line()));
  return false;
}

}  // namespace

LogSummary summarise_csv_log(const fs::path& path) {
  CsvReader reader(path);
  std::optional<Clock> clock = find_clock(reader.header());
  LogSummary summary{.format = "csv"};
  if (!clock) summary.warnings.push_back(fmt::format("{}: {}", path.string(), no_clock));
  TopicSummary topic{.name = path.stem().string(), .type = "csv"};
  std::vector<bool> numeric(reader.header().size());
  std::optional<std::pair<Nanoseconds, Nanoseconds>> span;
  while (next_whole_row(reader, path, summary.warnings)) {
    ++topic.count;
    for (size_t i = 0; i < numeric.size(); ++i) {
      if (!numeric[i]) numeric[i] = !reader.text(i).empty() && reader.holds_number(i);
    }
    if (const auto time = clock ? clock->read(reader) : std::nullopt) {
      const auto [first, last] = span.value_or(std::pair(*time, *time));
      span.emplace(std::min(first, *time), std::max(last, *time));
    }
  }
  if (span) std::tie(topic.first_ns, topic.last_ns) = *span;
  for (size_t i = 0; i < numeric.size(); ++i) {
    if (numeric[i] && !reader.header()[i].empty()) topic.fields.push_back(reader.header()[i]);
  }
  if (topic.count > 0) summary.topics.push_back(std::move(topic));
  return summary;
}

LogSeries read_csv_series(const fs::path& path, const std::vector<SeriesRequest>& requests) {
  CsvReader reader(path);
  std::optional<Clock> clock = find_clock(reader.header());
  if (!clock) throw InputError(fmt::format("{}: {}", path.string(), no_clock));
  LogSeries log;
  std::vector<std::vector<size_t>> columns;
  for (const SeriesRequest& request : requests) {
    log.series.push_back({"csv", {}, std::vector<std::vector<double>>(request.fields.size())});
    columns.emplace_back();
    for (const std::string& field : request.fields) columns.back().push_back(reader.column(field));
  }
  int64_t timeless = 0;
  while (next_whole_row(reader, path, log.warnings)) {
    const std::optional<Nanoseconds> time = clock->read(reader);
    timeless += !time;
    for (size_t i = 0; time && i < columns.size(); ++i) {
      log.series[i].times.push_back(*time);
      for (size_t j = 0; j < columns[i].size(); ++j) {
        log.series[i].values[j].push_back(reader.number(columns[i][j]));
      }
    }
  }
  if (timeless > 0) {
    log.warnings.push_back(
        fmt::format("{}: rows left out for want of a time: {}", path.string(), timeless));
  }
  return log;
}

}  // namespace eyas
