"""The experiments of the MorphinPlan paper on its 19 tasks.

First the mutated planners (its Table 4 and Figures 3 and 4), then configurations of Fast Downward
(its Table 5), which is found through $FAST_DOWNWARD. Exits with 1 if a figure misses its mark.
"""
import argparse
import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import Any

Result = dict[str, Any]

FOLLOW_UPS = 4
SWEEP = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 50, 60]
BASELINES = ["bfs-first", "bfs-random", "random-walk"]
SELECTIONS = ["mutants", *BASELINES, "cheaper-plan"]
OPTIMAL_SEARCHES = [f"astar({heuristic}())" for heuristic in ("blind", "hmax", "lmcut")]
FAULTY_SEARCHES = [f"astar({heuristic}())" for heuristic in ("ff", "add", "cea", "cg")] + [
    f"eager_wastar([{heuristic}()], w=10)" for heuristic in ("ff", "add", "cea", "cg", "goalcount")]


def ask(prestate: str, command: str, task: Path, *words: str) -> Result:
    files = [str(task / "domain.pddl"), str(task / "problem.pddl")]
    done = subprocess.run([prestate, command, *files, "--json", *words],
                          capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{task.name}: {done.stdout}{done.stderr}")
    result: Result = json.loads(done.stdout)
    return result


def share(studies: list[Result], selection: str, curve: str, follow_ups: int) -> float:
    return 100 * mean(float(study["selections"][selection][curve][follow_ups - 1])
                      for study in studies)


def print_row(label: str, cells: list[str]) -> None:
    print(f"{label:<14}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def print_scores(label: str, studies: list[Result], paper: float) -> None:
    shares = [paper, *(share(studies, name, "caught", FOLLOW_UPS) for name in SELECTIONS),
              100 * mean(study["caught_with_cheaper_plans"] for study in studies)]
    times = [mean(study[key] for study in studies) for key in ("wall_seconds", "cpu_seconds")]
    print_row(label, [f"{value:.1f}" for value in shares] + [f"{times[0]:.2f} / {times[1]:.2f}"])


def print_sweep(studies: list[Result], curve: str, title: str) -> None:
    print(f"\n{title}")
    print_row("follow-ups", SELECTIONS)
    for count in SWEEP:
        print_row(str(count), [f"{share(studies, name, curve, count):.1f}" for name in SELECTIONS])


def study_mutants(prestate: str, folder: Path, rows: list[dict[str, str]],
                  seed: str) -> dict[str, bool]:
    print(f"Mutants caught by the relation, in percent, with {FOLLOW_UPS} follow-ups")
    print_row("task", ["paper", *SELECTIONS, "+ our plans", "wall / CPU s"])
    studies = []
    for row in rows:
        studies.append(ask(prestate, "mutation-study", folder / row["task"], "--seed", seed))
        print_scores(row["task"], studies[-1:], float(row["paper_mutation_score"]))
    print_scores("mean", studies, mean(float(row["paper_mutation_score"]) for row in rows))
    print_sweep(studies, "caught", "Mutants caught, in percent")
    print_sweep(studies, "violating", "Follow-ups that violate the relation, in percent")

    caught = {name: share(studies, name, "caught", FOLLOW_UPS) for name in SELECTIONS}
    return {
        "Algorithm 1 reaches the paper's 84.7%": caught["mutants"] >= 84.7,
        "Algorithm 1 beats the baselines": all(caught["mutants"] > caught[b] for b in BASELINES),
        "the default reaches 98% by the relation alone": caught["cheaper-plan"] >= 98,
        "the default reaches 100% with cheaper plans":
            all(study["caught_with_cheaper_plans"] > 1 - 1e-9 for study in studies),
        "Algorithm 1 takes under 1 s a task": mean(study["wall_seconds"] for study in studies) < 1,
    }


def findings(prestate: str, search: str, tasks: list[Path]) -> int:
    verdicts = {task.name: ask(prestate, "optimality", task, "--no-folders", "--planner",
                               f"fast-downward:{search}")["verdict"] for task in tasks}
    flagged = [name for name, verdict in verdicts.items()
               if verdict not in ("optimal", "no-violation-found")]
    print(f"{search:<36}{len(flagged):>3} of {len(tasks)}  {' '.join(flagged)}", flush=True)
    return len(flagged)


def study_peer(prestate: str, corpus: Path, tasks: list[Path]) -> dict[str, bool]:
    print("\nTasks with a finding, for Fast Downward")
    optimal = [findings(prestate, search, tasks) for search in OPTIMAL_SEARCHES]
    faulty = [findings(prestate, search, tasks) for search in FAULTY_SEARCHES]
    fault = findings(prestate, OPTIMAL_SEARCHES[0],
                     [corpus / "pddl-cases" / "forall-empty-type-false-body"])
    return {"no finding for the optimal searches": not any(optimal),
            "a finding for each of the others": all(faulty),
            "its fault with an empty type is caught": fault == 1}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", default="build/prestate")
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--no-peer", action="store_true", help="leave Fast Downward out")
    options = parser.parse_args()
    folder = options.corpus / "optimality"
    if not folder.is_dir():
        print(f"bench-optimality: skipped, there are no tasks in {folder}")
        return 0
    with open(folder / "expected.tsv", encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))

    marks = study_mutants(options.prestate, folder, rows, options.seed)
    if not os.environ.get("FAST_DOWNWARD"):
        print("\nFast Downward is left out: set FAST_DOWNWARD to its fast-downward.py")
    elif not options.no_peer:
        tasks = [folder / row["task"] for row in rows]
        marks |= study_peer(options.prestate, options.corpus, tasks)
    print()
    for mark, is_met in marks.items():
        print(f"{'met   ' if is_met else 'MISSED'} {mark}")
    return 0 if all(marks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
