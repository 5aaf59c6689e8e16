"""prestate campaign: judging, triage, coverage and resuming, mostly on a small lift."""
import json
import re
import xml.etree.ElementTree as ElementTree

import pytest
from driver import MODELS, PRESTATE, prestate

DOMAIN = """
(define (domain lift) (:requirements :adl :derived-predicates)
  (:types floor)
  (:predicates (at ?f - floor) (above ?a ?b - floor) (open) (served ?f - floor) (rang ?f - floor)
               (has-bell) (has-hatch) (aired) (idle))
  (:derived (idle) (not (open)))
  (:action up :parameters (?a ?b - floor)
    :precondition (and (at ?a) (above ?b ?a) (not (open))) :effect (and (not (at ?a)) (at ?b)))
  (:action open-door :parameters (?f - floor) :precondition (at ?f)
    :effect (and (open) (served ?f) (when (has-bell) (rang ?f))))
  (:action close-door :parameters () :precondition (open) :effect (not (open)))
  (:action air :parameters () :precondition (has-hatch) :effect (aired)))
"""
PROBLEM = """(define (problem ride) (:domain lift)
  (:objects {% for i in 0..4 %}f{{ i }} {% endfor %}- floor)
  (:init (at f{{ start }}) {% if bell %}(has-bell){% endif %} (has-hatch)
    {% for i in 1..4 %}
    (above f{{ i }} f{{ i - 1 }})
    {% endfor %}
  )
  (:goal (and (served f{{ first }}) (served f4) {% if load == hot %}(aired){% endif %})))
"""
PARAMETERS = """parameters:
  start: [0, 1]
  first: [1, 2, 3]
  bell: [false, true]
  load: [light, heavy, hot]
"""
CAMPAIGN = "campaign: lift\ndomain: domain.pddl\nproblem: problem.pddl\n" + PARAMETERS
LIMITED = CAMPAIGN + "suites: []\npropose: 0\ncases: {one: {}}\n"


class Lift:
    def __init__(self, folder):
        self.folder = folder
        self.write("domain.pddl", DOMAIN)
        self.write("problem.pddl", PROBLEM)

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def read(self, name):
        return (self.folder / "lift-results" / name).read_text()

    def run(self, text, *words, expect=0):
        self.write("campaign.yaml", text)
        return prestate("campaign", "campaign.yaml", *words, expect=expect, cwd=self.folder)

    def results(self, text, *words, expect=0):
        return json.loads(self.run(text, "--json", *words, expect=expect).stdout)

    def planner(self, condition, misdeed):
        """Our planner, except where the shell condition holds of the problem in $2."""
        self.write("planner", f'#!/bin/sh\nif {condition}; then {misdeed}; fi\n'
                              f'exec "{PRESTATE}" plan "$1" "$2" -o "$3"\n')
        (self.folder / "planner").chmod(0o755)
        return "planner: ./planner {domain} {problem} {plan}\n"


@pytest.fixture
def lift(tmp_path):
    return Lift(tmp_path)


def test_a_sound_planner_passes_and_every_form_is_written(lift):
    assert re.search(r"all-values +7 +7 +0 +0\nall-pairs +9 +9 ", lift.run(CAMPAIGN).stdout)
    assert json.loads(lift.read("results.json"))["format"] == 1
    assert len(ElementTree.fromstring(lift.read("junit.xml")).findall(".//testcase")) == 16
    assert lift.read("report.html").count('id="case-') == 16


def test_the_results_do_not_depend_on_the_jobs(lift):
    text = CAMPAIGN + "requirements: {quiet: never rang(f2)}\n"
    assert lift.run(text, "-j", 1, expect=1).stdout == lift.run(text, "-j", 4, expect=1).stdout


