#include "eyas/robots/duckiebot/calibration.h"

#include <algorithm>

#include <fmt/format.h>

#include "eyas/io/calibration.h"
#include "eyas/io/yaml.h"

namespace eyas::duckiebot {
namespace {

/// Calibrations live in a shared repository, and some were committed in the middle of a merge.
YamlFile open_calibration(const fs::path& path) {
  const std::string text = read_file(path, YamlFile::limit_bytes);
  if (const size_t marker = text.find("<<<<<<<"); marker != std::string::npos) {
    throw InputError(fmt::format("{}:{}: holds the markers of a merge conflict", path.string(),
                                 1 + std::ranges::count(text.substr(0, marker), '\n')));
  }
  return {text, path};
}

/// The first three columns of the matrix of three rows under one of `keys`.
template <int Columns>
Matrix3d read_matrix(const YamlFile& file, const fs::path& path,
                     const std::vector<std::string>& keys) {
  const Settings settings = file.settings(file.root());
  const auto found = std::ranges::find_first_of(settings, keys, {}, &Setting::key);
  if (found == settings.end()) throw InputError(path.string() + ": needs '" + keys.front() + "'");
  Eigen::Matrix<double, 3, Columns, Eigen::RowMajor> matrix;
  Options options;
  options.add_vector(found->key, matrix, "", {-1e9, 1e9});
  options.apply(*found);
  return matrix.template leftCols<3>();
}

}  // namespace

void Calibration::describe(Options& options) {
  options.add("intrinsics", intrinsics, "The robot's camera_intrinsic file, if there is one");
  options.add("extrinsics", extrinsics, "And its camera_extrinsic file");
}

std::optional<Rig> Calibration::read(const ViewOptions& view) const {
  if (intrinsics.empty()) {
    if (extrinsics.empty()) return std::nullopt;
    throw InputError(extrinsics.string() +
                     ": a homography means nothing without calibration.intrinsics");
  }
  const YamlFile lens_file = open_calibration(intrinsics);
  const Camera lens = read_calibration(intrinsics);
  if (extrinsics.empty()) return Rig{lens, view.reference().body_from_optical};

  const Matrix3d projection =
      read_matrix<4>(lens_file, intrinsics, {"projection_matrix.data", "P", "p"});
  const Matrix3d homography =
      read_matrix<3>(open_calibration(extrinsics), extrinsics, {"homography"});
  try {
    return Rig::from_homography(lens, projection, homography);
  } catch (const InputError& error) {
    throw InputError(extrinsics.string() + ": " + error.what());
  }
}

}  // namespace eyas::duckiebot
