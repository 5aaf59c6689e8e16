"""Models of systems that choose, speak and wait: what they mean, and who declines them."""
import json

import pytest
from driver import MODELS, prestate, prestate_json

DOOR = MODELS / "door.yaml"
LAMP = """
variables: {level: {type: 0..3, initial: 0}}
operations: {press: {}}
machine:
  initial: Dark
  ties: any
  states: {Dark: {}, Lit: {}, Dim: {}, Broken: {}}
  transitions:
    on: {from: Dark, event: press, to: Lit, chooses: {n: 1..3}, where: n != 2, ensures: {level: n}}
    blow: {from: Dark, event: press, to: Broken}
    again: {from: Lit, event: press, to: Lit}
    fade: {from: Lit, after: 1h, to: Dim}
    off: {from: Dim, after: 3s..9s, when: level > 1, to: Dark}
"""
BAG = """
variables: {members: {type: {set: string}}}
operations:
  add: {params: {m: string}, ensures: {members: members | set(m)}}
  pop: {chooses: {m: string}, where: m in members, ensures: {members: members - set(m)}, returns: m}
"""


@pytest.fixture
def model(tmp_path):
    def write(text):
        (tmp_path / "model.yaml").write_text(text)
        return tmp_path / "model.yaml"
    return write


def steps(path, *calls):
    return prestate_json("simulate", path, *calls)["steps"]


def story(path, *calls):
    return [step["args"].get("ms", step["operation"]) for step in steps(path, *calls)]


def test_the_system_takes_any_enabled_outcome():
    assert steps(DOOR, "badge")[0]["case"] == "opens"
    jams = steps(DOOR, "badge#2")[0]
    assert (jams["case"], jams["code"], jams["codes"]) == ("jams", "EIO", ["EIO", "EBUSY"])
    assert "1 outcome, and no #2" in prestate("simulate", DOOR, "badge", "badge#2", expect=2).stderr


def test_a_wait_stops_for_what_is_due():
    assert story(DOOR, "badge", "wait(11999)") == ["badge", 11999]
    assert story(DOOR, "badge", "wait(30s)") == ["badge", 12000, "closed", 18000]
    assert story(DOOR, "badge", "wait(11s)", "badge", "wait(11s)") == ["badge", 11000] * 2
    assert story(DOOR, "badge", "wait(10s)", "closed")[-1] == "closed"
    prestate("simulate", DOOR, "badge", "wait(9999)", "closed", expect=2)


def test_a_timer_starts_on_each_entry_and_runs_out_once(model):
    lamp = model(LAMP)
    assert story(lamp, "press", "wait(30min)", "press", "wait(2h)")[3:] == [
        3600000, "after 1h in Lit", 9000, "after 3s..9s in Dim", 3591000]
    assert [steps(lamp, f"press#{n}", "wait(2h)")[-1]["state"]["active"] for n in (1, 2, 3)] == [
        ["Dim"], ["Dark"], ["Broken"]]


def test_a_choice_from_a_wide_type_comes_from_its_condition(model):
    bag = model(BAG)
    assert steps(bag, "add(x)", "add(yz)", "pop#2")[-1]["chosen"] == {"m": "yz"}
    assert steps(bag, "pop")[0]["refused"]


def test_only_what_was_tried_in_full_is_proved(model):
    def status(text, expect):
        found = prestate_json("preamble", model(text), "--where", "n == 777", expect=expect)
        return found["status"]
    head = "variables: {n: {type: int, initial: 0}}\noperations:\n  roll:\n    ensures: {n: k}\n"
    assert status(head + "    chooses: {k: 1..6}", 1) == "unreachable"
    assert status(head + "    chooses: {k: int}", 3) == "unknown"


def test_a_preamble_waits_for_a_goal():
    found = prestate_json("preamble", DOOR, "--goal", "held-open")
    assert [step["args"] for step in found["steps"]] == [{}, {"ms": 11001}]


def test_an_export_that_cannot_cope_says_why(tmp_path):
    done = prestate("compile", DOOR, "--to", "groove", "-o", "out", expect=2, cwd=tmp_path)
    assert "cannot take a model with 'by: system'" in done.stderr


def test_the_solver_finds_data_and_proofs_where_the_system_chooses_and_waits(model):
    till = model("""
variables: {earned: {type: int, initial: 0}, last: {type: int, initial: 0}}
operations:
  sell:
    params: {price: 0..99999}
    outcomes:
      paid: {chooses: {tip: 0..1}, ensures: {earned: earned + 4 * price + 2 * tip, last: now}}
      declined: {error: 402}
goals: {rich: earned == 77778 and last == 5s, odd: earned % 2 == 1}
""")
    found = prestate_json("preamble", till, "--goal", "rich")
    assert [step["args"] for step in found["steps"]] == [{"ms": 5000}, {"price": 19444}]
    assert found["shortest"] and not found["certain"]
    assert prestate_json("preamble", till, "--goal", "odd", expect=1)["status"] == "unreachable"


