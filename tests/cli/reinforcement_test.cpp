#include <csignal>

#include "support/program.h"

namespace eyas {
namespace {

TEST(Reinforcement, AKilledRunResumesToTheSamePolicyWithItsReplayBuffer) {
  const Scratch scratch;
  const auto command = [&](const std::string& out) -> std::vector<std::string> {
    return {"train",     "quadrotor-smoke",
            "--from",    smoke_run(),
            "--out",     scratch / out,
            "--threads", "1",
            "--set",     "method=sac",
            "--set",     "rl.steps=1600",
            "--set",     "rl.sac.warm_up_steps=0",
            "--set",     "rl.sac.batch_size=16",
            "--set",     "rl.critic_steps=400",
            "--set",     "rl.validations=1",
            "--set",     "rl.validation_episodes=1"};
  };
  eyas_json(command("unbroken"));
  const Process process(eyas_command(command("broken")));
  wait_until([&] {
    const fs::path checkpoint = scratch / "broken/checkpoints/latest.npz";
    return fs::exists(checkpoint) &&
           MappedFile(checkpoint).text().find("learner.replay.view") != std::string::npos;
  });
  process.send(SIGKILL);
  EXPECT_EQ(process.wait().status, 128 + SIGKILL);
  eyas_json({"resume", scratch / "broken", "--threads", "1"});
  EXPECT_TRUE(bytes_of(scratch / "broken/policy.onnx") ==
              bytes_of(scratch / "unbroken/policy.onnx"));
  EXPECT_FALSE(bytes_of(scratch / "broken/policy.onnx") == bytes_of(smoke_run() / "policy.onnx"));
}

TEST(Reinforcement, ShardsAreRefused) {
  EXPECT_THAT(eyas_refusal({"collect", "quadrotor-ppo"}), HasSubstr("shards are for imitation"));
}

}  // namespace
}  // namespace eyas
