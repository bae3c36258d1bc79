"""Recordings as two other readers see them, and logs that others wrote, replayed."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from rosbags.highlevel import AnyReader
from rosbags.rosbag1 import Writer
from rosbags.typesys import Stores, get_typestore
from support import eyas, refusal, run

SPOT = Path(__file__).parents[3] / "shared/data/logs/ros1/spot_images_raw.bag"


@pytest.fixture(scope="module")
def recording(policy: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    out = tmp_path_factory.mktemp("recording")
    eyas("evaluate", policy, "--episodes", 1, "--speed", 3, "--record", "--out", out)
    return out / "episodes/0.mcap"


def test_mcap_reads_it_by_its_index_and_its_own_schemas(recording: Path) -> None:
    trace = np.genfromtxt(recording.with_suffix(".csv"), delimiter=",", names=True)
    with recording.open("rb") as file:
        reader: Any = make_reader(file, validate_crcs=True, decoder_factories=[DecoderFactory()])
        decoded = list(reader.iter_decoded_messages())
        assert len(decoded) == reader.get_summary().statistics.message_count
    states = [message for _, channel, _, message in decoded if channel.topic == "/state"]
    assert np.allclose([state.x for state in states], trace["x"], atol=1e-6)


def test_rosbags_reads_it_by_the_standard_types(recording: Path) -> None:
    store = get_typestore(Stores.ROS2_HUMBLE)
    last = {}
    with AnyReader([recording]) as reader:
        for connection, _, data in reader.messages():
            if connection.topic != "/state":
                message = last[connection.topic] = store.deserialize_cdr(data, connection.msgtype)
                assert store.serialize_cdr(message, connection.msgtype) == data
    assert {"/odom", "/depth/image_raw", "/tf", "/map", "/goal", "/eyas/plan"} < set(last)


def test_a_replay_plans_what_the_policy_flew(policy: Path, recording: Path) -> None:
    rows = eyas("predict", policy, recording, "--speed", 3)["rows"]
    flying = [row for row in rows if row["status"] == "flying"]
    assert len(flying) > 0.9 * len(rows)
    assert np.median([row["end_x"] - row["x"] for row in flying]) == pytest.approx(3.5, abs=0.3)


def test_a_ros1_bag_on_another_clock_shows_its_gap_in_depth(
    policy: Path, recording: Path, tmp_path: Path
) -> None:
    ros2, ros1 = get_typestore(Stores.ROS2_HUMBLE), get_typestore(Stores.ROS1_NOETIC)
    names = {
        "/odom": "/vio",
        "/depth/image_raw": "/d435/depth",
        "/depth/camera_info": "/d435/camera_info",
    }
    with AnyReader([recording]) as reader, Writer(tmp_path / "flight.bag") as writer:
        sources = [c for c in reader.connections if c.topic in names]
        targets = {
            c.topic: writer.add_connection(names[c.topic], c.msgtype, typestore=ros1)
            for c in sources
        }
        for source, time, data in reader.messages(sources):
            if source.topic == "/odom" or not 1e9 < time < 2e9:
                writer.write(
                    targets[source.topic],
                    time + 18 * 10**17,
                    ros2.cdr_to_ros1(data, source.msgtype),
                )
    rows = eyas("predict", policy, tmp_path / "flight.bag", "--speed", 3)["rows"]
    [stale] = [row for row in rows if row["status"] == "braking: the depth image is stale"]
    assert 1.2 < stale["t"] < 1.7
    assert "/vio" in refusal(
        "eyas", "predict", policy, tmp_path / "flight.bag", "--set", "topics.odometry=/odom"
    )


@pytest.mark.skipif(not SPOT.exists(), reason="needs ../shared/data")
def test_real_depth_without_odometry_or_calibration(policy: Path, tmp_path: Path) -> None:
    assert "add a calibration" in refusal("eyas", "predict", policy, SPOT)
    camera = tmp_path / "camera.yaml"
    camera.write_text("width: 424\nheight: 240\nK: [215, 0, 212, 0, 215, 120, 0, 0, 1]")
    result = run("eyas", "predict", policy, SPOT, camera)
    assert "no odometry" in result.stderr
    assert result.stdout.splitlines()[1].endswith(("flying", "stopping", "hits something"))
