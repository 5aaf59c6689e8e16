"""Emitted Python, Java and JavaScript catch what `run` does. For C, see cli/test_emit_c.py."""
import re

import pytest

from adapters import (HANDLE_FAULTS, STORE_COVER, STORE_FAULTS, WALKS, emit_with_adapter,
                      run_served)
from driver import prestate_json
from emitted import RUNNERS, rerun_junit, run_junit

AGAIN = {**RUNNERS, "junit": rerun_junit}


@pytest.mark.parametrize("language", ["pytest", "junit", "js"])
def test_only_a_faulty_system_fails(language, tmp_path, monkeypatch):
    emit_with_adapter("handles", language, tmp_path, *WALKS)
    emit_with_adapter("store", language, tmp_path, *STORE_COVER)
    if language != "js":
        emit_with_adapter("released", language, tmp_path)
    done = RUNNERS[language](tmp_path)
    assert done.returncode == 0, done.stdout
    assert ("Not compared: the results of refusals" in done.stdout) == (language != "js")
    assert not run_served("handles", language, tmp_path, *WALKS)["not_compared"]
    assert not run_served("store", language, tmp_path, *STORE_COVER)["not_compared"]
    for (fault, blame), spoilt in zip(HANDLE_FAULTS.items(), STORE_FAULTS, strict=True):
        monkeypatch.setenv("FAULT", fault)
        monkeypatch.setenv("SPOILT", spoilt)
        done = AGAIN[language](tmp_path)
        assert done.returncode == 1 and re.search(blame, done.stdout), done.stdout
        assert f"{spoilt}: expected" in done.stdout
    assert "999" in str(run_served("handles", language, tmp_path, *WALKS, expect=1))


def test_java_that_outgrows_methods_and_classes(tmp_path):
    (tmp_path / "wide.yaml").write_text("""
model: wide
variables: {cell: {params: {i: 1..4000}, type: 0..1, initial: 0}}
operations: {flip: {ensures: {cell(i): 1 - cell(i)}}}
""")
    (tmp_path / "WideAdapter.java").write_text("""class WideAdapter extends Prestate.Adapter {
        int value;
        void flip() { value = 1 - value; }
        Prestate.State observe() {
            Prestate.State state = new Prestate.State();
            for (int i = 1; i <= 4000; i++) { state.variable("cell(" + i + ")", value); }
            return state;
        }}""")
    prestate_json("generate", tmp_path / "wide.yaml", "--cover", "none", "--random", 2,
                  "--walk-length", 2, "--emit", "junit", "-o", tmp_path)
    assert "class Part2" in (tmp_path / "WideTest.java").read_text()
    done = run_junit(tmp_path)
    assert done.returncode == 0 and " 2 tests successful" in done.stdout, done.stdout
