"""replay: recorded traces, concurrent histories, and run --record."""
import itertools
import json
import os
import random
import sys
import xml.etree.ElementTree as ElementTree

import pytest
from driver import MODELS, prestate, prestate_json

EXITS = {"conforms": 0, "violates": 1, "unknown": 3}
RESET = {"do": "reset"}
STACK = """
variables: {items: {type: {seq: 0..3, max: 2}}, pushes: {type: 0..2, initial: 0}}
operations:
  push: {params: {n: 0..3}, ensures: {items: items + list(n), pushes: pushes + 1}}
  pop:
    cases:
      empty: {requires: len(items) == 0, error: EMPTY}
      some: {ensures: {items: "items[:-1]"}, returns: "items[-1]"}
  peek: {requires: len(items) > 0, otherwise: undefined, returns: "items[-1]"}
goals: {deep: len(items) > 1}
"""
BOXES = """
classes: {Box: {max: 2, attributes: {n: 0..3}}}
operations:
  make: {params: {v: 0..3}, post: {"b:Box": {n: v}}, returns: b}
  spawn: {params: {v: 0..3}, post: {"b:Box": {n: v}}}
  look: {params: {b: Box}, returns: b.n}
"""
SHELF = """
variables: {data: {type: {map: [string, int]}}}
operations:
  get: {params: {k: string}, returns: "data.get(k, 0)"}
  put: {params: {k: string, v: int}, ensures: {"data[k]": v}}
  add: {params: {k: string}, ensures: {"data[k]": "data.get(k, 0) + 1"}, returns: k in data}
  drop: {params: {k: string}, ensures: {data: "drop(data, k)"}}
  copy: {params: {k: string, to: string}, ensures: {"data[to]": "data.get(k, 0)"}}
  size: {returns: len(data)}
"""
LOG = """
variables: {text: {type: string, initial: ""}}
operations:
  read: {returns: text}
  append: {params: {s: string}, ensures: {text: text + s}}
  chop: {ensures: {text: "text[1:]"}}
"""


def call(operation, args=None, **seen):
    return {"operation": operation, "args": args or {}, **seen}


