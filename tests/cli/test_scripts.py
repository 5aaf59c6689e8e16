"""The JavaScript of imported charts: it means what it means to node, or it is opaque."""
import json
import os
import random
import re
import subprocess
from xml.sax.saxutils import escape, quoteattr

import pytest
from driver import prestate, prestate_json
from random_scripts import Script

SEEDS = int(os.environ.get("SEEDS", "3"))
SCRIPTS, STEPS = 25, 4


def chart(folder, body, data=""):
    (folder / "m.scxml").write_text(
        '<scxml xmlns="http://www.w3.org/2005/07/scxml" datamodel="ecmascript">'
        f"<datamodel>{data}</datamodel>{body}</scxml>")
    return folder / "m.scxml"


def on(event, cond=None, target=None, script=""):
    return ("<transition" + (f' event="{event}"' if event else "")
            + (f" cond={quoteattr(cond)}" if cond else "")
            + (f' target="{target}"' if target else "")
            + f"><script>{escape(script)}</script></transition>")


def ends_in(model, *calls):
    return prestate_json("simulate", model, *calls)["steps"][-1]["state"]["active"]


def statuses(model, *words):
    suite = prestate_json("generate", model, "--cover", "transitions", *words)
    return {target["name"]: target["status"] for target in suite["targets"]}


