"""A stack that speaks the line protocol. Its argument names what goes wrong in pop() at depth 2."""
import json
import os
import sys
import time

fault = sys.argv[1] if len(sys.argv) > 1 else None
items = []


def pop():
    if not items:
        return {"ok": False, "code": "FULL" if fault == "code" else "EMPTY"}
    if len(items) == 2:
        if fault == "hang":
            time.sleep(600)
        if fault == "crash":
            print("last words", file=sys.stderr, flush=True)
            os._exit(7)
        if fault == "garbled":
            print("Segmentation {", flush=True)
        if fault == "result":
            return {"ok": True, "result": items.pop() + 10}
        if fault == "state":
            return {"ok": True, "result": items[-1]}
    return {"ok": True, "result": items.pop()}


for line in sys.stdin:
    request = json.loads(line)
    reply = {"ok": True}
    if request["do"] == "reset":
        items = []
    elif request["do"] == "set":
        items = request["state"]["variables"]["items"]
    elif request["do"] == "observe":
        reply["state"] = {"variables": {} if fault == "blind" else {"items": items}}
    elif request["operation"] == "push":
        items.append(request["args"]["item"])
    else:
        reply = pop()
    print(json.dumps(reply), flush=True)
