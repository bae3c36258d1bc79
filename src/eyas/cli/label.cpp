#include <iostream>

#include <nlohmann/json.hpp>

#include "eyas/cli/verbs.h"
#include "eyas/pipeline/evaluation.h"
#include "eyas/pipeline/provenance.h"
#include "eyas/robots/vision.h"

namespace eyas {
namespace {

class LabelImages final : public Verb {
 public:
  std::string name() const override { return "label"; }
  std::string help() const override { return "Label real images in a browser, to fine-tune on"; }
  std::vector<Argument> arguments() override {
    return {{"POLICY", "A run or a policy.onnx, whose guesses to start from", &policy_},
            {"INPUT", "A folder of images, or a log to pick frames from", &input_},
            {"--port", "To serve the page on; by default any that is free", &port_}};
  }

  void run(const Invocation& invocation) override {
    LabellingRequest request{
        .input = input_, .out = invocation.out, .settings = invocation.settings};
    Options options;
    options.add("port", request.port, "", {0, 65535});
    options.apply({"port", {port_}, "--port"});
    request.ready = [&](const std::string& url, const fs::path& labels) {
      invocation.finish({{"url", url}, {"labels", labels.string()}},
                        "Open " + url + "\nEach label is saved at once to " + labels.string() +
                            "\nPress Ctrl-C to stop.\n");
      std::cout.flush();
    };
    const Policy policy = load_policy(policy_);
    vision_of(Recipe(invocation.robots, stored_settings(policy, invocation.robots)).robot())
        .serve_labelling(policy, request);
  }

 private:
  std::string policy_;
  std::string input_;
  std::string port_ = "0";
};

}  // namespace

std::unique_ptr<Verb> make_label_verb() { return std::make_unique<LabelImages>(); }

}  // namespace eyas
