"""The presets against the real planners, each with its path in its variable."""
import os

import pytest
from driver import prestate_json

# Hill climbing takes `trap`, which looks a step closer and is a dead end.
DOMAIN = """(define (domain detour) (:requirements :strips)
  (:predicates (start) (pit) (bend) (ridge) (key) (gate) (home) (never) (always))
  (:action trap :parameters () :precondition (start) :effect (and (not (start)) (pit) (key)))
  (:action climb :parameters () :precondition (and (pit) (key)) :effect (and (not (key)) (gate)))
  (:action enter :parameters () :precondition (and (gate) (key)) :effect (home))
  (:action turn :parameters () :precondition (start) :effect (and (not (start)) (bend)))
  (:action rise :parameters () :precondition (bend) :effect (and (not (bend)) (ridge)))
  (:action descend :parameters () :precondition (ridge) :effect (and (not (ridge)) (gate)))
  (:action search :parameters () :precondition (ridge) :effect (key)))"""
COMPLETE = ["fast-downward", "fast-downward:seq-opt-fdss-1", "pyperplan", "ff", "lpg"]


def answer(planner, goal, folder):
    variable = planner.split(":")[0].upper().replace("-", "_")
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    (folder / "d.pddl").write_text(DOMAIN)
    (folder / "p.pddl").write_text(
        f"(define (problem p) (:domain detour) (:init (start) (always)) (:goal ({goal})))")
    result = prestate_json("optimality", "d.pddl", "p.pddl", "--planner", planner, "--no-folders",
                           "--relations=cheaper-plan", cwd=folder, expect=(0, 1, 3))
    return result["outcome"], result["source_cost"]


@pytest.mark.parametrize("planner", COMPLETE)
@pytest.mark.parametrize("goal, expected", [
    ("home", ("solved", 5)), ("start", ("solved", 0)), ("always", ("solved", 0)),
    ("never", ("unsolvable", None))])
def test_a_complete_planner_is_understood(planner, goal, expected, tmp_path):
    assert answer(planner, goal, tmp_path) == expected


@pytest.mark.parametrize("planner", ["pyperplan:-s ehs -H hff", "fast-downward:ehc(ff())",
                                     "fast-downward:astar(lmcut(), bound=2)"])
def test_an_incomplete_search_gives_up(planner, tmp_path):
    assert answer(planner, "home", tmp_path) == ("gave-up", None)
