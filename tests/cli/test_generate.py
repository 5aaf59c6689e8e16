"""prestate generate: criteria, styles, preambles, explanations and selection."""
import json
import resource
from itertools import combinations, pairwise, permutations

import pytest

from driver import MODELS, ROOT, SANITIZED, prestate, prestate_json
from expected import EXPECTED, TARGETS

ATM = MODELS / "atm.yaml"
OVEN = ROOT / "tests/faults/subjects/oven.yaml"


def machine(transitions, **more):
    """Each transition is (from, event, to), and may have a fourth part with further keys."""
    states = {state: {} for t in transitions for state in (t[0], t[2])}
    return {"model": "m", "operations": {t[1]: {} for t in transitions}, **more, "machine": {
        "initial": transitions[0][0], "states": states,
        "transitions": {f"t{i}": {"from": t[0], "event": t[1], "to": t[2], **dict(*t[3:])}
                        for i, t in enumerate(transitions)}}}


@pytest.fixture
def write(tmp_path):
    def written(model, name="model.yaml"):
        text = model if isinstance(model, str) else json.dumps(model, indent=1)
        (tmp_path / name).write_text(text)
        return tmp_path / name
    return written


def calls(test):
    return [step["operation"] for step in test["steps"]]


def by_name(items):
    return {item["name"]: item for item in items}


def covering(suite, target):
    return by_name(suite["tests"])[by_name(suite["targets"])[target]["test"]]


def with_status(suite, status):
    return [target["name"] for target in suite["targets"] if target["status"] == status]


@pytest.mark.parametrize("model", EXPECTED)
def test_declared_targets_are_met_after_their_shortest_preambles(model):
    targets = by_name(prestate_json("generate", MODELS / f"{model}.yaml")["targets"])
    for option, name, length in [target[1:] for target in TARGETS if target[0] == model]:
        status = targets[f"{option[2:]} {name}"]["status"]
        assert status == ("unreachable" if length is None else "covered")
    for kind in ("operation", "goal"):
        suite = prestate_json("generate", MODELS / f"{model}.yaml", "--cover", f"{kind}s")
        for test in suite["tests"]:
            length = EXPECTED[model][f"{kind}s"][test["purpose"].split()[1]]
            assert test["shortest"] and len(test["steps"]) == length + (kind == "operation")


@pytest.mark.parametrize("model, criterion, target, ending", [
    ("atm", "operations", "operation service", ["enterPin"] * 3 + ["service"]),
    ("atm", "states", "state Dispensing", ["enterPin", "withdraw"]),
    ("atm", "transitions", "transition cancel-while-dispensing", ["withdraw", "cancel"]),
    ("atm", "goals", "goal broke", ["takeCash", "cancel"]),
    ("atm", "transition-pairs", "release then insert", ["service", "insertCard"]),
    ("hotel", "operation-pairs", "pay feeding commitReservationList",
     ["pay", "commitReservationList"]),
    ("hotel", "clauses", "commitReservationList violating unpaid-receipt",
     ["commitReservationList"]),
    ("hotel", "multiobjects", "commitReservationList with several hr",
     ["reserve", "reserve", "commitReservationList"]),
    ("hotel", "refusals", "reserve without any Hotel", ["reserve"]),
    ("atm", "boundaries", "pay-out with amount exactly balance", ["withdraw"]),
    ("list", "effects", "remove leaves length at its least", ["remove"] * 3),
    ("atm", "variety", "leave on varied data", ["cancel"]),
    ("atm", "mutants", "entry of Session mutated: the assignment to tries is lost",
     ["insertCard", "enterPin", "enterPin"]),
    ("atm", "confusions", "wrong-pin mutated: 1 becomes 1 + 1", ["enterPin", "enterPin"]),
])
def test_a_criterion_makes_its_tests(model, criterion, target, ending):
    suite = prestate_json("generate", MODELS / f"{model}.yaml", "--cover", criterion)
    assert {each["criterion"] for each in suite["targets"]} == {criterion}
    assert " ".join(ending) in " ".join(calls(covering(suite, target)))


def test_a_broken_clause_is_refused_and_changes_nothing():
    suite = prestate_json("generate", MODELS / "hotel.yaml", "--cover", "clauses")
    *_, before, last = covering(suite, "reserve violating nights <= 14")["steps"]
    assert last["refused"] and last["args"]["nights"] == 15 and last["state"] == before["state"]


def test_pairwise_has_every_pair_of_arguments(write):
    params = {name: "1..3" for name in "abcd"}
    model = write({"model": "m", "operations": {"f": {"params": params}}})
    suite = prestate_json("generate", model, "--cover", "pairwise")
    rows = [step["args"] for test in suite["tests"] for step in test["steps"]]
    assert len(rows) <= 12
    assert all(len({(row[x], row[y]) for row in rows}) == 9 for x, y in combinations(params, 2))


