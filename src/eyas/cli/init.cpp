#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"

namespace eyas {
namespace {

class Init final : public Verb {
 public:
  std::string name() const override { return "init"; }
  std::string help() const override { return "Print a recipe with every option, commented"; }
  std::vector<Argument> arguments() override { return {recipe_argument(recipe_)}; }

  void run(const Invocation& invocation) override {
    const std::string yaml = load_recipe(recipe_, invocation).to_yaml();
    if (!invocation.out.empty())
      write_file(make_output_folder(invocation.out, "") / "recipe.yaml", yaml);
    invocation.finish({{"recipe", yaml}}, yaml);
  }

 private:
  std::string recipe_;
};

}  // namespace

std::unique_ptr<Verb> make_init_verb() { return std::make_unique<Init>(); }

}  // namespace eyas
