#include "eyas/core/text.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <limits>
#include <locale>
#include <numeric>
#include <sstream>

namespace eyas {
namespace {

std::string format_digits(double value, int digits) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  stream.precision(digits);
  stream << value;
  return stream.str();
}

/// Levenshtein's distance from `typed` to `name`, where leaving off the end of `name` is cheap:
/// people often omit a unit.
double edit_distance(std::string_view typed, std::string_view name) {
  constexpr double omission_cost = 0.25;
  std::vector<double> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0.0);
  for (const char letter : typed) {
    double diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const bool alike = std::tolower(uint8_t(letter)) == std::tolower(uint8_t(name[i - 1]));
      const double replaced = diagonal + (alike ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  for (size_t i = 1; i < row.size(); ++i) row[i] = std::min(row[i], row[i - 1] + omission_cost);
  return row.back();
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  // The compilers on robots have no std::from_chars for doubles.
  std::istringstream stream{std::string(trim(text))};
  stream.imbue(std::locale::classic());
  double value = 0;
  if (!(stream >> value) || !stream.eof() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string format_number(double value) {
  for (const int digits : {15, 16}) {
    std::string text = format_digits(value, digits);
    if (parse_number(text) == value) return text;
  }
  return format_digits(value, std::numeric_limits<double>::max_digits10);
}

std::string format_rounded(double value) {
  return std::abs(value) < 1e4 ? format_digits(value, 4) : format_digits(std::round(value), 15);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i) text.append(i > 0 ? separator : "").append(parts[i]);
  return text;
}

std::string nearest_name(std::string_view misspelt, const std::vector<std::string>& names) {
  misspelt = misspelt.substr(0, 200);  // It may be a whole file, which no name is near.
  const auto last_part = [](std::string_view name) {
    return name.substr(name.rfind('.', name.size() - 2) + 1);
  };
  const auto distance = [&](std::string_view name) {
    return std::min(edit_distance(misspelt, name),
                    edit_distance(last_part(misspelt), last_part(name)) + 0.5);
  };
  const auto nearest =
      std::min_element(names.begin(), names.end(),
                       [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  return nearest == names.end() ? "" : *nearest;
}

}  // namespace eyas
