"""`eyas serve` against AirSim's own Python client, and Eyas' client against that server."""

import json
import math
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import airsim
import msgpack
import msgpackrpc
import numpy as np
import pytest
from support import AIRSIM_PORT, airsim_server, eyas, refusal, settings

IN_AIRSIM = settings(simulator="airsim")


@pytest.fixture
def client(pillar: Path) -> Iterator[Any]:
    with airsim_server("--world", pillar, *settings(serve__rate=10, mass_error=0)):
        client = airsim.MultirotorClient(timeout_value=60)
        client.confirmConnection()
        client.enableApiControl(True)
        client.armDisarm(True)
        yield client


@pytest.fixture
def tasks(pillar: Path) -> Path:
    """About AirSim's origin the pillar is 10 m north and 5 m west, in the way of the first."""
    tasks = pillar.with_name("tasks.csv")
    tasks.write_text(
        "start_x,start_y,start_z,goal_x,goal_y,goal_z\n2,5,1.5,18,5,1.5\n2,-5,1.5,18,-5,1.5\n"
    )
    return tasks


def place(client: Any, north: float, east: float, down: float, yaw: float = 0) -> None:
    pose = airsim.Pose(airsim.Vector3r(north, east, down), airsim.to_quaternion(0, 0, yaw))
    client.simSetVehiclePose(pose, True)


def depth(client: Any, kind: int) -> np.ndarray:
    [image] = client.simGetImages([airsim.ImageRequest("0", kind, True, False)])
    return airsim.list_to_2d_float_array(image.image_data_float, image.width, image.height)


def test_a_usual_script_flies_in_ned(client: Any) -> None:
    assert client.getMultirotorState().landed_state == airsim.LandedState.Landed
    client.takeoffAsync().join()
    assert client.simGetVehiclePose().position.z_val == pytest.approx(-2, abs=0.1)
    assert client.moveToPositionAsync(3, 4, -5, 3).get()
    state = client.getMultirotorState()
    assert state.kinematics_estimated.position.to_numpy_array() == pytest.approx(
        [3, 4, -5], abs=0.1
    )
    assert state.landed_state == airsim.LandedState.Flying
    client.landAsync().join()
    assert not client.simGetCollisionInfo().has_collided
    client.reset()
    assert client.simGetVehiclePose().position.get_length() == 0
    with pytest.raises(msgpackrpc.error.RPCError, match="enableApiControl"):
        client.takeoffAsync().get()


def test_the_pillar_on_the_left_is_to_the_west(client: Any) -> None:
    place(client, 0, 0, -1.5)
    planar = depth(client, airsim.ImageType.DepthPlanar)
    assert planar.shape == (144, 256)
    assert (planar[70, 62], planar[70, 193]) == pytest.approx((10, 30), abs=1e-3)
    assert depth(client, airsim.ImageType.DepthPerspective)[72, 255] == pytest.approx(
        30 * math.hypot(1, 127.5 / 128), rel=1e-3
    )
    place(client, 10.5, 0, -1.5, yaw=-math.pi / 2)
    assert depth(client, airsim.ImageType.DepthPlanar)[70, 128] == pytest.approx(4, abs=1e-3)
    client.moveByVelocityAsync(0, -2, 0, 3).join()
    hit = client.simGetCollisionInfo()
    assert hit.has_collided
    assert (hit.impact_point.y_val, hit.normal.y_val) == pytest.approx((-4, 1), abs=0.05)


def test_rates_and_velocities_have_airsims_signs_while_it_is_stepped(client: Any) -> None:
    client.simPause(True)
    place(client, 0, 0, -20)
    # The client takes these as forward, left and up, and the state is forward, right and down.
    client.moveByAngleRatesThrottleAsync(0.3, 0.2, 0.5, 0.587, 5)
    client.simContinueForTime(0.6)
    state = client.simGetGroundTruthKinematics()
    assert state.angular_velocity.to_numpy_array() == pytest.approx([0.3, -0.2, -0.5], abs=0.02)
    assert state.linear_velocity.x_val > 0.1 and state.linear_velocity.y_val > 0.1
    assert abs(state.linear_velocity.z_val) < 0.1

    before = client.getMultirotorState().timestamp
    client.moveByVelocityAsync(1, 2, -0.5, 9, yaw_mode=airsim.YawMode(False, 90))
    client.simContinueForTime(5)
    after = client.getMultirotorState()
    assert client.simIsPause() and after.timestamp - before == pytest.approx(5e9, abs=1e3)
    state = after.kinematics_estimated
    assert state.linear_velocity.to_numpy_array() == pytest.approx([1, 2, -0.5], abs=0.05)
    assert airsim.to_eularian_angles(state.orientation)[2] == pytest.approx(math.pi / 2, abs=0.02)


