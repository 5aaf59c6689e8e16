"""What `check` finds, and what it admits that it cannot decide."""
import json

import pytest

from driver import MODELS, prestate, prestate_json

EXPECTED = json.loads((MODELS / "expected.json").read_text())


@pytest.fixture
def model(tmp_path):
    def write(text):
        path = tmp_path / "model.yaml"
        path.write_text("model: m\n" + text)
        return path
    return write


def findings(path, kind, *flags, expect=0):
    result = prestate_json("check", path, *flags, expect=expect)
    return [finding for finding in result["findings"] if finding["kind"] == kind]


def operations(finding):
    return [step["operation"] for step in finding["steps"]]


@pytest.mark.parametrize("name", ["list", "robot", "atm"])
def test_examples_have_the_expected_states_and_unreachable_goals(name):
    result = prestate_json("check", MODELS / f"{name}.yaml")
    checked, = result["models"]
    assert (checked["explored"], checked["complete"]) == (EXPECTED[name]["states"], True)
    assert result["counts"]["operations"] == len(EXPECTED[name]["operations"])
    assert {f["name"] for f in result["findings"] if f["kind"] == "unreachable"} == {
        goal for goal, length in EXPECTED[name]["goals"].items() if length is None}


def test_counts_bounds_and_arguments_are_printed(model):
    counts = prestate_json("check", MODELS / "hotel.yaml", "--effort", 0)["counts"]
    assert counts == {"states": 0, "operations": 7, "classes": 5}
    text = prestate("check", model("""
variables: {n: {type: 0..5, initial: 0}}
operations: {pay: {params: {amount: 0..1000}, requires: amount < 500}}
""")).stdout
    assert "n: 0..5" in text and "pay(amount): 0, 1, 499, 500, 501, 999, 1000 (of 0..1000)" in text


COUNTER = """
variables: {n: {type: 0..9, initial: 0}}
operations:
  jump: {cost: 5, requires: n < 6, ensures: {n: n + 4}}
  step: {requires: n < 9, ensures: {n: n + 1}}
"""


def test_a_broken_invariant_comes_with_the_cheapest_way(model):
    path = model(COUNTER + "invariants: {small: n < 4, natural: n >= 0}")
    broken, = findings(path, "broken-invariant", expect=1)
    assert (broken["name"], broken["shortest"]) == ("small", True)
    assert operations(broken) == ["step"] * 4
    done = prestate("check", path, expect=1)
    assert "4. step" in done.stdout and "Invariants that hold\n  natural" in done.stdout
    assert "model.yaml:7:" in done.stderr


def test_a_fault_comes_with_its_way_and_its_call(model):
    fault, = findings(model(COUNTER + "  ask: {returns: 6 // (2 - n)}"), "fault", expect=1)
    assert "division by zero" in fault["message"] and fault["line"] == 7
    assert (operations(fault), fault["call"]["operation"]) == (["step", "step"], "ask")


def test_a_call_outside_the_bounds_has_no_faults(model):
    assert findings(model("""
variables:
  size: {type: 0..2, initial: 0}
  full: {params: {i: 1..2}, type: bool, initial: false}
operations: {push: {ensures: {full(size + 1): true, size: size + 1}}}
"""), "fault") == []


def test_a_fault_at_reset_is_found(model):
    fault, = findings(model("""
operations: {}
machine:
  initial: A
  states: {A: {}, B: {}}
  transitions: {ping: {from: A, to: B}, pong: {from: B, to: A}}
"""), "fault", expect=1)
    assert "ping -> pong -> ping" in fault["message"]


def test_dead_ends_and_operations_that_are_never_callable_are_warnings(model):
    path = model(COUNTER + """\
  never: {requires: n > 9}
  beyond: {requires: n == 0, ensures: {n: n + 10}}
""")
    never, beyond = findings(path, "never-callable")
    assert never["name"] == "never" and "n would be 10" in beyond["message"]
    end, = findings(path, "dead-end")
    assert end["steps"][-1]["state"]["variables"] == {"n": 9}


MACHINE = """
operations: {go: {params: {k: 0..9}}}
machine:
  initial: A
  states: {A: {}, End: {kind: final}}
  transitions:
    high: {from: A, event: go, when: k > 6, to: End}
    low: {from: A, event: go, when: %s, to: End}
    rest: {from: A, event: go, when: else}
"""


def test_overlapping_guards_have_a_witness(model):
    overlap, = findings(model(MACHINE % "k < 8"), "overlapping-guards")
    assert "'high' and 'low'" in overlap["message"] and overlap["call"]["args"] == {"k": 7}


def test_neither_else_nor_a_final_state_is_a_finding(model):
    assert prestate_json("check", model(MACHINE % "k < 3"))["findings"] == []


def test_an_ambiguous_contract_has_a_witness(model):
    ambiguous, = findings(model("""
classes: {Job: {attributes: {urgent: bool}}}
operations:
  add: {params: {flag: bool}, post: {"job:Job": {urgent: flag}}}
  take: {pre: {"job:Job": {}}, delete: [job]}
"""), "ambiguous")
    assert [step["args"]["flag"] for step in ambiguous["steps"]] == [False, True]
    assert "(job = job1) and (job = job2)" in ambiguous["message"]


def test_beyond_the_exploration_the_planner_decides(model):
    result = prestate_json("check", model("""
variables:
  n: {type: 0..40, initial: 0}
  noise: {params: {i: 1..500}, type: bool, initial: false}
operations:
  flip: {params: {k: 1..200}, ensures: {noise(k): true}}
  step: {requires: n < 30, ensures: {n: n + 1}}
  late: {requires: n == 30}
  never: {requires: n == 31}
invariants: {early: n < 25, bounded: n <= 30}
"""), expect=1)
    checked, = result["models"]
    broken, never = result["findings"]
    assert not checked["complete"] and checked["holding"] == ["bounded"]
    assert (operations(broken), never["name"]) == (["step"] * 25, "never")
    assert "not explored" in checked["undecided"][0]


def test_an_invariant_that_stays_open_is_not_said_to_hold():
    result = prestate_json("check", MODELS / "hotel.yaml", "--time-limit", 0.001, expect=3)
    checked, = result["models"]
    assert checked["holding"] == [] and "committed-lists-are-empty" in checked["undecided"][0]


def test_a_state_with_too_many_calls_ends_the_exploration(model):
    path = model("operations: {f: {params: {a: 0..255, b: 0..255, c: 0..15}}}")
    done = prestate("graph", path, "--json", expect=3)
    assert "work limit" in done.stderr and not json.loads(done.stdout)["complete"]
