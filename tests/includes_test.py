"""Holds the sources to the layout that docs/architecture.md describes."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = {
    path.relative_to(ROOT).as_posix().removeprefix("src/eyas/"): path.read_text()
    for folder in ("src", "bridges", "python")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".h", ".cpp")
}
INCLUDES = [
    (name, header)
    for name, text in SOURCES.items()
    for header in re.findall(r'^#include "eyas/(.+)"', text, re.M)
]


def robot_of(name: str) -> str | None:
    found = re.match(r"robots/(\w+)/", name)
    return found[1] if found else None


def test_a_folder_includes_only_those_above_it_in_the_table() -> None:
    order = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/architecture.md").read_text(), re.M)
    assert sorted(order) == sorted(path.name for path in (ROOT / "src/eyas").iterdir())
    order += ["bridges", "python"]
    for name, header in INCLUDES:
        assert order.index(header.split("/")[0]) <= order.index(name.split("/")[0]), (name, header)


def test_only_the_registry_and_the_nodes_name_a_robot() -> None:
    for name, header in INCLUDES:
        if robot_of(header) == "built_in":
            assert name.startswith(("robots/built_in/", "cli/program/", "python/")), name
        elif robot_of(header) and not name.startswith("bridges/"):
            assert robot_of(name) in (robot_of(header), "built_in"), (name, header)


def test_what_runs_on_a_robot_needs_nothing_of_the_simulator() -> None:
    onboard = re.compile(r"(core|runtime|bus|bridges|robots/\w+/onboard)/|io/jpeg\.")
    for name, header in INCLUDES:
        assert not onboard.match(name) or onboard.match(header), (name, header)


def test_only_the_pipeline_trains() -> None:
    for name, header in INCLUDES:
        assert not header.startswith("train/") or name.startswith(("train/", "pipeline/")), name


def test_heavy_libraries_stay_in_their_places() -> None:
    places = {"torch|ATen|c10": "train/", "mpi": "cli/mpi_ranks", "ros|dds": "bridges/"}
    for library, place in places.items():
        for name, text in SOURCES.items():
            assert name.startswith(place) or not re.search(rf"#include <({library})[/.]", text), (
                name
            )
