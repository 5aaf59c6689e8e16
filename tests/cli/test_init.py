import pytest

from driver import ROOT, prestate, prestate_json

STARTERS = sorted(path.stem for path in (ROOT / "tools/commands/starters").iterdir())


@pytest.mark.parametrize("kind", STARTERS)
def test_a_starter_works_as_it_is(kind, tmp_path):
    model = tmp_path / "model.yaml"
    prestate("init", kind, "-o", model)
    assert model.read_text() == prestate("init", kind).stdout
    checked = prestate("check", model)
    assert checked.stderr == "" and "Not decided" not in checked.stdout
    criteria = "races" if kind == "concurrent" else "default"
    targets = prestate_json("generate", model, "--cover", criteria)["targets"]
    assert targets and all(target["status"] != "unknown" for target in targets)


def test_a_target_about_a_chosen_value_is_covered_where_that_value_is_hoped_for(tmp_path):
    prestate("init", "open", "-o", tmp_path / "lease.yaml")
    suite = prestate_json("generate", tmp_path / "lease.yaml", "--cover", "effects")
    steps = {test["name"]: test["steps"] for test in suite["tests"]}
    tests = {target["name"]: target["test"] for target in suite["targets"]}
    for end, ticket in (("least", 1), ("greatest", 2)):
        hoped = [step.get("chosen") for step in steps[tests[f"grant leaves holder at its {end}"]]]
        assert {"ticket": ticket} in hoped


def test_a_file_is_never_overwritten(tmp_path):
    model = tmp_path / "model.yaml"
    model.write_text("mine")
    assert "already exists" in prestate("init", "adt", "-o", model, expect=2).stderr
    assert model.read_text() == "mine"


def test_a_misspelt_kind_gets_a_suggestion():
    assert "did you mean 'contracts'?" in prestate("init", "contract", expect=2).stderr
