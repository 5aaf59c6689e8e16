"""The presets, against stand-ins that end as the real programs were seen to."""
from pathlib import Path

import pytest
from driver import MODELS, prestate, prestate_json

EXPLORED = "Completely explored state space -- no solution!\nSearch stopped."
NOT_FOUND = "INFO Search time: 0.00\nWARNING No solution could be found\nINFO Peak memory: 9 KB"
EXHAUSTED = f"INFO No operators left. Task unsolvable.\n{NOT_FOUND}"
PROVEN = "best first search space empty! problem proven unsolvable."


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "FAST_DOWNWARD", "PYPERPLAN", "FF", "LPG":
        monkeypatch.setenv(name, "./planner")


def stand_in(script):
    Path("planner").write_text(f"#!/bin/sh\n{script}\n")
    Path("planner").chmod(0o755)


def task(goal="(there)", precondition="(here)"):
    Path("d.pddl").write_text(f"""(define (domain d) (:predicates (here) (there))
        (:action go :precondition {precondition} :effect (there)))""")
    Path("p.pddl").write_text(f"(define (problem p) (:domain d) (:init (here)) (:goal {goal}))")
    return ["optimality", "d.pddl", "p.pddl", "--no-folders", "--relations=cheaper-plan"]


@pytest.mark.parametrize("planner, output, code, outcome", [
    ("fast-downward", EXPLORED, 12, "unsolvable"),
    ("fast-downward:astar(my_algorithm())", EXPLORED, 12, "unsolvable"),
    ("fast-downward:ehc(ff())", "No solution - FAILED", 12, "gave-up"),
    ("fast-downward:ehc(ff())", "Initial state is a dead end, no solution", 11, "unsolvable"),
    ("fast-downward:astar(lmcut(), bound = 1)", EXPLORED, 12, "gave-up"),
    ("fast-downward:eager_greedy([cg()])", EXPLORED, 12, "gave-up"),
    ("fast-downward:eager(single(ff(), pref_only=true))", EXPLORED, 12, "gave-up"),
    ("fast-downward:seq-sat-fdss-1", EXPLORED, 12, "gave-up"),
    ("./planner {domain} {problem}", "No solution - FAILED", 12, "gave-up"),
    ("pyperplan", EXHAUSTED, 0, "unsolvable"),
    ("pyperplan:-s ehs -H hff", NOT_FOUND, 0, "gave-up"),
    ("pyperplan:-s gbf -H hffpo", EXHAUSTED, 0, "gave-up"),
    ("ff", PROVEN, 0, "unsolvable"),
    ("ff", "this is not an ADL problem!\n cannot be handled by this version.", 1, "unsupported"),
    ("ff:-s 2", PROVEN, 0, "gave-up"),
    ("lpg", "Goals can not be reached.\nPlease try to run with -inst", 1, "gave-up"),
])
def test_only_a_complete_search_claims_that_there_is_no_plan(planner, output, code, outcome):
    stand_in(f"echo '{output}'; exit {code}")
    result = prestate_json(*task(), "--planner", planner, expect=(1, 3))
    assert result["outcome"] == outcome


def test_an_incomplete_search_leaves_a_preamble_unknown():
    stand_in("echo 'No solution - FAILED'; exit 12")
    done = prestate("preamble", MODELS / "robot.yaml", "--goal", "warned-in-forbidden-region",
                    "--planner", "fast-downward:ehc(ff())", expect=3)
    assert "nreachable" not in done.stdout


def test_a_portfolio_is_told_its_time():
    stand_in("""[ "$1 $2 $3" = '--overall-time-limit 31 --alias' ] || exit 36; echo '(go)' >$6""")
    prestate(*task(), "--planner", "fast-downward:seq-opt-fdss-1", "--planner-time-limit", 30)


@pytest.mark.parametrize("planner, output, code", [
    ("ff", "ff: found legal plan as follows\n\nstep ", 0),
    ("lpg", "LPG: goal can be simplified to TRUE. The empty plan solves it", 1),
])
def test_the_empty_plan_is_an_answer_right_or_wrong(planner, output, code):
    stand_in(f"echo '{output}'; exit {code}")
    assert prestate_json(*task("(here)"), "--planner", planner)["source_cost"] == 0
    assert prestate_json(*task(), "--planner", planner, expect=1)["verdict"] == "invalid-plan"


def test_metric_ff_gets_a_search_that_needs_no_metric():
    stand_in("""[ "$5 $6" = '-s 0' ] && exec echo 'step 0: GO'
                echo 'Error! Optimization criterion not established.'; exit 1""")
    assert prestate_json(*task(), "--planner", "ff")["verdict"] == "optimal"
    assert "try -s 0" in prestate(*task(), "--planner", "ff:-s 3", expect=3).stdout
