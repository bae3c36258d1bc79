#include "eyas/core/array.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "eyas/core/text.h"

namespace eyas {

size_t size_of(Dtype dtype) { return std::array<size_t, 5>{1, 4, 8, 4, 8}[size_t(dtype)]; }

std::string name_of(Dtype dtype) {
  return std::array{"uint8", "int32", "int64", "float32", "float64"}[size_t(dtype)];
}

int64_t element_count(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

Shape with_rows(int64_t rows, Shape row_shape) {
  row_shape.insert(row_shape.begin(), rows);
  return row_shape;
}

std::string ArraySpec::to_string() const {
  std::vector<std::string> sizes;
  sizes.reserve(shape.size());
  for (const int64_t size : shape) sizes.push_back(std::to_string(size));
  return name_of(dtype) + '[' + join(sizes, ", ") + ']';
}

Array::Array(Dtype dtype, Shape shape) : spec_{dtype, std::move(shape)} {
  const auto storage = std::make_shared<std::vector<std::byte>>(spec_.byte_count());
  bytes_ = {storage, storage->data()};
}

Array Array::copy_of(const ArraySpec& spec, const void* values) {
  Array array(spec.dtype, spec.shape);
  std::copy_n(static_cast<const std::byte*>(values), spec.byte_count(), array.bytes());
  return array;
}

bool Array::operator==(const Array& other) const {
  return spec_ == other.spec_ && std::equal(bytes(), bytes() + spec_.byte_count(), other.bytes());
}

}  // namespace eyas
