"""A mosquitto of our own on loopback, and a proxy before it that plants one fault.

    mqtt_faults.py [FAULT]    is the adapter of models/mqtt.yaml, with both behind it
"""
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "models/mqtt"))
import mqtt_adapter as mqtt  # noqa: E402

HOST = "127.0.0.1"
CLOSED = 0  # stands for the end of a connection among its packets
CONNECT_FLAGS, KEEP_ALIVE = 7, 9  # places in the body of CONNECT


@dataclass
class Packet:
    is_from_client: bool
    kind: int
    flags: int = 0
    body: bytes = b""

    def is_sent(self, kind: int) -> bool:
        return self.is_from_client and self.kind == kind

    def is_delivery(self) -> bool:
        return not self.is_from_client and self.kind == mqtt.PUBLISH

    def with_byte(self, at: int, byte: int) -> "Packet":
        body = bytearray(self.body)
        body[at] = byte
        return replace(self, body=bytes(body))


Fault = Callable[[Packet], list[Packet]]


def fault(when: Callable[[Packet], bool], instead: Fault) -> Fault:
    return lambda packet: instead(packet) if when(packet) else [packet]


def unretained(packet: Packet) -> list[Packet]:
    return [replace(packet, flags=packet.flags & ~1)]


FAULTS: dict[str, Fault] = {
    "a retained message is not marked so": fault(Packet.is_delivery, unretained),
    "an empty message clears nothing": fault(
        lambda p: p.is_sent(mqtt.PUBLISH) and p.body.endswith(mqtt.PACKET_ID), unretained),
    "one kind of message comes twice": fault(
        lambda p: p.is_delivery() and p.flags == 0 and p.body.endswith(b"/a/by"), lambda p: [p, p]),
    "a/# leaves out a": fault(
        lambda p: p.is_sent(mqtt.SUBSCRIBE) or p.is_sent(mqtt.UNSUBSCRIBE),
        lambda p: [replace(p, body=p.body.replace(b"/a/#", b"/a/+"))]),
    "UNSUBSCRIBE does nothing": fault(
        lambda p: p.is_sent(mqtt.UNSUBSCRIBE),
        lambda p: [Packet(False, mqtt.UNSUBACK, 0, mqtt.PACKET_ID)]),
    "a clean start keeps the old session": fault(
        lambda p: p.is_sent(mqtt.CONNECT),
        lambda p: [p.with_byte(CONNECT_FLAGS, p.body[CONNECT_FLAGS] & ~2)]),
    "nothing is kept for those who are away": fault(
        lambda p: p.is_sent(mqtt.SUBSCRIBE), lambda p: [p.with_byte(-1, 0)]),
    "DISCONNECT does not cancel the will": fault(
        lambda p: p.is_sent(mqtt.DISCONNECT), lambda p: []),
    "a closed socket sends no will": fault(
        lambda p: p.is_sent(CLOSED), lambda p: [Packet(True, mqtt.DISCONNECT), p]),
    "a silent client is never dropped": fault(
        lambda p: p.is_sent(mqtt.CONNECT), lambda p: [p.with_byte(KEEP_ALIVE, 0)]),
}


def relay(client: socket.socket, port: int, planted: Fault) -> None:
    with client, socket.create_connection((HOST, port)) as broker, suppress(OSError):
        received = {client: bytearray(), broker: bytearray()}
        for end in received:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while broker in received:
            end = select.select(list(received), [], [])[0][0]
            data = end.recv(4096)
            received[end] += data
            found = [] if data else [(CLOSED, 0, b"")]
            while parts := mqtt.take_packet(received[end]):
                found.append(parts)
            if not data:
                del received[end]
            for parts in found:
                for packet in planted(Packet(end is client, *parts)):
                    to = broker if packet.is_from_client else client
                    if packet.kind == CLOSED:
                        to.shutdown(socket.SHUT_WR)
                    else:
                        to.sendall(mqtt.packet(packet.kind, packet.flags, packet.body))


@contextmanager
def proxy(port: int, planted: Fault) -> Iterator[int]:
    """Gives its own port."""
    def accept() -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=(listener.accept()[0], port, planted),
                                 daemon=True).start()

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]


@contextmanager
def own_broker() -> Iterator[int]:
    """Gives its port."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    program = shutil.which("mosquitto", path=os.environ["PATH"] + ":/usr/sbin") or "mosquitto"
    with tempfile.NamedTemporaryFile("w") as settings:
        settings.write(f"listener {port} {HOST}\nallow_anonymous true\nset_tcp_nodelay true\n"
                       "log_type information\nconnection_messages false\n")
        settings.flush()
        with subprocess.Popen([program, "-c", settings.name], stdin=subprocess.DEVNULL,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as broker:
            try:
                # Its own word, since whoever answers on the port might be another.
                if not any(b"running" in line for line in broker.stderr or ()):
                    raise RuntimeError("mosquitto did not start")
                yield port
            finally:
                broker.kill()


def main() -> None:
    with own_broker() as broker, (proxy(broker, FAULTS[sys.argv[1]]) if sys.argv[1:]
                                  else nullcontext(broker)) as port:
        mqtt.serve(port)


if __name__ == "__main__":
    main()
