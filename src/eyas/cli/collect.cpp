#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"

namespace eyas {
namespace {

class Collect final : public Verb {
 public:
  std::string name() const override { return "collect"; }
  std::string help() const override {
    return "Record one round of the expert's episodes as npz shards";
  }
  std::vector<Argument> arguments() override { return flags_.after({recipe_argument(recipe_)}); }

  void run(const Invocation& invocation) override {
    start_job(recipe_, {Job::Stages::collect}, invocation, flags_);
  }

 private:
  std::string recipe_;
  WorldFlags flags_;
};

}  // namespace

std::unique_ptr<Verb> make_collect_verb() { return std::make_unique<Collect>(); }

}  // namespace eyas
