#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "eyas/core/error.h"

namespace eyas {

/// Binary data ends too soon or contradicts itself. Whoever knows the file's name adds it.
class DamagedData : public InputError {
 public:
  using InputError::InputError;
};

template <class T>
T load(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(T)> copy;
  std::memcpy(copy.data(), bytes, sizeof(T));
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<T>(copy);
}

/// The types of number that files store.
enum class Scalar { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

constexpr size_t size_of(Scalar scalar) {
  constexpr std::array<size_t, 10> sizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return sizes[size_t(scalar)];
}

inline double load_number(const char* bytes, Scalar scalar, std::endian order) {
  switch (scalar) {
    case Scalar::i8:
      return load<int8_t>(bytes, order);
    case Scalar::u8:
      return load<uint8_t>(bytes, order);
    case Scalar::i16:
      return load<int16_t>(bytes, order);
    case Scalar::u16:
      return load<uint16_t>(bytes, order);
    case Scalar::i32:
      return load<int32_t>(bytes, order);
    case Scalar::u32:
      return load<uint32_t>(bytes, order);
    case Scalar::i64:
      return double(load<int64_t>(bytes, order));
    case Scalar::u64:
      return double(load<uint64_t>(bytes, order));
    case Scalar::f32:
      return load<float>(bytes, order);
    case Scalar::f64:
      break;
  }
  return load<double>(bytes, order);
}

/// Reads through bytes without copying them. Throws DamagedData rather than pass their end, so a
/// corrupt length costs nothing.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes, std::endian order = std::endian::little)
      : bytes_(bytes), order_(order) {}

  std::endian order() const { return order_; }
  size_t position() const { return position_; }
  std::string_view rest() const { return bytes_.substr(position_); }
  bool done() const { return position_ == bytes_.size(); }

  std::string_view take(uint64_t count) {
    if (count > bytes_.size() - position_) throw DamagedData("the data ends too soon");
    position_ += count;
    return {bytes_.data() + position_ - count, count};
  }

  /// `count` bytes, or as many as there are.
  std::string_view take_up_to(uint64_t count) {
    return take(std::min<uint64_t>(count, bytes_.size() - position_));
  }

  template <class T>
  T read() {
    return load<T>(&take(sizeof(T)).front(), order_);
  }

  /// Bytes that follow their 32-bit count.
  std::string_view take_counted() { return take(read<uint32_t>()); }

 private:
  std::string_view bytes_;
  std::endian order_;
  size_t position_ = 0;
};

}  // namespace eyas