# The plan: up f0 f1, open-door f1, close-door, up f1 f2, up f2 f3, up f3 f4, open-door f4.
@pytest.mark.parametrize("requirement, failure", [
    ("always idle or open", None),
    ("for each ?f in floor where number(?f) > 0, eventually at(?f)", None),
    ("for each up(?a, ?b), number(?b) - number(?a) == 1 and next at(?b)", None),
    ("(count up) == 4 - start and steps == cost and (finally open)", None),
    ("not served(f4) until close-door", None),
    ("there is no air", None),
    ("for each close-door as ?c there is an open-door as ?o such that ?o before ?c", None),
    ("for each open-door as ?o there is a close-door as ?c such that ?c after ?o",
     ([7], "at step 7 (open-door f4): 'there is a close-door as ?c such that ?c after ?o' does")),
    ("never at(f3)", ([5], "after step 5 (up f2 f3): 'at(f3)' holds")),
    ("eventually aired", ([], "'eventually aired' does not hold")),
    ("close-door before up",
     ([1], "at step 1 (up f0 f1): 'up' comes with no earlier 'close-door'")),
    ("idle until served(f4)", ([2], "after step 2 (open-door f1): 'idle' does not hold")),
    ("there is no up(f2)", ([5], "at step 5 (up f2 f3): 'up(f2)' occurs")),
    ("for each ?f in floor, finally served(?f)", ([7], "for ?f = f0, after step 7")),
    ("for each up as ?a for each up as ?b, ?b - ?a < 5", ([1, 6], "'?b - ?a' is 5")),
])
def test_requirements(lift, requirement, failure):
    text = LIMITED + f"requirements:\n  rule: {requirement}\n"
    findings = lift.results(text, expect=1 if failure else 0)["cases"][0]["findings"]
    assert [finding["steps"] for finding in findings] == ([failure[0]] if failure else [])
    assert not failure or failure[1] in findings[0]["details"]


@pytest.mark.parametrize("name, written", [("in", "in"), ("next", "'next'")])
def test_a_predicate_may_be_named_like_a_keyword(lift, name, written):
    lift.write("domain.pddl", DOMAIN.replace("above", name))
    lift.write("problem.pddl", PROBLEM.replace("above", name))
    text = LIMITED + f"requirements:\n  rule: for each up(?a, ?b), {written}"
    lift.run(text + "(?b, ?a)\n")
    assert "does not hold" in lift.run(text + "(?a, ?b)\n", expect=1).stdout


def test_a_requirement_with_nothing_to_check_is_pointed_out(lift):
    done = lift.run(LIMITED + "requirements:\n  rule: for each air, open\n")
    assert "No plan gave 'rule' anything to check." in done.stdout


def test_impossible_goals_are_set_aside_with_a_minimal_conflict(lift):
    results = lift.results(CAMPAIGN.replace("start: [0, 1]", "start: [0, 2]"))
    assert results["failures"] == []
    [group] = results["set_aside"]
    assert (group["cause"], group["conflicting_goals"]) == ({"start": "2"}, ["(served f1)"])


def test_malformed_cases_are_set_aside(lift):
    [group] = lift.results(CAMPAIGN.replace("[1, 2, 3]", "[1, 2, 9]"))["set_aside"]
    assert group["cause"] == {"first": "9"} and "'f9'" in group["details"]


def test_a_malformed_case_names_the_baselines_part_in_it(lift):
    lift.write("problem.pddl", PROBLEM.replace("f{{ first }}", "f{{ first + 2 - start }}"))
    [group] = lift.results(CAMPAIGN)["set_aside"]
    assert (group["cause"], group["provided"]) == ({"first": "3"}, {"start": "0"})


@pytest.mark.parametrize("misdeed, title", [
    ("kill -SEGV $$", "no plan (crash)"),
    ('echo "(close-door)" > "$3"; exit', "the plan is not valid"),
])
def test_triage_names_the_pair_that_all_values_misses(lift, misdeed, title):
    text = CAMPAIGN + lift.planner('grep -q has-bell "$2" && grep -q "served f3" "$2"', misdeed)
    results = lift.results(text, expect=1)
    assert results["counts"]["all-values"]["failed"] == 0
    assert [(group["title"], group["cause"]) for group in results["failures"]] == [
        (title, {"first": "3", "bell": "true"})]


def test_a_failing_baseline_is_explained_by_its_own_value(lift):
    results = lift.results(CAMPAIGN + "requirements: {rule: never at(f0)}\n", expect=1)
    assert [group["cause"] for group in results["failures"]] == [{"start": "0"}]


