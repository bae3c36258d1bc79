import os
import signal
from collections.abc import Iterator
from pathlib import Path

import pytest
import rospy
from support import eyas, require_isolation, ros_master, settings

require_isolation()

# A background job ignores SIGINT, and so would the servers that the tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory) -> None:
    os.environ["ROS_HOME"] = str(tmp_path_factory.mktemp("ros"))


@pytest.fixture(scope="session")
def policy(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Of a quadrotor: that of the run EYAS_RUN, or else one that passes most forests."""
    if "EYAS_RUN" in os.environ:
        return Path(os.environ["EYAS_RUN"]).resolve() / "policy.onnx"
    folder = tmp_path_factory.mktemp("quadrotor")
    eyas(
        "collect",
        "quadrotor",
        "--out",
        folder / "data",
        *settings(imitation__samples_per_round=40000),
    )
    training = settings(
        imitation__validation_samples=500,
        imitation__validation_episodes=4,
        training__final_epochs=3,
        training__batch_size=128,
    )
    eyas("train", "quadrotor", "--data", folder / "data", "--out", folder / "run", *training)
    return folder / "run" / "policy.onnx"


@pytest.fixture(scope="session")
def master() -> Iterator[None]:
    with ros_master():
        rospy.init_node("test", disable_signals=True, disable_rosout=True)
        yield
        rospy.signal_shutdown("done")


@pytest.fixture
def ros(master: None) -> None:
    rospy.set_param("/use_sim_time", False)


@pytest.fixture
def pillar(tmp_path: Path) -> Path:
    """A scene with nothing ahead but a wall 30 m off, and a pillar to the left."""
    path = tmp_path / "pillar.yaml"
    path.write_text(
        "start: [2, 1, 1.5]\ngoal: [8, 1, 1.5]\nboxes:\n"
        "  - {center: [32.5, 0, 10], size: [1, 200, 20]}\n"
        "  - {center: [12.5, 6, 2], size: [1, 2, 4]}\n"
    )
    return path
