"""Complete suites for the corpus's Mealy machines: inputs beside those of the best of seven other
methods, as the corpus records them, and CPU time."""
import argparse
import csv
import json
import resource
import subprocess
from pathlib import Path

METHODS = ["W", "Wp", "HSI", "H", "SPY", "SPYH", "hybrid_ADS"]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", type=Path, required=True)
    parser.add_argument("--corpus", type=Path, required=True)
    arguments = parser.parse_args()
    folder = arguments.corpus / "mealy"
    print(f"{'machine':38} extra  inputs   best other   ratio  seconds")
    with open(folder / "expected.tsv", encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            before = cpu_seconds()
            done = subprocess.run(
                [arguments.prestate, "generate", folder / row["file"], "--json", "--cover",
                 "complete", "--extra-states", row["extra_states"]],
                capture_output=True, check=True)
            seconds = cpu_seconds() - before
            inputs = json.loads(done.stdout)["steps"]
            best, method = min((int(row[method]), method) for method in METHODS)
            print(f"{row['file']:38} {row['extra_states']:>5} {inputs:7} {best:6} {method[-4:]:>5}"
                  f" {inputs / best:7.2f} {seconds:8.2f}")


if __name__ == "__main__":
    main()
