"""Written by Prestate: the tests' adapter behind the line protocol.

    prestate run MODEL -- python3 THIS_FILE
"""
import json
import os
import sys
import time
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from prestate_support import (
    UNOBSERVED, BaseAdapter, Refused, State, Thing, map_of, set_of, take_outputs)


class Session:
    """From one reset to the next."""

    def __init__(self, adapter: BaseAdapter, rows: list[Any]) -> None:
        self.adapter = adapter
        self.start = time.monotonic()
        self.operations = {row[1]: row[2:] for row in rows if row[0] == "operation"}
        self.types = {tuple(row[1:-1]): row[-1] for row in rows if row[0] != "operation"}
        self.owns: dict[str, Any] = {}  # the system's names, by those on the wire
        self.numbers: dict[Any, int] = {}  # of the names that JSON cannot hold

    def decode(self, value: Any, kind: str, *parts: Any) -> Any:
        match None if value is None else kind:
            case "decimal":
                return Decimal(value).quantize(Decimal(1).scaleb(-parts[0]))
            case "object":
                return self.owns.get(value, value)
            case "list" | "set":
                items = [self.decode(item, *parts[0]) for item in value]
                return items if kind == "list" else set_of(*items)
            case "map":
                return {key: self.decode(item, *parts[0]) for key, item in value.items()}
            case "pairs":
                return map_of(*([self.decode(key, *parts[0]), self.decode(item, *parts[1])]
                                for key, item in value))
            case "record":
                return {name: self.decode(value.get(name), *member) for name, member in parts}
        return value

    def name(self, own: Any) -> str:
        name = (str(own) if isinstance(own, (str, int))
                else f"#{self.numbers.setdefault(own, len(self.numbers))}")
        self.owns[name] = own
        return name

    def encode(self, value: Any) -> Any:
        if value is None or isinstance(value, (str, int, float, Decimal)):
            return float(value) if isinstance(value, Decimal) else value
        if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
            return {key: self.encode(item) for key, item in value.items() if item is not UNOBSERVED}
        if not isinstance(value, Collection) or value in list(self.numbers):
            return self.name(value)
        return list(map(self.encode, value.items() if isinstance(value, Mapping) else value))

    def observe(self) -> dict[str, Any]:
        state = self.adapter.observe()
        objects: object = UNOBSERVED if state.objects is UNOBSERVED else {
            self.name(own): {"class": thing.kind, "fields": thing.fields}
            for own, thing in state.objects.items()}
        return {"ok": True, "state": self.encode(
            {"variables": state.variables, "active": state.active, "objects": objects})}

    def set_state(self, state: dict[str, Any]) -> dict[str, Any]:
        variables = {key: self.decode(value, *self.types.get((key,)) or self.types[
            key.split("(")[0],]) for key, value in state["variables"].items()}
        objects = {name: Thing(thing["class"], {
            key: self.decode(value, *self.types[thing["class"], key])
            for key, value in thing["fields"].items()}) for name, thing in state["objects"].items()}
        self.adapter.set_state(State(variables, state["active"], objects))
        return {"ok": True}

    def refusal(self, error: Exception, codes: list[str]) -> dict[str, Any]:
        if isinstance(error, Refused):
            return {"ok": False, "code": None if error.code is None else str(error.code),
                    "result": self.encode(error.result)}
        named = [kind.__name__ for kind in type(error).__mro__ if kind.__name__ in codes]
        if not named and not isinstance(error, self.adapter.refusals):
            raise error
        return {"ok": False, "code": named[0] if named else None, "error": repr(error)}

    def call(self, request: dict[str, Any]) -> dict[str, Any]:
        method, params, codes = self.operations[request["operation"]]
        for name, value in request.get("inputs", {}).items():
            self.adapter.set_input(name, value)
        arguments = [self.decode(request["args"][name], *kind) for name, _, kind in params]
        self.take_actions()
        try:
            result = getattr(self.adapter, method)(*arguments)
        except Exception as error:
            reply = self.refusal(error, codes)
        else:
            reply = {"ok": True, "result": self.encode(result)}
        return reply | self.take_actions()

    def wait(self, milliseconds: int) -> dict[str, Any]:
        self.take_actions()
        self.adapter.let_time_pass(milliseconds)
        return {"ok": True} | self.take_actions()

    def take_actions(self) -> dict[str, Any]:
        taken: dict[str, Any] = self.encode({"actions": self.adapter.actions})
        if self.adapter.actions is not UNOBSERVED:
            self.adapter.actions.clear()
        return taken

    def news(self) -> dict[str, Any]:
        """What any reply may carry."""
        outputs = [{"operation": operation, "args": self.encode(args)}
                   for operation, args in take_outputs(self.adapter)]
        news: dict[str, Any] = {"outputs": outputs} if outputs else {}
        if self.adapter.has_real_clock:
            news["now"] = int(1000 * (time.monotonic() - self.start))
        return news


def serve(make_adapter: type[BaseAdapter], rows: list[Any]) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what the system prints is no reply
    session = None
    for line in sys.stdin.buffer:
        request = json.loads(line, parse_float=Decimal)
        if request["do"] == "reset" or not session:
            if session:
                session.adapter.tear_down()
            session = Session(make_adapter(), rows)
        reply = (session.call(request) if request["do"] == "call"
                 else session.observe() if request["do"] == "observe"
                 else session.set_state(request["state"]) if request["do"] == "set"
                 else session.wait(request["ms"]) if request["do"] == "wait"
                 else {"ok": request["do"] == "reset"})
        print(json.dumps(reply | session.news()), file=replies, flush=True)
    if session:
        session.adapter.tear_down()
