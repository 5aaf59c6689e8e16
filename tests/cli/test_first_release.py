"""What was written for release 0.1.0, or by it, still works whole.

The files of first-release/ come from a build of commit d9dd3c4, and are never made anew. Only the
name of a temporary folder was taken out, and the keys of peak memory, which a brief run may lack.
Adapters of that time are in tests/adapters/released, and generated files in written-by-0.1.0."""
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from driver import PRESTATE, ROOT, prestate, prestate_json

KEPT = ROOT / "tests" / "cli" / "first-release"
SCRIPT = [json.loads(line) for line in (KEPT / "script.jsonl").read_text().splitlines()]
TASK = ["domain.pddl", "problem.pddl"]


@pytest.fixture(autouse=True)
def in_folder_of_that_time(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests" / "cli" / "small", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(shutil.copytree(KEPT, tmp_path, dirs_exist_ok=True))


def shape(value, path=""):
    """Every key that leads to something, with the kind of that."""
    if isinstance(value, dict):
        return set().union(*(shape(inner, f"{path}.{key}") for key, inner in value.items()))
    if isinstance(value, list):
        return set().union(*(shape(inner, f"{path}[]") for inner in value))
    kinds = {bool: "flag", str: "text", int: "number", float: "number"}
    return set() if value is None else {f"{path}:{kinds[type(value)]}"}


def test_every_option_is_still_there():
    for command, options in json.loads(Path("options.json").read_text()).items():
        known = re.findall(r"--[\w-]+", prestate(command, "--help").stdout)
        assert set(options.split()) <= set(known), command


@pytest.mark.parametrize("line", SCRIPT, ids=lambda line: line["command"])
def test_a_script_gets_the_same_exit_codes_and_keys(line):
    answer = prestate_json(*shlex.split(line["command"]), expect=line["exit"])
    assert set(line["keys"].split()) <= shape(answer)


@pytest.mark.parametrize("name", ["contracts", "adt", "machine"])
def test_a_model_has_the_same_states_and_calls(name):
    graph = prestate_json("graph", f"{name}.yaml")
    assert [graph["states"], graph["transitions"]] == json.loads(
        Path("graphs.json").read_text())[name]


def test_a_benchmark_resumes_with_its_results():
    before = json.loads(Path("timed/results.json").read_text())
    assert "0 runs performed, 2 resumed" in prestate("bench", "timed.yaml", "-o", "timed").stdout
    assert json.loads(Path("timed/results.json").read_text())["runs"] == before["runs"]


def test_a_campaign_keeps_its_answers():
    before = json.loads(Path("walks/results.json").read_text())
    after = prestate_json("campaign", "walks.yaml", "-o", "walks", "--changed", expect=1)
    assert (after["planned"], after["reused"]) == (0, before["planned"])
    assert after["counts"] == before["counts"]


def test_a_cache_of_mutants_is_used():
    [cached] = Path("cache").iterdir()
    written = cached.stat()
    done = prestate("optimality", *TASK, "--planner", "builtin:optimal", "--select", "mutants",
                    "--cache", "cache")
    assert done.stderr == "" and list(Path("cache").iterdir()) == [cached]
    assert (cached.stat().st_ino, cached.stat().st_mtime) == (written.st_ino, written.st_mtime)


def test_a_finding_repeats():
    done = subprocess.run(["sh", "finding/repeat.sh"], env={**os.environ, "PRESTATE": PRESTATE},
                          capture_output=True, text=True)
    assert done.returncode == 1 and "not-optimal" in done.stdout, done.stderr
