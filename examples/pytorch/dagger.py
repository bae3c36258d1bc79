"""DAgger with a PyTorch network of your own, which Eyas then scores.

python examples/pytorch/dagger.py OUT [SAMPLES_PER_ROUND]
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

import eyas

RECIPE = "quadrotor"
ROUNDS, EPOCHS, BATCH = 4, 2, 64


class Network(nn.Module):
    """The arguments of `forward` are the observation's arrays, as the shards hold them."""

    def __init__(self) -> None:
        super().__init__()
        self.see = nn.Sequential(
            nn.Conv2d(1, 8, 4, 2), nn.ReLU(), nn.Conv2d(8, 16, 3, 2), nn.ReLU(), nn.Flatten()
        )
        self.decide = nn.Sequential(nn.Linear(16 * 5 * 7 + 12, 128), nn.ReLU(), nn.Linear(128, 5))

    def forward(self, view: torch.Tensor, state: torch.Tensor) -> torch.Tensor:
        return self.decide(torch.cat([self.see(view.float() / 255), state], dim=1))


def arrays_of(shards: list[Path]) -> list[torch.Tensor]:
    return [
        torch.from_numpy(np.concatenate([np.load(shard)[name] for shard in shards]))
        for name in ("view", "state", "action")
    ]


def main(out: Path, samples: int = 20_000) -> dict[str, Any]:
    torch.manual_seed(0)
    network = Network()
    optimiser = torch.optim.Adam(network.parameters(), 2e-3)

    @torch.no_grad()
    def learner(moment: eyas.Moment) -> torch.Tensor:
        return network(**{k: torch.from_numpy(v)[None] for k, v in moment.observation.items()})[0]

    shards: list[Path] = []
    for _ in range(ROUNDS):
        shards += eyas.collect(RECIPE, out, learner=learner if shards else None, samples=samples)
        view, state, action = arrays_of(shards)
        for _ in range(EPOCHS):
            for rows in torch.randperm(len(action)).split(BATCH):
                optimiser.zero_grad()
                nn.functional.mse_loss(network(view[rows], state[rows]), action[rows]).backward()
                optimiser.step()

    torch.onnx.export(
        network.eval(),
        (view[:2], state[:2]),
        out / "network.onnx",
        input_names=["view", "state"],
        output_names=["action"],
        dynamic_shapes=[{0: torch.export.Dim.AUTO}] * 2,
        external_data=False,
    )
    eyas.export(out / "network.onnx", RECIPE, out / "policy.onnx")
    return eyas.evaluate(out / "policy.onnx", episodes=50)


if __name__ == "__main__":
    print(main(Path(sys.argv[1]), *map(int, sys.argv[2:])))
