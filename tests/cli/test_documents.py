"""The commands that the README and the tutorial show, run as they stand, and the manual's links."""
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from driver import PRESTATE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(.*)\n((?:.*\n)*?)```$", page.read_text(), re.MULTILINE)


def shell(line, folder):
    path = [Path(PRESTATE).parent, Path(sys.executable).parent, os.environ["PATH"]]
    return subprocess.run(line, shell=True, cwd=folder, text=True, timeout=600,
                          env={**os.environ, "PATH": os.pathsep.join(map(str, path))},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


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
