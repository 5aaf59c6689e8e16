"""What the benchmarks that run on `prestate bench` share."""
import json
import shlex
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def command(*words: object) -> str:
    return shlex.join(map(str, words))


def run_bench(prestate: Path, folder: Path, definition: Json, jobs: int = 1) -> Json:
    """Writes the definition into the folder, runs it, and returns its results."""
    file = folder / "bench.yaml"
    file.write_text(json.dumps(definition))
    done = subprocess.run([prestate, "bench", file, "--json", "--jobs", str(jobs), "--restart"],
                          stdout=subprocess.PIPE, check=True)
    results: Json = json.loads(done.stdout)
    return results


def rows_by_task(results: Json) -> dict[tuple[str, str], dict[str, Json]]:
    """For each problem and size, each planner's row."""
    rows: dict[tuple[str, str], dict[str, Json]] = {}
    for row in results["tasks"]:
        rows.setdefault((row["problem"], row["size"]), {})[row["planner"]] = row
    return rows
