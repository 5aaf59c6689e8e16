"""A small run of each command, without memory, disk space or a reader, and under Ctrl-C.

Whatever happens, a run ends with a message, and leaves no child, no temporary file and no part of a
result. MISHAPS is the number of allocations at which each run is made to fail, or "all".
"""
import json
import os
import re
import resource
import select
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from driver import PRESTATE, ROOT, SANITIZED, prestate, prestate_json

MISHAPS = os.environ.get("MISHAPS", "6")
PRELOAD = Path(PRESTATE).parent / "tests" / "mishap.so"
INPUTS = ROOT / "tests" / "cli" / "small"

TASK = "domain.pddl problem.pddl"
PLANNER = "--planner ./planner"
RUNS = {
    "init": "init machine -o out/door.yaml",
    "check": "check lamp.yaml --json",
    "check-xml": "check lamp.scxml",
    "check-json": "check lamp.json",
    "simulate": "simulate lamp.yaml press",
    "preamble": "preamble lamp.yaml --goal lit",
    "compile": "compile lamp.yaml --goal lit -o out",
    "compile-yaml": "compile lamp.scxml --to yaml -o out",
    "generate": "generate lamp.yaml --emit c -o out",
    "run": "run lamp.yaml --cover goals --junit-xml out/junit.xml -- ./system",
    "replay": "replay lamp.yaml lamp.jsonl",
    "races": "generate lamp.yaml --cover races --emit pytest -o out",
    "graph": "graph lamp.yaml -o out/states.svg",
    "report": "report lamp.yaml --cover goals -o out/report.html",
    "plan": f"plan {TASK} -o out/plan",
    "validate": f"validate {TASK} plan",
    "ground": f"ground {TASK}",
    "optimality": f"optimality {TASK} {PLANNER} -o out",
    "optimality-mutants": f"optimality {TASK} --planner builtin:optimal --select mutants "
                          "--mutants f3-h2,f5-h1 --cache out",
    "hunt": "hunt --planner builtin:optimal --satisficing --tasks 1",
    "mutation-study": f"mutation-study {TASK} --splits 1",
    "combine": "combine lamp.pict --json",
    "campaign": "campaign campaign.yaml -o out",
    "bench": "bench bench.yaml -o out",
    "slurm-task": "slurm-task no.keys 0",
    "manual": "manual",
    "completion": "completion",
}
THREADED = ["optimality", "optimality-mutants", "mutation-study", "campaign", "bench"]

each_run = pytest.mark.parametrize("name", RUNS)
needs_preload = pytest.mark.skipif(SANITIZED, reason="sanitizers have their own allocator")


class Bed:
    """A folder with the inputs, and one for temporary files."""

    def __init__(self, folder, words):
        self.work, self.temporary = folder / "work", folder / "tmp"
        shutil.copytree(INPUTS, self.work)
        self.temporary.mkdir()
        self.words = [word + " {domain} {problem} {plan}" if word == "./planner" else word
                      for word in words.split()]
        self.inputs = set(self.work.iterdir())

    def start(self, *, mishap=None, jobs=2, file_size=None, stdout=subprocess.PIPE):
        def prepare():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            if file_size is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, resource.RLIM_INFINITY))

        shutil.rmtree(self.work / "out", ignore_errors=True)
        settings = {"LD_PRELOAD": str(PRELOAD), "MISHAP": mishap} if mishap else {}
        # Every descendant inherits this pipe, so its end tells that none is left.
        self.lifeline, held = os.pipe()
        process = subprocess.Popen(
            [PRESTATE, self.words[0], "--jobs", str(jobs), *self.words[1:]], cwd=self.work,
            env={**os.environ, "TMPDIR": str(self.temporary), **settings}, pass_fds=[held],
            stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE, preexec_fn=prepare,
            text=True, errors="replace")
        os.close(held)
        return process

    def finish(self, process, context):
        output, errors = process.communicate(timeout=120)
        context = (context, process.returncode, errors)
        assert select.select([self.lifeline], [], [], 10)[0], context
        os.close(self.lifeline)
        # ThreadSanitizer makes and unlinks a file as a child starts, and may be killed in between.
        assert set(self.temporary.iterdir()) <= set(self.temporary.glob("tsan.rodata.*")), context
        assert set(self.work.iterdir()) <= self.inputs | {self.work / "out"}, context
        return subprocess.CompletedProcess(context, process.returncode, output, errors)

    def run(self, **how):
        return self.finish(self.start(**how), how)

    def results(self):
        return {path: path.read_bytes() for path in (self.work / "out").rglob("*")
                if path.is_file()}

    def assert_results_are_whole(self, expected, context):
        for path, contents in self.results().items():
            assert path in expected, context
            assert contents == expected[path] or is_whole(path, contents), (path, context)


