import os

from prestate_support import BaseAdapter, Refused, State, Thing

FAULT = os.environ.get("FAULT")


class Adapter(BaseAdapter):
    def __init__(self):
        super().__init__()
        self.handles, self.twins, self.rows, self.count = {}, ["t1", "t2"], [], 0
        self.path = 1

    def move(self, file):
        self.path = 3 - int(file[1:])

    def open(self):
        self.count += 1
        self.handles[f"h{self.count}"] = False

    def alike(self, handle):
        return next(other for other, red in self.handles.items() if red == self.handles[handle])

    def close(self, handle):
        del self.handles[self.alike(handle) if FAULT == "close" else handle]

    def paint(self, handle):
        self.handles[self.alike(handle) if FAULT == "paint" else handle] = True

    def free(self):
        if len(self.twins) < 2:
            raise Refused()
        self.twins.pop()

    def add_row(self, row):
        if row in self.rows:
            raise Refused()
        self.rows.insert(0, row)

    def drop_row(self, row):
        if row not in self.rows:
            raise Refused()
        self.rows.remove(row)

    def issue(self):
        self.count += 1
        return 0 if FAULT == "issue" else self.count

    def refusals_(self):
        raise Refused(422, {"field": 999 if FAULT == "refusals" else 1})

    def observe(self):
        return State(objects={
            f"/{self.path}": Thing("File", {"path": self.path}),
            **{name: Thing("Handle", {"red": red}) for name, red in self.handles.items()},
            **{name: Thing("Twin", {}) for name in self.twins},
            **{f"row{at}": Thing("Row", {"id": row}) for at, row in enumerate(self.rows)}})
