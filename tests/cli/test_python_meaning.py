"""Seeded random expressions have the values that Python gives them, and fault where it raises.
SEEDS=N in the environment tries more."""
import ast
import json
import os
import random
import re
from types import SimpleNamespace

import pytest

from driver import prestate, prestate_json

TEXTS = ["", "a", "ab", "Ba", " a ", "a,b", ",", "007", "-1", " +1_0\n", "1__0", "\u0663",
         "\u00df", "\u0130", "A\u03a3", "e\u0301", "\u00a0x\x1f", "\U0001F600a", "it's", "\\",
         "9223372036854775808"]
NUMBERS = [0, 1, 2, 3, -1, -2, 7, 63, 64, 255, 2**31, 2**53 + 1, 2**62, 2**63 - 1, -2**63]

# I an integer, B a truth value, T text, L a list of integers, W of texts, S a set, M a map,
# R a record. The first choice of each ends the recursion.
GRAMMAR = {
    "I": ["#", "(I + I)", "(I - I)", "(I * I)", "(I // I)", "(I % I)", "(-I)", "(~I)", "abs(I)",
          "(I & I)", "(I | I)", "(I ^ I)", "(I << #)", "(I >> I)", "# + # * # & ~# | # ^ # >> 1",
          "0xFF", "min(I, I)", "max(I, I, I)", "len(T)", "len(L)", "len(S)", "len(M)", "int(T)",
          "int(str(I))", "L[I]", "L.index(I)", "L.count(I)", "M[T]", "M.get(T, I)", "R.n",
          "sum(x % 5 for x in S)", "max(L)", "(I if B else I)"],
    "B": ["(# < #)", "(I == I)", "(I <= I < I)", "(not B)", "(B and B)", "(B or B)", "(T == T)",
          "(T + T in T)", "(T.strip() < T)", "(T.lower() >= T)", "T.startswith(T)", "T.endswith(T)",
          "matches(T, '[a-z]*|-?[0-9]+')", "(I in L)", "(I not in S)", "(T in M)", "(S <= S)",
          "(S < S)", "(S >= S)", "(S > S)", "(S == S)", "(M == M)", "(R != R)", "(L == L)",
          "any(k.startswith(T) for k in M)", "all(x > I for x in L)"],
    "T": ["t", "$", "(T + T)", "T[I]", "T[I:]", "T[:I]", "T[I:I]", "T.lower()", "T.upper()",
          "T.strip()", "str(I)", "T.replace(T, T)", "T.join(W)", "R.s", "W[I]"],
    "L": ["[#, #]", "l", "(L + L)", "L[I:I]", "sorted(L)", "sorted(S)", "list(reversed(L))",
          "list(M.values())", "[x // 2 for x in L if x > I]", "[len(w) for w in W]",
          "[x ^ y for x in L for y in sorted(S) if x != y]", "list(x for x in L)",
          "[r.n for r in sorted([R, R, R], by=s)]"],
    "W": ["[t, $]", "T.split(T)", "sorted(W)", "sorted(M.keys())", "[k for k in M]"],
    "S": ["set(#, #)", "set(I, I, I)", "set(L)", "(S | S)", "(S & S)", "(S - S)", "(S ^ S)",
          "set(x % 3 for x in L)", "(S - set())"],
    "M": ["m", "put(M, T, I)", "drop(M, T)", "put(map(), T, I)"],
    "R": ["record(n=#, s=t)", "record(s=T, n=I)"],
}
STATE = {"t": "Ab ", "l": [3, -1, 3], "m": {"": 5, "a": 1, "ab": -2}}
HEAD = """variables:
  t: {type: string, initial: "'Ab '"}
  l: {type: {seq: int}, initial: [3, -1, 3]}
  m: {type: {map: [string, int]}, initial: {a: 1, "": 5, ab: -2}}
operations:
"""


def expression(rng, kind, depth):
    def part(match):
        if match[0] == "#":
            return f"({rng.choice(NUMBERS[:rng.choice([7, 7, None])])})"
        if match[0] == "$":
            return f"({ascii(rng.choice(TEXTS))} + '')"
        return expression(rng, match[0], depth - 1)
    choices = GRAMMAR[kind] if depth > 0 else GRAMMAR[kind][:1 + (kind in "TL")]
    return re.sub(r"[#$]|\b[IBTLWSMR]\b", part, rng.choice(choices))


def within_64_bits(value):
    if isinstance(value, int) and not -2**63 <= value < 2**63:
        raise OverflowError
    return value


def shifted(number, places):
    return within_64_bits(number << min(places, 64))


class Bounded(ast.NodeTransformer):
    """Makes every result pass through within_64_bits, and `by=s` name a field."""
    def visit(self, node):
        if isinstance(node, ast.keyword) and node.arg == "by":
            return ast.keyword("key", ast.parse("lambda r: r.s", mode="eval").body)
        node = self.generic_visit(node)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.LShift):
            return ast.Call(ast.Name("shifted", ast.Load()), [node.left, node.right], [])
        if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Call)):
            return ast.Call(ast.Name("within_64_bits", ast.Load()), [node], [])
        return node


NAMES = {
    **STATE, "within_64_bits": within_64_bits, "shifted": shifted, "record": SimpleNamespace,
    "map": dict, "set": lambda *items: set(items[0] if len(items) == 1 else items),
    "put": lambda m, k, v: dict(sorted({**m, k: v}.items())),
    "drop": lambda m, k: {key: v for key, v in m.items() if key != k},
    "matches": lambda s, pattern: re.fullmatch(pattern, s) is not None,
}


def python_value(text):
    """As it would stand in JSON; None for an exception."""
    tree = ast.fix_missing_locations(Bounded().visit(ast.parse(text, mode="eval")))
    try:
        value = eval(compile(tree, "expression", "eval"), dict(NAMES))
    except (ArithmeticError, LookupError, ValueError):
        return None
    if isinstance(value, SimpleNamespace):
        return vars(value)
    return sorted(value) if isinstance(value, set) else value


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
def test_random_expressions(tmp_path, seed):
    rng = random.Random(seed)
    texts = [expression(rng, rng.choice("IIBBTTLWSMR"), rng.randint(1, 3)) for _ in range(600)]
    values = [python_value(text) for text in texts]
    sound = [i for i, value in enumerate(values) if value is not None]
    faulty = [i for i, value in enumerate(values) if value is None]
    assert len(sound) > 400 and len(faulty) > 20

    def model(chosen):
        path = tmp_path / "model.yaml"
        path.write_text(HEAD + "".join(f"  e{i}: {{returns: {json.dumps(texts[i])}}}\n"
                                       for i in chosen))
        return path
    steps = prestate_json("simulate", model(sound), *(f"e{i}" for i in sound))["steps"]
    assert len(steps) == len(sound)
    for i, step in zip(sound, steps):
        ours, theirs = (json.dumps(value, sort_keys=True) for value in (step["result"], values[i]))
        assert ours == theirs, texts[i]
    report = prestate("check", model(faulty[:15]), expect=1)
    lines = {int(line) for line in re.findall(r"model.yaml:(\d+):\d+: error", report.stdout)}
    first = HEAD.count("\n") + 1
    assert lines == set(range(first, first + 15)), report.stdout
