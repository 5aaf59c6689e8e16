"""No command destroys what the user has written."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from driver import ROOT, prestate

RELEASED = ROOT / "tests" / "cli" / "written-by-0.1.0"
WRITERS = {
    "model.yaml": "compile lamp.scxml --to yaml",
    "domain.pddl": "compile lamp.yaml --goal lit",
    "problem.pddl": "compile lamp.yaml --goal lit",
    "model.gps/press.gpr": "compile lamp.yaml --to groove",
    "test_lamp.py": "generate lamp.yaml --cover goals --emit pytest",
    "lamp_adapter.h": "generate lamp.yaml --cover goals --emit c",
    "LampTest.java": "generate lamp.yaml --cover goals --emit junit",
    "lamp_tests.md": "generate lamp.yaml --cover goals --emit markdown",
    "lamp_tests.json": "generate lamp.yaml --cover goals --emit json",
}


@pytest.fixture(autouse=True)
def in_folder_with_inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "tests" / "cli" / "small", tmp_path / "work"))


def write(name, *options, expect=0):
    return prestate(*WRITERS[name].split(), "-o", "out", *options, expect=expect)


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("words", [
    "report lamp.yaml -o lamp.yaml", "graph lamp.yaml -o ./link",
    "plan domain.pddl problem.pddl -o problem.pddl",
    "run lamp.yaml --junit-xml lamp.yaml -- ./system",
    "run lamp.yaml --junit-xml system -- ./system", "compile model.yaml --to yaml -o . --force"])
def test_an_input_is_never_overwritten(words):
    os.symlink("lamp.yaml", "link")
    shutil.copy("lamp.yaml", "model.yaml")
    before = contents()
    assert "is an input" in prestate(*words.split(), expect=2).stderr
    assert contents() == before


@pytest.mark.parametrize("name", WRITERS)
def test_only_what_we_wrote_and_nobody_edited_is_replaced(name):
    path = Path("out", name)
    write(name)
    fresh = contents("out")
    path.write_bytes(fresh[path].replace(b"\n", b"\r\n"))
    write(name)
    assert contents("out") == fresh
    for text, cause in [(fresh[path] + b"mine\n", "edited"), (b"mine\n", "not as Prestate")]:
        path.write_bytes(text)
        assert cause in write(name, expect=2).stderr
        assert contents("out") == {**fresh, path: text}
    write(name, "--force")
    assert contents("out") == fresh


@pytest.mark.parametrize("name", sorted(path.stem for path in RELEASED.iterdir()))
def test_what_the_first_release_wrote_is_replaced_but_not_lost(name):
    path, old = Path("out", name), (RELEASED / f"{name}.txt").read_text().replace("lit", "alight")
    write(name)
    fresh = path.read_text()
    path.write_text(old)
    write(name)
    assert path.read_text() == fresh
    assert set(old.splitlines()) <= set(fresh.splitlines()) or Path(f"{path}~").read_text() == old


def test_a_comment_shows_that_a_model_of_the_first_release_was_edited():
    os.mkdir("out")
    Path("out/model.yaml").write_text((RELEASED / "model.yaml.txt").read_text() + "# mine\n")
    write("model.yaml", expect=2)


@pytest.mark.parametrize("command", ["campaign", "bench"])
def test_results_do_not_replace_files_of_the_same_name(command):
    os.mkdir("out")
    Path("out/results.json").write_text("[]")
    prestate(command, f"{command}.yaml", "-o", "out", expect=2)
    assert contents("out") == {Path("out/results.json"): b"[]"}
    for options in ["--force"], []:
        prestate(command, f"{command}.yaml", "-o", "out", *options, expect=(0, 1))


def test_no_old_plan_is_left_to_be_mistaken():
    words = "plan", "domain.pddl", "problem.pddl", "-o"
    prestate(*words, "found")
    for name in "found", "lamp.pict":
        prestate(*words, name, "--work-limit", 0, expect=3)
    assert not os.path.exists("found") and os.path.exists("lamp.pict")


def test_what_a_killed_run_left_is_removed():
    ended = subprocess.Popen("true")
    ended.wait()
    strays = {f".prestate-{ended.pid}-0x10", f".prestate-{ended.pid}-0x10@{os.uname().nodename}"}
    in_use = {f".prestate-{os.getpid()}-0x10", f".prestate-{ended.pid}-0x10@another-machine"}
    os.mkdir("out")
    for name in strays | in_use:
        Path("out", name).touch()
    prestate("plan", "domain.pddl", "problem.pddl", "-o", "out/plan")
    assert set(os.listdir("out")) == in_use | {"plan"}
