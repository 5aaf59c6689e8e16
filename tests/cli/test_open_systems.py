"""Checking systems that choose, speak and wait: recorded, and live."""
import json
import sys
import textwrap

import pytest
from driver import MODELS, PRESTATE, ROOT, prestate, prestate_json

sys.path.insert(0, str(ROOT / "tools/bench"))
import open_models  # noqa: E402

EXITS = {"conforms": 0, "violates": 1, "unknown": 3}
DOOR = (MODELS / "door.yaml").read_text()
DOOR_ADAPTER = [sys.executable, "-B", MODELS / "door/controller.py"]
OVEN = """
operations: {start: {}, ding: {by: system, within: 0}}
machine:
  initial: Off
  states: {Off: {}, Heating: {}, Baking: {}, Done: {}}
  transitions:
    begin: {from: Off, event: start, to: Heating}
    hot: {from: Heating, after: 3min..9min, to: Baking}
    baked: {from: Baking, after: 1h, to: Done}
    ring: {from: Done, event: ding, to: Off}
"""
COIN = """
variables: {heads: {type: bool, initial: false, hidden: true}}
operations:
  toss: {chooses: {side: bool}, ensures: {heads: side}}
  look: {returns: heads}
  rest: {}
"""
TICKETS = """
variables: {issued: {type: {set: int}, hidden: true}, secret: {type: int, initial: 0, hidden: true}}
operations:
  issue:
    chooses: {id: int}
    where: id not in issued
    ensures: {issued: issued | set(id)}
    returns: {id: id}
  rekey: {chooses: {key: int}, ensures: {secret: key}}
  reveal: {returns: secret}
"""
ECHO = """
variables: {queue: {type: {seq: string}, hidden: true}}
operations:
  send: {params: {text: string}, ensures: {queue: queue + list(text)}, returns: len(queue)}
  echo:
    by: system
    params: {text: string}
    requires: [len(queue) > 0, "text == queue[0]"]
    ensures: {queue: "queue[1:]"}
"""
MINUTE = 60000


def call(operation, args=None, **seen):
    return {"operation": operation, "args": args or {}, **seen}


def wait(ms, *outputs):
    return call("wait", {"ms": ms}, outputs=list(outputs))


@pytest.fixture
def replay(tmp_path):
    def check(model, lines, verdict, *flags):
        (tmp_path / "model.yaml").write_text(model)
        (tmp_path / "trace").write_text("".join(json.dumps(line) + "\n" for line in lines))
        return prestate_json("replay", tmp_path / "model.yaml", tmp_path / "trace", *flags,
                             expect=EXITS.get(verdict, 2))
    return check


@pytest.fixture
def run(tmp_path):
    """The system is the body of a function that answers a call; `state` is emptied at a reset."""
    def play(model, body, *flags, expect=0):
        (tmp_path / "model.yaml").write_text(model)
        script = ("import json, random, sys\nrandom.seed(1)\nstate = {}\n"
                  "def answer(operation, args):\n"
                  + textwrap.indent(textwrap.dedent(body), "  ") + """
for request in map(json.loads, sys.stdin):
    if request["do"] == "reset":
        state.clear()
    reply = answer(request["operation"], request["args"]) if request["do"] == "call" else {}
    print(json.dumps({"ok": True, "state": {}, **(reply or {})}), flush=True)
""")
        return prestate_json("run", tmp_path / "model.yaml", *flags, "--", sys.executable, "-c",
                             script, expect=expect)
    return play


OPENED = call("badge", refused=False)


@pytest.mark.parametrize("lines, verdict", [
    ([wait(11999)], "conforms"),
    ([wait(12001)], "violates"),
    ([wait(12000), call("repair")], "violates"),
    ([wait(9999, call("closed"))], "violates"),
    ([wait(30000, call("closed"))], "conforms"),
    ([wait(30000), call("closed")], "conforms"),
    ([wait(30000, call("closed"), call("closed"))], "violates"),
    ([wait(30000, call("closed", at=9999))], "violates"),
    ([wait(30000, call("closed", at=10000))], "conforms"),
    ([wait(30000), call("closed", at=12000)], "conforms"),
    ([wait(30000, call("closed", at=12001))], "violates"),
    ([wait(9000), OPENED, wait(9999, call("closed"))], "violates"),
    ([call("closed")], "unknown"),
    ([call("closed", at=9950)], "conforms"),
    ([call("closed", at=9949)], "violates"),
    ([call("closed", at=12050)], "conforms"),
    ([call("closed", at=12051)], "violates"),
    ([call("badge", now=900), call("closed", at=10000)], "conforms"),
])
def test_an_output_comes_within_its_window(replay, lines, verdict):
    replay(DOOR, [OPENED, *lines], verdict)


