#include "eyas/io/colour_images.h"

#include "eyas/io/logs/camera_frames.h"
#include "io/log_samples.h"
#include "support/support.h"

namespace eyas {
namespace {

ColourImage red_over_blue(int width, int height) {
  ColourImage image = ColourImage::black(width, height);
  for (int i = 0; i < width * height; ++i)
    image.rgb[3 * i + (i / width < height / 2 ? 0 : 2)] = 200;
  return image;
}

TEST(ColourImages, ResizeToTheMeanOfEachArea) {
  const ColourImage row{5, 1, {0, 0, 0, 100, 0, 0, 200, 0, 0, 50, 0, 0, 250, 0, 0}};
  EXPECT_THAT(resize(row, 2, 1).rgb, ElementsAre(80, 0, 0, 160, 0, 0));
  EXPECT_EQ(resize(row, 5, 1).rgb, row.rgb);
  EXPECT_THAT(resize(red_over_blue(900, 600), 1, 1, 1.0 / 3).rgb, ElementsAre(50, 0, 150));
  EXPECT_EQ(resize({1, 1, {1, 2, 3}}, 7, 9).at(6, 8)[2], 3);
}

TEST(ColourImages, SurviveJpeg) {
  const ColourImage image = decode_colour_image(encode_jpeg(red_over_blue(33, 32)));
  ASSERT_EQ(std::pair(image.width, image.height), std::pair(33, 32));
  EXPECT_NEAR(image.at(5, 5)[0], 200, 3);
  EXPECT_NEAR(image.at(5, 25)[2], 200, 3);
}

TEST(ColourImages, ReadAPng) {
  using namespace std::string_view_literals;
  const auto one_pixel =
      "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x01\x00\x00"
      "\x00\x01\x08\x02\x00\x00\x00\x90\x77\x53\xde\x00\x00\x00\x0c\x49\x44\x41\x54\x78\x9c\x63"
      "\xe0\xaa\x78\x06\x00\x01\xf8\x01\x69\xa7\x5c\x67\xab\x00\x00\x00\x00\x49\x45\x4e\x44\xae"
      "\x42\x60\x82"sv;
  EXPECT_THAT(decode_colour_image(one_pixel).rgb, ElementsAre(10, 120, 230));
  EXPECT_THAT(refusal([&] { decode_colour_image(one_pixel.substr(0, 45)); }), HasSubstr("PNG"));
}

TEST(ColourImages, NameTheFileThatCannotBeRead) {
  const Scratch scratch;
  const std::string jpeg = encode_jpeg(red_over_blue(64, 64));
  for (const std::string& bytes :
       {jpeg.substr(0, jpeg.size() - 40), std::string("text"), std::string()}) {
    EXPECT_THAT(refusal([&] { read_colour_image(scratch.write("bad.jpg", bytes)); }),
                HasSubstr("bad.jpg: "));
  }
}

TEST(ColourImages, AreListedInOrderOfTheirNumbers) {
  const Scratch scratch;
  for (const char* name : {"f10.JPG", "f9.png", "._f1.jpg", "notes.txt"}) scratch.write(name, "");
  EXPECT_THAT(colour_images_in(scratch.path()),
              ElementsAre(scratch / "f9.png", scratch / "f10.JPG"));
}

TEST(CameraFrames, ReadRawImagesWithPaddedRows) {
  using samples::bytes;
  using samples::counted;
  const auto message = [](uint32_t step) {
    return bytes(0U, 0U, 0U) + counted("") + bytes(2U, 1U) + counted("bgr8") +
           bytes(uint8_t(0), step) + counted("\1\2\3-\4\5\6-");
  };
  const std::string definition =
      "Header header\nuint32 height\nuint32 width\nstring encoding\nuint8 is_bigendian\nuint32 "
      "step\nuint8[] data";
  const Scratch scratch;
  const fs::path bag = scratch.write(
      "raw.bag",
      samples::ros1_bag("/cam", "sensor_msgs/Image", definition, {message(4), message(5)}));
  ASSERT_EQ(image_topics(bag).size(), 1);
  std::vector<uint8_t> first;
  const auto read = [&] {
    visit_frames(bag, "/cam", [&](int64_t /*index*/, const auto& decode) { first = decode().rgb; });
  };
  EXPECT_THAT(refusal(read), AllOf(HasSubstr("raw.bag"), HasSubstr("frame 1 of /cam")));
  EXPECT_THAT(first, ElementsAre(3, 2, 1, 6, 5, 4));
}

}  // namespace
}  // namespace eyas
