"""Web servers on the loopback interface, for `run --url`."""
import json
import threading
from collections import namedtuple
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

Request = namedtuple("Request", "method path headers body")


@contextmanager
def running(server):
    """Gives its URL."""
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


def serving(answer):
    """`answer` takes a Request, and gives a status, JSON or bytes, and perhaps headers. If it gives
    None, the connection is dropped."""
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            response = answer(Request(self.command, self.path, self.headers, body))
            if response is None:
                self.close_connection = True
                return
            status, content, headers = (*response, {})[:3]
            if not isinstance(content, bytes):
                content = json.dumps(content).encode()
            self.send_response_only(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond

    return running(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
