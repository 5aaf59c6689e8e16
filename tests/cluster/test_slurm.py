import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from driver import PRESTATE, ROOT, prestate, prestate_json

TASK = [ROOT / "tests/mtcore/delivery" / name for name in ("domain.pddl", "problem.pddl")]
MOCK = f"'{sys.executable}' '{ROOT}/tests/support/mock_planner.py'"
CHECK = ["optimality", *TASK, "--no-folders", "--planner"]
COUNTS_STEPS = [*CHECK, f"{MOCK} counts-steps {{domain}} {{problem}} {{plan}}"]


def left_in(folder):
    return [path for path in Path(folder).iterdir() if path.suffix in (".job", ".result")]


def test_the_outcome_is_that_of_a_local_run(slurm):
    here = prestate_json(*COUNTS_STEPS, expect=1)
    assert len(here["follow_ups"]) > 4, "more than one array holds"
    there = prestate_json(*COUNTS_STEPS, "--slurm", "--slurm-folder", "100% shared", "--partition",
                          "usual", "--account", "lab", expect=1)
    assert there == here
    assert left_in("100% shared") == []


def test_a_detached_run_is_collected_later_and_not_submitted_twice(slurm):
    words = [*CHECK, "builtin:f3-h1", "--relations", "reachable-state"]
    for _ in range(2):
        done = prestate(*words, "--slurm", "--detach", "--partition", "closed", expect=3)
        assert "left 1 run to Slurm" in done.stderr
    task, = slurm.tasks()
    slurm("scontrol", "update", f"JobId={task}", "Partition=usual")
    slurm.wait_until(lambda: not slurm.tasks())
    assert prestate_json(*words, "--slurm", "--detach", expect=3)["outstanding"] == 4
    slurm.wait_until(lambda: not slurm.tasks())
    assert prestate_json(*words, "--slurm", "--detach", expect=1) == prestate_json(*words, expect=1)
    assert list(Path("prestate-jobs").iterdir()) == []


def test_a_cancelled_and_a_requeued_job_are_run_again(slurm):
    starts = Path("starts").absolute()
    starts.touch()
    Path("slow.sh").write_text(f'echo >> "{starts}"\n'
                               f'[ "$(wc -l < "{starts}")" -gt 2 ] || sleep 600\n'
                               f'"{PRESTATE}" plan "$1" "$2" -o "$3"')
    with subprocess.Popen([PRESTATE, *CHECK, "sh slow.sh {domain} {problem} {plan}", "--json",
                           "--relations=cheaper-plan", "--slurm"], stdout=subprocess.PIPE) as run:
        slurm.wait_until(lambda: len(starts.read_text()) == 1)
        slurm("scancel", *slurm.tasks())
        slurm.wait_until(lambda: len(starts.read_text()) == 2)
        task, = slurm.tasks("R")
        slurm("scontrol", "requeue", task)
        slurm.wait_until(lambda: slurm.tasks("PD"))
        slurm("scontrol", "update", f"JobId={task}", "StartTime=now")  # it would rest two minutes
        assert json.load(run.stdout)["verdict"] == "optimal"
    assert len(starts.read_text()) == 3


def test_what_slurm_refuses_is_reported(slurm):
    done = prestate(*COUNTS_STEPS, "--slurm", "--partition", "absent", expect=4)
    assert "sbatch exited with code 1" in done.stderr and "partition" in done.stderr


def test_a_benchmark_has_the_outcomes_of_a_local_one(slurm):
    files = {"domain": str(TASK[0]), "problem": str(TASK[1])}
    Path("bench.yaml").write_text(json.dumps({
        "runs": 2,
        "limits": {"seconds": 3},
        "planners": [
            {"name": "ours", "command": "builtin:optimal", "figures": {"states": r"(\d+) states"}},
            {"name": "crash", "command": f"{MOCK} crashes {{domain}} {{problem}} {{plan}}"},
            {"name": "echo", "command": "echo {size}", "type": "script", "solved": "two"},
            {"name": "sleep", "command": "sleep 600", "type": "script"}],
        "problems": [{"name": "delivery", "sizes": [
            {"name": "2", "pddl": files, "script": {"size": {"text": "two"}}}]}]}))

    def outcomes(*words, expect=0):
        result = prestate_json("bench", "bench.yaml", "--jobs", 4, *words, expect=expect)
        return [(run["planner"], run["outcome"], run["cost"], run["figures"])
                for run in result["runs"]]

    assert outcomes("-o", "there", "--slurm", "--detach", expect=3) == []
    here = outcomes("-o", "here")
    assert outcomes("-o", "there", "--slurm") == here
    assert sorted({outcome for _, outcome, _, _ in here}) == ["crash", "solved", "time-out"]
    assert len(here) == 8 and left_in("prestate-jobs") == []


