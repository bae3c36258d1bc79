#include "eyas/io/logs/camera_frames.h"

#include <array>
#include <map>

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/io/colour_images.h"
#include "eyas/io/logs/messages.h"

namespace eyas {
namespace {

constexpr std::string_view raw_type = "sensor_msgs/msg/Image";
constexpr std::string_view compressed_type = "sensor_msgs/msg/CompressedImage";

/// In the order in which they are selected.
enum Field : size_t { data, width, height, step, encoding };

ColourImage decode_raw(const std::vector<FieldValue>& fields) {
  struct Layout {
    size_t bytes;
    std::array<size_t, 3> offsets;
  };
  static const std::map<std::string_view, Layout> layouts{{"rgb8", {3, {0, 1, 2}}},
                                                          {"bgr8", {3, {2, 1, 0}}},
                                                          {"rgba8", {4, {0, 1, 2}}},
                                                          {"bgra8", {4, {2, 1, 0}}},
                                                          {"mono8", {1, {0, 0, 0}}}};
  const auto found = layouts.find(fields[encoding].bytes);
  if (found == layouts.end()) {
    throw InputError(fmt::format("its encoding is '{}', not rgb8, bgr8, rgba8, bgra8 or mono8",
                                 fields[encoding].bytes));
  }
  const Layout& layout = found->second;
  const std::string_view bytes = fields[data].bytes;
  const double columns = fields[width].number();
  const double rows = fields[height].number();
  const double row_bytes = fields[step].number();
  const bool fits = columns >= 1 && rows >= 1 && columns * double(layout.bytes) <= row_bytes &&
                    rows * row_bytes <= double(bytes.size());
  if (!fits) {
    throw InputError(
        fmt::format("{} bytes do not make {} x {} pixels", bytes.size(), columns, rows));
  }
  ColourImage image = ColourImage::black(int(columns), int(rows));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const char* pixel = &bytes[y * size_t(row_bytes) + x * layout.bytes];
      for (int i = 0; i < 3; ++i) image.at(x, y)[i] = uint8_t(pixel[layout.offsets[i]]);
    }
  }
  return image;
}

}  // namespace

std::vector<TopicSummary> image_topics(const fs::path& log) {
  std::vector<TopicSummary> topics = summarise_log(log).topics;
  std::erase_if(topics, [](const TopicSummary& topic) {
    return topic.type != raw_type && topic.type != compressed_type;
  });
  return topics;
}

void visit_frames(const fs::path& log, const std::string& topic, const FrameHandler& handle) {
  int64_t count = 0;
  visit_messages(log, [&](const Channel& channel) -> MessageHandler {
    if (channel.topic != topic) return nullptr;
    const bool raw = channel.type == raw_type;
    FieldDecoder decoder = channel.decoder();
    decoder.select("data");
    if (raw) {
      for (const char* name : {"width", "height", "step", "encoding"}) decoder.select(name);
    }
    return [&, raw, decoder](Nanoseconds /*time*/, std::string_view message) mutable {
      const int64_t index = count++;
      const std::vector<FieldValue>& fields = decoder.decode(message);
      handle(index, [&] {
        try {
          return raw ? decode_raw(fields) : decode_colour_image(fields[data].bytes);
        } catch (const InputError& error) {
          throw InputError(
              fmt::format("{}: frame {} of {}: {}", log.string(), index, topic, error.what()));
        }
      });
    };
  });
}

}  // namespace eyas
