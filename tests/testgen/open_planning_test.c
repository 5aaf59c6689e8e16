/* On random models whose system chooses, speaks and waits, the planner agrees with an exhaustive
 * search. With timers it may leave goals undecided, but never gives a wrong answer. */
#include "frontend/model/closed.h"
#include "tests/support/random_trial.h"

enum { MOST_STATES = 3000 };

static const char *const words[] = {
    /* $0, a condition */
    "[[true|x < 2|y == 1|x != y|x + y > 2|len(bag) > 0|len(Box) < 2|y == 0]]",
    /* $1, what a transition may do too */
    "[[ensures: {x: (x + 1) % 4}|ensures: {y: x % 3}|ensures: {x: x + 1}|"
    "chooses: {k: 0..3}, where: k > x, ensures: {x: k}|"
    "chooses: {k: 0..2}, where: k != y, ensures: {bag: bag \\| set(k)}|"
    "chooses: {k: 0..2}, where: k in bag, ensures: {bag: bag - set(k), y: k}|"
    "chooses: {k: 0..2, m: 0..2}, where: k < m, ensures: {x: k, y: m}]]",
    /* $2, the body of a case */
    "[[$1|$1|$1|$1|post: {'b:Box': {size: y}}|"
    "chooses: {b: Box}, where: b.size != x, ensures: {x: b.size}|"
    "pre: {'b:Box': {}}, chooses: {k: 0..2}, where: k == b.size, ensures: {y: k}, delete: b]]",
    /* $3 */
    "outcomes: {p: {requires: $0, $2}, q: {requires: $0, cost: [[1|1|2]], $2}[[|, r: {$2}]]}",
    /* $4, a trigger */
    "[[event: e|event: e|event: e|event: e|event: e|after: 2|after: 1..3]]",
    /* $5 */
    "{from: S[[0|1|2|3]], to: S[[0|1|2|3]], $4, when: $0, $1}",
    /* $6 */
    "  e: {}\n"
    "machine:\n  initial: S0\n"
    "  ties: [[any|first]]\n"
    "  states: {S0: {}, S1: {}, S2: {}, S3: {}}\n"
    "  transitions:\n"
    "    start: {from: S0, event: e, when: y == 0, to: S1}\n"
    "    slip: {from: S[[1|2]], to: S3, when: x == [[1|2]], $1}\n"
    "[[|    slide: {from: S[[1|2]], to: S0, when: x == 2 and y < 2}\n]]"
    "    t1: $5\n    t2: $5\n    t3: $5\n    t4: $5\n",
};

static const char *random_open_model(Arena *arena, Random *random)
{
    Text out = text_new(arena);
    random_expand(
        &out, random,
        "variables:\n"
        "  x: {type: 0..3, initial: 0}\n"
        "  y: {type: 0..2, initial: 0}\n"
        "  bag: {type: {set: 0..2, max: 2}}\n"
        "classes: {Box: {attributes: {size: 0..2}, max: 2}}\n"
        "goals: {high: x == 3, both: x == 1 and y == 2, full: len(bag) == 2, two: len(Box) == 2}\n"
        "operations:\n"
        "  a: {$3}\n"
        "  b: {cases: {first: {requires: $0, $3}, second: {$2}}}\n"
        "[[|  says: {by: system, within: [[0|2|never]], params: {n: 0..2}, requires: n in bag,\n"
        "         ensures: {bag: bag - set(n)}}\n|"
        "  turns: {by: system, within: [[0|2]], hidden: true, requires: x == 2,\n"
        "          ensures: {x: 0, y: 2}}\n]]"
        "[[|$6|$6]]",
        words);
    return text_string(&out);
}

/* The deadlines are so near that the explorer tries every wait. */
static size_t compare_answers(ModelTrial *trial)
{
    const Goals goals = trial_goals(trial);
    const int64_t *costs = trial_least_costs(trial, &goals, MOST_STATES);
    ReachOptions options = reach_defaults(trial->arena);
    options.engine = ENGINE_PLANNER;
    if (costs)
        trial_compare_costs(trial, &options, &trial->t->budget, &goals, costs);
    return costs ? goals.count : 0;
}

TEST(open_models_get_the_explorers_answers)
{
    try_to_decide_goals(t, random_open_model, compare_answers, 20);
}

/* It leaves a goal undecided if its first way is one that the system cannot take. */
static size_t count_solved(ModelTrial *trial)
{
    const Goals goals = trial_goals(trial);
    const int64_t *costs = obstacle_to_closing(trial->model).words
                               ? NULL
                               : trial_least_costs(trial, &goals, MOST_STATES);
    ReachOptions options = reach_defaults(trial->arena);
    options.engine = ENGINE_SOLVER;
    return costs ? goals.count -
                       trial_compare_costs(trial, &options, &trial->t->budget, &goals, costs)
                 : 0;
}

TEST(the_solver_gives_them_too)
{
    try_random_models(t, random_open_model, count_solved, 12);
}

RUN_TESTS(CASE(open_models_get_the_explorers_answers), CASE(the_solver_gives_them_too))
