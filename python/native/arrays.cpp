#include <algorithm>
#include <array>

#include "bindings.h"

namespace eyas::python {
namespace {

template <class T>
constexpr std::pair type_pair{dtype_of<T>(), nb::dtype<T>()};

constexpr std::array types{type_pair<uint8_t>, type_pair<int32_t>, type_pair<int64_t>,
                           type_pair<float>, type_pair<double>};
using TypePair = decltype(types)::value_type;

}  // namespace

NumpyArray to_numpy(const Array& array) {
  auto* kept = new Array(array);
  const nb::capsule owner(kept, [](void* held) noexcept { delete static_cast<Array*>(held); });
  const std::vector<size_t> shape(array.shape().begin(), array.shape().end());
  const auto type = std::ranges::find(types, array.dtype(), &TypePair::first)->second;
  return {kept->bytes(), shape.size(), shape.data(), owner, nullptr, type};
}

NumpyArrays to_numpy(const Arrays& arrays) {
  NumpyArrays converted;
  for (const auto& [name, array] : arrays) converted[name] = to_numpy(array);
  return converted;
}

NumpyArrays copy_to_numpy(const Arrays& arrays) {
  NumpyArrays copies;
  for (const auto& [name, array] : arrays) copies[name] = to_numpy(array.clone());
  return copies;
}

Array view_of(const nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>& array) {
  const auto* type = std::ranges::find(types, array.dtype(), &TypePair::second);
  if (type == types.end()) throw InputError("an array is of a type that Eyas does not use");
  auto* bytes = static_cast<std::byte*>(const_cast<void*>(array.data()));
  return {{type->first, {array.shape_ptr(), array.shape_ptr() + array.ndim()}},
          {bytes, [](std::byte* /*borrowed*/) {}}};
}

}  // namespace eyas::python
