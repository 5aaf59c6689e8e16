"""Scenarios, run --for, stored failures, and how failures are told."""
import json
import shlex
import subprocess
import sys

import pytest

from driver import PRESTATE, ROOT, prestate, prestate_json

QUEUE = """
model: queue
otherwise: undefined
variables:
  items: {type: {seq: 0..9, max: 10}}
operations:
  put:
    params: {item: 0..9}
    ensures: {items: items + list(item)}
  take:
    requires: len(items) > 0
    ensures:
      items: items[1:]
    returns: items[0]
  size:
    returns: len(items)
"""
LAMP = """
  toggle:
    ensures: {lit: not lit}
"""
FILE = """
variables:
  bytes: {type: {seq: 0..1, max: 40}}
operations:
  append:
    ensures: {bytes: bytes + list(1)}
  chop:
    ensures: {bytes: "bytes[:-1]"}
  resize:
    params: {size: 0..40}
    ensures: {bytes: "(bytes + list(0 for i in range(40)))[:size]"}
"""
SYSTEM = ["--", sys.executable, "-S", ROOT / "tests/support/mock_ring.py"]
UNTIL_FOUND = ["--for", "2min", "--fail-fast"]


@pytest.fixture
def queue(tmp_path):
    (tmp_path / "queue.yaml").write_text(QUEUE)
    return tmp_path / "queue.yaml"


def calls(steps):
    return [(step["operation"], *step["args"].values()) for step in steps]


def scenarios(model):
    suite = prestate_json("generate", model, "--cover", "scenarios")
    return {test["name"]: calls(test["steps"]) for test in suite["tests"]}


def test_scenarios_fill_a_ring_that_has_wrapped(queue):
    result = prestate_json("run", queue, "--cover", "scenarios", *SYSTEM, "wrap", expect=1)
    assert [len(cause["example"]) for cause in result["causes"]] == [7]


def test_scenarios_cut_a_long_collection_short_and_extend_it_at_once(tmp_path):
    (tmp_path / "file.yaml").write_text(FILE)
    sizes = [[call[1] if call[0] == "resize" else None for call in made]
             for made in scenarios(tmp_path / "file.yaml").values()]
    triples = [triple for made in sizes for triple in zip(made, made[1:], made[2:])]
    assert sum(None not in (a, b, c) and 0 < b < min(a, c) - 16 for a, b, c in triples) >= 20


def test_an_edit_leaves_alone_the_scenarios_that_it_does_not_touch(queue):
    before = scenarios(queue)
    queue.write_text(QUEUE.replace("operations:\n", "operations:" + LAMP).replace(
        "variables:\n", "variables:\n  lit: {type: bool, initial: false}\n"))
    after = scenarios(queue)
    untouched = [name for name, made in after.items() if ("toggle",) not in made]
    assert untouched and all(after[name] == before[name] for name in untouched)


def test_failures_are_grouped_and_their_arguments_shrunk(queue):
    words = ["run", queue, "--cover", "scenarios", *SYSTEM, "size", "big-item"]
    result = prestate_json(*words, expect=1)
    assert sorted(calls(cause["example"]) for cause in result["causes"]) == [
        [("put", 0), ("put", 0), ("size",)], [("put", 7), ("take",)]]
    assert sum(len(cause["tests"]) for cause in result["causes"]) == result["failed"] > 2
    output = prestate(*words, expect=1).stdout
    assert output.count("FAILED") == 2 and "1. put(item=7)" in output
    assert not queue.with_suffix(".failures.json").exists()


def test_a_slow_system_is_shrunk_only_for_a_time(queue):
    queue.write_text(QUEUE.replace("max: 10", "max: 40"))
    words = ["run", queue, "--cover", "scenarios", "--fail-fast"]
    assert "shrunk to " in prestate(*words, *SYSTEM, "large", expect=1).stdout
    slowly = prestate(*words, "--reply-limit", 1, *SYSTEM, "large", "slow", expect=1)
    assert "shrunk in part, to " in slowly.stdout


def test_calls_that_were_not_shrunk_are_not_said_to_be_needed(queue):
    output = prestate("run", queue, "--cover", "scenarios", "--fail-fast", "--no-shrink", *SYSTEM,
                      "size", expect=1).stdout
    assert "calls, not shrunk:" in output and "it takes" not in output


def test_a_correct_system_is_walked_until_the_time_is_up(queue):
    result = prestate_json("run", queue, "--for", "1h", "--work-limit", 0.02, "--grow", *SYSTEM,
                           expect=3)
    assert result["failed"] == 0 and result["calls"] > 100


def test_a_failure_past_the_bounds_is_stored_and_tried_first(queue):
    output = prestate("run", queue, *UNTIL_FOUND, "--grow", *SYSTEM, "large", expect=1).stdout
    [stored] = json.loads(queue.with_suffix(".failures.json").read_text())["failures"]
    assert len(stored["calls"]) == 19
    assert "] (they part at index " in output
    repeat = shlex.split(output.split("repeat: ")[1].splitlines()[0])[1:]
    assert prestate(*repeat, expect=1).stdout.endswith("0 passed, 1 failed\n")

    few = ["--cover", "operations"]
    assert prestate_json("run", queue, *few, *SYSTEM, "large", expect=1)["calls"] > 19
    assert prestate_json("run", queue, *few, *SYSTEM)["tests"][0]["name"] == stored["name"]
    prestate("generate", queue, *few, "--emit", "pytest", "-o", queue.parent / "out")
    assert f"def test_{stored['name']}(" in (queue.parent / "out/test_queue.py").read_text()


def test_fingerprints_lead_through_a_combination_lock(queue):
    result = prestate_json("run", queue, *UNTIL_FOUND, *SYSTEM, "lock", expect=1)
    assert [call[1] for call in calls(result["causes"][0]["example"])[:-1]] == [3, 1, 4, 1, 5, 9]


def test_a_failure_is_printed_before_the_run_ends(queue):
    words = [PRESTATE, "run", queue, "--for", "10min", *SYSTEM, "size"]
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, text=True) as run:
        assert any(line.startswith("FAILED") for line in run.stdout)
        assert run.poll() is None
        run.terminate()


def test_stored_failures_that_do_not_fit(queue):
    store = queue.with_suffix(".failures.json")
    store.write_text('{"format": 1, "failures": [{"name": "old", "model": "queue",\n'
                     '"calls": ["put(1)", "peek"]}]}')
    assert "failures.json:2:21: warning" in prestate("generate", queue, "--cover", "none").stderr
    store.write_text('{"failures": [{"name": "old"}]}')
    assert "'calls'" in prestate("run", queue, *UNTIL_FOUND, *SYSTEM, expect=2).stderr
    assert store.read_text() == '{"failures": [{"name": "old"}]}'


def test_scenarios_pass_the_widest_integers(tmp_path):
    (tmp_path / "cell.yaml").write_text("variables: {held: {type: int, initial: 0}}\n"
                                        "operations: {put: {params: {n: int}, ensures: {held: n}}}")
    passed = {call[1] for made in scenarios(tmp_path / "cell.yaml").values() for call in made}
    assert {-2 ** 63, 2 ** 63 - 1} <= passed


@pytest.mark.parametrize("flags, words", [
    (["--for", "soon"], "takes a duration"), (["--grow"], "goes with --for"),
    (["--for", "1s", "--random", 2], "--random does not go")])
def test_bad_usage(queue, flags, words):
    assert words in prestate("run", queue, *flags, *SYSTEM, expect=2).stderr
