"""--cover races, and run --clients. The emitted tests are run in faults/test_races.py."""
import threading
import time
import xml.etree.ElementTree as ElementTree
from contextlib import nullcontext

import pytest
from adapters import ADAPTERS
from driver import MODELS, prestate, prestate_json
from mock_shared import shared_server
from web import serving

LEASES = ADAPTERS / "leases" / "leases.yaml"
CLOSING = "race_release_last_gone_if_late_with_another"


def races_of(model, *flags):
    """By purpose: the operations before, in and after each race."""
    races = {}
    for test in prestate_json("generate", model, "--cover", "races", *flags)["tests"]:
        names, (first, last) = [step["operation"] for step in test["steps"]], test["at_once"]
        races[test.get("purpose", test["name"])] = (names[:first - 1], names[first - 1:last],
                                                    names[last:])
    return races


def race(fault, *flags, expect=1, run=prestate_json):
    with shared_server(fault) as address:
        return run("run", LEASES, "--connect", address, *flags, expect=expect)


def test_calls_that_commute_may_conflict_and_others_do_not(tmp_path):
    (tmp_path / "m.yaml").write_text("""
variables: {a: {type: 0..5, initial: 0, hidden: true}, b: {type: bool, initial: false}}
operations:
  add: {ensures: {a: a + 1}}
  get: {returns: a}
  flag: {ensures: {b: true}}
  ping: {returns: 1}
""")
    assert races_of(tmp_path / "m.yaml") == {
        "race add with another": ([], ["add", "add"], ["get"]),
        "race add with get (another result if late)": ([], ["add", "get"], ["get"]),
        "race flag (idle if late) with another": ([], ["flag", "flag"], [])}


def test_a_deep_conflict_is_planned(tmp_path):
    (tmp_path / "m.yaml").write_text("""
variables:
  n: {type: 0..60, initial: 0}
  noise: {params: {i: 1..20}, type: bool, initial: false}
operations:
  take: {requires: n < 60, ensures: {n: n + 1}}
  toggle: {params: {k: 1..20}, ensures: {noise(k): not noise(k)}}
""")
    races = races_of(tmp_path / "m.yaml")
    assert races["race take (refused if late) with another"][:2] == (["take"] * 59, ["take"] * 2)


def test_no_race_makes_a_call_that_some_order_leaves_undefined(tmp_path):
    (tmp_path / "m.yaml").write_text("""
otherwise: undefined
variables: {open: {type: bool, initial: true}}
operations: {close: {requires: open, ensures: {open: false}}}
""")
    done = prestate("generate", tmp_path / "m.yaml", "--cover", "races", "--random", 3)
    assert "no two calls" in done.stderr and "0 tests" in done.stdout


def test_a_right_system_passes_and_its_recording_replays(tmp_path):
    result = race(None, "--clients", 4, "--rounds", 8, "--random", 5, "--walk-length", 6,
                  "--record", tmp_path / "t", expect=0)
    assert result["passed"] > 15 and result["rounds"] == 8 * result["passed"]
    assert prestate_json("replay", LEASES, tmp_path / "t")["traces"] == result["rounds"]
    assert '"client": 4' in (tmp_path / "t").read_text()


def test_a_race_is_shrunk_and_drawn(tmp_path):
    said = race("release", "--test", CLOSING, "--timeline", tmp_path / "t.svg",
                "--junit-xml", tmp_path / "r.xml", run=prestate).stdout
    assert ("shrunk to 3 calls, with 2 clients:\n     1. open\n"
            "     2. || release(l=lease1)\n     3. || release(l=lease1)\n") in said
    assert "The call that breaks it:" in said and 'expected refused with CLOSED' in said
    assert "1. release(" in "".join(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())
    assert "3. || release(" in ElementTree.parse(tmp_path / "r.xml").find(".//failure").text


def test_a_long_preamble_is_shrunk():
    walks = ["--cover", "races", "--random", 200, "--walk-length", 12]
    test = next(test for test in prestate_json("generate", LEASES, *walks)["tests"]
                for first, second in [[test["steps"][n - 1] for n in test["at_once"]]]
                if test["at_once"][0] > 5 and first["operation"] == second["operation"] == "release"
                and first["args"] == second["args"] != {"l": "lease1"} and not first["refused"])
    cause, = race("release", *walks, "--test", test["name"])["causes"]
    assert [step["operation"] for step in cause["example"]] == ["open", "release", "release"]


def test_some_races_take_a_crowd():
    test = ["--test", "race_release_shared_last_if_late_with_another"]
    race("crowd", "--clients", 2, "--rounds", 4, *test, expect=0)
    cause, = race("crowd", "--clients", 4, "--rounds", 2000, *test)["causes"]
    assert len(cause["at_once"]) == 3 and cause["minimal"]


def test_what_fails_with_one_client_is_no_race():
    cause, = race("never closes", "--clients", 2, "--test", CLOSING)["causes"]
    assert cause["symptom"] == "release: the state differs (closed)" and "at_once" not in cause


