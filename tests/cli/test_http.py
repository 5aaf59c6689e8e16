"""run --url: the model's requests, against servers on the loopback interface."""
import json
import os
import socket
import subprocess
import sys
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from driver import MODELS, ROOT, prestate, prestate_json
from web import running, serving

sys.path.append(str(ROOT / "models/shop"))
from server import Server, Shop  # noqa: E402

WORDS = ["a b/c?d#e&f=g%41+", "..", " é\r\nX-Other: 1 ", "it's \"$(true)\""]
TOKEN = "s3cr3t/T0ken"
NOTES = """
classes: {Note: {hidden: true, max: 2}}
operations:
  add:
    request: {send: POST /notes, status: 201, result: header Location}
    post: {n:Note: {}}
    returns: n
  remove:
    request: DELETE /notes/{n}
    params: {n: Note}
    delete: [n]
  list:
    request: {send: GET /notes, result: data.ids}
    returns: Note
"""


@pytest.fixture
def run(tmp_path):
    def run(model, url, *flags, **options):
        (tmp_path / "m.yaml").write_text(model)
        return prestate("run", tmp_path / "m.yaml", "--url", url, "--reply-limit", 60, "--cover",
                        "operations,boundaries", *flags, **options)
    return run


def test_the_shop_needs_no_adapter(monkeypatch):
    with running(Server()) as url:
        words = [MODELS / "shop.yaml", "--url", url, "--reply-limit", 60, "--cover", "operations"]
        assert prestate_json("run", *words)["not_compared"] == []
        monkeypatch.setattr(Shop, "cancel", lambda shop, order: (200, None))
        shown = prestate("run", *words, "--fail-fast", expect=1).stdout
    assert f"    curl {url}/reset -d ''  # 200\n" in shown
    assert f"    curl -X DELETE {url}/orders/" in shown and "stock(" in shown


def test_text_stays_text_and_curl_repeats_it(run):
    seen = []

    def echo(request):
        url = urlsplit(request.path)
        _, api, _, word, _ = url.path.split("/")
        seen.append((request.method, request.path, request.headers["X-Word"], request.body))
        assert api == "api" and word != ".." and "X-Other" not in request.headers
        assert json.loads(request.body) == {"in": [unquote(word), 5, "5", "five"]}
        return 200, {"path": unquote(word), "query": parse_qs(url.query)["q"][0],
                     "header": unquote(request.headers["X-Word"])}

    model = f"""
operations:
  say:
    params: {{w: {{string: {json.dumps(WORDS)}}}}}
    request:
      send: PUT /words/{{w}}/echo
      query: {{q: w}}
      headers: {{X-Word: w}}
      body: {{in: [w, 5, '"5"', five]}}
    returns: {{path: w, query: w, header: w}}
"""
    with serving(echo) as url:
        run(model, url + "/api/")
        assert len(set(seen)) == len(WORDS)
        for word in WORDS:
            wrong = model.replace(json.dumps(WORDS), json.dumps([word])) + "    error: 404\n"
            [cause] = json.loads(run(wrong, url + "/api", "--json", expect=1).stdout)["causes"]
            count = len(seen)
            subprocess.run(cause["requests"][0], shell=True, capture_output=True, check=True,
                           env={**os.environ, "no_proxy": "*"})
            assert seen[count] == seen[count - 1]


def test_other_arguments_go_into_the_body_or_the_query(run):
    seen = set()
    model = """
operations:
  a: {request: POST /a, params: {n: 7..7, m: "optional [x]"}}
  b: {request: "GET /b?k=1", params: {n: {seq: 7..7, samples: [[7, 7]]}}}
  c: {request: {send: POST /c, form: {v: r.v}}, params: {r: {record: {v: ["1 2"]}}}}
"""
    with serving(lambda it: seen.add((it.path, it.body.decode())) or (200, b"")) as url:
        run(model, url)
    assert seen == {("/a", '{"n": 7}'), ("/a", '{"n": 7, "m": "x"}'), ("/b?k=1&n=7&n=7", ""),
                    ("/c", "v=1%202")}


@pytest.mark.parametrize("returned, status", [(7, 0), (8, 1)])
def test_headers_and_plain_text_are_numbers_where_the_model_returns_one(run, returned, status):
    model = """
operations:
  plain: {request: GET /, returns: 7}
  total: {request: {send: GET /, result: header X-Total}, returns: 7}
  both:
    request: {send: GET /, result: {n: header X-Total, text: header ETag}}
    returns: {n: 7, text: str(7)}
"""
    headers = {"Content-Type": "text/plain", "X-Total": str(returned), "ETag": "7"}
    with serving(lambda _: (200, b"%d\n" % returned, headers)) as url:
        result = json.loads(run(model, url, "--json", expect=status).stdout)
    assert len(result["causes"]) == 3 * status


def test_only_what_a_test_made_is_compared_and_deleted(run):
    notes, numbers = {"theirs"}, iter(range(9999))

    def answer(request):
        if request.method == "POST":
            notes.add(name := f"n {next(numbers)} {TOKEN}")
            return 201, b"", {"Location": "/notes/" + name.replace(" ", "%20").replace("/", "%2F")}
        if request.method == "DELETE":
            notes.remove(unquote(request.path.split("/")[2]))
        return 200, {"data": {"ids": sorted(notes)}}

    with serving(answer) as url:
        run(NOTES, url, "--random", 2, "--header", f"X-Tenant: {TOKEN}")
    assert notes == {"theirs"} and next(numbers) > 4


