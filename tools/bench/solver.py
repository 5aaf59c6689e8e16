"""The solver on models whose arguments cannot be tabulated: CPU seconds for each answer.

With FAST_DOWNWARD set to its driver, each of the bank's goals is also compiled and solved by it.
"""
import argparse
import json
import os
import re
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Any

MODELS = Path(__file__).resolve().parents[2] / "models"
BANK_COSTS = {"odd-sums": 2, "frozen": 5, "at-the-limit": 6, "full": 10, "two-frozen": 10,
              "past-the-limit": None, "frozen-and-poor": None}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(*words: str | Path) -> tuple[Any, float]:
    before = children_seconds()
    done = subprocess.run([*words, "--json"], stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout), children_seconds() - before


def cost_by_fast_downward(prestate: Path, driver: str, goal: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([prestate, "compile", MODELS / "bank.yaml", "--goal", goal, "-o", folder],
                       stdout=subprocess.DEVNULL, check=True)
        log = subprocess.run([driver, "domain.pddl", "problem.pddl", "--search", "astar(blind())"],
                             cwd=folder, stdout=subprocess.PIPE, text=True, check=False).stdout
    found = re.search(r"Plan cost: (\d+)", log)
    return found.group(1) if found else "no plan"


def measure_goals(prestate: Path) -> None:
    driver = os.environ.get("FAST_DOWNWARD")
    total = 0.0
    for goal, cost in BANK_COSTS.items():
        answer, seconds = timed(prestate, "preamble", MODELS / "bank.yaml", "--goal", goal)
        is_right = (answer["status"] == "unreachable" if cost is None
                    else answer.get("shortest") and answer["cost"] == cost)
        peer = f"; Fast Downward: {cost_by_fast_downward(prestate, driver, goal)}" if driver else ""
        print(f"bank, {goal}: {answer.get('cost') or answer['status']}, "
              f"{'proved' if is_right else 'NOT PROVED'}, {seconds:.2f} s{peer}", flush=True)
        total += seconds
    print(f"bank, all seven goals: {total:.2f} s")


def measure_suite(prestate: Path, name: str) -> None:
    suite, seconds = timed(prestate, "generate", MODELS / f"{name}.yaml")
    statuses = [target["status"] for target in suite["targets"]]
    counts = ", ".join(f"{statuses.count(s)} {s}" for s in ("covered", "unreachable", "unknown"))
    print(f"{name}, default suite: {counts}, {seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    prestate = parser.parse_args().prestate.resolve()
    measure_goals(prestate)
    for name in "bank", "triangle":
        measure_suite(prestate, name)


if __name__ == "__main__":
    main()
