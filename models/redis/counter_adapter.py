"""A client of a counter in a Redis server on loopback, which all copies of it share.

    redis-server --port 7000 &
    prestate run models/counter.yaml --clients 2 -- python3 models/redis/counter_adapter.py 7000

With --get-then-set after the port, it increments in the way that loses updates.
"""
import json
import sys
from typing import Any

from redis_adapter import Connection

KEY = "prestate-counter"


def answer(server: Connection, request: dict[str, Any]) -> dict[str, Any]:
    def read() -> int:
        return int(server.ask("GET", KEY))

    if request["do"] == "reset":
        return {"ok": server.ask("SET", KEY, 0) == "OK"}
    if request["do"] == "observe":
        return {"ok": True, "state": {"variables": {"count": read()}}}
    if request["operation"] == "read":
        return {"ok": True, "result": read()}
    if "--get-then-set" not in sys.argv:
        return {"ok": True, "result": server.ask("INCR", KEY)}
    count = read() + 1
    server.ask("SET", KEY, count)
    return {"ok": True, "result": count}


def main() -> None:
    server = Connection(int(sys.argv[1]))
    for line in sys.stdin:
        print(json.dumps(answer(server, json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
