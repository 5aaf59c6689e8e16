"""The solver, as the commands show it."""
import os

import pytest
from driver import MODELS, prestate, prestate_json

BANK = MODELS / "bank.yaml"


@pytest.fixture
def model(tmp_path):
    def write(text):
        path = tmp_path / "model.yaml"
        path.write_text(text, encoding="utf-8")
        return path
    return write


@pytest.mark.parametrize("goal, cost", [("odd-sums", 2), ("frozen", 5), ("at-the-limit", 6),
                                        ("full", 10), ("two-frozen", 10)])
def test_the_banks_preambles_are_proved_shortest(goal, cost):
    result = prestate_json("preamble", BANK, "--goal", goal)
    assert (result["cost"], result["shortest"]) == (cost, True)


@pytest.mark.parametrize("goal", ["past-the-limit", "frozen-and-poor"])
def test_the_banks_impossible_goals_are_refuted(goal):
    assert prestate_json("preamble", BANK, "--goal", goal, expect=1)["status"] == "unreachable"


def test_the_right_angle_is_small_and_the_same_on_every_run():
    words = "preamble", MODELS / "triangle.yaml", "--operation", "classify.right"
    assert prestate_json(*words)["call"]["args"] == {"a": 3, "b": 4, "c": 5}
    assert prestate(*words).stdout == prestate(*words).stdout


def test_text_is_solved_for(model):
    path = model("""
variables: {users: {type: {map: [string, {string: '[a-z]+@[a-z]+[.](com|org)', max: 20}]}}}
operations:
  register:
    params: {name: string, mail: {string: '[a-z]+@[a-z]+[.](com|org)', max: 20}}
    requires: name.startswith('z') and name[1:].upper() == 'ED' and mail.endswith('g')
    ensures: {"users[name]": mail}
""")
    result = prestate_json("preamble", path, "--where", "len(users) > 0")
    assert result["steps"][0]["args"] == {"name": "zed", "mail": "a@a.org"}


@pytest.mark.parametrize("where", ["even % 2 == 1", "2 * half != even", "low > high"])
def test_invariants_are_inferred(model, where):
    path = model("""
types: {Wide: 0..1000000000}
variables:
  even: {type: Wide, initial: 0}
  half: {type: Wide, initial: 0}
  low: {type: Wide, initial: 0}
  high: {type: Wide, initial: 0}
operations:
  add: {params: {n: 1..1000}, ensures: {even: even + 2 * n, half: half + n, high: high + n}}
  follow: {params: {n: 1..1000}, requires: low + n <= high, ensures: {low: low + n}}
""")
    assert prestate_json("preamble", path, "--where", where, expect=1)["status"] == "unreachable"


def test_a_fault_behind_an_odd_value_is_reported_instead_of_a_proof(model):
    path = model("""
variables: {x: {type: 0..1000000, initial: 1}, y: {type: 0..9, initial: 0}}
operations:
  put: {params: {n: 0..1000000}, ensures: {x: n}}
  divide: {requires: 3 * x == 370371, ensures: {y: 1 // (x - 123457)}}
""")
    for words in ("preamble", path, "--where", "y == 1"), ("check", path):
        done = prestate(*words, expect=1)
        assert "division by zero" in done.stdout + done.stderr
        assert "put(123457)" in done.stdout + done.stderr


def test_mutants_are_killed_or_proved_equivalent(model):
    path = model("""
variables: {x: {type: 0..1000000, initial: 0}}
operations:
  put: {params: {n: 0..1000000}, requires: n % 7 == 3, ensures: {x: n}}
  get: {returns: 1 if 2 * x >= 654321 else 0}
""")
    suite = prestate_json("generate", path, "--cover", "mutants")
    assert not suite.get("undecided")
    assert {target["status"] for target in suite["targets"]} <= {"covered", "unreachable"}


def test_a_model_too_wide_to_tabulate_compiles_along_its_preamble(model, tmp_path):
    path = model("""
variables:
  x: {type: 0..20000, initial: 0}
  y: {type: 0..20000, initial: 0}
  z: {type: 0..9000000, initial: 0}
operations:
  grow: {params: {n: 1..1000}, ensures: {x: x + n, y: y + 1}}
  mix: {ensures: {z: 3 * x + y}}
""")
    cost = prestate_json("preamble", path, "--where", "z == 1234")["cost"]
    prestate("compile", path, "--where", "z == 1234", "-o", tmp_path / "task")
    domain, problem = tmp_path / "task" / "domain.pddl", tmp_path / "task" / "problem.pddl"
    assert "a preamble passes through" in domain.read_text()
    assert prestate_json("plan", domain, problem)["cost"] == cost == 2


def test_without_z3_the_rest_still_works():
    env = {**os.environ, "PRESTATE_Z3": "/absent/libz3.so"}
    words = "preamble", MODELS / "triangle.yaml", "--operation", "classify.right"
    assert "the solver needs Z3" in prestate(*words, env=env, expect=3).stderr
    assert "the solver needs Z3" in prestate(*words, "--engine", "solver", env=env, expect=2).stderr


def test_a_task_has_the_argument_that_its_goal_needs_where_boundary_values_would_not_do(tmp_path):
    (tmp_path / "m.yaml").write_text("""
variables: {done: {type: bool, initial: false}}
operations: {enter: {params: {n: 0..9999}, requires: 3 * n + 1 == 4324, ensures: {done: true}}}
""")
    prestate("compile", tmp_path / "m.yaml", "--where", "done", "-o", tmp_path)
    assert "(enter n1441" in prestate("plan", tmp_path / "domain.pddl",
                                      tmp_path / "problem.pddl").stdout
