import json
import subprocess
from pathlib import Path

import pytest
from driver import PRESTATE, ROOT, prestate, prestate_json

DELIVERY = [ROOT / "tests/mtcore/delivery" / name for name in ("domain.pddl", "problem.pddl")]
SOLVE = '"$PRESTATE" plan $1 $2 -o $3 || echo unsolvable'


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRESTATE", PRESTATE)


def script(text):
    Path("planner.sh").write_text(text)
    return "sh planner.sh {domain} {problem} {plan}"


def hunt(planner, *words, expect=0):
    return prestate_json("hunt", "--planner", planner, *words, expect=expect)


def test_our_planner_answers_tasks_of_every_origin():
    result = hunt("builtin:optimal", *DELIVERY, "--tasks", 100)
    assert (result["tasks"], result["answers"]["right"], result["findings"]) == (100, 100, [])
    assert all(result["origins"].values()) and not Path("prestate-findings").exists()


def test_a_finding_is_small_proves_itself_and_repeats():
    words = ["builtin:f3-h1", "--tasks", 60, "-o", "my findings"]
    result = hunt(*words, "--jobs", 1, expect=1)
    assert result == hunt(*words, "--jobs", 3, expect=1)
    finding, = result["findings"]
    folder, = Path("my findings").iterdir()
    assert (finding["kind"], finding["cause"], finding["shrunk"]) == ("not-optimal", [], True)
    files = [folder / "domain.pddl", folder / "problem.pddl"]
    assert sum(len(file.read_text().splitlines()) for file in files) == finding["lines"] <= 12
    costs = [prestate_json("validate", *files, folder / name)["cost"]
             for name in ("better-source.plan", "source.plan")]
    assert finding["optimal_cost"] == costs[0] < costs[1]
    assert json.loads((folder / "finding.json").read_text())["format"] == 1
    again = subprocess.run(["sh", folder / "repeat.sh"], capture_output=True, text=True)
    assert again.returncode == 1 and finding["message"] in again.stdout


def test_a_satisficing_planner_may_give_dearer_plans():
    assert hunt("builtin:f3-h1", "--tasks", 60, "--satisficing")["findings"] == []


def test_a_fault_is_traced_to_its_feature_which_is_then_avoided():
    planner = script(f"grep -q '(or)' $1 && kill -SEGV $$\n{SOLVE}")
    finding, = hunt(planner, "--tasks", 96, "--satisficing", expect=1)["findings"]
    assert (finding["kind"], finding["cause"]) == ("crash", ["empty-or"])
    assert finding["occurrences"] < 4


@pytest.mark.parametrize("words", ["costs are not supported", "Usage error occurred."])
def test_what_is_refused_is_no_finding_and_is_sent_no_more(words):
    planner = script(f"grep -q total-cost $1 && echo '{words}' && exit 1\n{SOLVE}")
    result = hunt(planner, "--tasks", 84, "--satisficing")
    assert result["dropped"] == ["costs"] and 4 <= result["answers"]["refused"] <= 8


@pytest.mark.parametrize("text, kind", [
    (f"{SOLVE}; sed -i 's/cost = 13/cost = 12/' $3", "wrong-cost"),
    (f"{SOLVE}; sed -i 1d $3", "invalid-plan"),
    ("echo unsolvable", "incomplete"),
    ("echo 'assertion failed'; exit 1", "crash"),
])
def test_each_kind_of_fault_on_a_task_as_given(text, kind):
    finding, = hunt(script(text), *DELIVERY, "--as-given", expect=1)["findings"]
    assert finding["kind"] == kind
    assert (Path(finding["folder"]) / "domain.pddl").read_text() == DELIVERY[0].read_text()


def test_a_crash_that_does_not_repeat_is_no_finding():
    planner = script(f"mkdir '{Path.cwd()}/once' && kill -KILL $$\n{SOLVE}")
    result = hunt(planner, "--tasks", 4)
    assert (result["answers"]["crash"], result["findings"]) == (1, [])


def test_a_time_out_is_no_finding():
    result = hunt(script("sleep 9"), "--tasks", 2, "--planner-time-limit", 0.05, expect=3)
    assert (result["answers"]["time-out"], result["findings"]) == (2, [])


def test_a_planner_that_never_answers_is_not_accused():
    done = prestate("hunt", "--planner", script("echo usage; exit 2"), "--satisficing", expect=3)
    assert "no task was answered: the planner failed with exit code 2: usage" in done.stderr


def test_a_task_that_is_too_large_is_cut_down():
    places = [f"p{number}" for number in range(40)]
    Path("d.pddl").write_text("(define (domain d) (:predicates (seen ?p))"
                              "(:action see :parameters (?p) :effect (seen ?p)))")
    Path("p.pddl").write_text(f"(define (problem p) (:domain d) (:objects {' '.join(places)})"
                              f"(:init) (:goal (and (seen {') (seen '.join(places)}))))")
    assert hunt("builtin:optimal", "d.pddl", "p.pddl", "--tasks", 36)["origins"]["given"] > 0


@pytest.mark.parametrize("words, message, code", [
    ([], "needs --planner", 2),
    (["--planner", "ff", "--as-given"], "needs a domain and a problem", 2),
    (["--planner", "ff", DELIVERY[1]], "a domain must come before", 2),
    (["--planner", "ff", DELIVERY[0]], "a problem must follow", 2),
    (["--planner", "ff", "--slurm", "--detach"], "cannot --detach", 2),
    (["--planner", "./absent {domain} {problem}"], "could not be started", 4),
])
def test_bad_usage(words, message, code):
    assert message in prestate("hunt", *words, expect=code).stderr
