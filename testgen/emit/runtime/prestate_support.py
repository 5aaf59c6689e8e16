"""Written by Prestate beside its pytest tests: what they and their adapter are written in.

Tests call objects by names of their own. The Oracle pairs those with the system's names: a result
settles a pair for good, and a check of the state looks for pairs under which all agrees.
"""
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

__tracebackhide__ = True

UNOBSERVED: Any = type("Unobserved", (), {})()
"""Stands for a variable, a field or a whole part of a State that cannot be seen."""


class Refused(Exception):
    """The system refuses the call, with a code if the model names one."""

    def __init__(self, code: object = None) -> None:
        super().__init__(code)
        self.code = code


@dataclass
class Thing:
    """An object. A link holds the name of another, and a `many` link a collection of names."""
    kind: str
    fields: Mapping[str, Any]


@dataclass
class State:
    """Objects go by whatever names the system has for them: any hashable values."""
    variables: Mapping[str, Any] = field(default_factory=dict)
    active: Collection[str] = ()
    objects: Mapping[Any, Thing] = field(default_factory=dict)


class BaseAdapter:
    refusals: tuple[type[Exception], ...] = ()
    """The system's own exceptions that count as a refusal where the model names no code."""

    def __init__(self) -> None:
        # Append each opaque effect that runs; or set this to UNOBSERVED.
        self.actions: list[str] = []

    def observe(self) -> State:
        raise NotImplementedError

    def set_input(self, name: str, value: bool) -> None:
        """Makes an opaque guard give this value."""
        raise NotImplementedError

    def set_state(self, state: State) -> None:
        """For artificial preambles. The objects keep the names that they have in the state."""
        raise NotImplementedError

    def tear_down(self) -> None:
        """Ends the system after each test."""


@dataclass(frozen=True)
class Ref:
    """An object, by the test's name for it."""
    name: str


