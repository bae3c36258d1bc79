"""The nodes on Cyclone DDS, against Fast DDS and the ROS 2 types of `rosbags`."""

import subprocess
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from rosbags.typesys import Stores, get_typestore
from support import fly_through_ros, running, settings, wait_for

STORE = get_typestore(Stores.ROS2_HUMBLE)
SENSORS = {
    "rt/odom": "sensor nav_msgs/msg/Odometry",
    "rt/depth/image_raw": "sensor sensor_msgs/msg/Image",
    "rt/depth/camera_info": "sensor sensor_msgs/msg/CameraInfo",
    "rt/goal": "reliable geometry_msgs/msg/PoseStamped",
}


class Peer:
    def __init__(self, process: Any, types: dict[str, str]) -> None:
        self.process, self.types = process, types
        self.heard: dict[str, list[Any]] = defaultdict(list)

    def listen(self) -> None:
        for line in self.process.stdout:
            topic, data = line.split()
            self.heard[topic].append(STORE.deserialize_cdr(bytes.fromhex(data), self.types[topic]))

    def send(self, topic: str, message: Any) -> None:
        data = STORE.serialize_cdr(message, self.types[topic])
        print(topic, data.hex(), file=self.process.stdin, flush=True)


@contextmanager
def fast_dds(read: dict[str, str], write: dict[str, str]) -> Iterator[Peer]:
    arguments, types = [], {}
    for role, topics in ("read", read), ("write", write):
        for topic, text in topics.items():
            delivery, types[topic] = text.split()
            name = types[topic].replace("/msg/", "::msg::dds_::") + "_"
            arguments.append(f"{role} {delivery} {topic} {name}")
    pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["fast_dds_peer", *arguments], **pipes) as process:
        peer = Peer(process, types)
        listener = threading.Thread(target=peer.listen)
        listener.start()
        try:
            yield peer
        finally:
            process.stdin.close()  # type: ignore[union-attr]
            listener.join()


def test_fast_dds_hears_the_simulator_and_then_feeds_the_policy(policy: Path, pillar: Path) -> None:
    others = {
        "rt/clock": "sensor rosgraph_msgs/msg/Clock",
        "rt/tf": "reliable tf2_msgs/msg/TFMessage",
        "rt/tf_static": "latched tf2_msgs/msg/TFMessage",
        "rt/map": "latched sensor_msgs/msg/PointCloud2",
    }
    camera = settings(
        camera__noise_per_m=0,
        camera__missing=0,
        camera__width=320,
        camera__height=240,
        serve__millimetres=True,
    )
    simulator = running("eyas", "serve", "quadrotor", "--ros", 2, "--world", pillar, *camera)
    with simulator, fast_dds(SENSORS | others, {}) as peer:
        wait_for(lambda: all(peer.heard[topic] for topic in SENSORS | others))
    odometry, depth, info, goal = messages = [peer.heard[topic][-1] for topic in SENSORS]
    assert (odometry.pose.pose.position.x, goal.pose.position.x) == (2, 8)
    assert (depth.data.view("<u2").reshape(240, 320)[110, 75], info.k[0]) == pytest.approx(
        (10000, 160)
    )

    outputs = {
        "rt/position_cmd": "reliable trajectory_msgs/msg/MultiDOFJointTrajectory",
        "rt/eyas/status": "latched std_msgs/msg/String",
        "rt/eyas/plan": "reliable nav_msgs/msg/Path",
    }
    with running("eyas_ros2", policy), fast_dds(outputs, SENSORS) as peer:
        commands, status, plans = (peer.heard[topic] for topic in outputs)

        def sense() -> None:
            for topic, message in zip(SENSORS, messages, strict=True):
                message.header.stamp.sec, message.header.stamp.nanosec = divmod(
                    time.time_ns(), 10**9
                )
                peer.send(topic, message)

        wait_for(
            lambda: plans and commands and commands[-1].points[0].velocities[0].linear.x > 0.3,
            sense,
        )
        wait_for(lambda: status and "stale" in status[-1].data)
    start = commands[0].points[0].transforms[0].translation
    assert np.allclose([start.x, start.y, start.z], [2, 1, 1.5], atol=0.1)


def test_the_policy_flies_the_simulator(policy: Path) -> None:
    assert fly_through_ros(2, policy, 3, 5)["successes"] >= 3
