"""prestate bench, with planners that are small shell scripts."""
import csv
import json
import os
import resource
import shutil
import signal
import subprocess
import time
import zipfile

import pytest
from driver import MODELS, PRESTATE, ROOT, prestate, prestate_json

BLOCKS = MODELS / "bench" / "blocks"
PDDL = {"domain": str(BLOCKS / "domain.pddl"), "problem": str(BLOCKS / "4-blocks.pddl")}


def write(folder, planners, sizes=None, **top):
    sizes = sizes or [{"name": "4", "pddl": PDDL, "script": {"size": {"text": "four"}}}]
    top = {"planners": planners, "problems": [{"name": "blocks", "sizes": sizes}], **top}
    (folder / "b.yaml").write_text(json.dumps(top, indent=1))
    return folder / "b.yaml"


def script(folder, name, body, arguments="{domain} {problem} {plan}", **more):
    path = folder / f"{name}.sh"
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return {"name": name, "command": f"./{name}.sh {arguments}", **more}


def other(folder, name, body, **more):
    return script(folder, name, body, "{size}", type="script", **more)


def by_planner(result):
    return {run["planner"]: run for run in result["runs"]}


def test_every_outcome_is_told_apart(tmp_path):
    result = prestate_json("bench", write(tmp_path, [
        {"name": "ours", "command": "builtin:optimal", "figures": {"states": r"(\d+) states"}},
        script(tmp_path, "slow", "sleep 30"),
        script(tmp_path, "crash", "kill -SEGV $$"),
        script(tmp_path, "wrong", 'echo "(pick-up arm1 a)" > "$3"'),
        script(tmp_path, "liar", "echo unsolvable"),
        script(tmp_path, "picky", "echo unsupported requirement; exit 1"),
    ], limits={"seconds": 2}), "--jobs", 4, expect=1)
    runs = by_planner(result)
    assert {name: run["outcome"] for name, run in runs.items()} == {
        "ours": "solved", "slow": "time-out", "crash": "crash", "wrong": "invalid-plan",
        "liar": "unsolvable", "picky": "unsupported"}
    assert runs["ours"]["cost"] == 8 and runs["ours"]["figures"]["states"] > 0
    assert runs["slow"]["wall_seconds"] >= 2 > runs["slow"]["cpu_seconds"]
    assert [flag["planner"] for flag in result["flags"]] == ["wrong", "liar"]


def test_figures_are_read_as_by_posix_and_no_pattern_hangs(tmp_path):
    figures = {"longest": r"t=(\d+|\d+\.\d+)", "classes": "n=([[:digit:]]+)", "slow": "^(a+)+$"}
    planner = other(tmp_path, "any", f"echo t=1.5 n=7; echo {'a' * 60}b", figures=figures)
    [run] = prestate_json("bench", write(tmp_path, [planner]))["runs"]
    assert {name: value for name, value in run["figures"].items() if value} == {
        "longest": 1.5, "classes": 7}


def test_the_memory_limit_covers_the_whole_tree(tmp_path):
    hog = other(tmp_path, "hog", "head -c 300000000 /dev/zero | tail | sleep 30")
    [run] = prestate_json("bench", write(tmp_path, [hog], limits={"megabytes": 50}))["runs"]
    assert run["outcome"] == "out-of-memory" and run["peak_megabytes"] > 50


def test_an_optimal_planner_that_is_beaten_is_flagged(tmp_path):
    body = (f'printf "(unstack arm1 c a)\\n(stack arm1 c a)\\n" > "$3"\n'
            f'"{PRESTATE}" plan "$1" "$2" | grep "^(" >> "$3"')
    ours = {"name": "ours", "command": "builtin:optimal", "optimal": True}
    file = write(tmp_path, [ours, script(tmp_path, "detour", body, optimal=True)])
    assert ("detour is marked optimal and gave a plan of cost 10, but ours gave one of 8"
            in prestate("bench", file, expect=1).stdout)
    file = write(tmp_path, [ours, script(tmp_path, "detour", body)])
    assert prestate_json("bench", file)["summary"][1]["cost_ratio"] == pytest.approx(10 / 8)


def test_each_planner_gets_the_instances_of_its_type(tmp_path):
    sizes = [{"name": "4", "pddl": PDDL, "script": {"size": {"text": "a b"}}},
             {"name": "5", "script": {"size": {"text": "none"}}},
             {"name": "6", "script": {"size": {"text": "silent"}}}]
    result = prestate_json("bench", write(tmp_path, [
        {"name": "ours", "command": "builtin:fast"},
        other(tmp_path, "graph", 'echo "states: 1"; echo "states: 7"; echo "got $1"',
              solved="got a b$", unsolvable="got none", figures={"states": "states: ([0-9]+)"}),
    ], sizes))
    assert [(run["size"], run["planner"], run["outcome"]) for run in result["runs"]] == [
        ("4", "ours", "solved"), ("4", "graph", "solved"), ("5", "graph", "unsolvable"),
        ("6", "graph", "gave-up")]
    assert result["runs"][1]["cost"] is None and result["runs"][1]["figures"] == {"states": 7}
    assert result["coverage"] == [{"problem": "blocks", "tasks": 3,
                                   "solved": {"ours": 1, "graph": 1}}]


