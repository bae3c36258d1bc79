#include "eyas/robots/duckiebot/photographs/label_file.h"

#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/io/csv.h"

namespace eyas::duckiebot {

std::string implausible(double d_m, double phi_rad) {
  if (std::isnan(d_m) || std::isnan(phi_rad)) return "needs both d_m and phi_rad";
  if (std::abs(d_m) > 0.5) return fmt::format("d_m is {}, far off the road: is it in metres?", d_m);
  if (std::abs(phi_rad) > std::numbers::pi) {
    return fmt::format("phi_rad is {}, over half a turn: is it in radians?", phi_rad);
  }
  return {};
}

std::vector<LabelRow> read_label_file(const fs::path& path) {
  CsvReader file(path);
  const size_t image = file.column("image");
  const size_t offset = file.column("d_m");
  const size_t heading = file.column("phi_rad");
  std::vector<LabelRow> rows;
  while (file.next_row()) {
    const LabelRow& row =
        rows.emplace_back(LabelRow{file.text(image), file.number(offset), file.number(heading)});
    const std::string cause =
        row.image.empty() ? "names no image" : implausible(row.d_m, row.phi_rad);
    if (!cause.empty())
      throw InputError(fmt::format("{}:{}: {}", path.string(), file.line(), cause));
  }
  return rows;
}

void write_label_file(const fs::path& path, const std::vector<LabelRow>& rows) {
  std::string text = "image,d_m,phi_rad\n";
  for (const LabelRow& row : rows) {
    // Behind `./`, no name can be taken for a formula or a comment, and it still names its file.
    const std::string name = row.image.generic_string();
    const bool plain =
        row.image.is_absolute() || std::isalnum(static_cast<unsigned char>(name[0])) != 0;
    text += fmt::format("{},{:.4f},{:.4f}\n", csv_cell(plain ? name : "./" + name), row.d_m,
                        row.phi_rad);
  }
  write_file(path, text);
}

}  // namespace eyas::duckiebot
