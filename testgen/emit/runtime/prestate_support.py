"""Written by Prestate beside its pytest tests: what they and their adapter are written in.

A step of a test makes a call, says what it answers and what it changes, and then checks the whole
state. Tests call objects by names of their own, which the Oracle pairs with the system's.
"""
import time
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TypeVar

__tracebackhide__ = True

UNOBSERVED: Any = type("Unobserved", (), {})()
"""Stands for a variable, a field or a whole part of a State that cannot be seen."""


class Refused(Exception):
    """The system refuses the call, with a code and a result if the model names them."""

    def __init__(self, code: object = None, result: object = None) -> None:
        super().__init__(code)
        self.code = code
        self.result = result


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

    has_real_clock = False
    """Whether time passes by itself, and not only in let_time_pass()."""

    def __init_subclass__(cls) -> None:
        if callable(cls.refusals):  # an operation of that name, which tests call refusals_
            setattr(cls, "refusals_", cls.refusals)
            cls.refusals = ()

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

    def let_time_pass(self, milliseconds: int) -> None:
        """Moves a fake clock, and lets the system do what falls due on the way."""
        if not self.has_real_clock:
            raise NotImplementedError
        time.sleep(milliseconds / 1000)

    def note_output(self, operation: str, /, **args: Any) -> None:
        """Tells of a step that the system has made by itself. Any thread may call it."""
        vars(self).setdefault("_noted_outputs", []).append((operation, args))

    def tear_down(self) -> None:
        """Ends the system after each test."""


def take_outputs(adapter: BaseAdapter) -> list[tuple[str, Any]]:
    noted = vars(adapter).get("_noted_outputs", [])
    return [noted.pop(0) for _ in range(len(noted))]


@dataclass(frozen=True)
class Ref:
    """An object, by the test's name for it."""
    name: str


class Unordered(list[Any]):
    """A set of what Python cannot hash, or the pairs of a map with such keys."""


def set_of(*items: Any) -> Any:
    try:
        return set(items)
    except TypeError:
        return Unordered(items)


def map_of(*pairs: Any) -> Any:
    try:
        return dict(pairs)
    except TypeError:
        return Unordered(pairs)


def _with_names(value: Any, name_of: Callable[[str], Any]) -> Any:
    """A copy, with no Ref in it."""
    if isinstance(value, dict):
        return {_with_names(key, name_of): _with_names(item, name_of)
                for key, item in value.items()}
    if isinstance(value, (list, set)):
        return type(value)(_with_names(item, name_of) for item in value)
    return name_of(value.name) if isinstance(value, Ref) else value


