#include "eyas/io/jpeg.h"

#include <algorithm>
#include <memory>
#include <string>

#include <turbojpeg.h>

#include "eyas/core/error.h"

namespace eyas {
namespace {

// A progressive JPEG with endless scans is refused, where the library is new enough.
#ifdef TJFLAG_LIMITSCANS
constexpr int flags = TJFLAG_LIMITSCANS;
#else
constexpr int flags = 0;
#endif

}  // namespace

void check_image_size(int64_t width, int64_t height) {
  constexpr int64_t max_side = 8192;
  if (std::min(width, height) < 1) throw InputError("holds no pixels");
  if (std::max(width, height) > max_side) {
    throw InputError(std::to_string(width) + " x " + std::to_string(height) +
                     " pixels is over the limit of " + std::to_string(max_side) + " a side");
  }
}

ColourImage allocate_image(int64_t width, int64_t height) {
  check_image_size(width, height);
  return ColourImage::black(int(width), int(height));
}

// By TurboJPEG's second interface, since a robot's system is too old for the third.
ColourImage decode_jpeg(std::string_view bytes) {
  const std::unique_ptr<void, int (*)(tjhandle)> codec(tjInitDecompress(), tjDestroy);
  const auto check = [&](int status) {
    if (status == 0) return;
    throw InputError(std::string("not a readable JPEG: ") + tjGetErrorStr2(codec.get()));
  };
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0, height = 0, sampling = 0, colours = 0;
  check(tjDecompressHeader3(codec.get(), data, bytes.size(), &width, &height, &sampling, &colours));
  ColourImage image = allocate_image(width, height);
  check(tjDecompress2(codec.get(), data, bytes.size(), image.rgb.data(), width, 0, height, TJPF_RGB,
                      flags));
  return image;
}

}  // namespace eyas
