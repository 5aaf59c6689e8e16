"""Small tasks, each aimed at a fault that PDDL readers and planners are prone to."""
import csv

import pytest
from driver import ROOT, prestate, prestate_json

CASES = ROOT / "tests" / "pddl" / "cases"
with open(CASES / "expected.tsv", encoding="utf-8") as table:
    EXPECTED = {row["case"]: row["expected"] for row in csv.DictReader(table, delimiter="\t")}


@pytest.mark.parametrize("case", EXPECTED)
def test_case(case, tmp_path):
    files = [CASES / case / "domain.pddl", CASES / case / "problem.pddl"]
    expected = EXPECTED[case]
    if expected.startswith("error:"):
        _, name, line, word = expected.split(":")
        first = prestate("plan", *files, expect=2).stderr.splitlines()[0]
        place, message = first.split(": error: ")
        assert place.startswith(f"{CASES / case / name}:{line}:")
        assert word in message
    elif expected == "unsolvable":
        assert prestate_json("plan", *files, expect=1)["status"] == "unsolvable"
    else:
        result = prestate_json("plan", *files, "-o", tmp_path / "plan")
        assert (result["cost"], result["optimal"]) == (int(expected), True)
        assert prestate_json("validate", *files, tmp_path / "plan")["cost"] == int(expected)
