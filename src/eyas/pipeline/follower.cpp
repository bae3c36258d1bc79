#include "eyas/pipeline/follower.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/io/yaml.h"
#include "eyas/pipeline/collection.h"
#include "eyas/pipeline/evaluation.h"
#include "eyas/pipeline/orders.h"
#include "eyas/pipeline/study.h"

namespace eyas {
namespace {

class Follower {
 public:
  explicit Follower(const Registry& robots) : robots_(robots) {}

  Json carry_out(const Json& order, Share share) {
    switch (order.at("errand").get<Errand>()) {
      case Errand::evaluate:
        return evaluate_share(recipe_of(order), order, share);
      case Errand::collect:
        collect_share(recipe_of(order), order, share, no_progress);
        break;
      case Errand::study:
        finish_cells(folder_of(order), robots_, share, no_progress);
        break;
    }
    return nullptr;
  }

 private:
  /// The latest is kept, since its maps can be slow to load.
  const Recipe& recipe_of(const Json& order) {
    if (!recipe_ || order.at("recipe") != yaml_) {
      yaml_ = order.at("recipe");
      const YamlFile file(yaml_, "the leader's recipe");
      recipe_ = std::make_unique<Recipe>(robots_, file.settings(file.root()));
      recipe_->prepare();
    }
    return *recipe_;
  }

  const Registry& robots_;
  std::string yaml_;
  std::unique_ptr<Recipe> recipe_;
};

}  // namespace

void carry_out_orders(Ranks& ranks, const Registry& robots) {
  Follower follower(robots);
  try {
    follow(ranks, [&](const Json& order, Share share) { return follower.carry_out(order, share); });
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("rank {}: {}", ranks.share().rank, error.what()));
  }
}

}  // namespace eyas
