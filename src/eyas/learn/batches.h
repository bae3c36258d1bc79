#pragma once

#include <span>
#include <string>

#include "eyas/core/array.h"

// Named arrays that have a row for each sample, or that hold the state of a learner.

namespace eyas {

/// `specs` are those of one row.
Arrays zeros(const ArraySpecs& specs, int64_t rows);

/// Copies rows of each array in `from` into the array of the same name in `to`.
void copy_rows(const Arrays& from, int64_t from_row, Arrays& to, int64_t to_row, int64_t count);

/// Copies one sample into a row of each array in `batch`.
void put_row(const Arrays& sample, Arrays& batch, int64_t row);

Arrays gather_rows(const Arrays& batch, std::span<const int64_t> rows);

/// The same arrays, each with `prefix` before its name.
Arrays with_prefix(const std::string& prefix, const Arrays& arrays);

/// The arrays whose names start with `prefix`, without it.
Arrays under_prefix(const std::string& prefix, const Arrays& arrays);

/// As an extent in the spec given to `stored`, it matches any.
inline constexpr int64_t any_length = -1;

/// An array of a checkpoint. Throws InputError if it is missing or is not as `spec` says.
Array stored(const Arrays& state, const std::string& name, const ArraySpec& spec);

}  // namespace eyas
