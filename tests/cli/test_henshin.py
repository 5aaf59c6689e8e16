"""Henshin rules over boxes that contain items, which may be paired."""
import pytest
from driver import prestate, prestate_json
from henshin_files import multi_rule, nested, sides, write_rule


def play(model, call):
    step = prestate_json("simulate", *model, call, expect=(0, 1))["steps"][0]
    fields = {name: item["fields"] for name, item in step["state"]["objects"].items()}
    return None if step["refused"] else fields


def test_a_new_container_replaces_the_old(tmp_path):
    nodes = ["b:Box", "i:Item"]
    model = write_rule(tmp_path, sides(nodes, nodes + ["b -items-> i"]))
    after = play(model, "act(box2, item1)")
    assert (after["box1"]["items"], sorted(after["box2"]["items"])) == (["item2"],
                                                                        ["item1", "tool1"])
    assert "the control unit 'again' is not used" in prestate("simulate", *model).stderr


def test_a_single_link_with_an_opposite_is_taken_from_its_old_ends(tmp_path):
    nodes = ["a:Item", "b:Item"]
    model = write_rule(tmp_path, sides(nodes, nodes + ["a -next-> b"]))
    after = play(model, "act(item1, tool1)")
    assert (after["item2"]["last"], after["tool1"]["last"]) == (None, "item1")
    after = play(model, "act(tool1, item2)")
    assert (after["item1"]["next"], after["item2"]["last"]) == (None, "tool1")


def test_dangling_edges_prevent_a_deletion_unless_that_is_switched_off(tmp_path):
    rule = sides(["b:Box", "i:Item", "b -items-> i"], ["b:Box"])
    model = write_rule(tmp_path, rule)
    assert play(model, "act(item2)") is None
    assert "tool1" not in play(model, "act(tool1)")
    assert play(write_rule(tmp_path, rule, 'checkDangling="false"'),
                "act(item2)")["item1"]["next"] is None


def test_injectivity_can_be_switched_off(tmp_path):
    rule = sides(["a:Box", "b:Box"], ["a:Box", "b:Box"])
    assert play(write_rule(tmp_path, rule), "act(box1, box1)") is None
    assert play(write_rule(tmp_path, rule, 'injectiveMatching="false"'), "act(box1, box1)")


def test_parameters_bind_attributes_and_fix_nodes(tmp_path):
    model = write_rule(
        tmp_path,
        '<parameters name="key" kind="IN"/><parameters name="n" kind="OUT"/>'
        + sides(["a:Item key", "b:Item n", "a -next-> b"],
                ["a:Item key", "b:Item n", "a -next-> b", "c:Tool n+key"])
        + '<attributeConditions conditionText="n % 2 === 0"/>')
    step = prestate_json("simulate", *model, "act(1)")["steps"][0]
    assert (step["args"], step["result"]) == ({"key": 1}, {"n": 2})
    assert step["state"]["objects"]["tool2"]["fields"]["size"] == 3


@pytest.mark.parametrize("operator, enabled", [
    ("And", ["item1"]), ("Or", ["item1", "item2"]), ("Xor", ["item2"])])
def test_formulas(tmp_path, operator, enabled):
    left = ["i:Item"]
    formula = (f'<formula xsi:type="henshin:{operator}">'
               + nested("left", "A", left, ["i:Item", "j:Item", "i -next-> j"])
               + '<right xsi:type="henshin:Not">' + nested("child", "B", left, ["i:Tool"])
               + "</right></formula>")
    model = write_rule(tmp_path, sides(left, left, formula))
    assert [name for name in ("item1", "item2", "tool1") if play(model, f"act({name})")] == enabled


def test_a_multi_rule_applies_at_every_match(tmp_path):
    multi = sides(["b:Box", "i:Item n", "b -items-> i"], ["b:Box", "i:Item n-1", "b -items-> i"],
                  prefix="M")
    model = write_rule(tmp_path, sides(["b:Box"], ["b:Box"]) + f"""
        <multiRules><parameters name="n" kind="VAR"/>{multi}
        <multiMappings origin="Lb" image="MLb"/>
        <multiMappings origin="Rb" image="MRb"/></multiRules>""")
    after = play(model, "act(box1)")
    assert [after[name]["size"] for name in ("item1", "item2", "tool1")] == [0, 1, 3]


@pytest.mark.parametrize("item, settings, emptied", [
    ("i:Item", 'checkDangling="false"', ["box1", "box2"]),
    ("i:Item", "", ["box2"]),  # the paired items would dangle themselves, so they do not match
    ("i:Item 1", 'checkDangling="false"', []),
    ("i:Tool", 'checkDangling="false"', ["box2"])])
