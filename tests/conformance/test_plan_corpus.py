"""The planner on the corpus: the small cases, and the competition tasks whose optimum is known."""
import csv
import os
import subprocess

import pytest
from driver import CORPUS, prestate, prestate_json

IPC = CORPUS / "ipc"
VAL = os.environ.get("VAL")


def rows_of(table):
    with open(table, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


CASES = [row for row in rows_of(CORPUS / "pddl-cases" / "expected.tsv")
         if not row["expected"].startswith("error")]
OPTIMAL = [row for row in rows_of(IPC / "optimal.tsv")
           if row["cost"] or row["cost_by_pattern_databases"]]
SATISFICING = [row for row in rows_of(IPC / "satisficing.tsv") if row["cost"]]


@pytest.mark.parametrize("row", CASES, ids=lambda row: row["case"])
def test_every_configuration_solves_the_case(row):
    task = [CORPUS / "pddl-cases" / row["case"] / name for name in ("domain.pddl", "problem.pddl")]
    for flags in [[], *(["--heuristic", name] for name in ("blind", "hmax", "lmcut", "pdb"))]:
        result = prestate_json("plan", *task, *flags, expect=(0, 1))
        assert str(result["cost"] if result["optimal"] else result["status"]) == row["expected"]
    prestate("plan", *task, "--fast", expect=1 if row["expected"] == "unsolvable" else 0)


@pytest.mark.parametrize("row", OPTIMAL, ids=lambda row: row["problem"])
def test_the_optimal_cost_is_the_known_one(row):
    optimum = int(row["cost"] or row["cost_by_pattern_databases"])
    seconds, codes = (60, 0) if row["cost"] else (3, (0, 3))
    result = prestate_json("plan", IPC / row["domain"], IPC / row["problem"],
                           "--time-limit", seconds, expect=codes)
    assert result["lower_bound"] <= optimum <= result.get("upper_bound", optimum)
    assert result["status"] == "unknown" or (result["cost"], result["optimal"]) == (optimum, True)


@pytest.mark.skipif(not VAL, reason="VAL does not name the Validate program")
@pytest.mark.parametrize("table, row", [("optimal", row) for row in OPTIMAL[::4] if row["cost"]] +
                         [("satisficing", row) for row in SATISFICING[::3]],
                         ids=lambda value: value["problem"] if isinstance(value, dict) else value)
def test_val_accepts_a_sample_of_plans(table, row, tmp_path):
    task = [IPC / row["domain"], IPC / row["problem"]]
    prestate("plan", *task, "-o", tmp_path / "plan", *(["--fast"] * (table == "satisficing")))
    verdict = subprocess.run([VAL, *task, tmp_path / "plan"], capture_output=True, text=True,
                             timeout=120)
    assert "Plan valid" in verdict.stdout, verdict.stdout + verdict.stderr
