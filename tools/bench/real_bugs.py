"""How many real bugs of released npm packages are found, and after how many calls.

Each pair is a version with a bug and one that is right, with a model and an adapter in real_bugs/.
All methods use that model's operations, and it is the oracle of all: fast-check only chooses the
calls, which tests/faults/referee.c then checks. The packages are installed into the work folder.
"""
import argparse
import json
import math
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from bench_command import Json

FOLDER = Path(__file__).resolve().parent / "real_bugs"
FAST_CHECK = "fast-check@3.23.2"
FAST_CHECK_RUNS = 100  # its default
MOST_CALLS = 5000  # where the referee stops, once those runs are made
WALK_LENGTH = 100
PLANNED = ("operations,goals,transitions,states,tags,clauses,refusals,multiobjects,boundaries,"
           "effects,variety,mutants,confusions,awkward")  # the default suite without scenarios


@dataclass(frozen=True)
class Pair:
    model: str
    package: str
    faulty: str
    right: str
    is_kept_aside: bool = False
    narrowing: str = ""  # options that keep the model clear of the package's other bugs
    control: str = ""  # more of those, for the version that is right

    def alias(self, version: str) -> str:
        return f"{self.package.lstrip('@').replace('/', '-')}-{version}"


@dataclass(frozen=True)
class Finding:
    is_found: bool
    calls: float  # to the first failure; fast-check may go on past its runs for this


MISSED = Finding(False, math.inf)

PAIRS = [
    Pair("lru-cache", "lru-cache", "7.3.0", "7.3.1"),
    Pair("denque", "denque", "1.4.0", "1.4.1", control="--skip remove --skip splice"),
    Pair("denque", "denque", "2.1.0", "2.1.0", narrowing="--range remove.at=0..11",
         control="--skip remove --skip splice"),
    Pair("ordered-set", "js-sdsl", "4.4.0", "4.4.1"),
    Pair("immutable-list", "immutable", "5.0.2", "5.0.3"),
    Pair("memfs", "memfs", "3.4.0", "3.4.1"),
    Pair("sorted-btree", "sorted-btree", "1.6.0", "1.7.0"),
    Pair("lru-min", "lru.min", "1.1.3", "1.1.4"),
    Pair("priority-queue", "fastpriorityqueue", "0.6.3", "0.7.5", control="--skip kSmallest"),
    Pair("linked-list", "@datastructures-js/linked-list", "5.2.4", "5.2.5"),
    Pair("avl-tree", "@datastructures-js/binary-search-tree", "5.3.1", "5.3.2",
         control="--skip remove"),
    Pair("circular-buffer", "mnemonist", "0.39.5", "0.39.8"),
    Pair("yallist", "yallist", "5.0.0", "5.0.0", control="--skip splice"),
    # Never tune on these. Move one up if a change was made for its sake, and find another.
    Pair("interval-tree", "@flatten-js/interval-tree", "1.0.6", "1.0.10", True),
    Pair("two-stack-deque", "@datastructures-js/deque", "1.0.4", "1.0.5", True),
    Pair("trie", "@datastructures-js/trie", "4.1.1", "4.2.0", True),
    Pair("tiny-lru", "tiny-lru", "11.2.0", "11.2.2", True),
    Pair("buffer-list", "bl", "1.2.0", "1.2.1", True),
    Pair("rrb-list", "list", "2.0.13", "2.0.19", True, control="--skip slice --skip update"),
    Pair("bitset", "typedfastbitset", "0.6.1", "0.8.0", True,
         control="--skip removeRange --skip union --skip change"),
]


def output_of(*words: object, given: str = "") -> str:
    return subprocess.run(list(map(str, words)), input=given, stdout=subprocess.PIPE, text=True,
                          check=False).stdout


def finding_in(report: Json) -> Finding:
    return Finding(True, report["calls"]) if report["failed"] else MISSED


def install(work: Path) -> None:
    wanted = {pair.alias(version): f"npm:{pair.package}@{version}"
              for pair in PAIRS for version in (pair.faulty, pair.right)}
    manifest = json.dumps({"dependencies": {**wanted, "fast-check": f"npm:{FAST_CHECK}"}})
    stamp = work / "installed.json"
    if not stamp.exists() or stamp.read_text() != manifest:
        work.mkdir(parents=True, exist_ok=True)
        (work / "package.json").write_text(manifest)
        subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"],
                       cwd=work, stdout=subprocess.DEVNULL, check=True)
        stamp.write_text(manifest)


