"""Emitted tests of systems that choose, speak and wait: never red on a lawful one, however it
resolves its choices, and red on a faulty one."""
import json
import os
import re

import pytest
from adapters import emit_with_adapter, run_served
from driver import ROOT, prestate
from emitted import RUNNERS, compile_c, execute, rerun_junit, run_pytest

PLANNED = ["--cover", "operations,goals,deadlines"]
FAULTS = {"token": "a new value", "silent": "shipped", "code": "EPERM", "early": "active states"}
RERUNNERS = {**RUNNERS, "c": lambda folder: execute(folder / "tests"), "junit": rerun_junit}
SKIPPED = {"c": r"SKIPPED \] [1-9]", "pytest": r"[1-9]\d* skipped",
           "junit": r"[1-9]\d* tests aborted", "js": r"skipped [1-9]"}


@pytest.mark.parametrize("language", RUNNERS)
def test_a_lawful_kiosk_is_green_and_a_faulty_one_red(language, tmp_path, monkeypatch):
    emit_with_adapter("kiosk", language, tmp_path, *PLANNED, "--random", 2, "--walk-length", 30)
    for seed in range(20 if language == "c" else 1):  # only C starts in no time
        monkeypatch.setenv("SEED", str(seed))
        done = (RERUNNERS if seed else RUNNERS)[language](tmp_path)
        assert done.returncode == 0, done.stdout
        assert seed > 0 or not re.search(SKIPPED[language], done.stdout), done.stdout
    monkeypatch.setenv("FAULT", "calm")
    done = RERUNNERS[language](tmp_path)
    assert done.returncode == 0 and re.search(SKIPPED[language], done.stdout), done.stdout
    assert run_served("kiosk", language, tmp_path, "--cover", "operations")["failed"] == 0
    for fault, blame in list(FAULTS.items())[:2 if language == "junit" else None]:
        monkeypatch.setenv("FAULT", fault)
        done = RERUNNERS[language](tmp_path)
        assert done.returncode != 0 and blame in done.stdout, (fault, done.stdout)


def test_long_walks_fit_the_pool_of_a_build_without_a_heap(tmp_path):
    emit_with_adapter("kiosk", "c", tmp_path, *PLANNED, "--random", 3, "--framework", "none")
    done = execute(compile_c(tmp_path / "tests", *tmp_path.glob("*.c")))
    assert done.returncode == 0 and " 0 failed" in done.stdout, done.stdout


AUTOMATON_ADAPTER = """
import random
import sys
sys.path.append({bench!r})
from open_models import System, automaton_of
from prestate_support import UNOBSERVED, BaseAdapter, State
DRAW = random.Random(0)

class Adapter(BaseAdapter):
    def __init__(self):
        super().__init__()
        self.system = System(automaton_of({seed}), {scale}, DRAW)

    def ask(self, **request):
        reply = self.system.answer(request)
        for output in reply["outputs"]:
            self.note_output(output["operation"])
        return reply

    def a(self): return self.ask(do="call", operation="a")["result"]
    def b(self): return self.ask(do="call", operation="b")["result"]
    def let_time_pass(self, ms): self.ask(do="wait", ms=ms)
    def observe(self):
        return State(self.ask(do="observe")["state"].get("variables", {{}}), UNOBSERVED)
"""


def test_random_automata_raise_no_false_alarm(tmp_path, monkeypatch):
    """The machines do not show their state, so their tests are often in doubt."""
    bench = str(ROOT / "tools/bench")
    monkeypatch.syspath_prepend(bench)
    from open_models import as_contracts, as_machine, automaton_of
    first = int(os.environ.get("FIRST_SEED", 4))
    for seed in range(first, first + int(os.environ.get("SEEDS", 6))):
        automaton, name = automaton_of(seed), f"m{seed}"
        scale = 1000 if seed % 4 == 0 else 1
        model = (as_machine if automaton.is_machine else as_contracts)(automaton, scale)
        (tmp_path / f"{name}.yaml").write_text(json.dumps(model))
        (tmp_path / f"{name}_adapter.py").write_text(
            AUTOMATON_ADAPTER.format(bench=bench, seed=seed, scale=scale))
        prestate("generate", tmp_path / f"{name}.yaml", "--cover", "operations,deadlines",
                 "--random", 4, "--walk-length", 15, "--emit", "pytest", "-o", tmp_path,
                 expect=(0, 1, 3))
    done = run_pytest(tmp_path)
    assert done.returncode == 0 and " passed" in done.stdout, done.stdout