def test_slack_is_an_option(replay):
    replay(DOOR, [OPENED, call("closed", at=9000)], "conforms", "--slack", 1000)


def test_any_listed_code_will_do(replay):
    replay(DOOR, [call("badge", code="EBUSY")], "conforms")
    details = replay(DOOR, [call("badge", code="EPERM")], "violates")["details"]
    assert details == ["the call: expected accepted, actual refused with EPERM",
                       "or the call: expected refused with EIO or EBUSY, actual refused with EPERM"]


@pytest.mark.parametrize("at, verdict", [(63 * MINUTE - 1, "violates"), (63 * MINUTE, "conforms"),
                                         (3987654, "conforms"), (69 * MINUTE, "conforms"),
                                         (69 * MINUTE + 1, "violates")])
def test_an_unseen_step_may_come_at_any_instant_of_its_window(replay, at, verdict):
    replay(OVEN, [call("start"), wait(120 * MINUTE, call("ding", at=at))], verdict)


def test_a_look_narrows_the_window(replay):
    lines = [call("start"), {**wait(4 * MINUTE), "state": {"active": ["Baking"]}}]
    replay(OVEN, [*lines, wait(120 * MINUTE, call("ding", at=64 * MINUTE))], "conforms")
    replay(OVEN, [*lines, wait(120 * MINUTE, call("ding", at=64 * MINUTE + 1))], "violates")


def test_an_output_may_come_on_either_side_of_a_call(replay):
    first = call("send", {"text": "é"})
    for waiting, verdict in (0, "conforms"), (1, "conforms"), (2, "violates"):
        replay(ECHO, [first, call("send", {"text": "b"}, result=waiting,
                                  outputs=[call("echo", {"text": "é"})])], verdict)
    found = replay(ECHO, [first, wait(5), call("echo", {"text": "e"})], "violates")
    assert (found["line"], found["details"]) == (
        3, ['the output: expected echo(é), actual echo("e")'])


def test_a_choice_stays_open_until_something_tells(replay):
    lines = [call("toss"), call("rest"), call("look", result=True)]
    assert "operation toss" in replay(COIN, lines, "conforms")["covered"]
    assert replay(COIN, [*lines, call("look", result=False)], "violates")["line"] == 4


def test_an_invented_value_is_learnt_from_the_result(replay):
    replay(TICKETS, [call("issue", result={"id": n}) for n in (981, 7, 5000, 12)], "conforms")
    replay(TICKETS, [call("issue", result={"id": 981})] * 2, "violates")
    replay(TICKETS, [call("rekey"), call("reveal", result=981)], "unknown")


@pytest.mark.parametrize("name, verdict", [("y", "conforms"), ("x", "violates")])
def test_concurrent_calls_give_fresh_names(replay, name, verdict):
    replay("classes: {File: {names: fresh}}\n"
           "operations: {open: {post: {'f:File': {}}, returns: f},\n"
           "             close: {params: {f: File}, delete: [f]}}",
           [call("open", result="x", client=1, start=0, end=1),
            call("close", {"f": "x"}, client=1, start=2, end=5),
            call("open", result=name, client=2, start=3, end=6)], verdict)


def test_too_many_possible_states_are_unknown(replay):
    model = ("variables: {n: {type: int, initial: 0, hidden: true}}\n"
             "operations: {roll: {chooses: {k: 0..29}, ensures: {n: 30 * n + k}}}")
    found = replay(model, [call("roll")] * 3, "unknown")
    assert found["line"] == 3 and "too many states" in found["message"]


def test_a_model_that_stops_time_fails_no_system(replay):
    model = "operations: {spin: {by: system, hidden: true, within: 0}}"
    assert "no more time" in replay(model, [wait(1)], "unknown")["message"]


@pytest.mark.parametrize("line", [wait(-1), wait(1, call("badge")), wait(1, {"operation": "shut"}),
                                  wait(1, 3), call("badge", at="noon"), call("badge", outputs={})])
def test_a_bad_line_is_an_error(replay, line):
    assert replay(DOOR, [OPENED, line], "error")["errors"][0]["line"] == 2


def test_the_door_passes_hours_of_tests_and_its_record_conforms(tmp_path):
    ran = prestate_json("run", MODELS / "door.yaml", "--record", tmp_path / "trace", "--",
                        *DOOR_ADAPTER)
    assert ran["failed"] == ran["skipped"] == 0
    assert open_models.hours_in(tmp_path / "trace") > 3
    assert prestate_json("replay", MODELS / "door.yaml", tmp_path / "trace")["not_covered"] == []


