"""Starts the shop's server, and turns the line protocol into HTTP requests to it.

    prestate run models/shop.yaml -- python3 models/shop/adapter.py
"""
import json
import sys
import threading
from http.client import HTTPConnection
from typing import Any

from server import Server, Shop

ROUTES = {
    "place": ("POST", "/orders"),
    "show": ("GET", "/orders/{order}"),
    "showCancelled": ("GET", "/orders/{order}"),
    "pay": ("POST", "/orders/{order}/payment"),
    "payCancelled": ("POST", "/orders/{order}/payment"),
    "cancel": ("DELETE", "/orders/{order}"),
    "cancelAgain": ("DELETE", "/orders/{order}"),
    "report": ("GET", "/takings"),
}


def send(connection: HTTPConnection, method: str, path: str, body: Any = None) -> dict[str, Any]:
    connection.request(method, path, json.dumps(body))
    response = connection.getresponse()
    content = json.load(response)
    if response.status >= 400:
        return {"ok": False, "code": str(response.status), "error": content}
    return {"ok": True, "result": content}


def answer(server: Server, connection: HTTPConnection, request: dict[str, Any]) -> dict[str, Any]:
    if request["do"] == "reset":
        server.shop = Shop()
        return {"ok": True}
    if request["do"] == "call":
        method, path = ROUTES[request["operation"]]
        return send(connection, method, path.format(**request["args"]), request["args"])
    if request["do"] == "observe":
        stock = send(connection, "GET", "/stock")["result"]
        return {"ok": True, "state": {"variables": {f"stock({i})": n for i, n in stock.items()}}}
    return {"ok": False, "error": f"the shop cannot {request['do']}"}


def main() -> None:
    server = Server()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    connection = HTTPConnection("127.0.0.1", server.server_port)
    for line in sys.stdin:
        print(json.dumps(answer(server, connection, json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
