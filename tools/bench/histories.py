"""`replay` on a long trace, and beside Porcupine on the corpus's concurrent histories.

PORCUPINE is the path of tools/bench/porcupine.go, once built. Each history gets a process of its
own, and counts with the best of several runs.
"""
import argparse
import csv
import json
import os
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

MODELS = Path(__file__).resolve().parents[2] / "models"
EXITS = {"conforms": 0, "violates": 1}


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: int


def cost_of(words: list[str | Path], verdict: str) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) != EXITS[verdict]:
        raise SystemExit(f"Not '{verdict}': {' '.join(map(str, words))}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def write_trace(path: Path, steps: int) -> None:
    """Of the register, with ever new values."""
    chance, value = random.Random(1), 0
    with path.open("w") as file:
        for step in range(steps):
            old, new = chance.choice([value, -1]), chance.randrange(10**9)
            name = chance.choice(["read", "write", "cas"]) if step > 0 else "write"
            lines: dict[str, dict[str, object]] = {
                "read": {"result": value}, "write": {"args": {"v": new}},
                "cas": {"args": {"old": old, "new": new}, "result": old == value}}
            print(json.dumps({"operation": name, **lines[name]}), file=file)
            value = new if name == "write" or name == "cas" and old == value else value


def measure_traces(prestate: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for steps in (100_000, 1_000_000):
            write_trace(Path(folder) / "trace", steps)
            cost = cost_of([prestate, "replay", MODELS / "register.yaml", Path(folder) / "trace"],
                           "conforms")
            print(f"{steps:,} steps: {cost.cpu:.2f} s of CPU, {cost.megabytes} MB")


def measure_histories(checkers: dict[str, list[str | Path]], folder: Path, runs: int) -> None:
    costs: dict[str, dict[str, list[Cost]]] = defaultdict(lambda: defaultdict(list))
    with (folder / "expected.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            for name, words in checkers.items():
                tries = [cost_of([*words, MODELS / row["model"], folder / row["file"]],
                                 row["verdict"]) for _ in range(runs)]
                best = Cost(min(one.wall for one in tries), min(one.cpu for one in tries), 0)
                costs[row["model"]][name].append(best)
                costs["all"][name].append(best)
    print("| Model | Histories |", *(f"{name}: ms, of CPU |" for name in checkers))
    for model, by_checker in sorted(costs.items(), key=lambda item: item[0] == "all"):
        print(f"| {model} | {len(by_checker['Prestate'])} |", *(
            f"{1000 * sum(c.wall for c in own):.0f}, {1000 * sum(c.cpu for c in own):.0f} |"
            for own in by_checker.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only-histories", action="store_true")
    options = parser.parse_args()
    if not options.only_histories:
        measure_traces(options.prestate)
    checkers: dict[str, list[str | Path]] = {"Prestate": [options.prestate, "replay"]}
    if os.environ.get("PORCUPINE"):
        checkers["Porcupine"] = [os.environ["PORCUPINE"]]
    else:
        print("Porcupine is not measured: PORCUPINE is not set.")
    if (options.corpus / "histories").is_dir():
        measure_histories(checkers, options.corpus / "histories", options.runs)
    else:
        print("No histories are measured: CORPUS has none.")


if __name__ == "__main__":
    main()
