"""The models of tests/adapters, emitted beside their adapters."""
import shutil

from driver import ROOT, prestate_json
from emitted import server_command

ADAPTERS = ROOT / "tests/adapters"
FILES = {"c": "*.c", "pytest": "*.py", "junit": "*.java", "js": "*.mjs"}
WALKS = ["--cover", "operations", "--random", 3, "--walk-length", 60]

# What each fault of handles.yaml's adapters is blamed on.
HANDLE_FAULTS = {"close": r"handle\S+ [(<]'?\"?h\d+", "paint": r"handle\S+ .*red",
                 "issue": "the result", "refusals": "999"}
STORE_FAULTS = ["number", "money", "word", "names"]
STORE_COVER = ["--cover", "operations,boundaries,awkward"]


def emit_with_adapter(name, language, folder, *flags):
    for adapter in (ADAPTERS / name).glob(FILES[language]):
        shutil.copy(adapter, folder)
    return prestate_json("generate", ADAPTERS / name / f"{name}.yaml", "--emit", language,
                         "-o", folder, *flags)


def run_served(name, language, folder, *flags, **options):
    return prestate_json("run", ADAPTERS / name / f"{name}.yaml", "--reply-limit", 60, *flags, "--",
                         *server_command(language, folder, name), **options)