def test_for_no_plan_the_goals_that_suffice_are_named(lift):
    planner = lift.planner('grep -q "(aired)" "$2" && grep -q "served f4" "$2"', "exit 0")
    [group] = lift.results(CAMPAIGN + planner, "--suite", "all-values", expect=1)["failures"]
    assert group["conflicting_goals"] == ["(served f4)", "(aired)"]
    assert "there is a plan" in group["details"]


def test_a_planner_that_hangs_fails_to_converge(lift):
    text = LIMITED + lift.planner("true", "sleep 60") + "limits: {seconds: 0.05}\n"
    assert lift.results(text, expect=1)["failures"][0]["title"] == "no plan (time-out)"


def test_what_a_planner_prints_cannot_drive_the_terminal(lift):
    text = LIMITED + lift.planner("true", "printf 'error \\033[2J'; exit 1")
    assert "exit code 1: error  [2J" in lift.run(text, expect=1).stdout


def test_a_missing_planner_is_not_a_failed_case(lift):
    lift.run(LIMITED + "planner: ./absent {domain} {problem} {plan}\n", expect=4)


def test_optimality_on_request(lift):
    steps = "(air)\\n(up f0 f1)\\n(open-door f1)\\n(close-door)\\n(up f1 f2)\\n(up f2 f3)\\n"
    text = LIMITED + lift.planner('! grep -q has-bell "$2"',
                                  f'printf "{steps}(up f3 f4)\\n(open-door f4)\\n" > "$3"; exit')
    lift.run(text)
    assert "it costs 8, and this one 7" in lift.run(text, "--optimal", expect=1).stdout


def gaps_in(results):
    return {part["name"] for kind, parts in results["coverage"].items() if kind != "proposals"
            for part in parts if part["cases"] == 0}


def test_proposed_cases_fill_the_gaps(lift):
    text = CAMPAIGN + "suites: []\ncases:\n  one: {}\n"
    assert gaps_in(lift.results(text)) == {"air", "open-door: with the effect when (has-bell)"}
    proposals = re.findall(r"^  proposal-.*\n", lift.run(text).stdout, re.MULTILINE)
    assert "first" not in "".join(proposals)
    results = lift.results(text + "".join(proposals))
    assert gaps_in(results) == set()
    assert [pair["name"] for pair in results["coverage"]["goal_pairs"]] == ["served and served"]


def test_boundaries_between_listed_values(lift):
    lift.write("problem.pddl", PROBLEM.replace("load == hot", "load > 37"))
    text = CAMPAIGN.replace("[light, heavy, hot]", "{values: [0, 50], range: 0..100}")
    assert [(b["below"], b["above"], b["change"]) for b in lift.results(text)["boundaries"]] == [
        ("37", "38", "1 more air")]


def test_neighbouring_values_that_fail_are_one_group(lift):
    hot = "(load > 37 and load < 60) or load > 90"
    lift.write("problem.pddl", PROBLEM.replace("load == hot", hot))
    text = CAMPAIGN.replace("[light, heavy, hot]", "{values: [0, 50, 70], range: 0..100}")
    summary = lift.run(text + "requirements: {rule: never air}\n", expect=1).stdout
    assert re.findall(r"'rule' when (.*)", summary) == ["load = 38..59", "load = 91..100"]
    assert json.loads(lift.read("results.json"))["failures"][0]["span"] == {
        "parameter": "load", "first": "38", "last": "59"}
    assert "(aired)" in lift.run(text, "--show", "boundaries/load=38").stdout
    assert "(aired)" not in lift.run(text, "--show", "boundaries/load=37").stdout


def test_sets_and_constraints(lift):
    text = CAMPAIGN + ("constraints: IF [bell] = \"true\" THEN [first] > 1\nbaseline: {start: 1}\n"
                       "sets: {low: {only: {start: 0}}, high: {only: {load: [hot]}}}\n")
    cases = lift.results(text, "--list")["cases"]
    assert cases["all-values/low/1"]["start"] == "0" and cases["all-values/high/1"]["start"] == "1"
    assert all(row["load"] == "hot" for name, row in cases.items() if "/high/" in name)
    assert not any((row["bell"], row["first"]) == ("true", "1") for row in cases.values())


