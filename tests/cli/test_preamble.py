"""prestate preamble and prestate compile."""
import pytest
from driver import MODELS, prestate, prestate_json
from expected import TARGETS


@pytest.fixture
def model(tmp_path):
    def write(text):
        path = tmp_path / "model.yaml"
        path.write_text(text, encoding="utf-8")
        return path
    return write


def calls(result):
    return [step["operation"] for step in result["steps"]]


@pytest.mark.parametrize("name, option, target, length", TARGETS)
def test_expected_length_by_preamble_and_by_printed_pddl(name, option, target, length, tmp_path):
    code = 1 if length is None else 0
    result = prestate_json("preamble", MODELS / f"{name}.yaml", option, target, expect=code)
    if length is None:
        assert result["status"] == "unreachable" and result["bounds"]
    else:
        assert (result["status"], result["shortest"]) == ("found", True)
        assert len(result["steps"]) == length
    prestate("compile", MODELS / f"{name}.yaml", option, target, "-o", tmp_path)
    plan = prestate_json("plan", tmp_path / "domain.pddl", tmp_path / "problem.pddl", expect=code)
    assert plan.get("cost") == length


@pytest.mark.parametrize("search", ["graphplan", "mea-graphplan", None])
@pytest.mark.parametrize("goal, steps, headings", [
    ("warned-in-forbidden-region", 3, [358]), ("last-waypoint", 9, [20, 29, 329, 237, 193])])
def test_the_robot_turns_as_in_the_paper(search, goal, steps, headings):
    flags = ["--search", search] if search else []
    result = prestate_json("preamble", MODELS / "robot.yaml", "--goal", goal, *flags)
    assert len(result["steps"]) == steps and result["shortest"] == (search is None)
    assert [step["state"]["variables"]["heading"]
            for step in result["steps"] if step["operation"] == "goto"] == headings


@pytest.mark.parametrize("k", [1, 2, 3, 4, 5, 12])
def test_k_reservations_take_k_plus_three_calls(k):
    result = prestate_json("preamble", MODELS / "hotel.yaml", "--max", f"HotelReservation={k}",
                           "--range", f"Day=1..{k}",
                           "--where", f"any(len(l.reservations) == {k} for l in ReservationList)")
    assert len(result["steps"]) == k + 3 and result["shortest"]


def test_where_narrows_an_operation():
    result = prestate_json("preamble", MODELS / "atm.yaml", "--operation", "cancel",
                           "--where", "balance == 50")
    assert calls(result) == ["insertCard", "enterPin", "withdraw"]
    assert result["call"]["operation"] == "cancel"


def test_a_misspelt_or_missing_target_is_bad_usage():
    done = prestate("preamble", MODELS / "atm.yaml", "--goal", "brok", expect=2)
    assert "did you mean 'broke'?" in done.stderr
    assert "one target" in prestate("preamble", MODELS / "atm.yaml", expect=2).stderr


def test_shortest_means_cheapest(model):
    result = prestate_json("preamble", model("""
model: m
variables: {x: {type: 0..3, initial: 0}}
operations:
  jump: {cost: 5, ensures: {x: 3}}
  step: {ensures: {x: x + 1}}
"""), "--where", "x == 3")
    assert calls(result) == ["step"] * 3 and result["cost"] == 3


TASKS = """
model: m
classes: {Task: {max: 2, attributes: {kind: [a, b], done: bool}}}
objects: {one:Task: {kind: a, done: false}, two:Task: {kind: %s, done: false}}
operations:
  finishAny: {pre: {t:Task: {done: false}}, post: {t: {done: true}}}
  finish: {cost: 4, params: {k: [a, b]}, pre: {t:Task: {kind: k, done: false}},
           post: {t: {done: true}}}
goals: {all-done: all(t.done for t in Task)}
"""


@pytest.mark.parametrize("kind, expected, cost", [
    ("b", ["finish", "finishAny"], 5), ("a", ["finishAny", "finishAny"], 2)])
def test_no_ambiguous_call_is_made(model, tmp_path, kind, expected, cost):
    path = model(TASKS % kind)
    result = prestate_json("preamble", path, "--goal", "all-done")
    assert calls(result) == expected and result["shortest"]
    prestate("compile", path, "--goal", "all-done", "-o", tmp_path)
    assert prestate_json("plan", "domain.pddl", "problem.pddl", cwd=tmp_path)["cost"] == cost


def test_an_eventless_transition_gets_the_rounds_before_it(model):
    result = prestate_json("preamble", model("""
model: m
variables: {n: {type: 0..9, initial: 0}}
operations: {tick: {}}
machine:
  initial: Counting
  states: {Counting: {}, Full: {}}
  transitions:
    count: {from: Counting, event: tick, ensures: {n: n + 1}}
    fill: {from: Counting, when: n == 5, to: Full}
"""), "--transition", "fill")
    assert calls(result) == ["tick"] * 4 and result["shortest"]
    assert result["call"]["state"]["active"] == ["Full"]


