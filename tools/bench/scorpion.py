"""The planner beside Scorpion, on competition tasks that it was not tuned on.

$SCORPION is that planner's fast-downward.py, and $DOWNWARD_BENCHMARKS a copy of the repository
aibasel/downward-benchmarks. Tasks are drawn by seed, from each domain of the corpus in turn, but
none that the corpus has. The two domains that the abstractions were tuned on are counted apart.
"""
import argparse
import os
import random
import re
import sys
from itertools import zip_longest
from pathlib import Path

from bench_command import Json, command
from planner import (Contest, Duel, Run, Task, coverage_row, read_tasks, run_of, solved_by_both,
                     table_row, write_duels)

COMPETITION_SECONDS = 1800
RUN = ["--preprocess", "--plan-file", "{plan}", "{domain}", "{problem}"]
TUNED_ON = re.compile("logistics98|visitall")


def scorpion(seconds: float) -> Json:
    """Its alias `scorpion`, with the limits in it scaled from a competition's time to ours."""
    def scaled(limit: int) -> str:
        return f"{limit * seconds / COMPETITION_SECONDS:.2f}"
    search = (f"astar(scp_online([projections(sys_scp(max_time={scaled(100)}, "
              f"max_time_per_restart={scaled(10)})), cartesian()], saturator=perimstar, "
              f"max_time={scaled(1000)}, interval=10K, orders=greedy_orders()), "
              "pruning=limited_pruning(pruning=atom_centric_stubborn_sets(), "
              "min_required_pruning_ratio=0.2))")
    return {"name": "peer", "optimal": True,
            "command": command(os.environ["SCORPION"], *RUN, "--search", search)}


def nolan() -> Json:
    return {"name": "peer", "command": command(os.environ["SCORPION"], "--alias", "nolan", *RUN)}


def domain_of(problem: Path) -> Path:
    names = ["domain.pddl", f"{problem.stem}-domain.pddl", f"{problem.name[:3]}-domain.pddl",
             f"domain_{problem.name}", f"domain-{problem.name}"]
    for path in map(problem.with_name, names):
        if path.exists():
            return path
    sys.exit(f"{problem}: no domain file is beside it")


def draw_tasks(arguments: argparse.Namespace, table: str) -> list[Task]:
    known = {task.name for task in read_tasks(arguments.corpus, table, "")}
    chance = random.Random(arguments.seed)
    domains = sorted({name.split("/")[0] for name in known if re.search(arguments.only, name)})
    chance.shuffle(domains)
    piles = []
    for domain in domains:
        folder = Path(os.environ["DOWNWARD_BENCHMARKS"]).resolve() / domain
        pile = [path for path in sorted(folder.glob("*.pddl"))
                if "domain" not in path.name and f"{domain}/{path.name}" not in known]
        chance.shuffle(pile)
        piles.append(pile)
    problems = [path for layer in zip_longest(*piles) for path in layer if path]
    return [Task(f"{path.parent.name}/{path.name}", domain_of(path), path, Run("", None, 0), None)
            for path in problems[:arguments.tasks]]


def rows_for(what: str, duels: list[Duel], percent_more: int) -> list[str]:
    theirs = sum(duel.peer.cost is not None for duel in duels)
    both = len(solved_by_both(duels))
    return [coverage_row(what, duels, percent_more),
            table_row(f"{what}, of the {theirs} that the peer solves", str(both), "98%",
                      100 * both >= 98 * theirs)] if duels else []


def measure(contest: Contest, table: str, tasks: list[Task]) -> list[str]:
    is_optimal = table == "optimal"
    planners = [contest.our_planner(), scorpion(contest.arguments.seconds)] if is_optimal else \
        [contest.our_planner("--fast"), nolan()]
    duels = [Duel(task, run_of(row["prestate"]), run_of(row["peer"]))
             for task, row in zip(tasks, contest.run(table, planners, tasks))]
    write_duels(contest.arguments.results / f"{table}.tsv", duels)
    aim = 20 if is_optimal else 0
    return rows_for(table.title(), [d for d in duels if not TUNED_ON.match(d.task.name)], aim) + \
        rows_for("Tuned domains", [d for d in duels if TUNED_ON.match(d.task.name)], 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, default=Path("build/prestate"))
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--results", type=Path, default=Path("build/bench-scorpion"))
    parser.add_argument("--table", action="append", choices=["optimal", "satisficing"])
    parser.add_argument("--only", default="", metavar="REGEX", help="picks domains")
    parser.add_argument("--tasks", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60, help="for each task")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--quick", action="store_true", help="8 tasks of 3 seconds each")
    parser.set_defaults(flags=[], recorded=False)
    arguments = parser.parse_args()
    if arguments.quick:
        arguments.tasks, arguments.seconds = 8, 3
    if not (os.environ.get("SCORPION") and os.environ.get("DOWNWARD_BENCHMARKS")
            and (arguments.corpus / "ipc").is_dir()):
        print("scorpion benchmark: skipped, it needs SCORPION, DOWNWARD_BENCHMARKS and the corpus")
        return
    # All are drawn first, so that a missing file is not noticed only after hours.
    drawn = {table: draw_tasks(arguments, table)
             for table in arguments.table or ["optimal", "satisficing"]}
    contest = Contest(arguments)
    rows = [row for table, tasks in drawn.items() for row in measure(contest, table, tasks)]
    print("", "| Tasks | Prestate against Scorpion | Aim | Met |", "|---|---|---|---|", *rows,
          sep="\n")
    if contest.faults:
        sys.exit("\n".join(contest.faults))


if __name__ == "__main__":
    main()
