"""Written by Prestate beside its pytest tests: the words of those in which threads race.

Such a test is played for many rounds (PRESTATE_ROUNDS in the environment), each on a fresh system.
The replies are kept, and a round passes if some order of the calls explains them and the final
state.
"""
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from types import FrameType
from typing import Any

from prestate_support import BaseAdapter, Call, Expectation, Oracle

__tracebackhide__ = True

USUAL_ROUNDS = 200
HANG_SECONDS = 20
MOST_HALTS = 60
HALT_SECONDS = 0.005

Bodies = Sequence[Callable[[], None]]

_dice = random.Random()


@dataclass
class Reply:
    result: Any = None
    error: Exception | None = None


def _traced(on_line: Callable[[], object]) -> Any:
    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            on_line()
        return None if frame.f_globals.get("__tracebackhide__") else trace
    return trace


class Starter:
    """Left to itself, the interpreter runs a short call without a switch of threads. So each call
    in turn is halted at one line after another, while the other runs. Later both stumble along."""

    def __init__(self) -> None:
        self.rounds = 0
        self.lengths = [1, 1]  # in lines, as last seen

    def race(self, *calls: Callable[[], None]) -> None:
        turn, leader = divmod(self.rounds, 2)
        self.rounds += 1
        halt = turn * (1 + self.lengths[leader] // MOST_HALTS)
        bodies = (self._halting(leader, halt, calls) if halt < self.lengths[leader]
                  else self._stumbling(calls))
        threads = [threading.Thread(target=body, daemon=True) for body in bodies]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(HANG_SECONDS)
            assert not thread.is_alive(), "in the race, the system hangs"

    def _halting(self, leader: int, halt: int, calls: Bodies) -> Bodies:
        may_follow, has_followed, lines = threading.Event(), threading.Event(), count()

        def on_line() -> None:
            if next(lines) == halt:
                may_follow.set()
                has_followed.wait(HALT_SECONDS)  # it may be waiting for a lock of ours

        def lead() -> None:
            sys.settrace(_traced(on_line))
            calls[leader]()
            sys.settrace(None)
            self.lengths[leader] = next(lines)
            may_follow.set()

        def follow() -> None:
            may_follow.wait()
            calls[1 - leader]()
            has_followed.set()

        return follow, lead

    def _stumbling(self, calls: Bodies) -> Bodies:
        start, chance = threading.Barrier(len(calls)), _dice.choice([0, 0.1, 0.4, 1])

        def on_line() -> None:
            if _dice.random() < chance:
                time.sleep(1e-6)

        def stumble(call: Callable[[], None]) -> None:
            start.wait()
            sys.settrace(_traced(on_line))
            call()

        return [partial(stumble, call) for call in _dice.sample(calls, len(calls))]


class Round(Oracle):
    def __init__(self, adapter: BaseAdapter, starter: Starter) -> None:
        super().__init__(adapter)
        self.starter = starter
        self.steps = 0
        self.replies: dict[int, Reply] = {}
        self.is_explained = False
        self.objections: list[str] = []
        self.trial: Oracle = self
        self.at = 0

    def step(self, make_call: Call, *expectations: Expectation) -> None:
        self.steps += 1
        super().step(make_call, *expectations)

    def _keep_reply(self, step: int, make_call: Call) -> None:
        try:
            self.replies[step] = Reply(make_call(self.names))
        except Exception as error:
            self.replies[step] = Reply(error=error)

    def at_once(self, *calls: Call) -> None:
        if not self.is_checked:
            self.check_state()
        self.starter.race(*(partial(self._keep_reply, *numbered)
                            for numbered in enumerate(calls, self.steps + 1)))
        self.steps += len(calls)

    def then(self, make_call: Call) -> None:
        self.steps += 1
        self._keep_reply(self.steps, make_call)

    @contextmanager
    def order(self, calls: str) -> Iterator[None]:
        """It is tried on a copy of what was known before the race."""
        trial = self.trial = self.copy()
        try:
            yield
            trial.check_state()
            self.is_explained = True
        except Exception as error:
            words = str(error) if isinstance(error, AssertionError) else repr(error)
            self.objections.append(f"Step {self.at}, in the order {calls}:\n  {words}")

    def reply(self, step: int, *expectations: Expectation) -> None:
        self.at = step
        self.trial.result, self.trial.error = self.replies[step].result, self.replies[step].error
        self.trial.given(*expectations)


def play_rounds(make_adapter: type[BaseAdapter], initially: Callable[[Oracle], None]
                ) -> Generator[tuple[Any, Round], None, None]:
    starter = Starter()
    for number in range(1, max(1, int(os.environ.get("PRESTATE_ROUNDS") or USUAL_ROUNDS)) + 1):
        adapter = make_adapter()
        try:
            oracle = Round(adapter, starter)
            initially(oracle)
            yield adapter, oracle
        finally:
            adapter.tear_down()
        if not oracle.is_explained:
            raise AssertionError("\n".join([
                f"Round {number}: no order of the calls explains what happened.",
                *oracle.objections]))
