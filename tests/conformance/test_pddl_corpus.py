"""The reader, the printer and the validator against the corpus, Fast Downward and VAL."""
import csv
import os
import random
import subprocess
from pathlib import Path

import pytest
from driver import CORPUS, MODELS, prestate, prestate_json


def rows(path):
    with open(path, encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def peer(variable):
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


def files(folder):
    return [folder / "domain.pddl", folder / "problem.pddl"]


IPC = sorted({(row["domain"], row["problem"]) for table in ("optimal.tsv", "satisficing.tsv")
              for row in rows(CORPUS / "ipc" / table)})
PAPER = {row["task"]: int(row["optimal_cost"]) for row in rows(CORPUS / "optimality/expected.tsv")}
CASES = [row["case"] for row in rows(CORPUS / "pddl-cases" / "expected.tsv")
         if row["expected"].isdigit() and row["confirmed"].startswith("fd+val")]
ADL = ["assembly", "miconic-fulladl", "openstacks", "philosophers", "psr-middle", "schedule",
       "trucks", "woodworking-opt08-strips", "caldera-opt18-adl", "optical-telegraphs"]


@pytest.mark.parametrize("domain, problem", IPC)
def test_every_competition_task_reads(domain, problem):
    done = prestate("validate", CORPUS / "ipc" / domain, CORPUS / "ipc" / problem, os.devnull,
                    expect=(0, 1))
    assert "warning" not in done.stderr


def val_accepts(task, plan):
    done = subprocess.run([peer("VAL"), *task, plan], capture_output=True, text=True)
    return "Plan valid" in done.stdout


@pytest.mark.parametrize("name", ADL)
def test_the_validator_agrees_with_val_on_damaged_plans(name, tmp_path):
    task = [CORPUS / "ipc" / file for file in next(t for t in IPC if t[0].startswith(f"{name}/"))]
    steps = prestate_json("plan", *task, "--fast")["plan"]
    choose = random.Random(1)
    for attempt in range(12):
        damaged = list(steps)
        if attempt > 0:
            step = damaged.pop(choose.randrange(len(damaged)))
            for _ in range(attempt % 3):
                damaged.insert(choose.randrange(len(damaged) + 1), step)
        (tmp_path / "plan").write_text("".join(f"{step}\n" for step in damaged))
        ours = prestate_json("validate", *task, tmp_path / "plan", expect=(0, 1))["valid"]
        assert ours == val_accepts(task, tmp_path / "plan"), damaged


@pytest.mark.parametrize("case", CASES)
def test_peers_accept_what_we_print(case, tmp_path):
    """A wrapper keeps the printed follow-ups that Fast Downward is given, for VAL."""
    wrapper = tmp_path / "fast-downward.sh"
    wrapper.write_text(f'"{peer("FAST_DOWNWARD")}" --plan-file plan domain.pddl problem.pddl'
                       f' --search "astar(blind())" && cp domain.pddl problem.pddl plan {tmp_path}')
    result = prestate_json("optimality", *files(CORPUS / "pddl-cases" / case), "--no-folders",
                           "--relations", "renaming", "--planner", f"sh {wrapper} {{problem}}")
    assert [run["cost"] for run in result["follow_ups"]] == [result["source_cost"]]
    assert val_accepts(files(tmp_path), tmp_path / "plan")


@pytest.mark.parametrize("task", PAPER)
def test_our_planner_passes_on_the_papers_tasks(task):
    result = prestate_json("optimality", *files(CORPUS / "optimality" / task), "--planner",
                           "builtin:optimal")
    assert (result["verdict"], result["source_cost"]) == ("optimal", PAPER[task])


def test_fast_downwards_fault_with_an_empty_type_is_caught(tmp_path):
    peer("FAST_DOWNWARD")
    result = prestate_json("optimality", *files(CORPUS / "pddl-cases/forall-empty-type-false-body"),
                           "--planner", "fast-downward:astar(blind())", "-o", tmp_path, expect=1)
    assert (result["source_cost"], result["optimal_cost"]) == (2, 1)
    assert (Path(result["violations"][0]["folder"]) / "better-source.plan").exists()


@pytest.mark.parametrize("model", ["atm", "hotel"])
def test_fast_downwards_preambles_pass(model):
    peer("FAST_DOWNWARD")
    result = prestate_json("generate", MODELS / f"{model}.yaml", "--cover", "operations",
                           "--planner", "fast-downward:astar(blind())", "--check-optimality")
    assert result["optimality"]["verdict"] == "optimal"