class Names:
    """The system's names for a test's objects.

    An object gets one from a result or from the first observation that has it, and keeps it. Where
    several that look alike appear together, each has some possible names and a guess among them.
    """

    def __init__(self) -> None:
        self.own: dict[str, Any] = {}
        self.possible: dict[str, list[Any]] = {}  # just the own name, once that is settled
        self.renamable: set[str] = set()  # the classes whose objects need not keep their names
        self.moving: set[str] = set()  # may take another, if the next observation lacks theirs

    def settle(self, name: str, own: Any) -> None:
        self.own[name], self.possible[name] = own, [own]

    def is_settled(self, name: str) -> bool:
        return len(self.possible.get(name, ())) == 1

    def is_possible(self, name: str, own: Any) -> bool:
        return name not in self.possible or own in self.possible[name]

    def drop_guesses(self) -> None:
        self.own = {name: own for name, own in self.own.items()
                    if len(self.possible.get(name, ())) <= 1}

    def of(self, name: str) -> Any:
        """What is passed is no longer a guess."""
        if name in self.own:
            self.settle(name, self.own[name])
        return self.own.get(name, name)

    def learn(self, expected: Any, actual: Any) -> None:
        """From a result that agrees. A set does not tell which of its names is whose."""
        if actual is UNOBSERVED:
            return
        if isinstance(expected, Ref):
            self.settle(expected.name, actual)
        elif isinstance(expected, dict) and isinstance(actual, Mapping):
            for key in expected.keys() & actual.keys():
                self.learn(expected[key], actual[key])
        elif type(expected) is list:
            for item, own in zip(expected, actual):
                self.learn(item, own)

    def agree(self, expected: Any, actual: Any) -> bool:
        """An object that has no name yet agrees with any that is possible."""
        if actual is UNOBSERVED:
            return True
        if isinstance(expected, Ref):
            return (bool(self.own[expected.name] == actual) if expected.name in self.own
                    else actual is not None and self.is_possible(expected.name, actual))
        if isinstance(expected, Thing):
            return (isinstance(actual, Thing) and expected.kind == actual.kind
                    and self.agree(expected.fields, actual.fields))
        if isinstance(expected, (dict, list, set)):
            return self._items_agree(expected, actual)
        if isinstance(expected, Decimal) and isinstance(actual, float):
            actual = Decimal(repr(actual))
        return isinstance(expected, bool) == isinstance(actual, bool) and bool(expected == actual)

    def _items_agree(self, expected: Any, actual: Any) -> bool:
        if (isinstance(actual, str) or not isinstance(actual, Collection)
                or len(expected) != len(actual)):
            return False
        if type(expected) is list:
            return isinstance(actual, Sequence) and all(map(self.agree, expected, actual))
        if isinstance(expected, dict) and all(isinstance(key, str) for key in expected):
            return isinstance(actual, Mapping) and all(
                key in actual and self.agree(item, actual[key]) for key, item in expected.items())
        if isinstance(expected, dict):
            expected = Unordered(map(list, expected.items()))
        if isinstance(actual, Mapping) and isinstance(expected, Unordered):
            actual = actual.items()
        return all(any(self.agree(item, own) for own in actual) for item in expected)

    def differences(self, what: str, expected: Any, actual: Any) -> Iterator[str]:
        if not self.agree(expected, actual):
            yield f"{what}: expected {_with_names(expected, self.of)!r}, actual {actual!r}"

    def differences_by_key(self, owner: str, expected: Mapping[str, Any],
                           actual: Any) -> Iterator[str]:
        if actual is UNOBSERVED:
            return
        yield from (f"{owner}{key}: not in the model" for key in actual if key not in expected)
        for key, value in expected.items():
            yield from (self.differences(owner + key, value, actual[key]) if key in actual
                        else [f"{owner}{key}: not reported"])