def node_values(declared, steps, paths):
    """After each step, the value of each path; null for undefined and NaN."""
    program = "".join(f"var {name} = {value or 'undefined'};" for name, value in declared.items())
    for guard, action, suffix in steps:
        shown = ", ".join(f"'{path}': {path}" for path in paths[suffix])
        program += (f"if ({guard}) {{ {action} }}\n"
                    f"console.log(JSON.stringify({{{shown}}}, (k, v) => v ?? null));\n")
    done = subprocess.run(["node"], input=program, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_scripts_agree_with_node(tmp_path, seed):
    scripts = [Script(random.Random(f"{seed} {i}"), f"_{i}_") for i in range(SCRIPTS)]
    declared = {name: value for s in scripts for name, value in s.declarations().items()}
    steps = [(s.pick("X", "B", "!X", "true", depth=3), s.statement() + s.statement(), s.suffix)
             for s in scripts for _ in range(STEPS)]
    model = chart(
        tmp_path,
        '<state id="s">' + on("never", script="".join(s.prelude() for s in scripts))
        + "".join(on(f"e{i}", guard, None, action) for i, (guard, action, _) in enumerate(steps))
        + "</state>",
        "".join(f'<data id="{name}"' + (f" expr={quoteattr(value)}/>" if value else "/>")
                for name, value in declared.items()))
    prestate("compile", model, "--to", "yaml", "-o", tmp_path)
    roomy = re.sub(r"-?\d+\.\.\d+", "-9999..9999", (tmp_path / "model.yaml").read_text())
    (tmp_path / "roomy.yaml").write_text(re.sub(r"max: \d+", "max: 300", roomy))
    calls = [f"e{i}" for i in range(len(steps))]
    ours = prestate_json("simulate", tmp_path / "roomy.yaml", *calls)
    paths = {s.suffix: [name for name in ours["initial"]["variables"] if s.suffix in name]
             for s in scripts}
    opaque, compared = set(), 0
    for step, values, (guard, action, suffix) in zip(ours["steps"],
                                                     node_values(declared, steps, paths), steps):
        if step.get("inputs"):
            opaque.add(suffix)
        if suffix not in opaque:
            compared += len(values)
            mine = {path: step["state"]["variables"][path] for path in values}
            assert json.dumps(mine) == json.dumps(values), (guard, action)
    assert compared > 3 * len(steps)


@pytest.mark.parametrize("cond, holds", [
    ("x == true", False), ("x - 1 == true", True), ("x - 1 === true", False),
    ("(x || 5) == 2", True), ("(x && 0) === false", False), ("u == 0", False), ("u == null", True),
    ("u === null", False), ("u < 1 || u >= 1", False), ("list[2] === undefined", True),
    ("list.length == 2 && list.includes(7)", True), ("o.n + o['n'] == 2", True),
])
def test_conditions(tmp_path, cond, holds):
    model = chart(
        tmp_path, f'<state id="a">{on("go", cond, "b")}{on("set", script="u = 1")}</state>'
        '<state id="b"/>',
        '<data id="x" expr="2"/><data id="u"/><data id="list" expr="[7, 8]"/>'
        '<data id="o">{"n": 1}</data>')
    step = prestate_json("simulate", model, "go")["steps"][0]
    assert step["state"]["active"] == ["b" if holds else "a"] and "inputs" not in step


@pytest.mark.parametrize("script, cond, untracked", [
    ("var b = a; b.push(1)", "a.length > 0", "a"), ("fill(a)", "a.length > 0", "a"),
    ("for (;;) a.push(1)", "a.length > 0", "a"), ("a.sort()", "a[0] > 0", "a"),
    ("x = a.push(1)", "a.length > 0", "a"), ("var p = o; p.n = 2", "o.n == 2", "o"),
    ("o[key] = 2", "o.n == 2", "o"), ("o.reset()", "o.n == 2", "o"), ("", "x = 1", "x"),
    ("", "x++ > 1", "x"), ("x = x > 1", "x == true", "x"), ("a.push(1)", "x", "a"),
])
def test_what_cannot_be_followed_is_noted_and_not_guessed(tmp_path, script, cond, untracked):
    model = chart(tmp_path, f'<state id="s">{on("do", script=script)}{on("go", cond)}</state>',
                  '<data id="x" expr="0"/><data id="a" expr="[]"/><data id="o" expr="{n: 1}"/>')
    done = prestate("simulate", "--json", model, "do", "go")
    assert re.search(f"'{untracked}' .* so it is not tracked", done.stderr)
    assert not any(name.startswith(untracked)
                   for name in json.loads(done.stdout)["initial"]["variables"])


def test_a_cart_is_filled_before_it_is_paid_for(tmp_path):
    model = chart(tmp_path, '<state id="shop">' + on("add", script="items.push(_event.data)")
                  + on("pay", "items.length > 1", "paid") + '</state><state id="paid"/>',
                  '<data id="items" expr="[]"/>')
    preamble = prestate_json("preamble", model, "--where", "paid")
    assert [step["operation"] for step in preamble["steps"]] == ["add", "add", "pay"]


def test_the_name_of_the_event_is_known(tmp_path):
    model = chart(tmp_path, f"""
        <state id="idle">{on("key", "_event.name != 'key.escape'", "typing")}</state>
        <state id="typing">
          <onentry><if cond="'key.enter' === _event.name"><raise event="sent"/></if></onentry>
          {on("sent", target="done")}
        </state><state id="done"/>""")
    assert ends_in(model, "key") == ["typing"]
    assert ends_in(model, "key.escape") == ["idle"]
    assert ends_in(model, "key.enter") == ["done"]


@pytest.mark.parametrize("conds, possible", [
    (["v < 10 && v > 90"], [False]), (["v > 4 && 5 > v"], [True]),
    (["v > 3", "v > 5"], [True, False]), (["v > 5", "v > 3"], [True, True]),
    (["v < 10", "v >= 5", "true"], [True, True, False]),
    (["v < 0", "v > 0", "v == 0", "true"], [True, True, True, False]),
    (["v == 'a' && v == 'b'", "v != 'a' && v != 'b'"], [False, True]),
    (["v < w && w < v", "v <= -0.5 && v > -1"], [False, True]),
    (["Math.random() < 0.1 && Math.random() > 0.9"], [True]),
])
def test_no_test_demands_impossible_inputs(tmp_path, conds, possible):
    model = chart(tmp_path, '<state id="s">'
                  + "".join(on("go", cond, f"t{i}") for i, cond in enumerate(conds)) + "</state>"
                  + "".join(f'<state id="t{i}"/>' for i in range(len(conds))))
    expected = {f"transition s-go-t{i}": "covered" if p else "unreachable"
                for i, p in enumerate(possible)}
    assert statuses(model) == expected
    for i, is_possible in enumerate(possible):
        prestate("compile", model, "--where", f"t{i}", "-o", tmp_path)
        prestate("plan", tmp_path / "domain.pddl", tmp_path / "problem.pddl",
                 expect=0 if is_possible else 1)
