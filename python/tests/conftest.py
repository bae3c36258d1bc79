from pathlib import Path

import pytest

import eyas


@pytest.fixture(scope="session")
def checkout() -> Path:
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def run(tmp_path_factory: pytest.TempPathFactory) -> eyas.Run:
    """A small quadrotor run, in a folder with an awkward name."""
    options = {
        "imitation": {"rounds": 1, "samples_per_round": 2000, "validation_episodes": 1},
        "evaluation.episodes": 2,
        "report": {"worlds": ["forest"], "speeds_mps": [3]},
    }
    return eyas.run("quadrotor-smoke", tmp_path_factory.mktemp("run") / "-é 1", options=options)
