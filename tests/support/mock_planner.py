"""Planners with faults: mock_planner.py FAULT DOMAIN PROBLEM PLAN [NOTE].

Those that plan at all ask the program under test. NOTE is a file that outlasts one run.
"""
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

fault, domain, problem, plan = sys.argv[1], *map(Path, sys.argv[2:5])
note = Path(sys.argv[5]) if len(sys.argv) > 5 else None


def run(*words):
    return subprocess.run([os.environ["PRESTATE"], *words], capture_output=True, text=True)


def solve():
    found = run("plan", domain, problem)
    if found.returncode != 0:
        sys.exit("the task is unsolvable")
    return [line for line in found.stdout.splitlines() if line.startswith("(")]


def write(steps):
    plan.write_text("".join(f"{step}\n" for step in steps))


def pad(steps):
    """Repeats a step, or two, wherever the plan then stays valid."""
    for length in 1, 2:
        for at in range(len(steps) - length + 1):
            write(steps[:at + length] + steps[at:])
            if run("validate", domain, problem, plan).returncode == 0:
                return
    write(steps)


def hang():
    with subprocess.Popen(["sleep", "600"], start_new_session=True) as child:
        note.with_suffix(".new").write_text(f"{os.getpid()} {child.pid} {os.getcwd()}")
        note.with_suffix(".new").rename(note)


if fault == "none":
    write(solve())
elif fault == "pads":
    pad(solve())
elif fault == "hangs":
    hang()
elif fault == "hangs-later":
    hang() if note.exists() else (note.touch(), write(solve()))
elif fault == "crashes":
    write(["(half"])
    os.kill(os.getpid(), signal.SIGKILL)
elif fault == "fails":
    write(["(half"])
    sys.exit("error: index \033[2J out of range")
elif fault == "floods":
    while True:
        sys.stdout.write("x" * 100000)
elif fault == "chatters":
    print("noise\0" * 2000000)
    write(solve())
elif fault == "keeps-old-plan":
    if not note.exists():
        note.write_text("\n".join(solve()))
    plan.write_text(note.read_text())
elif fault == "lies-about-cost":
    write(solve() + ["; cost = 1"])
elif fault == "counts-steps":
    problem.write_text(re.sub(r"\(:metric minimize \(total-cost\)\)", "", problem.read_text()))
    write(solve())
elif fault == "skips-a-step":
    write(solve()[1:])
elif fault == "denies":
    print("Search space exhausted: no solution")
elif fault == "is-silent":
    pass
elif fault == "refuses":
    sys.exit("derived predicates are not supported")
elif fault == "prints-like-ff":
    print("ff: found legal plan as follows\n")
    for number, step in enumerate(solve() + ["(reach-goal)"]):
        print(f"{'step' if number == 0 else '':4}{number:5}: {step[1:-1].upper()}")
    print("\ntime spent:    0.00 seconds instantiating 4 easy, 0 hard action templates")
elif fault == "improves":
    for number in range(1, 11):
        plan.with_suffix(f".{number}").write_text("\n".join(solve()) if number == 10 else "")
