#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/cli/verbs.h"
#include "eyas/core/text.h"
#include "eyas/identify/metrics.h"
#include "eyas/pipeline/model_stage.h"
#include "eyas/robots/robot.h"

namespace eyas {
namespace {

std::string summarise(const Identification& result, const fs::path& folder) {
  std::string text = join(data_notes(result), "\n") + "\n\n";
  for (const std::vector<std::string>& row : score_table(result, Coverage::overall)) {
    text += fmt::format("{:<26} {:<8}", row[0], row[1]);
    for (size_t i = 2; i < row.size(); ++i) text += fmt::format(" {:>9}", row[i]);
    text += '\n';
  }
  if (const auto unrevealed = result.belief.unrevealed(); !unrevealed.empty()) {
    text += fmt::format("\nThese logs do not reveal {} of {} parameters, which the report names.",
                        unrevealed.size(), result.belief.mean.size());
  }
  return text + fmt::format("\nModel:  {}\nReport: {}\n", folder.string(),
                            (folder / "report.html").string());
}

class Identify final : public Verb {
 public:
  std::string name() const override { return "identify"; }
  std::string help() const override { return "Fit a robot's model to its logs, and score it"; }
  std::vector<Argument> arguments() override {
    return {{"SPEC", "A YAML file that names the robot, the logs and their columns", &spec_}};
  }

  void run(const Invocation& invocation) override {
    Settings overrides = invocation.settings;
    // Nothing in a fit is random.
    std::erase_if(overrides, [](const Setting& setting) { return setting.key == "seed"; });
    const Spec spec = read_spec(spec_, overrides, [&](const Setting& robot) {
      return invocation.robots.make_equations(robot);
    });
    // A folder in use is refused before the work, and a numbered one is made only after it.
    std::optional<Identification> result;
    if (invocation.out.empty()) result = identify(spec, invocation.progress);
    const OutputFolder folder = take_model_folder(invocation.out);
    if (!result) result = identify(spec, invocation.progress);
    invocation.finish(write_identification(folder.path(), *result),
                      summarise(*result, folder.path()));
  }

 private:
  std::string spec_;
};

}  // namespace

std::unique_ptr<Verb> make_identify_verb() { return std::make_unique<Identify>(); }

}  // namespace eyas
