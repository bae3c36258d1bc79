// The least use of the runtime package: prints a policy's action for an observation of zeros.

#include <iostream>

#include <eyas/runtime/policy.h>

int main(int argc, char** argv) try {
  if (argc != 2) throw eyas::InputError("usage: act POLICY.onnx");
  const auto policy = eyas::Policy::load(argv[1]);
  eyas::Arrays observation;
  for (const auto& [name, spec] : policy.input_specs())
    observation[name] = {spec.dtype, spec.shape};
  for (const float number : policy.act(observation)) std::cout << number << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
