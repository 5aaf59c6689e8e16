import os

from prestate_support import BaseAdapter, State

SPOILERS = {"number": float, "money": round, "word": str.strip,
            "names": lambda it: {**it, "more": set()}}


class Adapter(BaseAdapter):
    def __init__(self):
        super().__init__()
        self.kept = {"number": 0, "money": 0.0, "word": "", "names": {}, "pairs": {}, "entries": []}

    def __getattr__(self, name):
        def keep(it):
            self.kept[name] = SPOILERS[name](it) if os.environ.get("SPOILT") == name else it
            return {"it": {"kept": list(it)[::-1] if name == "entries" else it}}
        return keep

    def observe(self):
        return State(self.kept)
