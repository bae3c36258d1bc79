#include "eyas/learn/network.h"

#include <algorithm>

namespace eyas {

using Kind = Layer::Kind;

Node Network::append(Layer layer) {
  layers_.push_back(std::move(layer));
  return Node(layers_.size()) - 1;
}

Node Network::input(const std::string& name, const ArraySpec& spec) {
  return append({.kind = Kind::input, .shape = spec.shape, .name = name, .dtype = spec.dtype});
}

Node Network::mark_zeros(Node image) {
  Shape shape = layers_[image].shape;
  shape[0] *= 2;
  return append({Kind::mark_zeros, {image}, shape});
}

Node Network::convolution(const std::string& name, Node image, const Convolution& convolution) {
  const auto output_size = [&](int axis) {
    const int64_t room =
        layers_[image].shape[axis] + 2 * convolution.padding() - convolution.kernel;
    if (room < 0 || convolution.stride > convolution.kernel) {
      throw InputError("the kernel of layer " + name +
                       " is larger than its image, or than its stride allows");
    }
    return room / convolution.stride + 1;
  };
  const Shape shape{convolution.channels, output_size(1), output_size(2)};
  return append({Kind::convolution, {image}, shape, name, Dtype::float32, convolution});
}

Node Network::linear(const std::string& name, Node features, int64_t size) {
  return append({Kind::linear, {features}, {size}, name});
}

Node Network::scale(Node node, float factor) {
  return append(
      {.kind = Kind::scale, .inputs = {node}, .shape = layers_[node].shape, .factor = factor});
}

Node Network::mean_pool(Node image) {
  return append({Kind::mean_pool, {image}, {layers_[image].shape[0], 1, 1}});
}

Node Network::flatten(Node image) {
  return append({Kind::flatten, {image}, {element_count(layers_[image].shape)}});
}

Node Network::concatenate(Node first, Node second) {
  Shape shape = layers_[first].shape;
  shape[0] += layers_[second].shape[0];
  return append({Kind::concatenate, {first, second}, shape});
}

Node Network::each(Kind kind, std::vector<Node> inputs) {
  Shape shape = layers_[inputs.front()].shape;
  return append({kind, std::move(inputs), std::move(shape)});
}

Node Network::perceptron(const std::string& name, Node features, const std::vector<int>& sizes) {
  for (size_t i = 0; i < sizes.size(); ++i) {
    features = each(Kind::relu, {linear(name + '.' + std::to_string(i), features, sizes[i])});
  }
  return features;
}

void Network::head(Node features, const std::vector<std::vector<float>>& anchors, float reach) {
  for (const auto& anchor : anchors) anchors_.insert(anchors_.end(), anchor.begin(), anchor.end());
  candidate_count_ = int64_t(anchors.size());
  features_ = features;
  candidates_ = scale(linear("head.candidates", features, int64_t(anchors_.size())), reach);
  if (candidate_count_ > 1) scores_ = linear("head.scores", features, candidate_count_);
}

Network Network::critic(const std::vector<int>& sizes, int count, bool takes_action) const {
  Node seen = features_;
  while (layers_[seen].kind == Kind::relu || layers_[seen].kind == Kind::linear) {
    seen = layers_[seen].inputs[0];
  }
  Network critic;
  critic.layers_.assign(layers_.begin(), layers_.begin() + seen + 1);
  if (takes_action) {
    // Beside hundreds of features, a few numbers would hardly be heard.
    const double emphasis = std::sqrt(double(layers_[seen].shape[0]) / double(4 * action_size()));
    const Node action = critic.input("action", {Dtype::float32, {action_size()}});
    seen = critic.concatenate(seen, critic.scale(action, float(std::max(emphasis, 1.0))));
  }
  for (int i = 0; i < count; ++i) {
    const std::string name = "estimate" + std::to_string(i);
    const Node estimate = critic.linear("head." + name, critic.perceptron(name, seen, sizes), 1);
    critic.candidates_ = i == 0 ? estimate : critic.concatenate(critic.candidates_, estimate);
  }
  critic.features_ = seen;
  critic.anchors_.resize(count);
  return critic;
}

ArraySpecs Network::sample_specs() const {
  ArraySpecs specs;
  for (const Layer& layer : layers_) {
    if (layer.kind == Kind::input) specs[layer.name] = {layer.dtype, layer.shape};
  }
  specs["action"] = {Dtype::float32, {action_size()}};
  if (candidate_count_ > 1) {
    specs["candidates"] = {Dtype::float32, {candidate_count_, action_size()}};
    specs["costs"] = {Dtype::float32, {candidate_count_}};
  }
  return specs;
}

ArraySpecs Network::weight_specs() const {
  constexpr int64_t max_weights = 100'000'000;
  int64_t count = 0;
  ArraySpecs specs;
  for (const Layer& layer : layers_) {
    if (layer.kind != Kind::linear && layer.kind != Kind::convolution) continue;
    const Convolution& window = layer.convolution;
    Shape shape{layer.shape[0], layers_[layer.inputs[0]].shape[0] / window.groups};
    if (layer.kind == Kind::convolution) shape.resize(4, window.kernel);
    count += element_count(shape);
    if (count > max_weights) {
      throw InputError("the network is over the limit of 100 million weights, at its layer " +
                       layer.name);
    }
    specs[layer.name + ".weight"] = {Dtype::float32, shape};
    specs[layer.name + ".bias"] = {Dtype::float32, {layer.shape[0]}};
  }
  return specs;
}

Arrays Network::initial_weights(Random random) const {
  Arrays weights;
  for (const auto& [name, spec] : weight_specs()) {
    Array& array = weights[name] = Array(spec.dtype, spec.shape);
    if (name.ends_with(".bias")) continue;
    // He's initialisation, and a quiet head, so that candidates start at their anchors.
    const double fan_in = double(array.size()) / double(array.rows());
    const double bound = (name.starts_with("head.") ? 0.1 : 1) * std::sqrt(6 / fan_in);
    std::generate_n(array.data<float>(), array.size(), [&] { return random.symmetric(bound); });
  }
  if (weights.contains("head.candidates.bias")) {
    std::ranges::transform(anchors_, weights.at("head.candidates.bias").data<float>(),
                           [&](float anchor) { return anchor / reach(); });
  }
  if (preset_) preset_(weights);
  return weights;
}

Arrays Network::search_spreads() const {
  Arrays spreads;
  for (const auto& [name, spec] : weight_specs()) {
    Array& array = spreads[name] = Array(spec.dtype, spec.shape);
    const double fan_in = double(array.size()) / double(array.rows());
    std::fill_n(array.data<float>(), array.size(), 0.3 / std::sqrt(fan_in));
  }
  if (choose_spreads_) choose_spreads_(spreads);
  return spreads;
}

}  // namespace eyas
