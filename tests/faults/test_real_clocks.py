"""Other people's systems that choose, speak and wait: mosquitto, Redis and quick-lru."""
import sys

import pytest
from driver import MODELS, ROOT, prestate_json
from npm import installed

sys.path.insert(0, str(ROOT / "tools/bench"))
import mqtt_faults  # noqa: E402

BROKER = ["--", sys.executable, "-B", mqtt_faults.__file__]
QUICKLY = ["--fail-fast", "--no-shrink"]


def test_mosquitto_passes():
    result = prestate_json("run", MODELS / "mqtt.yaml", "--cover", "operations,scenarios", *BROKER)
    assert result["passed"] > 40 and not result["not_compared"]


def test_mosquitto_is_later_than_the_standard_says(tmp_path):
    strict = tmp_path / "mqtt.yaml"
    strict.write_text((MODELS / "mqtt.yaml").read_text().replace("within: 7s", "within: 100ms"))
    result = prestate_json("run", strict, "--cover", "operations,deadlines", *QUICKLY, *BROKER,
                           expect=1)
    assert result["causes"][0]["symptom"] == "timed_out: an output is missing"


@pytest.mark.parametrize("fault", mqtt_faults.FAULTS)
def test_a_fault_before_mosquitto_is_found(fault):
    cover = ["operations"] if "silent" in fault else ["scenarios,outputs", "--longest-wait", 0]
    result = prestate_json("run", MODELS / "mqtt.yaml", "--cover", *cover, *QUICKLY, *BROKER, fault,
                           expect=1)
    assert [test["cause"] for test in result["tests"] if "cause" in test] == ["mismatch"]


def test_redis_pops_and_expires_as_modelled():
    result = prestate_json("run", MODELS / "redis-expiry.yaml", "--cover", "operations,deadlines",
                           "--", sys.executable, "-B", MODELS / "redis/redis_adapter.py")
    assert not [name for name in result["not_seen"] if name.startswith("operation")]


@pytest.mark.parametrize("version, flags, example", [
    ("6.0.0", ["--skip", "set_for"], ["set", "set", "wait"]),   # a key set twice never expires
    ("6.0.1", ["--skip", "set_for"], None),
    ("6.0.1", [], ["set_for"]),   # an item's own age is taken for a date
    ("6.0.2", [], None),
])
def test_the_expiry_of_quick_lru(version, flags, example):
    package = installed(f"quick-lru-{version}", [f"quick-lru@{version}"]) / "quick-lru"
    result = prestate_json("run", MODELS / "quick-lru.yaml", *flags, "--fail-fast", "--", "node",
                           MODELS / "quick-lru/adapter.mjs", package, expect=1 if example else 0)
    if example:
        calls = [step["operation"] for step in result["causes"][0]["example"]]
        assert calls[:len(example)] == example
