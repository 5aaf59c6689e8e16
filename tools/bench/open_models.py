"""Random models with choices, outputs and time, held against a second reading of what they mean.

A model is a timed automaton with one clock. Here it is run by a system that resolves all its
freedom at random, and told from its mutants by a search over every millisecond.
"""
import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

CALLS = ("a", "b")
LONGEST_DELAY = 6
MUTANTS_OF_EACH = 4
REAL_SCALE = 200   # at this scale the system tells the time, and is a little off


@dataclass(frozen=True)
class Edge:
    source: int
    target: int
    label: str            # a call, an output, or if it starts with "h" a hidden step
    result: int = 0
    resets: bool = True   # the clock
    delay: int = 0        # of the system's own step, on that clock
    within: int = 0


@dataclass(frozen=True)
class Automaton:
    edges: tuple[Edge, ...]
    size: int
    is_machine: bool      # written with `after`, or else with `now`
    is_shown: bool

    def own_edges(self, place: int) -> list[Edge]:
        return [e for e in self.edges if e.source == place and e.label not in CALLS]


def automaton_of(seed: int) -> Automaton:
    draw = random.Random(seed)
    size, is_machine = draw.randint(2, 4), seed % 2 == 0
    edges = []
    for place in range(size):
        for call in CALLS:
            edges += [Edge(place, draw.randrange(size), call, draw.randrange(3),
                           is_machine or draw.random() < 0.6)
                      for _ in range(draw.choice([1, 1, 2]))]
        for number in range(draw.choice([0, 1, 1, 2])):
            kind = draw.choice("oh")
            is_prompt = is_machine and kind == "o"
            edges.append(Edge(place, draw.randrange(size), f"{kind}{place}{number}",
                              delay=0 if is_prompt else draw.randint(1, 4),
                              within=draw.randint(is_prompt, 3)))
    return Automaton(tuple(edges), size, is_machine, not is_machine and draw.random() < 0.3)


def mutant_of(automaton: Automaton, seed: int) -> Automaton:
    draw = random.Random(seed)
    edges = list(automaton.edges)
    edge = edges.pop(draw.randrange(len(edges)))
    slips = [[replace(edge, target=(edge.target + draw.randrange(1, automaton.size))
                      % automaton.size)]]
    if edge.label in CALLS:
        slips += [[replace(edge, result=(edge.result + 1) % 3)],
                  [replace(edge, resets=not edge.resets)]]
    else:
        slips += [[], [replace(edge, within=edge.within + 1)],
                  [replace(edge, delay=edge.delay + 1)]]
        slips += [[replace(edge, delay=edge.delay - 1)]] * (edge.delay > 1)
    return replace(automaton, edges=tuple(edges + draw.choice(slips)))


# As a model. Each unit of time is `scale` milliseconds.

def as_machine(automaton: Automaton, scale: int) -> dict[str, Any]:
    operations: dict[str, Any] = {call: {} for call in CALLS}
    transitions = {}
    for number, edge in enumerate(automaton.edges):
        trigger: dict[str, Any] = {"event": edge.label}
        if edge.label in CALLS:
            trigger["returns"] = edge.result
        elif edge.label[0] == "o":
            operations[edge.label] = {"by": "system", "within": edge.within * scale}
        else:
            trigger = {"after": f"{edge.delay * scale}..{(edge.delay + edge.within) * scale}"}
        transitions[f"t{number}"] = {"from": f"S{edge.source}", "to": f"S{edge.target}", **trigger}
    return {"operations": operations, "machine": {
        "initial": "S0", "ties": "any", "transitions": transitions,
        "states": {f"S{place}": {} for place in range(automaton.size)}}}


def as_contracts(automaton: Automaton, scale: int) -> dict[str, Any]:
    operations: dict[str, Any] = {call: {"outcomes": {}} for call in CALLS}
    for number, edge in enumerate(automaton.edges):
        body: dict[str, Any] = {
            "requires": [f"place == {edge.source}"],
            "ensures": {"place": edge.target, "since": "now" if edge.resets else "since"}}
        if edge.label in CALLS:
            operations[edge.label]["outcomes"][f"t{number}"] = {**body, "returns": edge.result}
        else:
            body["requires"].append(f"now - since >= {edge.delay * scale}")
            operations[edge.label] = {**body, "by": "system", "hidden": edge.label[0] == "h",
                                      "within": edge.within * scale}
    return {"operations": operations, "variables": {
        "place": {"type": f"0..{automaton.size - 1}", "initial": 0,
                  "hidden": not automaton.is_shown},
        "since": {"type": "int", "initial": 0, "hidden": True}}}


