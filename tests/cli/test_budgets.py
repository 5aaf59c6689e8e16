"""Every command stops at small limits on large inputs, and keeps what it has finished.

`make test` tries a few shapes of input, and `make test-limits` all of them."""
import os
import re
import resource
import sys

import pytest
from driver import ROOT, SANITIZED, prestate, prestate_json

sys.path.append(str(ROOT / "tools" / "bench"))
from shapes import SHAPES  # noqa: E402

IS_THOROUGH = "ALL_LIMITS" in os.environ
USUALLY = ["flags", "events", "nested-for", "pictlt", "gripper"]
LIMITS = {"work": ["--work-limit", "0.02"],
          "memory": ["--memory-limit", "50", "--work-limit", "0.5"]}
RUNS = [(name, command, limit) for name, shape in SHAPES.items() for command in shape.commands
        for limit in LIMITS
        if "optimality" not in command or limit == "memory"  # a planner under test counts no work
        if IS_THOROUGH or (name in USUALLY and limit == "work" and "report" not in command)]
# What always has the work or the memory that it needs.
SMALL_ANYHOW = {"enum"}


def cap_time():
    seconds = 120 if SANITIZED else 20
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def run(folder, name, size, words, expect=0):
    SHAPES[name].write(folder, size)
    return prestate(*words, "-j1", cwd=folder, expect=expect, preexec_fn=cap_time)


@pytest.mark.parametrize("name, command, limit", RUNS)
def test_a_small_limit_is_kept(name, command, limit, tmp_path):
    shape = SHAPES[name]
    words = [*shape.words(command), *LIMITS[limit]]
    done = run(tmp_path, name, 100 * shape.size, words, expect=(0, 2, 3))
    said = done.stdout + done.stderr
    assert done.returncode != 2 or "combinations" in said, said
    assert "out of memory" not in said or command.startswith(("check", "compile", "preamble"))
    if name == "nested-for":
        assert done.returncode == 3 and "single evaluation" in said
    elif command.startswith(("generate", "plan", "combine")) and limit == "work":
        assert done.returncode == 3 or name in SMALL_ANYHOW
        assert done.stdout
        assert "--emit" not in command or (tmp_path / "out" / "m_test.c").exists()


def test_the_tests_that_fit_the_memory_are_written(tmp_path):
    done = run(tmp_path, "flags", 300, "generate m --emit c -o out --memory-limit 30".split(), 3)
    assert "too many targets for the memory limit" in done.stderr
    count = int(re.search(r"m: (\d+) test", done.stdout)[1])
    assert count > 0 and "set0" in (tmp_path / "out" / "m_test.c").read_text()


def test_one_test_shows_that_many_variables_are_kept(tmp_path):
    SHAPES["flags"].write(tmp_path, 30)
    tests = prestate_json("generate", tmp_path / "m", "--cover", "effects")["tests"]
    calls = [[step["operation"] for step in test["steps"]] for test in tests]
    assert len(tests) <= 30
    assert len({(early, late) for test in calls for i, late in enumerate(test)
                for early in test[:i]}) == 30 * 29


def test_seats_that_differ_are_still_told_apart(tmp_path):
    (tmp_path / "m").write_text("""
classes: {Seat: {max: 4, attributes: {taken: bool}}, Guest: {max: 1, links: {likes: Seat}}}
objects: {a:Seat: {taken: false}, b:Seat: {taken: false}, c:Seat: {taken: false}}
operations:
  book: {pre: {s:Seat: {taken: false}}, post: {s: {taken: true}}}
  arrive: {params: {s: Seat}, post: {g:Guest: {likes: s}}}
""")
    prestate("simulate", tmp_path / "m", "book", "book", "book")
    done = prestate("simulate", tmp_path / "m", "arrive(seat3)", "book", expect=1)
    assert "different outcomes" in done.stdout + done.stderr
