#include "eyas/learn/batches.h"

#include <algorithm>

namespace eyas {
namespace {

size_t row_bytes(const Array& array) {
  return array.rows() == 0 ? 0 : array.spec().byte_count() / array.rows();
}

}  // namespace

Arrays zeros(const ArraySpecs& specs, int64_t rows) {
  Arrays batch;
  for (const auto& [name, spec] : specs) batch[name] = {spec.dtype, with_rows(rows, spec.shape)};
  return batch;
}

void copy_rows(const Arrays& from, int64_t from_row, Arrays& to, int64_t to_row, int64_t count) {
  for (const auto& [name, source] : from) {
    Array& target = to.at(name);
    const size_t bytes = row_bytes(target);
    EYAS_ASSERT(from_row + count <= source.rows() && to_row + count <= target.rows());
    std::copy_n(source.bytes() + from_row * bytes, count * bytes, target.bytes() + to_row * bytes);
  }
}

void put_row(const Arrays& sample, Arrays& batch, int64_t row) {
  for (auto& [name, array] : batch) {
    const Array& source = sample.at(name);
    const size_t bytes = source.spec().byte_count();
    EYAS_ASSERT(bytes * array.rows() == array.spec().byte_count());
    std::copy_n(source.bytes(), bytes, array.bytes() + row * bytes);
  }
}

Arrays gather_rows(const Arrays& batch, std::span<const int64_t> rows) {
  Arrays gathered;
  for (const auto& [name, source] : batch) {
    Array target(source.dtype(), with_rows(std::ssize(rows), source.row_spec().shape));
    const size_t bytes = row_bytes(source);
    std::byte* next = target.bytes();
    for (const int64_t row : rows) next = std::copy_n(source.bytes() + row * bytes, bytes, next);
    gathered.emplace_hint(gathered.end(), name, std::move(target));
  }
  return gathered;
}

Arrays with_prefix(const std::string& prefix, const Arrays& arrays) {
  Arrays renamed;
  for (const auto& [name, array] : arrays) renamed[prefix + name] = array;
  return renamed;
}

Arrays under_prefix(const std::string& prefix, const Arrays& arrays) {
  Arrays renamed;
  for (const auto& [name, array] : arrays) {
    if (name.starts_with(prefix)) renamed[name.substr(prefix.size())] = array;
  }
  return renamed;
}

Array stored(const Arrays& state, const std::string& name, const ArraySpec& spec) {
  const auto found = state.find(name);
  if (found == state.end()) throw InputError("the checkpoint lacks '" + name + "'");
  const Array& array = found->second;
  const auto fits = [](int64_t size, int64_t wanted) {
    return wanted == any_length || size == wanted;
  };
  if (array.dtype() != spec.dtype || !std::ranges::equal(array.shape(), spec.shape, fits)) {
    throw InputError("the stored '" + name + "' is " + array.spec().to_string() +
                     ", but the recipe needs " + spec.to_string());
  }
  return array;
}

}  // namespace eyas
