"""What an edit of the model does to the default suite that was emitted before it."""
import re

import pytest

from driver import MODELS, prestate
from emitted import execute


@pytest.mark.parametrize("old, new, call", [
    ("invariants:", """  dropList:
    params: {lid: ListId}
    pre: {rl:ReservationList: {id: lid, committed: true}}
    delete: [rl]
invariants:""", r"call_drop_list.*accepts"),
    ("    delete: [hr]\n\n", """    cases:
      late: {requires: day == 1 and hr.nights == 14, error: LATE}
      in-time: {delete: [hr]}
""", r'refuses\("LATE')], ids=["operation", "case"])
def test_an_addition_replaces_few_lines(old, new, call, tmp_path):
    words = ["generate", tmp_path / "m.yaml", "--emit", "c", "-o", tmp_path]
    model = (MODELS / "hotel.yaml").read_text()
    for version, text in ("old", model), ("new", model.replace(old, new)):
        (tmp_path / "m.yaml").write_text(text)
        prestate(*words)
        parts = [(tmp_path / name).read_text() for name in ["hotel_test.c", "hotel_scenarios.h"]]
        (tmp_path / version).write_text("".join(parts))
    replaced = execute("diff", tmp_path / "old", tmp_path / "new").stdout.count("\n<")
    assert 0 < replaced <= 0.05 * (tmp_path / "old").read_text().count("\n")
    assert all(re.search(call, part) for part in parts)
    prestate(*words, "--check")
