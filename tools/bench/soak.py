"""How many checked calls `run --for` makes against an adapter in C, and in how much memory."""
import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

MODEL = """
model: queue
otherwise: undefined
variables:
  items: {type: {seq: 0..9, max: 16}}
operations:
  put:
    params: {item: 0..9}
    ensures: {items: items + list(item)}
  take:
    requires: len(items) > 0
    ensures:
      items: items[1:]
    returns: items[0]
  size:
    returns: len(items)
"""


def measure(*words: object) -> str:
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE) as run:
        assert run.stdout
        report = json.load(run.stdout)
        usage = os.wait4(run.pid, 0)[2]
    if report["failed"]:
        raise SystemExit("The queue failed.")
    calls = report["calls"]
    return (f"{calls:,} | {calls / report['seconds']:,.0f} "
            f"| {calls / (usage.ru_utime + usage.ru_stime):,.0f} | {usage.ru_maxrss // 1024} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("prestate", "adapter"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    parser.add_argument("--durations", nargs="+", default=["10s", "40s"])
    options = parser.parse_args()
    print("| Duration | Calls | A second | A second of CPU, both sides | Peak memory |")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "queue.yaml"
        model.write_text(MODEL)
        for duration in options.durations:
            print(f"| {duration} |", measure(options.prestate, "run", model, "--json", "--for",
                                             duration, "--", options.adapter), "|")


if __name__ == "__main__":
    main()