def test_a_hunt_has_the_findings_of_a_local_one(slurm):
    words = ["hunt", "--planner", "builtin:f3-h1", "--tasks", 12, "--no-folders"]
    assert prestate_json(*words, "--slurm", expect=1) == prestate_json(*words, expect=1)


def write_benchmark(runs=2, **limits):
    files = {"domain": str(TASK[0]), "problem": str(TASK[1])}
    Path("bench.yaml").write_text(json.dumps({
        "runs": runs, "limits": limits,
        "planners": [{"name": "ours", "command": "builtin:optimal"}],
        "problems": [{"name": "delivery", "sizes": [{"name": "2", "pddl": files}]}]}))
    return ["bench", "bench.yaml", "--slurm"]


def cancel_all(slurm):
    slurm("scancel", "--me")
    slurm.wait_until(lambda: not slurm.tasks())


@pytest.mark.parametrize("name, value", [("SQUEUE_PARTITION", "usual"), ("SQUEUE_STATES", "R")])
def test_the_users_filters_do_not_hide_our_jobs(slurm, name, value):
    for _ in range(2):
        prestate(*write_benchmark(), "--detach", "--partition", "closed", expect=3,
                 env={**os.environ, name: value})
    assert len(slurm.tasks()) == 2 and len(list(Path("prestate-jobs").glob("*.keys"))) == 1
    cancel_all(slurm)


@pytest.mark.parametrize("megabytes, words, asked", [
    (4096, [], "4224M"), (4096, ["--sbatch=--mem-per-cpu=100"], "100M"), (9000, [], "0")])
def test_the_memory_limit_is_asked_for(slurm, megabytes, words, asked):
    done = prestate(*write_benchmark(1, megabytes=megabytes), "--detach", "--partition", "closed",
                    *words, expect=3)
    assert slurm("squeue", "--noheader", "--format=%m") == [asked]
    assert ("no node has 9000 MB" in done.stderr) == (megabytes == 9000)
    cancel_all(slurm)


def test_this_machines_memory_is_not_asked_of_a_node(slurm):
    done = prestate(*CHECK, "builtin:optimal", "--slurm", "--detach", "--partition", "closed",
                    expect=3)
    assert slurm("squeue", "--noheader", "--format=%m") == ["0"] and "MB" not in done.stderr
    cancel_all(slurm)


def test_a_held_job_is_explained_while_it_waits(slurm):
    with subprocess.Popen([PRESTATE, *write_benchmark(1), "--sbatch=--hold"], text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        assert "JobHeldUser" in run.stderr.readline()
        slurm("scontrol", "release", *slurm.tasks())
        assert "JobHeldUser" not in run.stderr.read()
    assert run.returncode == 0


def limited_to(most):
    """A site's limit needs an accounting database, so this sbatch keeps it in Slurm's words."""
    Path("bin").mkdir()
    Path("bin/sbatch").write_text(f"""#!/bin/sh
        for word; do case $word in --array=0-*) last=${{word#*0-}};; esac; done
        [ $(($(squeue --array --noheader | wc -l) + last)) -lt {most} ] &&
            exec {shutil.which("sbatch")} "$@"
        echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1""")
    Path("bin/sbatch").chmod(0o755)
    return {**os.environ, "PATH": f"{Path('bin').absolute()}:{os.environ['PATH']}"}


def test_runs_are_submitted_as_a_sites_limit_allows(slurm):
    done = prestate(*write_benchmark(7), "--json", env=limited_to(3))
    assert json.loads(done.stdout)["performed"] == 7 and "takes no more jobs" in done.stderr


def test_a_limit_that_lets_nothing_in_is_reported(slurm):
    slurm.wait_until(lambda: not slurm.tasks())
    assert "QOSMaxSubmit" in prestate(*write_benchmark(), env=limited_to(0), expect=4).stderr
