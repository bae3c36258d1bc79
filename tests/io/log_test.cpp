#include "eyas/io/logs/log.h"

#include <fstream>
#include <map>

#include <fmt/format.h>
#include <sqlite3.h>

#include "eyas/io/csv.h"
#include "eyas/io/logs/messages.h"
#include "io/log_samples.h"
#include "io/mutation.h"
#include "support/support.h"

namespace eyas {
namespace {

using testing::Contains;
using testing::IsNan;

constexpr Nanoseconds second = 1'000'000'000;

/// A bag that is not `finished` has all of its messages in its write-ahead journal.
void write_sqlite_bag(const fs::path& path, uint32_t count, bool finished) {
  const Scratch scratch;
  std::string script = fmt::format(
      "PRAGMA synchronous = OFF; PRAGMA page_size = 512; PRAGMA journal_mode = {}; BEGIN;"
      "CREATE TABLE topics(id INTEGER PRIMARY KEY, name, type, serialization_format);"
      "CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id, timestamp, data);"
      "INSERT INTO topics VALUES(1, '/odom', 'geometry_msgs/msg/PointStamped', 'cdr');",
      finished ? "OFF" : "WAL");
  for (uint32_t i = 0; i < count; ++i) {
    script += fmt::format("INSERT INTO messages VALUES(NULL, 1, {}, x'", i);
    for (const uint8_t byte : samples::point_stamped(i)) script += fmt::format("{:02x}", byte);
    script += "');";
  }
  sqlite3* database = nullptr;
  sqlite3_open((scratch / path.filename()).c_str(), &database);
  EXPECT_EQ(sqlite3_exec(database, (script + "COMMIT").c_str(), nullptr, nullptr, nullptr), 0);
  fs::copy(scratch.path(), path.parent_path());
  sqlite3_close(database);
}

struct Sample {
  std::string contents;
  std::string field = "x";
};

std::vector<Sample> all_samples(uint32_t count) {
  const Scratch scratch;
  write_sqlite_bag(scratch / "bag.db3", count, true);
  return {{samples::ros1_bag(count)},
          {samples::mcap(count)},
          {samples::ulog(count)},
          {read_file(scratch / "bag.db3", 1 << 20), "point.x"}};
}

/// Checks a series against the samples' rule, and returns its length.
size_t checked_length(const Series& series) {
  for (size_t i = 0; i < series.times.size(); ++i) {
    EXPECT_EQ(series.times[i], Nanoseconds(samples::epoch_s + i) * second);
    EXPECT_EQ(series.values[0][i], double(i) / 4);
  }
  return series.times.size();
}

TEST(Logs, ReadsEachFormatWhateverItsName) {
  const Scratch scratch;
  for (const auto& [contents, field] : all_samples(5)) {
    const fs::path path = scratch.write("flight 100%?.active", contents);
    EXPECT_TRUE(is_log(path));
    EXPECT_EQ(checked_length(read_series(path, {{"odom", {field}}}).series[0]), 5);
    EXPECT_THAT(summarise_log(path).topics.at(0).fields, Contains(field));
  }
}

TEST(Logs, GivesWhatIsWholeOfALogThatIsCutOff) {
  const Scratch scratch;
  for (const auto& [contents, field] : all_samples(200)) {
    const fs::path path = scratch.write("cut.bag", contents.substr(0, contents.size() / 2 + 1));
    const LogSeries log = read_series(path, {{"odom", {field}}});
    EXPECT_THAT(checked_length(log.series[0]), AllOf(testing::Gt(80), testing::Lt(100)));
    EXPECT_THAT(log.warnings, Contains(HasSubstr("cut off")));
  }
}

TEST(Logs, RecoversARos2BagFromItsJournalAndLeavesItAsItWas) {
  const Scratch scratch;
  write_sqlite_bag(scratch / "bag_0.db3", 20, false);
  scratch.write("bag_1.db3", "");
  const std::string before = read_file(scratch / "bag_0.db3", 1 << 20);
  const LogSeries log = read_series(scratch.path(), {{"/odom", {"point.x"}}});
  EXPECT_EQ(checked_length(log.series[0]), 20);
  EXPECT_THAT(log.warnings, ElementsAre(HasSubstr("metadata.yaml"), HasSubstr("is empty")));
  EXPECT_EQ(read_file(scratch / "bag_0.db3", 1 << 20), before);
}

TEST(Logs, ReadsNothingOutsideABagsFolder) {
  const Scratch scratch;
  scratch.write("other.mcap", samples::mcap(3));
  scratch.write("bag/metadata.yaml",
                "rosbag2_bagfile_information: {relative_file_paths: [../other.mcap, link.mcap]}");
  fs::create_symlink(scratch / "other.mcap", scratch / "bag/link.mcap");
  EXPECT_THAT(refusal([&] { summarise_log(scratch / "bag"); }), HasSubstr("holds none"));
}

TEST(Logs, RefusesWithTheCause) {
  const Scratch scratch;
  const auto refusal_of = [&](const std::string& log, const SeriesRequest& request) {
    return refusal([&] { read_series(scratch.write("log.bag", log), {request}); });
  };
  const std::string bag = samples::ros1_bag(1);
  EXPECT_THAT(refusal_of(bag, {"/odon"}), AllOf(HasSubstr("log.bag"), HasSubstr("is '/odom'")));
  EXPECT_THAT(refusal_of(bag, {"", {"header.sq"}}), HasSubstr("nearest is 'header.seq'"));
  EXPECT_THAT(refusal_of(bag, {"", {"header"}}), HasSubstr("is a structure"));
  EXPECT_THAT(refusal_of(bag, {"", {"header.frame_id"}}), HasSubstr("holds text"));
  EXPECT_THAT(refusal_of(samples::ulog(1), {"", {"pairs[2].a"}}), HasSubstr("past the end"));
  EXPECT_THAT(refusal_of(samples::ulog(1), {"", {"pairs.a"}}), HasSubstr("needs an index"));
  EXPECT_THAT(refusal_of(samples::ros1_bag(1, "Odom x"), {}), HasSubstr("contains itself"));
  EXPECT_THAT(refusal_of(samples::ros1_bag(1, "Pose x"), {}), HasSubstr("definition of demo/Pose"));
  EXPECT_THAT(refusal_of("t,x\n", {}), HasSubstr("not a ROS bag"));

  std::string doubling = "T0 a";
  for (int i = 0; i < 30; ++i)
    doubling += fmt::format("\nMSG: demo/T{0}\nT{1} a\nT{1} b", i, i + 1);
  EXPECT_THAT(refusal_of(samples::ros1_bag(1, doubling + "\nMSG: demo/T30"), {}),
              HasSubstr("more than"));
}

TEST(Logs, DecodesAlignedBigEndianSequencesAndStrings) {
  const Channel channel{
      "", "demo/A", Encoding::cdr,
      std::make_shared<Definitions>(split_definitions(
          "demo/A", "B[<=3] parts\nfloat64[] none\nint16[] data\nMSG: demo/B\nstring<=9 name"))};
  FieldDecoder decoder = channel.decoder();
  const size_t data = decoder.select("data");
  const size_t name = decoder.select("parts[1].name");
  const size_t absent = decoder.select_number("data[2]");
  using namespace std::string_view_literals;
  const auto& values = decoder.decode(
      "\0\0\0\0"
      "\0\0\0\2"
      "\0\0\0\2a\0.."
      "\0\0\0\3ok\0."
      "\0\0\0\0"
      "\0\0\0\2"
      "\1\0\xFF\xFE"sv);
  EXPECT_EQ(values[name].bytes, "ok");
  EXPECT_EQ(values[data].size(), 2);
  EXPECT_EQ(values[data].number(0), 256);
  EXPECT_EQ(values[data].number(1), -2);
  EXPECT_THAT(values[absent].number(), IsNan());
}

TEST(Logs, KeepsEveryDigitOfTheTimesInCsv) {
  const Scratch scratch;
  for (const char* text : {"t,x\n1800000000.5,2\n1800000000.000000001,1\n,3\n18",
                           "x;Time (ms)\n1;1800000000000,000001\n2;1800000000500\n3",
                           "%time,x\n1800000000000000001,1\n1800000000500000000,2\n18"}) {
    const fs::path path = scratch.write("flight.csv", text);
    const LogSeries log = read_series(path, {{"", {"x"}}});
    EXPECT_THAT(log.series[0].times, ElementsAre(1800000000000000001, 1800000000500000000));
    EXPECT_THAT(log.series[0].values[0], ElementsAre(1, 2));
    EXPECT_THAT(log.warnings, Contains(HasSubstr("cut off")));
    EXPECT_EQ(summarise_log(path).topics.at(0).last_ns, 1800000000500000000);
  }
}

/// Reads corrupted copies of a log in full. Each must give a result or an InputError.
void read_mutants(const std::string& original, int count) {
  const Scratch scratch;
  const fs::path path = scratch / "mutant.bag";
  int noticed = 0;
  for (int index = 0; index < count; ++index) {
    std::ofstream(path, std::ios::binary) << mutated(original, index);
    noticed += "accepted" != refusal([&] {
                 const LogSummary summary = summarise_log(path);
                 noticed += !summary.warnings.empty();
                 std::vector<SeriesRequest> requests;
                 for (const TopicSummary& topic : summary.topics) {
                   if (topic.fields.empty() || topic.fields.back().find('[') != std::string::npos)
                     continue;
                   requests.push_back({topic.name, {topic.fields.back()}});
                 }
                 read_series(path, requests);
               });
  }
  EXPECT_GT(noticed, 0);
}

TEST(Logs, SurvivesCorruption) {
  for (const Sample& sample : all_samples(10)) read_mutants(sample.contents, 300);
}

TEST(RealLogs, SurviveCorruption) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name :
       {"ros1/turtlesim_lz4.bag", "ros2/v7_mcap_cdr_test/cdr_test_0.mcap",
        "ros2/v9_mcap_zstd_file/part_0.mcap.zstd", "ulog/sample_appended_multiple.ulg"}) {
    read_mutants(read_file(shared_data("logs") / name, 1 << 20), 30);
  }
}

