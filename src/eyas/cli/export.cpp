#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"
#include "eyas/io/folders.h"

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
    // Made aside, so that a refusal leaves no folder, and `runs/latest` where it was.
    const TemporaryFolder made;
    recipe.robot().export_world(recipe.evaluation.seed, made.path());
    const fs::path folder = make_output_folder(invocation.out, "export");
    for (const fs::path& file : fs::directory_iterator(made.path()))
      write_file(folder / file.filename(), MappedFile(file).text());
    invocation.finish({{"folder", folder.string()}}, folder.string() + '\n');
  }

 private:
  std::string recipe_;
  WorldFlags flags_;
};

}  // namespace

std::unique_ptr<Verb> make_export_verb() { return std::make_unique<Export>(); }

}  // namespace eyas