def test_an_old_timer_is_found_by_the_tests_of_deadlines_and_stored(tmp_path):
    flags = [MODELS / "door.yaml", "--failures", tmp_path / "failures.json", "--fail-fast"]
    found = prestate_json("run", *flags, "--cover", "deadlines", "--", *DOOR_ADAPTER,
                          "old-timer", expect=1)
    cause, = found["causes"]
    assert cause["symptom"] == "closed: an output is not allowed"
    assert [step["operation"] for step in cause["example"]].count("badge") == 2
    again = prestate_json("run", *flags, "--cover", "none", "--", *DOOR_ADAPTER)
    assert again["passed"] == 1


def test_a_timer_that_the_model_lacks_is_found_in_a_quiet_hour(tmp_path):
    found = prestate_json("run", MODELS / "door.yaml", "--cover", "scenarios", "--fail-fast",
                          "--failures", tmp_path / "failures.json", "--", *DOOR_ADAPTER,
                          "sleeps", expect=1)
    assert {"ms": 60 * MINUTE} in [step["args"] for step in found["causes"][0]["example"]]


def test_an_adapter_that_sleeps_without_telling_the_time_gets_no_quiet_hour(tmp_path):
    (tmp_path / "model.yaml").write_text(
        "variables: {at: {type: int, initial: 0, hidden: true}}\n"
        "operations: {touch: {ensures: {at: now}}, is_old: {returns: now > at + 1}}")
    script = """
import json, sys, time
for request in map(json.loads, sys.stdin):
    age = 0 if request["do"] == "reset" or request.get("operation") == "touch" else age
    age += (ms := request.get("ms", 0))
    assert ms < 1000
    time.sleep(ms / 100000)
    print(json.dumps({"ok": True, "state": {}, "result": age > 1}), flush=True)
"""
    prestate("run", tmp_path / "model.yaml", "--cover", "scenarios", "--", sys.executable, "-c",
             script)


def test_walks_go_on_for_a_time():
    prestate("run", MODELS / "door.yaml", "--for", "300ms", "--", *DOOR_ADAPTER, expect=(0, 3))


def test_what_the_system_never_chooses_is_not_seen(run):
    model = "operations: {try: {outcomes: {works: {}, fails: {error: EIO}}}}"
    ran = run(model, "pass", "--cover", "operations")
    assert (ran["failed"], ran["not_seen"]) == (0, ["operation try/fails"])


def test_it_plans_again_when_the_system_leaves_the_way(run):
    model = """
variables: {n: {type: 0..8, initial: 0, hidden: true}}
operations:
  climb: {outcomes: {up: {ensures: {n: n + 1}, returns: 1}, slip: {returns: 0}}}
goals: {top: n == 8}
"""
    ran = run(model, "return {'result': random.randrange(2)}", "--cover", "goals")
    assert ran["not_seen"] == [] and ran["calls"] < 80


def test_a_failure_says_what_ruled_the_rest_out_and_is_shrunk_though_it_is_rare(run):
    ran = run(COIN, """
        if operation == "toss" or random.random() < 0.1:
            state["heads"] = random.random() < 0.5 and (operation == "toss" or "heads" in state)
        return {"result": state.get("heads", False)}
        """, "--fail-fast", expect=1)
    assert len(ran["causes"][0]["example"]) <= 3
    ran = run(COIN, "state['n'] = state.get('n', 0) + (operation == 'look')\n"
                    "state['tossed'] = state.get('tossed') or operation == 'toss'\n"
                    "return {'result': state['tossed'] and state['n'] % 2 == 0}",
              "--fail-fast", expect=1)
    failed, = [test for test in ran["tests"] if test["status"] == "failed"]
    assert "was still possible until step" in failed["story"][0]
    assert ": look returns" in failed["story"][0]


def test_a_value_chosen_in_silence_is_learnt_when_it_is_told(run):
    ran = run(TICKETS, """
        if operation == "rekey":
            state["secret"] = 4711
        return {"result": {"id": random.getrandbits(40)} if operation == "issue"
                else state.get("secret", 0)}
        """, "--cover", "none", "--random", 2, "--walk-length", 12)
    assert ran["passed"] == 2


NOTES = """
variables: {notes: {type: {map: [int, int], max: 2}, hidden: true}}
operations:
  add:
    params: {n: int}
    chooses: {id: int}
    where: id not in notes
    ensures: {"notes[id]": n}
    returns: id
  take:
    params: {id: int}
    requires: id in notes
    ensures: {notes: "drop(notes, id)"}
    returns: notes[id]
goals: {full: len(notes) == 2 and 5 in notes.values()}
"""
NOTES_SYSTEM = """
    if operation == "add":
        state[invented := random.randrange(9, 10**9)] = args["n"]
        return {"result": invented}
    return {"result": state.%s(args["id"])} if args["id"] in state else {"ok": False}
    """


