#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/summaries.h"
#include "eyas/cli/verbs.h"
#include "eyas/pipeline/study.h"

namespace eyas {
namespace {

class Report final : public Verb {
 public:
  std::string name() const override { return "report"; }
  std::string help() const override {
    return "Draw a trained run's report, evaluating it first if need be";
  }
  std::vector<Argument> arguments() override { return {{"RUN", "The run's folder", &run_}}; }

  void run(const Invocation& invocation) override {
    refuse_changes(invocation);
    if (is_study(run_)) return finish_and_print(run_, invocation);
    const RunFolder run = RunFolder::existing(run_);
    print_run(run, report_run(run, invocation.robots, invocation.progress), invocation);
  }

 private:
  std::string run_;
};

}  // namespace

std::unique_ptr<Verb> make_report_verb() { return std::make_unique<Report>(); }

}  // namespace eyas
