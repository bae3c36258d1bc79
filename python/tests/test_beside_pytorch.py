import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from gymnasium.wrappers import FlattenObservation
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import eyas

torch.set_num_threads(1)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_loads_neither_libtorch_nor_mpi() -> None:
    script = "import eyas; print(open('/proc/self/maps').read())"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "libonnxruntime" in loaded
    assert not [name for name in ("libtorch", "libc10", "libmpi") if name in loaded]


@pytest.mark.parametrize("modules", ["torch, eyas", "eyas, torch"])
def test_both_do_linear_algebra_whichever_is_imported_first(modules: str) -> None:
    script = f"""import {modules}
x = torch.linspace(0, 6, 400)
mean, _ = eyas.GaussianProcess(x, x.sin()).predict([1.0])
print(f"{{mean[0]:.2f}}", int(torch.linalg.inv(torch.eye(400)).sum()))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0.84 400\n"


@pytest.mark.filterwarnings("ignore:.*render_mode")
@pytest.mark.parametrize("robot", eyas.robots())
def test_trains_under_stable_baselines(robot: str) -> None:
    envs = make_vec_env(f"eyas/{robot}-v0", 2, seed=0, wrapper_class=FlattenObservation)
    model = PPO("MlpPolicy", envs, n_steps=256, n_epochs=2, seed=0, device="cpu")
    before = model.policy.parameters_to_vector()
    after = model.learn(1024).policy.parameters_to_vector()
    assert np.isfinite(after).all() and not np.array_equal(before, after)


def test_stable_baselines_takes_a_larger_view_as_a_picture() -> None:
    env = eyas.Env("quadrotor", options={"onboard": {"view_width": 48, "view_height": 36}})
    model = PPO("MultiInputPolicy", env, n_steps=64, n_epochs=1, seed=0, device="cpu").learn(64)
    assert "Conv2d" in str(model.policy)


def test_a_network_trained_in_pytorch_flies_better_than_blind(
    checkout: Path, tmp_path: Path
) -> None:
    score = runpy.run_path(str(checkout / "examples/pytorch/dagger.py"))["main"](tmp_path, 6000)
    blind = eyas.evaluate("quadrotor:blind", episodes=score["episodes"])
    assert score["successes"] > 2 * blind["successes"]

    network, out = tmp_path / "network.onnx", tmp_path / "refused.onnx"
    with pytest.raises(eyas.InputError, match="network.onnx: .*'view'"):
        eyas.export(network, "quadrotor", out, options={"onboard.view_width": 40})
    with pytest.raises(eyas.InputError, match=r"'action' is float32\[1, 5\], but must be"):
        eyas.export(network, "quadrotor", out, options={"onboard.action": "spline"})
    onnx.save(onnx.load(network), tmp_path / "split.onnx", save_as_external_data=True)
    with pytest.raises(eyas.InputError, match="external_data=False"):
        eyas.export(tmp_path / "split.onnx", "quadrotor", out)
    assert not out.exists()
