"""Concurrent histories that were recorded from etcd and from a key-value store, with the verdicts
of another checker."""
import csv

import pytest
from driver import CORPUS, MODELS, prestate_json

with open(CORPUS / "histories" / "expected.tsv", encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t"))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_verdict(row):
    result = prestate_json("replay", MODELS / row["model"], CORPUS / "histories" / row["file"],
                           expect={"conforms": 0, "violates": 1}[row["verdict"]])
    assert result["verdict"] == row["verdict"]