def test_show_prints_a_task(lift):
    done = lift.run(CAMPAIGN, "--show", "baseline")
    assert "    (above f1 f0)\n    (above f2 f1)\n" in done.stdout


def test_a_killed_run_resumes_and_a_finished_one_does_not(lift):
    once = '[ "$(grep -c . FOLDER/lift-results/journal.jsonl)" = 6 ] && mkdir FOLDER/once'
    text = CAMPAIGN + lift.planner(once.replace("FOLDER", str(lift.folder)), "kill -9 $PPID; exit")
    lift.run(text, "-j", 1, expect=-9)
    resumed = lift.results(text)
    again = lift.results(text)
    assert (resumed["reused"], again["reused"]) == (5, 0)
    assert resumed["planned"] + 5 == again["planned"] and resumed["counts"] == again["counts"]


def test_a_time_limit_blames_no_case(lift):
    results = lift.results(LIMITED + lift.planner("true", "sleep 60"), "--time-limit", 1, expect=3)
    assert [case["verdict"] for case in results["cases"]] == ["not-run"]


def test_only_touched_cases_are_planned_after_a_change(lift):
    lift.run(CAMPAIGN)
    lift.write("domain.pddl", "; a comment\n" + DOMAIN)
    assert lift.results(CAMPAIGN, "--changed")["planned"] == 0
    lift.write("domain.pddl", DOMAIN.replace("(has-hatch) :effect", "(open) :effect"))
    cases = lift.results(CAMPAIGN, "--changed")["cases"]
    assert all(case["reused"] == (case["values"]["load"] != "hot") for case in cases)


def test_a_new_action_touches_the_cases_that_could_use_it(lift):
    lift.run(CAMPAIGN)
    lift.write("domain.pddl", DOMAIN.rstrip()[:-1] + "(:action chime :parameters (?f - floor) "
               ":precondition (has-bell) :effect (served ?f)))")
    cases = lift.results(CAMPAIGN, "--changed")["cases"]
    assert all(case["reused"] == (case["values"]["bell"] == "false") for case in cases)


def test_users_text_stays_text(lift):
    lift.run(LIMITED + "requirements: {'<script>&': never open}\n", expect=1)
    assert "<script>&" not in lift.read("report.html")
    assert "<script>&" in ElementTree.fromstring(lift.read("junit.xml")).find(".//failure").text


def test_a_campaign_on_a_model(lift):
    lift.write("tank.yaml", """model: tank
variables: {level: {type: 0..9, initial: {{ start }} }}
operations:
  fill: {params: {by: 1..2}, ensures: {level: level + by}}
  drain: {requires: level > 0, ensures: {level: 0}}
""")
    results = lift.results("""campaign: lift
model: tank.yaml
goals: ['level == {{ wanted }}']
parameters: {start: [0, 3], wanted: [4, 1, 12]}
requirements:
  small steps: for each fill(?by), ?by + level <= 9 and holds('level % 9 < 9')
  no waste: never drain
""", expect=1)
    [group] = results["failures"]
    assert group["cause"] == {"start": "3", "wanted": "1"} and "step 1 drain" in group["details"]
    assert results["set_aside"][0]["conflicting_goals"] == ["level == 12"]


def test_phrases_are_the_expressions_of_models(lift):
    cases = {"0 < first < 2": "true", "load not in [heavy, hot]": "true", "first in 2..3": "false",
             "abs(-7 // 2) + quot(-7, 2)": "1", "sum(i % 2 == 1 for i in 1..9 if i > 3)": "3",
             "all(i < 3 for i in 1..3)": "false", "!any(i == 4 for i in 1..3)": "true",
             "1 < 2 == true": "true", "007 - 1-2": "4", "false implies false implies false": "true"}
    lift.write("problem.pddl", "".join("; {{ %s }}\n" % case for case in cases) + PROBLEM)
    shown = lift.run(CAMPAIGN, "--show", "baseline").stdout
    assert "".join(f"; {value}\n" for value in cases.values()) in shown


