"""prestate combine: PICT's models and flags."""
import itertools
import json
import re

import pytest
from driver import MODELS, prestate, prestate_json

THREE = "A: 1, 2, 3\nB: x, y, z\nC: on, off\n"


@pytest.fixture
def combine(tmp_path):
    def run(text, *words, expect=0):
        (tmp_path / "model.txt").write_text(text)
        return prestate("combine", "model.txt", *words, expect=expect, cwd=tmp_path)
    return run


def rows_of(done):
    return [tuple(line.split("\t")) for line in done.stdout.splitlines()[1:]]


def columns(rows, *numbers):
    return {tuple(row[number] for number in numbers) for row in rows}


def test_all_pairs_under_a_header(combine):
    done = combine(THREE)
    assert done.stdout.startswith("A\tB\tC\n") and done.stderr == ""
    rows = rows_of(done)
    assert len(rows) == 9
    assert [len(columns(rows, *pair)) for pair in [(0, 1), (0, 2), (1, 2)]] == [9, 6, 6]


@pytest.mark.parametrize("words", [["--strength", 3], ["/o:3"], ["-o:3"], ["/O:max"]])
def test_strength(combine, words):
    assert len(set(rows_of(combine(THREE, *words)))) == 18


def test_strength_six(combine):
    rows = rows_of(combine("".join(f"P{i}: 0, 1\n" for i in range(8)), "/o:6", "--effort", 1))
    assert all(len(columns(rows, *six)) == 64 for six in itertools.combinations(range(8), 6))


@pytest.mark.parametrize("constraint, allowed", [
    ('[A] > 1;', lambda a, b, c: a > 1),
    ('[a] <= 2.0 and [B] <> "X";', lambda a, b, c: a <= 2 and b != "x"),
    ('[A] = 1 OR [B] = "y" AND [C] = "on";', lambda a, b, c: a == 1 or (b, c) == ("y", "on")),
    ('NOT ([A] = 1 OR [B] >= "y");', lambda a, b, c: a != 1 and b == "x"),
    ('IF [A] IN {1, 3} THEN [C] LIKE "o?" ELSE [C] like "*f";',
     lambda a, b, c: (a != 2) == (c == "on")),
    ('if\n# why\n[B] NOT IN {"x"} then\n[C] not like "*n*"; # so',
     lambda a, b, c: b == "x" or c == "off"),
    ('[B] > [C];', lambda a, b, c: True),
])
def test_constraints_mean_what_they_say(combine, constraint, allowed):
    everything = itertools.product([1, 2, 3], "xyz", ["on", "off"])
    assert set(rows_of(combine(THREE + constraint, "/o:3"))) == {
        (str(a), b, c) for a, b, c in everything if allowed(a, b, c)}


def test_constraints_hold_at_strength_one(combine):
    for seed in range(5):
        rows = rows_of(combine("A: 1, 2, 3\nB: <A>\nC: <A>\n[A] <> [B]; [B] = [C];", "/o:1",
                               f"/r:{seed}"))
        assert len(rows) == 3 and all(a != b == c for a, b, c in rows)


def test_a_sub_model_keeps_its_combinations_when_tied_to_the_outside(combine):
    model = ("A: 0, 1\nB: 0, 1\nC: 0, 1\nD: 0, 1\nMode: off, on, test\n{A, B, C, D} @ 2\n"
             'IF [Mode] = "off" THEN [A] = 0 AND [B] = 0 AND [C] = 0 AND [D] = 1;\n'
             'IF [A] = 1 AND [B] = 1 THEN [Mode] = "test";')
    for seed in range(5):
        rows = rows_of(combine(model, "--seed", seed))
        assert all(len(columns(rows, *pair)) == 4 for pair in itertools.combinations(range(4), 2))
        assert ("0", "0", "0", "1", "off") in rows
        assert len(columns(rows, 0, 1, 2, 3)) == 5


def test_nine_parameters_that_turn_not_applicable_together(combine):
    model = "".join(f"P{i}: a, b, c, d, n/a\n" for i in range(9)) + "".join(
        f'IF [P{i}] = "n/a" THEN [P{(i + 1) % 9}] = "n/a";\n' for i in range(9))
    rows = rows_of(combine(model, "--effort", 1))
    assert [row for row in rows if "n/a" in row] == [("n/a",) * 9]
    assert len(rows) <= 26


