"""`prestate combine` beside PICT: rows, and CPU time in the same run.

PICT's path comes from PICT; without it only our own figures are given.
"""
import argparse
import os
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

from bench_command import command, run_bench

REPEATS = 9  # of the quick runs, whose median is taken


class Contender(NamedTuple):
    name: str
    command: str
    runs: int


class Figures(NamedTuple):
    rows: int
    seconds: float


def measure(prestate: Path, contender: Contender, model: Path) -> Figures:
    with tempfile.TemporaryDirectory() as name:
        runs = run_bench(prestate, Path(name), {
            "runs": contender.runs, "results": ".",
            "planners": [{"name": "contender", "type": "pict", "command": contender.command}],
            "problems": [{"name": "model", "sizes": [{"name": 1, "pict": {"file": str(model)}}]}],
        })["runs"]
        if any(run["outcome"] != "solved" for run in runs):
            raise SystemExit(f"{contender.name} fails on {model}: {runs[0]['output']}")
        lines = (Path(name) / runs[0]["output_file"]).read_bytes().splitlines()
    return Figures(sum(b"\t" in line for line in lines) - 1,
                   statistics.median(run["cpu_seconds"] for run in runs))


def print_line(name: str, cells: list[Figures]) -> None:
    print(f"| {name} |", *(f"{cell.rows} | {cell.seconds * 1000:.1f} |" for cell in cells),
          flush=True)


def compare(prestate: Path, contenders: list[Contender], folder: Path) -> None:
    print(f"\n| {folder.name} |", *(f"{each.name}: rows | ms |" for each in contenders))
    print("|---|" + "---:|" * 2 * len(contenders))
    lines = []
    for model in sorted(folder.glob("*.txt")):
        lines.append([measure(prestate, each, model) for each in contenders])
        print_line(model.stem, lines[-1])
    print_line("total", [Figures(sum(cell.rows for cell in column),
                                 sum(cell.seconds for cell in column)) for column in zip(*lines)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, default=Path("build/prestate"))
    parser.add_argument("--corpus", type=Path, required=True)
    arguments = parser.parse_args()
    prestate, models = arguments.prestate.resolve(), arguments.corpus.resolve() / "pict"
    if not models.is_dir():
        print(f"bench-combine: skipped, there are no models in {models}")
        return
    contenders = [
        Contender("`--effort 0`", command(prestate, "combine", "{file}", "--effort", 0), REPEATS),
        Contender("Default", command(prestate, "combine", "{file}"), 1)]
    if pict := os.environ.get("PICT"):
        contenders.insert(0, Contender("PICT", command(Path(pict).resolve(), "{file}"), REPEATS))
    else:
        print("PICT is not set, so there is no comparison with it.")
    for name in ("standard", "real"):
        compare(prestate, contenders, models / name)


if __name__ == "__main__":
    main()
