"""Faults of data in Redis: the default suite beside a state machine of Hypothesis.

Both drive the same adapter, and compare each reply and the whole state after each call. Hypothesis
has its default settings (100 examples of up to 50 steps) but stops at its first failure. Its keys
and members come from text() or from the ones used before, since it would hardly ever meet one twice
otherwise.
"""
import argparse
import re
from pathlib import Path
from statistics import median
from typing import Any

from hypothesis import HealthCheck, Phase, seed, settings, strategies
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.stateful import (RuleBasedStateMachine, precondition, rule,
                                 run_state_machine_as_test)

from redis_faults import FAULTS, FURTHER_FAULTS, answer, proxy, record
from redis_adapter import Adapter, own_server

LEAST, MOST = -2**63, 2**63 - 1
TEXT = strategies.text(max_size=64)
DATA = strategies.data()


class Found(BaseException):
    """No Exception, after which Hypothesis would go on to look for more."""


class Search:
    def __init__(self, port: int) -> None:
        self.adapter = Adapter(port)
        self.calls = 0
        self.found_at: int | None = None


class Redis(RuleBasedStateMachine):
    """models/redis.yaml, without its bounds, and with WRONGTYPE for every command."""

    def __init__(self, search: Search) -> None:
        super().__init__()
        self.search = search
        self.data: dict[str, Any] = {}
        self.used: list[str] = []
        self.queue: list[tuple[str, str]] | None = None
        answer(search.adapter, {"do": "reset"})

    def word(self, data: strategies.DataObject) -> str:
        words = strategies.sampled_from(self.used) | TEXT if self.used else TEXT
        self.used.append(data.draw(words))
        return self.used[-1]

    def state(self) -> dict[str, Any]:
        kinds = {"strings": str, "lists": list, "sets": set, "hashes": dict}
        return {name: {key: sorted(value) if kind is set else value
                       for key, value in self.data.items() if isinstance(value, kind)}
                for name, kind in kinds.items()}

    def expect(self, expected: Any, operation: str, *arguments: Any, code: str = "") -> None:
        adapter = self.search.adapter
        self.search.calls += 1
        reply = answer(adapter, {"do": "call", "operation": operation,
                                 "args": dict(enumerate(arguments))})
        actual = reply.get("code", ""), reply.get("result"), answer(adapter, {"do": "observe"})
        if actual != (code, expected, {"ok": True, "state": {"variables": self.state()}}):
            self.search.found_at = self.search.calls
            raise Found

    def fits(self, kind: type, operation: str, key: str, *arguments: Any) -> bool:
        if key in self.data and not isinstance(self.data[key], kind):
            self.expect(None, operation, key, *arguments, code="WRONGTYPE")
            return False
        return True

    @rule(data=DATA)
    def set_value(self, data: strategies.DataObject) -> None:
        key, value = self.word(data), self.word(data)
        self.data[key] = value
        self.expect("OK", "SET", key, value)

    @rule(data=DATA)
    def get(self, data: strategies.DataObject) -> None:
        if self.fits(str, "GET", key := self.word(data)):
            self.expect(self.data.get(key), "GET", key)

    @rule(data=DATA)
    def append(self, data: strategies.DataObject) -> None:
        if self.fits(str, "APPEND", key := self.word(data), value := self.word(data)):
            self.data[key] = self.data.get(key, "") + value
            self.expect(len(self.data[key].encode()), "APPEND", key, value)

    @rule(data=DATA, by=strategies.integers(LEAST, MOST))
    def incrby(self, data: strategies.DataObject, by: int) -> None:
        if not self.fits(str, "INCRBY", key := self.word(data), by):
            return
        old = self.data.get(key, "0")
        if re.fullmatch("0|-?[1-9][0-9]*", old) and all(
                LEAST <= n <= MOST for n in (int(old), int(old) + by)):
            self.data[key] = str(int(old) + by)
            self.expect(int(old) + by, "INCRBY", key, by)
        else:
            self.expect(None, "INCRBY", key, by, code="ERR")

    @rule(data=DATA)
    def rpush(self, data: strategies.DataObject) -> None:
        if self.fits(list, "RPUSH", key := self.word(data), value := self.word(data)):
            self.data.setdefault(key, []).append(value)
            self.expect(len(self.data[key]), "RPUSH", key, value)

    def key_of(self, kind: type, data: strategies.DataObject) -> str:
        keys = [key for key, value in self.data.items() if isinstance(value, kind)]
        return data.draw(strategies.sampled_from(keys))

    @precondition(lambda self: bool(self.state()["lists"]))
    @rule(data=DATA, count=strategies.integers(-2, 2))
    def lrem(self, data: strategies.DataObject, count: int) -> None:
        key, value = self.key_of(list, data), self.word(data)
        places = [at for at, item in enumerate(self.data[key]) if item == value]
        places = places[:count] if count > 0 else places[count:]
        self.data[key] = [item for at, item in enumerate(self.data[key]) if at not in places]
        if not self.data[key]:
            del self.data[key]
        self.expect(len(places), "LREM", key, count, value)

    @rule(data=DATA)
    def sadd(self, data: strategies.DataObject) -> None:
        if self.fits(set, "SADD", key := self.word(data), member := self.word(data)):
            is_new = member not in self.data.setdefault(key, set())
            self.data[key].add(member)
            self.expect(int(is_new), "SADD", key, member)

    @precondition(lambda self: bool(self.state()["sets"]))
    @rule(data=DATA)
    def smembers(self, data: strategies.DataObject) -> None:
        key = self.key_of(set, data)
        self.expect(sorted(self.data[key]), "SMEMBERS", key)

    @rule(data=DATA)
    def hset(self, data: strategies.DataObject) -> None:
        key, field, value = self.word(data), self.word(data), self.word(data)
        if self.fits(dict, "HSET", key, field, value):
            is_new = field not in self.data.setdefault(key, {})
            self.data[key][field] = value
            self.expect(int(is_new), "HSET", key, field, value)

    @precondition(lambda self: bool(self.state()["hashes"]))
    @rule(data=DATA)
    def hget(self, data: strategies.DataObject) -> None:
        key, field = self.key_of(dict, data), self.word(data)
        self.expect(self.data[key].get(field), "HGET", key, field)

    @precondition(lambda self: self.queue is None)
    @rule()
    def multi(self) -> None:
        self.queue = []
        self.expect("OK", "MULTI")

    @precondition(lambda self: self.queue is not None)
    @rule(data=DATA)
    def enqueue(self, data: strategies.DataObject) -> None:
        self.queue = [*(self.queue or []), (self.word(data), self.word(data))]
        self.expect("QUEUED", "QUEUE", *self.queue[-1])

    @precondition(lambda self: self.queue is not None)
    @rule(commits=strategies.booleans())
    def end(self, commits: bool) -> None:
        queue, self.queue = self.queue or [], None
        self.data.update(queue if commits else [])
        self.expect(["OK"] * len(queue) if commits else "OK", "EXEC" if commits else "DISCARD")