@pytest.mark.parametrize("flags, variable", [
    (["--header", f"Authorization: Bearer {TOKEN}"], "Authorization: overridden"),
    ([], f"Accept: */*\r\nAuthorization: Bearer {TOKEN}\n")])
def test_a_token_is_sent_and_reaches_no_report(flags, variable, run, tmp_path):
    seen = set()

    def leak(request):
        seen.update(request.headers.get_all("Authorization"))
        return 200, json.dumps({TOKEN: f"you said {TOKEN}"}).replace("/", "\\/").encode()

    model = "operations: {f: {request: GET /, returns: 1}}"
    files = ["--junit-xml", tmp_path / "x", "--record", tmp_path / "y"]
    with serving(leak) as url:
        runs = [run(model, url, *flags, *more, expect=1,
                    env={**os.environ, "PRESTATE_HEADERS": variable})
                for more in [["--json"], files]]
    assert seen == {f"Bearer {TOKEN}"}
    assert '-H "Authorization: $AUTHORIZATION"' in runs[1].stdout
    for text in [*(done.stdout + done.stderr for done in runs), (tmp_path / "x").read_text(),
                 (tmp_path / "y").read_text()]:
        assert "part 1 of Authorization" in text and "T0ken" not in text


def test_only_the_given_server_is_contacted(run):
    strayed = []
    with serving(lambda request: strayed.append(request) or (200, b"")) as other, \
            serving(lambda request: (307, b"", {"Location": other})) as url:
        done = run(f"operations: {{f: {{request: 'GET /{other[5:]}/'}}}}", url, expect=1,
                   env={**os.environ, "http_proxy": other, "ALL_PROXY": other, "no_proxy": ""})
    assert "the status: 307" in done.stdout and not strayed


@pytest.mark.parametrize("response, expectation, blame", [
    ((500, b"oops"), "requires: false", 'the status: 500'),
    ((403, b""), "error: 404", "expected refused with 404, actual refused with 403"),
    ((200, b"<html>"), "returns: 1", 'actual "<html>"'),
    (None, "cost: 1", "the connection was dropped")])
def test_a_wrong_response_fails(response, expectation, blame, run):
    with serving(lambda request: response) as url:
        done = run(f"operations: {{f: {{request: GET /, {expectation}}}}}", url,
                   "--cover", "operations,refusals", expect=1)
    assert blame in done.stdout and f"curl {url}/" in done.stdout


def test_time_is_real(run):
    model = """
variables: {since: {type: optional int, hidden: true}}
operations:
  login: {request: POST /session, ensures: {since: now}}
  look:
    request: GET /session
    otherwise: undefined
    cases:
      valid: {requires: since is not null and now < since + 100ms}
      expired: {requires: since is not null, error: 401}
"""
    with serving(lambda request: (200, b"")) as url:
        shown = run(model, url, "--cover", "operations", "--test", "look_expired", "--no-shrink",
                    expect=1).stdout
    assert "    sleep 0." in shown and "refused with 401" in shown


def test_a_server_that_is_silent_or_absent(tmp_path):
    (tmp_path / "m.yaml").write_text(NOTES)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        words = ["run", tmp_path / "m.yaml", "--url", f"http://127.0.0.1:{silent.getsockname()[1]}"]
        for more in [], ["--for", "60s"]:
            assert "cannot connect" in prestate(*words, *more, "--reply-limit", 1, expect=4).stderr
        silent.listen()
        assert "hangs" in prestate(*words, "--reply-limit", 0.05, "--fail-fast", "--no-shrink",
                                   expect=1).stdout


@pytest.mark.parametrize("operation, message", [
    ("request: get /a", "a method in capitals"),
    ("request: GET http://127.0.0.1/", "a method in capitals and a path"),
    ("request: 'GET /{nme}', params: {name: bool}", "did you mean 'name'"),
    ("request: 'GET /{a', params: {a: bool}", "never closed"),
    ("request: 'DELETE /a/{key}', params: {key: string}", "'key' may be empty"),
    ("request: {send: GET /, headers: {'a b': 1}}", "cannot be the name of a header"),
    ("request: {send: PUT /, body: r.b}, params: {r: {record: {a: bool}}}", "no member 'b'"),
    ("request: {status: 200}", "'send'"),
    ("cost: 1", "needs to know the request of 'f'")])
def test_a_bad_request_is_explained(operation, message, run):
    with serving(lambda request: (200, b"")) as url:
        said = run(f"operations: {{f: {{{operation}}}}}", url, expect=2).stderr
    assert message in said and "m.yaml:1:" in said


@pytest.mark.parametrize("url, flags, message", [
    ("127.0.0.1:{}", [], "http://"),
    ("http://ann:T0ken@127.0.0.1:{}", [], "no password"),
    ("http://127.0.0.1:{}/?key=T0ken", [], "no password, query"),
    ("http://127.0.0.1:{}", ["--header", "Bearer T0ken"], "a name, a colon"),
    ("http://127.0.0.1:{}", ["--header", "A: T0ken\nB: 1"], "on one line")])
def test_a_bad_option_is_explained_and_not_repeated(url, flags, message, run):
    with serving(lambda request: (200, b"")) as real:
        said = run(NOTES, url.format(urlsplit(real).port), *flags, expect=2).stderr
    assert message in said and "T0ken" not in said
