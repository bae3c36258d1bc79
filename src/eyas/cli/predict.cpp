#include <nlohmann/json.hpp>

#include "eyas/cli/verbs.h"
#include "eyas/core/text.h"
#include "eyas/io/csv.h"
#include "eyas/pipeline/evaluation.h"
#include "eyas/pipeline/provenance.h"

namespace eyas {
namespace {

std::string format_csv(const Json& rows) {
  std::vector<std::string> header;
  for (const auto& [key, value] : rows.at(0).items()) header.push_back(key);
  std::string text = join(header, ",") + '\n';
  for (const Json& row : rows) {
    std::vector<std::string> cells;
    for (const Json& cell : row)
      cells.push_back(cell.is_string() ? csv_cell(cell.get<std::string>()) : cell.dump());
    text += join(cells, ",") + '\n';
  }
  return text;
}

class Predict final : public Verb {
 public:
  std::string name() const override { return "predict"; }
  std::string help() const override { return "Run a policy on real inputs, and print CSV"; }
  std::vector<Argument> arguments() override {
    return {{"POLICY", "A run or a policy.onnx", &policy_},
            {"INPUT", "Images, folders of them, logs, or a calibration", &inputs_},
            {"--speed", "To fly at, in m/s", &speed_},
            {"--draw", "A new folder for the images, with the result drawn over them", &draw_}};
  }

  void run(const Invocation& invocation) override {
    const Policy policy = load_policy(policy_);
    Settings settings = invocation.settings;
    if (!speed_.empty()) settings.push_back({"speed_mps", {speed_}, "--speed"});
    if (!draw_.empty()) settings.push_back({"draw", {draw_}, "--draw"});
    const Json rows = Recipe(invocation.robots, stored_settings(policy, invocation.robots))
                          .robot()
                          .predict(policy, {inputs_.begin(), inputs_.end()}, settings);
    const std::string csv = format_csv(rows);
    if (!invocation.out.empty())
      write_file(make_output_folder(invocation.out, "") / "predictions.csv", csv);
    invocation.finish({{"rows", rows}}, csv);
  }

 private:
  std::string policy_;
  std::vector<std::string> inputs_;
  std::string speed_;
  std::string draw_;
};

}  // namespace

std::unique_ptr<Verb> make_predict_verb() { return std::make_unique<Predict>(); }

}  // namespace eyas
