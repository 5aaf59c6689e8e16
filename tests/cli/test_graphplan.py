"""Both Graphplans on the example models, and the results of the paper by Gupta et al."""
import json
import sys

import pytest
from driver import MODELS, PRESTATE, ROOT, prestate_json

sys.path.append(str(ROOT / "tools" / "bench"))
import graphplan  # noqa: E402

EXPECTED = json.loads((MODELS / "expected.json").read_text())
GOALS = [(model, goal, length) for model in ("list", "robot", "atm")
         for goal, length in EXPECTED[model]["goals"].items()]
either_search = pytest.mark.parametrize("search", graphplan.SEARCHES)


def preamble(model, goal, search, expect=0):
    return prestate_json("preamble", MODELS / f"{model}.yaml", "--goal", goal, "--search", search,
                         expect=expect)


@either_search
@pytest.mark.parametrize("model, goal, length", GOALS)
def test_every_goal_is_reached_or_refuted(model, goal, length, search):
    result = preamble(model, goal, search, expect=0 if length else 1)
    assert result["status"] == ("found" if length else "unreachable")
    assert len(result["steps"]) == (length or 0) and not result["shortest"]


@either_search
@pytest.mark.parametrize("goal, headings", [("warned-in-forbidden-region", [358]),
                                            ("last-waypoint", [20, 29, 329, 237, 193])])
def test_the_robot_drives_at_the_headings_of_the_paper(goal, headings, search):
    steps = preamble("robot", goal, search)["steps"]
    assert [step["state"]["variables"]["heading"] for step in steps
            if step["operation"] == "goto"] == headings


def test_irrelevant_robots_enlarge_only_the_plain_graph(tmp_path):
    rows = graphplan.measure(PRESTATE, tmp_path, robots=[0, 1, 10], waypoints=[30], runs=1)
    plain, limited = ([rows["irrelevant robots", size][search]["figures"]["nodes"]
                       for size in ("0", "1", "10")] for search in graphplan.SEARCHES)
    assert limited[0] == limited[1] == limited[2] < plain[1]
    assert plain[1] > 2 * plain[0] and plain[2] > 10 * plain[0]
    assert {row["cost"] for row in rows["irrelevant robots", "10"].values()} == {9}
    plain, limited = (rows["waypoints", "30"][search] for search in graphplan.SEARCHES)
    assert plain["cost"] == limited["cost"] == 57
    assert limited["figures"]["nodes"] < plain["figures"]["nodes"]
