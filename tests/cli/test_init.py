import re

import pytest

from driver import ROOT, prestate, prestate_json


@pytest.mark.parametrize("notation", ["contracts", "adt", "machine"])
def test_a_starter_works_as_it_is(notation, tmp_path):
    model = tmp_path / "model.yaml"
    prestate("init", notation, "-o", model)
    assert model.read_text() == prestate("init", notation).stdout
    assert prestate("check", model).stderr == ""
    targets = prestate_json("generate", model)["targets"]
    assert targets and all(target["status"] != "unknown" for target in targets)


def test_a_file_is_never_overwritten(tmp_path):
    model = tmp_path / "model.yaml"
    model.write_text("mine")
    assert "already exists" in prestate("init", "adt", "-o", model, expect=2).stderr
    assert model.read_text() == "mine"


def test_a_misspelt_notation_gets_a_suggestion():
    assert "did you mean 'contracts'?" in prestate("init", "contract", expect=2).stderr


def test_the_first_model_of_the_manual_works(tmp_path):
    manual = (ROOT / "docs" / "model-language.md").read_text()
    model = tmp_path / "counter.yaml"
    model.write_text(re.search(r"(?s)```yaml\n(.*?)```", manual).group(1))
    assert len(prestate_json("preamble", model, "--goal", "full")["steps"]) == 2
