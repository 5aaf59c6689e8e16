"""What `preamble`, `check`, `graph`, `compile` and `report` make of systems that choose, speak and
wait."""
import pytest
from driver import MODELS, prestate, prestate_json

DOOR = MODELS / "door.yaml"
OVEN = """
variables: {pending: {type: bool, initial: false}, rung: {type: bool, initial: false}}
operations:
  start: {}
  ask: {requires: not rung, ensures: {pending: true}}
  ring: {by: system, within: WITHIN, requires: pending, ensures: {pending: false, rung: true}}
machine:
  initial: Cold
  states: {Cold: {}, Hot: {}, Done: {}}
  transitions:
    heat: {from: Cold, event: start, to: Hot}
    cool: {from: Hot, after: 30s, to: Done}
"""


@pytest.fixture
def model(tmp_path):
    def write(text):
        (tmp_path / "model.yaml").write_text(text)
        return tmp_path / "model.yaml"
    return write


def test_a_preamble_that_the_system_can_thwart_is_not_certain():
    assert prestate_json("preamble", DOOR, "--goal", "held-open")["certain"] is False
    assert "Not certain" in prestate("preamble", DOOR, "--goal", "held-open").stdout
    assert prestate_json("preamble", MODELS / "hotel.yaml", "--operation", "pay")["certain"]


@pytest.mark.parametrize("within, target, certain", [
    ("1s", ["--transition", "cool"], True),
    ("1s", ["--where", "rung"], True),
    ("never", ["--where", "rung"], False),
    ("1s", ["--where", "pending"], False),
])
def test_what_the_system_must_do_is_certain(model, within, target, certain):
    assert prestate_json("preamble", model(OVEN.replace("WITHIN", within)),
                         *target)["certain"] is certain


@pytest.mark.parametrize("text, kinds", [
    ("operations: {beat: {by: system}}", ["endless"]),
    ("operations: {beat: {by: system, within: 0}}", ["time-lock", "endless"]),
    ("variables: {n: {type: 0..2, initial: 0}}\n"
     "operations: {up: {by: system, within: 0, ensures: {n: n + 1}}}", ["time-lock"]),
    ("variables: {n: {type: 0..2, initial: 0}}\n"
     "operations: {up: {by: system, within: 0, requires: n < 2, ensures: {n: n + 1}}}", []),
    ("machine: {states: {A: {}}, transitions: {beat: {from: A, after: 5ms, to: A}}}", []),
])
def test_check_warns_of_a_system_that_never_rests(model, text, kinds):
    assert [each["kind"] for each in prestate_json("check", model(text))["findings"]] == kinds


@pytest.mark.parametrize("view, words", [
    (["--by", "position", "--max-states", 300], ["«output» closed", "badge as jams: EIO or EBUSY"]),
    (["--view", "contracts"], ["«output» closed, within 2s", "badge, outcome jams"]),
])
def test_pictures_say_who_acts(view, words, tmp_path):
    prestate("graph", DOOR, *view, "-o", tmp_path / "door.dot", expect=(0, 3))
    assert all(each in (tmp_path / "door.dot").read_text() for each in words)
