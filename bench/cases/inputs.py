# peers: numpy polars
"""Maps and logs of three sizes through `inspect`, `evaluate` and `identify`, on one thread.

The logs are the example blimp's flight at 100 Hz, flown again and again with fresh noise.
"""

import re
import struct
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import polars as pl
from growth import eyas, time_job

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "blimp"
RATE_HZ = 100


def ground_m(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Rolling ground with mounds of 5 m."""
    return np.sin(x / 7) + 5 * np.maximum(np.sin(x / 2) * np.sin(y / 3), 0) ** 8


def write_cloud(path: Path, count: int) -> None:
    """A survey at 1,000 points to the square metre."""
    x, y = np.random.default_rng(count).uniform(0, np.sqrt(count / 1000), (2, count))
    points = np.column_stack([x, y, ground_m(x, y)]).astype("<f4")
    if path.suffix == ".ply":
        header = f"ply\nformat ascii 1.0\nelement vertex {count}\n"
        header += "".join(f"property float {axis}\n" for axis in "xyz") + "end_header\n"
        path.write_bytes(header.encode() + as_text(points, " "))
    else:
        header = f"FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nPOINTS {count}\nDATA binary\n"
        path.write_bytes(header.encode() + points.tobytes())


def write_mesh(path: Path, count: int) -> None:
    """The same ground, at 100 triangles to the square metre."""
    side = round(np.sqrt(count / 2))
    x, y = np.indices((side + 1, side + 1)).reshape(2, -1) / np.sqrt(50)
    points = np.column_stack([x, y, ground_m(x, y)]).astype("<f4")
    corners = np.arange(len(points)).reshape(side + 1, -1)[:-1, :-1].reshape(-1, 1, 1)
    faces = (corners + [[0, side + 1, 1], [1, side + 1, side + 2]]).reshape(-1, 3)
    if path.suffix == ".obj":
        path.write_bytes(as_text(points, " ", "v") + as_text(faces + 1, " ", "f"))
    else:
        facets = np.zeros(len(faces), "(3,)<f4, (3,3)<f4, <u2")
        facets["f1"] = points[faces]
        path.write_bytes(bytes(80) + struct.pack("<I", len(faces)) + facets.tobytes())


def as_text(rows: np.ndarray, separator: str, lead: str = "") -> bytes:
    table = pl.DataFrame(rows, orient="row")
    table = table.select(pl.lit(lead), pl.all()) if lead else table
    return table.write_csv(separator=separator, include_header=False, float_precision=4).encode()


def counted(data: bytes) -> bytes:
    return struct.pack("<I", len(data)) + data


def as_mcap(names: list[str], rows: np.ndarray) -> bytes:
    def record(kind: int, body: bytes) -> bytes:
        return struct.pack("<BQ", kind, len(body)) + body

    definition = "\n".join(f"float64 {name}" for name in names[1:]).encode()
    head = record(3, b"\1\0" + counted(b"demo/msg/Row") + counted(b"ros2msg") + counted(definition))
    head += record(4, b"\1\0\1\0" + counted(b"/row") + counted(b"cdr") + counted(b""))
    messages = np.zeros(len(rows), f"u1, <u8, <u2, <u4, <i8, <i8, >u2, <u2, ({len(names) - 1},)<f8")
    messages["f0"], messages["f1"], messages["f2"], messages["f6"] = 5, messages.itemsize - 9, 1, 1
    messages["f4"], messages["f8"] = np.round(rows[:, 0] * 1e9), rows[:, 1:]
    magic = b"\x89MCAP0\r\n"
    return magic + head + messages.tobytes() + record(2, bytes(20)) + magic


def write_log(path: Path, minutes: int) -> None:
    """Also writes its spec for `identify`, as a YAML file of the same name."""
    flight = pl.read_csv(EXAMPLE / "flight.csv")
    known = flight.to_numpy()
    known[:, 6] = np.unwrap(known[:, 6])
    sample = np.arange(minutes * 60 * RATE_HZ)
    lap, within = np.divmod(sample, int(known[-1, 0] * RATE_HZ))
    rows = known[within * 20 // RATE_HZ]
    rows[:, 0] = sample / RATE_HZ + lap  # A second passes between laps.
    for column in range(1, 7):
        rows[:, column] = np.interp(within / RATE_HZ, known[:, 0], known[:, column])
    rows[:, 1:7] += np.random.default_rng(minutes).normal(0, 3e-4, (len(rows), 6))
    spec = (EXAMPLE / "identify.yaml").read_text().replace("flight.csv", path.name)
    if path.suffix == ".csv":
        path.write_bytes(f"{','.join(flight.columns)}\n".encode() + as_text(rows, ","))
    else:
        path.write_bytes(as_mcap(flight.columns, rows))
        spec = spec.replace("time: {column: t}", "")
        for name in flight.columns[1:]:
            spec = re.sub(rf"(?<=[\[ ]){name}(?=[\],}}])", f"/row.{name}", spec)
    Path(f"{path}.yaml").write_text(spec)


def time_verbs(folder: Path, write: Callable[[Path, int], None], suffix: str, *sizes: int) -> None:
    paths = {size: folder / f"{size}{suffix}" for size in sizes}
    # In another process, or its memory would count as the commands'.
    with ProcessPoolExecutor(1) as writer:
        list(writer.map(write, paths.values(), sizes))
    verbs = {"inspect": lambda size: eyas("inspect", paths[size])}
    if write is write_log:
        verbs["identify"] = lambda size: eyas("identify", f"{paths[size]}.yaml")
    else:
        flights = "evaluate", "quadrotor:lattice", "--episodes", 10, "--world"
        verbs["evaluate"] = lambda size: eyas(*flights, paths[size])
    for verb, command_for in verbs.items():
        time_job(folder, f"inputs/{verb} {suffix}", sizes, command_for)
    for path in paths.values():
        path.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in ".pcd", ".ply":
            time_verbs(Path(scratch), write_cloud, suffix, 10**5, 10**6, 10**7)
        for suffix in ".obj", ".stl":
            time_verbs(Path(scratch), write_mesh, suffix, 10**4, 10**5, 10**6)
        for suffix in ".csv", ".mcap":
            time_verbs(Path(scratch), write_log, suffix, 1, 60, 600)
