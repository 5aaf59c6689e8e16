/* On random models whose system chooses, speaks and waits, the planner agrees with an exhaustive
 * search. With timers it may leave goals undecided, but never gives a wrong answer. */
#include "frontend/semantics/explore.h"
#include "testgen/reach/reach.h"
#include "tests/support/random_trial.h"

enum { MOST_STATES = 3000, UNREACHED = -1, MOST_UNDECIDED_PERCENT = 15 };

static size_t asked, undecided;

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

static Goals all_goals(const ModelTrial *trial)
{
    const Model *model = trial->model;
    Goals goals = {0};
    for (size_t i = 0; i < model->goals.count; i++)
        VEC_PUSH(trial->arena, &goals,
                 goal_new(GOAL_STATE, model->goals.items[i].name, NO_INDEX,
                          model->goals.items[i].condition));
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (!operation->is_internal && operation->by == BY_TEST)
            VEC_PUSH(trial->arena, &goals, goal_new(GOAL_NOT_ENABLED, operation->name, i, NULL));
        for (Index k = 0; !operation->is_internal && k < operation->cases.count; k++) {
            VEC_PUSH(trial->arena, &goals, goal_new(GOAL_ENABLED, operation->name, i, NULL));
            VEC_LAST(&goals).taken = k;
        }
    }
    for (Index i = 0; i < model->transitions.count; i++) {
        VEC_PUSH(trial->arena, &goals,
                 goal_new(GOAL_ENABLED, model->transitions.items[i].name, NO_INDEX, NULL));
        VEC_LAST(&goals).fired = i;
    }
    return goals;
}

/* The deadlines are so near that the explorer tries every wait. NULL for too many states. */
static const int64_t *explored_costs(const ModelTrial *trial, const Goals *goals)
{
    int64_t *costs = ARENA_ARRAY(trial->arena, int64_t, goals->count);
    for (size_t i = 0; i < goals->count; i++)
        costs[i] = UNREACHED;
    Explorer *explorer = explorer_new(trial->arena, trial->model, trial->start);
    for (Visit visit; explorer_next(explorer, &trial->t->budget, &visit);) {
        if (explorer_seen_count(explorer) > MOST_STATES)
            return NULL;
        for (size_t i = 0; i < goals->count; i++)
            if (costs[i] == UNREACHED &&
                interp_meets_among(trial->interp, trial->arena, visit.state, &visit.steps,
                                   &goals->items[i], &(Step){0}))
                costs[i] = visit.cost;
    }
    return costs;
}

static size_t compare_answers(ModelTrial *trial)
{
    const Goals goals = all_goals(trial);
    const int64_t *costs = explored_costs(trial, &goals);
    if (!costs)
        return 0;
    ReachOptions options = reach_defaults(trial->arena);
    options.engine = ENGINE_PLANNER;
    const Preamble *answers = preambles_find(trial->arena, trial->model, trial->start, &goals,
                                             &options, &trial->t->budget, &trial->t->diag);
    EXPECT(trial, answers, "there are no answers");
    for (size_t i = 0; answers && i < goals.count; i++) {
        const bool is_decided = answers[i].status == PREAMBLE_UNREACHABLE || answers[i].shortest;
        const int64_t cost = answers[i].status == PREAMBLE_FOUND ? answers[i].cost : UNREACHED;
        EXPECT(trial, !is_decided || cost == costs[i], "goal %zu, %s, costs %ld, not %ld", i,
               goals.items[i].name, (long)costs[i], (long)cost);
        asked++;
        undecided += answers[i].status == PREAMBLE_UNKNOWN;
    }
    return goals.count;
}

TEST(open_models_get_the_explorers_answers)
{
    try_random_models(t, random_open_model, compare_answers, 20);
    print_message("%zu of %zu goals are undecided\n", undecided, asked);
    assert_true(100 * undecided <= MOST_UNDECIDED_PERCENT * asked);
}

RUN_TESTS(CASE(open_models_get_the_explorers_answers))