def is_whole(path, contents):
    """For the results that hold measured times, and so differ from run to run."""
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            return all(len(ElementTree.fromstring(book.read(part))) for part in book.namelist())
    if path.suffix == ".jsonl":
        return all(line.endswith(b"\n") and json.loads(line) for line in contents.splitlines(True))
    ends = {".json": b"}", ".html": b"</html>", ".xml": b"</testsuites>"}
    if path.suffix in ends:
        return contents.rstrip().endswith(ends[path.suffix])
    return path.suffix in (".csv", ".log", ".txt") and contents.endswith(b"\n")


def spread(total, wanted):
    """Numbers from 1 to the total, evenly spaced."""
    count = total if wanted == "all" else min(total, int(wanted))
    return [1 + (2 * i + 1) * total // (2 * count) for i in range(count)]


def allocations(bed, wanted):
    clean = bed.run(mishap="count 0")
    assert clean.returncode < 2 or bed.words[0] == "slurm-task", clean.args
    return clean, bed.results(), spread(int(clean.stderr.split()[-1]), wanted)


def test_every_command_has_a_run():
    commands = re.findall(r"^  ([a-z-]+)  ", prestate("--help").stdout, re.MULTILINE)
    assert set(commands) == {words.split()[0] for words in RUNS.values()}


@needs_preload
@each_run
def test_memory_runs_out(tmp_path, name):
    bed = Bed(tmp_path, RUNS[name])
    clean, expected, numbers = allocations(bed, MISHAPS)
    gave_up = 0
    for number in numbers:
        done = bed.run(mishap=f"memory {number}")
        bed.assert_results_are_whole(expected, done.args)
        if "out of memory" in done.stderr:
            assert done.returncode == 3, done.args
            gave_up += 1
        else:  # watching a child allocates, so this run may have needed fewer
            assert (done.returncode, bed.results().keys()) == (clean.returncode, expected.keys())
    assert gave_up > len(numbers) / 2


def test_json_stays_one_object_without_memory(tmp_path):
    (tmp_path / "long.yaml").write_text("#" * 2_000_000)
    result = prestate_json("check", tmp_path / "long.yaml", "--memory-limit", 1, expect=3)
    assert result["errors"][0]["message"] == "out of memory"


@needs_preload
@each_run
def test_interrupt_at_any_time(tmp_path, name):
    bed = Bed(tmp_path, RUNS[name])
    clean, expected, numbers = allocations(bed, 100 if MISHAPS == "all" else MISHAPS)
    for number in numbers:
        done = bed.run(mishap=f"interrupt {number}")
        assert done.returncode in (-signal.SIGINT, clean.returncode), done.args
        bed.assert_results_are_whole(expected, done.args)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("name", ["run", "optimality", "campaign", "bench"])
def test_interrupt_ends_children_that_hang_even_with_threads(tmp_path, name, number):
    bed = Bed(tmp_path, RUNS[name].replace(" -- ", " --reply-limit 300 -- "))
    os.mkfifo(tmp_path / "ready")
    for program in "planner", "system":
        (bed.work / program).write_text(
            f"#!/bin/sh\ntrap '' INT TERM\nsleep 300 &\necho >'{tmp_path}/ready'\nsleep 300\n")
    ready = os.open(tmp_path / "ready", os.O_RDWR)
    process = bed.start()
    assert select.select([ready, bed.lifeline], [], [], 60)[0] == [ready]
    process.send_signal(number)
    assert bed.finish(process, name).returncode == -number
    os.close(ready)


@pytest.mark.parametrize("name", [name for name, words in RUNS.items() if " out" in words])
def test_the_disk_fills_up(tmp_path, name):
    """A limit on the size of files stands for it, as that needs no privileges."""
    bed = Bed(tmp_path, RUNS[name])
    bed.run()
    expected = bed.results()
    largest = max(map(len, expected.values())) * 9 // 10  # sizes vary a little
    for size in spread(largest, 50 if MISHAPS == "all" else int(MISHAPS) // 3 + 1):
        done = bed.run(file_size=size - 1)
        assert done.returncode == 4 and "too large" in done.stderr, done.args
        bed.assert_results_are_whole(expected, done.args)


@pytest.mark.parametrize("name", [name for name in RUNS if name != "slurm-task"])
def test_standard_output_is_full_or_closed(tmp_path, name):
    bed = Bed(tmp_path, RUNS[name])
    bed.words.insert(1, "--json")  # so that each has something to print
    with open("/dev/full", "w") as full:
        done = bed.run(stdout=full)
    assert done.returncode == 4 and "No space left" in done.stderr, done.args
    reader, writer = os.pipe()
    os.close(reader)
    done = bed.run(stdout=writer)
    os.close(writer)
    assert done.returncode == 4 and "standard output" not in done.stderr, done.args


@pytest.mark.parametrize("name", THREADED)
def test_threads_change_nothing(tmp_path, name):
    bed = Bed(tmp_path, RUNS[name])
    alone, files = bed.run(jobs=1), bed.results()
    together = bed.run(jobs=4)
    assert alone.returncode == together.returncode < 2, together.args
    assert files.keys() == bed.results().keys()
