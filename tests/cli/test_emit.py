"""generate --emit: the tests are compiled and run for real."""
import json
import re
import shutil

import pytest

from driver import MODELS, prestate, prestate_json
from emitted import RUNNERS, run_c, run_junit, run_pytest, server_command

C_EXAMPLES = {
    "hotel": ["booking.c"], "list": ["gap_list.c"], "atm": ["cash_machine.c"],
    "robot": ["controller.c"], "posix": [], "sqlite": [],
}
WORDS = ['say "hi"', "back\\slash\\", "*/ /* //", "größe \u202e 日本", "??/ \\u000a %s {x}",
         "line\nbreak", "null ", "'''", "<b>|`"]
HOSTILE = {
    "model": '1 "odd" */ model',
    "types": {"Word": WORDS},
    "variables": {"größe": {"type": "Word", "initial": WORDS[0]}},
    "operations": {
        name: {"params": {param: "Word"}, "ensures": {"größe": param}, "returns": "größe"}
        for name, param in [("class", "int"), ("Class", "self"), ('a "b" */ \\', "sut"),
                            ("日本", "ö"), ("observe", "static"), ("wait", "final")]},
    "goals": {'"""*/\\': "true"},
}
# What turns each skeleton into a system that keeps one word, and returns the one before.
FIRST = json.dumps(WORDS[0])
FILLINGS = {
    "c": ("*_adapter.c", [
        (r"int your_system;", "const char *word;"),
        (r"return calloc.*", lambda _: "Sut *sut = malloc(sizeof *sut); "
                                       f"sut->word = {FIRST}; return sut;"),
        (r"\(void\)sut, \(void\)seen;\n.*", 'has_variable(seen, "größe", text(sut->word));'),
        (r"\(void\)sut, \(void\)(\w+);\n +return not_adapted.*",
         r"Datum old = text(sut->word); sut->word = \1; return returning(old);")]),
    "pytest": ("*_adapter.py", [
        (r"super\(\).__init__\(\)", lambda found: f"{found[0]}; self.word = {FIRST}"),
        (r"(self, (\w+): str.*\n +)raise.*", r"\1old, self.word = self.word, \2; return old"),
        (r"raise NotImplementedError", 'return State({"größe": self.word})')]),
    "junit": ("*Adapter.java", [
        (r"extends Prestate.Adapter \{", lambda found: f"{found[0]} String word = {FIRST};"),
        (r"(\(String (\w+)\).*\n +)throw.*", r"\1String old = word; word = \2; return old;"),
        (r"throw new AssertionError.*",
         r'return new Prestate.State().variable("gr\\u00f6\\u00dfe", word);')]),
    "js": ("*_adapter.mjs", [
        (r"class Adapter \{", lambda found: f"{found[0]} word = {FIRST};"),
        (r"(\(\{ (\w+) \}\) \{\n +)throw.*",
         r"\1const old = this.word; this.word = \2; return old;"),
        (r"throw new Error.*", 'return { variables: { "größe": this.word } };')]),
}


def emit(model, language, folder, *flags):
    return prestate_json("generate", model, "--emit", language, "-o", folder, *flags)


def run_example(name, folder, *flags):
    suite = emit(MODELS / f"{name}.yaml", "c", folder, *flags)
    sources = [MODELS / name / file for file in [f"{name}_adapter.c", *C_EXAMPLES[name]]]
    done = run_c(folder, *sources, libraries=["-lsqlite3"] * (name == "sqlite"))
    assert done.returncode == 0, done.stdout
    assert f"[  PASSED  ] {len(suite['tests'])} test(s)" in done.stdout


@pytest.fixture
def hostile(tmp_path):
    (tmp_path / "hostile.yaml").write_text(json.dumps(HOSTILE, ensure_ascii=False))
    return tmp_path / "hostile.yaml"


@pytest.mark.parametrize("name", C_EXAMPLES)
def test_an_example_is_green_in_c(name, tmp_path):
    run_example(name, tmp_path)


@pytest.mark.parametrize("flags", [["--style", "tour", "--random", 1], ["--preamble", "mixed"],
                                   ["--preamble", "artificial"]])
def test_other_styles_are_green_in_c(flags, tmp_path):
    run_example("atm", tmp_path, *flags)
    prestate("run", MODELS / "atm.yaml", *flags, "--", tmp_path / "tests", "--serve")


@pytest.mark.parametrize("flags", [[], ["--style", "tour"], ["--preamble", "artificial"]])
def test_the_deque_is_green_in_pytest(flags, tmp_path):
    shutil.copy(MODELS / "deque/deque_adapter.py", tmp_path)
    suite = emit(MODELS / "deque.yaml", "pytest", tmp_path, *flags)
    assert run_pytest(tmp_path).stdout.splitlines()[-1].startswith(f"{len(suite['tests'])} passed")
    prestate("run", MODELS / "deque.yaml", *flags, "--",
             *server_command("pytest", tmp_path, "deque"))


