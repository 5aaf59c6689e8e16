"""What models mean, as `simulate` plays them."""
import pytest

from driver import MODELS, prestate, prestate_json


@pytest.fixture
def play(tmp_path):
    """The steps of the calls; or, if it is expected to fail, the messages."""
    def run(text, *calls, expect=0):
        path = tmp_path / "model.yaml"
        path.write_text("model: m\n" + text)
        if expect:
            return prestate("simulate", path, *calls, expect=expect).stderr
        return prestate_json("simulate", path, *calls)["steps"]
    return run


def test_steps_and_states_have_the_documented_shape():
    result = prestate_json("simulate", MODELS / "list.yaml", "append(A, 1)", "remove(7)",
                           "remove(at=1)")
    assert result["initial"] == {
        "variables": {"length": 3, "ith(1)": "X", "ith(2)": "X", "ith(3)": "X", "ith(4)": None,
                      "ith(5)": None},
        "active": [], "objects": {}}
    first, refused, last = result["steps"]
    assert first["args"] == {"e": "A", "at": 1} and first["state"]["variables"]["ith(4)"] == "X"
    assert (refused["refused"], refused["code"], refused["state"]) == (True, None, first["state"])
    assert (last["result"], last["state"]) == ("A", result["initial"])


def test_text_shows_what_each_call_changes():
    text = prestate("simulate", MODELS / "hotel.yaml", "registerCustomer(c-100, Harbour Street 1)",
                    "addHotel(\"Côte d'Or\")", "createReservationList(c-100, l-1)").stdout
    assert "new customer1: id = c-100, address = 'Harbour Street 1'" in text
    assert "customer1.lists: [] -> [reservationList1]" in text


def test_hidden_variables_are_shown_on_request():
    for flags, names in ((), ["balance"]), (["--hidden"], ["balance", "tries"]):
        state = prestate_json("simulate", MODELS / "atm.yaml", "insertCard", *flags)["steps"][0]
        assert list(state["state"]["variables"]) == names
        assert state["state"]["active"] == ["Session", "AwaitingPin"]


@pytest.mark.parametrize("call, message", [
    ("apend(A, 1)", "did you mean 'append'?"),
    ("append(A)", "'append' takes 2 arguments"),
    ("append(A, 1, 2)", "'append' takes 2 arguments"),
    ("append(A, 1", "expected ')'"),
    ("append(Q, 1)", "'Q' is no value of Element"),
    ("append(A, 8)", "from 0 to 7"),
    ("append(at=1, at=2)", "given twice"),
    ("remove(1) remove(1)", "should end here"),
    ("remove(1) with luck", "no input 'luck'"),
])
def test_a_bad_call_is_explained(call, message):
    assert message in prestate("simulate", MODELS / "list.yaml", call, expect=2).stderr


def test_a_call_outside_the_bounds_is_not_made():
    done = prestate("simulate", MODELS / "list.yaml", *["append(A, 1)"] * 3, expect=2)
    assert "call 3" in done.stderr and "length would be 6" in done.stderr


def test_a_default_max_leaves_room_for_all_that_the_subclasses_ask(play):
    shapes = """
classes: {Shape: {%s}, Box: {extends: Shape, max: 2}, Ball: {extends: Shape, max: 2}}
operations: {box: {post: {b:Box: {}}}, ball: {post: {b:Ball: {}}}}
"""
    calls = "box", "box", "ball", "ball"
    assert len(play(shapes % "", *calls)[-1]["state"]["objects"]) == 4
    assert "more than 3 of class Shape" in play(shapes % "max: 3", *calls, expect=2)


def test_names_may_hold_dots_spaces_and_dashes(play):
    steps = play("""
operations: {door.open: {}, door: {}, shut the-door: {params: {s: {seq: 0..3, max: 2}}}}
""", "door.open", "door()", "shut the-door([1, 2])")
    assert [step["operation"] for step in steps] == ["door.open", "door", "shut the-door"]
    assert steps[2]["args"] == {"s": [1, 2]}


EXPRESSIONS = [
    "-7 // 2", "7 // -2", "-1 % 4", "7 % -4", "abs(-3) * 2 - 1", "min(3, 1, 2) + max(1, 5)",
    "[1, 2, 3][-1]", "[1, 2, 3][1:] + [4]", "[1, 2, 3][:-5]", "2 in [1, 2]", "1 < 2 <= 2",
    "sum(x * x for x in [1, 2, 3] if x != 2)", "max(-x for x in [4, 2])", "round(5 / 2)",
    "int(-7 / 2)", "all(x > 0 for x in [1, 0])", "any(6 // x == 6 for x in [1, 0])",
    "[3, 1, 3].index(3)", "1 if 2 > 1 or 1 // 0 == 0 else 2",
]


