"""Emitted C: what it catches, how it is run, and its frameworks."""
import os
import re

import pytest

from adapters import (HANDLE_FAULTS, STORE_COVER, STORE_FAULTS, WALKS, emit_with_adapter,
                      run_served)
from driver import MODELS, prestate, prestate_json
from emitted import compile_c, execute, run_c


@pytest.fixture(scope="module", params=["cmocka", "none"])
def handles(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handles")
    emit_with_adapter("handles", "c", folder, *WALKS, "--framework", request.param)
    program = compile_c(folder / "tests", *folder.glob("*.c"),
                        *["-lcmocka"] * (request.param == "cmocka"))
    return lambda *words, fault="": execute(program, *words, env={**os.environ, "FAULT": fault})


def test_only_a_faulty_system_fails(handles):
    assert handles().returncode == 0, handles().stdout
    for fault, blame in HANDLE_FAULTS.items():
        done = handles(fault=fault)
        assert done.returncode == 1 and re.search(f"call_{fault}.*\n.*{blame}", done.stdout,
                                                  re.DOTALL), done.stdout


def test_a_name_that_the_suite_lacks_fails(handles):
    assert "test_free\n" in handles("--list").stdout
    assert [handles(*names).returncode for names in [["free"], ["test_fr*"], ["free", "fre"]]] == [
        0, 0, 1]
    assert "There is no test 'fre'" in handles("fre").stdout


def test_a_crash_fails_one_test_and_an_exit_all(handles):
    done = handles("free", "close", fault="abort")
    assert done.returncode == 1 and "the system crashed in the call" in done.stdout
    assert re.search(r"PASSED  \] 1 test|1 passed, 1 failed", done.stdout)
    done = handles(fault="exit")
    assert done.returncode == 1 and "the program ended in the call" in done.stdout


def test_an_adapter_of_the_first_release_passes(tmp_path):
    emit_with_adapter("released", "c", tmp_path)
    done = run_c(tmp_path)
    assert done.returncode == 0 and "Not compared: the results of refusals" in done.stdout


def test_every_type_of_data(tmp_path):
    emit_with_adapter("store", "c", tmp_path, *STORE_COVER)
    done = run_c(tmp_path)
    assert done.returncode == 0, done.stdout
    assert not run_served("store", "c", tmp_path, *STORE_COVER)["not_compared"]
    run_served("store", "c", tmp_path, *STORE_COVER, env={**os.environ, "SPOILT": "word"}, expect=1)
    for name in STORE_FAULTS:
        done = execute(tmp_path / "tests", env={**os.environ, "SPOILT": name})
        assert done.returncode == 1 and f"  {name}\n    expected" in done.stdout


def test_without_a_framework_there_is_no_heap(tmp_path):
    emit_with_adapter("handles", "c", tmp_path, "--cover", "operations", "--framework", "none")
    compile_c(tmp_path / "tests.o", "-c", tmp_path / "handles_test.c")
    assert not re.search("alloc$| free|cmocka", execute("nm", "-u", tmp_path / "tests.o").stdout,
                         re.MULTILINE)


def test_a_call_takes_at_most_four_lines(tmp_path):
    suite = prestate_json("generate", MODELS / "hotel.yaml", "--emit", "c", "-o", tmp_path)
    calls = sum(len(test["steps"]) for test in suite["tests"])
    code = (tmp_path / "hotel_test.c").read_text() + (tmp_path / "hotel_scenarios.h").read_text()
    assert code.count("STEP(") == calls and code.count("\n") <= 4 * calls


def test_kept_scenarios_give_way_to_another_seed(tmp_path):
    def scenarios(folder, seed):
        emit_with_adapter("handles", "c", tmp_path / folder, "--cover", "scenarios", "--seed", seed)
        return (tmp_path / folder / "handles_scenarios.h").read_text()

    for folder in "ab":
        (tmp_path / folder).mkdir()
    assert scenarios("a", 1) != scenarios("a", 2) == scenarios("b", 2)


def test_a_framework_goes_with_its_format(tmp_path):
    done = prestate("generate", MODELS / "list.yaml", "--emit", "junit", "--framework", "gtest",
                    "-o", tmp_path, expect=2)
    assert "goes with --emit c" in done.stderr