def test_a_planner_of_another_type_may_own_up_to_a_limit(tmp_path):
    runs = by_planner(prestate_json("bench", write(tmp_path, [
        other(tmp_path, "java", "echo 'OutOfMemoryError: Java heap space'; exit 3"),
        other(tmp_path, "broken", "echo 'no solution in sight'; exit 3")])))
    assert (runs["java"]["outcome"], runs["broken"]["outcome"]) == ("out-of-memory", "crash")


def test_output_stays_text_in_every_format(tmp_path):
    nasty = other(tmp_path, "nasty", r"printf '=1+1,\042<script>\033[2J\000\377\n'",
                  figures={"said": "(=.*)"})
    done = prestate("bench", write(tmp_path, [nasty]))
    results = tmp_path / "b-results"
    assert "=1+1" in done.stdout and "\x1b" not in done.stdout
    with open(results / "runs.csv", newline="") as file:
        [row] = csv.DictReader(file)
    assert row["said"].startswith("'=1+1,\"<script>") and row["output"] == row["said"]
    assert (results / row["output_file"]).read_bytes() == b'=1+1,"<script>\x1b[2J\0\xff\n'
    assert json.loads((results / "results.json").read_text())["runs"][0]["output"][:4] == "=1+1"
    page = (results / "results.html").read_text()
    assert "&quot;&lt;script&gt;" in page and '"<script>' not in page and "<svg" in page
    with zipfile.ZipFile(results / "results.xlsx") as book:
        sheets = "".join(book.read(name).decode() for name in book.namelist() if "/sheet" in name)
        assert sum("charts/chart" in name for name in book.namelist()) == 3
    assert "=1+1" in sheets and "<f>" not in sheets and "\x1b" not in sheets


def counting(tmp_path, runs, pause=""):
    return write(tmp_path, [other(tmp_path, "count", f"echo >> {tmp_path}/calls; {pause}")],
                 runs=runs)


def calls(tmp_path):
    return len((tmp_path / "calls").read_text()) if (tmp_path / "calls").exists() else 0


def test_a_killed_benchmark_resumes(tmp_path):
    file = counting(tmp_path, 6, f"[ $(wc -l < {tmp_path}/calls) != 4 ] || sleep 2")
    with subprocess.Popen([PRESTATE, "bench", file, "--jobs", "1"],
                          env={"TMPDIR": str(tmp_path), "PATH": "/usr/bin:/bin"}) as process:
        while calls(tmp_path) < 4 and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    with open(tmp_path / "b-results" / "journal.jsonl", "a") as journal:
        journal.write('{"key": "cut sh')
    result = prestate_json("bench", file)
    assert (result["resumed"], result["performed"], calls(tmp_path)) == (3, 3, 7)
    assert [run["run"] for run in result["runs"]] == [1, 2, 3, 4, 5, 6]
    assert prestate_json("bench", file)["runs"] == result["runs"]
    assert prestate_json("bench", file, "--restart")["performed"] == 6


def test_a_planner_does_not_outlive_a_killed_benchmark(tmp_path):
    os.mkfifo(tmp_path / "alive")
    file = write(tmp_path, [other(
        tmp_path, "slow", f"exec > {tmp_path}/alive; sleep 0.2; echo up; sleep 60; echo on")])
    with subprocess.Popen([PRESTATE, "bench", file],
                          env={"TMPDIR": str(tmp_path), "PATH": "/usr/bin:/bin"}) as process:
        with open(tmp_path / "alive") as alive:
            assert alive.readline() == "up\n"
            process.kill()
            assert alive.read() == ""


def test_a_full_disk_loses_no_recorded_run(tmp_path):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    file = counting(tmp_path, 10)
    assert "cannot write" in prestate("bench", file, "-j", 1, expect=4, preexec_fn=fill_disk).stderr
    result = prestate_json("bench", file)
    assert result["resumed"] > 0 and len(result["runs"]) == 10 and calls(tmp_path) == 11


def test_only_what_changed_runs_again(tmp_path):
    shutil.copytree(BLOCKS, tmp_path / "blocks")
    sizes = [{"name": name, "pddl": {"domain": "blocks/domain.pddl",
                                     "problem": f"blocks/{name}-blocks.pddl"}} for name in "46"]
    fast = {"name": "fast", "command": "builtin:fast"}
    prestate("bench", write(tmp_path, [fast], sizes))
    with open(tmp_path / "blocks" / "6-blocks.pddl", "a") as problem:
        problem.write("; changed\n")
    file = write(tmp_path, [{"name": "new", "command": "builtin:greedy"}, fast], sizes)
    partly = prestate_json("bench", file, "--planner", "fast")
    assert (partly["resumed"], partly["performed"], partly["complete"]) == (1, 1, False)
    assert prestate_json("bench", file)["performed"] == 2


