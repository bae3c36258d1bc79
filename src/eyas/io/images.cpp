#include "eyas/io/images.h"

#include <cstring>

#include <png.h>

#include "eyas/io/jpeg.h"
#include "eyas/io/npz.h"

namespace eyas {
namespace {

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
    png_set_read_fn(png_, &rest_, [](png_structp png, png_bytep out, size_t count) {
      auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
      if (rest.size() < count) png_error(png, "cut short");
      std::memcpy(out, rest.data(), count);
      rest.remove_prefix(count);
    });
    png_read_info(png_, info_);
    check_image_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    if (png_get_bit_depth(png_, info_) != 16 || png_get_channels(png_, info_) != 1) {
      throw InputError("not a depth image, which is 16-bit grey, in millimetres");
    }
    DepthImage image{int(png_get_image_width(png_, info_)), int(png_get_image_height(png_, info_))};
    std::vector<png_byte> bytes(2 * size_t(image.width) * image.height);
    for (int pass = png_set_interlace_handling(png_); pass > 0; --pass) {
      for (int y = 0; y < image.height; ++y)
        png_read_row(png_, &bytes[2 * size_t(image.width) * y], nullptr);
    }
    png_read_end(png_, nullptr);
    image.metres.resize(bytes.size() / 2);
    for (size_t i = 0; i < image.metres.size(); ++i) {
      image.metres[i] = float(bytes[2 * i] * 256 + bytes[2 * i + 1]) / 1000;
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
  if ((!single && array.dtype() != Dtype::float64) || array.shape().size() != 2) {
    throw InputError("holds " + array.spec().to_string() +
                     ", not rows and columns of float metres");
  }
  check_image_size(array.shape()[1], array.shape()[0]);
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
