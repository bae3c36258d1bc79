"""Runs the benchmarks in cases/ and prints one JSON line for each figure.

A case is a script that takes the build folder and prints its lines. Its first line names the
packages of its peers, which are installed into an environment of their own: with pip, or from
conda-forge if they are written `conda:name`.
"""

import argparse
import shutil
import subprocess
import sys
import venv
from pathlib import Path

CASES = Path(__file__).parent / "cases"
PEERS_PREFIX = "# peers:"


def python_with_peers(case: Path, cache: Path, manager: str) -> Path:
    """Returns an interpreter that can import the peers of `case`."""
    peers = case.read_text().splitlines()[0].removeprefix(PEERS_PREFIX).split()
    folder = cache / "peers" / case.stem
    python, stamp = folder / "bin" / "python", folder / "installed"
    if not stamp.exists() or stamp.read_text().split() != peers:
        from_conda = [peer.removeprefix("conda:") for peer in peers if peer.startswith("conda:")]
        from_pip = [peer for peer in peers if not peer.startswith("conda:")]
        shutil.rmtree(folder, ignore_errors=True)
        if from_conda:
            create = [manager, "create", "--yes", "--quiet", "--prefix", str(folder)]
            packages = ["--override-channels", "-c", "conda-forge", "pip", *from_conda]
            subprocess.run(create + packages, check=True, stdout=sys.stderr)
        else:
            venv.create(folder, symlinks=True, with_pip=True)
        if from_pip:
            install = [str(python), "-m", "pip", "install", "--quiet", *from_pip]
            subprocess.run(install, check=True, stdout=sys.stderr)
        stamp.write_text(" ".join(peers))
    return python


def main() -> None:
    cases = {path.stem: path for path in sorted(CASES.glob("*.py"))}
    parser = argparse.ArgumentParser(prog="check bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--manager", required=True)
    parser.add_argument("name", nargs="?", choices=list(cases))
    arguments = parser.parse_args()
    for name in [arguments.name] if arguments.name else cases:
        python = python_with_peers(cases[name], arguments.cache, arguments.manager)
        subprocess.run([python, cases[name], arguments.build], check=True)


if __name__ == "__main__":
    main()
