"""--planner and --check-optimality on models."""
import sys
from pathlib import Path

import pytest
from driver import MODELS, PRESTATE, ROOT, prestate, prestate_json

ATM = MODELS / "atm.yaml"
FULL = [ATM, "--goal", "retained-when-full"]  # 8 calls, of which some can be repeated
FEW = [ATM, "--cover", "operations"]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRESTATE", PRESTATE)


def mock(fault):
    script = ROOT / "tests" / "support" / "mock_planner.py"
    files = "{domain} {problem} {plan}"
    return ["--planner", f"'{sys.executable}' -S '{script}' {fault} {files}"]


@pytest.mark.parametrize("model", ["atm", "hotel", "list", "robot"])
def test_our_preambles_pass_and_stay_the_same(model):
    checked = prestate_json("generate", MODELS / f"{model}.yaml", "--check-optimality")
    audit = checked.pop("optimality")
    assert (audit["verdict"], audit["violations"]) == ("optimal", []) and audit["follow_ups"] > 0
    assert checked == prestate_json("generate", MODELS / f"{model}.yaml", "--engine", "planner")


def test_an_outside_plan_is_shortest_only_once_checked():
    plain = prestate_json("preamble", *FULL, *mock("none"))
    checked = prestate_json("preamble", *FULL, *mock("none"), "--check-optimality")
    assert (len(plain["steps"]), plain["shortest"], checked["shortest"]) == (8, False, True)


def test_an_outside_planner_covers_the_same_targets():
    def statuses(*words):
        return [target["status"] for target in prestate_json("generate", *FEW, *words)["targets"]]
    assert statuses(*mock("none")) == statuses() != []


def test_padding_is_flagged_with_a_folder():
    result = prestate_json("preamble", *FULL, *mock("pads"), "--check-optimality", expect=1)
    assert (result["optimality"]["verdict"], result["shortest"]) == ("not-optimal", False)
    folder = Path(result["optimality"]["violations"][0]["folder"])
    files = [folder / name for name in ("domain.pddl", "problem.pddl", "better-source.plan")]
    assert prestate_json("validate", *files)["cost"] == 8 < result["cost"]


@pytest.mark.parametrize("fault, verdict", [("denies", "incomplete"),
                                            ("skips-a-step", "invalid-plan")])
def test_a_refuted_answer_does_not_cost_a_target(fault, verdict):
    done = prestate("generate", *FEW, *mock(fault), "--check-optimality", expect=1)
    assert f"Optimality of the planner: {verdict}" in done.stdout
    assert "0 unreachable, 0 unknown" in done.stdout


@pytest.mark.parametrize("fault, code, message", [
    ("refuses", 2, "does not support the task's PDDL: derived predicates are not supported"),
    ("skips-a-step", 1, "the planner gave an invalid plan: step 1"),
    ("crashes", 3, "warning: the planner was ended by signal 9"),
])
def test_a_planners_failure_is_said_plainly(fault, code, message):
    assert message in prestate("preamble", *FULL, *mock(fault), expect=code).stderr


def test_a_model_stands_for_the_two_files():
    one = prestate_json("optimality", *FULL, "--planner", "builtin:optimal")
    assert (one["verdict"], one["source_cost"]) == ("optimal", 8)
    every = prestate_json("optimality", ATM, "--planner", "builtin:f3-h2", "--no-folders", expect=1)
    assert every["verdict"] == "not-optimal" and len(every["targets"]) == 4
