import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from driver import PRESTATE, ROOT, prestate, prestate_json

MOCK = ROOT / "tests" / "support" / "mock_planner.py"


def task(folder):
    return [ROOT / "tests" / folder / name for name in ("domain.pddl", "problem.pddl")]


DELIVERY = task("mtcore/delivery")  # costs 13 at best; the plan with the fewest steps costs 20
ONLY_SOURCE = ["--relations", "cheaper-plan"]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRESTATE", PRESTATE)


def mock(fault):
    note = Path("note").absolute()
    return f"'{sys.executable}' -S '{MOCK}' {fault} {{domain}} {{problem}} {{plan}} '{note}'"


def check(planner, *words, files=DELIVERY, expect=0):
    return prestate_json("optimality", *files, "--planner", planner, *words, expect=expect)


def assert_nothing_is_left():
    *ids, folder = Path("note").read_text().split(maxsplit=2)
    for process in ids:
        status = Path(f"/proc/{process}/stat")
        assert not status.exists() or ") Z" in status.read_text()
    assert not Path(folder).exists()


@pytest.mark.parametrize("name", ["optimal", "blind", "hmax", "lmcut", "pdb"])
@pytest.mark.parametrize("folder", ["mtcore/delivery", "pddl/cases/reopen-closed-state",
                                    "pddl/cases/derived-stratified-negation",
                                    "pddl/cases/effects-read-old-state"])
def test_our_optimal_planners_pass(name, folder):
    result = check(f"builtin:{name}", files=task(folder))
    assert (result["verdict"], result["violations"]) == ("optimal", [])
    assert {follow_up["outcome"] for follow_up in result["follow_ups"]} == {"solved"}


def test_a_sound_outside_planner_passes_every_relation():
    result = check(mock("none"))
    assert (result["verdict"], result["source_cost"]) == ("optimal", 13)
    assert {follow_up["relation"] for follow_up in result["follow_ups"]} == {
        "reachable-state", "suffix", "renaming", "irrelevant-objects", "scaled-costs",
        "weakened-goal", "added-action"}
    assert not Path("prestate-findings").exists()


@pytest.mark.parametrize("fault, verdict, outcome, code", [
    ("crashes", "no-answer", "crash", 3),
    ("fails", "no-answer", "crash", 3),
    ("is-silent", "no-answer", "gave-up", 3),
    ("refuses", "no-answer", "unsupported", 3),
    ("denies", "incomplete", "unsolvable", 1),
    ("skips-a-step", "invalid-plan", "invalid-plan", 1),
    ("counts-steps", "not-optimal", "solved", 1),
    ("chatters", "optimal", "solved", 0),
    ("prints-like-ff", "optimal", "solved", 0),
    ("improves", "optimal", "solved", 0),
])
def test_each_fault_gets_its_verdict(fault, verdict, outcome, code):
    Path("sas_plan").write_text("(left over)")
    result = check(mock(fault), *ONLY_SOURCE, expect=code)
    assert (result["verdict"], result["outcome"]) == (verdict, outcome)


@pytest.mark.parametrize("output, code, outcome", [
    ("Time limit reached.\nNo solution found.", 0, "time-out"),
    ("MemoryError\nexpanded 9 states\nno solution", 1, "out-of-memory"),
    ("No solution found within 5 seconds", 0, "gave-up"),
    ("Unsolvable states pruned: 0\nKilled", 137, "crash"),
    ("time limit: 60 s\nassertion failed", 1, "crash"),
    ("time limit: 60 s\nthe task is unsolvable", 0, "unsolvable"),
])
def test_only_a_finished_search_claims_that_there_is_no_plan(output, code, outcome):
    Path("says.sh").write_text(f"echo '{output}'; exit {code}")
    result = check("sh says.sh {domain} {problem}", expect=1 if outcome == "unsolvable" else 3)
    assert result["outcome"] == outcome


