"""Every reader and emitter at a large but usual size, and at ten times that."""
import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path

import large_files as large
from bench_command import Json, command, rows_by_task, run_bench

GROWTH = 10


@dataclass
class Case:
    what: str
    make: large.Maker
    size: int
    unit: str
    words: str  # names of the maker's files, and `out`, stand for paths; {hundreds} is of the size


CASES = [
    Case("YAML machine", large.yaml_machine, 1000, "states", "simulate model"),
    Case("YAML contracts", large.yaml_operations, 1000, "operations", "simulate model"),
    Case("SCXML", large.scxml, 1000, "states", "simulate model"),
    Case("GraphWalker JSON", large.graphwalker_json, 1000, "states", "simulate model"),
    Case("GraphML", large.graphml, 1000, "states", "simulate model"),
    Case("XMI machine", large.uml_machine, 2, "MB", "simulate model"),
    Case("XMI machines", large.uml_machines, 100, "machines", "check model --effort 0"),
    Case("XMI classes with OCL", large.uml_classes, 500, "classes", "simulate model"),
    Case("Henshin rules", lambda size: large.henshin(size, 3), 500, "rules",
         "simulate model --start start"),
    Case("Henshin instance", lambda size: large.henshin(1, size), 1000, "objects",
         "simulate model --start start"),
    Case("PDDL problem and plan", large.corridor, 10000, "steps", "validate domain problem plan"),
    Case("PDDL domain and plan", large.pddl_actions, 10000, "actions",
         "validate domain problem plan"),
    Case("PICT model", large.pict_parameters, 100, "parameters",
         "combine model --strength 1 --effort 0"),
    Case("PICT rows", large.pict_rows, 10000, "rows", "combine model --measure rows"),
    Case("Campaign", large.campaign_cases, 1000, "cases", "campaign model --list"),
    Case("Benchmark, and its results", large.bench_sizes, 1000, "sizes",
         "bench model --planner one -o out"),
    Case("To YAML", large.yaml_machine, 1000, "states", "compile model --to yaml -o out"),
    Case("To PDDL", large.yaml_machine, 1000, "states", "compile model -o out"),
    Case("Contracts to PDDL", large.yaml_operations, 1000, "operations", "compile model -o out"),
    Case("To a plan", large.corridor, 10000, "steps", "plan domain problem -o out"),
    Case("To DOT, states", large.yaml_machine, 1000, "states", "graph model"),
    Case("To DOT, machine", large.yaml_machine, 1000, "states", "graph model --view machine"),
    Case("To a suite", large.yaml_machine, 1000, "states", "generate model --cover transitions"),
    *(Case(f"To tests in {name}", lambda size: large.yaml_machine(100), 10000, "steps",
           f"generate model --cover none --random {{hundreds}} --emit {name.lower()} -o out")
      for name in ("C", "pytest", "JUnit", "Markdown", "JSON")),
    Case("To a report", large.yaml_machine, 1000, "states",
         "report model --cover none -o out"),
]


def planner_for(prestate: Path, folder: Path, case: Case, size: int) -> Json:
    folder.mkdir()
    files = case.make(size)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    verb, *rest = case.words.format(hundreds=size // 100).split()
    words = [folder / word if word in files or word == "out" else word for word in rest]
    return {"name": str(size), "type": "run", "command": command(prestate, verb, *words, "-j1")}


def cell(row: Json) -> str:
    if row["outcome"] != "solved":
        return str(row["outcome"])
    return f"{row['cpu_seconds']:.2f} s, {row['peak_megabytes']:.0f} MB"


def measure(prestate: Path, folder: Path, case: Case, seconds: int) -> str:
    sizes = (case.size, GROWTH * case.size)
    results = run_bench(prestate, folder, {
        "limits": {"seconds": seconds, "megabytes": 3000},
        "planners": [planner_for(prestate, folder / str(size), case, size) for size in sizes],
        "problems": [{"name": "large", "sizes": [{"name": "one", "run": {"n": {"text": "1"}}}]}]})
    usual, tenfold = (rows_by_task(results)["large", "one"][str(size)] for size in sizes)
    return f"| {case.what} | {case.size:,} {case.unit} | {cell(usual)} | {cell(tenfold)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, default=Path("build/prestate"))
    parser.add_argument("--only", default="", help="the rows with this in their name")
    parser.add_argument("--seconds", type=int, default=120, help="for one run")
    arguments = parser.parse_args()
    print("| What | Usual size | There | At ten times that |\n|---|---|---|---|")
    for case in CASES:
        if arguments.only in case.what:
            with tempfile.TemporaryDirectory() as folder:
                print(measure(arguments.prestate.resolve(), Path(folder), case, arguments.seconds),
                      flush=True)


if __name__ == "__main__":
    main()
