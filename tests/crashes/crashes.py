"""Kills each long verb at seeded random moments, fills the disk under it, and races it with itself.

Whatever was done to it, its folder must end as that of an unbroken command does.
"""

import argparse
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from folder_checks import Watcher, digests

HERE = Path(__file__).resolve().parent

# `train` and `identify` start from the unbroken folders of the cases that they name.
CASES = {
    "quadrotor": "run quadrotor.yaml",
    "duckiebot": "run duckiebot.yaml",
    "blimp-search": "run blimp.yaml",
    "ppo": "run quadrotor.yaml --set method=ppo --set rl.imitate_first=true",
    "sac": "run quadrotor.yaml --set method=sac",
    "collect": "collect quadrotor.yaml --set imitation.samples_per_round=3000",
    "train": "train quadrotor.yaml --data unbroken-collect --set training.final_epochs=1",
    "study": "study study.yaml",
    "identify": "identify unbroken-blimp-search/logs/identify.yaml",
    "evaluate": "evaluate quadrotor:lattice --episodes 12 --record",
    "tune": "tune quadrotor",
}

# Longer than the time between checkpoints, so that one is written in the middle of a round.
STALL_S = 16
STALLS = 4
UNSHARE = ["unshare", "--map-root-user", "--mount"]

Process = subprocess.Popen[str]


class Case:
    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.options = options
        self.words = CASES[name].split()
        self.random = random.Random(f"{name} {options.seed}")
        self.out = Path("disk/out")
        self.stalls_left = 0 if options.quick else STALLS
        self.kept = Path(f"unbroken-{name}")
        for word in self.words:
            if word.startswith("unbroken-") and not Path(word).exists():
                Case(Path(word).parts[0].removeprefix("unbroken-"), options)
        shutil.rmtree(self.kept, ignore_errors=True)
        self.watcher = self.start_chain({})
        process = self.launch()
        self.await_work(process)
        started_s = time.monotonic()
        self.expect(process, 0)
        self.duration_s = time.monotonic() - started_s
        shutil.move(self.out, self.kept)
        self.unbroken = digests(self.kept)

    def start_chain(self, unbroken: dict[str, str]) -> Watcher:
        shutil.rmtree(self.out, ignore_errors=True)
        return Watcher(self.out, unbroken)

    def launch(self, under: tuple[str, ...] = ()) -> Process:
        """Does what a user would: resumes if there is a run, and otherwise tries again."""
        words = ["resume"] if self.watcher.can_resume() else [*self.words, "--out"]
        command = [*under, self.options.eyas, *words, self.out, "--threads", self.options.threads]
        return Process(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)

    def await_work(self, process: Process) -> None:
        """Waits until it has loaded, and either holds its folder or has ended."""
        while process.poll() is None and not holds_a_lock(process):
            time.sleep(0.005)

    def expect(self, process: Process, *statuses: int) -> str:
        message = process.communicate(timeout=600)[1]
        assert process.returncode in statuses, f"status {process.returncode}: {message}"
        return message

    def kill_at_a_time(self) -> Process:
        process = self.launch()
        self.await_work(process)
        time.sleep(self.random.uniform(0, 0.6 * self.duration_s))
        if self.stalls_left and any(self.out.rglob("latest.npz")) and process.poll() is None:
            self.stalls_left -= 1
            process.send_signal(signal.SIGSTOP)
            time.sleep(STALL_S)
            process.send_signal(signal.SIGCONT)
            time.sleep(0.1 * self.duration_s)
        process.kill()
        return process

    def kill_in_a_write(self) -> Process:
        call = self.random.randint(1, 2 + len(self.unbroken) // 2)
        kind = self.random.choice(["write,writev", "fsync", "?rename,?renameat,?renameat2"])
        injection = f"--inject={kind}:signal=KILL:when={call}"
        return self.launch(("strace", "-f", "-o", os.devnull, f"--trace={kind}", injection))

    def kill(self) -> str:
        ways: list[Callable[[], Process]] = [self.kill_at_a_time]
        if not self.options.quick:
            ways.append(self.kill_in_a_write)
        kills = chains = within = 0
        while kills < self.options.kills:
            self.watcher = self.start_chain(self.unbroken)
            chains += 1
            assert chains <= 10 + 3 * self.options.kills, "it keeps ending before it is killed"
            while not (self.out / "metrics.json").exists():
                wanted = kills < self.options.kills
                process = self.random.choice(ways)() if wanted else self.launch()
                self.expect(process, 0, -signal.SIGKILL)
                kills += process.returncode != 0
                self.watcher.check_so_far()
            self.watcher.check_finished()
            within += self.watcher.saved_within_a_round
        return f"{kills} kills in {chains} chains ({within} through a mid-round checkpoint)"

    def fill_the_disk(self) -> str:
        self.watcher = self.start_chain(self.unbroken)
        needed = sum(path.stat().st_size for path in self.kept.rglob("*"))
        sizes = sorted(
            int(needed ** self.random.uniform(0.55, 1)) for _ in range(self.options.fills)
        )
        failures = 0
        for size in sizes:
            resize_disk(size)
            process = self.launch()
            message = self.expect(process, 0, 1)
            self.watcher.check_so_far()
            if process.returncode == 0:
                break
            assert "No space left on device" in message and str(self.out) in message, message
            failures += 1
        resize_disk(1 << 30)
        if not (self.out / "metrics.json").exists():
            self.expect(self.launch(), 0)
        self.watcher.check_finished()
        assert failures > 0
        return f"{failures} full disks"

    def race(self) -> str:
        self.watcher = self.start_chain(self.unbroken)
        rivals = [self.launch(), self.launch()]
        messages = "".join(self.expect(rival, 0, 2) for rival in rivals)
        assert sorted(rival.returncode for rival in rivals) == [0, 2], messages
        assert "another command" in messages or "never overwritten" in messages, messages
        self.watcher.check_finished()
        return "a race"


def holds_a_lock(process: Process) -> bool:
    return f" {process.pid} " in Path("/proc/locks").read_text()


def resize_disk(size_bytes: int) -> None:
    subprocess.run(["mount", "-o", f"remount,size={size_bytes}", "disk"], check=True)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("eyas", type=os.path.abspath)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--fills", type=int, default=4)
    parser.add_argument("--threads", default="2")
    parser.add_argument("--quick", action="store_true", help="no stalls, and no need of strace")
    parser.add_argument("--in-namespace", action="store_true", help=argparse.SUPPRESS)
    return parser.parse_intermixed_args()


def main() -> None:
    options = parse_options()
    if not options.in_namespace:
        if subprocess.run([*UNSHARE, "true"]).returncode == 0:
            os.execvp(UNSHARE[0], [*UNSHARE, sys.executable, *sys.orig_argv[1:], "--in-namespace"])
        print("The disk is not filled, since that needs mount namespaces.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        shutil.copytree(HERE / "inputs", ".", dirs_exist_ok=True)
        os.mkdir("disk")
        if options.in_namespace:
            subprocess.run(["mount", "-t", "tmpfs", "none", "disk"], check=True)
        try:
            for name in options.cases:
                case = Case(name, options)
                ordeals = [case.kill(), case.race()]
                if options.in_namespace:
                    ordeals.append(case.fill_the_disk())
                print(
                    f"{name} ({case.duration_s:.1f} s) came through", ", ".join(ordeals), flush=True
                )
        finally:
            if options.in_namespace:
                subprocess.run(["umount", "--lazy", "disk"], check=True)


if __name__ == "__main__":
    main()