class System:
    """Decides when each step of its own will come as soon as it knows when that is enabled."""

    def __init__(self, automaton: Automaton, scale: int, draw: random.Random) -> None:
        self.automaton, self.scale, self.draw = automaton, scale, draw
        self.place = self.since = self.now = 0
        self.plans: dict[Edge, tuple[int, int]] = {}   # enabled from, and taken at
        self.outputs: list[dict[str, Any]] = []
        self.take(Edge(0, 0, ""))

    def take(self, taken: Edge) -> None:
        self.place, self.since = taken.target, self.now if taken.resets else self.since
        old, self.plans = self.plans, {}
        for edge in self.automaton.own_edges(self.place):
            start = max(self.now, self.since + edge.delay * self.scale)
            longest = edge.within * self.scale
            lag = self.draw.choice([0, longest, self.draw.randint(0, longest)])
            goes_on = edge != taken and edge in old and old[edge][0] <= self.now == start
            self.plans[edge] = old[edge] if goes_on else (start, start + lag)

    def run_until(self, end: int) -> None:
        """What is planned for the very end may wait for the next request, if it has the time."""
        while due := [(at, self.draw.random(), edge) for edge, (start, at) in self.plans.items()
                      if at < end or at == end and (at == start + edge.within * self.scale
                                                    or self.draw.random() < 0.5)]:
            self.now, _, edge = min(due)
            if edge.label[0] == "o":
                self.outputs.append({"operation": edge.label, "at": self.now})
            self.take(edge)
        self.now = end

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        reply: dict[str, Any] = {"ok": True}
        if self.scale == REAL_SCALE:
            self.run_until(self.now + self.draw.choice([0, 0, 1, 5, 5, 120]))
        if request["do"] == "call":
            edge = self.draw.choice([e for e in self.automaton.edges
                                     if (e.source, e.label) == (self.place, request["operation"])])
            reply["result"] = edge.result
            self.take(edge)
        self.run_until(self.now + request.get("ms", 0))
        if request["do"] == "observe":
            reply["state"] = {"variables": {"place": self.place}} if self.automaton.is_shown else {}
        reply["outputs"], self.outputs = self.outputs, []
        if self.scale == REAL_SCALE:
            reply["now"] = self.now + self.draw.randrange(20)
            for output in reply["outputs"]:
                output["at"] = self.draw.choice([None, output["at"] + self.draw.randrange(20)])
        return reply


# By brute force. A configuration is a place, the clock, and how long each own step was enabled.

Configuration = tuple[int, int, frozenset[tuple[Edge, int]]]


def moves(automaton: Automaton, at: Configuration) -> Iterator[tuple[str, Configuration]]:
    """With what is seen of each; nothing of a hidden step."""
    place, clock, ages = at

    def arrive(place: int, clock: int, ages: dict[Edge, int]) -> Configuration:
        return place, min(clock, LONGEST_DELAY), frozenset(
            (e, ages.get(e, 0)) for e in automaton.own_edges(place) if clock >= e.delay)

    for edge, _ in ages:
        yield edge.label * (edge.label[0] == "o"), arrive(
            edge.target, 0, {e: age for e, age in ages if e != edge})
    if any(age >= edge.within for edge, age in ages):
        return
    yield "tick", arrive(place, clock + 1, {edge: age + 1 for edge, age in ages})
    if automaton.is_shown:
        yield f"in {place}", at
    for edge in automaton.edges:
        if edge.source == place and edge.label in CALLS:
            yield f"{edge.label} {edge.result}", arrive(edge.target, clock * (not edge.resets),
                                                        dict(ages))


def can_be_told_apart(model: Automaton, mutant: Automaton) -> bool:
    """Follows the mutant with all that the model may be in. A set is passed over if a part of it
    was followed before, since whatever rules out the whole rules out the part."""
    @cache
    def reached(at: Configuration, seen: str) -> frozenset[Configuration]:
        return frozenset(to for label, to in moves(model, at) if label == seen)

    @cache
    def closure(some: frozenset[Configuration]) -> frozenset[Configuration]:
        more = some.union(*(reached(at, "") for at in some))
        return some if more == some else closure(more)

    def start(automaton: Automaton) -> Configuration:
        return 0, 0, frozenset((e, 0) for e in automaton.own_edges(0) if e.delay == 0)

    pairs = [(start(mutant), closure(frozenset([start(model)])))]
    known = defaultdict(list, {at: [possible] for at, possible in pairs})
    for at, possible in pairs:
        for seen, to in moves(mutant, at):
            left = closure(frozenset().union(*(reached(one, seen) for one in possible))
                           ) if seen else possible
            if not left:
                return True
            if not any(part <= left for part in known[to]):
                known[to].append(left)
                pairs.append((to, left))
    return False


