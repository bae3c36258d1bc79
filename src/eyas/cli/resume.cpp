#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"

namespace eyas {
namespace {

class Resume final : public Verb {
 public:
  std::string name() const override { return "resume"; }
  std::string help() const override { return "Carry on an interrupted run or study"; }
  std::vector<Argument> arguments() override { return {{"RUN", "Its folder", &run_}}; }

  void run(const Invocation& invocation) override {
    refuse_changes(invocation);
    finish_and_print(run_, invocation);
  }

 private:
  std::string run_;
};

}  // namespace

std::unique_ptr<Verb> make_resume_verb() { return std::make_unique<Resume>(); }

}  // namespace eyas
