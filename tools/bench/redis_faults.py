"""Faults of data, planted in a proxy before a Redis server, and how soon the default suite of
models/redis.yaml finds each.

The suite is run once, against the true server, and its requests and replies are recorded. `run` has
then checked each reply against the model, so it would fail at the first that a proxy changes.

    python3 redis_faults.py RECORD    is the adapter that records
    python3 redis_faults.py - FAULT   is one with a fault
"""
import json
import re
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

MODELS = Path(__file__).resolve().parents[2] / "models"
sys.path.insert(0, str(MODELS / "redis"))
from redis_adapter import (  # noqa: E402
    HOST, Adapter, Connection, RedisError, encode, own_server, read)

Json = dict[str, Any]
Fault = Callable[[Connection, list[str]], Any]  # answers a command in the server's place


def in_word(command: str, place: int, change: Callable[[str], object]) -> Fault:
    return lambda server, words: server.ask(*(
        change(word) if words[0] == command and at == place else word
        for at, word in enumerate(words)))


def in_reply(command: str, change: Callable[[Any], object]) -> Fault:
    def answer(server: Connection, words: list[str]) -> Any:
        reply = server.ask(*words)
        return change(reply) if words[0] == command and isinstance(reply, (str, int)) else reply
    return answer


def lrem_ignoring_case(server: Connection, words: list[str]) -> Any:
    if words[0] == "LREM":
        alike = [item for item in server.ask("LRANGE", words[1], 0, -1)
                 if item.lower() == words[3].lower()]
        words = words[:3] + (alike[:1] or words[3:])
    return server.ask(*words)


def hget_ignoring_blanks(server: Connection, words: list[str]) -> Any:
    if words[0] == "HGET":
        alike = [field for field in server.ask("HKEYS", words[1])
                 if field.strip() == words[2].strip()]
        words = words[:2] + (alike[:1] or words[2:])
    return server.ask(*words)


def as_number(word: str) -> object:
    return int(word) if re.fullmatch("[0-9]+", word) else word


FAULTS: dict[str, Fault] = {
    "INCRBY passes through a double": in_word("INCRBY", 2, lambda n: min(int(float(n)), 2**63 - 1)),
    "SET trims the value": in_word("SET", 2, str.strip),
    "INCRBY replies in 32 bits": in_reply("INCRBY", lambda n: (n + 2**31) % 2**32 - 2**31),
    "HSET folds the field's case": in_word("HSET", 2, str.lower),
    "SADD normalises the member": in_word("SADD", 2, lambda s: unicodedata.normalize("NFC", s)),
    "RPUSH loses what is past 16 bits":
        in_word("RPUSH", 2, lambda s: re.sub("[^\0-\uffff]", "?", s)),
    "HSET stores 007 as 7": in_word("HSET", 3, as_number),
    "GET takes empty for absent": in_reply("GET", lambda value: value or None),
    "APPEND cuts at 48 characters": in_word("APPEND", 2, lambda s: s[:48]),
    "GET decodes % in the key": in_word("GET", 1, unquote),
}

# Written after the suite's values were chosen, and never used to choose them.
FURTHER_FAULTS: dict[str, Fault] = {
    "LREM ignores case": lrem_ignoring_case,
    "HGET ignores blanks": hget_ignoring_blanks,
    "HGET doubles a quote": in_reply("HGET", lambda s: s.replace("'", "''")),
    "RPUSH makes line ends Unix's": in_word("RPUSH", 2, lambda s: s.replace("\r\n", "\n")),
    "SADD eats a backslash": in_word("SADD", 2, lambda s: s.replace("\\", "", 1)),
    "SET stops at a comma": in_word("SET", 2, lambda s: s.split(",")[0]),
    "INCRBY drops the sign of large amounts":
        in_word("INCRBY", 2, lambda n: n.lstrip("-") if len(n) > 10 else n),
    "HSET makes a tab a space": in_word("HSET", 3, lambda s: s.replace("\t", " ")),
    "APPEND reads its value as Latin-1":
        in_word("APPEND", 2, lambda s: s.encode().decode("latin-1")),
    "SMEMBERS cuts its key at 100 bytes":
        in_word("SMEMBERS", 1, lambda s: s.encode()[:100].decode(errors="ignore")),
}


def encode_reply(reply: Any) -> bytes:
    if isinstance(reply, list):
        return b"*%d\r\n%s" % (len(reply), b"".join(map(encode_reply, reply)))
    if isinstance(reply, RedisError):
        return f"-{reply}\r\n".encode()
    if isinstance(reply, int):
        return b":%d\r\n" % reply
    return b"$-1\r\n" if reply is None else encode(reply)


@contextmanager
def proxy(port: int, fault: Fault) -> Iterator[int]:
    """Gives its own port."""
    class Handler(socketserver.StreamRequestHandler):
        disable_nagle_algorithm = True

        def handle(self) -> None:
            server = Connection(port)
            while self.request.recv(1, socket.MSG_PEEK):
                self.wfile.write(encode_reply(fault(server, read(self.rfile))))

    with socketserver.ThreadingTCPServer((HOST, 0), Handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield listener.server_address[1]
        finally:
            listener.shutdown()


def answer(adapter: Adapter, request: Json) -> Json:
    """With sets in one order."""
    reply = adapter.answer(request)
    for members in reply.get("state", {}).get("variables", {}).get("sets", {}).values():
        members.sort()
    if request.get("operation") == "SMEMBERS" and reply["ok"]:
        reply["result"].sort()
    return reply


@dataclass
class Recording:
    result: Json  # of `run --json`
    exchanges: list[tuple[Json, Json]]

    def count_calls(self) -> int:
        return sum(request["do"] == "call" for request, _ in self.exchanges)

    def calls_to_find(self, port: int) -> int | None:
        adapter, calls = Adapter(port), 0
        for request, reply in self.exchanges:
            calls += request["do"] == "call"
            if answer(adapter, request) != reply:
                return calls
        return None


def record(prestate: Path, *flags: str) -> Recording:
    with tempfile.NamedTemporaryFile("r") as file:
        done = subprocess.run([prestate, "run", MODELS / "redis.yaml", "--json", *flags, "--",
                               sys.executable, "-B", __file__, file.name],
                              stdout=subprocess.PIPE, text=True)
        if done.returncode != 0:
            raise RuntimeError(f"the true server does not pass:\n{done.stdout[-2000:]}")
        return Recording(json.loads(done.stdout), [json.loads(line) for line in file])


def main() -> None:
    fault = FAULTS[sys.argv[2]] if len(sys.argv) > 2 else None
    with own_server() as server, proxy(server, fault) if fault else nullcontext(server) as port:
        adapter = Adapter(port)
        for line in sys.stdin:
            reply = answer(adapter, json.loads(line))
            if not fault:
                with open(sys.argv[1], "a") as file:
                    print(json.dumps([json.loads(line), reply]), file=file)
            print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
