#include "eyas/learn/export.h"

#include <onnx/onnx_pb.h>

#include "eyas/learn/batches.h"
#include "eyas/runtime/policy.h"

namespace eyas {
namespace {

using Kind = Layer::Kind;
using Names = std::vector<std::string>;

constexpr int opset = 14;
constexpr int ir_version = 7;

int onnx_type(Dtype dtype) {
  if (dtype == Dtype::uint8) return onnx::TensorProto::UINT8;
  return dtype == Dtype::int64 ? onnx::TensorProto::INT64 : onnx::TensorProto::FLOAT;
}

/// Appends operators to a graph. Each call returns the name of its result.
class GraphWriter {
 public:
  explicit GraphWriter(onnx::GraphProto& graph) : graph_(graph) {}

  std::string constant(const Array& array, std::string name = {}) {
    if (name.empty()) name = "constant" + std::to_string(graph_.initializer_size());
    onnx::TensorProto& tensor = *graph_.add_initializer();
    tensor.set_name(name);
    tensor.set_data_type(onnx_type(array.dtype()));
    for (const int64_t size : array.shape()) tensor.add_dims(size);
    tensor.set_raw_data(array.bytes(), array.spec().byte_count());
    return name;
  }
  std::string scalar(float value) { return constant(Array::copy_of({Dtype::float32, {}}, &value)); }

  /// An attribute of one number is an integer, and a longer one a list.
  std::string apply(const std::string& type, const Names& inputs,
                    const std::map<std::string, Shape>& attributes = {}) {
    onnx::NodeProto& node = *graph_.add_node();
    node.set_op_type(type);
    for (const std::string& input : inputs) node.add_input(input);
    node.add_output(type + std::to_string(graph_.node_size()));
    for (const auto& [name, values] : attributes) {
      if (values.size() == 1) {
        add_attribute(name, onnx::AttributeProto::INT).set_i(values[0]);
      } else {
        add_attribute(name, onnx::AttributeProto::INTS)
            .mutable_ints()
            ->Add(values.begin(), values.end());
      }
    }
    return node.output(0);
  }

  /// To the latest operator.
  onnx::AttributeProto& add_attribute(const std::string& name,
                                      onnx::AttributeProto::AttributeType type) {
    onnx::AttributeProto& attribute = *graph_.mutable_node()->rbegin()->add_attribute();
    attribute.set_name(name);
    attribute.set_type(type);
    return attribute;
  }

  std::string to_float(const std::string& value) {
    return apply("Cast", {value}, {{"to", {onnx::TensorProto::FLOAT}}});
  }

  void declare_input(const std::string& name, const ArraySpec& spec) {
    declare(*graph_.add_input(), name, spec);
  }

  void declare_output(const std::string& name, const std::string& value, const Shape& shape) {
    apply("Identity", {value});
    graph_.mutable_node()->rbegin()->set_output(0, name);
    declare(*graph_.add_output(), name, {Dtype::float32, shape});
  }

 private:
  static void declare(onnx::ValueInfoProto& value, const std::string& name, const ArraySpec& spec) {
    value.set_name(name);
    auto& tensor = *value.mutable_type()->mutable_tensor_type();
    tensor.set_elem_type(onnx_type(spec.dtype));
    tensor.mutable_shape()->add_dim()->set_dim_param("batch");
    for (const int64_t size : spec.shape) tensor.mutable_shape()->add_dim()->set_dim_value(size);
  }

