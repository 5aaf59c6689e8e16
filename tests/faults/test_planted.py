"""Models of others' software: each suite is green, and red for each fault in its model."""
import re
import shutil

from driver import MODELS, prestate
from emitted import run_c, run_junit, run_pytest

SQLITE_FAULTS = [
    ("committed if inTransaction else to", "to"),
    ("committed if inTransaction else to", "committed if begun else to"),
    ("requires: not inTransaction", "requires: not begun"),
    ("rindex(names, name)\n      commits", "index(names, name)\n      commits"),
    ("rindex(names, name)\n    ensures", "index(names, name)\n    ensures"),
    ("at == 0 and not begun", "at == 0"),
    ("names[:at + 1]\n      saved: saved[:at + 1]", "names[:at]\n      saved: saved[:at]"),
    ("      value: committed\n", ""),
    ("saved + list(value)", "saved + list(committed)"),
    ("commit:\n    requires: inTransaction", "commit:\n    requires: begun"),
]
DEQUE_FAULTS = [
    ("items[1:] if len(items) == 3", "items[:2] if len(items) == 3"),
    ("list(item) + items[:2]", "list(item) + items[-2:]"),
    ("(items + more)[-3:]", "(items + more)[:3]"),
    ("len(items) == 3, error: IndexError", "len(items) == 3, error: ValueError"),
    ("items[:at] + list(item) + items[at:]", "items[:abs(at)] + list(item) + items[abs(at):]"),
    ("returns: items[-1]", "returns: items[0]"),
    ("items: items[1:]\n", "items: items[:-1]\n"),
    ("first: index(items, item)", "first: rindex(items, item)"),
    ("-steps % len(items)", "steps % len(items)"),
    ("sum(1 for x in items if x == item)", "1 if item in items else 0"),
]
LIST_ITERATOR_FAULTS = [
    ("nextIndex + 1, last: nextIndex}", "nextIndex + 1, last: 0}"),
    ("nextIndex - 1, last: nextIndex - 1}", "nextIndex - 1, last: null}"),
    ("returns: items[nextIndex - 1]", "returns: items[0]"),
    ("returns: nextIndex > 0", "returns: nextIndex > 1"),
    ("          nextIndex: last\n", "          nextIndex: max(nextIndex - 1, 0)\n"),
    ("list(item) + items[last + 1:]\n", "list(item) + items[last + 1:]\n          last: null\n"),
    ("nextIndex + 1\n          last: null\n", "nextIndex + 1\n"),
    ("      outdated: true\n", ""),
    ("last: null, outdated: false}", "last: null}"),
    ("at > len(items)", "at >= len(items)"),
]


def variants(name, faults):
    """The model as variant0, and each faulty one under a name of its own."""
    text = (MODELS / f"{name}.yaml").read_text()
    assert len(faults) == 10 and all(text.count(old) == 1 for old, _ in faults)
    for number, variant in enumerate([text] + [text.replace(*fault) for fault in faults]):
        yield f"variant{number}", variant.replace(f"model: {name}", f"model: variant{number}")


def emit(text, language, folder):
    folder.mkdir(exist_ok=True)
    (folder / "model.yaml").write_text(text)
    prestate("generate", folder / "model.yaml", "--emit", language, "-o", folder)


def test_sqlite(tmp_path):
    red = []
    for name, text in variants("sqlite", SQLITE_FAULTS):
        emit(text.replace(f"model: {name}", "model: sqlite"), "c", tmp_path / name)
        done = run_c(tmp_path / name, MODELS / "sqlite/sqlite_adapter.c", libraries=["-lsqlite3"])
        red.append(done.returncode != 0)
        assert done.returncode == 0 or "expected:" in done.stdout
    assert red == [False] + [True] * 10


def test_deque(tmp_path):
    for name, text in variants("deque", DEQUE_FAULTS):
        shutil.copy(MODELS / "deque/deque_adapter.py", tmp_path / f"{name}_adapter.py")
        emit(text, "pytest", tmp_path)
    done = run_pytest(tmp_path)
    assert done.returncode == 1 and " error" not in done.stdout.splitlines()[-1], done.stdout
    red = set(re.findall(r"^FAILED test_variant(\d+)\.py", done.stdout, re.MULTILINE))
    assert red == set(map(str, range(1, 11)))


def test_list_iterator(tmp_path):
    adapter = (MODELS / "list-iterator/ListIteratorAdapter.java").read_text()
    for name, text in variants("list-iterator", LIST_ITERATOR_FAULTS):
        (tmp_path / f"{name.title()}Adapter.java").write_text(
            adapter.replace("ListIteratorAdapter", f"{name.title()}Adapter"))
        emit(text, "junit", tmp_path)
    done = run_junit(tmp_path)
    assert re.search(r"\b12 containers successful", done.stdout), done.stdout
    assert set(re.findall(r"Jupiter:Variant(\d+)Test:", done.stdout)) == set(map(str, range(1, 11)))