@pytest.mark.parametrize("addition, message", [
    ("baselin: {}", "did you mean 'baseline'"),
    ("baseline: {load: hevy}", "9:18: error: 'load' has no value 'hevy'"),
    ("constraints: IF [strat] = 1 THEN [first] = 1", "9:17: error: there is no parameter 'strat'"),
    ("sets: {none: {only: {start: 0}, constraints: '[start] = 1'}}", "has no baseline that is"),
    ("define: {x: start-1}", "a subtraction needs spaces"),
    ("define: {x: always bell}", "only a requirement can speak of time"),
    ("define: {x: 1 / start}", "divided with //"),
    ("define: {x: 1..start}", "'1..start' has no value in a campaign"),
    ("define: {x: 1 // start}", "divides by zero"),
    ("define: {x: " + "(" * 201 + "1" + ")" * 201 + "}", "nested more than 200 levels deep"),
    ("define: {x: 1" + " + 1" * 201 + "}", "nested more than 200 levels deep"),
    ("requirements:\n  r: for each opendoor, open", "10:15: error: there is no action 'opendoor'"),
    ("requirements:\n  r: always at(f1, f2)", "'at' takes 1 argument, not 2"),
    ("requirements:\n  r: eventually open and eventually aired", "add parentheses"),
    ("requirements:\n  r: always load", "10:13: error: 'load' is light here"),
    ("filler: wiat", "there is no action 'wiat'"),
    ("  wide: 0..10000", "at most 10000 whole numbers"),
], ids=lambda value: value[:30])
def test_errors_in_the_campaign(lift, addition, message):
    assert message in lift.run(CAMPAIGN + addition + "\n", expect=2).stderr


@pytest.mark.parametrize("template, message", [
    ("\n {{ strat }}", "problem.pddl:2:5: error: 'strat' is not known here"),
    ("{{ start", "1:1: error: this is never closed"),
    ("{% if bell %}", "this has no {% endif %}"),
    ("{% endfor %}", "'endfor' does not belong here"),
    ("{% for i in 3 %}{% endfor %}", "a loop needs a range"),
    ("{% if bell %}" * 52, "nested more than 50 deep"),
    ("{% for i in 1..99999 %}" + "x" * 1000 + "{% endfor %}", "more than 64 MB"),
    ("(define (problem {{ load }})", "see --show baseline"),
], ids=lambda value: value[:30])
def test_errors_in_a_template(lift, template, message):
    lift.write("problem.pddl", template)
    assert message in lift.run(CAMPAIGN, expect=2).stderr


def spacecraft(tmp_path, sound, faulty, *words):
    """The last of its three sets, on a domain with a fault planted."""
    folder = MODELS / "spacecraft"
    domain = (folder / "domain.pddl").read_text()
    assert domain.count(sound) == 1
    (tmp_path / "domain.pddl").write_text(domain.replace(sound, faulty))
    (tmp_path / "problem.pddl").write_text((folder / "problem.pddl").read_text())
    campaign = re.sub(r"  short: .*(?=  horizon:)", "", (folder / "campaign.yaml").read_text(),
                      flags=re.DOTALL)
    (tmp_path / "campaign.yaml").write_text(campaign + "propose: 0\n")
    return json.loads(prestate("campaign", "campaign.yaml", "--json", *words, expect=1,
                               cwd=tmp_path).stdout)


def test_spacecraft_with_a_fault_of_two_values(tmp_path):
    results = spacecraft(tmp_path, "(camera-ready) (not (camera-needs-reset)))", "(camera-ready))")
    assert results["counts"]["all-values"]["failed"] == 0 < results["counts"]["all-pairs"]["failed"]
    assert [group["cause"] for group in results["failures"]] == [
        {"switch": "ready", "was-healthy": "false"}]


def test_spacecraft_with_a_modelling_fault(tmp_path):
    results = spacecraft(tmp_path, "?new)) (not (engine-on)))", "?new)))", "--suite", "all-values")
    for group in results["failures"]:
        assert group["title"] == "the plan breaks 'the spacecraft does not turn under thrust'"
        assert group["example"]["plan"][group["steps"][0] - 1].startswith("(turn ")
