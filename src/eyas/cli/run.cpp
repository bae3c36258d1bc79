#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"

namespace eyas {
namespace {

class Run final : public Verb {
 public:
  std::string name() const override { return "run"; }
  std::string help() const override { return "Collect, train, export, evaluate and report"; }
  std::vector<Argument> arguments() override { return flags_.after({recipe_argument(recipe_)}); }

  void run(const Invocation& invocation) override {
    start_job(recipe_, {Job::Stages::all}, invocation, flags_);
  }

 private:
  std::string recipe_;
  WorldFlags flags_;
};

}  // namespace

std::unique_ptr<Verb> make_run_verb() { return std::make_unique<Run>(); }

}  // namespace eyas
