#pragma once

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <liblzf/lzf.h>

#include "io/log_samples.h"

/// Small maps written byte by byte from the formats' specifications.
namespace eyas::samples {

/// Two points in UTM, a voxel apart in y, and one that is not finite, in every encoding.
inline std::vector<std::pair<std::string, std::string>> utm_clouds() {
  const std::string pcd =
      "# comment\nFIELDS n x y z\nSIZE 1 8 8 4\nTYPE U F F F\nCOUNT 2 1 1 1\nWIDTH 3\nHEIGHT "
      "1\nPOINTS 3\nDATA ";
  const std::string ply =
      " 1.0\nelement vertex 3\nproperty short n\nproperty double x\nproperty double y\nproperty "
      "float z\n"
      "element face 0\nproperty list uchar int vertex_indices\nend_header\n";
  const double x = 493'000.05, y = 5'420'000.05, nan = std::nan("");
  const int16_t n = 0;
  const std::string rows = bytes(n, x, y, 1.05F, n, nan, nan, 0.F, n, x, y + 0.2, 1.05F);
  const std::string columns = bytes(n, n, n, x, nan, x, y, nan, y + 0.2, 1.05F, 0.F, 1.05F);
  std::string packed(200, '\0');
  packed.resize(lzf_compress(columns.data(), columns.size(), packed.data(), packed.size()));
  std::string swapped = rows;
  for (auto at = swapped.begin(); at != swapped.end();) {
    for (const int size : {2, 8, 8, 4}) at = std::ranges::reverse(at, at + size);
  }
  const auto text = [](const char* lead) {
    return fmt::format(
        "{0} 493000.05 5420000.05 1.05\r\n{0} nan nan nan\r\n{0} 493000.05 5420000.25 1.05", lead);
  };
  return {{"a.pcd", pcd + "ascii\n" + text("0 0")},
          {"a.PCD", pcd + "binary\n" + rows},
          {"a.pcd", pcd + "binary_compressed\n" +
                        bytes(uint32_t(packed.size()), uint32_t(columns.size())) + packed},
          {"a.ply", "ply\r\nformat ascii" + ply + text("0")},
          {"a.ply", "ply\nformat binary_little_endian" + ply + rows},
          {"a.ply", "ply\nformat binary_big_endian" + ply + swapped}};
}

/// 4 x 3 x 2 voxels, of which only the second in the file is occupied.
inline std::string binvox(const std::string& placing) {
  return "#binvox 1\ndim 4 2 3\n" + placing + "\ndata\n" + std::string("\0\1\1\1\0\26", 6);
}

/// In PLY, with its corners 9 from the origin.
inline constexpr std::string_view octahedron =
    "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty "
    "float z\n"
    "element face 8\nproperty list uchar int vertex_indices\nend_header\n"
    "9 0 0\n0 9 0\n-9 0 0\n0 -9 0\n0 0 9\n0 0 -9\n"
    "3 0 1 4\n3 1 2 4\n3 2 3 4\n3 3 0 4\n3 1 0 5\n3 2 1 5\n3 3 2 5\n3 0 3 5\n";

/// An occupied voxel and a free one, at the end of a chain of first children.
inline std::string binary_octomap() {
  std::string map = "# Octomap OcTree binary file\nid OcTree\nsize 18\nres 0.1\ndata\n";
  for (int level = 0; level < 15; ++level) map += bytes(uint16_t(3));
  return map + bytes(uint16_t(0b0110));
}

/// The same as an `.ot` file.
inline std::string full_octomap() {
  std::string map = "# Octomap OcTree file\nid OcTree\nsize 18\nres 0.1\ndata\n";
  for (int level = 0; level < 15; ++level) map += bytes(1.F, '\1');
  return map + bytes(1.F, '\3', 1.F, '\0', -1.F, '\0');
}

}  // namespace eyas::samples
