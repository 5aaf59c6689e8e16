"""The SCXML and GraphWalker files of the corpus, as their tools saved them."""
import csv
import json
import re
from xml.etree import ElementTree

import pytest

from driver import CORPUS, prestate, prestate_json

with open(CORPUS / "SOURCES.tsv", encoding="utf-8") as table:
    FACTS = {row["path"]: row["facts"] for row in csv.DictReader(table, delimiter="\t")
             if row["path"].startswith(("graphwalker/", "scxml/users/"))}
SCRIPTED = sorted(str(path.relative_to(CORPUS))
                  for path in CORPUS.glob("scxml/semantics/**/*.scxml"))


def declared_states(path):
    facts = {name: int(number) for name, number in re.findall(r"(\w+)=(\d+)", FACTS[path])}
    if "nodes" in facts:
        return facts["nodes"] - 1  # Start is no vertex
    return facts.get("vertices") or facts["state"] + facts["parallel"] + facts["final"]


def leaves(path, active):
    """The active states that have no state inside them."""
    states = {element for element in ElementTree.parse(CORPUS / path).iter()
              if element.tag.endswith(("}state", "}parallel", "}final"))}
    parents = {state.get("id") for state in states if states.intersection(state)}
    return sorted(set(active) - parents)


@pytest.mark.parametrize("path", FACTS)
def test_a_file_loads_with_its_counts(path):
    counts = prestate_json("check", CORPUS / path)["counts"]
    assert counts["states"] == declared_states(path)


@pytest.mark.parametrize("path", FACTS)
def test_a_file_yields_a_suite_with_no_unknown_target(path):
    suite = prestate_json("generate", CORPUS / path)
    assert suite["tests"]
    assert [target["name"] for target in suite["targets"] if target["status"] == "unknown"] == []
    assert suite["undecided_mutants"] == []


@pytest.mark.parametrize("path", [*FACTS, *SCRIPTED])
def test_yaml_has_the_same_states(path, tmp_path):
    prestate("compile", CORPUS / path, "--to", "yaml", "-o", tmp_path)
    before, after = (prestate_json("graph", model, "--max-states", 5000, expect=(0, 3))
                     for model in (CORPUS / path, tmp_path / "model.yaml"))
    assert before["complete"] or "dining_philosphers" in path
    assert all(after[key] == before[key] for key in ("states", "transitions", "complete"))


@pytest.mark.parametrize("path", SCRIPTED)
def test_scripted_events_give_the_expected_states(path):
    script = json.loads((CORPUS / path).with_suffix(".json").read_text(encoding="utf-8"))
    run = prestate_json("simulate", CORPUS / path, "--dialect", "scion",
                        *(e["event"]["name"] for e in script["events"]))
    seen = [run["initial"], *(step["state"] for step in run["steps"])]
    expected = [script["initialConfiguration"], *(e["nextConfiguration"] for e in script["events"])]
    assert [leaves(path, state["active"]) for state in seen] == [sorted(e) for e in expected]
