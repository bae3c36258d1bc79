#include "eyas/io/maps/binvox.h"

#include <fmt/format.h>

#include "eyas/io/maps/map_reader.h"

namespace eyas {
namespace {

struct Header {
  Vector3d counts = Vector3d::Zero();  ///< Along x, y and z. Both kinds write them as x, z, y.
  Vector3d translate = Vector3d::Zero();
  double scale = 1;

  /// AirSim writes minus half its size as the translation.
  double airsim_voxel_m() const { return -2 * translate.x() / counts.x(); }
};

Header parse_header(MapReader& reader) {
  if (reader.header_line()[0] != "#binvox")
    throw InputError("does not start as a binvox file does");
  Header header;
  const auto count = [&](std::string_view word) { return double(reader.count(word, INT32_MAX)); };
  for (auto words = reader.header_line(); words[0] != "data"; words = reader.header_line()) {
    if (words[0] == "dim" && words.size() == 4) {
      header.counts = {count(words[1]), count(words[3]), count(words[2])};
    } else if (words[0] == "translate" && words.size() == 4) {
      header.translate = {reader.real(words[1]), reader.real(words[2]), reader.real(words[3])};
    } else if (words[0] == "scale" && words.size() == 2) {
      header.scale = reader.real(words[1]);
    } else if (!words[0].starts_with('#')) {
      throw InputError(fmt::format("its header has a malformed {:?} line", words[0].substr(0, 40)));
    }
  }
  return header;
}

/// AirSim's scale is 1/X. Cosys-AirSim's is X, like that of a standard file centred on the origin.
bool looks_like_airsim(const Header& header, std::vector<std::string>& warnings) {
  const double voxel_m = header.airsim_voxel_m();
  const double size_m = voxel_m * header.counts.x();
  const auto near_one = [](double value) { return std::abs(value - 1) < 1e-4; };
  // It rounds its counts down, so each side may be up to a voxel short.
  const Vector3d misfit = -2 * header.translate / voxel_m - header.counts;
  const double slack = 1 + header.counts.maxCoeff() / header.counts.x();
  if (voxel_m <= 0 || misfit.cwiseAbs().maxCoeff() > slack) return false;
  if (!near_one(header.scale / size_m)) return near_one(header.scale * size_m);
  const bool airsim = header.counts.minCoeff() != header.counts.maxCoeff();
  warnings.push_back(
      fmt::format("it could be standard or Cosys-AirSim's, and was read as {}; map.binvox chooses",
                  airsim ? "airsim" : "standard"));
  return airsim;
}

VoxelGrid empty_grid(const Header& header, bool airsim) {
  const double voxel_m = airsim ? header.airsim_voxel_m() : header.scale / header.counts.maxCoeff();
  if (!(voxel_m > 0)) throw InputError("its header gives no positive size of voxel");
  if (!airsim) return {header.translate, header.counts, voxel_m, Voxel::free};
  // The voxel of index count / 2 is centred on the origin, and Unreal's y runs against ours.
  Eigen::Array3d below = (header.counts / 2).array().floor() + 0.5;
  below.y() = header.counts.y() - below.y();
  return {-below * voxel_m, header.counts, voxel_m, Voxel::free};
}

}  // namespace

VoxelGrid parse_binvox(std::string_view bytes, std::string_view kind,
                       std::vector<std::string>& warnings) {
  MapReader reader(bytes);
  const Header header = parse_header(reader);
  const bool airsim = kind == "auto" ? looks_like_airsim(header, warnings) : kind == "airsim";
  VoxelGrid grid = empty_grid(header, airsim);
  const Eigen::Vector3i counts = grid.counts();
  const int row_length = airsim ? counts.x() : counts.y();
  reader.begin_binary(std::endian::little);
  for (int index = 0; index < counts.prod();) {
    const bool occupied = reader.next(Scalar::u8) != 0;
    const int end = index + int(reader.next(Scalar::u8));
    if (end > counts.prod())
      throw InputError("damaged: it holds more voxels than its header names");
    for (; occupied && index < end; ++index) {
      const int fast = index % row_length;
      const int z = index / row_length % counts.z();
      const int slow = index / row_length / counts.z();
      grid[airsim ? Eigen::Vector3i(fast, counts.y() - 1 - slow, z)
                  : Eigen::Vector3i(slow, fast, z)] = Voxel::occupied;
    }
    index = end;
  }
  return grid;
}

}  // namespace eyas
