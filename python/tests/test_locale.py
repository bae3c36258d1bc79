"""A decimal-comma locale, and a folder with a space and an accent, change no result."""

import locale
import subprocess
from pathlib import Path

import pytest

import eyas

FILES = {
    "scène 1.yaml": "boxes: [{center: [2.5, 0.5, 1], size: [0.5, 1.5, 2.5]}]",
    "hall é.obj": "v -2.5 -3.5 0\nv 9.5 -3.5 0\nv 9.5 4.5 0.25\nv -2.5 4.5 3.5\nf 1 2 3\n"
    "v -2.5 4.5 3.25\nv -2.25 4.5 3.5\nf 4 5 6",
    "tâches.csv": "start_x,start_y,start_z,goal_x,goal_y,goal_z\n0,0.25,1.5,4.5,0.5,1.25",
    "cuve é.csv": "t,level\n" + "".join(f"{i / 4},{(i * 37 % 11) / 8}\n" for i in range(60)),
    "spéc.yaml": "robot: none\ntime.column: t\ncolumns.states.level: level\ntrain: [cuve é.csv]",
}


def results(folder: Path, run: eyas.Run) -> list[object]:
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    found: list[object] = [eyas.identify(folder / "spéc.yaml", folder / "model").metrics]
    for world in "scène 1.yaml", "hall é.obj":
        options = {"world": folder / world, "tasks": folder / "tâches.csv", "speed_mps": 2.5}
        out = folder / f"vol {world}"
        found.append(
            eyas.evaluate(run.policy, options=options | {"evaluation.episodes": 1}, out=out)
        )
        found += [(out / name).read_bytes() for name in ("metrics.json", "episodes/0.csv")]
    return found


@pytest.mark.skipif(not Path("/usr/share/i18n/locales/de_DE").exists(), reason="needs `locales`")
def test_a_decimal_comma_changes_nothing(
    run: eyas.Run, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    expected = results(tmp_path / "plain", run)
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de"], check=True)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "de")  # For the program, which `identify` starts.
    before = locale.setlocale(locale.LC_ALL)
    try:
        locale.setlocale(locale.LC_ALL, "")
        assert locale.str(0.5) == "0,5"
        assert results(tmp_path / "größe 2", run) == expected
    finally:
        locale.setlocale(locale.LC_ALL, before)
