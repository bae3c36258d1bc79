from pathlib import Path

import numpy as np
import pytest

import eyas


def test_reads_a_log_as_numpy_does(checkout: Path) -> None:
    log = checkout / "examples/blimp/flight.csv"
    table = np.genfromtxt(log, delimiter=",", names=True)
    (topic,) = eyas.topics(log).values()
    assert topic.count == len(table) and "x" in topic.fields
    series = eyas.read_log(log, ["x", "z"])
    assert np.array_equal(series.values["z"], table["z"])
    assert np.allclose(np.diff(series.times_ns), np.diff(table["t"]) * 1e9)
    with pytest.raises(eyas.InputError, match="zz"):
        eyas.read_log(log, ["zz"])


def test_the_gp_is_the_closed_form_in_the_datas_units() -> None:
    random = np.random.default_rng(0)
    points = random.normal([500, 0], [100, 0.01], (80, 2))
    targets = 1000 + 30 * np.sin(points[:, 0] / 60) + random.normal(0, 2, 80)
    queries = random.normal([500, 0], [100, 0.01], (20, 2))
    gp = eyas.GaussianProcess(points, targets, kernel="squared-exponential")

    def covariance(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        distances = ((a[:, None] - b) / gp.length_scales) ** 2
        return gp.signal_variance * np.exp(-distances.sum(axis=2) / 2)

    across = covariance(queries, points)
    gain = across @ np.linalg.inv(covariance(points, points) + gp.noise_variance * np.eye(80))
    mean, variance = gp.predict(queries)
    assert mean == pytest.approx(targets.mean() + gain @ (targets - targets.mean()), abs=0.02)
    assert variance == pytest.approx(gp.signal_variance - (gain * across).sum(axis=1), rel=0.02)
    assert gp.noise_variance == pytest.approx(4, rel=0.5)
    assert gp.length_scales[1] / 0.01 > 5 * gp.length_scales[0] / 100


def test_the_gp_takes_degenerate_data_and_refuses_what_is_not_data() -> None:
    mean, variance = eyas.GaussianProcess([1, 1, 1], [5, 5, 5]).predict([1, 2])
    assert mean == pytest.approx(5) and (variance >= 0).all()
    with pytest.raises(eyas.InputError, match="row 1 of the targets"):
        eyas.GaussianProcess([1, 2], [0, np.nan])
    with pytest.raises(eyas.InputError, match="there are 2 points"):
        eyas.GaussianProcess([1, 2], [0, 1, 2])
    with pytest.raises(eyas.InputError, match="2 columns"):
        eyas.GaussianProcess([1, 2], [0, 1]).predict([[1, 2]])