TEST(RealLogs, HaveTheCountsAndTimesThatOtherReadersFind) {
  SKIP_WITHOUT_SHARED_DATA();
  std::map<std::string, std::vector<std::string>> expected;
  for (CsvReader row(shared_data("logs/expected.tsv")); row.next_row();) {
    std::string topic = row.text(1);
    std::string type = row.text(2);
    if (topic.ends_with("/0")) topic.resize(topic.size() - 2);
    if (std::ranges::count(type, '/') == 1) type.insert(type.find('/'), "/msg");
    if (row.number(3) == 0) continue;
    expected[row.text(0)].push_back(
        fmt::format("{} {} {} {} {}", topic, type, row.text(3), row.text(4), row.text(5)));
  }
  EXPECT_EQ(expected.size(), 24);
  for (const auto& [file, rows] : expected) {
    const LogSummary summary = summarise_log(shared_data("logs") / file);
    std::vector<std::string> found;
    found.reserve(summary.topics.size());
    for (const auto& [name, type, count, first_ns, last_ns, fields] : summary.topics) {
      found.push_back(fmt::format("{} {} {} {} {}", name, type, count, first_ns, last_ns));
    }
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(rows)) << file;
    EXPECT_THAT(summary.warnings, testing::Each(testing::AnyOf(HasSubstr("cannot be decoded"),
                                                               HasSubstr("dropped"))));
  }
}

TEST(RealLogs, GiveWhatIsWholeOfACompressedBag) {
  SKIP_WITHOUT_SHARED_DATA();
  const Scratch scratch;
  const std::string bag = read_file(shared_data("logs/ros1/odom_scan_cloud_lz4.bag"), 1 << 22);
  const LogSeries log = read_series(scratch.write("cut.bag", bag.substr(0, bag.size() / 2)),
                                    {{"/luminar_pointcloud", {"width"}}});
  EXPECT_EQ(log.series[0].times.size(), 2);
  EXPECT_THAT(log.warnings, ElementsAre(HasSubstr("cut off")));
}

}  // namespace
}  // namespace eyas