def test_a_fault_of_the_model_is_reported_with_the_way_there(model):
    done = prestate("preamble", model("""model: m
variables: {x: {type: 0..9, initial: 2}}
operations:
  down: {ensures: {x: x - 1}}
  share: {ensures: {x: 6 // x}}
"""), "--where", "x == 9", expect=1)
    assert "model.yaml:5:" in done.stderr and "down, down, share" in done.stderr


def test_names_that_pddl_cannot_tell_apart_survive(model, tmp_path):
    path = model("""
model: and
types: {Word: [é, e, E, "1", object, "a;b", 日本]}
variables: {at: {type: Word, initial: e}}
operations: {and: {}, say: {params: {w: Word}, ensures: {at: w}}}
machine:
  initial: Open
  states: {Open: {}, open: {}}
  transitions: {t: {from: Open, event: and, when: at == 'E', to: open}}
""")
    result = prestate_json("preamble", path, "--where", "open and at == '日本'")
    assert [step["args"] for step in result["steps"]] == [{"w": "E"}, {}, {"w": "日本"}]
    prestate("compile", path, "--where", "open and at == '日本'", "-o", tmp_path)
    assert prestate_json("plan", tmp_path / "domain.pddl", tmp_path / "problem.pddl")["cost"] == 3


def test_a_wide_integer_costs_its_reachable_values(model, tmp_path):
    path = model("""
model: m
variables:
  balance: {type: 0..1000000, initial: 0}
  bonus: {type: 0..1000000, initial: 0}
  rounds: {type: 0..3, initial: 0}
operations:
  deposit: {params: {amount: [50000, 200000]}, ensures: {balance: balance + amount}}
  reward: {ensures: {bonus: bonus + 1, rounds: rounds + 1}}
""")
    assert len(prestate_json("preamble", path, "--where", "balance == 950000")["steps"]) == 7
    prestate("compile", path, "--where", "bonus == 3", "-o", tmp_path)
    assert (tmp_path / "problem.pddl").stat().st_size < 5000


def test_a_transfer_between_two_wide_integers_stays_linear_in_each(model):
    path = model("""
model: m
variables:
  balance: {params: {who: [ann, bob]}, type: 0..2000, initial: 0}
operations:
  deposit: {params: {n: [1, 500]}, ensures: {balance(ann): balance(ann) + n}}
  transfer:
    params: {n: [1, 500]}
    requires: balance(ann) >= n
    ensures: {balance(ann): balance(ann) - n, balance(bob): balance(bob) + n}
""")
    result = prestate_json("preamble", path, "--where", "balance(bob) == 501", "--memory-limit", 60)
    assert (len(result["steps"]), result["shortest"]) == (4, True)


def test_a_long_sequence_is_not_enumerated(model):
    result = prestate_json("preamble", model("""
model: m
variables: {q: {type: {seq: [A, B, C, D], max: 16}, initial: list()}}
operations:
  push: {params: {e: [A, B, C, D]}, ensures: {q: q + list(e)}}
  pop: {requires: len(q) > 0, ensures: {q: 'q[1:]'}}
"""), "--where", "len(q) == 16 and q[-1] == D", "--fast")
    assert result["steps"][-1]["state"]["variables"]["q"][15] == "D"


PRODUCT = """model: m
variables: {a: {type: 0..%d, initial: 0}, b: {type: 0..%d, initial: 0}}
operations:
  left: {ensures: {a: a + 1}}
  right: {ensures: {b: b + 1}}
  test: {requires: a * b == 6}
"""


def test_a_table_that_is_too_large_is_named_and_leaves_old_files(model, tmp_path):
    prestate("compile", model(PRODUCT % (300, 300)), "-o", tmp_path)
    before = (tmp_path / "domain.pddl").read_bytes()
    done = prestate("compile", model(PRODUCT % (5000, 5000)), "-o", tmp_path, expect=2)
    assert "model.yaml:6:" in done.stderr and "'a * b == 6' is too large" in done.stderr
    assert "narrow 'a' (5001 values) or 'b' (5001 values)" in done.stderr
    assert (tmp_path / "domain.pddl").read_bytes() == before


@pytest.mark.parametrize("top, code", [(1000, 0), (1001, 2)])
def test_the_limit_on_what_a_sum_ranges_over(model, tmp_path, top, code):
    done = prestate("compile", model(f"""model: m
types: {{Place: 1..{top}}}
variables: {{x: {{type: 0..1, initial: 0}}}}
operations: {{flip: {{requires: sum(1 for k in Place if k == x) < 2, ensures: {{x: 1 - x}}}}}}
"""), "-o", tmp_path, expect=code)
    assert ("ranges over too much" in done.stderr) == (code == 2)


def test_too_many_combinations_of_arguments(model, tmp_path):
    done = prestate("compile", model("""model: m
operations: {mix: {params: {a: 0..199, b: 0..199, c: 0..199}}}
"""), "-o", tmp_path, expect=2)
    assert "8000000 combinations" in done.stderr and "samples" in done.stderr


def test_a_time_limit_gives_unknown():
    result = prestate_json("preamble", MODELS / "hotel.yaml", "--goal", "returning-customer",
                           "--time-limit", 0, expect=3)
    assert (result["status"], result["shortest"], result["steps"]) == ("unknown", False, [])