@pytest.mark.parametrize("fault, flags, hint", [
    ("unshared", [], "Do the clients share one system?"),
    ("one at a time", ["--reply-limit", 1], "does it serve several clients?")])
def test_a_system_that_is_not_shared_gets_a_hint(fault, flags, hint):
    assert hint in race(fault, "--clients", 2, "--fail-fast", *flags, run=prestate).stdout


@pytest.mark.parametrize("words, said", [
    (["run", "--clients", 2, "--for", "1s", "--", "true"], "does not go with --for"),
    (["run", "--clients", 2, "--cover", "goals", "--", "true"], "needs 'races' in --cover"),
    (["run", "--clients", 1, "--", "true"], "--clients"),
    (["generate", "--cover", "races", "--emit", "js", "-o", "out"], "races need threads")])
def test_what_does_not_go_together(words, said, tmp_path):
    done = prestate(words[0], MODELS / "counter.yaml", *words[1:], expect=2, cwd=tmp_path)
    assert said in done.stderr


def test_a_model_with_time_has_no_races():
    done = prestate("generate", MODELS / "door.yaml", "--cover", "races", expect=2)
    assert "not planned for a model with time" in done.stderr


@pytest.mark.parametrize("fault", [None, "slow", "wrong"])
def test_a_model_may_choose(fault, tmp_path):
    (tmp_path / "m.yaml").write_text("""
variables: {bag: {type: {set: 1..3}, initial: "set(1, 2, 3)", hidden: true}}
operations:
  take:
    request: POST /take
    chooses: {n: 1..3}
    where: n in bag
    ensures: {bag: bag - set(n)}
    returns: n
http: {reset: POST /reset}
""")
    bag, lock = set(), nullcontext() if fault == "slow" else threading.Lock()

    def answer(request):
        with lock:
            if request.path == "/reset":
                bag.update([1, 2, 3])
                return 200, {}
            if not bag:
                return 404, {}
            taken = min(bag)
            time.sleep(0.002)
            bag.discard(None if fault == "wrong" else taken)
            return 200, taken

    with serving(answer) as url:
        result = prestate_json("run", tmp_path / "m.yaml", "--url", url, "--reply-limit", 60,
                               "--rounds", 1000 if fault else 8, "--fail-fast",
                               expect=1 if fault else 0)
    assert [cause.get("at_once") for cause in result["causes"]] == {
        None: [], "slow": [[1, 2]], "wrong": [None]}[fault]
    assert fault or result["passed"] > 1


def test_racers_pass_back_an_invented_id(tmp_path):
    (tmp_path / "m.yaml").write_text("""
variables: {ids: {type: {set: int, max: 1}, hidden: true}}
operations:
  add: {request: POST /add, chooses: {id: int}, ensures: {ids: set(id)}, returns: id}
  drop: {request: "POST /{id}", params: {id: int}, requires: id in ids, ensures: {ids: set()}}
http: {reset: POST /reset}
""")
    ids = []

    def answer(request):
        if request.path in ("/reset", "/add"):
            ids[:] = ["/70312"] * (request.path == "/add")
            return 200, 70312
        if request.path not in ids:
            return 404, {}
        time.sleep(0.002)
        ids.clear()
        return 200, {}

    with serving(answer) as url:
        result = prestate_json("run", tmp_path / "m.yaml", "--url", url, "--reply-limit", 60,
                               "--rounds", 1000, "--fail-fast", expect=1)
    assert result["causes"][0]["at_once"] == [2, 3]


@pytest.mark.parametrize("is_locked", [True, False])
def test_a_web_service(is_locked, tmp_path):
    """It has no reset, so only the notes that a round has created count in a list."""
    (tmp_path / "m.yaml").write_text("""
classes: {Note: {hidden: true, max: 3}}
operations:
  add: {request: POST /notes, post: {n:Note: {}}, returns: n}
  remove: {request: "DELETE /notes/{n}", params: {n: Note}, delete: [n]}
  list: {request: GET /notes, returns: Note}
""")
    notes, lock = {1}, threading.Lock() if is_locked else nullcontext()

    def answer(request):
        with lock:
            if request.method == "POST":
                name = max(notes) + 1
                time.sleep(0.002)
                notes.add(name)
                return 200, name
            if request.method == "DELETE":
                notes.discard(int(request.path.split("/")[-1]))
            return 200, list(notes)

    with serving(answer) as url:
        result = prestate_json("run", tmp_path / "m.yaml", "--url", url, "--reply-limit", 60,
                               "--clients", 3, "--rounds", 8 if is_locked else 1000, "--fail-fast",
                               expect=0 if is_locked else 1)
    assert notes == {1} and len(result["tests"]) > 3
    if not is_locked:
        assert [step["operation"] for step in result["causes"][0]["example"]] == ["add", "add"]