class Oracle:
    def __init__(self, adapter: BaseAdapter) -> None:
        self._adapter = adapter
        self._names: dict[str, Any] = {}
        self._returned: dict[str, Any] = {}
        self._take_actions()

    def name_of(self, name: str) -> Any:
        return self._names.get(name, name)

    def set_state(self, **parts: Any) -> None:
        state = State(**parts)
        state.objects = {name: Thing(thing.kind, self._in_own_names(thing.fields))
                         for name, thing in state.objects.items()}
        self._adapter.set_state(state)
        self._take_actions()

    @contextmanager
    def refusal(self, code: str | None = None) -> Iterator[None]:
        try:
            yield
        except Refused as error:
            if code is not None and str(error.code) != code:
                raise AssertionError(
                    f"expected a refusal with {code}, actual {error.code}") from error
        except Exception as error:
            if not (isinstance(error, self._adapter.refusals) if code is None
                    else any(kind.__name__ == code for kind in type(error).__mro__)):
                raise
        else:
            raise AssertionError("expected a refusal, but the call was accepted")

    def assert_actions(self, *expected: str) -> None:
        self._report(self._differences("the actions", list(expected), self._take_actions()))

    def assert_result(self, actual: Any, expected: Any) -> None:
        self._report(self._differences("the result", expected, actual))
        pairs = ([(value, actual[key]) for key, value in expected.items()]
                 if isinstance(expected, dict) else [(expected, actual)])
        for value, own in pairs:
            if isinstance(value, Ref):
                self._names[value.name] = self._returned[value.name] = own

    def assert_state(self, **parts: Any) -> None:
        expected, actual = State(**parts), self._adapter.observe()
        active = actual.active if actual.active is UNOBSERVED else sorted(actual.active)
        self._report(self._differences("the active states", sorted(expected.active), active)
                     + self._differences_by_key("", expected.variables, actual.variables)
                     + self._differences_in_objects(expected.objects, actual.objects))

    def _take_actions(self) -> Any:
        actions = self._adapter.actions
        if actions is UNOBSERVED:
            return actions
        taken = list(actions)
        actions.clear()
        return taken

    def _in_own_names(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._in_own_names(item) for key, item in value.items()}
        if isinstance(value, (list, set)):
            return type(value)(map(self._in_own_names, value))
        return self.name_of(value.name) if isinstance(value, Ref) else value

    def _agrees(self, expected: Any, actual: Any) -> bool:
        """An object that has no pairing yet agrees with any."""
        if actual is UNOBSERVED:
            return True
        if isinstance(expected, Ref):
            return actual is not None and bool(self._names.get(expected.name, actual) == actual)
        if isinstance(expected, Thing):
            return (isinstance(actual, Thing) and expected.kind == actual.kind
                    and self._agrees(expected.fields, actual.fields))
        if isinstance(expected, dict):
            return (isinstance(actual, Mapping) and expected.keys() == actual.keys()
                    and all(self._agrees(item, actual[key]) for key, item in expected.items()))
        if not isinstance(expected, (list, set)):
            same_kind = isinstance(expected, bool) == isinstance(actual, bool)
            return same_kind and bool(expected == actual)
        if isinstance(actual, str) or not isinstance(actual, Collection):
            return False
        if isinstance(expected, set):
            return len(expected) == len(actual) and all(
                any(self._agrees(item, own) for own in actual) for item in expected)
        return (isinstance(actual, Sequence) and len(expected) == len(actual)
                and all(map(self._agrees, expected, actual)))

    def _differences(self, what: str, expected: Any, actual: Any) -> list[str]:
        if self._agrees(expected, actual):
            return []
        return [f"{what}: expected {self._in_own_names(expected)!r}, actual {actual!r}"]

    def _differences_by_key(self, owner: str, expected: Mapping[str, Any],
                            actual: Any) -> list[str]:
        if actual is UNOBSERVED:
            return []
        lines = [f"{owner}{key}: not in the model" for key in actual if key not in expected]
        for key, value in expected.items():
            lines += (self._differences(owner + key, value, actual[key]) if key in actual
                      else [f"{owner}{key}: not reported"])
        return lines

    def _candidates(self, name: str, expected: Mapping[str, Thing], actual: Any) -> list[Any]:
        taken = [self._names[other] for other in expected if other in self._names]
        return [own for own in actual
                if own not in taken and self._agrees(expected[name], actual[own])]

    def _pair(self, expected: Mapping[str, Thing], actual: Mapping[Any, Thing]) -> bool:
        """Backtracks, and always goes on with the object that has the fewest candidates."""
        if not all(self._agrees(thing, actual.get(self._names[name]))
                   for name, thing in expected.items() if name in self._names):
            return False
        unpaired = {name: self._candidates(name, expected, actual)
                    for name in expected if name not in self._names}
        if not unpaired:
            return True
        if any(sum(set(other) <= set(owns) for other in unpaired.values()) > len(owns)
               for owns in unpaired.values()):
            return False
        name = min(unpaired, key=lambda name: len(unpaired[name]))
        for own in unpaired[name]:
            self._names[name] = own
            if self._pair(expected, actual):
                return True
            del self._names[name]
        return False

    def _pair_roughly(self, expected: Mapping[str, Thing], actual: Mapping[Any, Thing]) -> None:
        """For the message: those that agree first, then any of the same class."""
        for is_exact in (True, False):
            for name in [name for name in expected if name not in self._names]:
                alike = {own: thing if is_exact else Thing(thing.kind, UNOBSERVED)
                         for own, thing in actual.items()}
                for own in self._candidates(name, expected, alike)[:1]:
                    self._names[name] = own

    def _differences_in_objects(self, expected: Mapping[str, Thing], actual: Any) -> list[str]:
        if actual is UNOBSERVED or (len(expected) == len(actual) and self._pair(expected, actual)):
            return []
        for name in expected.keys() - self._returned.keys():  # the system may have renamed them
            self._names.pop(name, None)
        if len(expected) == len(actual) and self._pair(expected, actual):
            return []
        self._pair_roughly(expected, actual)
        lines = []
        left = dict(actual)
        for name, thing in expected.items():
            partner = left.pop(self._names[name], None) if name in self._names else None
            title = f"{thing.kind} {self.name_of(name)!r}"
            lines += (self._differences_by_key(f"{title}, ", thing.fields, partner.fields)
                      if partner and partner.kind == thing.kind
                      else [f"{title}: expected {self._in_own_names(thing.fields)}, actual none"])
        lines += [f"{own!r}: expected none, actual {thing}" for own, thing in left.items()]
        return lines or [f"the objects: expected {expected}, actual {actual}"]

    @staticmethod
    def _report(differences: list[str]) -> None:
        if differences:
            raise AssertionError("\n".join(differences))
