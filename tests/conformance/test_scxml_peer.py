"""SCXML by difference against Qt's engine: the same states, and the same blocks in the same order.
SEEDS=N tries more charts."""
import json
import os
import random
import subprocess
import sys

from driver import CORPUS, ROOT, prestate
from random_scxml import EVENTS, Chart

SEEDS = int(os.environ.get("SEEDS", 250))
# Of transitions that conflict, W3C prefers that of the first leaf, and Qt the deepest.
DEEPEST = {"more-parallel/test3.scxml", "more-parallel/test6.scxml",
           "parallel+interrupt/test7.scxml", "parallel+interrupt/test21.scxml",
           "parallel+interrupt/test21b.scxml"}


def simulated(path, events):
    """As far as the model goes: a random chart may loop for ever, or flood its queue."""
    output = prestate("simulate", "--json", path, *events, expect=(0, 1, 2, 3)).stdout
    run = json.loads(output or "{}")
    if "initial" not in run:
        return []
    return [{"active": sorted(step["state"]["active"]),
             "logged": [action.removeprefix("cancel ") for action in step.get("actions", [])
                        if action.startswith("cancel ")]}
            for step in [{"state": run["initial"]}, *run["steps"]]]


def played_by_qt(scripts):
    done = subprocess.run([sys.executable, ROOT / "tests" / "support" / "qt_scxml.py"],
                          input=json.dumps(scripts), capture_output=True, text=True)
    runs = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(runs) == len(scripts), ("Qt stopped", scripts[len(runs)], done.stderr)
    return runs


def differences(scripts, compared):
    """The first step of each script at which Qt differs, and the number of steps compared."""
    ours = [(str(path), events, simulated(path, events)) for path, events in scripts]
    ours = [(path, events[:len(seen) - 1], seen) for path, events, seen in ours if seen]
    found = []
    for (path, events, seen), theirs in zip(ours, played_by_qt([run[:2] for run in ours])):
        theirs[0]["logged"] = []  # simulate lists no actions of the reset
        found += [(path, events[:i], a, b) for i, (a, b) in enumerate(zip(seen, theirs))
                  if any(a[key] != b[key] for key in compared)][:1]
    return found, sum(len(events) for _, events, _ in ours)


def test_random_charts(tmp_path):
    scripts = []
    for seed in range(SEEDS):
        chance = random.Random(seed)
        path = tmp_path / f"{seed}.scxml"
        path.write_text(Chart(chance).text())
        scripts.append((path, chance.choices(EVENTS, k=20)))
    found, steps = differences(scripts, ["active", "logged"])
    assert found == []
    assert steps > 10 * SEEDS


def test_the_scripts_of_the_corpus():
    scripts = []
    for path in sorted(CORPUS.glob("scxml/semantics/**/*.scxml")):
        script = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        scripts.append((path, [step["event"]["name"] for step in script["events"]]))
    found, steps = differences(scripts, ["active"])
    assert {os.path.relpath(path, CORPUS / "scxml" / "semantics") for path, *_ in found} <= DEEPEST
    assert steps > len(scripts)
