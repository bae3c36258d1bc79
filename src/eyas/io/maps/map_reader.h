#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "eyas/io/binary.h"

namespace eyas {

/// Reads a file that is a header of words, followed by numbers in text or in binary.
/// Throws InputError, with the line where there is one.
class MapReader {
 public:
  explicit MapReader(std::string_view bytes);

  /// The words of the next line of the header that has any.
  std::vector<std::string_view> header_line();

  /// A word of the last header line as a finite number.
  double real(std::string_view word) const;

  /// A word of the last header line as a whole number from 0 to `limit`.
  size_t count(std::string_view word, size_t limit) const;

  /// From here on `next` reads binary numbers.
  void begin_binary(std::endian order) { order_ = order; }

  /// Refuses at once if what is left cannot hold `records` records of `numbers` numbers, which take
  /// `bytes` bytes in binary.
  void expect(size_t records, size_t numbers, size_t bytes) const;

  double next(Scalar scalar);

  std::string_view rest() const { return rest_; }

 private:
  [[noreturn]] void refuse(std::string_view word, std::string_view cause) const;

  std::string_view bytes_;
  std::string_view rest_;
  std::optional<std::endian> order_;
};

}  // namespace eyas