def test_a_run_cut_by_the_overall_time_limit_is_not_recorded(tmp_path):
    file = write(tmp_path, [other(tmp_path, "slow", "sleep 30")])
    result = prestate_json("bench", file, "--time-limit", 0.2, expect=3)
    assert result["runs"] == [] and result["missing"] == 1


def test_a_missing_program_does_not_count_against_a_planner(tmp_path):
    file = write(tmp_path, [{"name": "gone", "command": "./gone {domain} {problem}"},
                            {"name": "ours", "command": "builtin:fast"}], runs=2)
    done = prestate("bench", file, "--json", expect=4)
    assert done.stderr.count("the planner 'gone' could not be started") == 1
    assert [run["planner"] for run in json.loads(done.stdout)["runs"]] == ["ours", "ours"]


def test_a_missing_program_is_named(tmp_path):
    file = write(tmp_path, [{**other(tmp_path, "gone", "true"), "command": "no-such-program"}])
    assert "directory: no-such-program" in prestate("bench", file, expect=4).stderr


def test_a_folder_of_domains_is_a_suite(tmp_path):
    layout = {"one/domain.pddl": "domain", "one/p10.pddl": "problem", "one/p2.pddl": "problem",
              "two/p01-domain.pddl": "domain", "two/p01-name.pddl": "problem",
              "three/domains/domain-1.pddl": "domain", "three/instances/instance-1.pddl": "problem",
              "four/lonely.pddl": "problem"}
    for path, kind in layout.items():
        (tmp_path / "ipc" / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PDDL[kind], tmp_path / "ipc" / path)
    (tmp_path / "b.yaml").write_text(
        "planners: [{name: ours, command: 'builtin:fast'}]\nproblems: [{folder: ipc}]\n")
    done = prestate("bench", tmp_path / "b.yaml", "--json")
    assert "lonely.pddl' is left out: no domain file" in done.stderr
    assert [(run["problem"], run["size"]) for run in json.loads(done.stdout)["runs"]] == [
        ("one", "p2"), ("one", "p10"), ("three", "instance-1"), ("two", "p01-name")]


def test_the_xml_example_follows_the_schema_and_runs(tmp_path):
    example = MODELS / "bench" / "planners.xml"
    subprocess.run(["xmllint", "--noout", "--schema", ROOT / "mtcore/bench/bench.xsd", example],
                   check=True, capture_output=True)
    shutil.copytree(BLOCKS, tmp_path / "blocks")
    (tmp_path / "b.xml").write_text(example.read_text().replace("12-blocks", "4-blocks"))
    result = prestate_json("bench", tmp_path / "b.xml", "--planner", "prestate")
    assert [task["cost"] for task in result["tasks"]] == [8, 12, 8]
    assert len(result["runs"]) == 9 and result["tasks"][0]["figures"]["expanded"] > 0


@pytest.mark.parametrize("text, messages", [
    ("", ["empty"]),
    ("planers: []\nruns: 0\n", ["1:1", "did you mean 'planners'", "2:7", "'problems'"]),
    ("planners:\n- {name: a, command: 'builtin:fast', figures: {x: '(', cost: a}}\n"
     "- {name: a, command: 'builtin:fats'}\nproblems: [{name: p, sizes: [{name: s, t: {f: no}}]}]",
     ["no regular expression", "column 'cost'", "planner 'a' already", "'fast'", "no file"]),
    ("planners: [{name: a, type: grove, command: x}, {name: b, type: groove, command: '{gramar}'}]"
     "\nproblems: [{name: p, sizes: [{name: s, groove: {grammar: .}}]}]",
     ["did you mean 'groove'", "did you mean 'grammar'"]),
    ("runs: 500001\nplanners: [{name: a, type: t, command: x}, {name: b, type: t, command: x}]\n"
     "problems: [{name: p, sizes: [{name: s, t: {}}]}]", ["more than 1000000 runs"]),
    ("<bench>\n<planer/>\n<planner name='a' comand='x'/><problem folder='.'/></bench>",
     ["2:1", "did you mean 'planner'", "did you mean 'command'", "no PDDL task"]),
])
def test_faults_are_reported_together(tmp_path, text, messages):
    (tmp_path / "b").write_text(text)
    errors = prestate("bench", tmp_path / "b", expect=2).stderr
    assert [message for message in messages if message not in errors] == [], errors
    assert not (tmp_path / "b-results").exists()
