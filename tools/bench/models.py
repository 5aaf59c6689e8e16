"""Benchmarks on models: file systems, the hotel as it grows, a statechart with ten regions,
a wide integer, and a whole suite beside one run of Fast Downward for each of its targets.

Fast Downward's path comes from FAST_DOWNWARD; without it only our own figures are given.
"""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench_command import Json, command, run_bench

MODELS = Path(__file__).resolve().parents[2] / "models"
ANSWER = r"([0-9]+ tests, .*|[^:]*preamble.*: [0-9]+ steps?)$"
BY_PEER = "fast-downward:astar(blind())"


def growing_hotel(k: int) -> str:
    """The hotel with room for k reservations on k days, and two goals that ask for them all."""
    text = (MODELS / "hotel.yaml").read_text(encoding="utf-8")
    text = text.replace("Day: 1..3", f"Day: 1..{k}")
    text = text.replace("HotelReservation:\n    max: 2", f"HotelReservation:\n    max: {k}")
    names = [f"hr{day}" for day in range(1, k + 1)]
    text += f"  count: any(len(l.reservations) == {k} for l in ReservationList)\n"
    text += "  pattern:\n    pre:\n"
    text += f"      rl:ReservationList: {{reservations: [{', '.join(names)}]}}\n"
    return text + "".join(f"      {name}:HotelReservation: {{day: {day}}}\n"
                          for day, name in enumerate(names, 1))


def regions(count: int) -> str:
    """Regions of five states. `tick` reaches them all, guards look at the neighbour, a join needs
    them all, and `never` asks for two regions in states that exclude each other."""
    lines = ["model: regions", "operations:", "  tick: {}", "  finish: {}", "  restart: {}"]
    lines += [f"  step{r}: {{}}" for r in range(count)]
    lines += ["machine:", "  initial: Running", "  states:", "    Done: {}", "    Running:",
              "      regions:"]
    for r in range(count):
        states = ", ".join(f"R{r}S{s}: {{}}" for s in range(5))
        lines.append(f"        R{r}: {{initial: R{r}S0, states: {{{states}}}}}")
    lines.append("  transitions:")
    for r in range(count):
        ahead = f", when: R{r - 1}S3 or R{r - 1}S4" if r else ""
        lines += [f"    r{r}-start: {{from: R{r}S0, event: step{r}, to: R{r}S1}}",
                  f"    r{r}-back: {{from: R{r}S1, event: step{r}, to: R{r}S0}}",
                  f"    r{r}-warm: {{from: R{r}S1, event: tick, to: R{r}S2}}",
                  f"    r{r}-follow: {{from: R{r}S2, event: step{r}{ahead}, to: R{r}S3}}",
                  f"    r{r}-end: {{from: R{r}S3, event: tick, to: R{r}S4}}"]
    last = count - 1
    ends = ", ".join(f"R{r}S4" for r in range(count))
    lines += [f"    never: {{from: R{last}S4, event: step{last}, when: R{last - 2}S0}}",
              f"    join: {{from: [{ends}], event: finish, to: Done}}",
              "    again: {from: Done, event: restart, to: Running}"]
    return "\n".join(lines) + "\n"


WIDE = """model: account
types: {Amount: {range: 1..1000000, samples: [20, 500, 100000]}}
variables: {balance: {type: 0..1000000, initial: 0}}
operations:
  deposit: {params: {amount: Amount}, ensures: {balance: balance + amount}}
  withdraw:
    params: {amount: Amount}
    requires: amount <= balance
    ensures: {balance: balance - amount}
goals: {rich: balance == 999480, odd: balance == 30}
"""