def hypothesis_search(port: int, number: int) -> Search:
    search = Search(port)
    try:
        run_state_machine_as_test(  # type: ignore[no-untyped-call]
            seed(number)(lambda: Redis(search)),
            settings=settings(phases=[Phase.generate], database=None, deadline=None,
                              suppress_health_check=list(HealthCheck)))
    except Found:
        pass
    return search


def cell(calls: list[int | None]) -> str:
    found = [count for count in calls if count is not None]
    return f"{len(found)}/{len(calls)}" + (f", {median(found):.0f}" if found else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="one seed, and only the first ten")
    parser.add_argument("--engine", default="auto", help="as for generate")
    options = parser.parse_args()
    set_hypothesis_home_dir(options.prestate.parent / "hypothesis")  # type: ignore[no-untyped-call]
    seeds = range(1, 2 if options.quick else options.seeds + 1)
    recordings = [record(options.prestate, "--seed", str(number), "--engine", options.engine)
                  for number in seeds]
    with own_server() as server:
        green = hypothesis_search(server, 1)
        if green.found_at:
            raise SystemExit("Hypothesis fails the true server")
        print(f"Calls in a green run: Prestate {recordings[0].count_calls()}, "
              f"Hypothesis {green.calls}.\n")
        print("| Fault: seeds that find it, median calls | Prestate | Hypothesis |\n|---|---|---|")
        for name, fault in (FAULTS if options.quick else FAULTS | FURTHER_FAULTS).items():
            with proxy(server, fault) as port:
                ours = [recording.calls_to_find(port) for recording in recordings]
                theirs = [hypothesis_search(port, number).found_at for number in seeds]
            print(f"| {name} | {cell(ours)} | {cell(theirs)} |", flush=True)


if __name__ == "__main__":
    main()
