"""compile --to groove. What the grammars mean is checked by GROOVE itself, in tests/conformance."""
from xml.etree import ElementTree

import pytest
from driver import MODELS, ROOT, prestate, prestate_json

SUITE = MODELS / "bench" / "suite"
FEATURES = ROOT / "tests" / "frontend" / "groove"
GXL = "{http://www.gupro.de/GXL/gxl-1.0.dtd}"


def export(model, folder, *options):
    prestate("compile", model, "--to", "groove", "-o", folder, *options)
    return folder / "model.gps"


def labels(file):
    """Of all edges, after checking that each joins two nodes of the graph."""
    root = ElementTree.parse(file).getroot()
    nodes = {node.get("id") for node in root.iter(f"{GXL}node")}
    edges = list(root.iter(f"{GXL}edge"))
    assert {edge.get(end) for edge in edges for end in ("from", "to")} == nodes
    return [edge.findtext(f"{GXL}attr/{GXL}string") for edge in edges]


def test_a_contract_becomes_a_rule(tmp_path):
    grammar = export(MODELS / "hotel.yaml", tmp_path, "--goal", "two-reservations")
    assert sorted(labels(grammar / "pay.gpr")) == [
        "del:", "id", "parout:0", "receipt", "string:", "type:Customer", "type:Receipt"]
    assert {"not:", "not:id", "new:", "new:id", "count"} < set(
        labels(grammar / "registerCustomer.gpr"))
    assert "invariant" in (grammar / "committed-lists-are-empty.gpr").read_text()
    assert "bfs inv:two-reservations 1" in (grammar / "system.properties").read_text()


def test_a_target_that_is_no_goal_gets_a_rule(tmp_path):
    grammar = export(MODELS / "hotel.yaml", tmp_path, "--where", "len(Hotel) == 2")
    assert "count" in labels(grammar / "target.gpr")
    assert "bfs inv:target 1" in (grammar / "system.properties").read_text()


@pytest.mark.parametrize("count, code", [(8, 0), (9, 2)])
def test_the_limit_on_optional_parameters(count, code, tmp_path):
    params = ", ".join(f"p{i}: optional bool" for i in range(count))
    (tmp_path / "m.yaml").write_text(f"model: m\noperations:\n  f: {{params: {{{params}}}}}\n")
    prestate("compile", "m.yaml", "--to", "groove", "-o", ".", cwd=tmp_path, expect=code)
    assert len(list(tmp_path.glob("model.gps/*.gpr"))) == (0 if code else 2 ** count)


def test_inheritance_is_in_the_type_graph(tmp_path):
    grammar = export(FEATURES / "objects.yaml", tmp_path)
    assert labels(grammar / "types.gty").count("sub:") == 1
    assert all(labels(rule) for rule in grammar.glob("*.gpr"))


def test_names_become_identifiers_and_values_stay_text(tmp_path):
    grammar = export(FEATURES / "data.yaml", tmp_path)
    assert {"step_down_wrap.gpr", "push.gpr", "push-no-mark.gpr"} < {
        file.name for file in grammar.iterdir()}
    assert {r'string:"a \"b\" \\ c"', 'string:"Ö <&>"', "type:string_2"} < set(
        labels(grammar / "start.gst"))
    assert "algebraFamily=big" in (grammar / "system.properties").read_text()


def test_only_our_own_old_rules_are_removed(tmp_path):
    grammar = export(MODELS / "hotel.yaml", tmp_path)
    (grammar / "mine.gpr").write_text("<gxl/>")
    export(MODELS / "hotel.yaml", tmp_path, "--skip", "pay")
    assert (grammar / "mine.gpr").exists() and not (grammar / "pay.gpr").exists()


@pytest.mark.parametrize("text, place, words", [
    ("variables:\n  s: {type: {seq: bool, max: 2}, initial: list()}", "3:3", "'s', which is a seq"),
    ("variables:\n  v: {type: [a, 1], initial: a}", "3:3", "both names and numbers"),
    ("operations:\n  f: {params: {n: 0..1}, requires: 'list(1, 2)[n] == 1'}", "3:",
     "works on a sequence"),
    ("variables:\n  v: {params: {i: 0..10000}, type: bool, initial: false}", "3:3",
     "more than 10000 entries"),
    ("machine:\n  initial: A\n  states: {A: {}}", "3:3", "a state machine"),
])
def test_what_groove_cannot_express_is_named(text, place, words, tmp_path):
    (tmp_path / "m.yaml").write_text(f"model: m\n{text}\n")
    said = prestate("compile", "m.yaml", "--to", "groove", "-o", "out", cwd=tmp_path, expect=2)
    assert f"m.yaml:{place}" in said.stderr and words in said.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("model, cost", [
    ("blocks-4", 8), ("blocks-6", 12), ("blocks-4-with-4-arms", 8), ("logistics", 30)])
def test_the_suite_is_solved_and_exported(model, cost, tmp_path):
    assert prestate_json("preamble", SUITE / f"{model}.yaml", "--goal", "done")["cost"] == cost
    assert labels(export(SUITE / f"{model}.yaml", tmp_path) / "done.gpr")


@pytest.mark.parametrize("text, what", [
    ("operations: {f: {params: {p: string}, requires: p == 'a'}}", "'p', which is a string"),
    ("operations: {f: {params: {p: {record: {a: bool}}}}}", "'p', which is a record"),
    ("variables: {m: {type: {map: [bool, bool]}}}", "'m', which is a map"),
    ("classes: {C: {links: {next: ordered C}}}", "'next', which is an ordered link"),
    ("operations: {f: {params: {p: 0..3}, requires: p & 1 == 0}}", "the operator '&'"),
    ("classes: {C: {links: {up: C}}}\ngoals: {g: 'any(c in closure(c, up) for c in C)'}",
     "'closure'"),
])
def test_rich_data_are_refused_by_name(tmp_path, text, what):
    (tmp_path / "m.yaml").write_text(text)
    done = prestate("compile", tmp_path / "m.yaml", "--to", "groove", "-o", tmp_path / "out",
                    expect=2)
    assert f"GROOVE cannot express {what}" in done.stderr
