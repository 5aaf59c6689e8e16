import pytest
from driver import ROOT, prestate, prestate_json

DOMAIN = """(define (domain release)
  (:types env build)
  (:predicates (at ?b - build ?e - env) (next ?a ?b - env) (broken ?e - env))
  (:functions (total-cost) (minutes ?e - env))
  (:action promote
    :parameters (?b - build ?from ?to - env)
    :precondition (and (at ?b ?from) (next ?from ?to)
                       (forall (?e - env) (imply (next ?to ?e) (not (broken ?e)))))
    :effect (and (not (at ?b ?from)) (at ?b ?to) (increase (total-cost) (minutes ?to)))))
"""
PROBLEM = """(define (problem one) (:domain release)
  (:objects dev qa prod side dark lab - env v1 - build)
  (:init (at v1 dev) (next dev qa) (next qa prod) (next dev side) (next side dark) (next dev lab)
         (broken dark) (= (minutes qa) 2) (= (minutes prod) 5))
  (:goal (at v1 prod))
  (:metric minimize (total-cost)))
"""


@pytest.fixture
def files(tmp_path):
    def write(plan):
        for name, text in ("domain", DOMAIN), ("problem", PROBLEM), ("plan", plan):
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return [tmp_path / name for name in ("domain", "problem", "plan")]
    return write


@pytest.mark.parametrize("plan", [
    "(promote v1 dev qa)\n(promote v1 qa prod)\n; cost = 7 (general cost)\n",
    "0:   (PROMOTE V1 DEV QA) [1]\r\n\r\n1:   (PROMOTE V1 QA PROD) [1]",
    "1.001: (promote v1 qa prod )[1.000] ; late\n0.000: (promote v1 dev qa)\n",
    "step    0: PROMOTE V1 DEV QA\n        1: PROMOTE V1 QA PROD\n        2: REACH-GOAL\n",
    "\ufeff(promote\u00a0v1\tdev qa) (promote v1 qa prod)",
    "(promote v1 dev qa)\n(promote v1 qa prod)\n".encode("utf-16"),
])
def test_every_form_of_plan_is_read(files, plan):
    assert prestate("validate", *files(plan)).stdout == "valid: 2 steps, cost 7\n"


@pytest.mark.parametrize("plan, step, reason", [
    ("(promote v1 dev qa)\n(promote v1 dev qa)", 2, "the precondition (at v1 dev) does not hold"),
    ("(promote v1 dev side)", 1, "(imply (next side dark) (not (broken dark))) does not hold"),
    ("(promote v1 dev lab)", 1, "the cost (minutes lab) has no value"),
    ("(promote dev dev qa)", 1, "'dev' is not of type build"),
    ("(promote v1 dev qa)", None, "after the plan's 1 step, the goal (at v1 prod) does not hold"),
    ("", None, "the goal (at v1 prod) does not hold"),
    ("(promot v1 dev qa)", None, "the task has no action 'promot'"),
    ("(promote v2 dev qa)", None, "the task has no object 'v2'"),
    ("(promote v1 dev)", None, "'promote' takes 3 arguments, not 2"),
])
def test_an_invalid_plan_is_explained(files, plan, step, reason):
    result = prestate_json("validate", *files(plan), expect=1)
    assert (result["valid"], result["cost"], result.get("failed_step")) == (False, None, step)
    assert reason in result["reason"]


def test_a_failing_step_has_its_place_and_that_of_the_condition(files):
    errors = prestate("validate", *files("; first\n  (promote v1 qa prod)"), expect=1).stderr
    assert "plan:2:3: error: step 1, (promote v1 qa prod), does not apply" in errors
    assert "domain:7:24: note:" in errors


@pytest.mark.parametrize("line", ["no solution", "(promote v1 dev qa", "3:", "()", "(a (b))"])
def test_a_line_that_is_no_step_is_bad_input(files, line):
    assert "is not a step" in prestate("validate", *files(line), expect=2).stderr


def test_a_wrong_claim_of_cost_is_only_a_warning(files):
    done = prestate("validate", *files("(promote v1 dev qa)(promote v1 qa prod)\n; cost = 2"))
    assert "says that it costs 2, but it costs 7" in done.stderr


def test_steps_that_share_a_time_stamp_get_a_warning(tmp_path):
    small = ROOT / "tests" / "cli" / "small"
    for second, warns in (0, True), (1, False):
        (tmp_path / "plan").write_text(f"0: (go a b)\n{second}: (go b c)\n")
        done = prestate("validate", small / "domain.pddl", small / "problem.pddl",
                        tmp_path / "plan")
        assert ("plan:2:4: warning" in done.stderr and "VAL" in done.stderr) == warns


def test_when_in_a_goal_is_sent_to_the_effects(tmp_path):
    (tmp_path / "d").write_text("(define (domain d) (:predicates (p)) (:action a :effect (p)))")
    (tmp_path / "p").write_text("(define (problem p) (:domain d) (:init) (:goal (when (p) (p))))")
    done = prestate("plan", tmp_path / "d", tmp_path / "p", expect=2)
    assert "p:1:48: error: 'when' belongs in effects" in done.stderr
