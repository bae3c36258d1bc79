#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"

namespace eyas {
namespace {

class Train final : public Verb {
 public:
  std::string name() const override { return "train"; }
  std::string help() const override { return "Train and export a policy, on shards or by rewards"; }
  std::vector<Argument> arguments() override {
    return {recipe_argument(recipe_),
            {"--data", "Shards, or folders or runs that hold them", &data_},
            {"--from", "A run to fine-tune", &from_}};
  }

  void run(const Invocation& invocation) override {
    start_job(recipe_, {Job::Stages::train, {data_.begin(), data_.end()}, from_}, invocation, {});
  }

 private:
  std::string recipe_;
  std::vector<std::string> data_;
  std::string from_;
};

}  // namespace

std::unique_ptr<Verb> make_train_verb() { return std::make_unique<Train>(); }

}  // namespace eyas
