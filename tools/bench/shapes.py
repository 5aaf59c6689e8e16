"""Inputs that grow in one direction each, and the commands that read them."""
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Callable


def each(pattern: str, count: int, separator: str = "\n") -> str:
    return separator.join(pattern.replace("#", str(i)) for i in range(count))


def flags(n: int) -> str:
    return ("variables:\n" + each("  v#: {type: bool, initial: false}", n) + "\noperations:\n"
            + each("  set#: {requires: not v#, ensures: {v#: true}}", n))


def operations(n: int) -> str:
    return "variables: {x: {type: 0..9, initial: 0}}\noperations:\n" + "\n".join(
        f"  op{i}: {{requires: x == {i % 10}, ensures: {{x: {(i * 7 if i > 9 else i) % 10 + 1}"
        " % 10}}" for i in range(n))


def counter(n: int) -> str:
    return (f"variables: {{x: {{type: 0..{n}, initial: 0}}}}\noperations:\n"
            "  inc: {ensures: {x: x + 1}}\n  dec: {requires: x > 0, ensures: {x: x - 1}}\n"
            f"goals: {{g: x == {n}}}")


def ring(n: int, degree: int, event: Callable[[int, int], str]) -> str:
    """A machine whose states lie on a ring, with random further transitions."""
    chance = random.Random(1)
    arcs = [(i, j, chance.randrange(n) if j else (i + 1) % n)
            for i in range(n) for j in range(degree)]
    names = dict.fromkeys(f"{event(i, j)}: {{}}" for i, j, _ in arcs)
    return (f"operations: {{{', '.join(names)}}}\nmachine:\n  initial: S0\n"
            f"  states: {{{each('S#: {}', n, ', ')}}}\n  transitions:\n" + "\n".join(
                f"    t{i}_{j}: {{from: S{i}, event: {event(i, j)}, to: S{to}}}"
                for i, j, to in arcs))


def regions(n: int) -> str:
    return (f"operations: {{tick: {{}}, {each('e#: {}', n, ', ')}}}\nmachine:\n  regions:\n"
            + each("    R#: {initial: A#, states: {A#: {}, B#: {}}}", n) + "\n  transitions:\n"
            + each("    u#: {from: A#, event: e#, to: B#}\n    d#: {from: B#, event: tick, to: A#}",
                   n))


def objects(n: int) -> str:
    return (f"classes:\n  N: {{max: {n}, attributes: {{v: bool}}, links: {{next: N}}}}\n"
            "operations:\n  new: {post: {n:N: {v: false}}, returns: n}\n"
            "  link: {params: {a: N, b: N}, pre: {a: {next: null}}, post: {a: {next: b}}}\n"
            "  del: {params: {a: N}, delete: [a]}\ngoals: {g: len(N) == 3}")


def initial_objects(n: int) -> str:
    return (f"classes:\n  Seat: {{max: {n}, attributes: {{taken: bool}}}}\nobjects:\n"
            + each("  s#:Seat: {taken: false}", n)
            + "\noperations:\n  book: {pre: {s:Seat: {taken: false}}, post: {s: {taken: true}}}\n"
            "goals: {g: sum(s.taken for s in Seat) == 2}")


def stack(n: int) -> str:
    return (f"variables: {{s: {{type: {{seq: [a, b, c], max: {n}}}}}}}\noperations:\n"
            f"  push: {{params: {{e: [a, b, c]}}, requires: len(s) < {n}, "
            "ensures: {s: 's + [e]'}}\n"
            "  pop: {requires: len(s) > 0, ensures: {s: 's[:-1]'}, returns: 's[-1]'}\n"
            "goals: {g: len(s) == 3}")


def array(n: int) -> str:
    return (f"variables:\n  m: {{params: {{i: 1..{n}}}, type: 0..3, initial: 0}}\noperations:\n"
            f"  put: {{params: {{i: 1..{n}, v: 0..3}}, ensures: {{m(i): v}}}}\n"
            f"  get: {{params: {{i: 1..{n}}}, returns: m(i)}}\ngoals: {{g: m(1) == 2}}")


def parameters(n: int) -> str:
    return ("variables: {x: {type: 0..1, initial: 0}}\noperations:\n  f:\n"
            f"    params: {{{each('p#: [a, b, c, d]', n, ', ')}}}\n"
            "    requires: p0 == a\n    ensures: {x: 1}\ngoals: {g: x == 1}")


def cases(n: int) -> str:
    return (f"variables: {{x: {{type: 0..{n}, initial: 0}}}}\noperations:\n  f:\n"
            f"    params: {{p: {{range: 0..{n}, samples: all}}}}\n    cases:\n"
            + each("      c#: {requires: p == #, ensures: {x: #}}", n))


