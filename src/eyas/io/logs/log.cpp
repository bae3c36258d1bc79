#include "eyas/io/logs/log.h"

#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "eyas/core/text.h"
#include "eyas/io/logs/csv_log.h"
#include "eyas/io/logs/messages.h"

namespace eyas {
namespace {

constexpr size_t max_listed_bytes = 64 << 20;

bool is_csv(const fs::path& path) { return !fs::is_directory(path) && !holds_messages(path); }

/// People leave off ROS' leading slash, and add PX4's instance 0.
std::string_view bare_topic(std::string_view topic) {
  if (topic.starts_with('/')) topic.remove_prefix(1);
  if (topic.ends_with("/0")) topic.remove_suffix(2);
  return topic;
}

bool has_header_stamp(const MessageType& type) {
  const std::vector<std::string> fields = numeric_fields(type);
  return std::ranges::count(fields, "header.stamp.sec") > 0 &&
         std::ranges::count(fields, "header.stamp.nanosec") > 0;
}

void sort_by_time(Series& series) {
  if (std::ranges::is_sorted(series.times)) return;
  std::vector<size_t> order(series.times.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return series.times[i]; });
  const auto reorder = [&](auto& column) {
    const auto unsorted = column;
    std::ranges::transform(order, column.begin(), [&](size_t i) { return unsorted[i]; });
  };
  reorder(series.times);
  std::ranges::for_each(series.values, reorder);
}

/// Gathers the series of one request from all the channels of its topic.
class Extraction {
 public:
  explicit Extraction(SeriesRequest request) : request_(std::move(request)) {
    series_.values.resize(request_.fields.size());
  }

  /// Empty if the channel is of another topic.
  MessageHandler subscribe(const Channel& channel) {
    if (request_.topic.empty()) request_.topic = channel.topic;
    if (bare_topic(channel.topic) != bare_topic(request_.topic)) return {};
    series_.type = channel.type;
    const auto type = channel.resolve();
    FieldDecoder decoder(type, channel.encoding);
    std::vector<size_t> slots;
    slots.reserve(request_.fields.size());
    for (const std::string& field : request_.fields) slots.push_back(decoder.select_number(field));
    const bool stamped = has_header_stamp(*type);
    const size_t sec = stamped ? decoder.select_number("header.stamp.sec") : 0;
    const size_t nanosec = stamped ? decoder.select_number("header.stamp.nanosec") : 0;
    return [=, this](Nanoseconds log_time, std::string_view message) mutable {
      const std::vector<FieldValue>& values = decoder.decode(message);
      if (stamped) stamps_.push_back(stamp_of(values[sec].number(), values[nanosec].number()));
      series_.times.push_back(log_time);
      for (size_t i = 0; i < slots.size(); ++i)
        series_.values[i].push_back(values[slots[i]].number());
    };
  }

  Series finish(const fs::path& path, const std::set<std::string>& topics,
                std::vector<std::string>& warnings) {
    if (series_.type.empty()) {
      throw InputError(fmt::format("{}: no topic '{}'; the nearest is '{}'", path.string(),
                                   request_.topic,
                                   nearest_name(request_.topic, {topics.begin(), topics.end()})));
    }
    if (!stamps_.empty()) {
      const auto [first, last] = std::ranges::minmax(stamps_);
      const bool running = stamps_.size() == 1 ? first != 0 : first < last;
      if (running && stamps_.size() == series_.times.size()) {
        series_.times = std::move(stamps_);
      } else {
        warnings.push_back(
            fmt::format("{}: the stamps of {} stand still, so the log's clock is used",
                        path.string(), request_.topic));
      }
    }
    return std::move(series_);
  }

 private:
  static Nanoseconds stamp_of(double sec, double nanosec) {
    constexpr double limit = 0x1p32;
    const bool in_range = std::abs(sec) < limit && std::abs(nanosec) < limit;
    if (!in_range) throw DamagedData("a stamp is out of range");
    return Nanoseconds(sec) * 1'000'000'000 + Nanoseconds(nanosec);
  }

  SeriesRequest request_;
  Series series_;
  std::vector<Nanoseconds> stamps_;
};

LogSeries read_message_series(const fs::path& path, const std::vector<SeriesRequest>& requests) {
  std::vector<Extraction> extractions(requests.begin(), requests.end());
  const bool unnamed = std::ranges::any_of(requests, &std::string::empty, &SeriesRequest::topic);
  std::set<std::string> topics;
  LogVisit visit = visit_messages(path, [&](const Channel& channel) -> MessageHandler {
    topics.insert(channel.topic);
    if (unnamed && topics.size() > 1) throw InputError("there are other topics too, so name one");
    std::vector<MessageHandler> handlers;
    for (Extraction& extraction : extractions) {
      if (MessageHandler handler = extraction.subscribe(channel))
        handlers.push_back(std::move(handler));
    }
    if (handlers.empty()) return {};
    return [handlers](Nanoseconds log_time, std::string_view message) {
      for (const MessageHandler& handler : handlers) handler(log_time, message);
    };
  });
  LogSeries log{.warnings = std::move(visit.warnings)};
  for (Extraction& extraction : extractions)
    log.series.push_back(extraction.finish(path, topics, log.warnings));
  return log;
}

}  // namespace

bool is_log(const fs::path& path) {
  return extension_of(path) == ".csv" || extension_of(path) == ".tsv" || holds_messages(path);
}

LogSummary summarise_log(const fs::path& path) {
  if (is_csv(path)) return summarise_csv_log(path);
  std::map<std::pair<std::string, std::string>, TopicSummary> topics;
  std::map<const TopicSummary*, std::string> undecodable;
  size_t listed_bytes = 0;
  LogVisit visit = visit_messages(path, [&](const Channel& channel) {
    const auto [entry, is_new] = topics.try_emplace({channel.topic, channel.type},
                                                    TopicSummary{channel.topic, channel.type});
    TopicSummary& topic = entry->second;
    try {
      if (is_new) {
        const auto type = channel.resolve();
        topic.fields = numeric_fields(*type);
        listed_bytes += type->path_bytes + type->expanded_members * sizeof(std::string);
      }
    } catch (const InputError& error) {
      undecodable[&topic] = error.what();
    }
    if (listed_bytes > max_listed_bytes)
      throw InputError("the log's list of fields is over 64 MiB");
    return [&topic](Nanoseconds time, std::string_view) {
      if (topic.count++ == 0) topic.first_ns = topic.last_ns = time;
      topic.first_ns = std::min(topic.first_ns, time);
      topic.last_ns = std::max(topic.last_ns, time);
    };
  });
  LogSummary summary{std::move(visit.format), {}, std::move(visit.warnings)};
  for (auto& [key, topic] : topics) {
    if (topic.count == 0) continue;
    if (undecodable.contains(&topic)) {
      summary.warnings.push_back(fmt::format("{}: topic {} cannot be decoded: {}", path.string(),
                                             topic.name, undecodable[&topic]));
    }
    summary.topics.push_back(std::move(topic));
  }
  return summary;
}

LogSeries read_series(const fs::path& path, const std::vector<SeriesRequest>& requests) {
  LogSeries log =
      is_csv(path) ? read_csv_series(path, requests) : read_message_series(path, requests);
  std::ranges::for_each(log.series, sort_by_time);
  return log;
}

}  // namespace eyas
