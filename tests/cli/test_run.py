"""prestate run: against a child over pipes, and against the robot's simulator on loopback."""
import shlex
import socket
import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest

from driver import MODELS, ROOT, prestate, prestate_json
from emitted import compile_c

STACK = """
model: stack
variables:
  items: {type: {seq: 1..2, max: 3}, initial: list()}
operations:
  push:
    params: {item: 1..2}
    ensures: {items: items + list(item)}
  pop:
    cases:
      empty: {requires: len(items) == 0, error: EMPTY}
      popped:
        ensures:
          items: items[:-1]
        returns: items[-1]
goals: {full: len(items) == 3}
"""
SYSTEM = ["--", sys.executable, "-S", ROOT / "tests/support/mock_system.py"]
WALK = ["--cover", "none", "--random", 1, "--walk-length", 60]


@pytest.fixture
def stack(tmp_path):
    (tmp_path / "stack.yaml").write_text(STACK)
    return tmp_path / "stack.yaml"


def failures(result):
    return [test for test in result["tests"] if test["status"] == "failed"]


@pytest.mark.parametrize("flags", [[], ["--style", "tour"], ["--preamble", "artificial"], WALK])
def test_a_correct_system_passes(stack, flags):
    tests = prestate_json("generate", stack, *flags)["tests"]
    result = prestate_json("run", stack, *flags, *SYSTEM)
    assert (result["passed"], result["failed"]) == (len(tests), 0)


@pytest.mark.parametrize("fault, words", [
    ("result", "the reply differs"), ("code", "FULL"), ("state", "items: expected")])
def test_a_failure_says_what_differs_and_how_to_repeat_it(stack, fault, words):
    output = prestate("run", stack, *SYSTEM, fault, expect=1).stdout
    assert words in output and "last good step: " in output
    repeat = output.split("repeat: ")[1].splitlines()[0]
    assert prestate(*shlex.split(repeat)[1:], expect=1).stdout.endswith("0 passed, 1 failed\n")


@pytest.mark.parametrize("fault, cause, words", [
    ("crash", "lost", "stderr: last words"), ("garbled", "garbled", "Segmentation {")])
def test_the_run_goes_on_with_a_fresh_system(stack, fault, cause, words):
    harmless_walks = ["--random", 4, "--walk-length", 2]
    result = prestate_json("run", stack, *harmless_walks, *SYSTEM, fault, expect=1)
    assert {test["cause"] for test in failures(result)} == {cause}
    assert words in str(failures(result)[0])
    statuses = [test["status"] for test in result["tests"]]
    assert "passed" in statuses[statuses.index("failed"):]


def test_a_hang_fails_its_test(stack):
    result = prestate_json("run", stack, *WALK, "--reply-limit", 1, *SYSTEM, "hang", expect=1)
    assert [test["cause"] for test in failures(result)] == ["hang"]


def test_a_long_failure_is_shrunk_to_calls_that_the_model_allows(stack):
    walks = ["--cover", "none", "--random", 8, "--walk-length", 60]
    result = prestate_json("run", stack, *walks, *SYSTEM, "result", expect=1)
    long = [test for test in failures(result) if test["step"] > 3]
    assert long
    for test in long:
        assert [step["operation"] for step in test["shrunk"]] == ["push", "push", "pop"]


def test_what_the_system_leaves_out_is_named(stack):
    assert prestate_json("run", stack, *SYSTEM, "blind")["not_compared"] == ["the variable items"]


def test_junit_xml_has_every_test(stack, tmp_path):
    report = tmp_path / "report.xml"
    result = prestate_json("run", stack, "--junit-xml", report, *SYSTEM, "state", expect=1)
    cases = list(ElementTree.parse(report).iter("testcase"))
    assert [(case.get("name"), case.find("failure") is not None) for case in cases] == [
        (test["name"], test["status"] == "failed") for test in result["tests"]]


def test_bad_usage_and_a_missing_program(stack):
    assert "either" in prestate("run", stack, expect=2).stderr
    assert "HOST:PORT" in prestate("run", stack, "--connect", "nowhere", expect=2).stderr
    assert "pop_empty" in prestate("run", stack, "--test", "pop_emty", *SYSTEM, expect=2).stderr
    assert "no-such-program" in prestate("run", stack, "--", "no-such-program", expect=4).stderr


def test_the_shop_over_http():
    result = prestate_json("run", MODELS / "shop.yaml", "--", sys.executable, "-B",
                           MODELS / "shop/adapter.py")
    assert result["passed"] > 10 and result["failed"] == 0


def test_the_robot_over_tcp(tmp_path):
    program = compile_c(tmp_path / "simulator", MODELS / "robot/simulator.c",
                        MODELS / "robot/controller.c", "-ljansson")
    with subprocess.Popen([program], stdout=subprocess.PIPE, text=True) as simulator:
        try:
            address = simulator.stdout.readline().strip()
            result = prestate_json("run", MODELS / "robot.yaml", "--connect", address)
        finally:
            simulator.kill()
    assert result["passed"] > 5 and result["failed"] == 0


def test_a_dropped_connection_fails_one_test(stack):
    def serve(listener):
        listener.accept()[0].close()
        with listener.accept()[0] as client:
            subprocess.run(SYSTEM[1:], stdin=client, stdout=client)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, args=[listener], daemon=True).start()
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        result = prestate_json("run", stack, "--connect", address, expect=1)
    assert [test["cause"] for test in failures(result)] == ["lost"] and result["passed"] > 0


def test_a_port_where_nothing_listens(stack):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        done = prestate("run", stack, "--connect", address, "--reply-limit", 0.1, expect=4)
    assert f"cannot connect to {address}" in done.stderr
