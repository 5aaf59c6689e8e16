"""Written by Prestate beside its pytest tests, for a system that chooses, speaks or waits.

Such a test goes in turns. It acts or waits, and then holds all that it sees against each way that
the model allows: it goes on after `expect` or `allow`, and is skipped after `skip_if`. Once it is
in doubt about the way that the system took, what would fail it skips it.
"""
import functools
import inspect
from collections.abc import Callable
from typing import Any

import pytest

from prestate_support import (
    UNOBSERVED, BaseAdapter, Call, Expectation, Oracle, State, take_outputs)

__tracebackhide__ = True

SLACK = 50  # milliseconds that a real clock may be late
TRIES = 20


class OpenOracle(Oracle):
    def __init__(self, adapter: BaseAdapter) -> None:
        super().__init__(adapter)
        self.chosen: dict[str, Any] = {}
        self.doubt: str | None = None
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.result = self.error = None
        self.seen: tuple[State, list[tuple[str, Any]], Any] | None = None
        self.outputs: list[tuple[str, Any]] = []  # that a way has yet to explain
        self.allowed: list[str] = []
        self.rejoined: OpenOracle | None = None
        self.strayed: str | None = None

    def act(self, make_call: Call) -> None:
        if not self.is_checked:
            self.expect()
        try:
            self.result = make_call(self.names)
        except Exception as error:
            self.error = error

    def wait(self, milliseconds: int) -> None:
        self.adapter.let_time_pass(milliseconds + SLACK * self.adapter.has_real_clock)

    def bind(self, name: str, path: list[Any]) -> None:
        value = self.result
        try:
            for key in path:
                value = value if value is UNOBSERVED else value[key]
        except (LookupError, TypeError):
            value = None
        if value is UNOBSERVED:
            self.doubt = f"the adapter does not tell {name}"
        self.chosen[name] = value

    def chosen_text(self, name: str) -> str:
        return value if isinstance(value := self.chosen[name], str) else ""

    def chosen_integer(self, name: str) -> int:
        return value if isinstance(value := self.chosen[name], int) else 0

    def _after(self, expectations: tuple[Expectation, ...]) -> "OpenOracle":
        """Raises what speaks against that way."""
        if not self.seen:
            self.seen = self.adapter.observe(), take_outputs(self.adapter), self.take_actions()
        state, outputs, actions = self.seen
        trial = self.copy()
        trial.outputs, trial.actions = list(outputs), []
        trial.given(*expectations)
        if trial.outputs:
            raise AssertionError(f"expected no further output, actual {trial.outputs[0]}")
        if self.has_actions and self.is_checked:
            trial.check_result(trial.actions, actions, "the actions")
        trial.compare_state(state)
        return trial

    def _try(self, words: str, expectations: tuple[Expectation, ...]) -> "OpenOracle | None":
        self.allowed.append(words)
        try:
            return self._after(expectations)
        except Exception:
            if not self.seen:
                raise
            return None

    def allow(self, words: str, *expectations: Expectation) -> None:
        self.rejoined = self.rejoined or self._try(words, expectations)

    def skip_if(self, words: str, *expectations: Expectation) -> None:
        if self._try(words, expectations):
            self.strayed = words

    def _fail(self, error: Exception) -> None:
        if self.strayed:
            pytest.skip(f"the system took another way: {self.strayed}")
        if self.doubt and self.seen:
            pytest.skip(f"the system may have taken another way: {self.doubt}")
        if self.allowed and isinstance(error, AssertionError):
            error.args = (f"{error}\nnor does any other way fit: {'; '.join(self.allowed)}",)
        raise error

    def expect(self, *expectations: Expectation) -> None:
        try:
            after = self.rejoined or self._after(expectations)
        except Exception as error:
            self._fail(error)
        if self.strayed:
            self.doubt = f"what the adapter reports also fits {self.strayed}"
        self.names, self.variables = after.names, after.variables
        self.active, self.objects = after.active, after.objects
        self.is_checked = True
        self._begin_turn()

    def step(self, make_call: Call, *expectations: Expectation) -> None:
        self.act(make_call)
        self.expect(*expectations)


Test = Callable[[Any, OpenOracle], None]


def on_fresh_systems(new_adapter: Callable[[], BaseAdapter], initially: Callable[[Oracle], None]
                     ) -> Callable[[Test], Callable[[], None]]:
    """A system that lawfully left a test's path may keep to it next time. Tries on a real clock
    would each sleep."""
    def decorate(test: Test) -> Callable[[], None]:
        @functools.wraps(test)
        def try_repeatedly() -> None:
            for tries in range(1, TRIES + 1):
                adapter = new_adapter()
                try:
                    oracle = OpenOracle(adapter)
                    initially(oracle)
                    return test(adapter, oracle)
                except pytest.skip.Exception:
                    if tries == TRIES or adapter.has_real_clock:
                        raise
                finally:
                    adapter.tear_down()
        setattr(try_repeatedly, "__signature__", inspect.Signature())  # it wants no fixtures
        return try_repeatedly
    return decorate


def says(operation: str, args: dict[str, Any]) -> Expectation:
    def check(oracle: Any) -> None:
        if not oracle.outputs or oracle.outputs[0][0] != operation:
            actual = oracle.outputs[0] if oracle.outputs else "none"
            raise AssertionError(f"expected the output {operation}, actual {actual}")
        oracle.check_result(args, oracle.outputs.pop(0)[1], f"the output {operation}")
    return check


def is_none_of(name: str, others: list[Any]) -> Expectation:
    def check(oracle: Any) -> None:
        if oracle.chosen[name] in others:
            raise AssertionError(f"{name}: expected a new value, actual {oracle.chosen[name]!r}")
    return check


def rests() -> Expectation:
    return lambda oracle: None


def unsure() -> Expectation:
    return lambda oracle: setattr(oracle, "doubt", "the model allows more than a test can list")


def needs_fake_clock() -> Expectation:
    def note(oracle: Any) -> None:
        if oracle.adapter.has_real_clock:
            oracle.doubt = "only 'prestate run' can judge deadlines on a real clock"
    return note
