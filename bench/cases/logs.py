# peers: rosbags pyulog
"""Checks that Eyas decodes every public log as rosbags and pyulog do, then times extraction."""

import dataclasses
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
from pyulog import ULog
from rosbags import rosbag1, rosbag2
from rosbags.highlevel import AnyReader
from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

ROOT = Path(__file__).resolve().parents[2]
LOGS = ROOT.parent / "shared" / "data" / "logs"
ELEMENTS_CHECKED = 40
ROUNDS, REPEATS = 3, 3
HUMBLE = get_typestore(Stores.ROS2_HUMBLE)

# Times in nanoseconds, and a row of values for each field.
Series = tuple[np.ndarray, np.ndarray]


def ours(log: Path, topic: str, fields: list[str], repeats: int = 1) -> tuple[Series, float]:
    with tempfile.NamedTemporaryFile() as output:
        program = Path(sys.argv[1]) / "bench_logs"
        command = [str(program), str(log), topic, output.name, str(repeats), *fields]
        seconds = float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        table = np.fromfile(output.name, np.int64).reshape(1 + len(fields), -1)
    return (table[0], table[1:].view(np.float64)), seconds


def assert_same(found: Series, expected: Series, where: str) -> None:
    order = np.argsort(expected[0], kind="stable")
    np.testing.assert_array_equal(found[0], expected[0][order], where)
    np.testing.assert_array_equal(found[1], expected[1][:, order], where)


def numbers(value: Any, path: str = "") -> Iterator[tuple[str, float]]:
    """Every number in a message, by its path. Of a long array, only the first ones."""
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            if field.name.islower() or len(field.name) == 1:
                if not field.name.startswith(("__", "structure_needs")):
                    yield from numbers(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, list | np.ndarray):
        for index, element in enumerate(value[:ELEMENTS_CHECKED]):
            yield from numbers(element, f"{path}[{index}]")
    elif not isinstance(value, str):
        yield path[1:], float(value)


def stamp(message: Any, log_time: int) -> int:
    header = getattr(message, "header", None)
    return header.stamp.sec * 10**9 + header.stamp.nanosec if header else log_time


