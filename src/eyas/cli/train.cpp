#include <algorithm>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"
#include "eyas/core/settings.h"
#include "eyas/core/text.h"
#include "eyas/pipeline/provenance.h"
#include "eyas/robots/vision.h"

namespace eyas {
namespace {

class Train final : public Verb {
 public:
  std::string name() const override { return "train"; }
  std::string help() const override {
    return "Train and export a policy, on shards, labelled images or rewards";
  }
  std::vector<Argument> arguments() override {
    return {recipe_argument(recipe_),
            {"--data", "Shards, folders or runs that hold them, or a CSV file of labelled images",
             &data_},
            {"--from", "A run to fine-tune", &from_}};
  }

  void run(const Invocation& invocation) override {
    const auto is_labels = [](const fs::path& path) { return extension_of(path) == ".csv"; };
    if (std::ranges::any_of(data_, is_labels)) return fine_tune(invocation);
    start_job(recipe_, {Job::Stages::train, {data_.begin(), data_.end()}, from_}, invocation, {});
  }

 private:
  /// The network and the code around it are those of the run that is fine-tuned, whatever the
  /// recipe says.
  void fine_tune(Invocation invocation) const {
    if (data_.size() > 1 || from_.empty()) {
      throw InputError("fine-tuning takes one CSV file of labels as --data, and a run as --from");
    }
    vision_of(load_recipe(recipe_, invocation).robot());
    Settings settings = stored_settings(RunFolder::existing(from_), invocation.robots);
    std::erase_if(settings, [](const Setting& setting) {
      const std::string group = setting.key.substr(0, setting.key.find('.'));
      const std::array inherited{"onboard", "network", "calibration", "controller", "motors"};
      return std::ranges::count(inherited, group) == 0 || join(setting.values, "").empty();
    });
    settings.push_back({"fine_tuning.labels", data_, "--data"});
    invocation.settings = amended(settings, invocation.settings);
    start_job(recipe_, {Job::Stages::fine_tune, {}, from_}, invocation, {});
  }

  std::string recipe_;
  std::vector<std::string> data_;
  std::string from_;
};

}  // namespace

std::unique_ptr<Verb> make_train_verb() { return std::make_unique<Train>(); }

}  // namespace eyas
