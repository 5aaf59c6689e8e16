"""The README and the manual, and running what they show."""
import os
import re
import subprocess
import sys
from pathlib import Path

from driver import PRESTATE, ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", *MANUAL]


def blocks(page):
    return re.findall(r"^```(.*)\n((?:.*\n)*?)```$", page.read_text(), re.MULTILINE)


def shell(line, folder):
    path = [Path(PRESTATE).parent, Path(sys.executable).parent, os.environ["PATH"]]
    return subprocess.run(line, shell=True, cwd=folder, text=True, timeout=600,
                          env={**os.environ, "PATH": os.pathsep.join(map(str, path))},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
