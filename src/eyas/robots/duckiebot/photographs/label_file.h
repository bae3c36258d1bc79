#pragma once

#include <string>
#include <vector>

#include "eyas/io/files.h"

namespace eyas::duckiebot {

struct LabelRow {
  fs::path image;  ///< As written, and so relative to the file.
  double d_m = 0;
  double phi_rad = 0;
};

/// Why this cannot be a pose in a lane, or nothing.
std::string implausible(double d_m, double phi_rad);

/// Reads the columns `image`, `d_m` and `phi_rad` of a CSV file. Throws InputError.
std::vector<LabelRow> read_label_file(const fs::path& path);

/// Writes atomically.
void write_label_file(const fs::path& path, const std::vector<LabelRow>& rows);

}  // namespace eyas::duckiebot
