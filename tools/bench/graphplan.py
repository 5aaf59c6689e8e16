"""The two experiments of Gupta et al. on Graphplan and MEA-Graphplan, in graph nodes and in time.

A robot turns to the next waypoint and drives there. The first experiment adds robots that the goal
does not mention, with three initial facts each; the second adds waypoints. The grounder's own
relevance pruning is off.
"""
import argparse
import math
import random
import tempfile
from pathlib import Path

from bench_command import Json, command, rows_by_task, run_bench

SEARCHES = ["graphplan", "mea-graphplan"]
PAPER_WAYPOINTS = [(260, -360), (426, -299), (575, -213), (759, -325), (682, -446), (472, -495)]

DOMAIN = """(define (domain waypoints)
  (:requirements :typing :equality :negative-preconditions)
  (:types robot waypoint angle)
  (:predicates (at ?r - robot ?w - waypoint) (heading ?r - robot ?a - angle)
               (leg ?from ?to - waypoint ?bearing - angle))
  (:action turn
    :parameters (?r - robot ?from ?to - waypoint ?old ?new - angle)
    :precondition (and (at ?r ?from) (heading ?r ?old) (leg ?from ?to ?new) (not (= ?old ?new)))
    :effect (and (not (heading ?r ?old)) (heading ?r ?new)))
  (:action goto
    :parameters (?r - robot ?from ?to - waypoint ?a - angle)
    :precondition (and (at ?r ?from) (heading ?r ?a) (leg ?from ?to ?a))
    :effect (and (not (at ?r ?from)) (at ?r ?to))))
"""


def bearings(waypoints: int) -> list[int]:
    """Those of the paper's legs, then seeded ones."""
    legs = zip(PAPER_WAYPOINTS, PAPER_WAYPOINTS[1:])
    known = [(int(math.degrees(math.atan((b[1] - a[1]) / (b[0] - a[0]))))
              + (180 if b[0] < a[0] else 360)) % 360 for a, b in legs]
    seeded = random.Random(1)
    return (known + [seeded.randrange(360) for _ in range(waypoints)])[:waypoints - 1]


def problem(waypoints: int, other_robots: int) -> str:
    legs = bearings(waypoints)
    objects = [f"r{i} - robot" for i in range(other_robots + 1)]
    objects += [f"w{i} - waypoint" for i in range(waypoints)]
    objects += [f"a{angle} - angle" for angle in sorted({20, 193, *legs})]
    facts = [f"(leg w{i} w{i + 1} a{angle})" for i, angle in enumerate(legs)]
    facts += [f"(at r{i} w0) (heading r{i} a20)" for i in range(other_robots + 1)]
    facts += [f"(heading r{i + 1} a193)" for i in range(other_robots)]
    return (f"(define (problem route) (:domain waypoints) (:objects {' '.join(objects)})\n"
            f"  (:init {' '.join(facts)})\n  (:goal (at r0 w{waypoints - 1})))\n")


def size(folder: Path, name: int, waypoints: int, other_robots: int) -> Json:
    file = f"{waypoints}-waypoints-{other_robots}-others.pddl"
    (folder / file).write_text(problem(waypoints, other_robots))
    return {"name": name, "pddl": {"domain": "domain.pddl", "problem": file}}


def measure(prestate: Path, folder: Path, robots: list[int], waypoints: list[int],
            runs: int) -> dict[tuple[str, str], dict[str, Json]]:
    (folder / "domain.pddl").write_text(DOMAIN)
    planners = [{"name": search, "figures": {"nodes": r'"graph_nodes": (\d+)'},
                 "command": command(prestate, "plan", "{domain}", "{problem}", "-o", "{plan}",
                                    "--json", "--keep-irrelevant", "--search", search)}
                for search in SEARCHES]
    problems = [
        {"name": "irrelevant robots", "sizes": [size(folder, n, 6, n) for n in robots]},
        {"name": "waypoints", "sizes": [size(folder, n, n, 0) for n in waypoints]},
    ]
    return rows_by_task(run_bench(prestate, folder, {
        "runs": runs, "limits": {"seconds": 60}, "planners": planners, "problems": problems}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    prestate = parser.parse_args().prestate.resolve()
    with tempfile.TemporaryDirectory() as folder:
        rows = measure(prestate, Path(folder), [0, 1, 3, 10, 30, 100], [3, 6, 25, 50, 100, 200], 3)
    print("| Experiment | Size | Steps | Graphplan nodes | CPU s | MEA nodes | CPU s |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for (experiment, count), row in rows.items():
        cells = [f"{row[search]['figures']['nodes']} | {row[search]['cpu_seconds']:.3f}"
                 for search in SEARCHES]
        print(f"| {experiment} | {count} | {row[SEARCHES[0]]['cost']} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
