"""What `prestate bench` itself costs: time for each run, and memory as the runs grow in number.

The planner copies a finished plan into place, so all else is the harness: reading the task, a
folder and a process, validating the plan, the journal and the results. The harness is in turn
measured by `prestate bench`.
"""
import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from bench_command import Json, command, run_bench

BLOCKS = Path(__file__).resolve().parents[2] / "models" / "bench" / "blocks"
TASK = {"domain": str(BLOCKS / "domain.pddl"), "problem": str(BLOCKS / "6-blocks.pddl")}


def inner_benchmark(folder: Path, runs: int) -> Json:
    copier = command("sh", "-c", 'cp "$0" "$1"', folder / "plan", "{plan}", "{problem}")
    (folder / f"{runs}.yaml").write_text(json.dumps({
        "runs": runs, "jobs": 1, "planners": [{"name": "copier", "command": copier}],
        "problems": [{"name": "blocks", "sizes": [{"name": 6, "pddl": TASK}]}]}))
    return {"name": runs, "benchmark": {"file": f"{runs}.yaml"}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    prestate = parser.parse_args().prestate.resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([prestate, "plan", *TASK.values(), "-o", folder / "plan"], check=True,
                       stdout=subprocess.DEVNULL)
        results = run_bench(prestate, folder, {
            "planners": [{"name": "harness", "type": "benchmark",
                          "command": command(prestate, "bench", "{file}")}],
            "problems": [{"name": "runs",
                          "sizes": [inner_benchmark(folder, runs) for runs in (1000, 10000)]}]})
        for row in results["tasks"]:
            file = folder / f"{row['size']}-results" / "results.json"
            runs = json.loads(file.read_text())["runs"]
            wall, cpu = (1000 * (row[clock] - sum(run[clock] for run in runs)) / len(runs)
                         for clock in ("wall_seconds", "cpu_seconds"))
            print(f"{len(runs)} runs: the harness adds {wall:.2f} ms to each ({cpu:.2f} ms of CPU)"
                  f" and peaks at {row['peak_megabytes']} MB")


if __name__ == "__main__":
    main()
