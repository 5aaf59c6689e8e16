from pathlib import Path

from driver import prestate, prestate_json

CAMPAIGN = """
campaign: lamps
domain: >
  (define (domain lamps) (:predicates (wired ?x) (lit ?x))
    (:action switch :parameters (?x) :precondition (wired ?x) :effect (lit ?x)))
problem: >
  (define (problem room) (:domain lamps) (:objects a b c)
    (:init (wired a) (wired b)) (:goal (lit {{ lamp }})))
parameters: {lamp: [a, b, c]}
requirements: {b stays dark: never lit(b)}
"""


def verdicts(results):
    return {case["name"]: (case["verdict"], case.get("plan")) for case in results["cases"]}


def test_a_detached_campaign_ends_like_a_local_one(slurm):
    Path("campaign.yaml").write_text(CAMPAIGN)
    words = ["campaign", "campaign.yaml", "--slurm", "--detach"]
    assert "left 2 runs to Slurm" in prestate(*words, expect=3).stderr
    slurm.wait_until(lambda: not slurm.tasks())
    there = prestate_json(*words, expect=1)
    assert verdicts(there) == verdicts(prestate_json(*words[:2], expect=1))
    assert [group["cause"] for group in there["failures"]] == [{"lamp": "b"}]
