"""Whether --time-limit is kept on each shape of input, and how costs grow with its size."""
import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from shapes import SHAPES, Shape

GROWTH, MOST_GROWTH = 10, 15
LEAST_SECONDS = 0.05  # below this, a ratio of times says nothing
# A child of our own would count Python's memory in its peak, which hides what small runs take.
MEASURE_MEMORY = ["time", "--quiet", "--format=%M", "--output=kilobytes"]
QUICK = ["flags", "events", "nested-for", "pictlt", "gripper"]


@dataclass
class Run:
    code: int
    wall: float
    seconds: float
    megabytes: float
    output: int  # bytes


def run(program: Path, shape: Shape, size: int, words: list[str], patience: int) -> Run:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shape.write(folder, size)
        (folder / "out").mkdir()
        start = time.monotonic()
        with open(folder / "out" / "printed", "w") as printed:
            process = subprocess.Popen(
                [*MEASURE_MEMORY, str(program), *words, "-j1"], cwd=folder, stdout=printed,
                stderr=subprocess.DEVNULL,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (patience, patience)))
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        return Run(process.returncode, time.monotonic() - start, usage.ru_utime + usage.ru_stime,
                   int((folder / "kilobytes").read_text()) / 1024,
                   sum(file.stat().st_size for file in (folder / "out").rglob("*")))


def deadlines(program: Path, names: list[str], wanted: str) -> bool:
    print("| Shape | Size | Slowest with --time-limit 1 | Seconds | Over 2 s |\n"
          + "|---" * 5 + "|")
    are_kept = True
    for name in names:
        shape = SHAPES[name]
        for size in GROWTH * shape.size, GROWTH * GROWTH * shape.size:
            runs = {command: run(program, shape, size,
                                 [*shape.words(command), "--time-limit", "1"], 5)
                    for command in shape.commands if wanted in command}
            late = [f"{command} ({done.wall:.1f} s, exit {done.code})"
                    for command, done in runs.items() if done.wall > 2 or done.code not in range(4)]
            if runs:
                slowest = max(runs, key=lambda command: runs[command].wall)
                print(f"| {name} | {size} | {slowest} | {runs[slowest].wall:.2f} | "
                      f"{'; '.join(late)} |", flush=True)
            are_kept &= not late
    return are_kept


def growth(program: Path, names: list[str], wanted: str, patience: int) -> bool:
    print("| Shape | Command | Usual size | Ten times that | Time | Memory | Output | |\n"
          + "|---" * 8 + "|")
    is_modest = True
    for name in names:
        shape = SHAPES[name]
        for command in shape.commands:
            if wanted not in command:
                continue
            small, large = (run(program, shape, size, shape.words(command), patience)
                            for size in (shape.size, GROWTH * shape.size))
            slower = large.seconds / max(small.seconds, LEAST_SECONDS)
            larger = large.megabytes / small.megabytes
            longer = large.output / max(small.output, 1)
            fits = large.code in range(4) and max(slower, larger) <= max(MOST_GROWTH, longer)
            costs = " | ".join(f"{done.seconds:.2f} s, {done.megabytes:.0f} MB, exit {done.code}"
                               for done in (small, large))
            print(f"| {name} {shape.size} | {command} | {costs} | {slower:.0f}× | {larger:.0f}× | "
                  f"{longer:.0f}× | {'' if fits else 'too fast a growth'} |", flush=True)
            is_modest &= fits
    return is_modest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, default=Path("build/prestate"))
    parser.add_argument("--table", choices=["deadlines", "growth"], help="by default both")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--command", default="", help="only those with these words")
    parser.add_argument("--seconds", type=int, default=60, help="for one run")
    parser.add_argument("--quick", action="store_true", help="the deadlines of a few shapes")
    arguments = parser.parse_args()
    program = Path(shutil.which(arguments.prestate) or arguments.prestate).resolve()
    names = QUICK if arguments.quick else arguments.shapes
    holds = arguments.table == "growth" or deadlines(program, names, arguments.command)
    if arguments.table != "deadlines" and not arguments.quick:
        print()
        holds &= growth(program, names, arguments.command, arguments.seconds)
    sys.exit(0 if holds else 1)


if __name__ == "__main__":
    main()