def test_a_missing_jar_is_a_planner_that_cannot_be_started():
    Path("java").write_text('#!/bin/sh\necho "Error: Unable to access jarfile $2"\nexit 1\n')
    Path("java").chmod(0o755)
    done = prestate("optimality", *DELIVERY, "--planner", "enhsp",
                    env={**os.environ, "PATH": str(Path.cwd()), "ENHSP": ""}, expect=4)
    assert "enhsp.jar (set ENHSP to its path)" in done.stderr


def test_what_a_planner_prints_cannot_drive_the_terminal():
    output = prestate("optimality", *DELIVERY, "--planner", mock("fails"), expect=3).stdout
    assert "failed with exit code 1: error: index  [2J out of range" in output


def test_a_printed_cost_is_not_believed():
    done = prestate("optimality", *DELIVERY, "--planner", mock("lies-about-cost"), *ONLY_SOURCE)
    assert "says that its plan costs 1, but it costs 13" in done.stderr


def test_an_old_plan_fails_the_follow_ups():
    result = check(mock("keeps-old-plan"), "--relations", "suffix", expect=1)
    assert result["verdict"] == "invalid-plan"
    assert {violation["wrong_answer"] for violation in result["violations"]} == {"follow-up"}


def test_the_bait_catches_a_planner_that_counts_steps():
    result = check(mock("counts-steps"), "--relations", "added-action", expect=1)
    assert [(v["follow_up_cost"], v["better_cost"]) for v in result["violations"]] == [(21, 20)]


def test_no_plan_is_the_right_answer_where_there_is_none():
    result = check(mock("denies"), files=task("pddl/cases/unsolvable-only-with-deletes"))
    assert (result["verdict"], result["source_cost"]) == ("no-violation-found", None)


def test_a_flood_ends_at_the_time_limit():
    result = check(mock("floods"), "--time-limit", "0.3", "--memory-limit", "100", expect=3)
    assert (result["verdict"], result["outcome"]) == ("no-answer", "time-out")


def test_a_time_out_is_no_violation_and_leaves_nothing():
    result = check(mock("hangs-later"), "--relations", "renaming", "--planner-time-limit", "2")
    assert result["verdict"] == "no-violation-found"
    assert [follow_up["outcome"] for follow_up in result["follow_ups"]] == ["time-out"]
    assert_nothing_is_left()


