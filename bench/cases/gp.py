# peers: scikit-learn gpytorch
"""Times an exact Gaussian process against scikit-learn and GPyTorch, each on one thread."""

import json
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import gpytorch
import numpy as np
import sklearn
import torch
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

COUNT, INPUTS, QUERIES = 2000, 12, 200
ROUNDS, REPEATS = 3, 2
TOLERANCE = 1e-6


@dataclass
class Problem:
    points: np.ndarray
    targets: np.ndarray
    queries: np.ndarray
    logarithms: np.ndarray  # Of the length scales, the signal variance and the noise variance.


def make_problem() -> Problem:
    random = np.random.default_rng(0)
    points = random.normal(size=(COUNT, INPUTS))
    targets = np.sin(points @ random.normal(size=INPUTS) / 3) + 0.1 * random.normal(size=COUNT)
    logarithms = np.log([*random.uniform(2, 5, INPUTS), 1.3, 0.02])
    return Problem(points, targets, random.normal(size=(QUERIES, INPUTS)), logarithms)


def timed(likelihood: Callable[[], tuple[float, Any]], mean: Callable[[int], float]) -> dict:
    def means() -> list[float]:
        return [mean(index) for index in range(QUERIES)]

    value, gradient = likelihood()
    return {
        "likelihood": value,
        "gradient": gradient,
        "likelihood_s": min(timeit.repeat(likelihood, number=1, repeat=REPEATS)),
        "means": means(),
        "mean_s": min(timeit.repeat(means, number=1, repeat=REPEATS)) / QUERIES,
    }


def run_eyas(problem: Problem) -> dict:
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        np.savez(file.name, **vars(problem))
        return json.loads(subprocess.check_output([Path(sys.argv[1]) / "bench_gp", file.name]))


def run_sklearn(problem: Problem) -> dict:
    *scales, signal, noise = np.exp(problem.logarithms)
    kernel = kernels.RBF(scales) * kernels.ConstantKernel(signal) + kernels.WhiteKernel(noise)
    model = GaussianProcessRegressor(kernel, alpha=0, optimizer=None)
    model.fit(problem.points, problem.targets)
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        return timed(
            lambda: model.log_marginal_likelihood(problem.logarithms, True, clone_kernel=False),
            lambda index: model.predict(problem.queries[index : index + 1]).item(),
        )


class TorchModel(gpytorch.models.ExactGP):
    """Its raw parameters are logarithms, so that its gradient is comparable."""

    def __init__(self, points: torch.Tensor, targets: torch.Tensor) -> None:
        positive = gpytorch.constraints.Positive(transform=torch.exp, inv_transform=torch.log)
        noise = gpytorch.likelihoods.GaussianLikelihood(noise_constraint=positive)
        super().__init__(points, targets, noise)
        base = gpytorch.kernels.RBFKernel(ard_num_dims=INPUTS, lengthscale_constraint=positive)
        self.kernel = gpytorch.kernels.ScaleKernel(base, outputscale_constraint=positive)
        self.raw = [base.raw_lengthscale, self.kernel.raw_outputscale, noise.raw_noise]

    def forward(self, points: torch.Tensor) -> gpytorch.distributions.MultivariateNormal:
        zero = torch.zeros(len(points), dtype=points.dtype)
        return gpytorch.distributions.MultivariateNormal(zero, self.kernel(points))


def run_gpytorch(problem: Problem) -> dict:
    points, targets, queries, logarithms = map(torch.from_numpy, vars(problem).values())
    model = TorchModel(points, targets).double()
    torch.nn.utils.vector_to_parameters(logarithms, model.raw)

    def likelihood() -> tuple[float, np.ndarray]:
        model.train()
        value = model.likelihood(model(points)).log_prob(targets)
        gradients = torch.autograd.grad(value, model.raw)
        model.eval()
        return value.item(), torch.cat([part.flatten() for part in gradients]).numpy()

    @torch.no_grad()
    def mean(index: int) -> float:
        return model(queries[index : index + 1]).mean.item()

    exact = gpytorch.settings.fast_computations(False, False, False)
    with exact, gpytorch.settings.skip_posterior_variances(), gpytorch.settings.debug(False):
        return timed(likelihood, mean)


def main() -> None:
    problem = make_problem()
    sides = {"eyas": run_eyas, "scikit-learn": run_sklearn, "gpytorch": run_gpytorch}
    rounds = [{name: run(problem) for name, run in sides.items()} for _ in range(ROUNDS)]
    for name, result in rounds[0].items():
        for key in ("likelihood", "gradient", "means"):
            np.testing.assert_allclose(
                rounds[0]["eyas"][key], result[key], TOLERANCE, TOLERANCE, err_msg=f"{name} {key}"
            )
    for case, unit, scale in (("likelihood", "ms", 1e3), ("mean", "us", 1e6)):
        best = {name: scale * min(row[name][f"{case}_s"] for row in rounds) for name in sides}
        ours = best.pop("eyas")
        peer_name = min(best, key=best.__getitem__)
        line = {"name": f"gp_{case}", "ours": round(ours, 2), "peer": round(best[peer_name], 2)}
        line |= {"peer_name": peer_name, "unit": unit, "ratio": round(best[peer_name] / ours, 2)}
        print(json.dumps(line))


if __name__ == "__main__":
    main()
