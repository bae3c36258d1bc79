#include "eyas/learn/normaliser.h"

#include <algorithm>

#include "eyas/learn/batches.h"

namespace eyas {
namespace {

/// A column for each row of `array`.
Eigen::Map<Eigen::ArrayXXf> columns_of(Array& array) {
  return {array.data<float>(), array.size() / array.rows(), array.rows()};
}

Array scaled(const Array& array, const Eigen::ArrayXd& centre, const Eigen::ArrayXd& gain) {
  Array result = array.clone();
  columns_of(result).colwise() -= centre.cast<float>().eval();
  columns_of(result).colwise() *= gain.cast<float>().eval();
  return result;
}

Array pack(const Moments& moments) {
  std::vector<double> values{moments.count};
  values.insert(values.end(), moments.mean.begin(), moments.mean.end());
  values.insert(values.end(), moments.variance.begin(), moments.variance.end());
  return Array::of(values);
}

void unpack(const Arrays& state, const std::string& name, Moments& moments) {
  const Eigen::Index size = moments.mean.size();
  const Array packed = stored(state, name, {Dtype::float64, {1 + 2 * size}});
  moments.count = *packed.data<double>();
  moments.mean = Eigen::ArrayXd::Map(packed.data<double>() + 1, size);
  moments.variance = Eigen::ArrayXd::Map(packed.data<double>() + 1 + size, size);
}

}  // namespace

void Moments::add(std::span<const float> rows) {
  for (size_t first = 0; first < rows.size(); first += mean.size()) {
    const double share = 1 / ++count;
    for (Eigen::Index i = 0; i < mean.size(); ++i) {
      const double offset = rows[first + i] - mean[i];
      mean[i] += share * offset;
      variance[i] = (1 - share) * (variance[i] + share * offset * offset);
    }
  }
}

Normaliser::Normaliser(const Network& network, double discount, int64_t environments)
    : discount_(discount), returns_(environments) {
  const std::vector<Layer>& layers = network.layers();
  for (Node node = 0; node < std::ssize(layers); ++node) {
    const Layer& layer = layers[node];
    if (layer.kind != Layer::Kind::input || layer.dtype != Dtype::float32) continue;
    Input input{Moments(element_count(layer.shape))};
    bool foldable = true;
    for (const Layer& reader : layers) {
      if (std::ranges::count(reader.inputs, node) == 0) continue;
      foldable = foldable && reader.kind == Layer::Kind::linear;
      input.readers.push_back(reader.name);
    }
    if (foldable) inputs_.emplace(layer.name, std::move(input));
  }
}

void Normaliser::watch_observations(const Arrays& observations) {
  for (auto& [name, input] : inputs_) {
    const Array& rows = observations.at(name);
    input.moments.add({rows.data<float>(), size_t(rows.size())});
  }
}

void Normaliser::watch_rewards(const Consequences& consequences) {
  for (size_t i = 0; i < returns_.size(); ++i) {
    returns_[i] = float(discount_) * returns_[i] + consequences.rewards[i];
    of_returns_.add({&returns_[i], 1});
    if (consequences.statuses[i] != Status::running) returns_[i] = 0;
  }
}

Arrays Normaliser::apply(Arrays batch) const {
  const auto scale = [&](const std::string& name, const Eigen::ArrayXd& centre,
                         const Moments& moments) {
    const auto found = batch.find(name);
    if (found != batch.end()) found->second = scaled(found->second, centre, moments.gain());
  };
  for (const auto& [name, input] : inputs_) {
    scale(name, input.moments.mean, input.moments);
    scale("next." + name, input.moments.mean, input.moments);
  }
  // Shifting rewards would change what ending an episode is worth.
  scale("reward", Eigen::ArrayXd::Zero(1), of_returns_);
  return batch;
}

Arrays Normaliser::fold(Arrays weights) const {
  for (const auto& [name, input] : inputs_) {
    const Eigen::ArrayXf mean = input.moments.mean.cast<float>();
    for (const std::string& reader : input.readers) {
      Array& weight = weights.at(reader + ".weight");
      Array& bias = weights.at(reader + ".bias");
      weight = scaled(weight, 0 * input.moments.mean, input.moments.gain());
      bias = bias.clone();
      columns_of(bias) -= (columns_of(weight).colwise() * mean).colwise().sum();
    }
  }
  return weights;
}

Arrays Normaliser::state() const {
  Arrays state{{"returns", Array::of(returns_)}, {"of_returns", pack(of_returns_)}};
  for (const auto& [name, input] : inputs_) state["input." + name] = pack(input.moments);
  return state;
}

void Normaliser::restore(const Arrays& state) {
  returns_ = stored(state, "returns", {Dtype::float32, {std::ssize(returns_)}}).to_vector<float>();
  unpack(state, "of_returns", of_returns_);
  for (auto& [name, input] : inputs_) unpack(state, "input." + name, input.moments);
}

}  // namespace eyas
