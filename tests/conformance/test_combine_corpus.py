"""Row counts for the PICT corpus; with PICT set, also that both programs read a model alike."""
import csv
import functools
import os
import subprocess

import pytest
from driver import CORPUS, prestate_json

FOLDER = CORPUS / "pict"
with open(FOLDER / "expected.tsv") as table:
    PICT_ROWS = {row["model"]: int(row["pict_rows"])
                 for row in csv.DictReader(table, delimiter="\t")}
STANDARD = [model for model in PICT_ROWS if model.startswith("standard/")]
REAL = [model for model in PICT_ROWS if model.startswith("real/")]


@functools.cache
def row_count(model):
    result = prestate_json("combine", FOLDER / model)
    assert result["complete"]
    return len(result["rows"])


@pytest.mark.parametrize("model, most", zip(STANDARD, [9, 15, 30, 22, 10, 195]))
def test_standard_models(model, most):
    assert row_count(model) <= min(most, PICT_ROWS[model])


def test_real_models_never_need_more_rows_and_a_tenth_fewer_in_total():
    assert [model for model in REAL if row_count(model) > PICT_ROWS[model]] == []
    assert sum(map(row_count, REAL)) <= 0.9 * sum(PICT_ROWS[model] for model in REAL)


@pytest.mark.skipif("PICT" not in os.environ, reason="PICT does not name the program")
@pytest.mark.parametrize("model", REAL)
def test_picts_rows_are_valid_and_complete_by_our_reading(model, tmp_path):
    with open(tmp_path / "rows", "w") as rows:
        subprocess.run([os.environ["PICT"], FOLDER / model], stdout=rows, check=True)
    result = prestate_json("combine", FOLDER / model, "--measure", tmp_path / "rows")
    assert result["invalid_lines"] == [] and result["missing"] == []
