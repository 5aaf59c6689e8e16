"""The planner beside Fast Downward on competition tasks: whole processes, one core each.

Times are CPU seconds, children included, so that two tasks can run at once. The peer is
$FAST_DOWNWARD (fast-downward.py); with --recorded its figures come from the corpus instead.
"""
import argparse
import csv
import json
import math
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

MEGABYTES = 4096
LONG_SEARCH = 0.5  # seconds
PEER_REFUSES = 34  # its exit code for a heuristic that does not support the task
MEMORY_TASKS = ["barman-opt14-strips/p435-1.pddl", "depot/p05.pddl", "logistics98/prob01.pddl",
                "optical-telegraphs/p05-opt6.pddl", "termes-opt18-strips/p05.pddl"]


@dataclass
class Process:
    code: int
    output: str
    seconds: float
    kilobytes: int


@dataclass
class Run:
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


def execute(command: list[str], seconds: float) -> Process:
    """Runs in a fresh folder. The limit is on CPU time; a watchdog ends a run that hangs."""
    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(seconds), math.ceil(seconds)))

    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL,
                                 start_new_session=True, preexec_fn=set_limits)
        watchdog = threading.Timer(3 * seconds + 60, os.killpg, (child.pid, signal.SIGKILL))
        watchdog.start()
        _, status, usage = os.wait4(child.pid, 0)
        watchdog.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Process(child.returncode, output.read(), usage.ru_utime + usage.ru_stime,
                       usage.ru_maxrss)


def number_after(label: str, text: str) -> float | None:
    found = re.search(re.escape(label) + r" ([0-9.e-]+)", text)
    return float(found[1]) if found else None


def optional_integer(text: str) -> int | None:
    return int(text) if text else None


def read_tasks(corpus: Path, table: str, only: str) -> list[Task]:
    folder = corpus.resolve() / "ipc"
    with open(folder / f"{table}.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [Task(row["problem"], folder / row["domain"], folder / row["problem"],
                 Run(optional_integer(row["cost"]), float(row["peer_seconds"]),
                     float(row["peer_search_seconds"] or 0)),
                 optional_integer(row["cost"] or row.get("cost_by_pattern_databases", "")))
            for row in rows if re.search(only, row["problem"])]


@dataclass
class Contest:
    ours: list[str]
    peer: str | None
    seconds: float

    def run_ours(self, task: Task, *flags: str) -> Process:
        return execute([*self.ours, str(task.domain), str(task.problem), "--json", *flags],
                       self.seconds)

    def run_peer(self, task: Task, before: list[str], after: list[str]) -> Process:
        return execute([sys.executable, str(self.peer), "--overall-time-limit",
                        f"{math.ceil(self.seconds)}s", *before, str(task.domain),
                        str(task.problem), *after], self.seconds)

    def solve_ours(self, task: Task, table: str) -> Run:
        process = self.run_ours(task, *(["--fast"] if table == "satisficing" else []))
        if process.code in (2, 4):
            sys.exit(f"{task.name}: {process.output}")
        solved = process.code == 0 and process.seconds <= self.seconds
        return Run(json.loads(process.output)["cost"] if solved else None, process.seconds)

    def solve_peer(self, task: Task, table: str) -> Run:
        if not self.peer:
            return task.recorded
        if table == "satisficing":
            process = self.run_peer(task, ["--alias", "lama-first"], [])
        else:
            process = self.run_peer(task, [], ["--search", "astar(lmcut())"])
            if process.code == PEER_REFUSES:
                process = self.run_peer(task, [], ["--search", "astar(blind())"])
        cost = number_after("Plan cost:", process.output)
        return Run(None if cost is None or process.seconds > self.seconds else int(cost),
                   process.seconds, number_after("Search time:", process.output) or 0)

    def compare(self, task: Task, table: str) -> tuple[Run, Run]:
        ours, peer = self.solve_ours(task, table), self.solve_peer(task, table)
        print(f"{task.name:62} {describe(ours)} {describe(peer)}", flush=True)
        if table == "optimal" and len({ours.cost, peer.cost, task.known_cost} - {None}) > 1:
            sys.exit(f"{task.name}: the optimal costs differ")
        return ours, peer

    def compare_memory(self, task: Task) -> None:
        """Peak resident memory for each state that blind A* has stored in half the time."""
        seconds = str(self.seconds / 2)
        ours = self.run_ours(task, "--heuristic", "blind", "--time-limit", seconds)
        figures = [bytes_each(ours, '"stored":')]
        if self.peer:
            peer = self.run_peer(task, [], ["--search", f"astar(blind(), max_time={seconds})"])
            figures.append(bytes_each(peer, "Number of registered states:"))
        print(f"{task.name:62}", *(f"{figure:>18}" for figure in figures), flush=True)


