"""Packages from npm, installed once beside the program."""
from pathlib import Path

from driver import PRESTATE
from emitted import execute


def installed(name, packages):
    """Their node_modules."""
    folder = Path(PRESTATE).parent / name
    if not (folder / "package-lock.json").exists():
        done = execute("npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit",
                       "--no-fund", *packages)
        assert done.returncode == 0, done.stdout
    return folder / "node_modules"
