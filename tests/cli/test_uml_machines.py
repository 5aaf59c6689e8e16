"""UML state machines in XMI."""
import pytest
from driver import prestate, prestate_json
from xmi_files import (arrow, body, element, final, machine, pseudo, region, start, state, typed,
                       write_uml)


def write_machine(folder, *inside):
    return write_uml(folder, machine("M", region(*inside)))


def play(path, *calls):
    """The last step."""
    return prestate_json("simulate", path, *calls)["steps"][-1]


def active(path, *calls):
    return play(path, *calls)["state"]["active"]


def test_junctions_look_before_the_effects_and_choices_after(tmp_path):
    def through(kind):
        return write_machine(
            tmp_path, start("A", "x = 0"), state("A"), state("Zero"), state("Other"),
            pseudo("p", kind), arrow("A", "p", "go", effect="x++"),
            arrow("p", "Other", guard="else"), arrow("p", "Zero", guard="x == 0"))
    assert active(through("junction"), "go") == ["Zero"]
    assert active(through("choice"), "go") == ["Other"]


def test_a_junction_without_a_way_on_disables_the_transition(tmp_path):
    path = write_machine(tmp_path, start("A"), state("A"), state("B"), pseudo("j", "junction"),
                         arrow("A", "j", "go", effect="beep()"), arrow("j", "B", guard="isReady()"))
    assert active(path, "go") == ["A"]
    assert play(path, "go with isReady")["actions"] == ["beep"]


@pytest.mark.parametrize("ways, is_choice", [(32, False), (33, True)])
def test_a_junction_with_too_many_ways_is_a_choice(tmp_path, ways, is_choice):
    path = write_machine(tmp_path, start("A", "x = 0"), state("A"), pseudo("j", "junction"),
                         arrow("A", "j", "go"),
                         *(arrow("j", "A", guard=f"x == {n}") for n in range(ways)))
    assert ("read as a choice" in prestate("simulate", path).stderr) == is_choice


def test_entry_and_exit_points_run_everything_in_order(tmp_path):
    path = write_uml(
        tmp_path,
        machine("Host", region(
            start("A"), state("A"), state("Z"),
            state("S", element("connection", None, name="rin", entry="in"),
                  element("connection", None, name="rout", exit="out"),
                  submachine="Sub", entry="enterS", exit="leaveS"),
            arrow("A", "rin", "go", effect="outer1"), arrow("rout", "Z", effect="outer2"))),
        machine("Sub", pseudo("in", "entryPoint", "connectionPoint"),
                pseudo("out", "exitPoint", "connectionPoint"),
                region(start("X"), state("X"), state("Y", entry="enterY", exit="leaveY"),
                       arrow("in", "Y", effect="inner1"),
                       arrow("Y", "out", "stop", effect="inner2"))))
    assert play(path, "go")["actions"] == ["outer1", "enterS", "inner1", "enterY"]
    assert play(path, "go", "stop")["actions"] == ["leaveY", "inner2", "leaveS", "outer2"]
    assert prestate_json("simulate", path, "--machine", "Sub")["initial"]["active"] == ["X"]


def test_a_submachine_in_another_file_is_copied_for_each_use(tmp_path):
    write_uml(tmp_path, machine("Sub", region(start("X"), state("X"), final("End"),
                                              arrow("X", "End", "next"))), name="the sub.uml")
    link = '<submachine href="the%20sub.uml#Sub"/>'
    path = write_machine(tmp_path, start("P"), state("P", link), state("Q", link), arrow("P", "Q"))
    assert active(path, "next") == ["Q", "X"]
    (tmp_path / "the sub.uml").unlink()
    assert "its file cannot be read" in prestate("check", path, expect=2).stderr


def test_a_join_waits_for_the_triggers_of_all_its_sources(tmp_path):
    path = write_machine(
        tmp_path, start("A"), state("A"), state("Z"), pseudo("f", "fork"), pseudo("j", "join"),
        state("P", region(state("L0"), state("L")), region(state("R0"), state("R"))),
        arrow("A", "f", "go"), arrow("f", "L"), arrow("f", "R"),
        arrow("L", "j", "left"), arrow("R", "j", "right"), arrow("j", "Z"))
    assert active(path, "go") == ["P", "L", "R"]
    assert active(path, "go", "right") == ["P", "L"]
    assert active(path, "go", "right", "left") == ["Z"]


def test_a_bar_within_one_region_is_a_junction(tmp_path):
    path = write_machine(
        tmp_path, start("A"), state("A"), state("L"), state("R"), state("Z"), pseudo("f", "fork"),
        pseudo("j", "join"), arrow("A", "f", "go"), arrow("f", "L", guard="isLeft"),
        arrow("f", "R"), arrow("L", "j", "end"), arrow("R", "j", "end"), arrow("j", "Z"))
    assert prestate("simulate", path).stderr.count("it is read as a junction") == 2
    assert active(path, "go with isLeft") == ["L"]
    assert active(path, "go", "end") == ["Z"]