def test_the_edges_that_a_multi_rule_matches_do_not_dangle(tmp_path, item, settings, emptied):
    kernel = ["b:Box"], []
    model = write_rule(tmp_path, sides(*kernel) + multi_rule(
        kernel, ["b:Box", item, "b -items-> i"], [], settings=settings))
    assert [box for box in ("box1", "box2") if play(model, f"act({box})")] == emptied


def test_nor_do_those_of_a_nested_multi_rule(tmp_path):
    kernel = ["b:Box"], []
    inner = multi_rule(kernel, ["b:Box", "i:Tool", "b -items-> i"], ["i:Tool"], "", "N", "M")
    model = write_rule(tmp_path, sides(*kernel) + multi_rule(kernel, *kernel, inner))
    assert [box for box in ("box1", "box2") if play(model, f"act({box})")] == ["box2"]


def test_nested_conditions_always_match_injectively(tmp_path):
    left = ["i:Item"]
    formula = nested("formula", "A", left, ["i:Item", "t:Tool"])
    model = write_rule(tmp_path, sides(left, left, formula), 'injectiveMatching="false"')
    assert play(model, "act(item1)") and play(model, "act(tool1)") is None


def test_an_attribute_on_the_left_only_is_unset(tmp_path):
    model = write_rule(tmp_path, sides(["i:Tool 3"], ["i:Tool"]))
    assert play(model, "act")["tool1"]["size"] == 0
    ecore = tmp_path / "store.ecore"
    ecore.write_text(ecore.read_text().replace('unsettable="true"', ""))
    assert play(model, "act")["tool1"]["size"] == 3
    assert "'size' is not unsettable" in prestate("simulate", *model).stderr


def test_default_bounds_leave_room_for_what_a_rule_needs_and_creates(tmp_path):
    boxes = [f"b{i}:Box" for i in range(4)]
    model = write_rule(tmp_path, sides([], ["b:Box"]) + '</units><units xsi:type="henshin:Rule" '
                       'name="crowd">' + sides(boxes, boxes + ["b:Box"], prefix="C"))
    prestate("preamble", *model, "--operation", "crowd")
    model = write_rule(tmp_path, sides([], []) + multi_rule(([], []), ["i:Item"],
                                                            ["i:Item", "b:Box"]))
    assert "box5" in play(model, "act")


def test_a_graph_names_the_rules_that_its_bounds_block(tmp_path):
    model = write_rule(tmp_path, sides([], ["b:Box"]))
    assert "blocked" not in prestate_json("graph", *model)
    assert prestate_json("graph", *model, "--max", "Box=2")["blocked"] == ["act"]
    assert "the bounds keep 'act' out" in prestate("graph", *model, "--max", "Box=2").stderr


def test_a_rule_that_cannot_be_read_can_be_skipped(tmp_path):
    model = write_rule(tmp_path, sides(["i:Item"], ["i:Item Math.random()"]))
    errors = prestate("simulate", *model, expect=2).stderr
    assert "rules.henshin:3:" in errors and "'Math.random()' has no translation" in errors
    prestate("simulate", *model, "--skip", "act")
    (tmp_path / "store.ecore").unlink()
    assert "'store.ecore#/' is needed" in prestate("simulate", *model, expect=2).stderr


@pytest.mark.parametrize("depth, code", [(17, 0), (18, 2)])
def test_formulas_have_a_depth_limit(tmp_path, depth, code):
    negations = '<child xsi:type="henshin:Not">' * (depth - 1) + "</child>" * (depth - 1)
    model = write_rule(tmp_path,
                       sides([], [], f'<formula xsi:type="henshin:Not">{negations}</formula>'))
    assert ("more than 16 deep" in prestate("simulate", *model, expect=code).stderr) == bool(code)


def test_a_metamodel_that_is_known_by_its_uri_is_named_by_an_option(tmp_path):
    model = write_rule(tmp_path, sides(["i:Tool"], ["i:Tool 2"]))
    model[0].write_text(model[0].read_text().replace("store.ecore", "urn:store"))
    assert "--metamodel FILE" in prestate("simulate", *model, expect=2).stderr
    assert play((*model, "--metamodel", tmp_path / "store.ecore"), "act")["tool1"]["size"] == 2
    assert "no Ecore package" in prestate("simulate", *model, "--metamodel", model[2],
                                          expect=2).stderr


def test_a_creating_multi_rule_is_compiled_for_many_objects(tmp_path):
    chain = ["a:Item", "b:Item", "c:Item", "a -next-> b", "b -next-> c"]
    multi = sides(chain, chain + ["d:Tool 1"], prefix="M")
    model = write_rule(tmp_path, sides([], []) + f"<multiRules>{multi}</multiRules>")
    prestate("compile", *model, "--max", "Item=12", "--max", "Tool=6", "-o", tmp_path)
    assert "(:action act" in (tmp_path / "domain.pddl").read_text()
