"""Reading and grounding beside Fast Downward's translator ($FAST_DOWNWARD): whole processes.

The tasks are the last one that the corpus lists for each domain of its optimal table. The
translator's derived variables are left out of its count, as our gates are of ours.
"""
import argparse
import csv
import os
import statistics
import tempfile
from pathlib import Path

from bench_command import Json, command, rows_by_task, run_bench

LARGE = 1.0  # seconds of the translator


def problems(ipc: Path, only: str) -> list[Json]:
    with open(ipc / "optimal.tsv", newline="") as table:
        last = {Path(row["problem"]).parent.name: row
                for row in csv.DictReader(table, delimiter="\t") if only in row["problem"]}
    return [{"name": name, "sizes": [{"name": Path(row["problem"]).stem, "files": {
        part: str(ipc / row[part]) for part in ("domain", "problem")}}]}
        for name, row in last.items()]


def planners(prestate: Path, peer: str) -> list[Json]:
    return [
        {"name": "ours", "type": "files",
         "command": command(prestate, "ground", "{domain}", "{problem}"),
         "figures": {"variables": r"^relevant: (\d+)", "operators": r"^relevant.* (\d+) op"}},
        {"name": "peer", "type": "files",
         "command": command(Path(peer).resolve(), "--translate", "{domain}", "{problem}"),
         "figures": {"variables": r"^Translator variables: (\d+)",
                     "derived": r"^Translator derived variables: (\d+)",
                     "operators": r"^Translator operators: (\d+)"}},
    ]


def report(rows: list[dict[str, Json]]) -> None:
    for name in ("ours", "peer"):
        print(f"{name}: {sum(row[name]['outcome'] == 'solved' for row in rows)} of {len(rows)} "
              "grounded within the limits")
    both = [(row["ours"], row["peer"]) for row in rows
            if row["ours"]["outcome"] == row["peer"]["outcome"] == "solved"]
    large = [pair for pair in both if pair[1]["cpu_seconds"] > LARGE]
    for title, pairs in (("all", both), (f"translator over {LARGE:g} s", large)):
        ratios = [peer["cpu_seconds"] / max(ours["cpu_seconds"], 0.001) for ours, peer in pairs]
        if ratios:
            median = statistics.median(ours["cpu_seconds"] for ours, _ in pairs)
            print(f"{title} ({len(pairs)} tasks): {statistics.geometric_mean(ratios):.0f} times "
                  f"faster (least {min(ratios):.0f}); our median {1000 * median:.0f} ms")
    for figure in ("variables", "operators"):
        excess = {ours["problem"]: ours["figures"][figure] - peer["figures"][figure]
                  + (peer["figures"]["derived"] if figure == "variables" else 0)
                  for ours, peer in both}
        more = [f"{name} +{count}" for name, count in excess.items() if count > 0]
        print(f"{figure}: fewer on {sum(count < 0 for count in excess.values())}, equal on "
              f"{sum(count == 0 for count in excess.values())}, more on {len(more)} {more or ''}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--only", default="", help="tasks with this in their path")
    options = parser.parse_args()
    ipc, peer = options.corpus.resolve() / "ipc", os.environ.get("FAST_DOWNWARD")
    if not peer or not ipc.is_dir():
        print("bench-ground: skipped, it needs FAST_DOWNWARD and the corpus")
        return
    with tempfile.TemporaryDirectory() as folder:
        results = run_bench(options.prestate.resolve(), Path(folder), {
            "limits": {"seconds": 10, "megabytes": 4096},
            "planners": planners(options.prestate.resolve(), peer),
            "problems": problems(ipc, options.only)})
    report(list(rows_by_task(results).values()))


if __name__ == "__main__":
    main()
