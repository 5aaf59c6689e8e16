"""--cover complete: what is promised, and of which adapters."""
import sys

import pytest
from driver import prestate, prestate_json

TOGGLE = """digraph { __start0 -> off
  off -> on [label="press / click"]; on -> off [label="press / click"]
  off -> off [label="look / dark"]; on -> on [label="look / light"] }"""
# Its third state is dark like the first, but sticks.
STICKY = """import json, sys
for line in sys.stdin:
    request, reply = json.loads(line), {"ok": True}
    if request["do"] == "reset":
        presses = 0
    elif request["do"] == "observe":
        reply["state"] = {}
    elif request["operation"] == "press":
        presses, reply["result"] = min(presses + 1, 2), "click"
    elif request["operation"] == "look":
        reply["result"] = "light" if presses == 1 else "dark"
    print(json.dumps(reply), flush=True)
"""
COUNTER = """variables: {n: {type: 0..%d, initial: 0, hidden: %s}}
operations: {up: {ensures: {n: "(n + 1) %% %d"}}, zero: {ensures: {n: 0}}}"""
FILES = """classes: {File: {max: 2, attributes: {dirty: bool}}}
operations:
  open: {post: {"f:File": {dirty: false}}, returns: f}
  write: {params: {f: File}, post: {f: {dirty: true}}}
  close: {params: {f: File}, pre: {f: {dirty: false}}, delete: [f]}"""


@pytest.fixture
def write(tmp_path):
    def written(text, name="model"):
        (tmp_path / name).write_text(text)
        return tmp_path / name
    return written


def promises(model, *words, expect=0):
    suite = prestate_json("generate", model, "--cover", "complete", *words, expect=expect)
    return {target["name"].removeprefix("every fault of a system of up to "): target["status"]
            for target in suite["targets"]}


def test_a_system_with_an_extra_state_is_caught_by_its_answers(write):
    model = write(TOGGLE)
    assert promises(model, "--extra-states", 1) == {"3 states": "covered"}
    right = STICKY.replace("min(presses + 1, 2)", "1 - presses")
    for system, code in (right, 0), (STICKY, 1):
        done = prestate("run", model, "--cover", "complete", "--extra-states", 1, "--",
                        sys.executable, write(system, "system.py"), expect=code)
    assert "light" in done.stdout and "dark" in done.stdout


def test_states_that_answer_alike_need_an_adapter_that_reports_them(write):
    assert promises(write(COUNTER % (3, "false", 4))) == {
        "4 states that reports its state and actions": "covered"}


def test_states_that_nothing_tells_apart_count_as_extra_ones(write):
    assert promises(write(COUNTER % (3, "true", 4))) == {"4 states": "covered"}
    done = prestate("generate", write(COUNTER % (99, "true", 100)), "--cover", "complete")
    assert "tests can tell only 1 of the model's 100 states" in done.stderr


def test_calls_take_the_objects_that_their_test_has_made(write):
    suite = prestate_json("generate", write(FILES), "--cover", "complete", "--extra-states", 1)
    steps = [step for test in suite["tests"] for step in test["steps"]]
    assert {(step["operation"], step["refused"]) for step in steps} == {
        ("open", False), ("write", False), ("close", False), ("close", True)}


def test_what_cannot_be_afforded_is_unknown(write):
    found = promises(write(TOGGLE), "--extra-states", 1, "--work-limit", 1e-6, expect=3)
    assert set(found.values()) == {"unknown"}


def test_it_goes_with_other_criteria_but_is_not_among_all(write, tmp_path):
    model = write(TOGGLE)
    prestate("report", model, "--cover", "default,complete", "-o", tmp_path / "report.html")
    prestate("generate", model, "--cover", "complete", "--emit", "pytest", "-o", tmp_path / "out")
    assert "add --cover complete" in prestate("generate", model, "--cover", "all",
                                              "--extra-states", 1, expect=2).stderr
