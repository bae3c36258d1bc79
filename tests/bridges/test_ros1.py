"""The nodes against a real master, and against rospy with Debian's own message classes."""

import io
import json
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
import pytest
import rospy
from genpy.dynamic import generate_dynamic
from geometry_msgs.msg import PoseStamped, Quaternion, Vector3
from nav_msgs.msg import Odometry
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, PointCloud2
from std_msgs.msg import Float64MultiArray, Header, String
from support import eyas, fly_through_ros, refusal, run, running, settings, wait_for
from tf2_msgs.msg import TFMessage

pytestmark = pytest.mark.usefixtures("ros")


class Heard(list[Any]):
    """A topic's messages, decoded by the definition that its publisher gives."""

    kind: Any = None

    def add(self, raw: Any) -> None:
        if self.kind is None:
            header = raw._connection_header
            self.kind = generate_dynamic(header["type"], header["message_definition"])[
                header["type"]
            ]
            self.claimed_md5 = header["md5sum"]
        self.append(self.kind().deserialize(raw._buff))

    def md5(self) -> str:
        wait_for(lambda: self)
        assert self.kind._md5sum == self.claimed_md5
        return self.claimed_md5


@contextmanager
def hearing(*topics: str) -> Iterator[list[Heard]]:
    heard = [Heard() for _ in topics]
    with ExitStack() as stack:
        for topic, messages in zip(topics, heard, strict=True):
            stack.callback(rospy.Subscriber(topic, rospy.AnyMsg, messages.add).unregister)
        yield heard


@contextmanager
def publishing(topic: str, kind: Any) -> Iterator[Any]:
    publisher = rospy.Publisher(topic, kind, queue_size=1, tcp_nodelay=True)
    yield publisher.publish
    publisher.unregister()


def now(frame: str = "world") -> Header:
    return Header(0, rospy.Time.from_sec(time.time()), frame)


def odometry() -> Odometry:
    message = Odometry(header=now())
    message.pose.pose.position.z = 1.5
    message.pose.pose.orientation = Quaternion(0, 0, np.sin(0.25), np.cos(0.25))
    return message


@pytest.mark.parametrize(
    "command, md5",
    [
        ("auto", "0311a8eaed8b83c776def91b77632ae6"),
        ("fast-planner", "4712f0609ca29a79af79a35ca3e3967a"),
        ("px4ctrl", "2809eb0c779bbce5b8d66b95a05bd27b"),
        ("mavros", "dedb0081aaf8cb20209737746bb49117"),
    ],
)
def test_each_command_has_its_originals_sum_and_streams_a_hold(
    policy: Path, command: str, md5: str
) -> None:
    node = running("eyas_ros1", policy, f"command={command}", "odom:=vio", f"__ns:=n{md5}")
    with (
        node,
        hearing(f"n{md5}/position_cmd") as [commands],
        publishing(f"n{md5}/vio", Odometry) as send,
    ):
        wait_for(lambda: len(commands) > 100, lambda: send(odometry()))
    assert commands.md5() == md5
    assert (commands[-1].position.z, commands[-1].yaw) == pytest.approx((1.5, 0.5))
    assert np.median(np.diff([c.header.stamp.to_sec() for c in commands])) == pytest.approx(
        0.01, abs=0.002
    )


def test_the_simulator_speaks_the_standard_types(pillar: Path) -> None:
    kinds = {
        "/clock": Clock,
        "depth/image_raw": Image,
        "depth/camera_info": CameraInfo,
        "odom": Odometry,
        "/tf": TFMessage,
        "/tf_static": TFMessage,
        "map": PointCloud2,
        "goal": PoseStamped,
    }
    exact = settings(camera__noise_per_m=0, camera__missing=0)
    with (
        running("eyas", "serve", "quadrotor", "--ros", 1, "--world", pillar, *exact),
        hearing(*kinds) as heard,
    ):
        assert [topic.md5() for topic in heard] == [kind._md5sum for kind in kinds.values()]
    _, depth, info, odom, _, static, cloud, goal = (topic[-1] for topic in heard)
    row = np.frombuffer(depth.data, "<f4").reshape(48, 64)[22]
    assert (row[15], row[48], info.K[0]) == pytest.approx((10, np.inf, 32))
    assert (odom.pose.pose.position.x, goal.pose.position.x) == (2, 8)
    assert static.transforms[0].child_frame_id == depth.header.frame_id
    points = np.frombuffer(cloud.data, "<f4").reshape(-1, 3)
    assert np.linalg.norm(points - [12, 6, 2], axis=1).min() < 0.3


