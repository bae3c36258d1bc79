#include "eyas/runtime/policy.h"

#include <algorithm>
#include <cmath>
#include <fstream>

#include <onnxruntime_cxx_api.h>

#include "eyas/runtime/screening.h"

namespace eyas {
namespace {

constexpr uintmax_t max_file_bytes = 1 << 30;

const Ort::Env& environment() {
  static const Ort::Env shared(ORT_LOGGING_LEVEL_FATAL, "eyas");
  return shared;
}

Ort::Session open_session(const std::string& onnx, const std::string& origin) {
  screen_onnx(onnx, origin);
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1).SetInterOpNumThreads(1);
  // Threads that share a session would queue for its arena.
  options.DisableCpuMemArena().DisableMemPattern();
  // Its own format would pass the screening unread.
  options.AddConfigEntry("session.load_model_format", "ONNX");
  return {environment(), onnx.data(), onnx.size(), options};
}

}  // namespace

struct Policy::Session {
  Ort::Session onnx;
  Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
  std::string origin;
  Settings settings;
  ArraySpecs inputs;

  Session(const std::string& bytes, std::string name)
      : onnx(open_session(bytes, name)), origin(std::move(name)) {
    read_metadata();
    const std::vector<std::string> names = onnx.GetInputNames();
    for (size_t i = 0; i < names.size(); ++i) {
      const Ort::TypeInfo type = onnx.GetInputTypeInfo(i);
      const auto tensor = type.GetTensorTypeAndShapeInfo();
      const bool bytes = tensor.GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8;
      const Shape shape = tensor.GetShape();
      if (shape.empty()) throw InputError(origin + ": input '" + names[i] + "' has no batch axis");
      inputs[names[i]] = {bytes ? Dtype::uint8 : Dtype::float32, {shape.begin() + 1, shape.end()}};
    }
  }

  void read_metadata() {
    const Ort::AllocatorWithDefaultOptions allocator;
    const Ort::ModelMetadata metadata = onnx.GetModelMetadata();
    const auto value_of = [&](const char* key) {
      const auto value = metadata.LookupCustomMetadataMapAllocated(key, allocator);
      return std::string(value ? value.get() : "");
    };
    const std::string format = value_of(format_key);
    if (format.empty()) throw InputError(origin + ": an ONNX file without Eyas' metadata");
    if (format != std::to_string(format_version)) {
      throw InputError(origin + ": policy format " + format + " needs a newer Eyas");
    }
    const std::string prefix = option_prefix;
    for (const auto& stored : metadata.GetCustomMetadataMapKeysAllocated(allocator)) {
      const std::string key = stored.get();
      if (key.rfind(prefix, 0) != 0) continue;
      settings.push_back(
          parse_setting(key.substr(prefix.size()) + '=' + value_of(stored.get()), origin));
    }
  }

  Array run(const Arrays& arrays, bool batched, const char* output) {
    std::vector<const char*> names;
    std::vector<Ort::Value> values;
    for (const auto& [name, spec] : inputs) {
      const auto found = arrays.find(name);
      if (found == arrays.end() ||
          !(spec == (batched ? found->second.row_spec() : found->second.spec()))) {
        throw InputError(origin + ": needs the input '" + name + "' as " + spec.to_string());
      }
      const Array& array = found->second;
      const Shape shape = batched ? array.shape() : with_rows(1, array.shape());
      names.push_back(name.c_str());
      values.push_back(Ort::Value::CreateTensor(
          memory, const_cast<std::byte*>(array.bytes()), array.spec().byte_count(), shape.data(),
          shape.size(),
          spec.dtype == Dtype::uint8 ? ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8
                                     : ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT));
    }
    const auto results =
        onnx.Run(Ort::RunOptions(nullptr), names.data(), values.data(), values.size(), &output, 1);
    const auto result = results[0].GetTensorTypeAndShapeInfo();
    if (result.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
      throw InputError(origin + ": its output '" + output + "' is not float32");
    }
    return Array::copy_of({Dtype::float32, result.GetShape()}, results[0].GetTensorRawData());
  }
};

Policy Policy::load(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) throw InputError(path.string() + ": no such file");
  const uintmax_t size = std::filesystem::file_size(path);
  if (size > max_file_bytes) throw InputError(path.string() + ": over the limit of 1 GiB");
  std::string onnx(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(onnx.data(), std::streamsize(size))) {
    throw InputError(path.string() + ": cannot be read");
  }
  try {
    return Policy(std::make_shared<Session>(onnx, path.string()));
  } catch (const Ort::Exception& error) {
    throw InputError(path.string() + ": not a usable ONNX file: " + error.what());
  }
}

Policy Policy::from_bytes(const std::string& onnx) {
  return Policy(std::make_shared<Session>(onnx, "the policy"));
}

const Settings& Policy::settings() const { return session_->settings; }

const ArraySpecs& Policy::input_specs() const { return session_->inputs; }

std::vector<float> Policy::act(const Arrays& observation) const {
  std::vector<float> action = session_->run(observation, false, "action").to_vector<float>();
  if (!std::all_of(action.begin(), action.end(), [](float x) { return std::isfinite(x); })) {
    throw std::runtime_error(session_->origin + ": gave an action that is not finite");
  }
  return action;
}

Array Policy::run(const Arrays& batch, const std::string& output) const {
  return session_->run(batch, true, output.c_str());
}

}  // namespace eyas
