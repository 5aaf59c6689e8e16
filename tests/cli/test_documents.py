"""The README and the manual: their first commands, models, options, contents and links.

The other commands of the manual take longer, and are run in tests/faults."""
import re
import sys

import pytest
import yaml

from driver import PRESTATE, ROOT, prestate, prestate_json
from pages import MANUAL, PAGES, blocks, shell

MOST_WORDS = 26000


def as_pattern(shown):
    """A line of three dots stands for any lines."""
    return "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + r"(?: - .*)?\n"
                   for line in shown.splitlines())


def test_the_tutorial_goes_as_it_says(tmp_path):
    codes = []
    for kind, text in blocks(ROOT / "docs" / "tutorial.md"):
        if "file=" in kind:
            (tmp_path / kind.split("file=")[1]).write_text(text)
        for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            done = shell(line, tmp_path)
            assert re.fullmatch(as_pattern(shown), done.stdout), (line, done.stdout)
            codes.append(done.returncode)
    assert codes == [0, 0, 0, 0, 0, 1, 0, 0, 0]
    assert (tmp_path / "dial.svg").exists() and (tmp_path / "dial.html").exists()


def test_the_readmes_commands_work(tmp_path):
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "prestate").symlink_to(PRESTATE)
    lines = [line for kind, text in blocks(ROOT / "README.md") if kind == "sh"
             for line in text.splitlines() if line.startswith("build/prestate")]
    for line in lines:
        done = shell(line, tmp_path)
        assert done.returncode == 0, (line, done.stdout)
    assert len(lines) >= 4 and list(tmp_path.glob("*/*_test.c")) and list(tmp_path.glob("*.html"))


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_the_sources_name_only_pages_that_exist():
    folders = "base pddl search frontend testgen mtcore tools models".split()
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()]
    named = {link for path in [*files, ROOT / "Makefile"] for link in re.findall(
        r"\b(docs/[\w-]+\.md)#?([\w-]*)", path.read_text(errors="replace"))}
    assert len(named) > 5
    for page, anchor in named:
        assert anchor in {"", *anchors(ROOT / page)}, (page, anchor)


def test_the_readme_and_the_man_page_list_every_page_alike():
    rows = re.findall(r"^\| (.*?) \| (\[.*) \|$", (ROOT / "README.md").read_text(), re.MULTILINE)
    contents = [(job, re.findall(r"\(docs/(.*?)\)", links)) for job, links in rows]
    assert sorted(page for _, pages in contents for page in pages) == [page.name for page in MANUAL]
    assert prestate("manual").stdout.replace("\\-", "-").endswith(
        "".join(f".TP\n{job}\n{', '.join(pages)}\n" for job, pages in contents))


def test_the_manual_stays_short():
    assert sum(len(page.read_text().split()) for page in MANUAL) <= MOST_WORDS


def test_every_option_that_is_named_exists():
    commands = re.findall(r"^  ([\w-]+)  ", prestate("--help").stdout, re.MULTILINE)
    known = "".join(prestate(command, "--help").stdout for command in commands)
    of_other_programs = {"--list", "--serve", "--test", "--tb", "--seeds"}
    named = {option for page in PAGES for option in re.findall(r"--[a-z][\w-]+", page.read_text())}
    assert named - set(re.findall(r"--[\w-]+", known)) <= of_other_programs


def test_the_pieces_of_the_model_language_make_one_model(tmp_path):
    model = {}
    for _, text in blocks(ROOT / "docs" / "model-language.md"):
        for key, part in yaml.safe_load(text).items():
            model[key] = {**model.get(key, {}), **part} if isinstance(part, dict) else part
    path = tmp_path / "model.yaml"
    path.write_text(yaml.safe_dump(model))
    assert "bill" in prestate("simulate", path, "add(2)", "start", "cancel(p1)", "bill").stdout
    assert len(prestate_json("preamble", path, "--goal", "full")["steps"]) == 2


def test_the_readmes_contract_is_the_hotels():
    [shown] = [text for kind, text in blocks(ROOT / "README.md") if kind == "yaml"]
    operations = yaml.safe_load((ROOT / "models" / "hotel.yaml").read_text())["operations"]
    assert yaml.safe_load(shown).items() <= operations.items()


def test_the_smallest_adapter_passes(tmp_path):
    [code] = [text for kind, text in blocks(ROOT / "docs" / "adapters.md") if kind == "python"]
    model = tmp_path / "counter.yaml"
    model.write_text(blocks(ROOT / "docs" / "model-language.md")[0][1])
    assert prestate_json("run", model, "--skip", "take", "--cover", "effects", "--reply-limit", 60,
                         "--", sys.executable, "-c", code)["passed"] > 0
