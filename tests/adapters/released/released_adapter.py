from prestate_support import BaseAdapter, Refused, State, Thing


class Adapter(BaseAdapter):
    def __init__(self):
        super().__init__()
        self.rows = []

    def refusals(self, renamed):
        if renamed in self.rows:
            self.rows.remove(renamed)
            raise Refused("GONE")
        self.rows.insert(0, renamed)
        return True

    def observe(self):
        return State(objects={at: Thing("Row", {"id": row}) for at, row in enumerate(self.rows)})