def test_history_local_and_internal_transitions(tmp_path):
    path = write_machine(
        tmp_path, start("P"), state("Out"),
        state("P", region(start("A"), state("A"), state("B"), pseudo("h", "shallowHistory")),
              entry="enterP"),
        arrow("P", "B", "local", kind="local"), arrow("P", "B", "external"),
        arrow("B", "P", "restart", kind="local"), arrow("P", "P", "stay", kind="internal"),
        arrow("P", "Out", "leave"), arrow("Out", "h", "back"))
    assert not play(path, "local").get("actions")
    assert play(path, "external")["actions"] == ["enterP"]
    assert active(path, "local", "stay", "leave", "back") == ["P", "B"]
    restarted = play(path, "local", "restart")
    assert (restarted["state"]["active"], restarted.get("actions", [])) == (["P", "A"], [])


def test_deferred_time_change_and_any_events(tmp_path):
    def on(event):
        return element("trigger", "Trigger", event=event)
    path = write_uml(
        tmp_path,
        element("packagedElement", "TimeEvent",
                element("when", "TimeExpression", element("expr", "LiteralString", value="5 s")),
                isRelative="true", **{"xmi:id": "t"}),
        element("packagedElement", "ChangeEvent",
                body("changeExpression", "n > 1", "OpaqueExpression"),
                **{"xmi:id": "c"}),
        element("packagedElement", "AnyReceiveEvent", **{"xmi:id": "any"}),
        machine("M", region(
            start("A"), state("A", '<deferrableTrigger name="tick"/>'), state("B"), state("C"),
            arrow("A", "B", inside=on("t")), arrow("B", "B", "tick", effect="n += 1"),
            arrow("B", "C", inside=on("c")), arrow("C", "A", inside=on("any")))))
    assert active(path, "tick", "after_5_s") == ["B"]
    assert active(path, "tick", "after_5_s", "tick") == ["C"]
    assert active(path, "after_5_s", "tick", "tick", "tick") == ["A"]


def test_attributes_are_variables_and_arguments_reach_past_a_choice(tmp_path):
    call = element("trigger", "Trigger", element("event", "CallEvent", operation="withdraw"))
    path = write_uml(tmp_path, element(
        "packagedElement", "Class",
        typed("ownedAttribute", "balance", "Integer",
              element("defaultValue", "LiteralInteger", value="10")),
        element("ownedOperation", None, typed("ownedParameter", "amount", "Integer"),
                name="withdraw"),
        element("ownedBehavior", "StateMachine", region(
            start("Open"), state("Open"), state("Refused"), pseudo("c", "choice"),
            arrow("Open", "c", inside=call), arrow("c", "Refused", guard="else"),
            arrow("c", "Open", guard="amount <= self.balance", effect="balance -= amount")),
            name="M"),
        name="Account"))
    step = play(path, "withdraw(9)")
    assert (step["args"], step["state"]["variables"]) == ({"amount": 9}, {"balance": 1})
    assert active(path, "withdraw(9)", "withdraw(2)") == ["Refused"]


def test_names_are_events_in_a_machine_without_triggers(tmp_path):
    path = write_machine(tmp_path, start("A"), state("A"), state("B"),
                         arrow("A", "B", name="coin [is real] / click()"),
                         arrow("B", "A", name="push"))
    assert play(path, "coin with is real")["actions"] == ["click"]


def test_what_cannot_run_by_itself_gets_an_event(tmp_path):
    ring = write_machine(tmp_path, start("Red"), state("Red"), state("Green"),
                         arrow("Red", "Green"), arrow("Green", "Red"))
    assert active(ring, "Red_done") == ["Green"]
    undecided = write_machine(tmp_path, start("c"), pseudo("c", "choice"), state("A"), state("B"),
                              arrow("c", "A", guard="a()"), arrow("c", "B", guard="b()"))
    assert active(undecided, "start with b") == ["B"]


def test_several_machines_are_counted_and_covered(tmp_path):
    path = write_uml(
        tmp_path, machine("One", region(start("A"), state("A"), final("B"), arrow("A", "B", "a"))),
        machine("Two", region(start("C"), state("C"), arrow("C", "C", "c"))),
        f"<xmi:Extension>{machine('Two', region(state('C')))}</xmi:Extension>")
    assert prestate_json("check", path)["counts"]["states"] == 3
    steps = [step for test in prestate_json("generate", path)["tests"] for step in test["steps"]]
    assert {step["operation"] for step in steps} == {"a", "c"}
    assert "did you mean 'Two'" in prestate("check", path, "--machine", "Twoo", expect=2).stderr


