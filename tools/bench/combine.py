"""Compares `prestate combine` with PICT: rows, and processor time in the same run.

Usage: combine.py PRESTATE FOLDER. The environment variable PICT names that program.
"""
import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

REPEATS = 9  # of the quick runs, whose median is taken


class Run(NamedTuple):
    rows: int
    seconds: float


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], repeats: int) -> Run:
    times = []
    for _ in range(repeats):
        before = children_seconds()
        table = subprocess.run(command, capture_output=True, check=True).stdout
        times.append(children_seconds() - before)
    return Run(table.count(b"\n") - 1, statistics.median(times))


def print_line(name: str, runs: list[Run]) -> None:
    cells = "".join(f"{run.rows:>7}{run.seconds * 1000:>10.1f}" for run in runs)
    print(f"{name:<22}{cells}{runs[1].seconds / runs[0].seconds:>13.2f}", flush=True)


def compare(prestate: str, pict: str, folder: Path) -> None:
    print(f"\n{folder.name + '/':<22}{'PICT':>17}{'--effort 0':>17}{'default':>17}"
          f"{'0 / PICT':>13}\n{'':<22}" + f"{'rows':>7}{'ms':>10}" * 3 + f"{'time':>13}")
    lines = []
    for model in sorted(folder.glob("*.txt")):
        ours = [prestate, "combine", str(model)]
        lines.append([measure([pict, str(model)], REPEATS),
                      measure(ours + ["--effort", "0"], REPEATS), measure(ours, 1)])
        print_line(model.stem, lines[-1])
    print_line("total", [Run(sum(run.rows for run in column), sum(run.seconds for run in column))
                         for column in zip(*lines)])


def main() -> None:
    prestate, corpus = sys.argv[1], Path(sys.argv[2])
    if "PICT" not in os.environ:
        print("bench-combine: skipped, PICT does not name the program")
    elif not corpus.is_dir():
        print(f"bench-combine: skipped, there are no models in {corpus}")
    else:
        for name in ("standard", "real"):
            compare(prestate, os.environ["PICT"], corpus / name)


if __name__ == "__main__":
    main()