class Matching:
    """Pairs the expected objects with those of one observation."""

    def __init__(self, names: Names, expected: Mapping[str, Thing],
                 actual: Mapping[Any, Thing]) -> None:
        self.names, self.expected, self.actual = names, expected, actual
        self.before = dict(names.own)

    def differences(self) -> list[str]:
        while self.names.moving:
            name = self.names.moving.pop()
            if self.before.get(name) not in self.actual:
                self.names.possible.pop(name, None)
        self.names.drop_guesses()
        self._start_over(with_guesses=False)
        while any([self._narrow(name) for name in self._unpaired()]):
            pass
        for with_guesses in (True, False):
            self._start_over(with_guesses)
            if len(self.expected) == len(self.actual) and self._pair() and not self._free():
                self._settle_the_deleted()
                return []
        self._start_over(with_guesses=True)
        self._pair_roughly()
        return list(self._list_differences()) or [f"the objects: actual {self.actual}"]

    def _unpaired(self) -> list[str]:
        return [name for name in self.expected if name not in self.names.own]

    def _free(self) -> list[Any]:
        taken = {self.names.own[name] for name in self.expected if name in self.names.own}
        return [own for own in self.actual if own not in taken]

    def _could_be(self, name: str) -> list[Any]:
        return [own for own in self._free() if self.names.is_possible(name, own)
                and self.actual[own].kind == self.expected[name].kind]

    def _candidates(self, name: str) -> list[Any]:
        return [own for own in self._could_be(name)
                if self.names.agree(self.expected[name], self.actual[own])]

    def _start_over(self, with_guesses: bool) -> None:
        for name in self.expected:
            if not self.names.is_settled(name):
                self.names.own.pop(name, None)
        for name in self._unpaired() if with_guesses else ():
            if name in self.before and self.before[name] in self._could_be(name):
                self.names.own[name] = self.before[name]

    def _narrow(self, name: str) -> bool:
        """True if that settles its name."""
        if self.expected[name].kind in self.names.renamable:
            return False
        candidates = self._candidates(name)
        if len(candidates) == 1:
            self.names.settle(name, candidates[0])
        elif candidates:
            self.names.possible[name] = candidates
        return len(candidates) == 1

    def _pair(self) -> bool:
        """Backtracks, and always goes on with the object that has the fewest candidates."""
        if not all(self.names.agree(thing, self.actual.get(self.names.own[name]))
                   for name, thing in self.expected.items() if name in self.names.own):
            return False
        unpaired = {name: self._candidates(name) for name in self._unpaired()}
        if not unpaired:
            return True
        if any(sum(set(other) <= set(owns) for other in unpaired.values()) > len(owns)
               for owns in unpaired.values()):
            return False
        name = min(unpaired, key=lambda name: len(unpaired[name]))
        for own in unpaired[name]:
            self.names.own[name] = own
            if self._pair():
                return True
            del self.names.own[name]
        return False

    def _settle_the_deleted(self) -> None:
        """One that is gone before its name was settled had a name that is gone too."""
        for name in self.names.possible.keys() - self.names.own.keys():
            for own in [own for own in self.names.possible[name] if own not in self.actual][:1]:
                self.names.settle(name, own)

    def _pair_roughly(self) -> None:
        """For the message. One whose earlier name is gone is missing, unless found unchanged."""
        for is_exact in (True, False):
            for name in self._unpaired():
                fitting = self._candidates if is_exact or name in self.before else self._could_be
                for own in fitting(name)[:1]:
                    self.names.own[name] = own

    def _list_differences(self) -> Iterator[str]:
        left = dict(self.actual)
        for name, thing in self.expected.items():
            is_paired = name in self.names.own
            partner = left.pop(self.names.own[name], None) if is_paired else None
            title = f"{name} ({self.names.own[name]!r})" if is_paired else name
            if partner and partner.kind == thing.kind:
                yield from self.names.differences_by_key(f"{title}, ", thing.fields, partner.fields)
            else:
                fields = _with_names(thing.fields, self.names.of)
                yield f"{title}: expected {Thing(thing.kind, fields)}, actual {partner or 'none'}"
        yield from (f"{own!r}: expected none, actual {thing}" for own, thing in left.items())


Expectation = Callable[["Oracle"], object]
Call = Callable[[Names], Any]
SomeOracle = TypeVar("SomeOracle", bound="Oracle")


def _report(differences: Collection[str]) -> None:
    if differences:
        raise AssertionError("\n".join(differences))


class Oracle:
    """Keeps the state that the system should be in."""

    def __init__(self, adapter: BaseAdapter) -> None:
        self.adapter = adapter
        self.names = Names()
        self.has_actions = False
        self.is_checked = False
        self.actions: list[str] = []
        self.result: Any = None
        self.error: Exception | None = None
        self.anew()

    def anew(self) -> None:
        self.variables: dict[str, Any] = {}
        self.active: list[str] = []
        self.objects: dict[str, Thing] = {}

    def copy(self: SomeOracle) -> SomeOracle:
        """For trying what may not be so."""
        trial = copy(self)
        trial.names = Names()
        vars(trial.names).update({key: copy(part) for key, part in vars(self.names).items()})
        trial.variables, trial.active = dict(self.variables), list(self.active)
        trial.objects = {name: copy(thing) for name, thing in self.objects.items()}
        return trial

    def given(self, *expectations: Expectation) -> None:
        for expectation in expectations:
            expectation(self)

    def set_state(self) -> None:
        objects = {name: Thing(thing.kind, _with_names(thing.fields, str))
                   for name, thing in self.objects.items()}
        self.adapter.set_state(State(_with_names(self.variables, str), self.active, objects))
        self.names.own = {name: name for name in objects}
        self.anew()

    def check_state(self) -> None:
        self.is_checked = True
        self.compare_state(self.adapter.observe())

    def compare_state(self, actual: State) -> None:
        active = actual.active if actual.active is UNOBSERVED else sorted(actual.active)
        objects = ([] if actual.objects is UNOBSERVED
                   else Matching(self.names, self.objects, actual.objects).differences())
        _report([*self.names.differences("the active states", sorted(self.active), active),
                 *self.names.differences_by_key("", self.variables, actual.variables), *objects])

    def step(self, make_call: Call, *expectations: Expectation) -> None:
        if not self.is_checked:
            self.check_state()
        self.take_actions()
        self.actions, self.result, self.error = [], None, None
        try:
            self.result = make_call(self.names)
        except Exception as error:
            self.error = error
        self.given(*expectations)
        if self.has_actions:
            _report([*self.names.differences("the actions", self.actions, self.take_actions())])
        self.check_state()

    def take_actions(self) -> Any:
        actions = self.adapter.actions
        if actions is UNOBSERVED:
            return actions
        taken = list(actions)
        actions.clear()
        return taken

    def check_acceptance(self) -> None:
        if self.error is not None:
            raise self.error

    def check_refusal(self, codes: list[str]) -> None:
        error = self.error
        if error is None:
            raise AssertionError("expected a refusal, but the call was accepted")
        if isinstance(error, Refused):
            if codes and str(error.code) not in codes:
                raise AssertionError(
                    f"expected a refusal with {' or '.join(codes)}, actual {error.code}") from error
        elif not (any(kind.__name__ in codes for kind in type(error).__mro__) if codes
                  else isinstance(error, self.adapter.refusals)):
            raise error

    def check_result(self, expected: Any, actual: Any, what: str = "the result") -> None:
        if _with_names(expected, str) != expected:
            self.names.drop_guesses()
        elif type(expected) is int and actual == expected:  # True is 1, too
            return
        if self.names.agree(expected, actual):
            self.names.learn(expected, actual)
        _report([*self.names.differences(what, expected, actual)])


