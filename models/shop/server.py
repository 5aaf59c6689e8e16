"""A shop's web service: JSON over HTTP.

    POST   /reset              starts afresh
    GET    /stock              what is left of each item
    GET    /takings            the sum of all payments
    POST   /orders             {"item": ..., "quantity": ...}; 409 if there is not enough
    GET    /orders/ID          404 for an unknown order, here and below
    POST   /orders/ID/payment  409 if it is paid
    DELETE /orders/ID          409 if it is paid

To start it: python3 server.py PORT
"""
import json
import sys
import uuid
from dataclasses import asdict, dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

PRICES = {"tea": 3, "cake": 5}
Response = tuple[HTTPStatus, Any]


@dataclass
class Order:
    item: str
    quantity: int
    status: str = "open"


class Shop:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.stock = {item: 2 for item in PRICES}
        self.orders: dict[str, Order] = {}
        self.takings = 0

    def place(self, item: str, quantity: int) -> Response:
        if quantity > self.stock[item]:
            return HTTPStatus.CONFLICT, f"only {self.stock[item]} left"
        self.stock[item] -= quantity
        order_id = uuid.uuid4().hex
        self.orders[order_id] = Order(item, quantity)
        return HTTPStatus.CREATED, order_id

    def pay(self, order: Order) -> Response:
        if order.status == "paid":
            return HTTPStatus.CONFLICT, "already paid"
        order.status = "paid"
        total = PRICES[order.item] * order.quantity
        self.takings += total
        return HTTPStatus.OK, total

    def cancel(self, order_id: str) -> Response:
        if self.orders[order_id].status == "paid":
            return HTTPStatus.CONFLICT, "a paid order cannot be cancelled"
        order = self.orders.pop(order_id)
        self.stock[order.item] += order.quantity
        return HTTPStatus.OK, None

    def handle(self, method: str, path: list[str], body: Any) -> Response:
        match method, path:
            case "POST", ["reset"]:
                self.reset()
                return HTTPStatus.OK, None
            case "GET", ["stock"]:
                return HTTPStatus.OK, self.stock
            case "GET", ["takings"]:
                return HTTPStatus.OK, self.takings
            case "POST", ["orders"]:
                return self.place(body["item"], body["quantity"])
            case "GET", ["orders", order_id] if order_id in self.orders:
                return HTTPStatus.OK, asdict(self.orders[order_id])
            case "POST", ["orders", order_id, "payment"] if order_id in self.orders:
                return self.pay(self.orders[order_id])
            case "DELETE", ["orders", order_id] if order_id in self.orders:
                return self.cancel(order_id)
        return HTTPStatus.NOT_FOUND, "not found"


class Server(ThreadingHTTPServer):
    """Listens on the loopback interface; by default, on a free port."""

    def __init__(self, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.shop = Shop()


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        status, answer = self.server.shop.handle(self.command, self.path.split("/")[1:], body)
        content = json.dumps(answer).encode()
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_DELETE = respond


if __name__ == "__main__":
    Server(int(sys.argv[1])).serve_forever()