def test_the_policy_flies_through_ros_as_it_does_in_evaluation(policy: Path) -> None:
    direct = eyas("evaluate", policy, "--speed", 5, "--episodes", 20)
    through = fly_through_ros(1, policy, 5, 20)
    assert through["successes"] >= max(direct["successes"] - 3, 12)
    assert through["cruise_speed_mps"] == pytest.approx(5, rel=0.15)


def test_the_launch_file_flies_a_run(
    policy: Path, pillar: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("EYAS_PROGRAM", "eyas")
    out = pillar.with_name("out")
    options = f"options:=--world {pillar} --episodes 1 --out {out} --set serve.rate=5"
    result = run("roslaunch", "eyas", "fly.launch", f"run:={policy.parent}", "rviz:=false", options)
    assert json.loads((out / "metrics.json").read_text())["successes"] == 1, result.stderr


def test_the_simulator_flies_a_planners_spline(pillar: Path) -> None:
    rospy.set_param("/use_sim_time", True)
    options = settings(
        serve__input="bspline",
        serve__twist_frame="world",
        serve__goal_message="path",
        serve__topics__goal="/waypoint_generator/waypoints",
    )
    planner = Path(__file__).with_name("planner.py")
    with running(sys.executable, planner):
        score = eyas("serve", "quadrotor", "--ros", 1, "--world", pillar, "--episodes", 1, *options)
    assert score["successes"] == 1


def test_the_simulator_flies_an_so3_command(pillar: Path) -> None:
    parts = "".join(
        f"\n{'=' * 80}\nMSG: {kind._type}\n{kind._full_text}"
        for kind in (Header, Vector3, Quaternion)
    )
    kind = generate_dynamic(
        "kr_mav_msgs/SO3Command",
        "Header header\ngeometry_msgs/Vector3 force\ngeometry_msgs/Quaternion orientation\n"
        "geometry_msgs/Vector3 angular_velocity\nkr_mav_msgs/AuxCommand aux\n"
        f"float64[3] kR\nfloat64[3] kOm\n{'=' * 80}\nMSG: kr_mav_msgs/AuxCommand\n"
        "float64 current_yaw\nfloat64 kf_correction\nfloat64[2] angle_corrections\n"
        "bool enable_motors\nbool use_external_yaw" + parts,
    )["kr_mav_msgs/SO3Command"]
    assert kind._md5sum == "6778903d02fc8f91a4ade288d0a1f3d6"
    forward = kind(kR=[0.6, 0.6, 0.2], kOm=[0.08, 0.08, 0.06])
    forward.force.x, forward.force.z = 4.905 * np.tan(0.3), 4.905
    forward.orientation.y, forward.orientation.w = np.sin(0.15), np.cos(0.15)
    out = pillar.with_name("out")
    serve = [
        "eyas",
        "serve",
        "quadrotor",
        "--ros",
        1,
        "--world",
        pillar,
        "--episodes",
        1,
        "--out",
        out,
    ]
    with (
        running(*serve, *settings(serve__input="so3", mass_error=0)) as simulator,
        publishing("so3_cmd", kind) as send,
    ):
        wait_for(lambda: simulator.poll() is not None, lambda: send(forward))
    assert json.loads((out / "metrics.json").read_text())["successes"] == 1


def test_bad_arguments_are_refused(policy: Path) -> None:
    assert "did you mean 'speed_mps'" in refusal("eyas_ros1", policy, "speed=2")
    assert "0.5 to 10" in refusal("eyas_ros1", policy, "speed_mps=12")
    assert "no such file" in refusal("eyas_ros1", "missing.onnx")


def road(shift: int) -> bytes:
    """A JPEG of a straight lane whose tapes lie `shift` pixels to the right at the robot."""
    y, x = np.mgrid[:480, :640]
    below = np.maximum(y - 112, 1) / 368
    across = (x - 317) / below - shift
    picture = np.full((480, 640, 3), 50, np.uint8)
    picture[(y > 130) & (abs(across - 415) < 78)] = 230
    picture[(y > 130) & (abs(across + 378) < 39)] = (230, 200, 40)
    file = io.BytesIO()
    PIL.Image.fromarray(picture).save(file, "JPEG")
    return file.getvalue()


def test_the_duckiebot_gives_a_lane_pose_and_stops_when_images_do(tmp_path: Path) -> None:
    eyas("run", "duckiebot-smoke", "--out", tmp_path / "run")
    (tmp_path / "road.jpg").write_bytes(road(100))
    [expected] = eyas("predict", tmp_path / "run", tmp_path / "road.jpg")["rows"]
    topics = [
        "/duck/lane_filter_node/lane_pose",
        "/duck/lane_controller_node/car_cmd",
        "/duck/eyas/status",
    ]
    with (
        running("eyas_ros1", tmp_path / "run" / "policy.onnx", "drive=true", "__ns:=duck"),
        hearing(*topics) as [poses, commands, status],
        publishing("/duck/camera_node/image/compressed", CompressedImage) as send,
    ):
        wait_for(
            lambda: poses and commands and commands[-1].v > 0,
            lambda: send(now(), "jpeg", road(100)),
        )
        assert (poses[-1].d, poses[-1].phi) == pytest.approx(
            (expected["d_m"], expected["phi_rad"]), abs=2e-3
        )
        wait_for(lambda: status and status[-1].data == "stopped: images have stopped")
        wait_for(lambda: (commands[-1].v, commands[-1].omega) == (0, 0))
        wait_for(lambda: "JPEG" in status[-1].data, lambda: send(now(), "jpeg", road(0)[:900]))
    assert poses.md5() == "382fe0e0d5dea7350bfa93535592e68a"
    assert commands.md5() == "3fc0942a3082e78d7ded4a58ea1e2d0c"
    assert status.md5() == String._md5sum


def test_the_blimp_gives_thrust_only_with_a_goal_and_a_fresh_pose(tmp_path: Path) -> None:
    eyas("run", "blimp-smoke", "--out", tmp_path / "run")
    goal = PoseStamped(header=now())
    goal.pose.position.z, goal.pose.orientation.w = 3, 1
    with (
        running("eyas_ros1", tmp_path / "run" / "policy.onnx", "__ns:=blimp"),
        hearing("/blimp/commands", "/blimp/eyas/status") as [commands, status],
        publishing("/blimp/odom", Odometry) as send_pose,
        publishing("/blimp/goal", PoseStamped) as send_goal,
    ):
        wait_for(lambda: commands and status, lambda: send_pose(odometry()))
        assert status[-1].data == "no thrust: waiting for a goal"
        idle = commands[-1].data
        wait_for(
            lambda: commands[-1].data != idle, lambda: (send_pose(odometry()), send_goal(goal))
        )
        wait_for(lambda: "stale" in status[-1].data)
        commands.clear()
        wait_for(lambda: len(commands) > 1)
    names = commands[-1].layout.dim[0].label.split(",")
    thrusts = [i for i, name in enumerate(names) if "servo" not in name]
    assert len(names) == len(idle) and [commands[-1].data[i] for i in thrusts] == [
        idle[i] for i in thrusts
    ]
    assert commands.md5() == Float64MultiArray._md5sum