@dataclass
class Bench:
    prestate: Path
    folder: Path

    def measure(self, label: str, model: str, action: str, *flags: str) -> float:
        """Prints a row of the table, and returns the CPU seconds."""
        (self.folder / "model.yaml").write_text(model, encoding="utf-8")
        planner = {"name": "prestate", "type": "model", "figures": {"answer": ANSWER},
                   "command": command(self.prestate, action, "{file}", "--jobs", 1, *flags)}
        row: Json = run_bench(self.prestate, self.folder, {
            "limits": {"seconds": 3600}, "planners": [planner],
            "problems": [{"name": action, "sizes": [{"name": 1, "model": {"file": "model.yaml"}}]}],
        })["tasks"][0]
        answer = row["figures"]["answer"] if row["outcome"] == "solved" else row["outcome"]
        print(f"| {label} | {answer} | {row['cpu_seconds']:.2f} | {row['peak_megabytes']:.0f} |",
              flush=True)
        return float(row["cpu_seconds"])


def growing(bench: Bench) -> None:
    for goal, proved, found in (("count", (1, 2, 3, 4, 5, 20), 50), ("pattern", (8, 20), 20)):
        for k in proved:
            bench.measure(f"Hotel, a {goal} of {k}", growing_hotel(k), "preamble", "--goal", goal)
        bench.measure(f"Hotel, a {goal} of {found}, `--fast`", growing_hotel(found), "preamble",
                      "--goal", goal, "--fast")
    bench.measure("A balance with 50,001 values", WIDE, "preamble", "--goal", "rich")
    bench.measure("Suite of 10 regions of 5 states", regions(10), "generate")


def large(bench: Bench) -> None:
    small = (MODELS / "files.yaml").read_text(encoding="utf-8")
    wide = (MODELS / "files-large.yaml").read_text(encoding="utf-8")
    bench.measure("Suite of `files.yaml`", small, "generate")
    bench.measure("The same with `--max Entry=4`", small, "generate", "--max", "Entry=4")
    bench.measure("`files-large.yaml`, `--cover operations`", wide, "generate",
                  "--cover", "operations")
    bench.measure("Suite of `files-large.yaml`", wide, "generate", "--allow-unknown")
    hotel = re.sub(r"max: \d+", "max: 100", (MODELS / "hotel.yaml").read_text(encoding="utf-8"))
    bench.measure("Hotel with 100 of each class, `--cover operations`", hotel, "generate",
                  "--cover", "operations")


def compiled(bench: Bench, model: str, stem: str) -> None:
    done = subprocess.run([bench.prestate, "generate", MODELS / model, "--emit", "c", "-o", stem],
                          cwd=bench.folder, capture_output=True, text=True, check=True)
    calls = int(re.findall(r"(\d+) steps", done.stdout)[-1])
    tests, scenarios = (bench.folder / stem / f"{stem}_{end}" for end in ("test.c", "scenarios.h"))
    lines = (tests.read_bytes() + scenarios.read_bytes()).count(b"\n")
    compiler = os.spawnlp(os.P_NOWAIT, "cc", "cc", "-c", str(tests), "-o", f"{tests}.o")
    _, status, usage = os.wait4(compiler, 0)
    if status != 0:
        sys.exit(f"the tests of {model} do not compile")
    print(f"| Compiling the C tests of `{model}` | {lines / calls:.1f} lines a call |",
          f"{usage.ru_utime + usage.ru_stime:.2f} | {usage.ru_maxrss / 1024:.0f} |")


def beside_peer(bench: Bench) -> None:
    hotel = (MODELS / "hotel.yaml").read_text(encoding="utf-8")
    ours = bench.measure("Suite of the hotel", hotel, "generate")
    if not os.environ.get("FAST_DOWNWARD"):
        print("\nFAST_DOWNWARD is not set, so there is no comparison with Fast Downward.")
        return
    theirs = bench.measure("The same, by Fast Downward", hotel, "generate", "--planner", BY_PEER)
    print(f"\nThe hotel's suite is {theirs / ours:.0f} times faster than by one run of Fast "
          "Downward (blind A*) for each target.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, default=Path("build/prestate"))
    prestate = parser.parse_args().prestate.resolve()
    print("| Task | Answer | CPU seconds | MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(prestate, Path(folder))
        large(bench)
        growing(bench)
        compiled(bench, "hotel.yaml", "hotel")
        compiled(bench, "files.yaml", "fs")
        beside_peer(bench)


if __name__ == "__main__":
    main()
