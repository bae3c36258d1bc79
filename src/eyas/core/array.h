#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "eyas/core/error.h"

namespace eyas {

enum class Dtype { uint8, int32, int64, float32, float64 };

size_t size_of(Dtype dtype);
std::string name_of(Dtype dtype);

template <class T>
constexpr Dtype dtype_of() {
  if constexpr (std::is_same_v<T, uint8_t>) return Dtype::uint8;
  if constexpr (std::is_same_v<T, int32_t>) return Dtype::int32;
  if constexpr (std::is_same_v<T, int64_t>) return Dtype::int64;
  if constexpr (std::is_same_v<T, float>) return Dtype::float32;
  return Dtype::float64;
}

using Shape = std::vector<int64_t>;

int64_t element_count(const Shape& shape);
Shape with_rows(int64_t rows, Shape row_shape);

/// The type and shape of an array, without its values.
struct ArraySpec {
  Dtype dtype = Dtype::float32;
  Shape shape;

  size_t byte_count() const { return element_count(shape) * size_of(dtype); }
  std::string to_string() const;  ///< Such as `uint8[1, 24, 32]`.
  bool operator==(const ArraySpec& other) const {
    return dtype == other.dtype && shape == other.shape;
  }
};
using ArraySpecs = std::map<std::string, ArraySpec>;

/// A dense row-major array. Copies share their values, as NumPy's do; `clone` does not.
class Array {
 public:
  Array() = default;

  /// Filled with zeros.
  Array(Dtype dtype, Shape shape);

  /// A view of memory that `bytes` keeps alive. It must be aligned for the type.
  Array(ArraySpec spec, std::shared_ptr<std::byte> bytes)
      : spec_(std::move(spec)), bytes_(std::move(bytes)) {}

  static Array copy_of(const ArraySpec& spec, const void* values);

  template <class T>
  static Array of(const std::vector<T>& values) {
    return copy_of({dtype_of<T>(), {int64_t(values.size())}}, values.data());
  }

  Array clone() const { return copy_of(spec_, bytes()); }

  const ArraySpec& spec() const { return spec_; }
  Dtype dtype() const { return spec_.dtype; }
  const Shape& shape() const { return spec_.shape; }
  int64_t size() const { return element_count(spec_.shape); }
  int64_t rows() const { return spec_.shape.at(0); }
  ArraySpec row_spec() const { return {dtype(), Shape(shape().begin() + 1, shape().end())}; }

  std::byte* bytes() { return bytes_.get(); }
  const std::byte* bytes() const { return bytes_.get(); }

  template <class T>
  T* data() {
    EYAS_ASSERT(dtype() == dtype_of<T>());
    return reinterpret_cast<T*>(bytes());
  }
  template <class T>
  const T* data() const {
    EYAS_ASSERT(dtype() == dtype_of<T>());
    return reinterpret_cast<const T*>(bytes());
  }

  template <class T>
  std::vector<T> to_vector() const {
    return {data<T>(), data<T>() + size()};
  }

  bool operator==(const Array& other) const;

 private:
  ArraySpec spec_{Dtype::float32, {0}};
  std::shared_ptr<std::byte> bytes_;
};

using Arrays = std::map<std::string, Array>;

}  // namespace eyas
