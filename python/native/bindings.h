#pragma once

#include <string>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "eyas/core/array.h"

// `eyas._native`. The Python files beside this folder check arguments and are the interface.

namespace eyas::python {

namespace nb = nanobind;

using NumpyArray = nb::ndarray<nb::numpy>;
using NumpyArrays = std::map<std::string, NumpyArray>;
using Floats = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Shares the values, and keeps them alive.
NumpyArray to_numpy(const Array& array);
NumpyArrays to_numpy(const Arrays& arrays);

/// For arrays that an episode will write to again.
NumpyArrays copy_to_numpy(const Arrays& arrays);

/// A view of values that must outlive it. Throws InputError for a type that `Dtype` lacks.
Array view_of(const nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>& array);

void bind_episodes(nb::module_& module);
void bind_stages(nb::module_& module);
void bind_data(nb::module_& module);

}  // namespace eyas::python
