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
        (tmp_path / "model").write_text(text)
        return tmp_path / "model"
    return write


def test_a_contract_shows_the_object_that_the_system_chooses(model):
    drawn = prestate("graph", model("""
classes: {Worker: {attributes: {busy: bool}}}
operations:
  submit: {outcomes: {later: {}, taken: {chooses: {w: Worker}, post: {w: {busy: true}}}}}
"""), "--view", "contracts").stdout
    assert "«chosen»" in drawn and "w : Worker" in drawn and "no earlier case" not in drawn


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


def test_the_task_has_an_action_for_each_outcome(tmp_path):
    prestate("compile", DOOR, "--goal", "held-open", "-o", tmp_path)
    plan = prestate("plan", tmp_path / "domain.pddl", tmp_path / "problem.pddl").stdout
    assert "(badge-opens" in plan and "(wait n11001" in plan
    prestate("compile", DOOR, "-o", tmp_path / "whole")
    domain = (tmp_path / "whole/domain.pddl").read_text()
    assert all(f"(:action {name}" in domain for name in ["badge-opens", "badge-jams", "closed"])


def test_the_planner_proves_what_no_wait_can_bring(model):
    oven = model(OVEN.replace("WITHIN", "1s"))
    assert prestate_json("preamble", oven, "--where", "rung and pending",
                         expect=1)["status"] == "unreachable"
    found = prestate_json("preamble", oven, "--where", "Done", "--engine", "planner")
    assert [step["args"] for step in found["steps"]] == [{}, {"ms": 30000}, {}]
    assert "cannot take a model with 'now'" in prestate(
        "preamble", DOOR, "--goal", "held-open", "--engine", "planner", expect=2).stderr


CHART = """<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="Idle"><transition event="go" target="Busy"/></state>
  <state id="Busy">
    <onentry><send event="late" delay="1.5s" id="t"/></onentry><onexit><cancel sendid="t"/></onexit>
    <transition event="late" target="Lost"/>
    <transition event="go"><send event="nag" delay="1s"/></transition>
    <transition event="nag" target="Idle"/>
  </state>
  <state id="Lost"/>
</scxml>"""
UML = """<uml:Model xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmi:version="20131001"
    xmlns:uml="http://www.eclipse.org/uml2/5.0.0/UML" xmi:id="m">
  <packagedElement xmi:type="uml:StateMachine" xmi:id="sm" name="M"><region xmi:id="r">
    <subvertex xmi:type="uml:Pseudostate" xmi:id="i"/>
    <subvertex xmi:type="uml:State" xmi:id="a" name="Busy"/>
    <subvertex xmi:type="uml:State" xmi:id="b" name="Lost"/>
    <transition xmi:id="t0" source="i" target="a"/>
    <transition xmi:id="t1" source="a" target="b"><trigger xmi:id="g" event="e"/></transition>
  </region></packagedElement>
  <packagedElement xmi:type="uml:TimeEvent" xmi:id="e" name="late" isRelative="true">
    <when xmi:id="w"><expr xmi:type="uml:LiteralInteger" xmi:id="x" value="1500"/></when>
  </packagedElement>
</uml:Model>"""
SKETCH = "@startuml\n[*] --> Busy\nBusy --> Lost : after (1.5 seconds)\n@enduml\n"


@pytest.mark.parametrize("text", [CHART, UML, SKETCH], ids=["scxml", "uml", "plantuml"])
def test_timed_reads_time_events_as_after(model, text):
    def way(*flags):
        return [step["args"] for step in
                prestate_json("preamble", model(text), "--where", "Lost", *flags)["steps"]]
    assert {"ms": 1500} in way("--timed") and {"ms": 1500} not in way()


def test_timed_says_which_sends_stay_events(model):
    done = prestate("check", model(CHART), "--timed", "--effort", 0)
    assert "tests still send 'nag'" in done.stderr


def test_a_report_draws_tests_with_outputs(model, tmp_path):
    prestate("report", model(OVEN.replace("WITHIN", "1s")), "--cover", "operations,transitions",
             "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert 'class="sequence"' in page and ">ring</text>" in page and ">wait 30s</text>" in page


def test_an_emitted_test_looks_at_the_state_that_it_waits_for(tmp_path):
    prestate("generate", DOOR, "--cover", "goals", "--emit", "pytest", "-o", tmp_path)
    assert """oracle.wait(11001)
    oracle.skip_if("closed", says("closed", {}), sets("position", "shut"))
    oracle.expect(rests())""" in (tmp_path / "test_door.py").read_text()
