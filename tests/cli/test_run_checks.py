"""prestate run: what is compared, and who gets the blame."""
import json
import sys

import pytest

from adapters import ADAPTERS, STORE_COVER
from driver import prestate, prestate_json

COUNTER = "variables: {n: {type: 0..1, initial: 0}}\noperations: {inc: {ensures: {n: n + 1}}}"


@pytest.fixture
def run(tmp_path):
    """Runs a model against a system given as Python that sets `reply` for each `request`."""
    def run_it(model, answer, *flags, expect=0, command=prestate_json):
        (tmp_path / "model.yaml").write_text(model)
        (tmp_path / "system.py").write_text(f"""import json, sys, time
for line in sys.stdin:
    request, reply = json.loads(line), {{"ok": True}}
    do = request["do"]
    n = 0 if do == "reset" else n + (do == "call")
    {answer}
    print(json.dumps(reply), flush=True)
""")
        return command("run", tmp_path / "model.yaml", *flags, "--", sys.executable, "-S",
                       tmp_path / "system.py", expect=expect)
    return run_it


def failure(result):
    return next(test for test in result["tests"] if test["status"] == "failed")


def test_a_hang_blames_the_request_that_got_no_reply(run):
    answer = 'time.sleep(600 if do == "observe" and n else 0); reply["state"] = {}'
    test = failure(run(COUNTER, answer, "--cover", "operations", "--reply-limit", 1, expect=1))
    assert test["request"] == "observe" and "observe after inc: the system hangs" in test["message"]


def test_the_time_limit_cuts_a_hang_short(run):
    result = run(COUNTER, "time.sleep(600)", "--reply-limit", 900, "--time-limit", 1, expect=3)
    assert (result["passed"], result["failed"]) == (0, 0)


@pytest.mark.parametrize("state, key", [({"count": 99}, "count"), ({"n": 0, "active": []}, "n")])
def test_a_misplaced_key_fails(run, state, key):
    test = failure(run(COUNTER, f'reply["state"] = {state}', expect=1))
    assert test["details"][0].endswith(f'actual "{key}"')


def test_keys_beyond_the_model_are_named(run):
    answer = 'reply["state"] = {"variables": {"n": n, "m": 1}, "debug": 1}'
    assert run(COUNTER, answer)["unknown_keys"] == ['the state\'s key "debug"', 'the variable "m"']
    assert 'the variable "m"' in run(COUNTER, answer, command=prestate).stdout


@pytest.mark.parametrize("result, code", [({"field": 1}, 0), ({"field": 999}, 1), (None, 0)])
def test_the_result_of_a_refusal(run, result, code):
    answer = f'reply = {{"ok": do != "call", "code": "422", "result": {result}, "state": {{}}}}'
    done = run("operations: {bad: {error: 422, returns: {field: 1}}}", answer, expect=code)
    assert done["not_compared"] == ([] if result else ["the result of a refused bad"])


@pytest.mark.parametrize("closed, code", [('request["args"]["h"]', 0), ("names[0]", 1)])
def test_an_object_keeps_its_name(run, closed, code):
    model = json.dumps({"classes": {"Handle": {}}, "operations": {
        "open": {"post": {"h:Handle": {}}}, "close": {"params": {"h": "Handle"}, "delete": ["h"]}}})
    result = run(model, f"""names = [] if do == "reset" else names
    if do == "call": names.remove({closed}) if request["args"] else names.append(f"h{{n}}")
    reply["state"] = {{"objects": {{name: {{"class": "Handle"}} for name in names}}}}""",
                 "--random", 3, expect=code)
    if code:
        test = failure(result)
        assert "close(" in test["message"] and len(test["details"]) == 2
        assert test["details"][0].startswith("handle") and test["details"][0].endswith("none")


@pytest.mark.parametrize("change, code", [
    ("it[::-1] if name == 'entries' else it", 0), ("float(it) if name == 'number' else it", 1),
    ("it * 100 if name == 'money' else it", 1), ("{**it, 'z': []} if name == 'names' else it", 1)])
def test_every_type_of_data(run, change, code):
    run((ADAPTERS / "store/store.yaml").read_text(), f"""
    if do == "reset": kept = dict(number=0, money=0, word="", names={{}}, pairs=[], entries=[])
    if do == "call":
        name, it = request["operation"], request["args"]["it"]
        kept[name] = {change}
        reply["result"] = {{"it": {{"kept": it}}}}
    reply["state"] = {{"variables": kept}}""", *STORE_COVER, expect=code)


def test_a_name_may_be_a_path(run):
    model = """
classes:
  Node: {attributes: {name: [a, b, c, d]}, links: {parent: Node}}
objects:
  top:Node: {name: a}
  middle:Node: {name: b, parent: top}
  low:Node: {name: c, parent: middle}
operations:
  rename: {params: {node: Node, to: [a, b, c, d]}, post: {node: {name: to}}}
"""
    result = run(model, """names = list("abc") if do == "reset" else names
    if do == "call": names[len(request["args"]["node"]) - 1] = request["args"]["to"]
    path = "".join(names)
    reply["state"] = {"objects": {path[:i + 1]: {"class": "Node", "fields": {
        "name": path[i], "parent": path[:i] or None}} for i in range(3)}}""",
                 "--cover", "operations", "--random", 2)
    assert result["passed"] == 3
