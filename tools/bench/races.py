"""The rounds that it takes to find races planted in threaded C programs (tests/adapters/gap.h).

The planned races take turns, a round each, as they do in `run --clients`. The random ones are those
of --random: a walk of up to so many calls, and then two calls that the model allows there.
"""
import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLANTED = {"accounts": ["lost-deposit", "overdraft", "half-a-transfer"],
           "ring": ["overflow", "underflow"], "leases": ["same-name", "revival", "double-close"],
           "registry": ["joined-twice", "half-a-move"]}
WALK_LENGTHS = [3, 10, 30]
RANDOM_RACES = 500
TRIALS = 10


class Suite:
    def __init__(self, prestate: Path, system: str, folder: Path, walk_length: int = 0) -> None:
        source = ROOT / "tests" / "adapters" / system
        walks = ["--random", str(RANDOM_RACES), "--walk-length", str(walk_length)]
        subprocess.run([prestate, "generate", source / f"{system}.yaml", "--cover", "races",
                        *(walks if walk_length else []), "--emit", "c", "--framework", "none",
                        "-o", folder], check=True, stdout=subprocess.DEVNULL)
        self.program = folder / "tests"
        subprocess.run(["cc", f"-I{ROOT}", f"-I{folder}", folder / f"{system}_test.c", "-pthread",
                        source / f"{system}_adapter.c", "-o", self.program], check=True)
        self.names = [name for name in self.output(["--list"], {}).split()
                      if name.startswith("test_random") == (walk_length > 0)]

    def output(self, words: list[str], settings: dict[str, str]) -> str:
        return subprocess.run([self.program, *words], env={**os.environ, **settings}, text=True,
                              stdout=subprocess.PIPE).stdout

    def failures(self, fault: str, rounds: int | None = None) -> list[int]:
        """For each test that fails, the rounds until then if the tests took turns."""
        said = self.output(self.names, {"FAULT": fault, "PRESTATE_ROUNDS": str(rounds or "")})
        return [(int(number) - 1) * len(self.names) + self.names.index(name) + 1
                for name, number in re.findall(r"(test_\w+): Round (\d+)", said)]

    def seconds_to_fail(self, fault: str) -> float:
        """Of the program as it is, which gives each test all its rounds before the next."""
        start = time.perf_counter()
        with subprocess.Popen([self.program], env={**os.environ, "FAULT": fault}, text=True,
                              stdout=subprocess.PIPE) as tests:
            has_failed = any(": Round " in line for line in tests.stdout or ())
            tests.kill()
        return time.perf_counter() - start if has_failed else float("inf")

    def rounds_in_turn(self, fault: str) -> float:
        return min(self.failures(fault, 4) or self.failures(fault), default=float("inf"))

    def rounds_by_chance(self, fault: str) -> str:
        failures = len(self.failures(fault, 1))
        return f"{len(self.names) / failures:.0f}" if failures else f">{len(self.names)}"


def measure(prestate: Path, system: str, folder: Path, lengths: list[int], runs: int) -> None:
    planned = Suite(prestate, system, folder / "planned")
    randoms = [Suite(prestate, system, folder / str(length), length) for length in lengths]
    for fault in PLANTED[system]:
        rounds = statistics.mean(planned.rounds_in_turn(fault) for _ in range(TRIALS))
        print(f"| {system} | {fault} | {planned.seconds_to_fail(fault):.1f} | {rounds:.0f} |",
              *(f"{suite.rounds_by_chance(fault)} |" for suite in randoms), flush=True)
    alarms = sum(bool(planned.failures("")) for _ in range(runs))
    print(f"| {system} | none | {alarms} of {runs} runs fail |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=100, help="of each correct program")
    parser.add_argument("--only-planned", action="store_true")
    options = parser.parse_args()
    lengths = [] if options.only_planned else WALK_LENGTHS
    print("| System | Race | Seconds to find | Planned rounds |",
          *(f"Random, up to {length} calls |" for length in lengths))
    for system in PLANTED:
        with tempfile.TemporaryDirectory() as folder:
            measure(options.prestate, system, Path(folder), lengths, options.runs)


if __name__ == "__main__":
    main()