def jsonl(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


@pytest.fixture
def replay(tmp_path):
    def check(model, lines, verdict, *flags):
        (tmp_path / "m.yaml").write_text(model)
        (tmp_path / "t.jsonl").write_text(jsonl(lines))
        result = prestate_json("replay", "m.yaml", "t.jsonl", *flags, expect=EXITS[verdict],
                               cwd=tmp_path)
        assert result["verdict"] == verdict
        return result
    return check


def test_a_trace_covers_targets(replay):
    result = replay(STACK, [call("push", {"n": 1}), call("push", {"n": 2}), call("pop", result=2),
                            RESET, call("pop", refused=True, code="EMPTY")], "conforms")
    assert result["covered"] == ["operation push", "operation pop/empty", "operation pop/some",
                                 "goal deep"]
    assert (result["not_covered"], result["traces"], result["steps"]) == (["operation peek"], 2, 4)


@pytest.mark.parametrize("seen", [{"result": 2}, {"result": None}, {"refused": True},
                                  {"code": "EMPTY"}, {"state": {"variables": {"items": [1]}}}])
def test_whatever_was_recorded_is_compared(replay, seen):
    lines = [call("push", {"n": 1}), call("pop"), call("push", {"n": 1}), call("pop", **seen)]
    assert replay(STACK, lines, "violates")["line"] == 4


@pytest.mark.parametrize("times", [{}, {"start": 1, "end": 1}])
def test_a_state_may_be_observed_without_a_call(replay, times):
    def seen(items):
        return {"do": "observe", "state": {"variables": {"items": items}}, **times}
    replay(STACK, [call("push", {"n": 1}), seen([1]), seen([1])], "conforms")
    assert replay(STACK, [call("push", {"n": 1}), seen([1]), seen([])], "violates")["line"] == 3


@pytest.mark.parametrize("times", [{}, {"start": 1, "end": 2}])
def test_a_result_is_no_refusal(replay, times):
    replay(STACK, [call("pop", result=7, **times)], "violates")
    replay(STACK, [call("pop", result=None, **times)], "conforms")
    replay(STACK, [call("pop", result=7, refused=True, **times)], "conforms")


def test_an_invented_text_may_pass_the_default_bound(replay):
    model = """
variables: {token: {type: optional string}}
operations:
  open: {chooses: {t: {string: "[a-z]+"}}, ensures: {token: t}, returns: t}
  show: {returns: token}
"""
    opened = call("open", result="x" * 200)
    replay(model, [opened, call("show", result="x" * 200)], "conforms")
    replay(model, [opened, call("show", result="x" * 199)], "violates")
    replay(model, [call("open", result="X" * 200)], "violates")


def test_a_choice_or_an_output_may_pass_a_default_max(replay):
    model = """
variables: {box: {type: {set: string}}}
operations:
  put: {params: {s: string}, ensures: {box: box | set(s)}}
  one: {chooses: {s: string}, where: s in box, returns: s}
  some: {chooses: {part: {set: string}}, where: part <= box, returns: part}
  sent: {by: system, params: {s: string}, requires: s in box, ensures: {box: box - set(s)}}
"""
    words = ["x" * 200, "a", "b", "c", "d"]
    puts = [call("put", {"s": word}) for word in words]
    replay(model, puts + [call("one", result=words[0]), call("some", result=words[1:]),
                          call("sent", {"s": words[0]})], "conforms")
    replay(model, puts + [call("one", result="y" * 200)], "violates")
    replay(model, puts + [call("some", result=list("abce"))], "violates")
    replay(model, [puts[0], call("wait", {"ms": 2000})], "violates")


def test_a_key_that_means_nothing_is_named(replay):
    assert replay(STACK, [call("pop", reslt=1)], "conforms")["unknown_keys"] == [
        "a line's key \"reslt\""]


def test_a_trace_may_pass_the_bounds(replay):
    pushes = [call("push", {"n": n}) for n in range(50)]
    replay(STACK, pushes + [call("pop", result=49)], "conforms")
    assert replay(STACK, pushes + [call("pop", result=3)], "violates")["line"] == 51


def test_a_range_that_varies_is_not_cut_off_at_the_bounds(replay):
    total = "  total:\n    returns: sum(items[i] for i in range(len(items)))\n"
    model = STACK.replace("goals:", total + "goals:")
    pushes = [call("push", {"n": 1})] * 9
    replay(model, pushes + [call("total", result=9)], "conforms")
    replay(model, pushes + [call("total", result=2)], "violates")
    replay(model, pushes * 100, "unknown")


def test_what_is_undefined_is_unknown_until_the_next_reset(replay):
    lines = [call("peek"), call("pop", result=7)]
    assert replay(STACK, lines, "unknown")["line"] == 1
    assert replay(STACK, lines + [RESET, call("pop", refused=False)], "violates")["line"] == 4


def test_objects_go_by_the_system_s_names_and_pass_their_max(replay):
    made = [call("make", {"v": n}, result=f"b{n}") for n in range(70)]
    replay(BOXES, made + [call("look", {"b": "b1"}, result=1)], "conforms")
    replay(BOXES, made + [call("look", {"b": "b69"}, result=1)], "violates")
    replay(BOXES, made + [call("make", {"v": 0}, result="b3")], "violates")
    replay(BOXES, made + [call("look", {"b": "other"})], "unknown")


def test_a_name_that_was_never_told_may_mean_any_object(replay):
    lines = [call("spawn", {"v": 1}), call("spawn", {"v": 2}), call("look", {"b": 7}),
             call("look", {"b": 8}, result=1)]
    replay(BOXES, lines + [call("look", {"b": 7}, result=2)], "conforms")
    replay(BOXES, lines + [call("look", {"b": 7}, result=1)], "violates")


def test_too_many_possible_states_are_unknown(replay):
    lines = [call("spawn", {"v": n}) for n in range(30)]
    lines += [call("look", {"b": n}) for n in range(3)]
    assert "too many states" in replay(BOXES, lines, "unknown")["message"]


def test_memory_does_not_grow_with_a_trace(replay):
    text = "x" * 4000
    lines = [call("put", {"k": f"{text}{n}", "v": n}) if step == 0
             else call("drop", {"k": f"{text}{n}"}) for n in range(2500) for step in range(2)]
    lines = [call("put", {"k": "kept", "v": 5}), *lines, call("get", {"k": "kept"}, result=5)]
    replay(SHELF, lines, "conforms", "--memory-limit", 8)


@pytest.mark.parametrize("line, said", [
    ('{"operation": "pop"', "not valid JSON"),
    ('[1]', "one JSON object"),
    ('{"operation": "psuh"}', "did you mean 'push'?"),
    ('{"operation": "push"}', "needs the argument 'n'"),
    ('{"operation": "push", "args": {"n": "1"}}', "that is no integer"),
    ('{"operation": "pop", "args": {"n": 1}}', "no parameter 'n'"),
    ('{"operation": "pop", "refused": "yes"}', "true or false"),
    ('{"operation": "pop", "start": 1}', '"end": null'),
    ('{"operation": "pop", "start": 2, "end": 1}', "ends before it starts"),
    ('{"do": "rest"}', '"reset"'),
    ('{"operation": "pop"}\0', "NUL byte"),
])
def test_a_bad_line_gets_an_error_with_its_place(tmp_path, line, said):
    (tmp_path / "m.yaml").write_text(STACK)
    (tmp_path / "t").write_text(jsonl([call("pop")]) + "\n" + line + "\n")
    errors = prestate("replay", "m.yaml", "t", expect=2, cwd=tmp_path).stderr
    assert errors.startswith("t:3:") and said in errors


@pytest.mark.parametrize("encoding, ending", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"),
                                              ("utf-8", "\r")])