def enumeration(n: int) -> str:
    return (f"types: {{T: [{each('c#', n, ', ')}]}}\nvariables: {{x: {{type: T, initial: c0}}}}\n"
            "operations:\n  f: {params: {p: T}, requires: p != x, ensures: {x: p}}")


def nested_loops(n: int) -> str:
    return ("variables: {x: {type: 0..1, initial: 0}}\noperations:\n  f:\n    ensures: {x: 1}\n"
            f"    requires: all(all(a + b >= x for a in 1..{n}) for b in 1..{n})\n"
            "goals: {g: x == 1}")


def table(parameter_count: int, values: str) -> str:
    return each(f"P#: {values}", parameter_count) + "\n"


FIVE = "v0, v1, v2, v3, v4"


def implications(n: int) -> str:
    return table(n, FIVE) + "\n".join(
        f'IF [P{i}] = "v0" THEN [P{(i + 1) % n}] <> "v1";' for i in range(n))


def sub_models(n: int) -> str:
    return table(n, FIVE) + "\n".join(
        f"{{P{i}, P{i + 1}, P{i + 2}}} @ 2" for i in range(0, n - 2, 2))


GRIPPER = """(define (domain g) (:predicates (room ?r) (robot ?r) (at ?b ?r) (free ?g) (held ?b ?g))
 (:action move :parameters (?a ?b) :precondition (and (room ?a) (room ?b) (robot ?a))
  :effect (and (robot ?b) (not (robot ?a))))
 (:action pick :parameters (?b ?r ?g) :precondition (and (at ?b ?r) (robot ?r) (free ?g))
  :effect (and (held ?b ?g) (not (at ?b ?r)) (not (free ?g))))
 (:action drop :parameters (?b ?r ?g) :precondition (and (held ?b ?g) (robot ?r))
  :effect (and (at ?b ?r) (free ?g) (not (held ?b ?g)))))"""


def gripper(n: int) -> str:
    return (f"(define (problem p) (:domain g) (:objects A B l r {each('b#', n)})\n"
            f"(:init (room A) (room B) (robot A) (free l) (free r) {each('(at b# A)', n)})\n"
            f"(:goal (and {each('(at b# B)', n)})))")


ON_MODELS = ["check m", "generate m --emit c -o out", "generate m --style tour", "graph m",
             "preamble m --operation {operation}", "compile m -o out", "report m -o out/r.html"]
ON_TABLES = ["combine m"]
ON_TASKS = ["plan d m", "plan d m --fast", "ground d m", "graph d m",
            "optimality d m --planner builtin:optimal"]


@dataclass
class Shape:
    make: Callable[[int], str]
    size: int  # a usual one
    commands: list[str]
    operation: str = "f"

    def write(self, folder: Path, size: int) -> None:
        (folder / "m").write_text(self.make(size) + "\n")
        (folder / "d").write_text(GRIPPER)

    def words(self, command: str) -> list[str]:
        return command.format(operation=self.operation).split()


SHAPES = {
    "flags": Shape(flags, 20, ON_MODELS, "set1"),
    "ops": Shape(operations, 50, ON_MODELS, "op9"),
    "counter": Shape(counter, 100, ON_MODELS, "dec"),
    "machine": Shape(lambda n: ring(n, 3, lambda i, j: f"e{(i + j * 7) % 20}"), 50, ON_MODELS,
                     "e9"),
    "events": Shape(lambda n: ring(n, 2, lambda i, j: f"e{i}_{j}"), 10, ON_MODELS, "e9_0"),
    "regions": Shape(regions, 10, ON_MODELS, "tick"),
    "objects": Shape(objects, 10, ON_MODELS, "link"),
    "initobj": Shape(initial_objects, 20, ON_MODELS, "book"),
    "stack": Shape(stack, 10, ON_MODELS, "pop"),
    "array": Shape(array, 20, ON_MODELS, "get"),
    "params": Shape(parameters, 4, ON_MODELS),
    "cases": Shape(cases, 20, ON_MODELS),
    "enum": Shape(enumeration, 20, ON_MODELS),
    "nested-for": Shape(nested_loops, 1000, [*ON_MODELS, "simulate m f"]),
    "pict": Shape(lambda n: table(n, FIVE), 20, ON_TABLES),
    "pictv": Shape(lambda n: table(4, each("v#", n, ", ")), 20, ON_TABLES),
    "pictc": Shape(implications, 20, ON_TABLES),
    "pictlt": Shape(lambda n: table(4, each("#", n, ", ")) + "[P0] < [P1]; [P1] < [P2];", 20,
                    ON_TABLES),
    "pictsub": Shape(sub_models, 20, ON_TABLES),
    "gripper": Shape(gripper, 100, ON_TASKS),
}
