// bench_logs LOG TOPIC OUTPUT REPEATS FIELD...
// Prints the least of several times, in seconds, to extract the fields. Writes the times as int64
// and then each field as float64 to OUTPUT.

#include <algorithm>
#include <chrono>
#include <exception>
#include <fstream>

#include <fmt/format.h>

#include "eyas/io/logs/log.h"

int main(int argc, char** argv) try {
  using Clock = std::chrono::steady_clock;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const int repeats = std::stoi(arguments.at(3));
  const eyas::SeriesRequest request{arguments[1], {arguments.begin() + 4, arguments.end()}};
  eyas::Series series;
  auto least = std::chrono::duration<double>::max();
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto start = Clock::now();
    series = std::move(eyas::read_series(arguments[0], {request}).series[0]);
    least = std::min<std::chrono::duration<double>>(least, Clock::now() - start);
  }
  std::ofstream output(arguments[2], std::ios::binary);
  const auto write = [&](const auto& column) {
    output.write(reinterpret_cast<const char*>(column.data()), column.size() * sizeof column[0]);
  };
  write(series.times);
  std::ranges::for_each(series.values, write);
  fmt::println("{}", least.count());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
