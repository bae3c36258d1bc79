# peers: conda:pytorch-cpu conda:python=3.12 stable-baselines3 onnxruntime
"""PPO and SAC on the pendulum against Stable-Baselines3, with equal settings and one thread each.

Rates are steps in a second of the processor's time, summed over the seeds. Both sides' policies are
scored in Gymnasium's own Pendulum-v1, from the same starts.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO, SAC
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.utils import LinearSchedule

SEEDS = 5
EPISODES = 50
STEPS = {"ppo": 81920, "sac": 6000}
OUR_SETTINGS = {
    "ppo": "discount=0.9 critic_layers=[64,64] ppo.environments=4 ppo.horizon=1024"
    " ppo.batch_size=64 ppo.epochs=10 ppo.gae_lambda=0.95 ppo.entropy_weight=0"
    " spread=0.5 layers=[64,64]",
    "sac": "discount=0.99 critic_layers=[256,256] sac.environments=1 sac.warm_up_steps=100"
    " sac.temperature=1 spread=1 layers=[256,256]",
}

Policy = Callable[[NDArray[np.float32]], NDArray[np.float32]]


def score(policy: Policy) -> float:
    """The mean return of a policy that acts on a batch of observations."""
    environments = gymnasium.make_vec("Pendulum-v1", EPISODES)
    observations, _ = environments.reset(seed=0)
    total = 0.0
    for _ in range(200):
        observations, rewards, *_ = environments.step(policy(observations))
        total += float(rewards.mean())
    return total


def ours(build: Path, method: str, seed: int) -> tuple[float, float]:
    settings = f"steps={STEPS[method]} normalise=false validations=1 validation_episodes=1"
    with tempfile.TemporaryDirectory() as folder:
        command = [str(build / "bench_rl"), "train", "pendulum", "--out", folder, "--threads", "1"]
        command += ["--seed", str(seed), "--set", f"method={method}"]
        for setting in f"{settings} {OUR_SETTINGS[method]}".split():
            command += ["--set", setting if setting.startswith("layers") else f"rl.{setting}"]
        subprocess.run(command, check=True, capture_output=True)
        seconds = float(np.load(f"{folder}/checkpoints/latest.npz")["cpu_s"][0])
        session = onnxruntime.InferenceSession(f"{folder}/policy.onnx")
    return seconds, score(lambda state: 2 * session.run(["action"], {"state": state})[0])


def peer(method: str, seed: int) -> tuple[float, float]:
    fused = {"optimizer_kwargs": {"fused": True}, "activation_fn": torch.nn.ReLU}
    model: BaseAlgorithm
    if method == "ppo":
        four = make_vec_env("Pendulum-v1", 4)
        annealed = LinearSchedule(1e-3, 0, 1)
        model = PPO("MlpPolicy", four, annealed, 1024, gamma=0.9, policy_kwargs=fused, seed=seed)
    else:
        model = SAC("MlpPolicy", "Pendulum-v1", 1e-3, policy_kwargs=fused, seed=seed)
    start = time.process_time()
    model.learn(STEPS[method])
    seconds = time.process_time() - start
    return seconds, score(lambda state: model.predict(state, deterministic=True)[0])


def main(build: Path) -> None:
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    for method, steps in STEPS.items():
        runs = np.array([[ours(build, method, seed), peer(method, seed)] for seed in range(SEEDS)])
        our_rate, peer_rate = steps / runs[:, :, 0].mean(0)
        returns = runs[:, :, 1]
        line = {
            "name": f"{method} on the pendulum",
            "ours": round(our_rate),
            "peer": round(peer_rate),
            "peer_name": "Stable-Baselines3",
            "unit": "steps/s",
            "ratio": round(our_rate / peer_rate, 2),
            "our_returns": returns[:, 0].round().tolist(),
            "peer_returns": returns[:, 1].round().tolist(),
        }
        print(json.dumps(line), flush=True)
        noise = np.sqrt(returns.var(0, ddof=1).sum() / SEEDS)
        if returns[:, 0].mean() < returns[:, 1].mean() - 2.3 * noise:
            sys.exit(f"{method}: our return is below the peer's by more than noise")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
