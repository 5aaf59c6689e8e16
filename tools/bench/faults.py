"""How many mechanical faults in real implementations the default suites find, beside random walks.

Each system and each of its mutants is a shared library, and each suite an emitted cmocka program.
Whether a mutant that no suite kills differs at all is decided by tests/faults/compare.c. Libraries
and verdicts are kept in the work folder, so a second run repeats only the suites.
"""
import argparse
import hashlib
import json
import os
import random
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import Path
from statistics import mean

from c_mutants import Mutant, mutants_of

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = {"hotel": "booking", "list": "gap_list", "robot": "controller", "atm": "cash_machine"}
FURTHER = ROOT / "tests" / "faults" / "subjects"
WALK_LENGTHS = (15, 100)
LEAST_PERCENT = 95


@dataclass
class Subject:
    name: str
    model: Path
    system: Path
    adapter: Path | None  # unless the system is its own


@dataclass
class Score:
    mutants: int
    differing: int
    calls: int
    killed: int
    walks_killed: float


def subjects() -> Iterator[Subject]:
    for name, system in EXAMPLES.items():
        folder = ROOT / "models" / name
        yield Subject(name, folder.with_suffix(".yaml"), folder / f"{system}.c",
                      folder / f"{name}_adapter.c")
    for model in sorted(FURTHER.glob("*.yaml")):
        yield Subject(model.stem, model, model.with_suffix(".c"), None)


def dispatcher(header: str) -> str:
    """What compare.c needs beside the adapter."""
    cases = []
    for number, (name, params) in enumerate(re.findall(r"Reply (\w+)\(Sut \*sut(.*)\);", header)):
        arguments = "".join(f", a[{i}].{'text' if 'char' in param else 'integer'}"
                            for i, param in enumerate(params.split(",")[1:]))
        cases.append(f"case {number}: return {name}(sut{arguments});")
    return ("const size_t sut_size = sizeof(Sut);\n"
            "Reply sut_call(Sut *sut, uint32_t operation, const Datum *a)\n"
            f"{{ switch (operation) {{ {' '.join(cases)} }} abort(); }}\n")


