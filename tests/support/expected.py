"""The figures of models/expected.json: (model, option, name, length or None) for each target."""
import json

from driver import MODELS

EXPECTED = json.loads((MODELS / "expected.json").read_text())
TARGETS = [(model, f"--{kind}", name, length)
           for model, figures in EXPECTED.items()
           for kind in ("operation", "transition", "goal")
           for name, length in figures.get(kind + "s", {}).items()]