def test_pairwise_pairs_arguments_with_the_prestates_that_can_be_reached(write):
    model = write({"model": "m", "variables": {
        "n": {"type": "0..2", "initial": 0}, "lit": {"type": "bool", "initial": False}},
        "operations": {"up": {"ensures": {"n": "n + 1"}},
                       "light": {"requires": "n > 0", "ensures": {"lit": True}},
                       "f": {"params": {"a": "1..3"}, "returns": "a + n if lit else 0"}}})
    suite = prestate_json("generate", model, "--cover", "pairwise")
    rows = [{**step["args"], **step["state"]["variables"]}
            for test in suite["tests"] for step in test["steps"] if step["operation"] == "f"]
    pairs = [len({(row[x], row[y]) for row in rows}) for x, y in combinations(("a", "n", "lit"), 2)]
    assert pairs == [9, 6, 5] and len(rows) <= 10


def test_tags_are_targets(write):
    model = machine([("A", "go", "B"), ("B", "go", "C", {"tags": ["R-7"]})])
    suite = prestate_json("generate", write(model), "--cover", "tags")
    assert calls(covering(suite, "tag R-7 on t1")) == ["go", "go"]


def test_a_misspelt_criterion_gets_a_suggestion():
    assert "'transitions'" in prestate("generate", ATM, "--cover", "transitons", expect=2).stderr


def test_no_short_test_is_the_start_of_another():
    tests = [json.dumps(test["steps"])[:-1] for test in prestate_json("generate", ATM)["tests"]]
    assert not any(a.startswith(b) for a, b in permutations(tests, 2))


def test_events_that_a_state_refuses_share_one_test():
    tests = by_name(prestate_json("generate", ATM, "--cover", "refusals")["tests"])
    steps = tests["events_not_enabled_in_menu"]["steps"]
    assert [step["operation"] for step in steps if step["refused"]] == [
        "insertCard", "enterPin", "takeCash", "service"]
    assert len(steps) == 6


def test_a_mutant_that_the_ranges_rule_out_is_no_target(write):
    model = machine([("A", "tick", "A", {"ensures": {"n": "n + 1"}}),
                     ("A", "go", "B", {"when": "n == 3"})],
                    variables={"n": {"type": "0..3", "initial": 0}})
    names = "\n".join(by_name(prestate_json("generate", write(model))["targets"]))
    assert "becomes n <= 3" in names and "becomes n >= 3" not in names


def test_hidden_state_is_looked_at_after_a_refusal():
    suite = prestate_json("generate", ATM, "--cover", "confusions")
    steps = covering(suite, "refusing service mutated: tries ends as 0")["steps"]
    at = [step["refused"] and step["operation"] for step in steps].index("service")
    assert {step["args"].get("pin") for step in (steps[at - 1], steps[-1])} == {9999}


def test_a_fresh_start_is_told_from_a_history():
    suite = prestate_json("generate", OVEN, "--cover", "mutants")
    made = calls(covering(suite, "begin mutated: it leads to Last"))
    assert "start" in made[made.index("grill"):]


def test_scenarios_try_more_than_longer_random_walks():
    def tried(suite):
        return {(before["state"]["variables"]["at"], step["operation"], *step["args"].values())
                for test in suite["tests"] for before, step in pairwise(test["steps"])}
    scenarios, walks = (prestate_json("generate", MODELS / "robot.yaml", "--cover", *flags)
                        for flags in (["scenarios"], ["none", "--random", 60]))
    assert scenarios["steps"] < walks["steps"] and len(tried(scenarios)) > len(tried(walks))


def test_a_tour_covers_the_same_in_fewer_steps():
    short, tour = (prestate_json("generate", ATM, "--cover", "transitions,clauses,refusals",
                                 "--style", style) for style in ("short", "tour"))
    assert with_status(tour, "covered") == with_status(short, "covered")
    assert len(tour["tests"]) == 1 and tour["lower_bound"] <= tour["steps"] < short["steps"]


def test_two_traps_give_two_tours(write):
    model = machine([("A", "spin", "A"), ("A", "left", "L"), ("A", "right", "R")])
    suite = prestate_json("generate", write(model), "--cover", "transitions", "--style", "tour")
    assert len(suite["tests"]) == 2 and suite["steps"] == suite["lower_bound"] == 3


def test_random_walks_follow_the_seed():
    def walks(seed):
        return prestate_json("generate", ATM, "--cover", "none", "--random", 3, "--walk-length", 40,
                             "--seed", seed)["tests"]
    assert [len(test["steps"]) for test in walks(1)] == [40] * 3
    assert walks(1) == walks(1) != walks(2)


def test_artificial_preambles_set_hidden_parts_and_reach_further():
    suite = prestate_json("generate", ATM, "--cover", "transitions", "--preamble", "artificial")
    test = covering(suite, "transition third-wrong-pin")
    assert calls(test) == ["enterPin"] and test["set"]["variables"]["tries"] == 2
    mixed = prestate_json("generate", ATM, "--cover", "goals", "--preamble", "mixed")
    assert [test["purpose"] for test in mixed["tests"] if "set" in test] == ["goal odd-balance"]


