"""The planner beside Fast Downward on competition tasks: whole processes, one core each.

`prestate bench` runs both and validates every plan. Times are CPU seconds, children included. The
peer is $FAST_DOWNWARD (fast-downward.py); without it, its figures come from the corpus.
"""
import argparse
import csv
import json
import math
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from bench_command import Json, command, rows_by_task, run_bench

MEGABYTES = 4096
LONG_SEARCH = 0.5  # seconds
SHORTEST_TIME = 0.001
# Blind search solves none of these, and their states are from one to several words long.
MEMORY_TASKS = ["barman-opt14-strips/p435-1.pddl", "depot/p05.pddl", "logistics98/prob01.pddl",
                "optical-telegraphs/p05-opt6.pddl", "termes-opt18-strips/p05.pddl"]
TABLES = ["optimal", "satisficing", "memory"]


@dataclass
class Run:
    outcome: str
    cost: int | None  # None if unsolved
    seconds: float
    search_seconds: float = 0.0


@dataclass
class Task:
    name: str
    domain: Path
    problem: Path
    recorded: Run
    known_cost: int | None


@dataclass
class Duel:
    task: Task
    ours: Run
    peer: Run


def optional_integer(text: str) -> int | None:
    return int(text) if text else None


def read_tasks(corpus: Path, table: str, only: str) -> list[Task]:
    folder = corpus.resolve() / "ipc"
    with open(folder / f"{table}.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [Task(row["problem"], folder / row["domain"], folder / row["problem"],
                 Run("recorded", optional_integer(row["cost"]), float(row["peer_seconds"]),
                     float(row["peer_search_seconds"] or 0)),
                 optional_integer(row["cost"] or row.get("cost_by_pattern_databases", "")))
            for row in rows if re.search(only, row["problem"])]


def figure_of(row: Json, name: str, otherwise: float) -> float:
    value = row.get("figures", {}).get(name)
    return otherwise if value is None else float(value)


def run_of(row: Json) -> Run:
    return Run(row["outcome"], row["cost"] if row["outcome"] == "solved" else None,
               row["cpu_seconds"], figure_of(row, "search_seconds", 0))


def peer_planner(setting: str, **figures: str) -> Json:
    return {"name": "peer", "command": f"fast-downward:{setting}",
            "optimal": setting.startswith("astar"),
            "figures": {"search_seconds": r"Search time: ([0-9.e-]+)s", **figures}}


