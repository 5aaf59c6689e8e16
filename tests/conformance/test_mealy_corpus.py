"""Complete suites for machines that were learnt from real protocol stacks. The machines are read
again here, without Prestate, and mutated."""
import csv
import random
import re

import pytest
from driver import CORPUS, prestate_json

with open(CORPUS / "mealy" / "expected.tsv", encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t"))
METHODS = ["W", "Wp", "HSI", "H", "SPY", "SPYH", "hybrid_ADS"]
EDGE = re.compile(r'(\w+) -> (\w+) *\[label="([^"/]+?) */ *([^"]+)"')


def mutant_of(machine, extra_states, chance):
    """An extra state is a copy of another, with one way into it and one mistake in it."""
    mutant = {state: dict(edges) for state, edges in machine.items()}
    states = list(machine)
    state = chance.choice(states)
    for _ in range(extra_states):
        symbol = chance.choice(list(mutant[state]))
        output, target = mutant[state][symbol]
        copy = f"copy{len(mutant)}"
        mutant[copy] = dict(mutant[target])
        mutant[state][symbol] = output, copy
        state = copy
    for state in [state, *chance.sample(states, chance.randrange(2))]:
        symbol = chance.choice(list(mutant[state]))
        mutant[state][symbol] = mutant[state][symbol][0], chance.choice(states)
    return mutant


def are_equivalent(a, b, start):
    pairs = [(start, start)]
    for one, other in pairs:
        for symbol, (output, target) in a[one].items():
            if b[other][symbol][0] != output:
                return False
            if (target, b[other][symbol][1]) not in pairs:
                pairs.append((target, b[other][symbol][1]))
    return True


def passes(machine, start, tests):
    for test in tests:
        state = start
        for step in test["steps"]:
            output, state = machine[state][step["operation"]]
            if output != step["result"]:
                return False
    return True


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['file']}+{row['extra_states']}")
def test_the_suite_is_the_shortest_and_only_equivalent_mutants_pass(row):
    path, extra_states = CORPUS / "mealy" / row["file"], int(row["extra_states"])
    suite = prestate_json("generate", path, "--cover", "complete", "--extra-states", extra_states)
    assert suite["steps"] <= min(int(row[method]) for method in METHODS)
    assert [target["name"] for target in suite["targets"]] == [
        f"every fault of a system of up to {int(row['states']) + extra_states} states"]
    text, machine = path.read_text(), {}
    for source, target, symbol, output in EDGE.findall(text):
        machine.setdefault(source, {})[symbol] = output, target
    start = re.search(r"__start0 -> (\w+)", text)[1]
    chance = random.Random(0)
    for mutant in [machine, *(mutant_of(machine, extra_states, chance) for _ in range(200))]:
        assert passes(mutant, start, suite["tests"]) == are_equivalent(machine, mutant, start)
