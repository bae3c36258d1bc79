#pragma once

#include <functional>
#include <string>
#include <vector>

#include "eyas/core/colour_image.h"
#include "eyas/io/logs/log.h"

namespace eyas {

/// The topics of a log whose type is `sensor_msgs/Image` or `sensor_msgs/CompressedImage`.
std::vector<TopicSummary> image_topics(const fs::path& log);

/// Takes a frame's number, from 0, and a way to decode it that lasts for the call only.
using FrameHandler = std::function<void(int64_t index, const std::function<ColourImage()>& decode)>;

/// Streams the frames of one such topic: JPEG, PNG, or 8-bit colour or grey. Decoding throws
/// InputError, naming the frame.
void visit_frames(const fs::path& log, const std::string& topic, const FrameHandler& handle);

}  // namespace eyas