class Contest:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.prestate: Path = arguments.prestate.resolve()
        self.has_peer = bool(os.environ.get("FAST_DOWNWARD")) and not arguments.recorded
        self.faults: list[str] = []

    def our_planner(self, *flags: object, **figures: str) -> Json:
        return {"name": "prestate", "optimal": "--fast" not in flags, "figures": figures,
                "command": command(self.prestate, "plan", "{domain}", "{problem}", "-o", "{plan}",
                                   "--memory-limit", MEGABYTES, *flags, *self.arguments.flags)}

    def run(self, name: str, planners: list[Json], tasks: list[Task],
            patience: int = 1) -> list[dict[str, Json]]:
        """For each task, each planner's row."""
        if not tasks:
            return []
        problems: dict[str, list[Json]] = {}
        for task in tasks:
            problems.setdefault(task.problem.parent.name, []).append(
                {"name": task.problem.name,
                 "pddl": {"domain": str(task.domain), "problem": str(task.problem)}})
        folder = self.arguments.results / name
        folder.mkdir(parents=True, exist_ok=True)
        print(f"{name}: {len(tasks)} tasks, into {folder}", flush=True)
        definition = {"name": name, "results": ".", "planners": planners,
                      "limits": {"seconds": patience * self.arguments.seconds,
                                 "megabytes": MEGABYTES},
                      "problems": [{"name": key, "sizes": problems[key]} for key in problems]}
        try:
            results = run_bench(self.prestate, folder, definition, self.arguments.jobs)
        except subprocess.CalledProcessError as error:
            if error.returncode != 1:
                raise
            results = json.loads(error.stdout)
        self.faults += ["{problem}/{size}: {planner} {message}".format(**flag)
                        for flag in results["flags"]]
        rows = rows_by_task(results)
        return [rows[task.problem.parent.name, task.problem.name] for task in tasks]

    def hold(self, name: str, tasks: list[Task], ours: Json, peer: Json) -> list[Duel]:
        rows = self.run(name, [ours, peer] if self.has_peer else [ours], tasks)
        duels = [Duel(task, run_of(row["prestate"]),
                      run_of(row["peer"]) if self.has_peer else task.recorded)
                 for task, row in zip(tasks, rows)]
        self.faults += [f"{duel.task.name}: prestate ended as {duel.ours.outcome}" for duel in duels
                        if duel.ours.outcome in ("crash", "unsupported")]
        return duels

    def optimal(self, tasks: list[Task]) -> list[Duel]:
        duels = self.hold("optimal", tasks, self.our_planner(), peer_planner("astar(lmcut())"))
        refused = [duel for duel in duels if duel.peer.outcome == "unsupported"]
        rows = self.run("optimal-blind", [peer_planner("astar(blind())")],
                        [duel.task for duel in refused])
        for duel, row in zip(refused, rows):
            duel.peer = run_of(row["peer"])
        self.faults += [f"{duel.task.name}: the optimal costs differ" for duel in duels
                        if len({duel.ours.cost, duel.peer.cost, duel.task.known_cost} - {None}) > 1]
        return duels

    def satisficing(self, tasks: list[Task]) -> list[Duel]:
        return self.hold("satisficing", tasks, self.our_planner("--fast"),
                         peer_planner("lama-first"))

    def memory(self, tasks: list[Task]) -> list[dict[str, float]]:
        """For each task and planner, the peak memory over the states stored in half the time."""
        seconds = self.arguments.seconds / 2
        planners = [self.our_planner("--heuristic", "blind", "--time-limit", seconds, "--json",
                                     states=r'"stored": *(\d+)')]
        if self.has_peer:
            planners.append(peer_planner(f"astar(blind(), max_time={seconds})",
                                         states=r"Number of registered states: (\d+)",
                                         own_kilobytes=r"Peak memory: (\d+) KB"))
        return [{planner: bytes_a_state(row) for planner, row in rows.items()}
                for rows in self.run("memory", planners, tasks, patience=6)]


def bytes_a_state(row: Json) -> float:
    """The peer's own figure counts if it is less, for that leaves out its driver."""
    kilobytes = min(row["peak_megabytes"] * 1024, figure_of(row, "own_kilobytes", math.inf))
    return float(kilobytes * 1024 / figure_of(row, "states", math.nan))


def geometric_mean(values: list[float]) -> float:
    return math.exp(sum(map(math.log, values)) / len(values)) if values else math.nan


def solved_by_both(duels: list[Duel]) -> list[Duel]:
    return [duel for duel in duels if None not in (duel.ours.cost, duel.peer.cost)]


def table_row(what: str, figure: str, aim: str, is_met: bool) -> str:
    return f"| {what} | {figure} | {aim} | {'yes' if is_met else 'no'} |"


def speed_row(what: str, duels: list[Duel], aim: int) -> str:
    ratio = geometric_mean([duel.peer.seconds / max(duel.ours.seconds, SHORTEST_TIME)
                            for duel in duels])
    return table_row(f"{what} ({len(duels)})", f"{ratio:.1f} times faster" if duels else "-",
                     f"{aim} times", ratio >= aim)


def coverage_row(what: str, duels: list[Duel], percent_more: int) -> str:
    ours = sum(duel.ours.cost is not None for duel in duels)
    peer = sum(duel.peer.cost is not None for duel in duels)
    return table_row(f"{what}, solved of {len(duels)}", f"{ours} against {peer}",
                     f"{percent_more}% more" if percent_more else "as many",
                     100 * ours >= (100 + percent_more) * peer)