def test_the_list_iterator_is_green_in_junit(tmp_path):
    shutil.copy(MODELS / "list-iterator/ListIteratorAdapter.java", tmp_path)
    # One refusal loses its code, so that refusals() must name it. The walk outgrows a method.
    model = (MODELS / "list-iterator.yaml").read_text()
    uncoded = re.sub(r"outside: .*\n +made:", "made:\n        requires: at <= len(items)", model)
    assert uncoded != model
    (tmp_path / "model.yaml").write_text(uncoded)
    adapter = tmp_path / "ListIteratorAdapter.java"
    adapter.write_text(adapter.read_text().replace("    Object next()", """
        List<Class<?>> refusals() { return List.of(IndexOutOfBoundsException.class); }
        Object next()"""))
    suite = emit(tmp_path / "model.yaml", "junit", tmp_path, "--random", 1, "--walk-length", 1000)
    done = run_junit(tmp_path)
    assert done.returncode == 0 and f" {len(suite['tests'])} tests successful" in done.stdout


def test_a_planted_fault_shows_test_step_expected_and_actual(tmp_path):
    emit(MODELS / "atm.yaml", "c", tmp_path, "--cover", "transitions")
    faulty = (MODELS / "atm/cash_machine.c").read_text().replace("balance += ", "balance = ")
    (tmp_path / "faulty.c").write_text(faulty)
    done = run_c(tmp_path, f"-I{MODELS}/atm", MODELS / "atm/atm_adapter.c", tmp_path / "faulty.c")
    assert done.returncode == 1
    assert re.search(r"Step 3.*call_deposit.*balance.*120.*20.*FAILED +\] test_transition_pay_in",
                     done.stdout, re.DOTALL), done.stdout


@pytest.mark.parametrize("language", RUNNERS)
def test_hostile_names_stay_text(language, hostile, tmp_path):
    emit(hostile, language, tmp_path, "--cover", "operations,goals,boundaries")
    pattern, fillings = FILLINGS[language]
    [adapter] = tmp_path.glob(pattern)
    code = adapter.read_text()
    for old, new in fillings:
        code, count = re.subn(old, new, code)
        assert count > 0, old
    adapter.write_text(code)
    done = RUNNERS[language](tmp_path)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("listed, code", [("ValueError,", 0), ("KeyError,", 1)])
def test_a_listed_exception_is_a_refusal_in_pytest(listed, code, tmp_path):
    model = "model: m\noperations: {f: {params: {n: 0..1}, requires: n > 0}}"
    (tmp_path / "m.yaml").write_text(model)
    emit(tmp_path / "m.yaml", "pytest", tmp_path, "--cover", "clauses")
    adapter = tmp_path / "m_adapter.py"
    adapter.write_text(adapter.read_text().replace("refusals = ()", f"refusals = ({listed})")
                       .replace("NotImplementedError", "ValueError", 1)
                       .replace("raise NotImplementedError", "return State()"))
    assert run_pytest(tmp_path).returncode == code


def test_hostile_names_in_markdown_and_json(hostile, tmp_path):
    suite = emit(hostile, "json", tmp_path)
    [file] = tmp_path.glob("*.json")
    assert json.loads(file.read_text())["tests"] == suite["tests"]
    assert {value for test in suite["tests"] for step in test["steps"]
            for value in step["args"].values()} == set(WORDS)
    emit(hostile, "markdown", tmp_path)
    [page] = tmp_path.glob("*.md")
    unescaped = re.sub(r"\\.", "", page.read_text())
    assert "<b>" not in unescaped and "`" not in unescaped
    assert {row.count("|") for row in unescaped.splitlines() if row.startswith("|")} == {4, 6}


@pytest.mark.parametrize("language", ["c", "pytest"])
def test_a_skeleton_builds_and_fails(language, tmp_path):
    emit(MODELS / "shop.yaml", language, tmp_path, "--cover", "operations")
    done = RUNNERS[language](tmp_path)
    assert done.returncode == 1 and re.search("still to be written|NotImplemented", done.stdout)


@pytest.mark.parametrize("language", RUNNERS)
def test_the_adapter_is_never_overwritten(language, tmp_path):
    emit(MODELS / "robot.yaml", language, tmp_path)
    [adapter] = tmp_path.glob(FILLINGS[language][0])
    adapter.write_text("mine")
    done = prestate("generate", MODELS / "robot.yaml", "--emit", language, "-o", tmp_path)
    assert adapter.read_text() == "mine" and f"kept  {adapter}" in done.stdout


def test_a_failed_run_leaves_the_files_as_they_were(tmp_path):
    emit(MODELS / "robot.yaml", "c", tmp_path / "out")
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    (tmp_path / "robot.yaml").write_text("model: robot\noperatons: {}\n")
    prestate("generate", tmp_path / "robot.yaml", "--emit", "c", "-o", tmp_path / "out", expect=2)
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def test_check_tells_whether_the_files_are_up_to_date(tmp_path):
    words = ["generate", MODELS / "list.yaml", "--emit", "js", "-o", tmp_path]
    assert "list.test.mjs" in prestate(*words, "--check", expect=1).stdout
    assert not list(tmp_path.iterdir())
    prestate(*words)
    (tmp_path / "list_adapter.mjs").write_text("mine")
    tests = tmp_path / "list.test.mjs"
    tests.write_bytes(tests.read_bytes().replace(b"\n", b"\r\n"))
    assert prestate_json(*words, "--check")["outdated"] == []
    assert prestate_json(*words, "--check", "--random", 1, expect=1)["outdated"] == [str(tests)]
