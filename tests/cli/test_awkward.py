"""Tests are planned on plain values, and filled with awkward ones."""
import pytest

from driver import prestate_json

MODEL = """
variables:
  data: {type: {map: [string, int], max: 2}}
operations:
  store:
    params: {key: string, n: int}
    cases:
      reserved: {requires: "key == 'root'", error: DENIED}
      kept: {ensures: {"data[key]": n}}
  fetch:
    params: {key: string}
    cases:
      known: {requires: key in data, returns: "data[key]"}
      unknown: {error: MISSING}
  tag: {params: {label: {string: '[a-z]{1,3}', max: 3}, size: {type: int, samples: [1, 2]}}}
"""
COVER = ["--cover", "operations,clauses,awkward"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("awkward") / "model.yaml"
    path.write_text(MODEL)
    return path


@pytest.fixture(scope="module")
def suite(model):
    return prestate_json("generate", model, *COVER)


def steps_of(suite, operation):
    return [step for test in suite["tests"] for step in test["steps"]
            if step["operation"] == operation]


def test_each_argument_and_result_has_the_essential_values(suite):
    found = [step for step in steps_of(suite, "fetch") if not step["refused"]]
    keys = {step["args"]["key"] for step in found}
    assert {"", "007"} <= keys and any(len(key) == 64 for key in keys)
    assert any(key != key.strip() and "\U0001F600" in key for key in keys)
    assert {2**31, 2**32, 2**53 + 1, -2**63, 2**63 - 1} <= {step["result"] for step in found}


def test_targets_patterns_and_samples_still_hold(suite):
    assert {target["status"] for target in suite["targets"]} == {"covered"}
    assert {step["args"]["key"] for step in steps_of(suite, "store") if step["refused"]} == {"root"}
    for step in steps_of(suite, "tag"):
        label = step["args"]["label"]
        assert step["args"]["size"] in (1, 2) and label.isascii() and label.islower()


def test_the_values_follow_the_seed_alone(model, suite):
    assert prestate_json("generate", model, *COVER)["tests"] == suite["tests"]
    assert prestate_json("generate", model, *COVER, "--seed", 2)["tests"] != suite["tests"]
