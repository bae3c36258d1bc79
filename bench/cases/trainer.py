# peers: conda:python=3.12 conda:pytorch-cpu conda:numpy conda:cxx-compiler
"""Gradient steps on the quadrotor's network, against the same network and loss in PyTorch.

Both start from the same weights, take the same batches with AdamW, and must reach the same loss.
PyTorch has its data in memory, channels last, a fused optimiser and the same settings of malloc as
Eyas. It is timed both eager and compiled, without the compiling.
"""

import ctypes
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

SAMPLES, BATCH, STEPS, WARM_UP_STEPS, TURNS = 20_000, 384, 220, 20, 3
REACH, TEMPERATURE = 0.15, 0.1

MMAP_BYTES, TRIM_BYTES = 32 << 20, 128 << 20
AS_THE_PROGRAM = {
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_MMAP_THRESHOLD_": str(MMAP_BYTES),
    "MALLOC_TRIM_THRESHOLD_": str(TRIM_BYTES),
}

type Tensors = dict[str, torch.Tensor]
type Loss = Callable[[Tensors, Tensors], torch.Tensor]


def loss_of(weights: Tensors, batch: Tensors) -> torch.Tensor:
    def layer(name: str) -> tuple[torch.Tensor, torch.Tensor]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def perceptron(name: str, features: torch.Tensor) -> torch.Tensor:
        for i in range(sum(key.startswith(name) for key in weights) // 2):
            features = functional.linear(features, *layer(f"{name}.{i}")).relu_()
        return features

    view = batch["view"][:, 0].float().mul_(1 / 255)
    image = torch.stack([view, view.clone().eq_(0)], 3).permute(0, 3, 1, 2)
    for name in ("backbone.0", "backbone.1"):
        weight, bias = layer(name)
        image = functional.conv2d(image, weight, bias, stride=weight.shape[-1]).relu_()
    seen = torch.cat([image.flatten(1), perceptron("state", batch["state"])], 1)
    plan = perceptron("planning", seen)

    regret = (batch["costs"] - batch["costs"].amin(1, keepdim=True)).clamp_max(4)
    log_choice = functional.linear(plan, *layer("head.scores")).log_softmax(1)
    choice = log_choice.exp() * regret - (regret / -TEMPERATURE).softmax(1) * log_choice
    relevance = (regret / (-4 * TEMPERATURE)).softmax(1).repeat_interleave(5, 1) / (5 * REACH**2)
    candidates = REACH * functional.linear(plan, *layer("head.candidates"))
    miss = candidates - batch["candidates"].flatten(1)
    return (choice.sum() + (miss.square() * relevance).sum()) / BATCH


def peer(folder: Path, shard: Path, compute: Loss) -> list[float]:
    """The first loss, the last, and the samples a second."""
    arrays = np.load(shard)
    data = {key: torch.from_numpy(arrays[key]) for key in ("view", "state", "candidates", "costs")}
    weights = {key: torch.tensor(value) for key, value in np.load(folder / "weights.npz").items()}
    for key, value in weights.items():
        laid_out = value.to(memory_format=torch.channels_last) if value.dim() == 4 else value
        weights[key] = laid_out.requires_grad_()
    groups = [
        {"params": [value for key, value in weights.items() if kind in key], "weight_decay": decay}
        for kind, decay in ((".weight", 0.05), (".bias", 0))
    ]
    optimiser = torch.optim.AdamW(groups, 1e-3, (0.9, 0.99), fused=True)
    losses = []
    for step, rows in enumerate(torch.from_numpy(np.load(folder / "order.npz")["order"])):
        if step == WARM_UP_STEPS:
            start_s = time.perf_counter()
        loss = compute(weights, {key: value.index_select(0, rows) for key, value in data.items()})
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    elapsed_s = time.perf_counter() - start_s
    return [losses[0], losses[-1], (STEPS - WARM_UP_STEPS) * BATCH / elapsed_s]


def ours(build: Path, folder: Path, shard: Path, threads: int) -> list[float]:
    words = (build / "bench_trainer", shard, folder / "order.npz", folder / "weights.npz", threads)
    printed = subprocess.check_output(list(map(str, words)), env=os.environ | AS_THE_PROGRAM)
    return [float(word) for word in printed.split()]


def main(build: Path, folder: Path) -> None:
    for parameter, value in ((-3, MMAP_BYTES), (-1, TRIM_BYTES)):
        ctypes.CDLL(None).mallopt(parameter, value)
    os.environ["CXX"] = str(Path(sys.prefix) / "bin" / "c++")
    sizes = [f"--set=imitation.{key}={SAMPLES}" for key in ("samples_per_round", "shard_samples")]
    collect = [str(build / "eyas"), "collect", "quadrotor", "--out", str(folder / "run"), *sizes]
    subprocess.run(collect, check=True, capture_output=True)
    (shard,) = folder.glob("run/data/*.npz")
    np.savez(
        folder / "order.npz", order=np.random.default_rng(0).integers(0, SAMPLES, (STEPS, BATCH))
    )

    for threads in (1, 2):
        torch.set_num_threads(threads)
        torch.compiler.reset()
        modes: dict[str, Loss] = {"eager": loss_of, "compiled": torch.compile(loss_of)}
        rates: dict[str, list[float]] = {name: [] for name in ("ours", *modes)}
        for _ in range(TURNS):
            first, last, rate = ours(build, folder, shard, threads)
            rates["ours"].append(rate)
            for mode, compute in modes.items():
                peer_first, peer_last, rate = peer(folder, shard, compute)
                assert math.isclose(first, peer_first, rel_tol=1e-4), (first, peer_first)
                assert math.isclose(last, peer_last, rel_tol=0.02), (last, peer_last)
                rates[mode].append(rate)
        medians = {name: round(statistics.median(values)) for name, values in rates.items()}
        for mode in modes:
            line = {
                "name": f"gradient steps, {threads} threads",
                "ours": medians["ours"],
                "peer": medians[mode],
                "peer_name": f"PyTorch, {mode}",
                "unit": "samples/s",
                "ratio": round(medians["ours"] / medians[mode], 2),
            }
            print(json.dumps(line), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