def test_why_not_gives_a_minimal_conflict_with_lines(write):
    model = write("""model: m
variables: {a: {type: bool, initial: false}, b: {type: bool, initial: true},
            n: {type: 0..1, initial: 0}}
operations:
  flip: {ensures: {a: b, b: a, n: 1}}
  stuck:
    requires:
      - a
      - n == 1
      - b
""")
    why = "\n".join(by_name(prestate_json("generate", model, "--why-not")["targets"])
                    ["operation stuck"]["why"])
    assert "a (line 8)" in why and "b (line 10)" in why and "n == 1" not in why
    assert "no bound or sample blocks it" in why


def test_why_not_names_a_sample(write):
    model = {"model": "m", "variables": {"x": {"type": "0..9", "initial": 0}},
             "operations": {"set": {"params": {"to": {"range": "0..9", "samples": [0, 9]}},
                                    "ensures": {"x": "to"}}}, "goals": {"five": "x == 5"}}
    assert "5 is no sample of 'to'" in prestate("generate", write(model)).stdout


def test_a_counter_without_end_stops_at_its_bound_and_is_named(write):
    model = machine([("A", "tick", "A", {"ensures": {"n": "n + 1"}}),
                     ("A", "go", "B", {"when": "n > 20"})],
                    variables={"n": {"type": "0..20", "initial": 0}})
    output = prestate("generate", write(model)).stdout
    assert "unreachable  state B" in output and "a bound blocks it" in output
    assert "n would be 21" in output


def test_a_part_that_cannot_be_entered_is_unreachable(write):
    model = machine([("A", "go", "A"), ("Island", "go", "Cave"), ("Cave", "go", "Island")])
    suite = prestate_json("generate", write(model), "--cover", "states,transitions")
    assert set(with_status(suite, "unreachable")) == {
        "state Island", "state Cave", "transition t1", "transition t2"}


def test_names_survive_the_trip_through_pddl(write):
    model = machine([("Open", "and", "open"), ("open", "And", "not")])
    [test] = prestate_json("generate", write(model), "--cover", "states")["tests"]
    assert [(step["operation"], step["state"]["active"]) for step in test["steps"]] == [
        ("and", ["open"]), ("And", ["not"])]


def test_changed_since_keeps_what_the_edit_touches(write):
    edited = write(ATM.read_text().replace("balance + amount", "balance + amount - 10"))
    flags = ["--cover", "transitions,states"]
    touched = prestate_json("generate", edited, *flags, "--changed-since", ATM)["tests"]
    assert touched == [test for test in prestate_json("generate", edited, *flags)["tests"]
                       if "deposit" in calls(test)] != []
    assert prestate_json("generate", ATM, *flags, "--changed-since", ATM)["tests"] == []


def test_fail_under():
    prestate("generate", ATM, "--cover", "goals", "--fail-under", 75)
    done = prestate("generate", ATM, "--cover", "goals", "--fail-under", 76, expect=1)
    assert "75.0% of the targets" in done.stderr


def test_names_stay_when_the_model_grows(write):
    grown = ATM.read_text().replace("operations:\n", "operations:\n  ask: {returns: balance}\n")
    before, after = (prestate_json("generate", model)["tests"] for model in (ATM, write(grown)))
    names = {test["purpose"]: test["name"] for test in after}
    kept = [test for test in before if test["purpose"] in names]
    assert len(kept) > len(before) * 3 / 4
    assert all(names[test["purpose"]] == test["name"] for test in kept)


@pytest.mark.parametrize("style", ["short", "tour"])
def test_the_bytes_do_not_depend_on_jobs(style):
    outputs = {prestate("generate", ATM, "--json", "--style", style, "--jobs", jobs).stdout
               for jobs in (1, 4)}
    assert len(outputs) == 1


def test_a_time_limit_leaves_targets_unknown():
    suite = prestate_json("generate", MODELS / "hotel.yaml", "--time-limit", 0.000001, expect=3)
    assert with_status(suite, "unknown") and not with_status(suite, "unreachable")


def limit_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))


def test_a_large_machine_gets_the_preambles_that_the_planner_finds(write):
    model = write(machine([(f"S{i}", event, f"S{(i * factor + 1) % 160}")
                           for i in range(161) for event, factor in [("a", 1), ("b", 7)]]))
    swept, planned = (prestate_json("generate", model, "--cover", "states,refusals", *flags)
                      for flags in ([], ["--planner", "builtin:optimal"]))
    assert with_status(swept, "unreachable") == with_status(planned, "unreachable") != []

    def distances(suite):
        return {step["state"]["active"][0]: number for test in suite["tests"]
                for number, step in enumerate(test["steps"])}
    assert distances(swept) == distances(planned)


def test_a_long_chain_takes_little_memory(write):
    model = write(machine([(f"S{i}", "go", f"S{i + 1}") for i in range(5000)]))
    suite = prestate_json("generate", model, "--cover", "transitions", preexec_fn=limit_memory)
    assert [len(test["steps"]) for test in suite["tests"]] == [5000]
