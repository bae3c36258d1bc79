#include "eyas/train/tensors.h"

#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>

namespace eyas {

at::Tensor to_tensor(const Array& array) {
  return at::from_blob(const_cast<std::byte*>(array.bytes()), array.shape(),
                       array.dtype() == Dtype::uint8 ? at::kByte : at::kFloat);
}

Tensors to_tensors(const Arrays& arrays, at::Device device) {
  at::init_num_threads();  // Each thread's work starts here.
  Tensors tensors;
  for (const auto& [name, array] : arrays) tensors[name] = to_tensor(array).to(device);
  return tensors;
}

Array to_array(const at::Tensor& tensor) {
  return Array::copy_of({Dtype::float32, tensor.sizes().vec()},
                        tensor.cpu().contiguous().data_ptr());
}

Arrays to_arrays(const Tensors& tensors) {
  Arrays arrays;
  for (const auto& [name, tensor] : tensors) arrays[name] = to_array(tensor);
  return arrays;
}

}  // namespace eyas