  onnx::GraphProto& graph_;
};

std::string write_layer(GraphWriter& writer, const Layer& layer, const Names& in) {
  const Convolution& window = layer.convolution;
  switch (layer.kind) {
    case Kind::input:
      writer.declare_input(layer.name, {layer.dtype, layer.shape});
      if (layer.dtype != Dtype::uint8) return layer.name;
      return writer.apply("Mul", {writer.to_float(layer.name), writer.scalar(1.F / 255)});
    case Kind::mark_zeros:
      return writer.apply(
          "Concat", {in[0], writer.to_float(writer.apply("Equal", {in[0], writer.scalar(0)}))},
          {{"axis", {1}}});
    case Kind::convolution:
      return writer.apply("Conv", {in[0], layer.name + ".weight", layer.name + ".bias"},
                          {{"strides", Shape(2, window.stride)},
                           {"pads", Shape(4, window.padding())},
                           {"group", {window.groups}}});
    case Kind::linear:
      return writer.apply("Gemm", {in[0], layer.name + ".weight", layer.name + ".bias"},
                          {{"transB", {1}}});
    case Kind::scale:
      return writer.apply("Mul", {in[0], writer.scalar(layer.factor)});
    case Kind::relu:
      return writer.apply("Relu", in);
    case Kind::hard_sigmoid: {
      std::string result = writer.apply("HardSigmoid", in);
      writer.add_attribute("alpha", onnx::AttributeProto::FLOAT).set_f(1.F / 6);
      return result;
    }
    case Kind::hard_swish:
      return writer.apply("HardSwish", in);
    case Kind::add:
      return writer.apply("Add", in);
    case Kind::multiply:
      return writer.apply("Mul", in);
    case Kind::mean_pool:
      return writer.apply("GlobalAveragePool", in);
    case Kind::flatten:
      return writer.apply("Flatten", in);
    case Kind::concatenate:
      return writer.apply("Concat", in, {{"axis", {1}}});
  }
  abort_on_invariant("every kind of layer is exported", __FILE__, __LINE__);
}

void write_outputs(GraphWriter& writer, const Network& network, const Names& results,
                   bool clipped) {
  const Shape shape{network.candidate_count(), network.action_size()};
  std::string action = results[network.candidates()];
  const std::string candidates =
      writer.apply("Reshape", {action, writer.constant(Array::of(with_rows(-1, shape)))});
  if (network.scores() >= 0) {
    const std::string best = writer.apply("ArgMax", {results[network.scores()]}, {{"axis", {1}}});
    action = writer.apply("GatherND", {candidates, best}, {{"batch_dims", {1}}});
    writer.declare_output("scores", results[network.scores()], {network.candidate_count()});
  }
  writer.declare_output("candidates", candidates, shape);
  if (clipped) action = writer.apply("Clip", {action, writer.scalar(-1), writer.scalar(1)});
  writer.declare_output("action", action, {network.action_size()});
}

std::string with_metadata(onnx::ModelProto& model, const Options& options) {
  model.clear_metadata_props();
  const auto note = [&](const std::string& key, const std::string& value) {
    onnx::StringStringEntryProto& entry = *model.add_metadata_props();
    entry.set_key(key);
    entry.set_value(value);
  };
  note(Policy::format_key, std::to_string(Policy::format_version));
  for (const Options::Field& field : options.fields()) {
    if (!field.is_path()) note(Policy::option_prefix + field.key, format_value(field));
  }
  return model.SerializeAsString();
}

}  // namespace

std::string export_policy(const Network& network, const Arrays& weights, const Options& options,
                          bool clipped) {
  onnx::ModelProto model;
  model.set_ir_version(ir_version);
  model.set_producer_name("eyas");
  model.add_opset_import()->set_version(opset);
  model.mutable_graph()->set_name("policy");

  GraphWriter writer(*model.mutable_graph());
  for (const auto& [name, array] : weights) writer.constant(array, name);
  Names results;
  for (const Layer& layer : network.layers()) {
    Names inputs;
    for (const Node input : layer.inputs) inputs.push_back(results[input]);
    results.push_back(write_layer(writer, layer, inputs));
  }
  write_outputs(writer, network, results, clipped);

  return with_metadata(model, options);
}

std::string adopt_network(const fs::path& path, const Task& task, const Options& options) {
  constexpr size_t limit_bytes = size_t{1} << 30;
  const auto refuse = [&](const std::string& cause) {
    throw InputError(path.string() + ": " + cause);
  };
  onnx::ModelProto model;
  if (!model.ParseFromString(read_file(path, limit_bytes))) refuse("not an ONNX file");

  std::string onnx = with_metadata(model, options);
  Shape shape;
  try {
    shape = Policy::from_bytes(onnx).run(zeros(task.observation_specs(), 1), "action").shape();
  } catch (const std::exception& error) {
    refuse(std::string("cannot give an 'action' for the recipe's observation: ") + error.what());
  }
  if (const ArraySpec needed{Dtype::float32, {1, task.action_size()}}; shape != needed.shape) {
    refuse("its 'action' is " + ArraySpec{Dtype::float32, shape}.to_string() + ", but must be " +
           needed.to_string());
  }
  return onnx;
}

}  // namespace eyas
