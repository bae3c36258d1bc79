#include "eyas/pipeline/study.h"

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"

namespace eyas {
namespace {

class Study final : public Verb {
 public:
  std::string name() const override { return "study"; }
  std::string help() const override { return "Compare variants of a recipe over several seeds"; }
  std::vector<Argument> arguments() override {
    return {{"STUDY", "A built-in name or a YAML file", &study_}};
  }

  void run(const Invocation& invocation) override {
    const fs::path folder =
        create_study(study_, invocation.robots, invocation.settings, invocation.out);
    announce(folder);
    finish_and_print(folder, invocation);
  }

 private:
  std::string study_;
};

}  // namespace

std::unique_ptr<Verb> make_study_verb() { return std::make_unique<Study>(); }

}  // namespace eyas
