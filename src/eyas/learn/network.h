#pragma once

#include <functional>
#include <string>
#include <vector>

#include "eyas/core/array.h"
#include "eyas/core/random.h"

namespace eyas {

/// The index of a layer in its network.
using Node = int;

struct Convolution {
  int channels = 0;
  int kernel = 1;
  int stride = 1;
  int groups = 1;

  /// Keeps the output the input's size over the stride.
  int padding() const { return (kernel - stride + 1) / 2; }
};

struct Layer {
  enum class Kind {
    input,       ///< Bytes are scaled to [0, 1].
    mark_zeros,  ///< Adds, for each channel, one that is 1 where it is 0.
    convolution,
    linear,
    scale,
    relu,
    hard_sigmoid,
    hard_swish,
    add,
    multiply,
    mean_pool,  ///< To one pixel.
    flatten,
    concatenate,
  };

  Kind kind;
  std::vector<Node> inputs;
  Shape shape;       ///< Of one sample's output: features, or channels, rows and columns.
  std::string name;  ///< Of an input, or the stem of `<name>.weight` and `<name>.bias`.
  Dtype dtype = Dtype::float32;
  Convolution convolution;
  float factor = 1;
};

/// The one description of a network, from which it is both trained and exported.
///
/// Its outputs are `candidates` [K, A], `scores` [K] if K > 1, and the best candidate, `action`.
class Network {
 public:
  /// Turns a row of arrays with the `sample_specs` into another sample that is just as true.
  using Mirror = std::function<void(Arrays& batch, int64_t row)>;

  Node input(const std::string& name, const ArraySpec& spec);
  Node mark_zeros(Node image);
  Node convolution(const std::string& name, Node image, const Convolution& convolution);
  Node linear(const std::string& name, Node features, int64_t size);
  Node scale(Node node, float factor);
  Node mean_pool(Node image);
  Node flatten(Node image);
  Node concatenate(Node first, Node second);

  /// An operation on each element, such as `relu` or `add`.
  Node each(Layer::Kind kind, std::vector<Node> inputs);

  /// Linear layers named `<name>.0` onward, each followed by a ReLU.
  Node perceptron(const std::string& name, Node features, const std::vector<int>& sizes);

  /// Ends the network with one candidate action for each anchor. Candidates start out at their
  /// anchors, and `reach` is about how far they will need to move.
  void head(Node features, const std::vector<std::vector<float>>& anchors, float reach);

  /// Has `preset` overwrite some of the initial weights, with pretrained ones for instance.
  void preset_weights(std::function<void(Arrays&)> preset) { preset_ = std::move(preset); }

  /// Has `choose` set how far a policy search first varies each weight; 0 leaves it as it is.
  void search_over(std::function<void(Arrays&)> choose) { choose_spreads_ = std::move(choose); }

  /// Has imitation show it every sample both ways round, in alternate passes.
  void mirror_with(Mirror mirror) { mirror_ = std::move(mirror); }
  const Mirror& mirror() const { return mirror_; }

  /// A network that takes the same inputs through the same layers, up to the perceptron that ends
  /// this one. Its output is `count` estimates, from perceptrons of their own, which also read the
  /// input `action` if `takes_action`.
  Network critic(const std::vector<int>& sizes, int count, bool takes_action) const;

  const std::vector<Layer>& layers() const { return layers_; }
  Node features() const { return features_; }  ///< What the head reads.
  Node candidates() const { return candidates_; }
  Node scores() const { return scores_; }  ///< Negative with a single candidate.
  int64_t candidate_count() const { return candidate_count_; }
  int64_t action_size() const { return int64_t(anchors_.size()) / candidate_count_; }
  float reach() const { return layers_[candidates_].factor; }

  /// The arrays, with the shapes of one sample, that training needs.
  ArraySpecs sample_specs() const;

  ArraySpecs weight_specs() const;
  Arrays initial_weights(Random random) const;
  Arrays search_spreads() const;

 private:
  Node append(Layer layer);

  std::vector<Layer> layers_;
  std::vector<float> anchors_;
  std::function<void(Arrays&)> preset_;
  std::function<void(Arrays&)> choose_spreads_;
  Mirror mirror_;
  int64_t candidate_count_ = 1;
  Node features_ = -1;
  Node candidates_ = -1;
  Node scores_ = -1;
};

}  // namespace eyas
