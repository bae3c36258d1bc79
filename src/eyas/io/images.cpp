#include "eyas/io/images.h"

#include <algorithm>
#include <cstring>

#include <png.h>

#include "eyas/io/npz.h"

namespace eyas {
namespace {

constexpr int max_side = 8192;

/// libpng's simplified interface would apply a file's gamma to its millimetres.
class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp, const char* message) {
              throw InputError(std::string("not a readable PNG: ") + message);
            },
            [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {}
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;

  DepthImage decode() {
    png_set_user_limits(png_, max_side, max_side);
    png_set_read_fn(png_, &rest_, [](png_structp png, png_bytep out, size_t count) {
      auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
      if (rest.size() < count) png_error(png, "cut short");
      std::memcpy(out, rest.data(), count);
      rest.remove_prefix(count);
    });
    png_read_png(png_, info_, PNG_TRANSFORM_IDENTITY, nullptr);
    if (png_get_bit_depth(png_, info_) != 16 || png_get_channels(png_, info_) != 1) {
      throw InputError("not a depth image, which is 16-bit grey, in millimetres");
    }
    DepthImage image{int(png_get_image_width(png_, info_)), int(png_get_image_height(png_, info_))};
    image.metres.reserve(image.width * image.height);
    for (const png_byte* row : std::span(png_get_rows(png_, info_), image.height)) {
      for (int x = 0; x < image.width; ++x) {
        image.metres.push_back(float(row[2 * x] * 256 + row[2 * x + 1]) / 1000);
      }
    }
    return image;
  }

 private:
  std::string_view rest_;
  png_structp png_;
  png_infop info_;
};

DepthImage decode_npy(std::string_view bytes) {
  const Array array = parse_npy(bytes);
  const bool single = array.dtype() == Dtype::float32;
  if ((!single && array.dtype() != Dtype::float64) || array.shape().size() != 2 ||
      std::ranges::max(array.shape()) > max_side) {
    throw InputError("holds " + array.spec().to_string() +
                     ", not rows and columns of float metres");
  }
  DepthImage image{int(array.shape()[1]), int(array.shape()[0])};
  if (single) {
    image.metres = array.to_vector<float>();
  } else {
    image.metres.assign(array.data<double>(), array.data<double>() + array.size());
  }
  return image;
}

}  // namespace

DepthImage read_depth_image(const fs::path& path) {
  const MappedFile file(path);
  try {
    return extension_of(path) == ".npy" ? decode_npy(file.text())
                                        : PngDecoder(file.text()).decode();
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

}  // namespace eyas