def test_xmi_1_0_has_every_property_as_an_element(tmp_path):
    def tag(name, inside="", attributes=""):
        return f"<Behavioral_Elements.{name} {attributes}>{inside}</Behavioral_Elements.{name}>"

    def named(kind, name, inside=""):
        return tag(kind, tag("ModelElement.name", name) + inside, f'xmi.id="{name}"')

    def step(source, target, inside=""):
        return tag("Transition", inside + "".join(
            tag(f"Transition.{end}", tag("StateVertex", "", f'xmi.idref="{vertex}"'))
            for end, vertex in (("source", source), ("target", target))))
    guard = tag("Transition.guard", tag("Guard", tag("Guard.expression", tag(
        "BooleanExpression", tag("Expression.body", "ready")))))
    vertices = (named("Pseudostate", "i", tag("Pseudostate.kind", "", 'xmi.value="initial"'))
                + named("State", "B") + named("State", "A"))
    path = tmp_path / "old.xmi"
    path.write_text("<XMI xmi.version='1.0'><XMI.content>" + named(
        "StateMachine", "M",
        tag("StateMachine.top",
            named("CompositeState", "top", tag("CompositeState.subvertex", vertices)))
        + tag("StateMachine.transitions", step("i", "A") + step(
            "A", "B", guard + tag("Transition.trigger", named("SignalEvent", "go")))))
        + "</XMI.content></XMI>")
    assert (active(path, "go"), active(path, "go with ready")) == (["A"], ["B"])


def test_faults_are_reported_with_their_line(tmp_path):
    dangling = write_machine(tmp_path, state("A"), arrow("A", "gone"), arrow("lost", "A"))
    errors = prestate("check", dangling, expect=2).stderr
    assert "model.uml:4:" in errors and "'gone'" in errors and "'lost'" in errors
    ring = write_machine(tmp_path, state("A", submachine="M"))
    assert "submachine of itself" in prestate("check", ring, expect=2).stderr
    ring.write_text("<html/>")
    assert "its root is <html>" in prestate("check", ring, expect=2).stderr


def nested_machines(folder, depth, uses):
    return write_uml(folder, *(
        machine(f"M{n}", region(*(state(f"S{n}_{use}", submachine=f"M{n + 1}" * (n < depth))
                                  for use in range(uses))))
        for n in range(depth + 1)))


def test_submachines_are_limited(tmp_path):
    prestate("simulate", nested_machines(tmp_path, 20, 1))
    assert "more than 20 deep" in prestate("simulate", nested_machines(tmp_path, 21, 1),
                                           expect=2).stderr
    assert "more than 100000 vertices" in prestate(
        "simulate", nested_machines(tmp_path, 9, 9), expect=2).stderr


def test_staruml_escapes_names_and_guards(tmp_path):
    guard = '<guard xmi:type="uml:Constraint" specification="x%20%3C%201"/>'
    path = write_uml(tmp_path, '<xmi:Documentation exporter="StarUML"/>', machine("M", region(
        start("A", "x = 0"), state("A"), state("T%C3%BCr%20zu"),
        arrow("A", "T%C3%BCr%20zu", "go", inside=guard))))
    assert active(path, "go") == ["Tür zu"]


def test_states_and_transitions_may_stand_in_packages(tmp_path):
    path = write_uml(tmp_path, element("ownedMember", "Package", state("A"), state("B"), name="P"),
                     arrow("A", "B", "go"))
    assert active(path, "go") == ["B"]


def test_of_several_bodies_the_one_in_a_known_language_is_read(tmp_path):
    effect = element("effect", "OpaqueBehavior", "<language>English</language>",
                     "<language>Java</language><body>count it</body><body>n++</body>")
    path = write_machine(tmp_path, state("A"), arrow("A", "A", "go", inside=effect))
    assert play(path, "go")["state"]["variables"] == {"n": 1}


def nested_by_tags(folder, depth):
    states = "".join(
        f'<SimpleState xmi.id="s{n}" name="S{n}"><ModelElement.taggedValue>'
        f'<TaggedValue tag="owner" value="s{n - 1}"/></ModelElement.taggedValue></SimpleState>'
        for n in reversed(range(depth)))
    path = folder / "flat.xmi"
    path.write_text("<XMI><ActivityModel><StateMachine.top><CompositeState>"
                    f"<CompositeState.substate>{states}</CompositeState.substate>"
                    "</CompositeState></StateMachine.top></ActivityModel></XMI>")
    return path


def test_states_may_be_nested_by_tags_up_to_the_limit(tmp_path):
    run = prestate_json("simulate", nested_by_tags(tmp_path, 40))
    assert run["initial"]["active"] == [f"S{n}" for n in range(40)]
    assert "more than 40 deep" in prestate("check", nested_by_tags(tmp_path, 41), expect=2).stderr
