"""What must hold of a command's folder, whenever the command is stopped."""

import hashlib
import json
import zipfile
from pathlib import Path

import numpy as np

# These hold timings, so that no two runs' are alike.
TIMED = {"latest.npz", "fine-tuned.npz"}
# These are written more than once.
REWRITTEN = TIMED | {"outcomes.json", "identify.yaml", "policy.onnx"}


def digests(folder: Path) -> dict[str, str]:
    return {
        str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in folder.rglob("*")
        if path.is_file() and path.name not in ("unfinished", "origin.json")
    }


class Watcher:
    """Follows one folder through several tries, beside the `digests` of an unbroken one."""

    def __init__(self, folder: Path, unbroken: dict[str, str]) -> None:
        self.folder = folder
        self.unbroken = unbroken
        self.written_ns: dict[str, int] = {}
        self.notes: dict[str, int] = {}
        self.saved_within_a_round = False

    def can_resume(self) -> bool:
        return any((self.folder / name).exists() for name in ("recipe.yaml", "study.json"))

    def check_so_far(self) -> None:
        found = {name: sha for name, sha in digests(self.folder).items() if ".part" not in name}
        for name, sha in found.items():
            self._check_whole(name, sha)
        if self.can_resume():
            self._check_nothing_is_redone(list(found))

    def check_finished(self) -> None:
        self.check_so_far()
        found = digests(self.folder)
        assert not found.keys() ^ self.unbroken.keys(), found.keys() ^ self.unbroken.keys()
        for name, sha in found.items():
            assert Path(name).name in TIMED or sha == self.unbroken[name], f"{name} differs"

    def _check_whole(self, name: str, sha: str) -> None:
        path = self.folder / name
        if path.name not in REWRITTEN:
            assert sha == self.unbroken.get(name), f"{name} differs"
        elif path.suffix == ".npz":
            assert zipfile.ZipFile(path).testzip() is None, f"{name} is damaged"
        elif path.suffix == ".json":
            json.loads(path.read_text())

    def _check_nothing_is_redone(self, names: list[str]) -> None:
        assert not self.written_ns.keys() - names, f"{self.written_ns.keys() - names} are lost"
        for name in names:
            path = self.folder / name
            if path.name == "latest.npz":
                arrays = np.load(path)
                notes = sum(len(arrays[key]) for key in arrays if key.startswith("history."))
                assert notes >= self.notes.get(name, 0), f"{name} has gone back"
                self.notes[name] = notes
                self.saved_within_a_round |= bool(arrays["position"][1] > 0)
            elif path.parent.name in ("data", "validation") or path.suffix == ".csv":
                written_ns = path.stat().st_mtime_ns
                assert self.written_ns.setdefault(name, written_ns) == written_ns, f"{name} redone"
