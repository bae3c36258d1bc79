#include "eyas/io/calibration.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "eyas/core/error.h"
#include "eyas/core/text.h"
#include "eyas/io/yaml.h"

namespace eyas {

Camera read_calibration(const fs::path& path) {
  const YamlFile file(path);
  const Settings settings = file.settings(file.root());

  // Each dialect has its own key for the same thing. Returns the key that was there, if any.
  const auto read = [&](auto& value, const std::vector<std::string>& keys, Range range) {
    const auto found = std::ranges::find_first_of(settings, keys, {}, &Setting::key);
    if (found == settings.end()) return std::string();
    Options options;
    options.add(found->key, value, "", range);
    options.apply(*found);
    return found->key;
  };
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: {}", path.string(), cause));
  };

  Camera camera;
  std::vector<double> matrix;
  std::vector<double> lens;
  std::string model = "plumb_bob";
  read(camera.width, {"image_width", "width"}, {1, 16384});
  read(camera.height, {"image_height", "height"}, {1, 16384});
  read(lens, {"distortion_coefficients.data", "D", "d"}, {-100, 100});
  read(model, {"distortion_model"}, {});
  const bool column_major = read(matrix, {"camera_matrix.data", "K", "k", "intrinsic_matrix"},
                                 {-1e6, 1e6}) == "intrinsic_matrix";
  if (camera.pixel_count() == 0) refuse("needs image_width and image_height");
  if (matrix.size() != 9) refuse("needs a camera_matrix of 9 numbers");

  camera.fx = matrix[0];
  camera.fy = matrix[4];
  camera.cx = matrix[column_major ? 6 : 2];
  camera.cy = matrix[column_major ? 7 : 5];
  if (camera.fx < 1 || camera.fy < 1) refuse("its focal length is not positive: is it calibrated?");
  if (camera.cx <= 0 || camera.cx >= camera.width || camera.cy <= 0 || camera.cy >= camera.height) {
    refuse("its principal point is outside the image: is the matrix transposed?");
  }

  while (!lens.empty() && lens.back() == 0) lens.pop_back();
  const bool polynomial = model == "plumb_bob" || model == "rational_polynomial";
  if (lens.size() > camera.distortion.size() || (!polynomial && !lens.empty())) {
    refuse(fmt::format("its distortion is {} with {} terms, but only plumb_bob is read", model,
                       lens.size()));
  }
  std::ranges::copy(lens, camera.distortion.begin());
  return camera;
}

}  // namespace eyas