def test_walks_for_a_time_pass_awkward_values(run):
    trims = NOTES_SYSTEM.replace('args["n"]', 'args["n"].strip()') % "pop"
    model = NOTES.replace("n: int", "n: string").replace("int, int", "int, string")
    [cause] = run(model.partition("goals")[0], trims, "--for", "60s", "--fail-fast",
                  expect=1)["causes"]
    assert cause["example"][0]["args"]["n"].isspace()


def test_an_invented_id_is_passed_back(run, tmp_path):
    ran = run(NOTES, NOTES_SYSTEM % "pop", "--cover", "operations,goals")
    assert ran["not_seen"] == []
    stored = ["--failures", tmp_path / "stored.json", "--cover", "none", "--fail-fast"]
    keeps_notes = NOTES_SYSTEM % "get"
    ran = run(NOTES, keeps_notes, *stored, "--random", 3, expect=1)
    assert [step["operation"] for step in ran["causes"][0]["example"]] == ["add", "take", "take"]
    ran = run(NOTES, keeps_notes, *stored, expect=1)
    assert ran["failed"] == 1
    assert int(ran["tests"][0]["message"].partition("take(")[2].partition(")")[0]) >= 9


def test_no_call_is_made_whose_output_would_pass_the_bounds(run):
    ran = run("""
variables: {due: {type: bool, initial: false}, done: {type: 0..2, initial: 0}}
operations:
  ask: {requires: not due, ensures: {due: true}}
  tell: {by: system, requires: due, ensures: {due: false, done: done + 1}}
""", "return {'outputs': [{'operation': 'tell'}]}", "--cover", "none", "--random", 2)
    assert ran["passed"] == 2


def test_objects_keep_the_names_that_the_system_gave(run):
    model = """
classes: {Job: {hidden: true, attributes: {n: 1..2}}}
operations:
  submit: {params: {size: 1..2}, post: {"j:Job": {n: size}}, returns: j}
  take: {chooses: {j: Job}, delete: [j], returns: j}
  size: {params: {j: Job}, returns: j.n}
"""
    body = """
        if operation == "submit":
            state[job := random.getrandbits(30)] = args["size"]
            return {"result": job}
        if operation == "size":
            return {"result": state[args["j"]]}
        if not state:
            return {"ok": False}
        state.pop(job := random.choice(list(state)))
        return {"result": job + WRONG}
        """
    flags = ["--cover", "operations", "--random", 3, "--walk-length", 30]
    run(model, body.replace("WRONG", "0"), *flags)
    run(model, body.replace("WRONG", "1"), *flags, "--no-shrink", expect=1)


def test_the_story_of_a_failure_has_the_names_that_were_sent(run):
    model = """
classes: {Job: {hidden: true, max: 1}}
operations:
  submit: {post: {"j:Job": {}}, returns: j}
  poke: {params: {j: Job}, outcomes: {one: {returns: 1}, two: {returns: 2}}}
"""
    ran = run(model, """
        state["pokes"] = state.get("pokes", 0) + (operation == "poke")
        return {"result": "job-a" if operation == "submit" else 1 + 2 * (state["pokes"] > 4)}
        """, "--cover", "none", "--random", 1, "--no-shrink", expect=1)
    assert sum('poke("job-a")' in line for line in ran["tests"][0]["story"]) == 5


def test_a_name_that_comes_again_is_not_fresh(run):
    model = """
classes: {File: {hidden: true, names: NAMES, max: 1}}
operations:
  open: {post: {"f:File": {}}, returns: f}
  close: {params: {f: File}, delete: [f]}
"""
    flags = ["--cover", "none", "--random", 1, "--walk-length", 4]
    run(model.replace("NAMES", "reused"), "return {'result': 3}", *flags)
    ran = run(model.replace("NAMES", "fresh"), "return {'result': 3}", *flags, expect=1)
    assert "which a deleted one had" in ran["causes"][0]["details"][0]


@pytest.mark.parametrize("seed", [2, 4])
def test_a_random_model_tells_its_system_from_a_mutant(seed):
    for scale in 1000, open_models.REAL_SCALE:
        assert open_models.exit_code(PRESTATE, seed, scale=scale) == 0
    assert open_models.exit_code(PRESTATE, seed, open_models.telling_mutants(seed)[0]) == 1
