"""The limits of docs/limits.md from both sides, under caps on memory and processor time.

Cases that take seconds or gigabytes run only in `make test-limits`."""
import json
import os
import re
import resource
from dataclasses import dataclass

import pytest
from driver import ROOT, SANITIZED, prestate
from web import serving
from xmi_files import arrow, machine, region, start, state, uml_text

IS_THOROUGH = "ALL_LIMITS" in os.environ
MEGABYTES = 3500 if IS_THOROUGH else 1000
CPU_SECONDS = 120 if IS_THOROUGH or SANITIZED else 20
heavy = pytest.mark.skipif(not IS_THOROUGH, reason="make test-limits runs it")


@dataclass
class Limit:
    value: int
    make: callable  # from a size to the command's words and its files
    message: str  # shown beyond the limit, and not at it
    beyond: tuple = (2,)  # exit codes
    within: tuple = (0,)
    far: int = 0  # a size that would do harm if it were tried; by default a hundred times the value
    is_heavy: bool = False


def set_caps():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))


def run_capped(folder, words, files, expect):
    """A file is its text, or its size."""
    for name, content in files.items():
        with open(folder / name, "w") as file:
            file.truncate(content) if isinstance(content, int) else file.write(content)
    done = prestate(*words.split(), "-j1", cwd=folder, expect=expect, preexec_fn=set_caps)
    return done.stdout + done.stderr


def each(pattern, count, separator=" "):
    return separator.join(pattern.format(n=n, next=n + 1) for n in range(count))


def model(text, words="simulate m"):
    return words, {"m": "model: m\n" + text + "\n"}


def guard(condition, words="simulate m go", more=""):
    return model("variables: {x: {type: 0..1, initial: 0}}\n"
                 f"operations: {{go: {{requires: '{condition}'}}}}\n{more}", words)


def aliases(nodes):
    """In a value that is no model, so that only the YAML is read."""
    thousands, ones = divmod(nodes, 1000)
    return "simulate m", {"m": f"[&one x, &many [{'x,' * 999}], {'*many, ' * thousands}"
                               f"{'*one, ' * ones}]"}


def doubling(parts):
    """Lets that each use the one before twice."""
    count = parts.bit_length() - 3
    lets = each("l{next}: l{n} + l{n}", count, ", ")
    return model("variables: {x: {type: 0..1, initial: 0}}\n"
                 f"operations: {{go: {{let: {{l0: x, {lets}}}, requires: l{count} == 0}}}}")


def product(rows, columns):
    return model(f"variables: {{x: {{type: 1..{rows}, initial: 1}},"
                 f" y: {{type: 1..{columns}, initial: 1}}}}\noperations:\n"
                 "  up: {ensures: {x: x + 1}}\n  on: {ensures: {y: y + 1}}\n"
                 "  go: {requires: x % y == 7}", "compile m -o out")


def statements(count):
    """Each reads what the one before has written."""
    return model("variables: {x: {type: 0..1, initial: 0}}\noperations: {go: {}}\n"
                 "machine:\n  states: {A: {}}\n  transitions:\n"
                 f"    t: {{from: A, event: go, do: [{'{set: {x: 1 - x}}, ' * count}]}}",
                 "compile m -o out")


def statechart(inside, words="simulate m"):
    return words, {"m": f"<scxml>{inside}</scxml>"}


def counting_loop(steps):
    return model(f"variables: {{x: {{type: 0..{steps}, initial: 0}}}}\nmachine:\n"
                 "  states: {A: {}}\n  transitions:\n"
                 f"    t: {{from: A, when: x < {steps}, ensures: {{x: x + 1}}}}")


def deferring(count):
    return model("operations: {e: {}}\nmachine: {states: {A: {defer: [e]}}}",
                 "simulate m" + " e" * count)


def uml_guard(text):
    return "simulate m", {"m": uml_text(machine("M", region(
        start("A", "x = 0"), state("A"), arrow("A", "A", "go", guard=text))))}


