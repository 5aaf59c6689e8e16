"""What `prestate hunt` finds, and how soon: in the paper's mutants, in our planner, and in others'.

Those others are $FAST_DOWNWARD, $SCORPION (each a fast-downward.py) and $PYPERPLAN, where set. With
$VAL (its Validate), each better plan is put to that too. Exits with 1 if a mutant is missed, if one
of our configurations has a finding, or if VAL rejects a plan.
"""
import argparse
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

from bench_command import Json

MUTANT_SECONDS = 10
MUTANTS = [f"f{order}-h{estimate}" for order in range(1, 6) for estimate in range(1, 7)]
OPTIMAL = ["optimal", "blind", "hmax", "lmcut", "pdb"]
SATISFICING = ["fast", "graphplan", "mea-graphplan", "hadd", "ff", "goalcount"] + [
    f"{search}-{heuristic}" for search in ("wastar", "greedy")
    for heuristic in ("blind", "hmax", "lmcut", "pdb", "hadd", "ff", "goalcount")]
PEERS = [  # the variable with its path, the variable of its preset, the planner
    ("FAST_DOWNWARD", "FAST_DOWNWARD", "fast-downward"),
    ("FAST_DOWNWARD", "FAST_DOWNWARD", "fast-downward:astar(blind())"),
    ("FAST_DOWNWARD", "FAST_DOWNWARD", "fast-downward:eager(tiebreaking([sum([g(), lmcut()]), "
                                       "lmcut()]), reopen_closed=false)"),
    ("SCORPION", "FAST_DOWNWARD", "fast-downward:scorpion"),
    ("PYPERPLAN", "PYPERPLAN", "pyperplan"),
]


def hunt(prestate: str, planner: str, *words: object, **variables: str) -> Json:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([prestate, "hunt", "--json", "--planner", planner, *map(str, words)],
                          stdout=subprocess.PIPE, env={**os.environ, **variables}, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{planner}: the hunt ended with exit code {done.returncode}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    result: Json = json.loads(done.stdout)
    result["cpu_seconds"] = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return result


def hunt_mutants(prestate: str) -> bool:
    results = [hunt(prestate, f"builtin:{name}", "--time-limit", MUTANT_SECONDS,
                    "--max-findings", 1, "--no-folders") for name in MUTANTS]
    caught = [result for result in results if result["findings"]]
    print(f"mutants: {len(caught)} of {len(results)} caught and shrunk, the slowest in",
          f"{max(result['cpu_seconds'] for result in results):.2f} CPU seconds", flush=True)
    return len(caught) == len(results)


def second_opinion(folder: Path) -> str:
    files = [folder / name for name in ("domain.pddl", "problem.pddl", "better-source.plan")]
    if not os.environ.get("VAL") or not files[2].exists():
        return "not asked"
    said = subprocess.run([os.environ["VAL"], *files], capture_output=True, text=True,
                          check=False).stdout
    return "accepts" if "Plan valid" in said else \
        "rejects" if "Plan failed" in said or "Plan invalid" in said else "gives no verdict"


def report(name: str, result: Json) -> bool:
    """Whether VAL has no objection."""
    print(f"{name}: {result['tasks']} tasks in {result['cpu_seconds']:.0f} CPU seconds,",
          f"{result['answers']['refused']} refused, {len(result['findings'])} findings")
    opinions = [second_opinion(Path(finding["folder"])) for finding in result["findings"]]
    for finding, opinion in zip(result["findings"], opinions):
        print(f"  at task {finding['task']}: {finding['kind']}, {finding['lines']} lines,",
              f"with {', '.join(finding['cause']) or 'plain STRIPS'}; VAL {opinion}", flush=True)
    return "rejects" not in opinions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prestate", default="build/prestate")
    parser.add_argument("--results", type=Path, default=Path("build/bench-hunt"))
    parser.add_argument("--seconds", type=float, default=60, help="for each other planner")
    parser.add_argument("--own-seconds", type=float, default=5, help="for each of ours")
    parser.add_argument("--quick", action="store_true", help="under a minute in all")
    arguments = parser.parse_args()
    seconds, own_seconds = (6, 0.5) if arguments.quick else (arguments.seconds,
                                                             arguments.own_seconds)
    is_well = hunt_mutants(arguments.prestate)
    for seed, name in enumerate(OPTIMAL + SATISFICING):
        result = hunt(arguments.prestate, f"builtin:{name}", "--time-limit", own_seconds,
                      "--seed", seed, "-o", arguments.results,
                      *(["--satisficing"] if name in SATISFICING else []))
        is_well &= report(f"builtin:{name}", result) and not result["findings"]
    for path, variable, planner in PEERS:
        if os.environ.get(path):
            is_well &= report(planner, hunt(arguments.prestate, planner, "--time-limit", seconds,
                                            "-o", arguments.results,
                                            **{variable: os.environ[path]}))
    sys.exit(0 if is_well else 1)


if __name__ == "__main__":
    main()
