#include "eyas/io/maps/map_reader.h"

#include <cmath>

#include <fmt/format.h>

#include "eyas/io/words.h"

namespace eyas {
namespace {

constexpr size_t max_header_bytes = 1 << 20;

}  // namespace

MapReader::MapReader(std::string_view bytes)
    : bytes_(bytes), rest_(without_byte_order_mark(bytes)) {}

std::vector<std::string_view> MapReader::header_line() {
  std::vector<std::string_view> words;
  while (words.empty()) {
    if (rest_.empty()) throw InputError("cut short in its header");
    std::string_view line = take_line(rest_);
    if (bytes_.size() - rest_.size() > max_header_bytes) throw InputError("its header has no end");
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) words.push_back(word);
  }
  return words;
}

double MapReader::real(std::string_view word) const {
  const std::optional<double> value = parse_word<double>(word);
  if (!value || !std::isfinite(*value)) refuse(word, "is not a number");
  return *value;
}

size_t MapReader::count(std::string_view word, size_t limit) const {
  const double value = real(word);
  if (value < 0 || value != std::floor(value)) refuse(word, "is not a count");
  if (value > double(limit)) refuse(word, fmt::format("is over the limit of {}", limit));
  return size_t(value);
}

void MapReader::expect(size_t records, size_t numbers, size_t bytes) const {
  const bool fits =
      order_ ? records * bytes <= rest_.size() : 2 * records * numbers <= rest_.size() + 1;
  if (!fits) {
    throw InputError(
        fmt::format("cut short: {} bytes cannot hold the {} records that its header names",
                    rest_.size(), records));
  }
}

double MapReader::next(Scalar scalar) {
  if (order_ && rest_.size() >= size_of(scalar)) {
    const double value = load_number(&rest_.front(), scalar, *order_);
    rest_.remove_prefix(size_of(scalar));
    return value;
  }
  const std::string_view word = order_ ? "" : take_word(rest_);
  if (word.empty()) throw InputError("cut short: it holds less than its header names");
  const std::optional<double> value = parse_word<double>(word);
  if (!value) refuse(word, "is not a number");
  return *value;
}

void MapReader::refuse(std::string_view word, std::string_view cause) const {
  const auto line = 1 + std::ranges::count(bytes_.substr(0, word.data() - bytes_.data()), '\n');
  throw InputError(fmt::format("line {}: {:?} {}", line, word.substr(0, 40), cause));
}

}  // namespace eyas
