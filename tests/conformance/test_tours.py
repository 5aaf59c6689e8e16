"""Tours of the corpus's largest machine."""
import json
import re

from driver import CORPUS, prestate_json

SUPER_LARGE = CORPUS / "graphwalker/json/gw-project-io/SuperLarge.json"


def test_the_tour_of_all_edges_is_optimal():
    suite = prestate_json("generate", SUPER_LARGE, "--cover", "transitions", "--style", "tour")
    [tour] = suite["tests"]
    assert len(tour["steps"]) == suite["lower_bound"] == 1820
    assert [target["status"] for target in suite["targets"]] == ["covered"] * 1550

    [graph] = json.loads(SUPER_LARGE.read_text(encoding="utf-8"))["models"]
    names = {vertex["id"]: vertex["name"] for vertex in graph["vertices"]}
    # Edges of one name from one vertex are told apart by a number.
    walked = {(re.sub(r"_\d+$", "", step["operation"]), *step["state"]["active"])
              for step in tour["steps"]}
    assert walked == {(edge["name"], names[edge["targetVertexId"]]) for edge in graph["edges"]}
