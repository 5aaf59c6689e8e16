"""Emitted tests of races, on threaded systems. tools/bench/races.py counts their rounds."""
import pytest

from adapters import emit_with_adapter
from driver import MODELS, ROOT, prestate
from emitted import RUNNERS, compile_c, execute, rerun_junit

# With the test that must fail.
PLANTED = {
    "accounts": {"lost-deposit": "deposit_with_another",
                 "overdraft": "withdraw_refused_if_late_with_another",
                 "half-a-transfer": "transfer_beside_total"},
    "ring": {"overflow": "push_refused_if_late_", "underflow": "pop_refused_if_late_with_another"},
    "leases": {"same-name": "open_", "revival": "share_refused_if_late_against_release",
               "double-close": "release_last_gone_if_late_with_another"},
    "registry": {"joined-twice": "join_idle_if_late_with_another", "half-a-move": "move_with_find"},
}


def build(system, folder, *flags):
    emit_with_adapter(system, "c", folder, "--cover", "races")
    return compile_c(folder / "tests", f"-I{ROOT}", f"-I{folder}", *folder.glob("*.c"), "-lcmocka",
                     "-pthread", *flags)


@pytest.mark.parametrize("system", PLANTED)
def test_planted_races_are_found(system, tmp_path):
    program = build(system, tmp_path)
    done = execute(program, env={"PRESTATE_ROUNDS": "30"})
    assert done.returncode == 0, done.stdout
    for fault, test in PLANTED[system].items():
        done = execute(program, f"race_{test}*", env={"FAULT": fault, "PAUSE": "1000"})
        assert done.returncode == 1 and "no order of the calls" in done.stdout, fault


@pytest.mark.parametrize("system, fault", [("leases", ""), ("accounts", "unlocked-read")])
def test_thread_sanitizer_sees_the_system_s_races_and_no_others(system, fault, tmp_path):
    program = build(system, tmp_path, "-g", "-fsanitize=thread")
    steady = ["setarch", "-R"] if execute("setarch", "-R", "true").returncode == 0 else []
    done = execute(*steady, program, env={"FAULT": fault, "PRESTATE_ROUNDS": "5"})
    reports = [line for line in done.stdout.splitlines() if line.startswith("SUMMARY")]
    assert bool(reports) == bool(fault) == bool(done.returncode), done.stdout
    assert all("data race" in line and " in call_" in line for line in reports)


@pytest.mark.parametrize("wreck, said", [("abort()", "crashed"), ("for (;;) pause()", "hangs")])
def test_a_wreck_in_a_race_is_named(wreck, said, tmp_path):
    emit_with_adapter("leases", "c", tmp_path, "--cover", "races")
    adapter = tmp_path / "leases_adapter.c"
    adapter.write_text("#include <unistd.h>\n"
                       + adapter.read_text().replace('gap("revival")', wreck))
    done = execute(compile_c(tmp_path / "tests", f"-I{ROOT}", f"-I{tmp_path}",
                             *tmp_path.glob("*.c"), "-lcmocka", "-DPRESTATE_HANG_SECONDS=1"),
                   "race_share_with_another")
    assert done.returncode == 1
    assert f"test_race_share_with_another: Round 1: in the race, the system {said}" in done.stdout


def test_python_is_halted_at_each_line(tmp_path):
    """Of the many lines of `increment`, only one is a bad place for `read`."""
    (tmp_path / "counter_adapter.py").write_text("""
from prestate_support import BaseAdapter, State
class Adapter(BaseAdapter):
    count = 0
    def increment(self):
        for _ in range(15):
            pass
        self.count += 2
        self.count -= 1
        return self.count
    def read(self):
        return self.count
    def observe(self):
        return State({"count": self.count})
""")
    prestate("generate", MODELS / "counter.yaml", "--cover", "races", "--emit", "pytest",
             "-o", tmp_path)
    assert "test_race_increment_with_read" in RUNNERS["pytest"](tmp_path).stdout


@pytest.mark.parametrize("language", ["pytest", "junit"])
def test_other_languages(language, tmp_path, monkeypatch):
    emit_with_adapter("leases", language, tmp_path, "--cover", "races,operations")
    monkeypatch.setenv("PRESTATE_ROUNDS", "40")
    done = RUNNERS[language](tmp_path)
    assert done.returncode == 0, done.stdout
    monkeypatch.setenv("FAULT", "unlocked")
    done = {**RUNNERS, "junit": rerun_junit}[language](tmp_path)
    assert done.returncode == 1 and "no order of the calls" in done.stdout, done.stdout
    assert "race_release_last_gone_if_late_with_another" in done.stdout