def test_the_voxel_grid_is_in_unreals_order(client: Any, tmp_path: Path) -> None:
    path = tmp_path / "grid.binvox"
    assert client.simCreateVoxelGrid(airsim.Vector3r(10, 0, -2), 8, 16, 2, 0.5, str(path))
    header, runs = path.read_bytes().split(b"data\n", 1)
    assert header == b"#binvox 1\ndim 16 4 32\ntranslate -4 -8 -1\nscale 0.125\n"
    east, _, north = np.nonzero(np.repeat(list(runs[::2]), list(runs[1::2])).reshape(32, 4, 16))
    assert ((north.mean() - 8) / 2, (east.mean() - 16) / 2) == pytest.approx((0.5, -5))
    with pytest.raises(msgpackrpc.error.RPCError, match="must end in .binvox"):
        client.simCreateVoxelGrid(airsim.Vector3r(), 8, 8, 2, 1, str(tmp_path / "notes.txt"))


@pytest.mark.parametrize(
    "call, cause",
    [
        (("simSetWind", {}), "not one that Eyas answers"),
        (("moveByVelocity", math.nan, 0, 0, 1, 0, airsim.YawMode(), ""), "finite"),
        (("moveToPosition", 1), "moveToPosition"),
        (("simContinueForTime", 1e6), "600"),
        (("simGetImages", [airsim.ImageRequest("0", 0)], ""), "DepthPlanar"),
        (("simCreateVoxelGrid", airsim.Vector3r(), 9000, 9000, 90, 0.1, "big.binvox"), "voxels"),
    ],
)
def test_a_bad_call_gets_an_error(client: Any, call: tuple[Any, ...], cause: str) -> None:
    with pytest.raises(msgpackrpc.error.RPCError, match=cause):
        client.client.call(*call)
    assert client.ping()


def test_a_malformed_or_oversized_request_ends_only_its_connection(client: Any) -> None:
    long = msgpack.packb([0, 1, "ping", ["x" * 900_000] * 3])
    for request in [
        b"\xc1",
        b"GET / HTTP/1.1\r\n",
        b"\xdd\xff\xff\xff\xff",
        b"\x91" * 99,
        msgpack.packb([0, 1, 2, 3]),
        long,
    ]:
        with socket.create_connection(("127.0.0.1", AIRSIM_PORT), timeout=20) as other:
            try:
                other.sendall(request)
                assert other.recv(1) == b""
            except ConnectionError:
                pass
        assert client.ping()


def test_eyas_evaluates_and_collects_in_an_airsim(policy: Path, pillar: Path, tasks: Path) -> None:
    with airsim_server("--world", pillar, *settings(serve__width=64, serve__height=48)):
        blind = eyas(
            "evaluate",
            "quadrotor:blind",
            "--tasks",
            tasks,
            "--out",
            tasks.with_name("blind"),
            *IN_AIRSIM,
        )
        assert (blind["outcomes"]["collision"], blind["successes"]) == (1, 1)
        end = np.loadtxt(tasks.with_name("blind") / "episodes/0.csv", delimiter=",", skiprows=1)[-1]
        assert end[1:3] == pytest.approx([9.78, 5], abs=0.05)
        for pilot in "quadrotor:lattice", policy:
            assert eyas("evaluate", pilot, "--tasks", tasks, *IN_AIRSIM)["successes"] == 2
        few = settings(imitation__samples_per_round=200, imitation__shard_samples=100)
        eyas("collect", "quadrotor", "--out", tasks.with_name("data"), *IN_AIRSIM, *few)
        learning = [
            "eyas",
            "train",
            "quadrotor-ppo",
            "--threads",
            1,
            "--out",
            tasks.with_name("ppo"),
        ]
        assert "one vehicle" in refusal(*learning, *IN_AIRSIM)
    views = np.concatenate(
        [np.load(shard)["view"] for shard in tasks.parent.glob("data/data/*.npz")]
    )
    assert len(views) == 200 and (views > 1).mean() > 0.05
    assert "cannot reach AirSim" in refusal("eyas", "evaluate", policy, *IN_AIRSIM)


def test_an_exported_world_reads_back_about_airsims_origin(pillar: Path, tasks: Path) -> None:
    out = pillar.with_name("unreal")
    eyas(
        "export",
        "quadrotor",
        "--world",
        pillar,
        "--out",
        out,
        *settings(camera__rpy_deg=[0, 10, 0], camera__position_m=[0.1, 0, 0.05]),
    )
    stored = json.loads((out / "settings.json").read_text())
    camera = stored["Vehicles"]["SimpleFlight"]["Cameras"]["front_center"]
    assert (camera["X"], camera["Z"], camera["Pitch"]) == (0.1, -0.05, -10)
    assert stored["Eyas"]["goal"]["x_val"] == 6
    eyas(
        "evaluate",
        "quadrotor:blind",
        "--world",
        out / "world.glb",
        "--tasks",
        tasks,
        "--out",
        out / "blind",
        *settings(map__voxel_m=0.25),
    )
    ends = [
        np.loadtxt(out / f"blind/episodes/{i}.csv", delimiter=",", skiprows=1)[-1, 1]
        for i in (0, 1)
    ]
    assert ends == pytest.approx([9.7, 17], abs=0.25)