def test_an_interruption_leaves_nothing():
    with subprocess.Popen([PRESTATE, "optimality", *DELIVERY, "--planner", mock("hangs")],
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        while not Path("note").exists() and run.poll() is None:
            time.sleep(0.01)
        run.send_signal(signal.SIGINT)
    assert run.returncode == -signal.SIGINT
    assert_nothing_is_left()


@pytest.mark.parametrize("selection", ["mutants", "bfs-first", "bfs-random", "random-walk"])
def test_the_papers_selections_use_the_relation_alone(selection):
    words = ["--select", selection, "--follow-ups", "12"]
    assert check("builtin:optimal", *words)["verdict"] == "no-violation-found"
    result = check("builtin:f3-h1", *words, "--jobs", "1", expect=1)
    assert result == check("builtin:f3-h1", *words, "--jobs", "3", expect=1)
    for violation in result["violations"]:
        assert violation["relation"] == "reachable-state"
        assert violation["prefix_cost"] + violation["follow_up_cost"] < result["source_cost"]


def test_scores_are_cached_with_a_format_number():
    words = ["builtin:f3-h1", "--select", "mutants", "--cache", "cache"]
    fresh = check(*words, expect=1)
    file, = Path("cache").iterdir()
    stored = json.loads(file.read_text())
    blank = {**stored, "caught": [0] * len(stored["caught"])}
    assert stored["format"] == 1 and check(*words, expect=1) == fresh
    file.write_text(json.dumps(blank))
    assert check(*words, expect=(0, 1))["follow_ups"] != fresh["follow_ups"]
    file.write_text(json.dumps({**blank, "format": 2}))
    assert check(*words, expect=1) == fresh


def test_a_finding_is_a_folder_that_proves_and_repeats_it():
    result = check("builtin:f3-h1", "-o", "my findings", expect=1)
    assert {violation["relation"] for violation in result["violations"]} > {"reachable-state"}
    for violation in result["violations"]:
        folder = Path(violation["folder"])
        assert json.loads((folder / "finding.json").read_text())["format"] == 1
        blamed = violation["wrong_answer"]
        prefix = "" if blamed == "source" else "follow-up-"
        files = [folder / f"{prefix}domain.pddl", folder / f"{prefix}problem.pddl"]
        costs = [prestate_json("validate", *files, folder / name)["cost"]
                 for name in (f"better-{blamed}.plan", f"{blamed}.plan")]
        assert violation["better_cost"] == costs[0] < costs[1]
        again = subprocess.run(["sh", folder / "repeat.sh"], capture_output=True, text=True)
        assert again.returncode == 1 and violation["message"] in again.stdout


def test_shrinking_keeps_the_finding():
    shrunk = check("builtin:f3-h1", "--shrink", expect=1)["shrunk"]
    assert shrunk["goals"] == 1 and shrunk["objects"] < 6 and shrunk["facts"] < 10
    files = [Path(shrunk["folder"]) / name for name in ("domain.pddl", "problem.pddl")]
    assert check("builtin:f3-h1", files=files, expect=1)["verdict"] == "not-optimal"


def test_a_preset_finds_its_program_through_the_environment():
    script = Path("driver")
    script.write_text('#!/bin/sh\necho "error: $5 $6"\nexit 34\n')
    script.chmod(0o755)
    words = ["optimality", *DELIVERY, "--planner", "fast-downward:astar(cegar(), bound=3)"]
    done = prestate(*words, env={**os.environ, "FAST_DOWNWARD": "./driver"}, expect=3)
    assert "not support the task's PDDL: error: --search astar(cegar(), bound=3)" in done.stdout
    done = prestate(*words, env={**os.environ, "FAST_DOWNWARD": "./absent"}, expect=4)
    assert "set FAST_DOWNWARD" in done.stderr


def test_a_misspelt_preset_of_enhsp_is_warned_of():
    done = prestate("optimality", *DELIVERY, "--planner", "enhsp:opt-hrmx",
                    env={**os.environ, "ENHSP": "./absent"}, expect=4)
    assert "did you mean 'opt-hrmax'?" in done.stderr


def test_a_plan_file_may_have_64_megabytes():
    def padded(size):
        Path("pad.sh").write_text(f'"$PRESTATE" plan $1 $2 -o $3; truncate -s {size} $3')
        return ["sh pad.sh {domain} {problem} {plan}", *ONLY_SOURCE]
    assert "is not a step" in check(*padded(64 << 20), "--no-folders", expect=1)["message"]
    assert "cannot be read" in check(*padded((64 << 20) + 1), expect=1)["message"]


@pytest.mark.parametrize("words, message", [
    ([], "needs --planner"),
    (["--planner", "builtin:lmcat"], "did you mean 'lmcut'?"),
    (["--planner", "solve"], "has no {problem}"),
    (["--planner", "solve {domain} {problem} > {plan}"], "without a shell"),
    (["--planner", "ff", "--relations", "sufix"], "did you mean 'suffix'?"),
    (["--planner", "ff", "--mutants", "f9-h1"], "--mutants cannot have 'f9-h1'"),
    (["--planner", "ff", "--detach"], "--detach needs --slurm"),
])
def test_bad_usage(words, message):
    assert message in prestate("optimality", *DELIVERY, *words, expect=2).stderr


def test_a_missing_slurm_is_the_environments_fault():
    done = prestate("optimality", *DELIVERY, "--planner", "builtin:optimal", "--slurm",
                    env={**os.environ, "PATH": "/nowhere"}, expect=4)
    assert "Slurm's squeue could not be started" in done.stderr


def test_the_study_keeps_its_figures_apart():
    study = prestate_json("mutation-study", *DELIVERY)
    caught = {name: curves["caught"] for name, curves in study["selections"].items()}
    assert study["optimal_cost"] == 13 and study["caught_with_cheaper_plans"] == pytest.approx(1)
    assert all(len(curve) == 60 and curve == sorted(curve) for curve in caught.values())
    assert caught["mutants"][3] > caught["random-walk"][3]
