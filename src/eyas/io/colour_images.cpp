#include "eyas/io/colour_images.h"

#include <algorithm>
#include <map>
#include <memory>
#include <ranges>

#include <fmt/format.h>
#include <png.h>
#include <turbojpeg.h>

#include "eyas/core/error.h"
#include "eyas/io/jpeg.h"

namespace eyas {
namespace {

constexpr size_t max_file_bytes = 256 << 20;
constexpr int jpeg_quality = 90;

ColourImage decode_png(std::string_view bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_imagep)> owner(&png, png_image_free);
  const auto check = [&](int succeeded) {
    if (succeeded == 0) throw InputError(std::string("not a readable PNG: ") + png.message);
  };
  check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  ColourImage image = allocate_image(png.width, png.height);
  png.format = PNG_FORMAT_RGB;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  check(png_image_finish_read(&png, nullptr, image.rgb.data(), 0, nullptr));
  return image;
}

/// `name` with each run of digits padded to one length.
std::string sorting_key(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  std::string key;
  while (!name.empty()) {
    const size_t run = std::min(name.find_first_not_of(digits), name.size());
    key += run > 0 ? fmt::format("{:0>24}", name.substr(0, run)) : std::string(1, name.front());
    name.remove_prefix(std::max<size_t>(run, 1));
  }
  return key;
}

}  // namespace

ColourImage decode_colour_image(std::string_view bytes) {
  if (bytes.starts_with("\xff\xd8")) return decode_jpeg(bytes);
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  throw InputError(bytes.empty() ? "is empty" : "is neither a JPEG nor a PNG");
}

ColourImage read_colour_image(const fs::path& path) {
  const std::string bytes = read_file(path, max_file_bytes);
  try {
    return decode_colour_image(bytes);
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

std::string encode_jpeg(const ColourImage& image) {
  const std::unique_ptr<void, void (*)(tjhandle)> codec(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(codec.get(), TJPARAM_QUALITY, jpeg_quality);
  tj3Set(codec.get(), TJPARAM_SUBSAMP, TJSAMP_444);
  tj3Set(codec.get(), TJPARAM_NOREALLOC, 1);
  size_t size = tj3JPEGBufSize(image.width, image.height, TJSAMP_444);
  std::string bytes(size, '\0');
  auto* data = reinterpret_cast<unsigned char*>(bytes.data());
  if (tj3Compress8(codec.get(), image.rgb.data(), image.width, 0, image.height, TJPF_RGB, &data,
                   &size) != 0) {
    throw std::runtime_error(fmt::format("cannot make a JPEG: {}", tj3GetErrorStr(codec.get())));
  }
  return bytes.substr(0, size);
}

std::vector<fs::path> colour_images_in(const fs::path& folder) {
  std::map<std::pair<std::string, std::string>, fs::path> images;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const std::string extension = extension_of(name);
    if (name.starts_with('.') || entry.is_directory()) continue;
    if (extension == ".jpg" || extension == ".jpeg" || extension == ".png") {
      images[{sorting_key(name), name}] = entry.path();
    }
  }
  const auto paths = std::views::values(images);
  return {paths.begin(), paths.end()};
}

}  // namespace eyas
