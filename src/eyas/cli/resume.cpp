#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"

namespace eyas {
namespace {

class Resume final : public Verb {
 public:
  std::string name() const override { return "resume"; }
  std::string help() const override { return "Carry on an interrupted run"; }
  std::vector<Argument> arguments() override { return {{"RUN", "The run's folder", &run_}}; }

  void run(const Invocation& invocation) override {
    const RunFolder run = open_run(run_, invocation);
    print_run(run, finish_run(run, invocation.robots, invocation.progress), invocation);
  }

 private:
  std::string run_;
};

}  // namespace

std::unique_ptr<Verb> make_resume_verb() { return std::make_unique<Resume>(); }

}  // namespace eyas