def test_negative_values_stand_alone_and_mask_nothing(combine):
    rows = rows_of(combine("A: ~-1, 0, 1\nB: <A>\nC: x, y\nIF IsNegative(B) THEN [C] = \"x\";"))
    plain = [row for row in rows if "~-1" not in row]
    assert all(row.count("~-1") <= 1 for row in rows)
    assert all(len(columns(plain, *pair)) == 4 for pair in [(0, 1), (0, 2), (1, 2)])
    assert {c for _, b, c in rows if b == "~-1"} == {"x"}


def test_aliases_take_turns_and_parentheses_may_be_text(combine):
    rows = rows_of(combine("A: a | b (2), C#, (none), <none>\nB: 1, 2"))
    assert {a for a, _ in rows} == {"a", "b", "C#", "(none)", "<none>"} and len(rows) == 8


def test_weights_decide_where_coverage_does_not(combine):
    rows = rows_of(combine("A: 1, 2, 3, 4, 5, 6, 7\nB: <A>\nC: rare, common (1000)"))
    assert len(rows) == 49 and sum(c == "common" for *_, c in rows) >= 36


def test_names_that_cannot_be_read_back_get_a_warning(combine):
    warnings = combine("A: x, y, x\nB: 1\t2, 3").stderr
    assert "has the value 'x' twice" in warnings and "2:1: warning: a tab" in warnings


def test_dialect_flags(combine):
    done = combine("A; a+b; !c\na; 1,5; 2", "/d:;", "/a:+", "/n:!", "/c")
    assert done.stdout.startswith("A\ta\n")
    assert columns(rows_of(done), 0) == {("a",), ("b",), ("!c",)}


def test_seed_rows_come_first(combine, tmp_path):
    (tmp_path / "rows.tsv").write_text("C\tA\tGone\noff\t3\t1\non\t1\t\n\t7\t\n")
    done = combine(THREE + 'IF [A] = 1 THEN [C] = "off";', "/e:rows.tsv")
    assert rows_of(done)[0][::2] == ("3", "off")
    for warning in ["1:5: warning: there is no parameter 'Gone'", "3:1: warning: this row breaks",
                    "4:2: warning: 'A' has no value '7'"]:
        assert "rows.tsv:" + warning in done.stderr


def test_its_own_output_as_seed_rows_changes_nothing(tmp_path):
    first = prestate("combine", MODELS / "volume.pict", "--effort", 1).stdout
    (tmp_path / "rows").write_text(first)
    assert prestate("combine", MODELS / "volume.pict", f"/e:{tmp_path}/rows").stdout == first


def test_a_fresh_seed_can_be_replayed(combine):
    done = combine(THREE, "/r")
    seed = re.search(r"Used seed: (\d+)", done.stderr)[1]
    assert combine(THREE, f"/r:{seed}", "--jobs", 3).stdout == done.stdout


def test_other_layouts(combine):
    assert "Generated tests:9\n" in combine(THREE, "/s").stdout
    assert json.loads(combine("A: a", "/f:json").stdout) == [[{"key": "A", "value": "a"}]]


def test_all_values(combine):
    rows = rows_of(combine(THREE, "--all-values", "--baseline", "B=y"))
    assert rows[0] == ("1", "y", "on") and len(rows) == 1 + 2 + 2 + 1
    assert all(sum(a != b for a, b in zip(row, rows[0])) == 1 for row in rows[1:])


def test_infeasible_combinations_are_listed(combine):
    model = THREE + 'IF [A] = 1 THEN [B] = "x"; IF [B] = "x" THEN [C] = "on";'
    assert "  A = 1, C = off\n" in combine(model).stderr
    assert len(json.loads(combine(model, "--json").stdout)["infeasible"]) == 4


@pytest.mark.parametrize("suite", ["A\tB\tC\n1\tx\ton\n2\tY\t\n",
                                   'Suite 7\r\n"C";"B";"A"\r\non;x;1.0\r\n;;\r\n;y;2\r\n'])
def test_measure(tmp_path, suite):
    (tmp_path / "model").write_text(THREE)
    (tmp_path / "suite").write_text(suite)
    result = prestate_json("combine", "model", "--measure", "suite", cwd=tmp_path)
    assert result["combinations"] == {"covered": 4, "missing": 17, "infeasible": 0}
    assert {"A": "2", "C": "on"} in result["missing"]


def test_an_invalid_row_covers_nothing(combine, tmp_path):
    (tmp_path / "suite").write_text("A\tB\tC\n1\tx\ton\n")
    done = combine(THREE + "[A] > 1;", "--measure", "suite", expect=1)
    assert "suite:2:1" in done.stderr and "Covered: 0 of 16" in done.stdout


def test_contradictory_constraints_are_named(combine):
    done = combine(THREE + '[A] > 2;\n[C] = "on";\nIF [A] = 3 THEN [A] = 1;\n', expect=1)
    assert re.findall(r"model.txt:(\d)", done.stderr) == ["4", "6"] and done.stdout == ""


