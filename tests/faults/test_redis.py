"""The default suite of models/redis.yaml passes Debian's server, and finds each planted fault."""
import sys

from driver import MODELS, PRESTATE, ROOT, prestate_json

sys.path.insert(0, str(ROOT / "tools/bench"))
import redis_faults  # noqa: E402

QUICKLY = ["--engine", "explorer"]  # the solver is slow on maps of text


def test_the_default_suite_finds_the_faults_of_data():
    recording = redis_faults.record(PRESTATE, *QUICKLY)
    assert recording.result["passed"] > 100 and not recording.result["not_compared"]
    with redis_faults.own_server() as server:
        assert recording.calls_to_find(server) is None
        for name, fault in redis_faults.FAULTS.items():
            with redis_faults.proxy(server, fault) as port:
                assert recording.calls_to_find(port), name


def test_a_run_through_a_faulty_proxy_fails():
    result = prestate_json("run", MODELS / "redis.yaml", "--cover", "operations,awkward",
                           *QUICKLY, "--", sys.executable, "-B", redis_faults.__file__, "-",
                           "SET trims the value", expect=1)
    failed = [test for test in result["tests"] if test["status"] == "failed"]
    assert "SET(" in failed[0]["message"]


def test_incr_passes_and_get_then_set_loses_an_update():
    with redis_faults.own_server() as port:
        words = ["run", MODELS / "counter.yaml", "--clients", 3, "--reply-limit", 60]
        client = ["--", sys.executable, "-B", MODELS / "redis" / "counter_adapter.py", port]
        assert prestate_json(*words, *client)["rounds"] == 200
        cause, = prestate_json(*words, "--rounds", 10000, "--fail-fast", *client,
                               "--get-then-set", expect=1)["causes"]
    assert [step["operation"] for step in cause["example"]] == ["increment", "increment"]
