"""A threaded server of tests/adapters/leases, for several clients of the line protocol."""
import json
import socketserver
import threading
import time
from contextlib import contextmanager


class Leases:
    def __init__(self, fault):
        self.fault, self.lock = fault, threading.Condition()
        self.holders, self.closed, self.inside = {}, 0, 0

    def gap(self, fault):
        """Lets go of the lock for a moment."""
        if self.fault == fault:
            self.lock.wait(0.002)

    def call(self, name, lease=None):
        if name == "open":
            lease = f"n{time.monotonic_ns()}"
            self.holders[lease] = 1
            return {"ok": True, "result": lease}
        self.inside += 1
        self.gap("crowd")
        is_lost = self.inside >= 3
        self.inside -= 1
        holders = self.holders[lease]
        if holders == 0:
            return {"ok": False, "code": "CLOSED"}
        self.gap(name)
        self.closed += name == "release" and holders == 1 and self.fault != "never closes"
        self.holders[lease] = holders + (0 if is_lost else 1 if name == "share" else -1)
        return {"ok": True}

    def answer(self, request):
        with self.lock:
            if request["do"] == "call":
                return self.call(request["operation"], *request["args"].values())
            if request["do"] == "reset":
                self.holders, self.closed = {}, 0
            return {"ok": True, "state": {"variables": {"closed": self.closed}, "objects": {
                lease: {"class": "Lease", "fields": {"holders": holders}}
                for lease, holders in self.holders.items()}}}


@contextmanager
def shared_server(fault=None):
    """Gives its address."""
    system = Leases(fault)

    class Handler(socketserver.StreamRequestHandler):
        disable_nagle_algorithm = True

        def handle(self):
            own = Leases(None) if fault == "unshared" else system
            for line in self.rfile:
                self.wfile.write(json.dumps(own.answer(json.loads(line))).encode() + b"\n")

    kind = socketserver.TCPServer if fault == "one at a time" else socketserver.ThreadingTCPServer
    with kind(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