@pytest.mark.parametrize("text, message", [
    ("", "1:1: error: a model starts with its parameters"),
    ("Size: 1, 2\nB: 1\nIF [Sise] = 1 THEN [B] = 1;", "3:4: error: there is no parameter 'Sise'"),
    (THREE + "a: 1", "4:1: error: there is already a parameter 'A'"),
    (THREE + "D", "4:1: error: the parameter 'D' has no values"),
    (THREE + "D: ~1", "4:1: error: every value of 'D' is negative"),
    (THREE + "{A, B} @ 3", "4:8: error: a sub-model of 2 parameters"),
    (THREE + "{A, B", "4:1: error: this sub-model is not well formed"),
    (THREE + '[A] = "1";', "4:7: error: 'A' is numeric"),
    (THREE + "[A] = [B];", "4:7: error: 'A' is numeric and 'B' is text"),
    (THREE + "[A] != 1;\n[B] = x;", "5:7: error: expected a value"),
    (THREE + '[B] = "x;', '4:7: error: this " is not closed'),
    (THREE + "[A] = 1", "4:7: error: expected AND, OR or ';'"),
    (THREE + "(" * 201 + "[A] = 1" + ")" * 201 + ";", "nested more than 200 deep"),
    ("A: " + ",".join(map(str, range(65537))), "more than 65536 values"),
], ids=lambda value: value[-30:])
def test_errors_have_their_place(combine, text, message):
    assert message in combine(text, expect=2).stderr


@pytest.mark.parametrize("words", [["/o:0"], ["/o:4"], ["/d:ab"], ["/q"], ["--baseline", "A=1"],
                                   ["--all-values", "--baseline", "A=9"], ["/e:missing"]])
def test_bad_usage(combine, words):
    assert combine(THREE, *words, expect=2).stdout == ""


def test_too_many_combinations(combine):
    model = "".join(f"P{i}: 1, 2, 3, 4, 5\n" for i in range(100))
    assert "more than 200000000 combinations" in combine(model, "/o:6", expect=2).stderr


def test_a_time_limit_gives_up(combine):
    assert "gave up at the time limit" in combine(THREE, "--time-limit", 0, expect=3).stderr


def test_a_parameter_may_have_an_order_of_its_own(combine):
    done = combine("A@3: 1, 2\nB @ 3: 1, 2\nC@3: 1, 2\nD: 1, 2\nE@1: 1, 2, 3, 4, 5, 6, 7, 8\n"
                   "me@home: 1\nIF [A] = 1 THEN [D] > 0;")
    assert done.stdout.startswith("A\tB\tC\tD\tE\tme@home\n")
    rows = rows_of(done)
    assert len(rows) == len(columns(rows, 0, 1, 2)) == len(columns(rows, 4)) == 8
    assert all(len(columns(rows, other, 3)) == 4 for other in range(3))
    assert "the order of 'A' is not used" in combine("A@1: 1\nB: 1\nC: 1\n{B, C} @ 2").stderr


def test_a_result_is_shown_only_where_it_is_determined(combine, tmp_path):
    model = 'A: a, b\nB: x, y\n$R: ok, bad\nIF [A] = "a" AND [B] = "x" THEN [$R] = "ok";'
    done = combine(model)
    assert sorted(rows_of(done)) == [("a", "x", "ok"), ("a", "y", "?"), ("b", "x", "?"),
                                     ("b", "y", "?")]
    (tmp_path / "rows").write_text(done.stdout)
    measured = combine(model, "--measure", "rows")
    assert "Missing: 0" in measured.stdout and measured.stderr == ""


def test_ordered_parameters_with_many_values_are_covered(tmp_path):
    values = ", ".join(map(str, range(24)))
    (tmp_path / "m").write_text(f"A: {values}\nB: {values}\nC: {values}\n[A] < [B]; [B] < [C];")
    lines = prestate("combine", tmp_path / "m", "--effort", 0).stdout.splitlines()[1:]
    rows = [tuple(map(int, line.split())) for line in lines]
    assert all(a < b < c for a, b, c in rows)
    assert {(a, c) for a, _, c in rows} == {(a, c) for c in range(24) for a in range(c - 1)}


def test_case_is_folded_beyond_ascii(combine):
    model = 'Été: élan, ß\nB: x, y\nIF [éTÉ] = "ÉLAN" THEN [B] = "x";\n[Été] <> "SS";'
    assert sorted(rows_of(combine(model))) == [("ß", "x"), ("ß", "y"), ("élan", "x")]
