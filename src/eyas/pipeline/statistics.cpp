#include "eyas/pipeline/statistics.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "eyas/core/error.h"
#include "eyas/core/frames.h"

namespace eyas {
namespace {

/// With t = sqrt(freedom) tan(angle), the angle's density is its cosine to the power freedom - 1.
double student_quantile975(int freedom) {
  constexpr int slices = 100'000;
  constexpr double slice_rad = pi / 2 / slices;
  std::vector<double> mass(slices);
  for (int i = 0; i < slices; ++i) mass[i] = std::pow(std::cos((i + 0.5) * slice_rad), freedom - 1);
  std::partial_sum(mass.begin(), mass.end(), mass.begin());
  const auto covering = std::ranges::lower_bound(mass, 0.95 * mass.back()) - mass.begin() + 1;
  return std::sqrt(freedom) * std::tan(double(covering) * slice_rad);
}

}  // namespace

Range mean_interval95(std::span<const double> values) {
  EYAS_ASSERT(values.size() >= 2);
  const auto count = int(values.size());
  const auto column = Eigen::ArrayXd::Map(values.data(), count);
  const double mean = column.mean();
  const double error = std::sqrt((column - mean).square().mean() / (count - 1));
  const double half = student_quantile975(count - 1) * error;
  return {mean - half, mean + half};
}

}  // namespace eyas
