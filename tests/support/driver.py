"""Runs the built program for the command-line tests."""
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODELS = ROOT / "models"
CORPUS = Path(os.environ.get("CORPUS", ROOT.parent / "shared" / "corpus"))
PRESTATE = os.environ.get("PRESTATE", str(ROOT / "build" / "prestate"))
SANITIZED = "SANITIZED" in os.environ


def prestate(*words, expect=0, **options):
    """The finished process, after checking its exit code (one, a tuple of them, or None)."""
    done = subprocess.run([PRESTATE, *map(str, words)], capture_output=True, text=True,
                          timeout=600, **options)
    allowed = expect if isinstance(expect, tuple) else (expect,)
    assert expect is None or done.returncode in allowed, (done.returncode, done.stdout, done.stderr)
    return done


def prestate_json(command, *words, expect=0, **options):
    result = json.loads(prestate(command, "--json", *words, expect=expect, **options).stdout)
    assert result["format"] == 1
    return result