def test_however_it_was_saved(tmp_path, encoding, ending):
    lines = jsonl([call("write", {"v": 1}), call("read", result=2)]).strip().replace("\n", ending)
    (tmp_path / "t").write_bytes(lines.encode(encoding))
    assert prestate_json("replay", MODELS / "register.yaml", tmp_path / "t", expect=1)["line"] == 2


def test_a_recorded_run_replays(tmp_path):
    model, trace = MODELS / "shop.yaml", tmp_path / "new" / "run.jsonl"
    ran = prestate_json("run", model, "--cover", "operations", "--record", trace, "--",
                        sys.executable, MODELS / "shop" / "adapter.py")
    result = prestate_json("replay", model, trace)
    assert (result["steps"], result["traces"]) == (ran["calls"], ran["passed"])
    assert not [name for name in result["not_covered"] if name.startswith("operation")]


def test_a_recording_spares_the_model(tmp_path):
    (tmp_path / "m.yaml").write_text(STACK)
    prestate("run", "m.yaml", "--record", "m.yaml", "--", "true", expect=2, cwd=tmp_path)
    assert (tmp_path / "m.yaml").read_text() == STACK


def test_a_violation_is_drawn():
    said = prestate("replay", "register.yaml", "register/stale-read.jsonl", expect=1, cwd=MODELS)
    assert said.stdout == """\
register/stale-read.jsonl:4: violates the model: no order of the calls explains this one

  client 1  [a---][b---------------]
  client 2           [c---]
  client 3                 [X===]

The longest order that works:
  a  line 1: write(1)
  b  line 2: write(2)
  c  line 3: read returns 2
The call that breaks it:
  X  line 4: read returns 1
     the result: expected 2, actual 1
"""


def test_concurrent_calls_may_create_objects(replay):
    made = [call("make", {"v": n}, result=n, client=n, start=0, end=1) for n in range(5)]
    replay(BOXES, made + [call("look", {"b": 4}, result=4, start=2, end=3)], "conforms")
    replay(BOXES, made + [call("look", {"b": 4}, result=3, start=2, end=3)], "violates")