def test_a_guard_is_broken_beside_other_outcomes_and_after_a_choice_without_values(model):
    suite = prestate_json("generate", model("""
variables: {bag: {type: {set: 0..1}}, is_open: {type: bool, initial: false}}
operations:
  knock: {outcomes: {ignored: {}, opens: {requires: not is_open, ensures: {is_open: true}}}}
  draw:
    cases:
      some: {chooses: {m: 0..1}, where: m in bag, returns: m}
      none: {requires: is_open, returns: -1}
"""), "--cover", "clauses")
    assert [target["status"] for target in suite["targets"]] == ["covered", "covered"]


IDS = """
variables: {ids: {type: {set: int, max: 5}, hidden: true}}
operations:
  add: {chooses: {id: int}, where: id > 0 and id not in ids, ensures: {ids: ids | set(id)},
        returns: id}
  has: {params: {id: int}, returns: id in ids}
"""


def test_a_system_does_not_run_out_of_ids_with_the_samples(model):
    played = prestate_json("simulate", model(IDS), *["add"] * 5)
    assert len({step["result"] for step in played["steps"]}) == 5
    full = prestate("simulate", model(IDS), *["add"] * 6, expect=2)
    assert "ids would have 6 items, and its max is 5" in full.stderr


def test_an_id_that_must_be_positive_is_still_a_variable_of_emitted_tests(model, tmp_path):
    prestate("generate", model(IDS), "--cover", "none", "--random", 2, "--walk-length", 10,
             "--emit", "pytest", "-o", tmp_path / "out")
    tests = next((tmp_path / "out").glob("test_*.py")).read_text()
    assert 'sut.has, id=oracle.chosen_integer("id' in tests and "unsure()" not in tests


def test_the_last_of_ten_thousand_outcomes_can_be_followed(model):
    many = model("operations: {roll: {chooses: {a: 0..99, b: 0..99}, returns: 100 * a + b}}")
    assert prestate_json("simulate", many, "roll#10000")["steps"][0]["result"] == 9999


def test_a_chosen_object_does_not_make_the_solver_lose_a_call(model):
    twins = model("""
classes: {Job: {max: 2}}
objects: {a:Job: {}, b:Job: {}}
operations: {shed: {pre: {j:Job: {}}, chooses: {w: Job}, delete: [j]}}
""")
    prestate("preamble", twins, "--where", "len(Job) == 1")
    prestate("preamble", twins, "--where", "len(Job) == 1", "--engine", "solver", expect=(0, 3))


def test_declared_names_hide_the_built_in_ones(model):
    own = model("variables: {now: {type: 0..3, initial: 2}}\n"
                "operations: {wait: {returns: now}, ring: {by: system, within: never}}")
    assert steps(own, "wait")[0]["result"] == 2


FILES = """
classes: {File: {names: NAMES}}
operations:
  open: {post: {"f:File": {}}, returns: f}
  close: {params: {f: File}, delete: [f]}
  reuse: {params: {f: stale File}, error: EBADF}
"""


@pytest.mark.parametrize("more", ["", "  tick: {by: system, within: never}"])
@pytest.mark.parametrize("names, second, code",
                         [("fresh", 3, 1), ("fresh", 4, 0), ("reused", 3, 0)])
def test_a_trace_may_not_use_a_fresh_name_again(names, second, code, more, model, tmp_path):
    lines = [{"do": "reset"}, {"operation": "open", "result": 3},
             {"operation": "close", "args": {"f": 3}}, {"operation": "open", "result": second}]
    (tmp_path / "trace").write_text("".join(json.dumps(line) + "\n" for line in 2 * lines))
    prestate("replay", model(FILES.replace("NAMES", names) + more), tmp_path / "trace", expect=code)


def test_a_fresh_name_stays_stale(model):
    calls = ["open", "close(file1)", "open", "reuse(stale)"]
    prestate("simulate", model(FILES.replace("NAMES", "fresh")), *calls)
    prestate("simulate", model(FILES.replace("NAMES", "reused")), *calls, expect=2)


@pytest.mark.parametrize("text, message", [
    ("operations: {a: {where: true}}", "'where' goes with 'chooses'"),
    ("operations: {a: {chooses: {n: 1..2}, requires: n > 1}}", "before the system chooses"),
    ("operations: {a: {within: 1s}}", "add 'by: system'"),
    ("operations: {a: {by: system, within: soon}}", "takes a duration"),
    ("operations: {a: {by: system, returns: 1}}", "needs a caller"),
    ("operations: {a: {error: []}}", "expected an error code"),
    ("functions: {f: now}", "cannot read"),
    ("machine: {states: {A: {}}, transitions: {t: {from: A, after: 9s..3s}}}", "or a window"),
])
def test_slips_are_named(model, text, message):
    assert message in prestate("simulate", model(text), expect=2).stderr