def check_bag(bag: Path) -> int:
    """Compares each topic that rosbags can decode, and returns the count of values."""
    count = 0
    with AnyReader([bag], default_typestore=HUMBLE) as reader:
        for topic, info in reader.topics.items():
            log_times, stamps, rows = [], [], []
            for connection, log_time, raw in reader.messages(info.connections):
                message = reader.deserialize(raw, connection.msgtype)
                log_times.append(log_time)
                stamps.append(stamp(message, log_time))
                rows.append(dict(numbers(message)))
            if not rows:
                continue
            # Of arrays whose length varies, an element that one message lacks must be NaN.
            fields = sorted({field for row in rows[:: 1 + len(rows) // 5] for field in row})
            values = np.array([[row.get(field, np.nan) for row in rows] for field in fields])
            # ROS 2's `byte` is unsigned (test_msgs gives it 255), but rosbags reads it as signed.
            values[np.array(["byte_value" in field for field in fields], bool)] %= 256
            standing = len(set(stamps)) == 1 and (len(stamps) > 1 or stamps[0] == 0)
            expected = np.array(log_times if standing else stamps), values.reshape(-1, len(rows))
            assert_same(ours(bag, topic, fields)[0], expected, f"{bag} {topic}")
            count += values.size
    return count


def ulog_series(data: dict[str, np.ndarray], fields: list[str]) -> Series:
    values = np.array([data[field] for field in fields], np.float64)
    return data["timestamp"].astype(np.int64) * 1000, values


def check_ulog(log: Path) -> int:
    count = 0
    for topic in ULog(str(log)).data_list:
        fields = [field for field in topic.data if "_padding" not in field]
        expected = ulog_series(topic.data, fields)
        found, _ = ours(log, f"{topic.name}/{topic.multi_id}", fields)
        assert_same(found, expected, f"{log} {topic.name}")
        count += expected[1].size
    return count


def invented(node: tuple[Nodetype, Any], random: np.random.Generator) -> Any:
    """A value of a rosbags type, with random numbers in it."""
    kind, details = node
    if kind == Nodetype.NAME:
        members = HUMBLE.fielddefs[details][1]
        return HUMBLE.types[details](*(invented(member, random) for _, member in members))
    if kind == Nodetype.BASE:
        if details[0] == "string":
            return "x" * random.integers(9)
        lowest = 0 if details[0].startswith("u") else -100
        return np.array(random.uniform(lowest, 100)).astype(details[0]).item()
    element, length = details
    items = [invented(element, random) for _ in range(length or random.integers(4))]
    numeric = element[0] == Nodetype.BASE and element[1][0] != "string"
    return np.array(items, element[1][0]) if numeric else items


def write_common_types(bag: Path) -> None:
    """A bag with no definitions, as Humble writes, of every type that Eyas has built in."""
    random = np.random.default_rng(0)
    built_in = (ROOT / "src/eyas/io/logs/common.msg").read_text()
    with rosbag2.Writer(bag, version=8) as writer:
        for package, name in re.findall(r"MSG: (\w+)/(\w+)", built_in):
            msgtype = f"{package}/msg/{name}"
            connection = writer.add_connection(f"/{name}", msgtype, typestore=HUMBLE)
            for log_time in range(10):
                message = invented((Nodetype.NAME, msgtype), random)
                writer.write(connection, log_time, HUMBLE.serialize_cdr(message, msgtype))
    with sqlite3.connect(next(bag.glob("*.db3"))) as database:
        database.execute("DELETE FROM message_definitions")


def convert(source: Path, target: Path, *options: str) -> Path:
    command = ["-m", "rosbags.convert", "--src", str(source), "--dst", str(target), *options]
    subprocess.run([sys.executable, *command], check=True, stdout=sys.stderr)
    return target


def open_bag(bag: Path) -> rosbag1.Reader | rosbag2.Reader:
    return rosbag2.Reader(bag) if bag.is_dir() else rosbag1.Reader(bag)


def rosbags_extractor(bag: Path, topic: str, fields: list[str]) -> Callable[[], Series]:
    """rosbags at its quickest: its decoders are generated beforehand, outside the time taken."""
    store: Typestore = get_typestore(Stores.EMPTY)
    with open_bag(bag) as reader:
        info = reader.topics[topic]
        store.register(get_types_from_msg(info.msgdef.data, info.msgtype))
    decode = store.deserialize_cdr if bag.is_dir() else store.deserialize_ros1
    pick = attrgetter(*fields)

    def extract() -> Series:
        times, rows = [], []
        with open_bag(bag) as reader:
            connections = [each for each in reader.connections if each.topic == topic]
            for connection, log_time, raw in reader.messages(connections):
                message = decode(raw, connection.msgtype)
                times.append(stamp(message, log_time))
                rows.append(pick(message))
        return np.array(times), np.array(rows).T

    return extract


def pyulog_extractor(log: Path, topic: str, fields: list[str]) -> Callable[[], Series]:
    return lambda: ulog_series(ULog(str(log), [topic]).get_dataset(topic).data, fields)


def race(name: str, log: Path, topic: str, fields: list[str]) -> None:
    peer_name = "pyulog" if log.suffix == ".ulg" else "rosbags"
    extract = (pyulog_extractor if peer_name == "pyulog" else rosbags_extractor)(log, topic, fields)
    our_s = peer_s = np.inf
    for _ in range(ROUNDS):
        found, seconds = ours(log, topic, fields, REPEATS)
        our_s = min(our_s, seconds)
        for _ in range(REPEATS):
            start = time.perf_counter()
            expected = extract()
            peer_s = min(peer_s, time.perf_counter() - start)
        assert_same(found, expected, name)
    line = {"name": f"logs/{name}", "ours": round(our_s * 1e3, 3), "peer": round(peer_s * 1e3, 3)}
    line |= {"peer_name": peer_name, "unit": "ms", "ratio": round(peer_s / our_s, 1)}
    print(json.dumps(line), flush=True)


def main(scratch: Path) -> None:
    husky = LOGS / "ros1/husky_odom_imu_gps_bz2.bag"
    copy = partial(convert, husky)
    sqlite, mcap = ["--dst-storage", "sqlite3"], ["--dst-storage", "mcap"]
    zstd_by = ["--compress", "zstd", "--compress-mode"]
    huskies = {
        "ros1-plain": copy(scratch / "plain.bag"),
        "ros1-lz4": copy(scratch / "lz4.bag", "--compress", "lz4"),
        "ros1-bz2": husky,
        "ros2-sqlite": copy(scratch / "sqlite", *sqlite),
        "ros2-sqlite-zstd": copy(scratch / "sqlite-zstd", *sqlite, *zstd_by, "message"),
        "ros2-mcap": copy(scratch / "mcap", *mcap),
        "ros2-mcap-zstd": copy(scratch / "mcap-zstd", *mcap, *zstd_by, "storage"),
    }
    write_common_types(scratch / "common")
    # rosbags finds no messages in some older folders, but does in their MCAP files.
    bags = [*LOGS.glob("ros[12]/*"), *LOGS.glob("ros2/*/*.mcap"), scratch / "common"]
    count = sum(map(check_bag, bags)) + sum(map(check_ulog, LOGS.glob("ulog/*")))
    print(f"{count} decoded values equal those of rosbags and pyulog", file=sys.stderr)

    vectors = ["angular_velocity", "linear_acceleration"]
    imu = [f"{vector}.{axis}" for vector in vectors for axis in "xyz"]
    for name, bag in huskies.items():
        race(name, bag, "/imu/data", imu)
    attitude = [f"q[{index}]" for index in range(4)]
    race("ulog", LOGS / "ulog/sample_log_small.ulg", "vehicle_attitude", attitude)


if __name__ == "__main__":
    if LOGS.exists():
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder))
    else:
        print("logs: skipped, as it needs ../shared/data", file=sys.stderr)
