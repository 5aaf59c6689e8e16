"""The engines behind preambles: what each proves, and what none may claim."""
import sys

import pytest
from driver import MODELS, prestate, prestate_json

HOTEL_CLASSES = ["Customer", "ReservationList", "HotelReservation", "Hotel", "Receipt"]
LARGE_HOTEL = [MODELS / "hotel.yaml", *(f"--max={name}=100" for name in HOTEL_CLASSES)]
SQUARES = """
variables: {found: {type: bool, initial: false}}
operations:
  guess: {params: {a: 1..100000}, requires: a * a == 1522756, ensures: {found: true}}
goals: {found: found}
"""


@pytest.fixture
def model(tmp_path):
    def write(text):
        (tmp_path / "model.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "model.yaml"
    return write


def behind_bits(count, more):
    """Whatever asks for `ready` lies behind 2^count states."""
    return f"""
variables:
  bit: {{params: {{k: 1..{count}}}, type: bool, initial: false}}
  x: {{type: 0..3, initial: 0}}
operations:
  set: {{params: {{k: 1..{count}}}, ensures: {{bit(k): true}}}}
""" + more.replace("READY", f"all(bit(k) for k in 1..{count})")


@pytest.mark.parametrize("engine", ["auto", "explorer", "planner"])
def test_each_engine_finds_the_shortest(engine):
    result = prestate_json("preamble", MODELS / "hotel.yaml", "--operation", "pay",
                           "--engine", engine)
    assert (result["cost"], result["shortest"]) == (5, True)


def test_options_for_a_planner_need_one():
    done = prestate("preamble", MODELS / "hotel.yaml", "--operation", "pay", "--engine", "explorer",
                    "--search", "astar", expect=2)
    assert "uses no planner" in done.stderr


@pytest.mark.parametrize("engine", ["explorer", "planner"])
def test_boundary_values_prove_nothing(engine, model):
    result = prestate_json("preamble", model(SQUARES), "--goal", "found", "--engine", engine,
                           expect=3)
    assert result["status"] == "unknown" and "boundary values" in result["why"]


def test_stated_samples_are_a_bound(model):
    sampled = SQUARES.replace("a: 1..100000", "a: {range: 1..100000, samples: [1, 2]}")
    result = prestate_json("preamble", model(sampled), "--goal", "found", expect=1)
    assert result["status"] == "unreachable"
    assert any("guess's a: 1, 2" in line for line in result["bounds"])


def test_check_does_not_take_boundary_values_for_all(model):
    result = prestate_json("check", model(SQUARES + "invariants: {never: not found}"),
                           expect=(1, 3))
    assert result["models"][0]["holding"] == [] and result["models"][0]["boundary_values_only"]
    assert {finding["kind"] for finding in result["findings"]} <= {"broken-invariant"}


def test_unknown_derived_targets_may_be_allowed(model):
    path = model("""
operations:
  guess: {params: {a: 1..100000}, requires: a * a != 1522756}
""")
    flags = ["generate", path, "--engine", "explorer", "--cover", "operations,clauses"]
    assert prestate_json(*flags, expect=3)["coverage"]["unknown"] == 1
    prestate(*flags, "--allow-unknown")
    prestate("generate", model(SQUARES), "--engine", "explorer", "--allow-unknown", expect=3)


def test_every_case_of_the_large_file_system_has_its_shortest_preamble():
    suite = prestate_json("generate", MODELS / "files-large.yaml", "--cover", "operations")
    assert suite["coverage"]["covered"] == len(suite["targets"]) == 57
    assert all(test["shortest"] for test in suite["tests"])


@pytest.mark.parametrize("operation, cost", [("reserve", 3), ("cancel", 4), ("pay", 5)])
def test_large_pools_keep_shallow_preambles(operation, cost):
    result = prestate_json("preamble", *LARGE_HOTEL, "--operation", operation)
    assert (result["cost"], result["shortest"]) == (cost, True)


CHAINS = """
classes: {N: {max: 200, attributes: {v: 0..1}, links: {next: N}}}
operations:
  first: {forbid: {any: {o:N: {}}}, post: {n:N: {v: 0}}}
  grow: {params: {last: N, v: 0..1}, requires: last.next is null,
         post: {n:N: {v: v}, last: {next: n}}}
  look: {pre: {a:N: {next: b}, b:N: {next: c}, c:N: {next: d}, d:N: {v: 1, next: a}}}
"""


def test_small_pools_find_what_is_too_deep_to_explore(model):
    result = prestate_json("preamble", model(CHAINS), "--where", "len(N) == 13")
    assert (result["cost"], result["shortest"]) == (13, True)


TWO_OBJECTS = """classes: {C: {max: 1, attributes: {v: 0..3}}, D: {max: 2, attributes: {v: 0..3}}}
objects: {c:C: {v: 0}, d1:D: {v: 1}, d2:D: {v: 2}}"""
FAULTS = {
    "effect": "  div: {requires: READY, ensures: {x: 3 // x}}",
    "condition": "  div: {requires: READY and 3 // x == 1}",
    "index": "  div: {requires: READY, ensures: {bit(x): false}}",
    "pattern": "  div: {requires: READY, forbid: {f: {o:C: {v: 3 // x}}}}\n"
               "classes: {C: {max: 1, attributes: {v: 0..3}}}\nobjects: {c:C: {v: 0}}",
    "one-field": "  div: {params: {a: C, b: C}, same: [[a, b]], requires: READY,\n"
                 "        post: {a: {v: 1}, b: {v: 2}}}\n" + TWO_OBJECTS,
    "two-matches": "  div: {requires: READY, pre: {a:C: {v: 0}},\n"
                   "        each: {e: {pre: {o:D: {}}, post: {a: {v: o.v}}}}}\n" + TWO_OBJECTS,
    "statement": "  div: {}\nmachine: {initial: A, states: {A: {}, B: {}}, transitions: "
                 "{t: {from: A, event: div, when: READY, to: B, ensures: {x: 3 // x}}}}",
}


@pytest.mark.parametrize("place", FAULTS)
def test_a_deep_fault_is_no_proof(place, model):
    done = prestate("preamble", model(behind_bits(20, FAULTS[place])), "--where", "x == 3",
                    expect=1)
    assert "set(20)" in done.stderr and "Unreachable" not in done.stdout


def test_a_goal_that_faults_is_no_proof(model):
    path = model(behind_bits(20, "goals: {g: READY and 3 // x == 1}"))
    assert "division by zero" in prestate("preamble", path, "--goal", "g", expect=1).stderr


def test_check_finds_deep_faults(model):
    path = model(behind_bits(20, FAULTS["effect"] + "\ninvariants: {i: not READY or 6 // x > 0}"))
    result = prestate_json("check", path, expect=1)
    assert [(each["kind"], each["name"], len(each["steps"])) for each in result["findings"]] == [
        ("fault", "div", 20), ("fault", "i", 20)]
    assert result["models"][0]["holding"] == []


def test_the_event_queue_is_named_as_a_bound(model):
    raises = ", ".join(["{raise: t}"] * 9)
    path = model(f"""
operations: {{go: {{}}, t: {{internal: true}}}}
machine:
  initial: A
  states: {{A: {{}}, B: {{}}}}
  transitions: {{burst: {{from: A, event: go, to: B, do: [{raises}]}}}}
goals: {{b: B}}
""")
    assert prestate_json("preamble", path, "--goal", "b", expect=1)["bounds"] == [
        "at most 8 events in the event queue"]


def test_a_stale_name_lapses(model):
    path = model("""
classes: {F: {max: 1}}
operations:
  open: {post: {f:F: {}}, returns: f}
  close: {params: {f: F}, delete: [f]}
  again: {params: {f: stale F}}
""")
    done = prestate("simulate", path, "open", "close(f1)", "open", "again(stale)", expect=2)
    assert "lapses at the next creation" in done.stderr and "--max" not in done.stderr


def test_check_warns_of_a_gap_between_cases(model):
    text = """
classes: {Dir: {max: 2, links: {child: Dir}}}
objects: {a:Dir: {child: b}, b:Dir: {}}
operations:
  link:
    params: {d: Dir, d2: Dir}
    same: [[d, d2]]
    cases:
      directory: {pre: {d: {child: x}, x:Dir: {}}, error: EPERM}
      missing: {requires: d.child is null, error: ENOENT}
"""
    [finding] = prestate_json("check", model(text))["findings"]
    assert finding["kind"] == "gap-between-cases"
    assert finding["call"]["args"] == {"d": "dir1", "d2": "dir2"}
    mended = text.replace("x:Dir: {}}, error", "x:Dir: {}}, same: [[d2, x]], error")
    assert prestate_json("check", model(mended))["findings"] == []


SYSTEM = """
import json, sys
for line in sys.stdin:
    request, reply = json.loads(line), {"ok": True}
    if request["do"] == "reset":
        x = 0
    elif request["do"] == "observe":
        reply["state"] = {"variables": {"x": x}}
    elif request["operation"] == "up":
        x += 1
    else:
        reply.update(%s)
    print(json.dumps(reply), flush=True)
"""
GUARDS = {
    "result": ("{returns: 600 // (x - 12) if x != 12 else 0}",
               "result=600 // (x - 12) if x != 12 else 0", "result=600 // (x - 12)"),
    "index": ("{returns: '[4, 5][x % 13 // 6] if x % 13 != 12 else 0'}",
              "result=[4, 5, 0][x % 13 // 6]", "result=[4, 5][x % 13 // 6]"),
    "clause": ("{requires: [x != 12, 600 // (x - 12) > 700]}",
               "ok=False", "ok=600 // (x - 12) > 700"),
}


@pytest.mark.parametrize("kind", GUARDS)
def test_a_lost_guard_is_found(kind, model):
    operation, right, wrong = GUARDS[kind]
    path = model("variables: {x: {type: 0..20, initial: 0}}\n"
                 f"operations:\n  up: {{ensures: {{x: x + 1}}}}\n  share: {operation}\n")
    for system, code in [(right, 0), (wrong, 1)]:
        prestate("run", path, "--cover", "mutants", "--", sys.executable, "-Sc", SYSTEM % system,
                 expect=code)