def test_keys_are_checked_apart_and_a_hard_history_is_unknown(replay):
    puts = [call("put", {"k": str(n), "v": 1}, client=n, start=0, end=1) for n in range(40)]
    replay(SHELF, puts + [call("get", {"k": "7"}, result=2, start=2, end=3)], "violates",
           "--work-limit", 0.05)
    replay(SHELF, puts + [call("size", result=2, start=2, end=3)], "unknown", "--work-limit", 0.05)


def shelf_step(data, line):
    """The result of the call, which changes the data."""
    name, args = line["operation"], line["args"]
    key = args.get("k")
    result = {"get": data.get(key, 0), "add": key in data, "size": len(data)}.get(name)
    if name == "drop":
        data.pop(key, None)
    elif name in ("put", "add", "copy"):
        data[args.get("to", key)] = args.get("v", data.get(key, 0) + (name == "add"))
    return result


def shelf_calls(chance):
    names = chance.choice([["get", "put", "add", "drop"], ["get", "add", "copy"],
                           ["get", "put", "drop", "size"]])
    for name in chance.choices(names, k=chance.randint(3, 6)):
        args = {} if name == "size" else {"k": chance.choice("aab")}
        yield call(name, args | {"put": {"v": chance.randint(1, 2)},
                                 "copy": {"to": chance.choice("abc")}}.get(name, {}))


def log_step(data, line):
    name, text = line["operation"], data.get("text", "")
    data["text"] = {"append": text + line["args"].get("s", ""), "chop": text[1:]}.get(name, text)
    return text if name == "read" else None


def log_calls(chance):
    for name in chance.choices(["read", "read", "append", "append", "append", "chop"], k=6):
        yield call(name, {"s": chance.choice("abc")} if name == "append" else {})


def random_history(chance, calls, step):
    """The calls take effect at about their times, and often at others."""
    lines = []
    for client, line in enumerate(calls(chance)):
        start = chance.randrange(8)
        lines.append(line | {"client": client, "start": start, "end": start + chance.randrange(4)})
    data = {}
    for line in sorted(lines, key=lambda line: line["start"] + chance.uniform(0, 8)):
        result = step(data, line)
        if chance.random() < 0.15:
            line["end"] = None
        elif result is not None:
            line["result"] = result
    return lines


def order_works(order, step):
    """Calls without an answer that never took effect may as well come last."""
    data = {}
    return all(line.get("result", result) == result
               for line in order for result in [step(data, line)]) and not any(
        later["end"] is not None and later["end"] < earlier["start"]
        for earlier, later in itertools.combinations(order, 2))


@pytest.mark.parametrize("model, calls, step",
                         [(SHELF, shelf_calls, shelf_step), (LOG, log_calls, log_step)],
                         ids=["shelf", "log"])
def test_random_histories_agree_with_trying_every_order(replay, model, calls, step):
    chance = random.Random(19)
    good, bad = [], []
    while len(bad) < int(os.environ.get("SEEDS", 30)):
        history = random_history(chance, calls, step)
        works = any(order_works(order, step) for order in itertools.permutations(history))
        (good if works else bad).append(history)
    assert len(good) > 30
    replay(model, [line for history in good for line in [RESET, *history]], "conforms")
    for history in bad:
        replay(model, history, "violates")


def test_reads_tell_the_order_of_many_appends(replay):
    letters = random.Random(1).sample("abcdefghijk", 11)
    lines = [call("append", {"s": s}, start=0, end=1) for s in sorted(letters)]
    lines.append(call("read", result="".join(letters), start=2, end=3))
    replay(LOG, lines, "conforms", "--work-limit", 1)


def test_an_order_that_no_read_bears_out_is_found_too(replay):
    lines = [call("append", {"s": s}, start=0, end=1) for s in "abc"]
    lines.append(call("chop", start=2, end=3))
    for left in map("".join, itertools.permutations("abc", 2)):
        replay(LOG, lines + [call("read", result=left, start=4, end=5)], "conforms")


