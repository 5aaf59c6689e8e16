"""Random PICT models by difference against PICT: each program's rows are right by the other's
reading. SEEDS=N tries more."""
import itertools
import os
import random
import subprocess

import pytest
from driver import prestate, prestate_json

pytestmark = pytest.mark.skipif("PICT" not in os.environ, reason="PICT does not name the program")
TEXTS = ["red", "Green", "élan", "Ωmega", "blue sky", "straße", "b"]
RELATIONS = ["=", "<>", "<", "<=", ">", ">="]


def term(chance, parameters):
    name, values = chance.choice(list(parameters.items()))
    name = chance.choice([name, name.swapcase()])
    if values[0].isdigit():
        return f"[{name}] {chance.choice(RELATIONS)} {chance.choice(values)}"
    one, other = (chance.choice([text, text.swapcase()]) for text in chance.sample(values, 2))
    return chance.choice([f'[{name}] {chance.choice(RELATIONS)} "{one}"', f'[{name}] = "{one}"',
                          f'[{name}] IN {{"{one}", "{other}"}}', f'[{name}] LIKE "{one[0]}*"',
                          f'[{name}] NOT LIKE "?{one[1:]}"'])


def condition(chance, parameters):
    a, b, c = (term(chance, parameters) for _ in range(3))
    return chance.choice([a, a, f"{a} AND {b}", f"{a} OR {b} AND {c}", f"NOT ({a} OR {b})"])


def random_model(chance):
    """The text, and the values of each input."""
    inputs = {f"{letter}x": chance.sample(chance.choice([TEXTS, ["1", "2", "10", "25"]]),
                                          chance.choice([2, 3])) for letter in "AÉCDE"}
    orders = [""] * 2 + chance.choices(["", "@1", "@3", " @ 3"], k=3)
    lines = [f"{name}{order}: {', '.join(values)}"
             for (name, values), order in zip(inputs.items(), orders)]
    lines.append("$R: ok, bad, worse")
    for _ in range(chance.randrange(3)):
        lines.append(f"IF {condition(chance, inputs)} THEN {term(chance, inputs)};")
    for relation in chance.sample(['= "ok"', '<> "ok"', '<> "bad"'], chance.randrange(3)):
        lines.append(f"IF {condition(chance, inputs)} THEN [$R] {relation};")
    return "\n".join(lines) + "\n", inputs


def pict(*words):
    done = subprocess.run([os.environ["PICT"], *words], capture_output=True, text=True, timeout=60,
                          env={"LC_ALL": "C.UTF-8"})
    if done.returncode < 0:
        pytest.skip("PICT aborts on some models with mixed orders and constraints")
    return done.stdout if done.returncode == 0 else None


def rows_of(table):
    return {tuple(line.split("\t")) for line in table.splitlines()[1:]}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 60))))
def test_random_models(seed, tmp_path):
    text, inputs = random_model(random.Random(seed))
    model, exhaustive, table = tmp_path / "model", tmp_path / "exhaustive", tmp_path / "table"
    model.write_text(text)
    exhaustive.write_text(text.replace(" @ 3", "").replace("@3", "").replace("@1", ""))
    theirs = pict(model)
    ours = prestate("combine", model, "--effort", 1, expect=(0, 1))
    if theirs is None or ours.returncode == 1:
        assert theirs is None and ours.returncode == 1
        return
    assert ours.stdout.splitlines()[0] == theirs.splitlines()[0]
    valid = rows_of(pict(exhaustive, "/o:max"))
    assert valid == rows_of(prestate("combine", exhaustive, "/o:max", "--effort", 0).stdout)
    assert rows_of(ours.stdout) <= valid
    for a, b in itertools.combinations(range(len(inputs)), 2):
        if "@1" not in text.splitlines()[a] + text.splitlines()[b] and a < 2:
            assert ({(row[a], row[b]) for row in rows_of(ours.stdout)}
                    == {(row[a], row[b]) for row in valid})
    table.write_text(theirs)
    measured = prestate_json("combine", model, "--measure", table)
    assert measured["invalid_lines"] == [] and measured["missing"] == []
