"""The UML and Henshin files of the corpus, as their tools saved them."""
import csv
import re

import pytest

from driver import CORPUS, prestate, prestate_json

with open(CORPUS / "SOURCES.tsv", encoding="utf-8") as table:
    FACTS = {row["path"]: {name: int(number)
                           for name, number in re.findall(r"(\w+)=(\d+)", row["facts"])}
             for row in csv.DictReader(table, delimiter="\t")
             if row["path"].startswith(("uml/", "henshin/"))}
MACHINES = [path for path in FACTS if path.startswith("uml/machines/")]
CLASSES = [path for path in FACTS if path.startswith("uml/classes/") and not path.endswith(".ocl")]
STARTS = {"bank": "example-bank", "bankmap": "mapping_bank", "diningphils": "3-phils-init",
          "gossipinggirls": "4-girls", "mutualexclusion": "initialgraph",
          "sierpinski": "sierpinski-start", "aggregation": "family"}


def grammar(name, start=None):
    folder = CORPUS / "henshin" / name
    return folder / f"{name}.henshin", "--start", folder / f"{start or STARTS[name]}.xmi"


def declared_states(path):
    facts = FACTS[path]
    if "states" in facts:
        return facts["states"] + facts["final"]
    # UML 1 has composite states for the top and for regions, and a class for submachine states.
    text = (CORPUS / path).read_text(encoding="utf-8")
    tops_and_regions = facts["machines"] + 3 * text.count("isConcurrent = 'true'")
    return (facts["simple_states"] + facts["final"] + text.count("<UML:SubmachineState xmi.id ")
            + facts["composite_incl_top_and_regions"] - tops_and_regions)


def machine_options(path):
    """One list of options for each machine that is read by default."""
    several = re.search(r"pick one with --machine: (.*)",
                        prestate("simulate", CORPUS / path, expect=(0, 2)).stderr)
    return [["--machine", name] for name in several[1].split(", ")] if several else [[]]


def graph_size(*model):
    graph = prestate_json("graph", *model, "--max-states", 2000, expect=(0, 3))
    return graph["states"], graph["transitions"], graph["complete"]


def assert_yaml_is_the_same(folder, *model):
    prestate("compile", *model, "--to", "yaml", "-o", folder)
    assert graph_size(folder / "model.yaml") == graph_size(*model)


@pytest.mark.parametrize("path", MACHINES)
def test_a_machine_loads_with_its_counts(path):
    assert prestate_json("check", CORPUS / path)["counts"]["states"] == declared_states(path)


@pytest.mark.parametrize("path", MACHINES)
def test_a_machine_yields_a_suite_with_no_unknown_target(path):
    suite = prestate_json("generate", CORPUS / path)
    assert suite["tests"]
    assert [target["name"] for target in suite["targets"] if target["status"] == "unknown"] == []
    assert suite["undecided_mutants"] == []


@pytest.mark.parametrize("path", MACHINES + CLASSES)
def test_uml_as_yaml_has_the_same_states(path, tmp_path):
    for options in machine_options(path):
        assert_yaml_is_the_same(tmp_path, CORPUS / path, *options)


@pytest.mark.parametrize("path", CLASSES)
def test_a_class_diagram_loads_with_its_counts(path):
    counts = prestate_json("check", CORPUS / path, expect=(0, 3))["counts"]
    assert counts["classes"] == FACTS[path]["classes"]
    assert counts["operations"] == FACTS[path].get("operations", counts["operations"])


def test_the_shop_s_contracts_become_operations():
    shop = CORPUS / "uml/classes/emftocsp/eShop.uml"
    done = prestate("preamble", shop, "--operation", "addSaleLine")
    assert "'removeGoldCategory' is left out" in done.stderr
    assert "newProduct" in done.stdout and "newSale" in done.stdout


@pytest.mark.parametrize("name, start, skipped, states", [
    ("diningphils", "3-phils-init", "createPhil", 27),
    ("gossipinggirls", "2-girls", "addGirl", 2),
    ("gossipinggirls", "4-girls", "addGirl", 13)])
def test_published_state_counts(name, start, skipped, states):
    size = graph_size(*grammar(name, start), "--skip", skipped)
    assert (size[0], size[2]) == (states, True)


def test_the_bank_yields_a_suite():
    suite = prestate_json("generate", *grammar("bank"))
    assert {step["operation"] for test in suite["tests"] for step in test["steps"]} == {
        "createAccount", "transferMoney", "deleteAllAccounts"}


@pytest.mark.parametrize("name", STARTS)
def test_henshin_as_yaml_has_the_same_states(name, tmp_path):
    assert_yaml_is_the_same(tmp_path, *grammar(name))