def call(method: Callable[..., Any], /, **arguments: Any) -> Call:
    """The arguments are passed in their order, whatever the adapter calls them."""
    return lambda names: method(*_with_names(list(arguments.values()), names.of))


def accepts() -> Expectation:
    return Oracle.check_acceptance


def returns(result: Any) -> Expectation:
    def check(oracle: Oracle) -> None:
        oracle.check_acceptance()
        oracle.check_result(result, oracle.result)
    return check


def refuses(code: str | None) -> Expectation:
    return refuses_any([] if code is None else [code])


def refuses_any(codes: list[str]) -> Expectation:
    return lambda oracle: oracle.check_refusal(codes)


def refuses_with(code: str | None, result: Any) -> Expectation:
    return lambda oracle: oracle.given(refuses(code), with_result(result))


def with_result(result: Any) -> Expectation:
    def check(oracle: Oracle) -> None:
        actual = oracle.error.result if isinstance(oracle.error, Refused) else None
        if actual is not None:
            oracle.check_result(result, actual)
        elif result is not None:
            warnings.warn("Not compared: the results of refusals. See Refused(code, result).")
    return check


def unlike(name: str, others: list[str]) -> Expectation:
    def check(oracle: Oracle) -> None:
        own = oracle.names.own
        _report([f"the result: expected a new name, actual {own[name]!r}, which is {other}'s"
                 for other in others if name in own and other in own and own[other] == own[name]])
    return check


def does(action: str) -> Expectation:
    return lambda oracle: oracle.actions.append(action)


def has_actions() -> Expectation:
    return lambda oracle: setattr(oracle, "has_actions", True)


def may_rename(kind: str) -> Expectation:
    return lambda oracle: oracle.names.renamable.add(kind)


def may_move(name: str) -> Expectation:
    return lambda oracle: oracle.names.moving.add(name)


def anew() -> Expectation:
    return Oracle.anew


def enters(state: str) -> Expectation:
    return lambda oracle: oracle.active.append(state)


def leaves(state: str) -> Expectation:
    return lambda oracle: oracle.active.remove(state)


def sets(variable: str, value: Any) -> Expectation:
    return lambda oracle: oracle.variables.update({variable: value})


def creates(name: str, kind: str, fields: dict[str, Any]) -> Expectation:
    return lambda oracle: oracle.objects.update({name: Thing(kind, fields)})


def changes(name: str, key: str, value: Any) -> Expectation:
    def change(oracle: Oracle) -> None:
        oracle.objects[name].fields = {**oracle.objects[name].fields, key: value}
    return change


def deletes(name: str) -> Expectation:
    return lambda oracle: oracle.objects.pop(name)
