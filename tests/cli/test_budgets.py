"""Every command stops at small limits on large inputs, and keeps what it has finished.

`make test` tries a few shapes of input, and `make test-limits` all of them."""
import json
import os
import re
import resource
import sys

import pytest
from driver import ROOT, SANITIZED, prestate, prestate_json

sys.path.append(str(ROOT / "tools" / "bench"))
from shapes import SHAPES  # noqa: E402

IS_THOROUGH = "ALL_LIMITS" in os.environ
USUALLY = ["flags", "events", "nested-for", "pictlt", "gripper"]
LIMITS = {"work": ["--work-limit", "0.001"],
          "memory": ["--memory-limit", "50", "--work-limit", "0.5"]}
RUNS = [(name, command, limit) for name, shape in SHAPES.items() for command in shape.commands
        for limit in LIMITS
        if "optimality" not in command or limit == "memory"  # a planner under test counts no work
        if IS_THOROUGH or (name in USUALLY and limit == "work" and "report" not in command)]
# What has all that it needs within these limits. Every other run must stop at them.
FINISHED = {
    "work": {"enum": "check graph preamble compile"},
    "memory": {"flags": "preamble", "ops": "check graph preamble compile",
               "counter": "check generate graph preamble compile report",
               "machine": "check graph preamble", "events": "check graph preamble compile",
               "regions": "preamble", "objects": "preamble compile", "initobj": "preamble compile",
               "stack": "preamble", "array": "check tour graph preamble compile",
               "params": "generate preamble", "cases": "preamble compile", "gripper": "ground",
               "enum": "check generate tour graph preamble compile report"}}
DEAR = "all(all(a + b >= x for a in 1..100000) for b in 1..100000)"


def cap_time():
    seconds = 120 if SANITIZED else 20
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def run(folder, name, size, words, expect=0):
    SHAPES[name].write(folder, size)
    return prestate(*words, "-j1", cwd=folder, expect=expect, preexec_fn=cap_time)


@pytest.mark.parametrize("name, command, limit", RUNS)
def test_a_small_limit_is_kept(name, command, limit, tmp_path):
    shape = SHAPES[name]
    words = [*shape.words(command), *LIMITS[limit]]
    short = "tour" if "tour" in words else words[0]
    if (name, short) == ("params", "compile"):
        assert "combinations" in run(tmp_path, name, 100 * shape.size, words, 2).stderr
        return
    is_finished = short in FINISHED[limit].get(name, "").split()
    done = run(tmp_path, name, 100 * shape.size, words, expect=0 if is_finished else 3)
    if short == "compile":  # half a task is of no use
        assert (tmp_path / "out" / "domain.pddl").exists() == is_finished
        return
    assert "gave up: " not in done.stderr, "it did not stop in good order"
    if short == "report":
        assert (tmp_path / "out" / "r.html").read_text().endswith("</html>\n")
    else:
        assert done.stdout
        assert "--emit" not in words or (tmp_path / "out" / "m_test.c").exists()


def write_counter(folder, more):
    (folder / "m").write_text("variables: {x: {type: 0..3, initial: 0}}\noperations:\n"
                              "  inc: {requires: x < 3, ensures: {x: x + 1}}\n" + more)


def run_abandoning(folder, *words):
    done = prestate(*words, "--work-limit", "0.1", cwd=folder, expect=3, preexec_fn=cap_time)
    assert "single evaluation" in done.stderr and "gave up: " not in done.stderr
    return done.stdout


def test_what_comes_before_an_endless_call_is_written(tmp_path):
    write_counter(tmp_path, f"  dear: {{requires: 'x == 2 and {DEAR}'}}\n")
    suite = json.loads(run_abandoning(tmp_path, "generate", "m", "--json"))
    statuses = {target["name"]: target["status"] for target in suite["targets"]}
    assert statuses["operation inc"] == "covered" and statuses["operation dear"] == "unknown"
    assert "cut off after 2 states" in run_abandoning(tmp_path, "graph", "m")
    assert "x = 2" in run_abandoning(tmp_path, "simulate", "m", "inc", "inc", "dear")
    assert "Unknown" in run_abandoning(tmp_path, "preamble", "m", "--operation", "dear")


def test_an_endless_invariant_neither_holds_nor_breaks(tmp_path):
    write_counter(tmp_path, f"invariants: {{dear: 'x != 2 or {DEAR}'}}\n")
    check = json.loads(run_abandoning(tmp_path, "check", "m", "--json"))
    assert not check["findings"] and not check["models"][0]["holding"]
    assert any("'dear'" in question for question in check["models"][0]["undecided"])
    assert "inc" in run_abandoning(tmp_path, "generate", "m")
    assert "x = 2" in run_abandoning(tmp_path, "graph", "m")


def test_states_that_multiply_are_explored_in_little_memory(tmp_path):
    done = run(tmp_path, "regions", 100, "check m --memory-limit 200".split())
    assert "up to the work limit" in done.stdout


def test_a_tour_shows_that_many_variables_are_kept(tmp_path):
    SHAPES["flags"].write(tmp_path, 60)
    suite = prestate_json("generate", tmp_path / "m", "--style", "tour")
    assert len(suite["tests"]) <= 5
    assert {target["status"] for target in suite["targets"]} == {"covered"}


def test_the_tests_that_fit_the_memory_are_written(tmp_path):
    done = run(tmp_path, "flags", 300, "generate m --emit c -o out --memory-limit 30".split(), 3)
    assert "too many targets for the memory limit" in done.stderr
    count = int(re.search(r"m: (\d+) test", done.stdout)[1])
    assert count > 0 and "set0" in (tmp_path / "out" / "m_test.c").read_text()


def test_one_test_shows_that_many_variables_are_kept(tmp_path):
    SHAPES["flags"].write(tmp_path, 30)
    tests = prestate_json("generate", tmp_path / "m", "--cover", "effects")["tests"]
    calls = [[step["operation"] for step in test["steps"]] for test in tests]
    assert len(tests) <= 30
    assert len({(early, late) for test in calls for i, late in enumerate(test)
                for early in test[:i]}) == 30 * 29


def test_seats_that_differ_are_still_told_apart(tmp_path):
    (tmp_path / "m").write_text("""
classes: {Seat: {max: 4, attributes: {taken: bool}}, Guest: {max: 1, links: {likes: Seat}}}
objects: {a:Seat: {taken: false}, b:Seat: {taken: false}, c:Seat: {taken: false}}
operations:
  book: {pre: {s:Seat: {taken: false}}, post: {s: {taken: true}}}
  arrive: {params: {s: Seat}, post: {g:Guest: {likes: s}}}
""")
    prestate("simulate", tmp_path / "m", "book", "book", "book")
    done = prestate("simulate", tmp_path / "m", "arrive(seat3)", "book", expect=1)
    assert "different outcomes" in done.stdout + done.stderr
