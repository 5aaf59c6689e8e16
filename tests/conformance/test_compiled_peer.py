"""Fast Downward (its path in FAST_DOWNWARD) reads our PDDL and finds the same costs."""
import os
import subprocess
import sys

import pytest
from driver import MODELS, prestate
from expected import TARGETS

PEER = os.environ.get("FAST_DOWNWARD")
UNSOLVABLE = (10, 11, 12)


@pytest.mark.skipif(not PEER, reason="FAST_DOWNWARD is not set")
@pytest.mark.parametrize("name, option, target, length", TARGETS)
def test_blind_search_finds_the_expected_cost(name, option, target, length, tmp_path):
    prestate("compile", MODELS / f"{name}.yaml", option, target, "-o", tmp_path)
    done = subprocess.run([sys.executable, PEER, "domain.pddl", "problem.pddl",
                           "--search", "astar(blind())"], cwd=tmp_path, capture_output=True)
    if length is None:
        assert done.returncode in UNSOLVABLE, done.stdout
    else:
        assert f"; cost = {length} " in (tmp_path / "sas_plan").read_text()
        prestate("validate", "domain.pddl", "problem.pddl", "sas_plan", cwd=tmp_path)
