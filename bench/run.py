"""Runs the benchmarks in cases/ and prints one JSON line for each figure.

A case is a script that takes the build folder and prints its lines. Its first line names the
packages of its peers, which are installed into an environment of their own.
"""

import argparse
import subprocess
import sys
import venv
from pathlib import Path

CASES = Path(__file__).parent / "cases"
PEERS_PREFIX = "# peers:"


def python_with_peers(case: Path, cache: Path) -> Path:
    """Returns an interpreter that can import the peers of `case`."""
    peers = case.read_text().splitlines()[0].removeprefix(PEERS_PREFIX).split()
    folder = cache / "peers" / case.stem
    python, stamp = folder / "bin" / "python", folder / "installed"
    if not stamp.exists() or stamp.read_text().split() != peers:
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        if peers:
            install = [str(python), "-m", "pip", "install", "--quiet", *peers]
            subprocess.run(install, check=True, stdout=sys.stderr)
        stamp.write_text(" ".join(peers))
    return python


def main() -> None:
    cases = {path.stem: path for path in sorted(CASES.glob("*.py"))}
    parser = argparse.ArgumentParser(prog="check bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("name", nargs="?", choices=list(cases))
    arguments = parser.parse_args()
    for name in [arguments.name] if arguments.name else cases:
        python = python_with_peers(cases[name], arguments.cache)
        subprocess.run([python, cases[name], arguments.build], check=True)


if __name__ == "__main__":
    main()