def wide_sum(nodes):
    """Balanced, so that it is not deep."""
    def total(count):
        return "x" if count == 1 else f"({total(count // 2)}+{total(count - count // 2)})"
    return uml_guard("-" * (1 - nodes % 2) + total((nodes - 1) // 2) + " > 0")


def task(domain, init="", goal="(p)", words="validate d p plan", objects="", plan="(a)"):
    return words, {
        "d": f"(define (domain d) (:predicates (p) (q ?a ?b)) {domain})", "plan": plan,
        "p": f"(define (problem p) (:domain d) (:objects {objects}) (:init {init}) (:goal {goal}))"}


def derived_chain(count):
    words, files = task("(:action a :effect (p))" + each("(:derived (d{n}) (d{next}))", count - 1)
                        + f"(:derived (d{count - 1}) (p))", goal="(d0)")
    return words, files | {"d": files["d"].replace("(p)", "(p) " + each("(d{n})", count), 1)}


def pict(text, options=""):
    return f"combine m --effort 0 {options}", {"m": text}


def campaign(more="", values="0..1", template=""):
    _, files = task("(:action a :effect (p))", init=template)
    return "campaign m --show baseline", files | {
        "m": f"campaign: c\ndomain: d\nproblem: p\nsuites: []\nparameters: {{n: {values}}}\n{more}"}


def bench(planner=None, **top):
    """The planner that is picked has no instance, so nothing is run."""
    return "bench m --planner a --problem other", {"m": json.dumps({
        "planners": [{"name": "a", "type": "t", "command": "true", **(planner or {})}],
        "problems": [{"name": "p", "sizes": [{"name": "s", "t": {"n": {"text": "1"}}}]}], **top})}


def trace(text, lines):
    return "replay m t", {"m": text, "t": "".join(line + "\n" for line in lines)}


def rolls(states):
    """Each pair of what the two calls choose is a state."""
    return trace("variables: {n: {type: int, initial: 0, hidden: true}}\noperations:\n"
                 f"  a: {{chooses: {{k: 1..{(states + 99) // 100}}}, ensures: {{n: k}}}}\n"
                 "  b: {chooses: {k: 0..99}, ensures: {n: 100 * n + k}}",
                 ['{"operation": "a"}', '{"operation": "b"}'])


def spins(states):
    """The system counts unseen; the last state is the one after the call."""
    return trace("variables: {n: {type: int, initial: 2, hidden: true}}\noperations:\n"
                 "  look: {returns: n}\n  spin: {by: system, hidden: true, within: 0ms, "
                 f"requires: n < {states}, ensures: {{n: n + 1}}}}",
                 [f'{{"operation": "look", "at": 0, "result": {states}}}'])


def api(paths, more=None, **top):
    return "init openapi m", {"m": json.dumps({"openapi": "3.0.3", "paths": paths, **top}),
                              **(more or {})}


def api_of_flag(schema, more=None, before=(), **top):
    """The model has a `bool` only if the flag at the end of the schema was found."""
    properties = {**{f"p{n}": other for n, other in enumerate(before)}, "x": schema}
    content = {"content": {"application/json": {"schema": {"properties": properties}}}}
    return api({"/a": {"post": {"requestBody": content}}, "/a/{id}": {"get": {}}}, more, **top)


def files_of_api(count):
    """With the main one. All but the last are read for the sake of a path."""
    words, files = api_of_flag({"$ref": "last"}, {"last": '{"type": "boolean"}'})
    main = json.loads(files["m"])
    main["paths"] |= {f"/f{n}": {"$ref": f"f{n}"} for n in range(count - 2)}
    return words, files | {f"f{n}": "{}" for n in range(count - 2)} | {"m": json.dumps(main)}


def references(count):
    chain = {f"r{n}": {"$ref": f"#/components/r{n + 1}"} for n in range(count - 1)}
    return api_of_flag({"$ref": "#/components/r0"},
                       components={**chain, f"r{count - 1}": {"type": "boolean"}})


def nested_flag(depth):
    return {"properties": {"x": nested_flag(depth - 1)}} if depth > 1 else {"type": "boolean"}


LIMITS = {
    "file": Limit(512, lambda n: ("simulate m", {"m": n << 20}), "limit of 512 MB", within=(2,),
                  is_heavy=True),
    "yaml-depth": Limit(200, lambda n: ("simulate m", {"m": "[" * n + "]" * n}),
                        "more than 200 levels", within=(2,), far=10**6),
    "yaml-aliases": Limit(10**6, aliases, "aliases expand", within=(2,)),
    "xml-depth": Limit(200, lambda n: statechart("<state>" * (n - 1) + "</state>" * (n - 1)),
                       "more than 200 deep", far=10**5),
    "json-depth": Limit(2048, lambda n: (
        "simulate m", {"m": '{"models": [], "x": ' + "[" * (n - 1) + "]" * (n - 1) + "}"}),
        "depth", within=(2,)),
    "expression-depth": Limit(200, lambda n: guard("x" + " + x" * (n - 3) + " == 0"),
                              "more than 200"),
    "expression-size": Limit(2**20 - 1, doubling, "more than 1000000 parts", far=2**60),
    "definitions": Limit(100, lambda n: model(
        f"types: {{{each('T{n}: T{next}', n - 1, ', ')}, T{n - 1}: 0..1}}"), "more than 100 deep"),
    "samples": Limit(10**6, lambda n: model(
        f"operations: {{go: {{params: {{a: {{range: 1..{n}, samples: all}}}}}}}}"),
        "more than 1000000 values", far=10**12),
    "sequence": Limit(10000, lambda n: model(f"types: {{S: {{seq: bool, max: {n}}}}}"),
                      "from 0 to 10000"),
    "class-max": Limit(100000, lambda n: model(f"classes: {{C: {{max: {n}}}}}"),
                       "from 0 to 100000"),
    "state-size": Limit(10**6, lambda n: model(
        f"variables: {{x: {{params: {{i: 1..{n}}}, type: bool, initial: false, hidden: true}}}}"),
        "limit of 1000000 values", far=10**12),
    "cost": Limit(10**9, lambda n: model(f"operations: {{go: {{cost: {n}}}}}"),
                  "from 0 to 1000000000"),
    "comprehension": Limit(10**6, lambda n: guard("any(i > x for i in T)",
                                                  more=f"types: {{T: 1..{n}}}"),
                           "more than 1000000 values to go", far=10**12),
    "microsteps": Limit(100000, counting_loop, "not stable after", beyond=(1,), far=10**12),
    "raised": Limit(8, lambda n: statechart(
        "<state><onentry>" + '<raise event="e"/>' * n
        + '</onentry><transition event="e"/></state>'),
        "more than 8 raised", beyond=(1,)),
    "deferred": Limit(3, deferring, "more than 3 deferred"),
    "imported-depth": Limit(60, lambda n: uml_guard("x" + "+x" * (n - 2) + " > 0"), "opaque",
                            beyond=(0,)),
    "imported-size": Limit(20000, wide_sum, "opaque", beyond=(0,), far=50000),
    "arguments": Limit(2 * 10**6, lambda n: model(
        f"operations: {{go: {{params: {{a: {{range: 1..{(n + 1999) // 2000}, samples: all}},"
        " b: {range: 1..2000, samples: all}}}}", "compile m -o out"), "combinations of arguments"),
    "values": Limit(250000, lambda n: model(
        f"variables: {{x: {{type: 0..{n}, initial: 0}}}}\n"
        "operations: {go: {ensures: {x: x + 1}}}", "compile m -o out"), "too large to compile",
        far=10**12, is_heavy=True),
    "sum": Limit(1000, lambda n: model(
        f"variables: {{x: {{params: {{i: T}}, type: 0..1, initial: 0}}}}\ntypes: {{T: 1..{n}}}\n"
        "operations: {go: {requires: sum(x(i) for i in T) == 0}}", "compile m -o out"),
        "the limit is 1000"),
    "table": Limit(2 * 10**6, lambda n: product(2000, (n + 1999) // 2000), "too large to compile"),
    "formula-depth": Limit(1499, statements, "more than 3000 levels", far=20000),
    "enabled-calls": Limit(10**6, lambda n: model(
        f"operations: {{go: {{params: {{a: {{range: 1..{(n + 999) // 1000}, samples: all}},"
        " b: {range: 1..1000, samples: all}}}}", "check m --effort 20"), "work limit", beyond=(0,),
        far=2 * 10**6, is_heavy=True),
    "pddl-depth": Limit(500, lambda n: task("(:action a :effect (p))",
                                            goal="(and " * (n - 3) + "(p)" + ")" * (n - 3)),
                        "more than 500 deep", far=10**6),
    "pddl-variables": Limit(1000, lambda n: task(
        "(:action a :effect (p))", goal=f"(forall ({each('?v{n}', n)}) (p))"),
        "more than 1000 variables"),
    "pddl-derived": Limit(1000, derived_chain, "more than 1000 deep", far=20000),
    "pddl-cost": Limit(10**15, lambda n: task(
        f"(:functions (total-cost)) (:action a :effect (and (p) (increase (total-cost) {n})))"),
        "above the limit", far=10**30),
    "pict-values": Limit(65536, lambda n: pict(f"A: {each('{n}', n, ',')}", "--strength 1"),
                         "more than 65536 values", far=10**6, is_heavy=True),
    "pict-depth": Limit(200, lambda n: pict("A: 1, 2\nB: 1, 2\n" + "(" * n + "[A] = 1" + ")" * n
                                            + ";"), "more than 200 deep"),
    "campaign-range": Limit(10000, lambda n: campaign(values=f"1..{n}"), "at most 10000",
                            far=10**12),
    "campaign-depth": Limit(200, lambda n: campaign("define: {d: n" + " + n" * n + "}"),
                            "more than 200 levels deep"),
    "template-depth": Limit(50, lambda n: campaign(
        template="{% if n == 0 %}" * n + "{% endif %}" * n), "more than 50 deep"),
    "template-size": Limit(63, lambda n: campaign(
        template=f"{{% for i in 1..{n * 16} %}}" + " " * 65535 + "\n{% endfor %}"),
        "more than 64 MB", far=600, is_heavy=True),
    "combinations": Limit(14142, lambda n: pict(f"A: {each('{n}', n, ',')}\nB: <A>",
                                                "--time-limit 2"),
                          "more than 200000000 combinations", within=(0, 3), far=60000,
                          is_heavy=True),
    "bench-runs": Limit(10**6, lambda n: bench(runs=n), "1000000", within=(2,)),
    "bench-figures": Limit(100, lambda n: bench({"figures": {f"f{k}": "(x)" for k in range(n)}}),
                           "at most 100 figures", within=(2,)),
    "string": Limit(10**6, lambda n: model(f"types: {{S: {{string: '.*', max: {n}}}}}"),
                    "from 0 to 1000000"),
    "duration": Limit(2**48, lambda n: model(
        f"machine: {{states: {{A: {{}}}}, transitions: {{t: {{from: A, after: {n}, to: A}}}}}}"),
        "takes a duration"),
    "outcomes": Limit(10000, lambda n: model(
        f"operations: {{go: {{chooses: {{k: {{range: 1..{n}, samples: all}}}}}}}}",
        "simulate m go"), "more than 10000", is_heavy=True),
    "own-steps": Limit(50000, lambda n: model(
        "machine: {states: {A: {}}, transitions: {t: {from: A, after: 1, to: A}}}",
        f"simulate m wait({n})"), "too many steps", is_heavy=True),
    "closure": Limit(12, lambda n: model(
        f"classes: {{C: {{max: {n}, links: {{up: C}}}}}}\noperations:\n"
        "  new: {post: {c:C: {}}}\n"
        "  go: {params: {c: C}, requires: 'c in closure(c, up)'}", "compile m -o out"),
        "the limit is 12", far=40),
    "clients": Limit(64, lambda n: model("", f"run m --clients {n} -- true"), "to 64"),
    "diagram-depth": Limit(40, lambda n: ("simulate m", {
        "m": "stateDiagram\n" + each("state S{n} {{\n", n - 1, "") + "A\n" + "}\n" * (n - 1)}),
        "more than 40"),
    "trace-line": Limit(16 << 20, lambda n: trace("operations: {go: {}}",
                                                  ['{"operation": "go"}'.ljust(n)]),
                        "limit of 16 MB", far=20 << 20),
    "trace-states": Limit(10000, rolls, "too many states", beyond=(3,), far=25600),
    "passage": Limit(200000, spins, "too many states", beyond=(3,), is_heavy=True),
    "trace-objects": Limit(4096, lambda n: trace(
        "classes: {C: {hidden: true}}\noperations: {new: {post: {c:C: {}}}}",
        ['{"operation": "new"}'] * n), "unknown", beyond=(3,), far=5000, is_heavy=True),
    "endpoints": Limit(5000, lambda n: api({f"/p{k}": {"get": {}} for k in range(n)}),
                       "more than 5000 endpoints", far=20000),
}
each_limit = pytest.mark.parametrize("limit", [
    pytest.param(limit, id=name, marks=[heavy] * limit.is_heavy) for name, limit in LIMITS.items()])


@each_limit
def test_input_at_a_limit_is_taken(limit, tmp_path):
    assert limit.message not in run_capped(tmp_path, *limit.make(limit.value), limit.within)


@each_limit
def test_input_beyond_it_is_not(limit, tmp_path):
    for size in limit.value + 1, limit.far or 100 * limit.value:
        assert limit.message in run_capped(tmp_path, *limit.make(size), limit.beyond)


@pytest.mark.parametrize("make, most", [
    (references, 100), (files_of_api, 1000), (lambda n: api_of_flag(nested_flag(n)), 4),
    (lambda n: api_of_flag(nested_flag(1), before=[{"const": 1}] * (n - 1)), 200)],
    ids=["references", "files", "nesting", "parts"])
def test_a_schema_is_followed_only_so_far(make, most, tmp_path):
    assert "bool" in run_capped(tmp_path, *make(most), 0)
    assert "bool" not in run_capped(tmp_path, *make(most + 1), 0)


def die(sides, is_hidden):
    return (f"variables: {{x: {{type: 1..{sides}, initial: 1, hidden: {is_hidden}}}}}\n"
            f"operations: {{roll: {{chooses: {{v: 1..{sides}}}, ensures: {{x: v}}}}}}")


def ticks(count):
    return (f"variables: {{left: {{type: 0..{count}, initial: 0, hidden: true}}}}\noperations:\n"
            f"  go: {{requires: left == 0, ensures: {{left: {count}}}}}\n"
            "  tick: {by: system, within: 0ms, requires: left > 0, ensures: {left: left - 1}}")


def two_rolls(steps):
    """The second is tried from each of the 50 states that the first may leave."""
    return ("variables: {x: {type: 0..50, initial: 0, hidden: true}}\noperations:\n"
            "  roll: {chooses: {v: 1..50}, ensures: {x: v}}\n"
            f"  again: {{requires: x > 0, chooses: {{v: 1..{steps // 50}}},"
            " ensures: {x: 0 if v > 0 else 1}}")


@pytest.mark.parametrize("make, within, beyond", [
    (lambda n: die(n, "false"), 32, 33), (lambda n: die(n, "true"), 64, 65), (ticks, 199, 200),
    (two_rolls, 12500, 20000)], ids=["ways", "states", "outputs", "steps"])
def test_an_emitted_test_lists_only_so_much(make, within, beyond, tmp_path):
    for size in within, beyond:
        run_capped(tmp_path, *model(make(size), "generate m --cover operations --emit pytest -o ."),
                   0)
        assert ("unsure()" in (tmp_path / "test_m.py").read_text()) == (size == beyond)


@pytest.mark.parametrize("more, code", [(0, 0), (1, 1)])
@heavy
def test_a_reply_has_a_largest_size(more, code, tmp_path):
    size = (16 << 20) + more
    words, files = model("operations: {go: {request: GET /}}",
                         "run m --cover operations --reply-limit 60 --no-shrink")
    with serving(lambda request: (200, b" " * size)) as url:
        said = run_capped(tmp_path, f"{words} --url {url}", files, code)
    assert ("longer than 16777216 bytes" in said) == bool(more)
    (tmp_path / "reply").write_text('{"ok": true, "state": {}}'.ljust(size) + "\n")
    done = prestate(*words.split(), "--", "sh", "-c", "while read -r _; do cat reply; done",
                    cwd=tmp_path, expect=code, preexec_fn=set_caps)
    assert ("longer than 16777216 bytes" in done.stdout) == bool(more)


def run_task(folder, words, domain, objects, goal, expect):
    words, files = task(domain, objects=each("o{n}", objects), goal=goal, words=words)
    return run_capped(folder, words, files, expect)


GROUNDED = "(:action a :parameters (?a ?b ?c ?d) :effect (and (q ?a ?b) (not (q ?c ?d))))"


def test_grounding_ends_in_good_order_at_the_memory_limit(tmp_path):
    words = "ground d p --memory-limit 30"
    assert "10000 operators" in run_task(tmp_path, words, GROUNDED, 10, "(q o0 o1)", 0)
    assert "gave up at the memory limit" in run_task(tmp_path, words, GROUNDED, 999, "(q o0 o1)", 3)


@heavy
def test_grounding_ends_at_its_own_limit_however_much_memory_there_is(tmp_path):
    assert "gave up at the limit on ground actions" in run_task(
        tmp_path, "ground d p --memory-limit 100000", GROUNDED, 999, "(q o0 o1)", 3)


@pytest.mark.parametrize("switches, code, said", [(8, 0, "cost = 8"), (60, 3, "the memory limit")])
def test_so_does_a_search(switches, code, said, tmp_path):
    """Each switch has an action of its own, so that no two are alike."""
    flips = each("(:action a{n} :effect (q o{n} o{n}))", switches)
    words, files = task(f"(:constants {each('o{n}', switches)}) {flips}",
                        goal=f"(and {each('(q o{n} o{n})', switches)})",
                        words="plan d p --search astar --heuristic blind --memory-limit 20")
    assert said in run_capped(tmp_path, words, files, code)


@pytest.mark.parametrize("size, said", [(64 << 20, "solved"), ((64 << 20) + 1, "cannot be read")])
@heavy
def test_a_planner_s_plan_has_a_largest_size(size, said, tmp_path):
    _, files = task("(:action a :effect (p))", plan="(a)\n;".ljust(size))
    planner = {"name": "a", "command": f"cp {tmp_path}/plan {{plan}} -S {{domain}} -S {{problem}}"}
    sizes = [{"name": "s", "pddl": {"domain": "d", "problem": "p"}}]
    files["m"] = json.dumps({"planners": [planner], "problems": [{"name": "p", "sizes": sizes}]})
    assert said in run_capped(tmp_path, "bench m --json", files, (0, 1))


@pytest.mark.parametrize("depth, is_found", [(6, True), (7, False)])
def test_a_benchmark_looks_only_so_deep_into_folders(depth, is_found, tmp_path):
    _, files = task("(:action a :effect (p))")
    for name, levels in ("near", 1), ("far", depth):
        folder = tmp_path.joinpath("all", *[name] * levels)
        folder.mkdir(parents=True)
        (folder / "domain.pddl").write_text(files["d"])
        (folder / "one.pddl").write_text(files["p"])
    definition = "planners: [{name: a, command: 'builtin:fast'}]\nproblems: [{folder: all}]"
    said = run_capped(tmp_path, "bench m", {"m": definition}, 0)
    assert ("2 runs performed" in said, "more than 6 deep" in said) == (is_found, not is_found)


def test_the_manual_gives_the_values_of_the_sources():
    sources = "".join(path.read_text() for path in ROOT.glob("*/**/*.[ch]")
                      if path.relative_to(ROOT).parts[0] != "build")
    rows = re.findall(r"\| ([\d,]+)(?: MB)? [|(] ?`(\w+)`", (ROOT / "docs/limits.md").read_text())
    assert len(rows) > 30
    for value, name in rows:
        assert f"{name} = {value.replace(',', '')}" in sources


@pytest.mark.parametrize("count", [50, 51, 5000])
def test_only_so_many_messages_show_their_line(count, tmp_path):
    warned = run_capped(tmp_path, *statechart("<state><invoke/></state>" * count), 0)
    assert (warned.count("warning:"), warned.count("    1 | ")) == (count, 50)
    failed = run_capped(tmp_path, *statechart('<state initial="lost"/>' * count), 2)
    assert failed.count("no state has the id") == 50
