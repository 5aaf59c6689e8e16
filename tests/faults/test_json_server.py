"""From an OpenAPI file to a green run against json-server, and five faults planted in a proxy."""
import json
import socket
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from driver import MODELS, prestate, prestate_json
from npm import installed
from web import Request, serving

OTHER_PEOPLES = {"posts": [{"id": 1, "title": "Not ours"}], "comments": []}


def send(port, request):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request(request.method, request.path, request.body or None,
                           {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, json.load(response)


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    folder = tmp_path_factory.mktemp("json-server")
    # From a script, the data stay in memory.
    (folder / "db.js").write_text(f"module.exports = () => ({json.dumps(OTHER_PEOPLES)});")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program = installed("json-server", ["json-server@0.17.4"]) / ".bin/json-server"
    server = subprocess.Popen([program, "--quiet", "--host", "127.0.0.1", "--port", str(port),
                               "db.js"], cwd=folder, stdin=subprocess.DEVNULL)
    try:
        while server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield port
    finally:
        server.terminate()
        server.wait()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("blog") / "blog.yaml"
    prestate("init", "openapi", MODELS / "blog/openapi.yaml", "-o", path)
    return path


def test_green_without_an_edit_and_nothing_is_left(port, model):
    run = prestate_json("run", model, "--url", f"http://127.0.0.1:{port}", "--reply-limit", 60)
    assert run["passed"] > 50 and not run["not_compared"]
    assert send(port, Request("GET", "/db", {}, b"")) == (200, OTHER_PEOPLES)


def delete_does_not(request, forward, memory):
    return (200, {}) if request.method == "DELETE" else forward(request)


def field_is_lost(request, forward, memory):
    if request.method != "PUT":
        return forward(request)
    post = json.loads(request.body)
    status, answer = forward(request._replace(body=json.dumps({**post, "views": None})))
    return status, {**answer, **post}


def id_is_given_twice(request, forward, memory):
    status, answer = forward(request)
    if request[:2] == ("POST", "/comments"):
        answer["id"] = memory.setdefault("id", answer["id"])
    elif request.method not in ("GET", "PATCH"):
        memory.clear()
    return status, answer


def status_is_wrong(request, forward, memory):
    status, answer = forward(request)
    return 200 if status == 201 else status, answer


def list_is_stale(request, forward, memory):
    """A cache that only a PATCH fails to clear."""
    if request[:2] == ("GET", "/posts"):
        return memory.get("list") or memory.setdefault("list", forward(request))
    if request.method == "DELETE":
        memory.clear()
    return forward(request)


@pytest.mark.parametrize("fault, last_request, blame", [
    (delete_does_not, "curl", "expected"),
    (field_is_lost, "curl http", '"views": null'),
    (id_is_given_twice, "/comments", "still in use"),
    (status_is_wrong, "/posts", "the status: 200"),
    (list_is_stale, "/posts  # 200", "the result: expected [{")])
def test_a_fault_is_found(fault, last_request, blame, port, model):
    memory = {}
    with serving(lambda request: fault(request, lambda it: send(port, it), memory)) as url:
        run = prestate_json("run", model, "--url", url, "--reply-limit", 60, "--fail-fast",
                            expect=1)
    [cause] = run["causes"]
    assert blame in cause["details"][0] and last_request in cause["requests"][-1], cause
    assert len(cause["requests"]) == len(cause["example"]) <= 4
    for post in send(port, Request("GET", "/posts", {}, b""))[1][1:]:
        send(port, Request("DELETE", f"/posts/{post['id']}", {}, b""))