def test_expressions_mean_what_they_do_in_python(play):
    functions = "".join(f"  f{i}: {{value: '{text}'}}\n" for i, text in enumerate(EXPRESSIONS))
    results = "".join(f"      r{i}: f{i}()\n" for i in range(len(EXPRESSIONS)))
    step, = play(f"functions:\n{functions}operations:\n  ask:\n    returns:\n{results}", "ask")
    assert list(step["result"].values()) == [eval(text) for text in EXPRESSIONS]


@pytest.mark.parametrize("expression, message", [
    ("1 // n", "division by zero"),
    ("cell(n)", "outside 1..2"),
    ("9223372036854775807 + (n + 1)", "64 bits"),
    ("list(1)[n + 1]", "outside the sequence"),
    ("min(x for x in Small if x < n)", "no value"),
])
def test_a_fault_is_reported_with_its_place(play, expression, message):
    errors = play(f"""
types: {{Small: 1..2}}
variables:
  n: {{type: 0..1, initial: 0}}
  cell: {{params: {{i: 1..2}}, type: 0..1, initial: 0}}
operations:
  fine: {{}}
  ask: {{returns: '{expression}'}}
""", "fine", "ask", expect=1)
    assert "model.yaml:" in errors and "call 2" in errors and message in errors


def test_functions_are_computed_once_for_the_same_arguments(play):
    sums = "".join(f"  f{i + 1}: {{value: 'max(f{i}() for x in T) + 1'}}\n" for i in range(30))
    step, = play("types: {T: 0..9}\nfunctions:\n  f0: {value: 1}\n" + sums +
                 "operations: {ask: {returns: f30()}}", "ask")
    assert step["result"] == 31


BOXES = """
classes:
  Box: {links: {items: many Item}}
  Item: {max: 4, attributes: {size: 1..2}}
objects:
  a:Box: {items: [small, big]}
  b:Box: {items: [one, other]}
  small:Item: {size: 1}
  big:Item: {size: 2}
  one:Item: {size: 1}
  other:Item: {size: 1}
operations:
  takeAny:
    params: {box: Box}
    pre: {box: {items: item}, "item:Item": {}}
    delete: [item]
  empty:
    params: {box: Box}
    pre: {box: {items: all}, "all:Item*": {}}
    delete: [all]
    returns: sum(item.size for item in all)
  growAll:
    each:
      small: {pre: {"item:Item": {size: 1}}, post: {item: {size: 2}}}
  make:
    post: {"item:Item": {size: 1}}
    returns: item
  look:
    params: {item: stale Item}
    cases: {gone: {error: 404}}
"""


def test_matches_that_differ_only_in_names_are_not_ambiguous(play):
    step, = play(BOXES, "takeAny(box2)")
    assert step["state"]["objects"]["box2"]["fields"] == {"items": ["item4"]}
    assert "ambiguous" in play(BOXES, "takeAny(box1)", expect=1)


def test_arguments_are_held_fixed_when_matches_are_compared(play):
    assert "ambiguous" in play("""
classes: {Lamp: {attributes: {lit: bool}}}
objects: {"a:Lamp": {lit: false}, "b:Lamp": {lit: false}}
operations:
  light:
    params: {given: Lamp}
    same: [[given, any]]
    pre: {"any:Lamp": {}}
    post: {any: {lit: true}}
""", "light(lamp1)", expect=1)


def test_multiobjects_and_sub_rules_apply_to_all_at_once(play):
    _, emptied, again = play(BOXES, "growAll", "empty(box1)", "empty(box1)")
    assert (emptied["result"], again["result"]) == (4, 0)
    assert sorted(emptied["state"]["objects"]) == ["box1", "box2", "item3", "item4"]
    assert emptied["state"]["objects"]["box1"]["fields"] == {"items": []}


def test_a_stale_name_lasts_from_a_deletion_to_the_next_creation(play):
    _, look, made = play(BOXES, "empty(box1)", "look(stale)", "make")
    assert (look["refused"], str(look["code"]), made["result"]) == (True, "404", "item1")
    for calls in [], ["empty(box1)", "make"]:
        assert "outside the bounds" in play(BOXES, *calls, "look(stale)", expect=2)
    assert "more than 4 of class Item" in play(BOXES, "make", expect=2)