def exit_code(prestate: str, seed: int, mutant: int = 0, scale: int = 1) -> int:
    """Of a default run against the system, or against its mutant of that number."""
    automaton = automaton_of(seed)
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as model:
        json.dump((as_machine if automaton.is_machine else as_contracts)(automaton, scale), model)
        model.flush()
        done = subprocess.run(
            [prestate, "run", model.name, "--fail-fast", "--no-shrink", "--json",
             *["--cover", "operations", "--random", "5"] * (scale == REAL_SCALE), "--",
             sys.executable, "-B", __file__, "serve", str(seed), str(mutant), str(scale)],
            capture_output=True, text=True)
    result = json.loads(done.stdout)
    # A place that cannot be reached is no concern here, and with time it stays undecided.
    return 1 if result["failed"] else 3 if result["skipped"] else 0


def telling_mutants(seed: int) -> list[int]:
    model = automaton_of(seed)
    return [number for number in range(1, MUTANTS_OF_EACH + 1)
            if can_be_told_apart(model, mutant_of(model, 100 * seed + number))]


def serve(seed: int, mutant: int, scale: int) -> None:
    automaton = mutant_of(automaton_of(seed), 100 * seed + mutant) if mutant else automaton_of(seed)
    draw = random.Random(seed)
    system = System(automaton, scale, draw)
    for request in map(json.loads, sys.stdin):
        system = System(automaton, scale, draw) if request["do"] == "reset" else system
        print(json.dumps(system.answer(request)), flush=True)


def traits_of(automaton: Automaton) -> set[str]:
    """Of the places that its edges lead to."""
    places = {0}
    for _ in range(automaton.size):
        places |= {edge.target for edge in automaton.edges if edge.source in places}
    edges = [edge for edge in automaton.edges if edge.source in places]
    traits = {"choices": len({(e.source, e.label) for e in edges})
              < len({(e.source, e.label, e.target, e.result) for e in edges}),
              "outputs": any(edge.label[0] == "o" for edge in edges),
              "hidden steps": any(edge.label[0] == "h" for edge in edges),
              "time": any(edge.delay + edge.within > 0 for edge in edges)}
    traits["choices, outputs and time"] = all(map(traits.get, ["choices", "outputs", "time"]))
    return {name for name, has in traits.items() if has}


def hours_in(trace: Path) -> float:
    lines = map(json.loads, trace.read_text().splitlines())
    return float(sum(line.get("args", {}).get("ms", 0) for line in lines) / 3_600_000)


def measure_door(prestate: str) -> str:
    models = Path(__file__).resolve().parents[2] / "models"

    def seconds_of_run(*flags: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([prestate, "run", models / "door.yaml", *flags, "--", sys.executable, "-B",
                        models / "door/controller.py"], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    with tempfile.NamedTemporaryFile() as trace:
        seconds_of_run("--record", trace.name)
        hours = hours_in(Path(trace.name))
    seconds = sorted(seconds_of_run() for _ in range(5))[2]
    return f"The door's default suite spans {hours:.1f} hours in {seconds:.2f} s of CPU, both sides"


def main() -> None:
    if sys.argv[1:2] == ["serve"]:
        serve(*map(int, sys.argv[2:]))
        return
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    parser.add_argument("--seeds", type=int, nargs=2, default=[100, 140], metavar=("FIRST", "END"))
    options = parser.parse_args()
    prestate, seeds = str(options.prestate.resolve()), range(*options.seeds)
    print(measure_door(prestate))
    print(f"{len(seeds)} models; with",
          dict(Counter(trait for seed in seeds for trait in sorted(traits_of(automaton_of(seed))))))
    lawful = {(seed, scale): exit_code(prestate, seed, scale=scale) for seed in seeds
              for scale in [1, REAL_SCALE] + [1000] * automaton_of(seed).is_machine}
    print(f"{len(lawful)} lawful systems; not passed:", {k: v for k, v in lawful.items() if v})
    mutants = [(seed, number) for seed in seeds for number in telling_mutants(seed)]
    missed = [mutant for mutant in mutants if exit_code(prestate, *mutant) != 1]
    print(f"{len(mutants)} mutants that can be told apart; missed {len(missed)}:", missed)


if __name__ == "__main__":
    main()
