#include "eyas/bus/cameras.h"
#include "eyas/bus/node.h"
#include "eyas/bus/tape.h"
#include "eyas/io/logs/field_decoder.h"
#include "support/support.h"

namespace eyas {
namespace {

using namespace std::string_literals;

TEST(Wire, LaysAHeaderOutAsEachRosDoes) {
  const msg::Header header{2'000'000'003, "ab"};
  EXPECT_EQ(encode(Wire::ros1, header), "\0\0\0\0\2\0\0\0\3\0\0\0\2\0\0\0ab"s);
  EXPECT_EQ(encode(Wire::cdr, header), "\0\1\0\0\2\0\0\0\3\0\0\0\3\0\0\0ab\0"s);
  const auto big = decode<msg::Header>(Wire::cdr, "\0\0\0\0\0\0\0\2\0\0\0\3\0\0\0\3ab\0"s);
  EXPECT_EQ(Nanoseconds(big.stamp), 2'000'000'003);
  EXPECT_EQ(big.frame_id, "ab");
}

TEST(Wire, TheLogReaderFindsFieldsByTheDefinitionThatIsWritten) {
  msg::Odometry odometry{{1'800'000'000'123'456'789, "odd"}, "child"};
  odometry.twist.twist.angular.z = -0.25;
  for (const auto& [wire, encoding] :
       {std::pair{Wire::ros1, Encoding::ros1}, {Wire::cdr, Encoding::cdr}}) {
    const Schema schema = schema_of<msg::Odometry>(wire);
    FieldDecoder decoder(
        resolve_type(schema.name, split_definitions(schema.name, schema.definition), encoding),
        encoding);
    decoder.select("header.stamp.nanosec");
    decoder.select("twist.twist.angular.z");
    const std::string bytes = encode(wire, odometry);
    const auto& values = decoder.decode(bytes);
    EXPECT_EQ(values[0].number(), 123'456'789);
    EXPECT_EQ(values[1].number(), -0.25);
  }
}

TEST(Wire, RefusesAMessageThatIsCutAnywhere) {
  const msg::Path path{{1, "world"}, {{}, {}}};
  for (const Wire wire : {Wire::ros1, Wire::cdr}) {
    const std::string bytes = encode(wire, path);
    EXPECT_EQ(decode<msg::Path>(wire, bytes).poses.size(), 2);
    for (size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_EQ(refusal([&] { decode<msg::Path>(wire, bytes.substr(0, size)); }),
                "it ends too soon");
    }
  }
}

TEST(Bus, LeavesOutMalformedMessagesAndSaysSoOnce) {
  std::vector<std::string> said, heard;
  Tape tape(Wire::ros1, [&](const std::string& text) { said.push_back(text); });
  tape.on<msg::String>("chat", Delivery::reliable,
                       [&](const msg::String& text) { heard.push_back(text.data); });
  for (const auto& bytes : {"\xff\xff\xff\xff"s, ""s, "\2\0\0\0hi"s}) tape.deliver("chat", bytes);
  EXPECT_THAT(said, ElementsAre("left out a message on chat: it ends too soon"));
  EXPECT_THAT(heard, ElementsAre("hi"));
}

TEST(Metronome, KeepsItsRateAndFollowsAClockThatJumpsBack) {
  struct Counter final : BusNode {
    int ticks = 0;
    double rate_hz() const override { return 100; }
    void tick() override { ++ticks; }
  } counter;
  Metronome metronome(counter);
  for (int ms = 5000; ms < 6000; ms += 3) metronome.advance(to_nanoseconds(ms * 1e-3));
  EXPECT_EQ(counter.ticks, 100);
  EXPECT_NEAR(metronome.advance(to_nanoseconds(1.004)), 0.006, 1e-9);
  EXPECT_EQ(counter.ticks, 101);
}

TEST(CameraInfo, FollowsBinningAndCroppingAndRefusesWhatIsNoPinhole) {
  const Camera full = Camera::with_field_of_view(640, 480, radians(90));
  msg::CameraInfo info = info_of(full, {});
  EXPECT_EQ(camera_of(info), full);
  info.binning_x = info.binning_y = 2;
  EXPECT_EQ(camera_of(info), Camera::with_field_of_view(320, 240, radians(90)));
  info.roi = {40, 0, 480, 600};
  EXPECT_EQ(camera_of(info).cx, 139.5);
  info.distortion_model = "equidistant";
  info.d = {0.1, 0, 0, 0};
  EXPECT_THAT(refusal([&] { camera_of(info); }), HasSubstr("rectify"));
  EXPECT_THAT(refusal([] { camera_of({.height = 480, .width = 640}); }),
              HasSubstr("not calibrated"));
}

}  // namespace
}  // namespace eyas
