"""GROOVE (its Generator.jar in GROOVE) finds our states in the grammars that we export."""
import os
import re
import subprocess

import pytest
from driver import MODELS, ROOT, prestate, prestate_json

PEER = os.environ.get("GROOVE")
SUITE = MODELS / "bench" / "suite"
FEATURES = ROOT / "tests" / "frontend" / "groove"
SMALL_HOTEL = ["--max", "Customer=1", "--max", "Hotel=1", "--range", "Day=1..2"]

pytestmark = pytest.mark.skipif(not PEER, reason="GROOVE is not set")


def explore(model, options, folder):
    prestate("compile", model, *options, "--to", "groove", "-o", folder)
    return subprocess.run(["java", "-Xmx1g", "-XX:+UseSerialGC",
                           "-Dcom.sun.xml.bind.v2.bytecode.ClassTailor.noOptimize=true",
                           "-jar", PEER, folder / "model.gps"],
                          capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("model, bounds", [
    (SUITE / "blocks-4.yaml", []),
    (SUITE / "blocks-4-with-3-arms.yaml", []),
    (MODELS / "hotel.yaml", SMALL_HOTEL),
    (MODELS / "shop.yaml", []),
    (FEATURES / "objects.yaml", []),
    (FEATURES / "data.yaml", []),
], ids=lambda value: getattr(value, "stem", ""))
def test_it_counts_the_same_states(model, bounds, tmp_path):
    ours = prestate_json("graph", model, *bounds)
    assert ours["complete"] and ours["states"] > 30
    assert int(re.search(r"States: +(\d+)", explore(model, bounds, tmp_path))[1]) == ours["states"]


@pytest.mark.parametrize("goal, is_reachable", [
    ("two-reservations", True), ("returning-customer", True), ("receipt-without-commit", False)])
def test_it_reaches_the_same_goals(goal, is_reachable, tmp_path):
    said = explore(MODELS / "hotel.yaml", [*SMALL_HOTEL, "--goal", goal], tmp_path)
    assert (re.search(r"(\w+) result states found", said)[1] != "No") == is_reachable
