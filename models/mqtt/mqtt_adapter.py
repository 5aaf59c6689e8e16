#!/usr/bin/env python3
"""Two MQTT 3.1.1 clients for mqtt.yaml, behind the line protocol. The clock is the real one.

    python3 mqtt_adapter.py PORT

The broker on that port of this machine should have no other users. Each test gets topics and
client identifiers of its own, and leaves its sessions and retained messages behind.
"""
import json
import select
import socket
import sys
import time
import uuid
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
CONNECT, CONNACK, PUBLISH, PUBACK, SUBSCRIBE, SUBACK = 1, 2, 3, 4, 8, 9
UNSUBSCRIBE, UNSUBACK, PINGREQ, PINGRESP, DISCONNECT = 10, 11, 12, 13, 14
PACKET_ID = b"\0\1"
ANSWER_SECONDS = 4


def text(value: str) -> bytes:
    return len(value.encode()).to_bytes(2, "big") + value.encode()


def packet(kind: int, flags: int = 0, body: bytes = b"") -> bytes:
    assert len(body) < 128, "its length would need a second byte"
    return bytes([kind << 4 | flags, len(body)]) + body


def take_packet(received: bytearray) -> tuple[int, int, bytes] | None:
    """The kind, flags and body of the first, if it is all there."""
    if len(received) < 2 or len(received) < 2 + received[1]:
        return None
    head, body = received[0], bytes(received[2:2 + received[1]])
    del received[:2 + len(body)]
    return head >> 4, head & 15, body


class Client:
    def __init__(self, port: int, is_clean: bool) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.qos = 0 if is_clean else 1   # only a lasting session needs its messages kept
        self.received = bytearray()
        self.answers: dict[int, bytes] = {}
        self.is_leaving = self.is_closed = False

    def receive(self) -> None:
        while not self.is_closed and select.select([self.socket], [], [], 0)[0]:
            try:
                data = self.socket.recv(4096)
            except ConnectionError:
                data = b""
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            self.received += data
            self.is_closed = not data


class Clients:
    def __init__(self, port: int) -> None:
        self.port = port
        self.prefix = uuid.uuid4().hex[:12]
        self.clients: dict[str, Client] = {}
        self.outputs: list[Json] = []
        self.start = time.monotonic()

    def now(self) -> int:
        return int(1000 * (time.monotonic() - self.start))

    def report(self, operation: str, **args: Any) -> None:
        self.outputs.append({"operation": operation, "args": args, "at": self.now()})

    def handle_packets(self, name: str, client: Client) -> None:
        while found := take_packet(client.received):
            kind, flags, body = found
            if kind != PUBLISH:
                client.answers[kind] = body
                continue
            end = 2 + int.from_bytes(body[:2], "big")
            packet_id = body[end:end + 2] if flags & 6 else b""
            if packet_id and not client.is_closed:
                client.socket.sendall(packet(PUBACK, 0, packet_id))
            self.report("deliver", c=name, m={
                "topic": body[2:end].decode().removeprefix(f"{self.prefix}/"),
                "payload": body[end + len(packet_id):].decode(), "retain": bool(flags & 1)})

    def listen(self, seconds: float) -> None:
        """A will is sent after its client was cut off, so those that were are reported first."""
        select.select([client.socket for client in self.clients.values()], [], [], max(seconds, 0))
        for client in 2 * list(self.clients.values()):
            client.receive()
        for name, client in sorted(self.clients.items(),
                                   key=lambda pair: (not pair[1].is_closed, len(pair[1].received))):
            self.handle_packets(name, client)
            if client.is_closed:
                self.clients.pop(name).socket.close()
                if not client.is_leaving:
                    self.report("timed_out", c=name)

    def listen_until(self, is_done: Callable[[], object], seconds: float) -> None:
        end = time.monotonic() + seconds
        while not is_done() and time.monotonic() < end:
            self.listen(end - time.monotonic())

    def ask(self, c: str, request: bytes, answer: int) -> bytes:
        client = self.clients[c]
        client.socket.sendall(request)
        self.listen_until(lambda: answer in client.answers or client.is_closed, ANSWER_SECONDS)
        return client.answers.pop(answer)

    def connect(self, c: str, clean: bool, has_will: bool, keep_alive: int) -> Json:
        self.clients[c] = Client(self.port, clean)
        will = text(f"{self.prefix}/a/b") + text("y") if has_will else b""
        flags = 2 * clean + 12 * has_will   # the will has QoS 1
        body = text("MQTT") + bytes([4, flags, 0, keep_alive]) + text(self.prefix + c) + will
        return {"session_present": self.ask(c, packet(CONNECT, 0, body), CONNACK) == b"\1\0"}

    def subscribe(self, c: str, f: str) -> None:
        body = PACKET_ID + text(f"{self.prefix}/{f}") + bytes([self.clients[c].qos])
        self.ask(c, packet(SUBSCRIBE, 2, body), SUBACK)

    def unsubscribe(self, c: str, f: str) -> None:
        self.ask(c, packet(UNSUBSCRIBE, 2, PACKET_ID + text(f"{self.prefix}/{f}")), UNSUBACK)

    def publish(self, c: str, t: str, p: str, retain: bool) -> None:
        body = text(f"{self.prefix}/{t}") + PACKET_ID + p.encode()
        self.ask(c, packet(PUBLISH, 2 + retain, body), PUBACK)

    def ping(self, c: str) -> None:
        self.ask(c, packet(PINGREQ), PINGRESP)

    def leave(self, c: str, politely: bool) -> None:
        """What is under way is taken first, or a lasting session would get it twice."""
        self.ping(c)
        client = self.clients[c]
        client.is_leaving = True
        client.socket.sendall(packet(DISCONNECT) if politely else b"")
        client.socket.shutdown(socket.SHUT_WR)
        self.listen_until(lambda: client.is_closed, ANSWER_SECONDS)

    def answer(self, request: Json) -> Json:
        reply: Json = {"ok": True}
        if request["do"] == "wait":
            self.listen_until(lambda: self.outputs, request["ms"] / 1000)
        elif request["do"] == "observe":
            self.listen(0)
            online = {f"online({c})": c in self.clients for c in ("c1", "c2")}
            reply["state"] = {"variables": online}
        elif request["do"] == "call":
            try:
                reply["result"] = getattr(self, request["operation"])(**request["args"])
            except (KeyError, OSError) as error:
                reply = {"ok": False, "error": f"no answer from the broker: {error!r}"}
        reply["outputs"], self.outputs = self.outputs, []
        return {**reply, "now": self.now()}


def serve(port: int) -> None:
    clients = Clients(port)
    for line in sys.stdin:
        request = json.loads(line)
        if request["do"] == "reset":
            for client in clients.clients.values():
                client.socket.close()
            clients = Clients(port)
        print(json.dumps(clients.answer(request)), flush=True)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