CHART = """
variables: {ready: {input: true}}
operations: {go: {}, step: {}, leave: {}, back: {}, shallow: {}, end: {}, later: {}, fork: {}}
machine:
  initial: Idle
  states:
    Idle: {exit: [{action: exit Idle}], defer: [step]}
    Ask: {kind: choice}
    Work:
      entry: [{action: enter Work}]
      exit: [{action: exit Work}]
      regions:
        Left:
          initial: L1
          states:
            L1: {}
            L2: {initial: Inner1, states: {Inner1: {}, Inner2: {exit: [{action: exit Inner2}]}}}
            LeftEnd: {kind: final}
            Shallow: {kind: history}
        Right: {initial: R1, states: {R1: {}, R2: {}, RightEnd: {kind: final}}}
        Deep: {kind: deep-history}
    Away: {}
    Done: {}
  transitions:
    go: {from: Idle, event: go, do: [{action: go}], to: Ask}
    yes: {from: Ask, when: ready, to: Work}
    no: {from: Ask, when: else, to: Away}
    fork: {from: Idle, event: fork, to: [Inner2, R2]}
    l1: {from: L1, event: step, to: L2}
    inner: {from: Inner1, event: step, to: Inner2}
    r1: {from: R1, event: step, to: R2}
    leave: {from: Work, event: leave, do: [{action: leave}], to: Away}
    back: {from: Away, event: back, to: Deep}
    shallow: {from: Away, event: shallow, to: Shallow}
    left-end: {from: L2, event: end, do: [{raise: later}], to: LeftEnd}
    right-end: {from: R2, event: later, to: RightEnd}
    done: {from: Work, done: true, to: Done}
    join: {from: [Inner2, R2], event: go, to: Done}
"""


@pytest.mark.parametrize("calls, leaves", [
    (["go"], {"Away"}),
    (["go with ready"], {"L1", "R1"}),
    (["go with ready", "step"], {"Inner1", "R2"}),
    (["step", "step", "go with ready"], {"Inner2", "R2"}),
    (["fork"], {"Inner2", "R2"}),
    (["fork", "leave", "back"], {"Inner2", "R2"}),
    (["fork", "leave", "shallow"], {"Inner1", "R1"}),
    (["go", "back"], {"L1", "R1"}),
    (["fork", "end"], {"Done"}),
    (["fork", "go"], {"Done"}),
    (["go with ready", "step", "go"], {"Inner1", "R2"}),
])
def test_a_statechart_runs_to_completion(play, calls, leaves):
    active = set(play(CHART, *calls)[-1]["state"]["active"])
    assert active - {"Work", "Left", "Right", "L2"} == leaves


def test_exits_effects_and_entries_run_in_order(play):
    start, _, _, leave = play(CHART, "go with ready", "step", "step", "leave")
    assert start["actions"] == ["exit Idle", "go", "enter Work"]
    assert start["inputs"] == {"ready": True}
    assert leave["actions"] == ["exit Inner2", "exit Work", "leave"]


def test_waiting_events_have_bounds(play):
    assert len(play(CHART, "step", "step", "step")) == 3
    assert "more than 3 deferred" in play(CHART, *["step"] * 4, expect=2)
    raising = """
operations: {go: {}, e: {internal: true}}
machine:
  states: {A: {}}
  transitions: {go: {from: A, event: go, do: [%s]}, e: {from: A, event: e}}
"""
    assert not play(raising % ", ".join(["{raise: e}"] * 8), "go")[0]["refused"]
    assert "more than 8 raised" in play(raising % ", ".join(["{raise: e}"] * 9), "go", expect=2)


LOOP = """
variables: {n: {type: 0..1000000, initial: 0}, more: {input: true}}
operations: {go: {}}
machine:
  initial: A
  states: {A: {}, B: {}, C: {kind: %s}}
  transitions:
    go: {from: A, event: go, to: B}
    there: {from: B, ensures: {n: %s}, to: C}
    back: {from: C, when: %s, to: B}
"""


def test_a_machine_must_settle(play):
    counted, = play(LOOP.replace("{kind: %s}", "{}") % ("n + 1", "n < 5000"), "go")
    assert counted["state"]["variables"]["n"] == 5000
    assert "endless loop: there -> back -> there" in play(LOOP % ("choice", "1", "n > 0"), "go",
                                                          expect=1)
    assert "not stable after 100000" in play(LOOP % ("choice", "n + 1", "n > 0"), "go", expect=1)
    assert "out of the choice 'C'" in play(LOOP % ("choice", "1", "n > 1"), "go", expect=1)


def test_inputs_that_keep_a_machine_from_settling_are_outside_the_bounds(play):
    for call in "go", "go with more":
        assert "outside the bounds" in play(LOOP % ("choice", "1", "more"), call, expect=2)


def test_the_files_example_is_right_at_any_depth():
    def code(*calls):
        return prestate_json("simulate", MODELS / "files.yaml", "--max", "Dir=8", "--max",
                             "Entry=8", "--max", "Symlink=2", *calls)["steps"][-1]["code"]
    nested = [f"mkdir(dir{depth}, a)" for depth in range(1, 8)]
    assert code(*nested, "rename(dir1, a, dir8, b)") == "EINVAL"
    assert code(*nested, "rename(dir7, a, dir1, a)") == "ENOTEMPTY"
    assert code(*nested, "rename(dir7, a, dir1, b)") is None
    assert code("symlink(b, dir1, a)", "symlink(a, dir1, b)", "stat(dir1, a)") == "ELOOP"
    assert code("symlink(b, dir1, a)", "stat(dir1, a)") == "ENOENT"
    assert code("symlink(b, dir1, a)", "creat(dir1, b)", "stat(dir1, a)") is None