class Trial:
    def __init__(self, subject: Subject, options: argparse.Namespace) -> None:
        self.subject = subject
        self.options = options
        self.folder: Path = options.work.resolve() / subject.name
        self.calls = self.emit("default", *options.flags.split())
        self.correct = self.library(subject.system.read_text())

    def generate(self, *flags: object) -> list[int]:
        """The length of each test."""
        words = [self.options.prestate, "generate", self.subject.model, "--json", *flags]
        done = subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, check=True)
        return [len(test["steps"]) for test in json.loads(done.stdout)["tests"]]

    def emit(self, suite: str, *flags: object) -> int:
        return sum(self.generate(*flags, "--emit", "c", "-o", self.folder / suite))

    def emit_walks(self, length: int, seed: int) -> str:
        """A suite of random walks with at least as many calls as the default one."""
        length = -(-self.calls // max(1, round(self.calls / length)))
        flags = ["--cover", "none", "--walk-length", length, "--seed", seed, "--random"]
        totals = accumulate(self.generate(*flags, 10 * self.calls // length))
        count = next(i + 1 for i, total in enumerate(totals) if total >= self.calls)
        suite = f"walks-{length}-{seed}"
        self.emit(suite, *flags, count)
        return suite

    def library(self, system: str) -> Path:
        """The folder of its libsystem.so, which is missing if it does not compile."""
        default = self.folder / "default"
        adapter = self.subject.adapter.read_text() if self.subject.adapter else ""
        source = system + adapter + dispatcher(next(default.glob("*_adapter.h")).read_text())
        key = hashlib.sha256((source + self.subject.model.read_text()).encode()).hexdigest()
        folder = self.folder / key[:16]
        if not folder.exists():
            folder.mkdir()
            subprocess.run(["cc", "-shared", "-fPIC", "-pipe", "-Werror=uninitialized",
                            f"-I{default}", f"-I{self.subject.system.parent}", "-o",
                            folder / "libsystem.so", "-xc", "-", "-lm"],
                           input=source.encode(), stderr=subprocess.DEVNULL)
        return folder

    def mutants(self) -> dict[Path, Mutant]:
        header = self.subject.system.with_suffix(".h")
        candidates = mutants_of(self.subject.system.read_text(),
                                header.read_text() if header.exists() else "")
        random.Random(1).shuffle(candidates)
        built = ((self.library(mutant.source), mutant) for mutant in candidates)
        return dict(islice((pair for pair in built if (pair[0] / "libsystem.so").exists()),
                           self.options.mutants))

    def is_red(self, suite: str, library: Path) -> bool:
        done = subprocess.run(["prlimit", "--cpu=1", "--core=0", self.folder / suite / "tests"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                              env={**os.environ, "LD_LIBRARY_PATH": str(library),
                                   "CMOCKA_TEST_ABORT": "1"})
        return done.returncode != 0

    def killed_by(self, suite: str, libraries: list[Path]) -> set[Path]:
        folder = self.folder / suite
        subprocess.run(["cc", "-rdynamic", "-o", folder / "tests", *folder.glob("*_test.c"),
                        f"-L{self.correct}", "-lsystem", "-lcmocka"], check=True)
        if self.is_red(suite, self.correct):
            raise SystemExit(f"{self.subject.name}: the suite {suite} fails the correct system")
        return {library for library in libraries if self.is_red(suite, library)}

    def verdicts(self, libraries: list[Path]) -> dict[Path, str]:
        new = [library for library in libraries if not (library / "verdict").exists()]
        if new:
            words = subprocess.run([self.options.compare, self.subject.model,
                                    *(path / "libsystem.so" for path in [self.correct, *new])],
                                   stdout=subprocess.PIPE, text=True, check=True).stdout.split()
            for library, word in zip(new, words, strict=True):
                (library / "verdict").write_text(word)
        return {library: (library / "verdict").read_text() for library in libraries}

    def score(self) -> Score:
        mutants = self.mutants()
        killed = self.killed_by("default", list(mutants))
        verdicts = self.verdicts([self.correct, *(path for path in mutants if path not in killed)])
        if verdicts.pop(self.correct) == "differs":
            raise SystemExit(f"{self.subject.name}: the correct system differs from itself")
        for path, verdict in verdicts.items():
            if verdict == "differs" or self.options.verbose:
                mutant = mutants[path]
                print(f"  survivor, {verdict}: {self.subject.system.name}:{mutant.line}:",
                      mutant.text)
        differing = [path for path in mutants if verdicts.get(path, "differs") == "differs"]
        seeds = range(1, self.options.seeds + 1)
        walks = [mean(len(self.killed_by(self.emit_walks(length, seed), differing))
                      for seed in seeds) for length in WALK_LENGTHS if seeds]
        return Score(len(mutants), len(differing), self.calls, len(killed), max(walks, default=0))


def print_row(name: str, score: Score) -> None:
    print(f"| {name} | {score.mutants} | {score.differing} | {score.calls} "
          f"| {score.killed} ({100 * score.killed / score.differing:.1f}%) "
          f"| {score.walks_killed:.0f} ({100 * score.walks_killed / score.differing:.1f}%) |",
          flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("prestate", "compare", "work"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    parser.add_argument("--mutants", type=int, default=200, help="at most, for each model")
    parser.add_argument("--seeds", type=int, default=2, help="of the random walks")
    parser.add_argument("--flags", default="", help="for generate, in place of the default suite")
    parser.add_argument("--verbose", action="store_true", help="list equivalent mutants too")
    parser.add_argument("models", nargs="*")
    options = parser.parse_args()
    print("| Model | Mutants | That differ | Calls | Killed by the suite | By random walks |")
    scores = []
    for subject in subjects():
        if subject.name in options.models or not options.models:
            scores.append(Trial(subject, options).score())
            print_row(subject.name, scores[-1])
    total = Score(*(sum(column) for column in zip(*(vars(score).values() for score in scores))))
    print_row("all", total)
    if 100 * total.killed < LEAST_PERCENT * total.differing or total.killed <= total.walks_killed:
        raise SystemExit(f"The suites must kill {LEAST_PERCENT}%, and more than random walks.")


if __name__ == "__main__":
    main()
