import os
import threading
from contextlib import nullcontext

from prestate_support import BaseAdapter, Refused, State, Thing


class Adapter(BaseAdapter):
    def __init__(self):
        super().__init__()
        self.lock = nullcontext() if os.environ.get("FAULT") else threading.Lock()
        self.holders, self.closed = [], 0

    def open(self):
        with self.lock:
            self.holders.append(1)
            return len(self.holders) - 1

    def share(self, lease):
        with self.lock:
            if self.holders[lease] == 0:
                raise Refused()
            self.holders[lease] += 1

    def release(self, lease):
        with self.lock:
            if self.holders[lease] == 0:
                raise Refused("CLOSED")
            self.closed += self.holders[lease] == 1
            self.holders[lease] -= 1

    def observe(self):
        return State({"closed": self.closed}, objects={
            lease: Thing("Lease", {"holders": n}) for lease, n in enumerate(self.holders)})
