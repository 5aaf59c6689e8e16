"""Turns the line protocol into commands to a Redis server, which it starts on loopback.

    prestate run models/redis.yaml -- python3 models/redis/redis_adapter.py [PORT]

With PORT it uses the server on that local port instead, and ERASES its data before each test.
"""
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, BinaryIO

HOST = "127.0.0.1"
OF_TRANSACTIONS = {"MULTI": "MULTI", "QUEUE": "SET", "EXEC": "EXEC", "DISCARD": "DISCARD"}


class RedisError(Exception):
    pass


def encode(value: Any) -> bytes:
    """In RESP, the protocol of Redis."""
    if isinstance(value, list):
        return b"*%d\r\n%s" % (len(value), b"".join(map(encode, value)))
    data = str(value).encode(errors="surrogateescape")
    return b"$%d\r\n%s\r\n" % (len(data), data)


def read(stream: BinaryIO) -> Any:
    line = stream.readline()
    if not line:
        raise EOFError
    kind, rest = line[:1], line[1:-2].decode(errors="replace")
    if kind in b"+-":
        return rest if kind == b"+" else RedisError(rest)
    if kind == b":" or int(rest) < 0:
        return int(rest) if kind == b":" else None
    if kind == b"*":
        return [read(stream) for _ in range(int(rest))]
    return stream.read(int(rest) + 2)[:-2].decode(errors="replace")


class Connection:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection((HOST, port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.replies = self.socket.makefile("rb")

    def ask(self, *words: Any) -> Any:
        self.socket.sendall(encode(list(words)))
        return read(self.replies)


class Adapter:
    def __init__(self, port: int) -> None:
        self.client, self.second_client = Connection(port), Connection(port)

    def observe(self) -> dict[str, Any]:
        ask = self.client.ask
        state: dict[str, Any] = {"strings": {}, "lists": {}, "sets": {}, "hashes": {}}
        for key in ask("KEYS", "*"):
            match ask("TYPE", key):
                case "list":
                    state["lists"][key] = ask("LRANGE", key, 0, -1)
                case "set":
                    state["sets"][key] = ask("SMEMBERS", key)
                case "hash":
                    entries = ask("HGETALL", key)
                    state["hashes"][key] = dict(zip(entries[::2], entries[1::2]))
                case _:
                    state["strings"][key] = ask("GET", key)
        # A key may have expired since it was listed.
        return {kind: {key: value for key, value in keys.items() if value not in (None, [], {})}
                for kind, keys in state.items()}

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["do"] == "observe":
            return {"ok": True, "state": {"variables": self.observe()}}
        if request["do"] == "wait":
            time.sleep(request["ms"] / 1000)
            return {"ok": True}
        if request["do"] == "reset":
            self.second_client.ask("DISCARD")
            return {"ok": self.client.ask("FLUSHDB") == "OK"}
        name = request["operation"]
        client = self.second_client if name in OF_TRANSACTIONS else self.client
        result = client.ask(OF_TRANSACTIONS.get(name, name), *request["args"].values())
        if isinstance(result, RedisError):
            return {"ok": False, "code": str(result).split()[0], "error": str(result)}
        return {"ok": True, "result": result}


@contextmanager
def own_server() -> Iterator[int]:
    """Gives its port."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            ["redis-server", "--bind", HOST, "--port", str(port), "--save", "", "--dir", folder],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as server:
        try:
            # Its own word, since whoever answers on the port might be another.
            if not any(b"Ready to accept" in line for line in server.stdout or ()):
                raise RuntimeError("redis-server did not start")
            yield port
        finally:
            server.kill()


def main() -> None:
    with nullcontext(int(sys.argv[1])) if len(sys.argv) > 1 else own_server() as port:
        adapter, start = Adapter(port), time.monotonic()
        for request in map(json.loads, sys.stdin):
            reply = adapter.answer(request)
            start = time.monotonic() if request["do"] == "reset" else start
            reply["now"] = int(1000 * (time.monotonic() - start))
            print(json.dumps(reply, default=str), flush=True)


if __name__ == "__main__":
    main()