def test_a_timeline_keeps_text_as_text(replay, tmp_path):
    lines = [call("put", {"k": "</text>&\x01", "v": 1}, client="<a>", start=0, end=None),
             call("get", {"k": "</text>&\x01"}, result=2, client=2, start=1, end=2)]
    replay(SHELF, lines, "violates", "--timeline", "t.svg")
    words = list(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())
    assert 'client "<a>"' in words and '\u00d7 get("</text>&\\u0001") returns 2' in words


def at(start, end, *words, **seen):
    return call(*words, start=start, end=end, **seen)


def test_concurrent_calls_may_choose(replay):
    """The choice ties `take` to `banned`, which no effect or result of it reads."""
    model = """
variables: {bag: {type: {set: 1..3}}, banned: {type: 0..3, initial: 0}}
operations:
  add: {params: {n: 1..3}, ensures: {bag: bag | set(n)}}
  ban: {params: {n: 1..3}, ensures: {banned: n}}
  take:
    chooses: {n: 1..3}
    where: [n in bag, n != banned]
    ensures: {bag: bag - set(n)}
    returns: n
"""
    full = [at(0, 1, "add", {"n": 1}), at(0, 1, "add", {"n": 2})]
    replay(model, full + [at(2, 5, "take", result=2), at(3, 4, "take", result=1)], "conforms")
    replay(model, full + [at(2, 5, "take", result=2), at(3, 4, "take", result=2)], "violates")
    replay(model, full + [at(2, None, "take"), at(3, 4, "take", result=1),
                          at(5, 6, "take", refused=True)], "conforms")
    replay(model, full + [at(2, 3, "ban", {"n": 2}), at(4, 5, "take", result=2)], "violates")


@pytest.mark.parametrize("later, verdict", [
    ([at(10500, 10500, "closed")], "conforms"),
    ([at(9000, 9100, "closed")], "violates"),
    ([at(13000, 13001, "closed")], "violates"),
    ([at(13000, 13001, "repair", refused=True)], "violates"),
    ([at(10400, 10600, "closed"), at(10300, 10500, "badge", code="EIO")], "conforms"),
    ([at(10501, 10600, "closed"), at(10300, 10500, "badge", code="EIO")], "violates"),
    ([at(2000, 7000, "badge", refused=False), at(18900, 18900, "closed")], "conforms"),
    ([at(2000, None, "badge"), at(20000, 20000, "closed")], "unknown")])
def test_concurrent_calls_may_have_outputs_and_deadlines(replay, later, verdict):
    replay((MODELS / "door.yaml").read_text(), [at(0, 10, "badge", refused=False), *later], verdict)


def test_a_hidden_step_comes_between_concurrent_calls(replay):
    model, key = (MODELS / "redis-expiry.yaml").read_text(), {"key": "a"}
    lines = [call("SET", key | {"value": "1"}), at(0, 4, "PEXPIRE", key | {"ms": 400})]
    replay(model, lines + [at(395, 410, "GET", key, result=None),
                           at(400, 405, "GET", key, result="1")], "conforms")
    replay(model, lines + [at(395, 399, "GET", key, result=None),
                           at(400, 405, "GET", key, result="1")], "violates")


def lawful_door(chance):
    """Each call and output lies somewhere in its interval."""
    now, closes = 0, None
    for _ in range(8):
        now += chance.choice([1, 30, 3000, 10000, 11000])
        happened = []
        if closes and closes <= now:
            happened.append((closes, call("closed")))
            closes = None
        if closes or chance.random() < 0.7:
            happened.append((now, call("badge", refused=False)))
            closes = now + chance.choice([10000, 11000, 11999])
        else:
            happened += [(now, call("badge", code="EBUSY")), (now, call("repair", refused=False))]
        for time, line in happened:
            before, after = chance.choices([0, 1, 40, 900], k=2)
            yield line | {"start": max(0, time - before), "end": time + after}


def test_a_lawful_system_with_time_conforms(replay):
    chance = random.Random(18)
    lines = [line for _ in range(int(os.environ.get("SEEDS", 30)))
             for line in [RESET, *lawful_door(chance)]]
    replay((MODELS / "door.yaml").read_text(), lines, "conforms", "--slack", 0)
