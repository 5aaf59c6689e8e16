"""prestate plan."""
import os
import pty
import subprocess

import pytest
from driver import PRESTATE, prestate, prestate_json

ROADS = """(define (domain roads) (:requirements :action-costs)
  (:predicates (at ?p) (road ?a ?b)) (:functions (total-cost) (toll ?a ?b))
  (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?a ?b)))))"""
TRIP = """(define (problem trip) (:domain roads) (:objects a b c)
  (:init (at a) (road a b) (road b c) (road a c)
         (= (toll a b) 2) (= (toll b c) 3) (= (toll a c) 9))
  (:goal %s) (:metric minimize (total-cost)))"""
TILES = """(define (domain tiles) (:predicates (at ?t ?p) (free ?p) (next ?p ?q))
  (:action slide :parameters (?t ?p ?q) :precondition (and (at ?t ?p) (free ?q) (next ?p ?q))
    :effect (and (not (at ?t ?p)) (not (free ?q)) (at ?t ?q) (free ?p))))"""


def write_task(folder, domain, problem):
    (folder / "domain.pddl").write_text(domain)
    (folder / "problem.pddl").write_text(problem)
    return folder / "domain.pddl", folder / "problem.pddl"


@pytest.fixture
def trip(tmp_path):
    return write_task(tmp_path, ROADS, TRIP % "(at c)")


@pytest.fixture
def hopeless(tmp_path):
    """The 24-puzzle with two tiles swapped: there is no plan, and no search will prove it."""
    pairs = [(p, q) for p in range(25) for q in range(25)
             if abs(p // 5 - q // 5) + abs(p % 5 - q % 5) == 1]
    return write_task(tmp_path, TILES, "(define (problem p) (:domain tiles) (:objects {})"
                      " (:init (free p24) {} {}) (:goal (and (at t0 p1) (at t1 p0) {})))".format(
                          " ".join(f"p{n} t{n}" for n in range(25)),
                          " ".join(f"(next p{p} p{q})" for p, q in pairs),
                          " ".join(f"(at t{n} p{n})" for n in range(24)),
                          " ".join(f"(at t{n} p{n})" for n in range(2, 24))))


def test_the_cheapest_plan_is_printed_as_a_plan_file(trip, tmp_path):
    text = prestate("plan", *trip).stdout
    assert text.startswith("(go a b)\n(go b c)\n; cost = 5 (general cost)\n; optimal")
    (tmp_path / "printed").write_text(text)
    assert prestate_json("validate", *trip, tmp_path / "printed")["cost"] == 5


def test_json_and_a_plan_file_together(trip, tmp_path):
    result = prestate_json("plan", *trip, "-o", tmp_path / "plan")
    assert (result["status"], result["optimal"], result["cost"]) == ("found", True, 5)
    assert result["plan"] == ["(go a b)", "(go b c)"]
    assert 0 < result["expanded"] <= result["generated"]
    assert (tmp_path / "plan").read_text().splitlines()[:2] == result["plan"]


@pytest.mark.parametrize("flags", [["--fast"], ["--search", "wastar"], ["--heuristic", "ff"]])
def test_other_searches_do_not_claim_the_optimum(trip, flags):
    result = prestate_json("plan", *trip, *flags)
    assert (result["status"], result["optimal"]) == ("found", False)


@pytest.mark.parametrize("flags", [[], ["--fast"]])
def test_no_plan_is_a_finding(tmp_path, flags):
    task = write_task(tmp_path, ROADS, TRIP % "(and (at b) (at c))")
    result = prestate_json("plan", *task, *flags, "-o", tmp_path / "plan", expect=1)
    assert (result["status"], result["cost"]) == ("unsolvable", None)
    assert not (tmp_path / "plan").exists()


@pytest.mark.parametrize("flags, limit", [
    (["--time-limit", "0.5"], "time"),
    (["--memory-limit", "8"], "memory"),
    (["--memory-limit", "8", "--heuristic", "blind"], "memory"),
])
def test_a_limit_gives_the_lower_bound(hopeless, flags, limit):
    result = prestate_json("plan", *hopeless, *flags, expect=3)
    assert (result["status"], result["limit"]) == ("unknown", f"the {limit} limit")
    assert result["lower_bound"] >= 2 and result["plan"] == []


@pytest.mark.parametrize("megabytes", [1, 2, 3, 4])
def test_the_answer_is_printed_wherever_memory_fails(hopeless, megabytes):
    result = prestate_json("plan", *hopeless, "--memory-limit", megabytes, expect=3)
    assert (result["status"], result["limit"]) == ("unknown", "the memory limit")
    assert result["lower_bound"] >= 0


def test_progress_is_shown_only_on_a_terminal(hopeless):
    words = ["plan", *hopeless, "--memory-limit", "150", "--heuristic", "blind"]
    assert prestate(*words, expect=3).stderr == ""
    screen, terminal = pty.openpty()
    with subprocess.Popen([PRESTATE, *words], stdout=subprocess.DEVNULL, stderr=terminal) as run:
        os.close(terminal)
        assert b"cost at least" in os.read(screen, 4096)
        run.terminate()
    os.close(screen)


@pytest.mark.parametrize("flags, message", [
    (["--search", "astra"], "astar"),
    (["--heuristic", "lm-cut"], "lmcut"),
    (["--search", "greedy", "--weight", "2"], "only the search 'wastar' takes a weight"),
])
def test_bad_options_are_explained(trip, flags, message):
    assert message in prestate("plan", *trip, *flags, expect=2).stderr


def test_a_tour_of_a_large_grid_is_found_at_its_lower_bound(tmp_path):
    cells = [(x, y) for x in range(12) for y in range(12)]
    roads = [f"(road c{x}-{y} c{u}-{v})" for x, y in cells for u, v in cells
             if abs(x - u) + abs(y - v) == 1]
    (tmp_path / "d.pddl").write_text("""(define (domain d)
        (:predicates (road ?a ?b) (at ?a) (seen ?a))
        (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
         :effect (and (not (at ?a)) (at ?b) (seen ?b))))""")
    (tmp_path / "p.pddl").write_text(f"""(define (problem p) (:domain d)
        (:objects {" ".join(f"c{x}-{y}" for x, y in cells)})
        (:init (at c5-4) (seen c5-4) {" ".join(roads)})
        (:goal (and {" ".join(f"(seen c{x}-{y})" for x, y in cells)})))""")
    result = prestate_json("plan", tmp_path / "d.pddl", tmp_path / "p.pddl", "--work-limit", 1)
    assert (result["cost"], result["optimal"]) == (143, True)
