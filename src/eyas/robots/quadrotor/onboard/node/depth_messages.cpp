#include "eyas/robots/quadrotor/onboard/node/depth_messages.h"

#include <limits>

#include "eyas/bus/cameras.h"

namespace eyas::quadrotor {
namespace {

/// After merging, a radian still spans this many pixels: five for each cell of the default view.
constexpr double least_focal_px = 80;

// Each kind of pixel has a rank: an unsigned number that is less for a nearer reading, and
// greatest for none. The nearest of a block is then a minimum, which vectorises.

struct Millimetres {
  using Bits = uint16_t;
  static Bits rank(Bits bits) { return Bits(bits - 1); }
  static float metres(Bits rank) { return float(Bits(rank + 1)) / 1000; }
};

/// Positive floats order as their bits do, with NaN and all that is negative above +Inf.
struct Metres {
  using Bits = uint32_t;
  static constexpr Bits minus_infinity = 0xff800000;

  static Bits rank(Bits bits) { return bits == minus_infinity ? 0 : bits - 1; }
  static float metres(Bits rank) {
    const Bits bits = rank == 0 ? minus_infinity : rank + 1;
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  }
};

template <class Pixel>
void merge(const msg::Image& image, int block, DepthImage& merged) {
  using Bits = typename Pixel::Bits;
  const size_t row_bytes = image.width * sizeof(Bits);
  if (image.step < row_bytes || image.data.view.size() < size_t(image.step) * image.height) {
    throw InputError("the depth image holds fewer bytes than its size needs");
  }
  std::vector<Bits> row(image.width);
  std::vector<Bits> nearest;
  for (int y = 0; y < merged.height; ++y) {
    nearest.assign(image.width, std::numeric_limits<Bits>::max());
    for (int source = y * block; source < (y + 1) * block; ++source) {
      auto* bytes = reinterpret_cast<char*>(row.data());
      image.data.view.copy(bytes, row_bytes, size_t(source) * image.step);
      for (size_t i = 0; image.is_bigendian != 0 && i < row_bytes; i += sizeof(Bits)) {
        std::reverse(bytes + i, bytes + i + sizeof(Bits));
      }
      for (size_t x = 0; x < row.size(); ++x)
        nearest[x] = std::min(nearest[x], Pixel::rank(row[x]));
    }
    for (int x = 0; x < merged.width; ++x) {
      Bits rank = nearest[x * block];
      for (int i = 1; i < block; ++i) rank = std::min(rank, nearest[x * block + i]);
      merged.metres[y * merged.width + x] = Pixel::metres(rank);
    }
  }
}

}  // namespace

void read_depth(const msg::Image& image, const Camera& camera, DepthFrame& frame) {
  frame.stamp = image.header.stamp;
  if (image.width == 0 || image.height == 0) {
    frame.image = {};
    return;
  }
  if (int(image.width) != camera.width || int(image.height) != camera.height) {
    throw InputError("the depth image is " + std::to_string(image.width) + " x " +
                     std::to_string(image.height) + ", but its calibration is for " +
                     std::to_string(camera.width) + " x " + std::to_string(camera.height));
  }
  const int block = std::clamp(int(std::min(camera.fx, camera.fy) / least_focal_px), 1,
                               std::min(camera.width, camera.height));
  frame.camera = coarsen(camera, block, block);
  frame.image.width = frame.camera.width;
  frame.image.height = frame.camera.height;
  frame.image.metres.resize(frame.camera.pixel_count());
  if (image.encoding == "16UC1" || image.encoding == "mono16") {
    merge<Millimetres>(image, block, frame.image);
  } else if (image.encoding == "32FC1") {
    merge<Metres>(image, block, frame.image);
  } else {
    throw InputError("the depth image is '" + image.encoding + "', not 16UC1 or 32FC1");
  }
}

}  // namespace eyas::quadrotor
