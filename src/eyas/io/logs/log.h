#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "eyas/core/time.h"
#include "eyas/io/files.h"

/// Robot logs: ROS 1 bags, ROS 2 bags (a folder or one of its files), MCAP, PX4 ULog and CSV.
///
/// A log that was cut off or damaged gives what is whole, with a warning. Anything else that cannot
/// be read throws InputError. A CSV file is one topic, named after the file, whose fields are its
/// columns. The second instance of a PX4 topic is `name/1`.
namespace eyas {

struct TopicSummary {
  std::string name;
  std::string type;  ///< Such as `nav_msgs/msg/Odometry`, for ROS 1 too; PX4's name; or `csv`.
  int64_t count = 0;
  Nanoseconds first_ns = 0;  ///< By the log's clock.
  Nanoseconds last_ns = 0;
  std::vector<std::string> fields;  ///< Those that hold numbers. An array appears as `q[4]`, with
                                    ///< its length, or as `ranges[]` if that varies.
};

struct LogSummary {
  std::string format;                ///< `ros1`, `ros2`, `mcap`, `ulog` or `csv`.
  std::vector<TopicSummary> topics;  ///< Those that have messages, sorted by name.
  std::vector<std::string> warnings;
};

/// Whether `path` is named or begins like a log.
bool is_log(const fs::path& path);

LogSummary summarise_log(const fs::path& path);

struct SeriesRequest {
  std::string topic;                ///< May be empty if the log has one topic only.
  std::vector<std::string> fields;  ///< Such as `pose.pose.position.x` or `q[0]`.
};

struct Series {
  std::string type;
  /// Ascending. From the header stamps where the messages have them, else by the log's clock.
  std::vector<Nanoseconds> times;
  /// One for each field. NaN where an array was too short to have the element.
  std::vector<std::vector<double>> values;
};

struct LogSeries {
  std::vector<Series> series;  ///< One for each request.
  std::vector<std::string> warnings;
};

/// Extracts all of `requests` in one pass.
LogSeries read_series(const fs::path& path, const std::vector<SeriesRequest>& requests);

}  // namespace eyas