def bytes_each(process: Process, label: str) -> str:
    states = number_after(label, process.output)
    return f"{process.kilobytes * 1024 / states:.1f} bytes" if states else "-"


def describe(run: Run) -> str:
    return f"{'-' if run.cost is None else run.cost:>8} {run.seconds:7.3f} s"


def speed_up(pairs: list[tuple[Run, Run]]) -> str:
    logs = [math.log(peer.seconds / max(ours.seconds, 0.001)) for ours, peer in pairs]
    return f"{math.exp(sum(logs) / len(logs)):.1f} times faster on {len(logs)}" if logs else "none"


def summarise(table: str, pairs: list[tuple[Run, Run]]) -> list[str]:
    both = [(ours, peer) for ours, peer in pairs if None not in (ours.cost, peer.cost)]
    long = [(ours, peer) for ours, peer in both if peer.search_seconds > LONG_SEARCH]
    solved = [sum(pair[side].cost is not None for pair in pairs) for side in (0, 1)]
    return [f"{table}, solved of {len(pairs)}: {solved[0]} against {solved[1]}",
            f"{table}, tasks that both solve: {speed_up(both)}",
            f"{table}, where the peer searches for over {LONG_SEARCH} s: {speed_up(long)}"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, default=Path("build/prestate"))
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--table", action="append", choices=["optimal", "satisficing", "memory"],
                        help="may be repeated; all by default")
    parser.add_argument("--only", default="", metavar="REGEX", help="picks tasks by their path")
    parser.add_argument("--jobs", type=int, default=1, help="tasks at a time")
    parser.add_argument("--seconds", type=float, default=10, help="for each task")
    parser.add_argument("--recorded", action="store_true", help="do not run the peer")
    parser.add_argument("flags", nargs="*", help="after --, for prestate plan")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    if not (arguments.corpus / "ipc").is_dir():
        print(f"planner benchmark: skipped, there are no tasks in {arguments.corpus}/ipc")
        return
    peer = None if arguments.recorded else os.environ.get("FAST_DOWNWARD")
    if not peer:
        print("FAST_DOWNWARD is not set or not wanted: the peer's figures are the recorded ones")
    contest = Contest([str(arguments.prestate.resolve()), "plan", *arguments.flags],
                      peer and os.path.abspath(peer), arguments.seconds)
    summary = []
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for table in arguments.table or ["optimal", "satisficing", "memory"]:
            print(f"\n{table:62} {'Prestate':>18} {'Fast Downward':>18}")
            if table == "memory":
                tasks = read_tasks(arguments.corpus, "optimal", arguments.only)
                list(pool.map(contest.compare_memory, [t for t in tasks if t.name in MEMORY_TASKS]))
            else:
                tasks = read_tasks(arguments.corpus, table, arguments.only)
                summary += summarise(table, list(pool.map(contest.compare, tasks,
                                                          [table] * len(tasks))))
    print("", *summary, sep="\n")


if __name__ == "__main__":
    main()
