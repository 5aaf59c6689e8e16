#!/usr/bin/env python3
"""A door for door.yaml behind the line protocol, on a clock that moves only when it is told to.

    prestate run models/door.yaml -- python3 models/door/controller.py

With the argument `old-timer` it has a bug: a second badge does not stop the first one's timer.
With `sleeps` it has another: left alone for half an hour, it ignores badges.
"""
import json
import random
import sys
from typing import Any

Reply = dict[str, Any]


class Door:
    def __init__(self, bugs: list[str]) -> None:
        self.bugs = bugs
        self.is_asleep = False
        self.position = "shut"
        self.now = 0
        self.timers: list[int] = []

    def badge(self) -> Reply:
        if self.position == "jammed" or self.is_asleep:
            return {"ok": False}
        if self.position == "shut" and random.random() < 0.3:
            self.position = "jammed"
            return {"ok": False, "code": random.choice(["EIO", "EBUSY"])}
        self.position = "ajar"
        if "old-timer" not in self.bugs:
            self.timers.clear()
        self.timers.append(self.now + random.randint(10_000, 12_000))
        return {"ok": True}

    def repair(self) -> Reply:
        if self.position != "jammed":
            return {"ok": False}
        self.position = "shut"
        return {"ok": True}

    def wait(self, ms: int) -> Reply:
        self.now += ms
        self.is_asleep |= "sleeps" in self.bugs and ms >= 1_800_000
        due = [timer for timer in self.timers if timer <= self.now]
        if not due:
            return {"ok": True}
        self.position = "shut"
        self.timers.clear()
        return {"ok": True, "outputs": [{"operation": "closed", "args": {}, "at": min(due)}]}


def main() -> None:
    random.seed(1)
    door = Door([])
    for line in sys.stdin:
        request = json.loads(line)
        if request["do"] == "reset":
            door = Door(sys.argv[1:])
            reply: Reply = {"ok": True}
        elif request["do"] == "observe":
            reply = {"ok": True, "state": {"variables": {"position": door.position}}}
        elif request["do"] == "wait":
            reply = door.wait(request["ms"])
        else:
            reply = door.badge() if request["operation"] == "badge" else door.repair()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
