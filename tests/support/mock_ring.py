"""A queue in a ring that doubles when it is full. Its arguments name what goes wrong."""
import json
import sys
import time

faults = sys.argv[1:]
CODE = [3, 1, 4, 1, 5, 9]


class Ring:
    def __init__(self):
        self.cells, self.front, self.count, self.matched = [None] * 4, 0, 0, 0

    def items(self):
        return [self.cells[(self.front + i) % len(self.cells)] for i in range(self.count)]

    def put(self, item):
        if self.count == len(self.cells):
            unwraps = not ("wrap" in faults or "large" in faults and self.count >= 16)
            self.cells = (self.items() if unwraps else self.cells) + [None] * self.count
            self.front = 0 if unwraps else self.front
        self.cells[(self.front + self.count) % len(self.cells)] = item
        self.count += 1
        self.matched = self.matched + 1 if [item] == CODE[self.matched:self.matched + 1] else 0

    def take(self):
        item = self.cells[self.front]
        self.front, self.count = (self.front + 1) % len(self.cells), self.count - 1
        return 0 if "big-item" in faults and item >= 7 else item

    def size(self):
        is_wrong = "size" in faults and self.count == 2 or (
            "lock" in faults and self.matched == len(CODE))
        return self.count + is_wrong


for line in sys.stdin:
    request, reply = json.loads(line), {"ok": True}
    if request["do"] == "reset":
        ring = Ring()
        time.sleep(0.25 if "slow" in faults else 0)
    elif request["do"] == "observe":
        reply["state"] = {"variables": {"items": ring.items()}}
    else:
        reply["result"] = getattr(ring, request["operation"])(**request["args"])
        if "lock" in faults:
            reply["fingerprint"] = f"matched {ring.matched}"
    print(json.dumps(reply), flush=True)
