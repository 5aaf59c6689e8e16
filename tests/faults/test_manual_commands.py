"""The manual's `sh` blocks, run as they stand. A line's comment says if its exit code is not 0, and
a block says what it `needs` if that is more than the checkout."""
import re
import shutil

import pytest
from driver import MODELS, ROOT, prestate
from pages import MANUAL, blocks, shell


def lines_of(page):
    return [line for kind, text in blocks(page) if kind == "sh" for line in text.splitlines()]


def first_yaml_of(name):
    return next(text for kind, text in blocks(ROOT / "docs" / name) if kind == "yaml")


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(MODELS, tmp_path / "models")
    return shutil.copytree(ROOT / "tests" / "cli" / "small", tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("page", filter(lines_of, MANUAL), ids=lambda page: page.name)
def test_the_commands_of_a_page_work(page, folder):
    for line in lines_of(page):
        done = shell(line, folder)
        said = re.search(r"# exit (\d)", line)
        assert done.returncode == (int(said[1]) if said else 0), (line, done.stdout)


def test_the_campaign_finds_its_requirements_met(folder):
    (folder / "lift.yaml").write_text(first_yaml_of("campaigns.md"))
    (folder / "domain.pddl").write_text("""(define (domain lift) (:predicates (at ?f) (door-open))
      (:action close :effect (not (door-open))) (:action open :effect (door-open))
      (:action move :parameters (?f) :precondition (not (door-open)) :effect (at ?f)))""")
    (folder / "problem.pddl").write_text("""(define (problem up) (:domain lift) (:objects f0 f1 f2)
      (:init (at f{{ start }}) (door-open)) (:goal (and (at f2) (door-open))))""")
    prestate("campaign", "lift.yaml", "--planner", "builtin:optimal", cwd=folder)


def test_the_benchmark_is_read(folder):
    place = folder / "models" / "bench"
    (place / "shown.yaml").write_text(first_yaml_of("benchmarking.md"))
    (place / "blocks-4.gps").mkdir()
    shutil.copytree(place / "blocks", place / "benchmarks" / "ipc")
    prestate("bench", place / "shown.yaml", "--planner", "prestate", "--problem", "blocks")