class Trial:
    def __init__(self, pair: Pair, options: argparse.Namespace) -> None:
        self.pair = pair
        self.options = options
        folder: Path = options.work / "models" / pair.alias(pair.faulty)
        shutil.rmtree(folder, ignore_errors=True)
        output_of(options.prestate, "compile", FOLDER / f"{pair.model}.yaml", "--to", "yaml",
                  "-o", folder, *pair.narrowing.split())
        self.model = next(folder.glob("*.yaml"))
        self.modules: Path = options.work.resolve() / "node_modules"
        self.seeds = range(1, options.seeds + 1)
        suite = json.loads(output_of(options.prestate, "generate", self.model, "--json",
                                     *options.flags.split()))
        self.suite_calls: int = suite["steps"]
        self.planned_calls = sum(len(test["steps"]) for test in suite["tests"]
                                 if not test["name"].startswith("scenario_"))
        self.findings: dict[str, list[Finding]] = {}

    def by(self, method: str, port: int) -> list[Finding]:
        if method not in self.findings:
            self.findings[method] = METHODS[method](self, port)
        return self.findings[method]

    def has_false_alarm(self) -> bool:
        """In a suite, or in a timed run."""
        control = self.pair.control.split()
        with self.serving(self.pair.right) as port:
            return bool(self.run(port, 1, *self.options.flags.split(), *control)["failed"]
                        or self.run_timed(port, 1, *control)["failed"])

    @contextmanager
    def serving(self, version: str) -> Iterator[int]:
        words = ["node", FOLDER / "serve.js", self.pair.model,
                 self.modules / self.pair.alias(version), "--listen"]
        with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE) as server:
            assert server.stdout
            try:
                yield int(server.stdout.readline())
            finally:
                server.terminate()

    def run(self, port: int, seed: int, *flags: object) -> Json:
        report: Json = json.loads(output_of(
            self.options.prestate, "run", self.model, "--connect", f"127.0.0.1:{port}", "--json",
            "--seed", seed, "--fail-fast", "--no-shrink", *flags))
        return report

    def run_timed(self, port: int, seed: int, *flags: object) -> Json:
        """Each run starts without the failures that the one before has stored."""
        store = self.model.with_name("failures.json")
        store.unlink(missing_ok=True)
        return self.run(port, seed, "--for", self.options.duration, "--failures", store, *flags)

    def by_prestate(self, port: int, *flags: object) -> list[Finding]:
        return [finding_in(self.run(port, seed, *flags)) for seed in self.seeds]

    def by_suite(self, port: int) -> list[Finding]:
        """Scenarios are played first. Planning is dear, so it is done only where they find nothing
        and it promises to."""
        early = self.by_prestate(port, *(self.options.flags or "--cover scenarios").split())
        return [finding if finding.is_found or self.options.flags
                or not self.by("planned", port)[0].is_found else finding_in(self.run(port, seed))
                for seed, finding in zip(self.seeds, early)]

    def by_walks(self, port: int) -> list[Finding]:
        return self.by_prestate(port, "--cover", "none", "--walk-length", WALK_LENGTH, "--random",
                                math.ceil(self.suite_calls / WALK_LENGTH))

    def by_plans(self, port: int) -> list[Finding]:
        """With one seed, which changes little here."""
        return [finding_in(self.run(port, 1, "--cover", PLANNED))]

    def by_short_walks(self, port: int) -> list[Finding]:
        """As long as the planned tests."""
        return [walk if walk.calls <= self.planned_calls else MISSED
                for walk in self.by("walks", port)]

    def by_time(self, port: int) -> list[Finding]:
        return [finding_in(self.run_timed(port, seed)) for seed in self.seeds]

    def by_fast_check(self, port: int, size: str) -> list[Finding]:
        operations = output_of(self.options.referee, self.model)
        findings = []
        for line in output_of("node", FOLDER / "fast_check.js", self.modules / "fast-check", size,
                              len(self.seeds), given=operations).splitlines():
            runs = "".join(f"{json.dumps(run)}\n" for run in json.loads(line))
            failure = output_of(self.options.referee, self.model, port, given=runs).split()
            findings.append(Finding(int(failure[0]) <= FAST_CHECK_RUNS, int(failure[1])) if failure
                            else MISSED)
        return findings


METHODS: dict[str, Callable[[Trial, int], list[Finding]]] = {
    "suite": Trial.by_suite,
    "timed": Trial.by_time,
    "walks": Trial.by_walks,
    "fast-check": partial(Trial.by_fast_check, size="default"),
    "medium": partial(Trial.by_fast_check, size="medium"),
    "planned": Trial.by_plans,
    "short-walks": Trial.by_short_walks,
}
Row = dict[str, list[Finding]]


def median_calls(findings: list[Finding]) -> float:
    return median(finding.calls for finding in findings)


def cell(findings: list[Finding]) -> str:
    calls = median_calls(findings)
    return (f"{100 * sum(finding.is_found for finding in findings) / len(findings):.0f}%"
            + (f", {calls:,.0f}" if calls < math.inf else ""))


def print_total(title: str, rows: list[Row]) -> None:
    """A median beyond the referee's limit counts as that limit, which favours the slower method."""
    pooled = {method: [finding for row in rows for finding in row[method]] for method in rows[0]}
    print(f"| {title} | |", " | ".join(map(cell, pooled.values())), "|")
    means = (geometric_mean(min(median_calls(row[method]), MOST_CALLS) for row in rows)
             for method in pooled)
    print("| geometric mean of the medians | |", " | ".join(f"{mean:,.0f}" for mean in means), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("prestate", "referee", "work"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--duration", default="10s", help="of run --for")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    parser.add_argument("--flags", default="", help="for run, in place of the default suite")
    parser.add_argument("--models", nargs="+", default=[pair.model for pair in PAIRS])
    options = parser.parse_args()
    install(options.work)
    print("Each cell: the share of seeds that find the bug, and the median calls to the failure.")
    print("| Package | Calls in the suite (planned) |", " | ".join(options.methods), "|")
    false_alarms: list[str] = []
    for is_kept_aside, title in ((False, "all tuned on"), (True, "all kept aside")):
        rows: list[Row] = []
        for pair in PAIRS:
            if pair.is_kept_aside != is_kept_aside or pair.model not in options.models:
                continue
            trial = Trial(pair, options)
            false_alarms += [pair.package] * trial.has_false_alarm()
            with trial.serving(pair.faulty) as port:
                rows.append({method: trial.by(method, port) for method in options.methods})
            print(f"| {pair.package} {pair.faulty} |",
                  f"{trial.suite_calls:,} ({trial.planned_calls}) |",
                  " | ".join(map(cell, rows[-1].values())), "|", flush=True)
        if rows:
            print_total(title, rows)
    if false_alarms:
        raise SystemExit(f"False alarms, or further bugs: {', '.join(false_alarms)}")


if __name__ == "__main__":
    main()
