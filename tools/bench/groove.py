"""Prestate, Fast Downward and GROOVE on the same contract models, run by `prestate bench`.

suite    the blocks world, the 8-puzzle and logistics, as Florijn compared them
hotel    Table 1 of Schnelte and Güldali: preambles of 4 to 8 calls as the hotel grows
explore  whole state spaces, which must have the same size for Prestate and for GROOVE

The peers' paths come from FAST_DOWNWARD and GROOVE. The results stay in the folder.
"""
import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from bench_command import Json, command, rows_by_task

MODELS = Path(__file__).resolve().parents[2] / "models"
SUITE = MODELS / "bench" / "suite"
PEERS = {"downward": "FAST_DOWNWARD", "downward-ff": "FAST_DOWNWARD", "groove": "GROOVE"}
EXPLORING_LIMITS = {"seconds": 1800, "megabytes": 8192}  # GROOVE needs some 4 GB for the hotel


class Comparison:
    def __init__(self, prestate: Path, folder: Path, resumes: bool) -> None:
        self.prestate, self.folder = prestate, folder
        self.restart = [] if resumes else ["--restart"]
        self.definition = (SUITE / "bench.yaml").read_text(encoding="utf-8")

    def compile(self, name: str, text: str, formats: list[str], *options: str) -> None:
        model = self.folder / f"{name}.yaml"
        model.write_text(text, encoding="utf-8")
        for to in formats:
            subprocess.run([self.prestate, "compile", model, "--to", to, "-o", self.folder / name,
                            *options], check=True, stdout=subprocess.DEVNULL)

    def run(self, name: str, definition: str, planners: list[str]) -> Json:
        """With those of the planners that are here."""
        file = self.folder / f"{name}.yaml"
        file.write_text(definition, encoding="utf-8")
        chosen = [f"--planner={planner}" for planner in planners
                  if planner not in PEERS or os.environ.get(PEERS[planner])]
        done = subprocess.run([self.prestate, "bench", file, "--json", *self.restart, *chosen],
                              stdout=subprocess.PIPE, check=True)
        results: Json = json.loads(done.stdout)
        return results

    def suite(self) -> None:
        for model in sorted(set(SUITE.glob("*.yaml")) - {SUITE / "bench.yaml"}):
            self.compile(model.stem, model.read_text(encoding="utf-8"), ["pddl", "groove"],
                         "--goal", "done")
        print_table(self.run("suite", self.definition, ["prestate", *PEERS]))

    def hotel(self) -> None:
        sizes = []
        for days in range(1, 6):
            name = f"hotel-{days}"
            self.compile(name, hotel_with_prestate(days), ["pddl", "groove"], "--goal", "prestate",
                         "--range", f"Day=1..{days}", "--max", f"HotelReservation={days}")
            sizes.append({"name": days, "graph": {"grammar": f"{name}/model.gps"}, "pddl": {
                "domain": f"{name}/domain.pddl", "problem": f"{name}/problem.pddl"}})
        definition = self.definition.partition("\nproblems:")[0]
        definition += "\nproblems: " + json.dumps([{"name": "reservations", "sizes": sizes}])
        print_table(self.run("growing", definition, ["prestate", *PEERS]))

    def explore(self) -> None:
        problems = []
        for model in [SUITE / "blocks-4.yaml", SUITE / "blocks-6.yaml", MODELS / "hotel.yaml"]:
            name = f"whole-{model.stem}"
            self.compile(name, without_conditions(model.read_text(encoding="utf-8")), ["groove"])
            problems.append({"name": model.stem, "sizes": [{"name": "all", "both": {
                "model": f"{name}.yaml", "grammar": f"{name}/model.gps"}}]})
        planners = [
            {"name": "prestate", "type": "both", "figures": {"states": r'"states": (\d+)'},
             "command": command(self.prestate, "graph", "{model}", "--json")},
            {"name": "groove", "type": "both", "figures": {"states": r"States: +(\d+)"},
             "command": command("java", "-Xmx6g", "-XX:+UseSerialGC",
                                "-Dcom.sun.xml.bind.v2.bytecode.ClassTailor.noOptimize=true",
                                "-jar", os.environ.get("GROOVE", "Generator.jar"), "{grammar}")}]
        results = self.run("explore", json.dumps({
            "name": "Whole state spaces", "jobs": 1, "limits": EXPLORING_LIMITS,
            "planners": planners, "problems": problems}), ["prestate", "groove"])
        print_table(results)
        for (problem, _), row in rows_by_task(results).items():
            if "groove" in row:
                compare_explorations(problem, row["prestate"], row["groove"])


def without_conditions(model: str) -> str:
    """GROOVE would test goals and invariants in every state, which the others are not asked to."""
    return model.partition("\ninvariants:")[0].partition("\ngoals:")[0] + "\n"


def hotel_with_prestate(days: int) -> str:
    """Its goal is a list with a reservation on each day."""
    pre: Json = {f"r{day}:HotelReservation": {"day": day} for day in range(1, days + 1)}
    names = [key.partition(":")[0] for key in pre]
    pre["list:ReservationList"] = {"reservations": names}
    hotel = without_conditions((MODELS / "hotel.yaml").read_text(encoding="utf-8"))
    return f"{hotel}goals: {json.dumps({'prestate': {'pre': pre}})}\n"


def compare_explorations(problem: str, ours: Json, theirs: Json) -> None:
    if ours["figures"]["states"] != theirs["figures"].get("states"):
        sys.exit(f"{problem}: GROOVE does not count the states that we do")
    print(f"{problem}: the same states, in 1/{theirs['cpu_seconds'] / ours['cpu_seconds']:.0f}"
          " of GROOVE's CPU time")


def cell(row: Json | None) -> str:
    if row is None:
        return ""
    if row["outcome"] != "solved":
        return f"{row['outcome']} after {row['cpu_seconds']:.0f} s"
    steps = "" if row["cost"] is None else f"{row['cost']} steps, "
    return f"{steps}{int(row['figures']['states']):,} states, {row['cpu_seconds']:.2f} s"


def print_table(results: Json) -> None:
    planners = list(dict.fromkeys(row["planner"] for row in results["tasks"]))
    print(f"\n| Problem | Size | {' | '.join(planners)} |\n|---|--:|{'--:|' * len(planners)}")
    for (problem, size), row in rows_by_task(results).items():
        print(f"| {problem} | {size} | {' | '.join(cell(row.get(name)) for name in planners)} |")
    print(f"\nTimes are CPU seconds. All results are in {results['results']}", flush=True)


def main() -> None:
    parts = {"suite": Comparison.suite, "hotel": Comparison.hotel, "explore": Comparison.explore}
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--prestate", type=Path, required=True)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--resume", action="store_true", help="keep the runs that are finished")
    options = parser.parse_args()
    for variable in sorted(set(PEERS.values())):
        if os.environ.get(variable):
            os.environ[variable] = os.path.abspath(os.environ[variable])
        else:
            print(f"{variable} is not set, so that peer is left out")
    options.folder.mkdir(parents=True, exist_ok=True)
    comparison = Comparison(options.prestate.resolve(), options.folder.resolve(), options.resume)
    for name in options.only or parts:
        parts[name](comparison)


if __name__ == "__main__":
    main()
