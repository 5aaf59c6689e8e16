"""prestate ground."""
from driver import MODELS, prestate, prestate_json

BLOCKS = MODELS / "bench" / "blocks"
TASK = BLOCKS / "domain.pddl", BLOCKS / "4-blocks.pddl"


def test_blocks_get_variables_of_many_values_and_none_is_stacked_on_itself():
    result = prestate_json("ground", *TASK, "--variables", "--prune")
    assert result["reachable"] == {"variables": 9, "facts": 30, "gates": 0, "operators": 32}
    assert sorted(map(len, result["values"])) == [2] * 5 + [5] * 4
    assert "(on a a)" not in sum(result["values"], [])
    assert result["complete"] and not result["goal_is_impossible"]


def test_the_text_counts_each_stage():
    assert prestate("ground", *TASK).stdout.splitlines()[0] == (
        "reachable: 9 variables, 30 facts, 0 gates, 32 operators")


def test_a_limit_is_reported():
    assert not prestate_json("ground", *TASK, "--time-limit", 1e-9, expect=3)["complete"]
