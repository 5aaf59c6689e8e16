import os
import random

from prestate_support import BaseAdapter, Refused, State

FAULT = os.environ.get("FAULT")
DICE = random.Random(os.environ.get("SEED", "0"))
MINUTE = 60000


def between(least, most):
    return DICE.choice([least, most, DICE.randint(least, most)])


class Adapter(BaseAdapter):
    def __init__(self):
        super().__init__()
        self.tokens, self.prizes, self.won = set(), set(), set()
        self.now, self.ships_at, self.dims_at = 0, None, None

    def login(self):
        token = "same" if FAULT == "token" else f"t{DICE.getrandbits(60)}"
        self.tokens.add(token)
        return {"token": token}

    def logout(self, token):
        if token not in self.tokens:
            raise Refused("EPERM" if FAULT == "code" else DICE.choice(["ENOENT", "EINVAL"]))
        self.tokens.remove(token)

    def stock(self, prize):
        if self.dims_at is not None and FAULT != "calm" and DICE.random() < 0.3:
            raise Refused("EBUSY")
        self.prizes.add(prize)

    def draw(self):
        if not self.prizes:
            raise Refused()
        prize = DICE.choice(sorted(self.prizes))
        self.prizes.remove(prize)
        self.won.add(prize)
        if self.ships_at is None and FAULT != "silent":
            self.ships_at = self.now + between(0, 1000)
        self.let_time_pass(0)
        return prize

    def touch(self):
        delay = MINUTE if FAULT == "early" else between(30 * MINUTE, 40 * MINUTE)
        self.dims_at = self.now + delay

    def let_time_pass(self, milliseconds):
        self.now += milliseconds
        while self.ships_at is not None and self.ships_at <= self.now:
            prize = DICE.choice(sorted(self.won))
            self.won.remove(prize)
            self.note_output("shipped", prize=prize)
            self.ships_at = self.ships_at + between(0, 1000) if self.won else None
        if self.dims_at is not None and self.dims_at <= self.now:
            self.dims_at = None

    def observe(self):
        return State({"tokens": self.tokens, "prizes": self.prizes},
                     ["Dark" if self.dims_at is None else "Lit"])
