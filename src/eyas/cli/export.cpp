#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"

namespace eyas {
namespace {

class Export final : public Verb {
 public:
  std::string name() const override { return "export"; }
  std::string help() const override { return "Write a world as a mesh, with settings for AirSim"; }
  std::vector<Argument> arguments() override { return flags_.after({recipe_argument(recipe_)}); }

  void run(const Invocation& invocation) override {
    Recipe recipe = load_recipe(recipe_, seeding_worlds(invocation), flags_);
    recipe.prepare();
    const fs::path folder = make_output_folder(invocation.out, "export");
    recipe.robot().export_world(recipe.evaluation.seed, folder);
    invocation.finish({{"folder", folder.string()}}, folder.string() + '\n');
  }

 private:
  std::string recipe_;
  WorldFlags flags_;
};

}  // namespace

std::unique_ptr<Verb> make_export_verb() { return std::make_unique<Export>(); }

}  // namespace eyas