def optimal_rows(duels: list[Duel]) -> list[str]:
    both = solved_by_both(duels)
    long = [duel for duel in both if duel.peer.search_seconds > LONG_SEARCH]
    return [speed_row("Optimal, tasks that both solve", both, 10),
            speed_row(f"The same, where the peer searches for over {LONG_SEARCH} s", long, 3),
            coverage_row("Optimal", duels, 15)]


def satisficing_rows(duels: list[Duel]) -> list[str]:
    return [coverage_row("Satisficing", duels, 0),
            speed_row("Satisficing, tasks that both solve", solved_by_both(duels), 5)]


def memory_row(figures: list[dict[str, float]]) -> str:
    ours, peer = (geometric_mean([task[planner] for task in figures if planner in task])
                  for planner in ("prestate", "peer"))
    return table_row(f"Blind A*, bytes a stored state ({len(figures)})",
                     f"{ours:.1f} against {peer:.1f}", "no more", ours <= peer)


def write_duels(file: Path, duels: list[Duel]) -> None:
    with open(file, "w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, delimiter="\t", lineterminator="\n")
        writer.writerow(["task", "outcome", "cost", "seconds", "peer_outcome", "peer_cost",
                         "peer_seconds", "peer_search_seconds"])
        writer.writerows([duel.task.name, duel.ours.outcome, duel.ours.cost, duel.ours.seconds,
                          duel.peer.outcome, duel.peer.cost, duel.peer.seconds,
                          duel.peer.search_seconds] for duel in duels)


def measure(contest: Contest, table: str) -> list[str]:
    """Its rows of the summary."""
    arguments = contest.arguments
    tasks = read_tasks(arguments.corpus, "optimal" if table == "memory" else table, arguments.only)
    if table == "memory":
        tasks = [task for task in tasks if task.name in MEMORY_TASKS]
    if not tasks:
        return []
    if table == "memory":
        figures = contest.memory(tasks)
        for task, figure in zip(tasks, figures):
            print(f"  {task.name}:", ", ".join(f"{who} {size:.1f}" for who, size in figure.items()))
        return [memory_row(figures)]
    duels = contest.optimal(tasks) if table == "optimal" else contest.satisficing(tasks)
    write_duels(arguments.results / f"{table}.tsv", duels)
    return optimal_rows(duels) if table == "optimal" else satisficing_rows(duels)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, default=Path("build/prestate"))
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--results", type=Path, default=Path("build/bench-planner"),
                        help="the folder for each task's figures")
    parser.add_argument("--table", action="append", choices=TABLES,
                        help="may be repeated; all by default")
    parser.add_argument("--only", default="", metavar="REGEX", help="picks tasks by their path")
    parser.add_argument("--jobs", type=int, default=min(2, os.cpu_count() or 1),
                        help="runs at a time, each of which may take 4 GB")
    parser.add_argument("--seconds", type=float, default=10, help="for each task")
    parser.add_argument("--recorded", action="store_true", help="do not run the peer")
    parser.add_argument("flags", nargs="*", help="after --, for prestate plan")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    if not (arguments.corpus / "ipc").is_dir():
        print(f"planner benchmark: skipped, there are no tasks in {arguments.corpus}/ipc")
        return
    contest = Contest(arguments)
    if not contest.has_peer:
        print("FAST_DOWNWARD is not set or not wanted: the peer's figures are the recorded ones")
    rows = [row for table in arguments.table or TABLES for row in measure(contest, table)]
    print("", "| Tasks | Prestate against Fast Downward | Aim | Met |", "|---|---|---|---|", *rows,
          sep="\n")
    if contest.faults:
        sys.exit("\n".join(contest.faults))
    print("\nEvery plan is valid, and no optimal cost differs from a known one.")


if __name__ == "__main__":
    main()
