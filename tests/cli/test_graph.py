"""The views of `graph` and the page of `report`, as Graphviz and a browser read them back."""
import html
import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from driver import MODELS, prestate, prestate_json

EXPECTED = json.loads((MODELS / "expected.json").read_text())


def laid_out(*words):
    """The nodes, clusters and edges that Graphviz makes of the DOT, without any complaint."""
    done = subprocess.run(["dot", "-Tjson0"], input=prestate("graph", *words).stdout, text=True,
                          capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    graph = json.loads(done.stdout)
    objects = graph.get("objects", [])
    return ([item for item in objects if not item["name"].startswith("cluster")],
            [item for item in objects if item["name"].startswith("cluster")],
            graph.get("edges", []))


def labelled(items, word):
    return [item for item in items if word in item.get("label", "")]


def svg_texts(svg):
    return [element.text or "" for element in ElementTree.fromstring(svg).iter()
            if element.tag.endswith("text")]


@pytest.mark.parametrize("name", ["hotel", "list", "robot", "atm"])
def test_the_examples_have_the_expected_number_of_states(name):
    result = prestate_json("graph", MODELS / f"{name}.yaml")
    assert (result["states"], result["complete"]) == (EXPECTED[name]["states"], True)


def test_special_states_are_marked_in_words():
    nodes, _, edges = laid_out(MODELS / "robot.yaml")
    assert (len(nodes), len(edges)) == (13, 14)
    initial, = labelled(nodes, "initial")
    end, = labelled(nodes, "dead end")
    assert "at = 0" in initial["label"] and "goal last-waypoint" in end["label"]


def test_parallel_edges_are_merged_and_a_cut_shows():
    nodes, _, edges = laid_out(MODELS / "list.yaml", "--depth", 1)
    assert len({(edge["tail"], edge["head"]) for edge in edges}) == len(edges)
    assert labelled(edges, "append(X, 1)\\l\u00a0append(X, 2)")
    assert len(labelled(nodes, "goes on")) == len(nodes) - 1
    for most, complete in (12, False), (13, True):
        result = prestate_json("graph", MODELS / "robot.yaml", "--max-states", most)
        assert (result["states"], result["complete"]) == (most, complete)


def test_folding_keeps_every_state():
    nodes, _, _ = laid_out(MODELS / "atm.yaml", "--by", "active, min(balance, 10)")
    assert sum(int(re.search(r"(\d+) states?", node["label"])[1]) for node in nodes) == 397
    assert len(labelled(nodes, "CardRetained")) == 2
    assert "len(Hotel)" in prestate("graph", MODELS / "hotel.yaml", "--by", "Hotel",
                                    expect=2).stderr


def test_contracts_show_what_is_forbidden_created_and_deleted():
    nodes, clusters, _ = laid_out(MODELS / "hotel.yaml", "--view", "contracts", "--operation",
                                  "commitReservationList")
    assert [cluster["label"] for cluster in clusters[1:]] == ["before", "after"]
    for name, mark in [("old : Receipt", "forbid unpaid-receipt"), ("r : Receipt", "«new»"),
                       ("hr : HotelReservation+", "«deleted»")]:
        node, = labelled(nodes, f">{name}<")
        assert mark in node["label"]
    assert len(labelled(nodes, "c : Customer")) == 2


def test_contracts_say_which_names_may_be_one_object():
    nodes, _, _ = laid_out(MODELS / "posix.yaml", "--view", "contracts")
    note, = labelled(nodes, "may be the same")
    assert note["label"].count("may be") == 1 and "old and new may" in note["label"]


def test_rows_keep_their_order_from_before_to_after(tmp_path):
    (tmp_path / "m.yaml").write_text(json.dumps({
        "classes": {"Box": {}, "Crate": {"links": {"holds": "Box"}}},
        "operations": {"move": {"params": {"source": "Crate", "sink": "Crate", "spare": "Crate"},
                                "pre": {"source": {"holds": "b"}, "b:Box": {}},
                                "post": {"source": {"holds": None}, "sink": {"holds": "b"}}}}}))
    nodes, _, _ = laid_out(tmp_path / "m.yaml", "--view", "contracts")
    heights = [[float(node["pos"].split(",")[1]) for node in labelled(nodes, f"{name} : Crate")]
               for name in ("source", "sink", "spare")]
    for side in zip(*heights):
        assert side[0] > side[1] > side[2]


def test_contracts_do_not_overlap():
    _, clusters, _ = laid_out(MODELS / "hotel.yaml", "--view", "contracts")
    spans = sorted([float(y) for y in cluster["bb"].split(",")[1::2]]
                   for cluster in labelled(clusters, "TABLE"))
    assert len(spans) == 7 and all(lower[1] < upper[0] for lower, upper in zip(spans, spans[1:]))


def test_the_other_views_show_their_subject():
    nodes, clusters, _ = laid_out(MODELS / "atm.yaml", "--view", "machine")
    session, = labelled(clusters, "Session")
    assert labelled(nodes, "AwaitingPin")[0]["_gvid"] in session["nodes"]
    assert "0..*" in labelled(laid_out(MODELS / "hotel.yaml", "--view", "classes")[2],
                              "reservations")[0]["label"]
    frames = labelled(laid_out(MODELS / "robot.yaml", "--view", "test")[0], "heading = ")
    assert len(frames) >= 10 and len(labelled(frames, "the call under test")) == 1
    nodes, _, _ = laid_out(MODELS / "robot.yaml", "--view", "planning-graph", "--goal",
                           "warned-in-forbidden-region")
    planned = [node["label"].split()[0] for node in nodes
               if node.get("penwidth") == "2" and node["label"] and "rounded" not in node["style"]]
    assert planned == ["(turn", "(goto", "(flash"]


def test_a_crowded_planning_graph_keeps_the_plan_and_says_what_is_left_out():
    nodes, _, _ = laid_out(MODELS / "hotel.yaml", "--view", "planning-graph", "--operation", "pay")
    planned = [node["label"].split()[0] for node in nodes
               if node.get("penwidth") == "2" and node["label"] and "rounded" not in node["style"]]
    assert sorted(planned) == ["(add-hotel", "(commit-reservation-list", "(create-reservation-list",
                               "(register-customer", "(reserve"]
    assert labelled(nodes, "facts 4 (20 of ") and len(nodes) < 300


def test_a_pddl_task_has_states_and_a_planning_graph(tmp_path):
    prestate("compile", MODELS / "robot.yaml", "--goal", "last-waypoint", "-o", tmp_path)
    task = tmp_path / "domain.pddl", tmp_path / "problem.pddl"
    nodes, _, _ = laid_out(*task)
    assert (len(nodes), len(labelled(nodes, "goal"))) == (13, 1)
    assert labelled(laid_out(*task, "--view", "planning-graph")[0], "facts 9")
    assert "no view 'machine'" in prestate("graph", *task, "--view", "machine", expect=2).stderr


def test_coverage_does_not_rely_on_colour(tmp_path):
    (tmp_path / "m.yaml").write_text("""
model: m
operations: {go: {}, stay: {}}
machine:
  initial: A
  states: {A: {}, B: {}, C: {}, Island: {}}
  transitions:
    first: {from: A, event: go, to: B}
    second: {from: B, event: stay, to: C}
    third: {from: C, event: go, to: A}
    fourth: {from: Island, event: go, to: A}
""")
    nodes, _, edges = laid_out(tmp_path / "m.yaml", "--view", "machine", "--coverage", "--cover",
                               "states")
    assert labelled(nodes, "✓ B") and "dotted" in labelled(nodes, "✗ Island")[0]["style"]
    assert labelled(edges, "third")[0]["style"] == "dashed"


AWKWARD = ['say "hi"', "back\\slash\\N\\", "<script>alert(1)</script>", "&lt; ]]>", "Привет λόγος"]


@pytest.fixture
def awkward(tmp_path):
    states = [f"{name} S" for name in AWKWARD]
    events = [f"E {name}" for name in AWKWARD]
    path = tmp_path / "awkward.yaml"
    path.write_text(json.dumps({
        "model": AWKWARD[2],
        "types": {"T": AWKWARD},
        "variables": {"v": {"type": "T", "initial": AWKWARD[1]}},
        "operations": {event: {} for event in events},
        "machine": {"initial": states[0], "states": {state: {} for state in states},
                    "transitions": {f"t{i}": {"from": states[i - 1], "event": event,
                                              "to": states[i]} for i, event in enumerate(events)}},
    }, ensure_ascii=False))
    return path


@pytest.mark.parametrize("view", ["states", "machine", "contracts", "classes", "test"])
def test_labels_appear_as_typed(awkward, tmp_path, view):
    laid_out(awkward, "--view", view)
    prestate("graph", awkward, "--view", view, "-o", tmp_path / "g.svg")
    texts = svg_texts((tmp_path / "g.svg").read_text())
    for name in AWKWARD:
        assert any(name in text for text in texts), (name, texts)


def test_the_ending_picks_the_format(tmp_path):
    for ending, magic in ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("gv", b"digraph"):
        prestate("graph", MODELS / "robot.yaml", "-o", tmp_path / f"g.{ending}")
        assert (tmp_path / f"g.{ending}").read_bytes().startswith(magic)
    assert ".svg" in prestate("graph", MODELS / "robot.yaml", "-o", tmp_path / "g.bmp",
                              expect=2).stderr


def test_a_large_graph_is_laid_out_roughly_or_refused(tmp_path):
    done = prestate("graph", MODELS / "list.yaml", "--max-states", 120, "-o", tmp_path / "g.svg")
    assert "rougher layout" in done.stderr
    before = (tmp_path / "g.svg").read_bytes()
    done = prestate("graph", MODELS / "hotel.yaml", "--max-states", 2001, "-o", tmp_path / "g.svg",
                    expect=3)
    assert "--by" in done.stderr and (tmp_path / "g.svg").read_bytes() == before


def test_without_graphviz_pictures_fail_but_a_report_is_written(tmp_path):
    env = {**os.environ, "PATH": str(tmp_path)}
    done = prestate("graph", MODELS / "robot.yaml", "-o", tmp_path / "g.svg", expect=4, env=env)
    assert "install graphviz" in done.stderr
    done = prestate("report", MODELS / "robot.yaml", "-o", tmp_path / "r.html", env=env)
    assert "install graphviz" in done.stderr
    assert "is left out" in (tmp_path / "r.html").read_text()


def test_a_report_has_every_target_and_test_and_needs_nothing_else():
    suite = prestate_json("generate", MODELS / "atm.yaml")
    page = prestate("report", MODELS / "atm.yaml").stdout
    text = html.unescape(page)
    assert all(item["name"] in text for item in suite["tests"] + suite["targets"])
    assert page.index('id="summary"') < page.index("<svg") < page.index('id="targets"')
    links = set(re.findall(r'(?:href|src)="([^"]*)"', page)) - {"data:,"}
    assert all(link[0] == "#" and f'id="{link[1:]}"' in page for link in links)
    assert prestate("report", MODELS / "atm.yaml").stdout == page


def test_a_report_keeps_text_as_text(awkward):
    page = prestate("report", awkward).stdout
    assert page.count("<script") == 1 and all(name in html.unescape(page) for name in AWKWARD)


def test_a_report_shows_the_results_of_a_run(tmp_path):
    always_fine = "import sys\nfor line in sys.stdin: print('{\"ok\": true}', flush=True)"
    run = prestate("run", MODELS / "robot.yaml", "--json", "--", sys.executable, "-c", always_fine,
                   expect=1).stdout
    (tmp_path / "run.json").write_text(run)
    page = prestate("report", MODELS / "robot.yaml", "--results", tmp_path / "run.json").stdout
    counts = json.loads(run)
    assert page.count('<details class="item" open>') == counts["failed"] > 0
    assert page.count('"badge good">passed') == counts["passed"]
    assert "not the results of a run" in prestate(
        "report", MODELS / "robot.yaml", "--results", MODELS / "expected.json", expect=2).stderr


PROBE = """<script>
const shown = () => [...document.querySelectorAll('.item')].filter(item => item.offsetHeight > 0);
const counts = ['', 'THIRD-wrong-pin', 'no such words', ''].map(words => {
  const box = document.getElementById('filter');
  box.value = words;
  box.dispatchEvent(new Event('input'));
  return shown().length;
});
console.log('counts ' + counts.join(' '));
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="'make test-browser' installs Chromium")
def test_a_browser_loads_the_report_and_filters_it(tmp_path):
    page = tmp_path / "report.html"
    page.write_text(prestate("report", MODELS / "atm.yaml").stdout + PROBE)
    done = subprocess.run(
        ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         *["--no-sandbox"] * (os.geteuid() == 0), f"--user-data-dir={tmp_path / 'profile'}",
         "--enable-logging=stderr", "--dump-dom", page.as_uri()],
        capture_output=True, text=True, timeout=120)
    only_message, = [line for line in done.stderr.splitlines() if ":CONSOLE" in line]
    every, some, none, again = map(int, re.search(r'counts ([\d ]+)', only_message)[1].split())
    assert every == again > some > none == 0
