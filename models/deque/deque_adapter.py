"""Connects the tests generated from deque.yaml to collections.deque."""
from collections import deque

from prestate_support import BaseAdapter, State


class Adapter(BaseAdapter):
    def __init__(self) -> None:
        super().__init__()
        self.deque: deque[str] = deque(maxlen=3)

    def append(self, item: str) -> None:
        self.deque.append(item)

    def appendleft(self, item: str) -> None:
        self.deque.appendleft(item)

    def extend(self, more: list[str]) -> None:
        self.deque.extend(more)

    def insert(self, at: int, item: str) -> None:
        self.deque.insert(at, item)

    def pop(self) -> str:
        return self.deque.pop()

    def popleft(self) -> str:
        return self.deque.popleft()

    def remove(self, item: str) -> None:
        self.deque.remove(item)

    def rotate(self, steps: int) -> None:
        self.deque.rotate(steps)

    def count(self, item: str) -> int:
        return self.deque.count(item)

    def observe(self) -> State:
        return State(variables={"items": list(self.deque)})

    def set_state(self, state: State) -> None:
        self.deque = deque(state.variables["items"], maxlen=3)
