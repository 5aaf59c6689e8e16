#include "testgen/cover/complete/method.h"

#include "testgen/cover/complete/counting.h"
#include "testgen/cover/complete/identify.h"

enum {
    MOST_ATTEMPTS = 400,
    MOST_NODES = 500000,        /* on the paths from the basis */
    MOST_UNASKED_NODES = 20000, /* the same, for states that only the machine's redundancy adds */
};

typedef struct {
    Mealy mealy;
    const Separation *separations;
    Cliques cliques;
    size_t separable_states, system_states;
} Problem;

typedef struct {
    const Problem *problem;
    Evidence evidence;
    Identifier identifier;
    Random random;
    bool takes_newest; /* of the transitions that tests have begun */
    size_t begun_taken;
    IndexVec order; /* of the states */
    VEC(EvidenceNode *) path;
} Attempt;

static bool can_fold(const Attempt *attempt)
{
    return attempt->problem->cliques.count == 1;
}

/* Paths. Each is walked twice. First its nodes are identified, the deepest first, since that
 * identifies most of the others too. Then they are set apart from each other. */

typedef enum { PASS_IDENTIFY, PASS_SET_APART } Pass;

static void walk(Attempt *attempt, Pass pass, EvidenceNode *node, EvidenceNode *twin);

static void walk_on(Attempt *attempt, Pass pass, EvidenceNode *node, EvidenceNode *twin)
{
    Evidence *evidence = &attempt->evidence;
    const MealyState *state = &evidence->mealy->items[node->state];
    for (size_t i = 0; i < state->edges.count && evidence->budget->reached == LIMIT_NONE; i++) {
        const Index *input = &state->edges.items[i].input;
        walk(attempt, pass, evidence_add(evidence, node, input, 1),
             twin ? evidence_add(evidence, twin, input, 1) : NULL);
    }
}

static void visit(Attempt *attempt, Pass pass, EvidenceNode *node)
{
    if (!node || node->is_basis || pass != PASS_SET_APART)
        return;
    for (size_t i = 0; i < attempt->path.count; i++)
        set_apart(&attempt->identifier, node, attempt->path.items[i]);
    VEC_PUSH(attempt->evidence.arena, &attempt->path, node);
}

/* `twin` is where the same inputs lead from the basis; NULL if nothing is to be proved. */
static void walk(Attempt *attempt, Pass pass, EvidenceNode *node, EvidenceNode *twin)
{
    const Problem *problem = attempt->problem;
    const size_t length = attempt->path.count;
    visit(attempt, pass, node);
    visit(attempt, pass, twin);
    if (cliques_enter(&problem->cliques, node->state, problem->system_states))
        walk_on(attempt, pass, node, twin);
    cliques_leave(&problem->cliques, node->state);
    attempt->path.count = length;
    identify(&attempt->identifier, node);
    if (twin)
        identify(&attempt->identifier, twin);
}

static void check_transition(Attempt *attempt, MealyStep transition)
{
    Evidence *evidence = &attempt->evidence;
    EvidenceNode *node =
        evidence_add(evidence, &evidence->basis[transition.state].node, &transition.input, 1);
    if (node->is_basis)
        return;
    EvidenceNode *twin = can_fold(attempt) ? &evidence->basis[node->state].node : NULL;
    walk(attempt, PASS_IDENTIFY, node, twin);
    walk(attempt, PASS_SET_APART, node, twin);
    if (can_fold(attempt))
        evidence_fold(evidence, transition);
}

/* The order of proofs. */

static MealyStep some_unproved(Attempt *attempt, Index state)
{
    const Evidence *evidence = &attempt->evidence;
    const MealyState *declared = &evidence->mealy->items[state];
    for (size_t i = random_below(&attempt->random, declared->edges.count);; i++) {
        const Index input = declared->edges.items[i % declared->edges.count].input;
        const EvidenceNode *child = evidence_child(evidence, &evidence->basis[state].node, input);
        if (!child || !child->is_basis)
            return (MealyStep){state, input};
    }
}

/* First those that tests are waiting behind, then those that a test ends before. False if all are
 * proved. */
static bool next_transition(Attempt *attempt, MealyStep *next)
{
    Evidence *evidence = &attempt->evidence;
    if (attempt->begun_taken < evidence->begun.count) {
        *next = attempt->takes_newest ? VEC_POP(&evidence->begun)
                                      : evidence->begun.items[attempt->begun_taken++];
        return true;
    }
    IndexVec *lists[] = {&evidence->arrived, &attempt->order};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (; lists[i]->count > 0; lists[i]->count--) {
            const BasisState *state = &evidence->basis[VEC_LAST(lists[i])];
            if (state->unproved > 0 &&
                (lists[i] == &attempt->order || state->node.ends.count > 0)) {
                *next = some_unproved(attempt, state->node.state);
                return true;
            }
        }
    }
    return false;
}

static void check_transitions(Attempt *attempt)
{
    const Mealy *mealy = &attempt->problem->mealy;
    Budget *budget = attempt->evidence.budget;
    MealyStep next;
    while (can_fold(attempt) && budget_spend(budget, 1) && next_transition(attempt, &next))
        check_transition(attempt, next);
    for (Index state = 0; !can_fold(attempt) && state < mealy->count; state++)
        for (size_t i = 0; i < mealy->items[state].edges.count && budget_spend(budget, 1); i++)
            check_transition(attempt, (MealyStep){state, mealy->items[state].edges.items[i].input});
}

static double some_fraction(Random *random)
{
    enum { PARTS = 8 };
    return (double)(1 + random_below(random, PARTS)) / PARTS;
}

static Evidence attempt_suite(Arena *arena, const Problem *problem, Random random, Budget *budget)
{
    Attempt attempt = {problem, {arena, &problem->mealy, problem->separations, budget}};
    attempt.evidence.thrift = some_fraction(&random);
    const double root_of_share = some_fraction(&random);
    attempt.identifier = (Identifier){&attempt.evidence, arena_new(arena),
                                      root_of_share * root_of_share, random_next(&random)};
    attempt.takes_newest = random_chance(&random, 50);
    evidence_start(&attempt.evidence, &random);
    for (Index state = 0; state < problem->mealy.count; state++)
        VEC_PUSH(arena, &attempt.order, state);
    random_shuffle(&random, attempt.order.items, attempt.order.count);
    attempt.random = random;
    for (size_t i = 0; i < attempt.order.count && budget_spend(budget, 1); i++)
        identify(&attempt.identifier, &attempt.evidence.basis[attempt.order.items[i]].node);
    check_transitions(&attempt);
    return attempt.evidence;
}

/* The most that is wanted and can be afforded. The least has each transition tested once. */
static size_t affordable_states(const Problem *problem, size_t wanted, size_t extra, Budget *budget)
{
    const size_t least = problem->separable_states;
    size_t states = least;
    for (; states < wanted; states++) {
        const size_t most = states < least + extra ? MOST_NODES : MOST_UNASKED_NODES;
        if (cliques_path_nodes(&problem->cliques, &problem->mealy, states + 1, most, budget) > most)
            break;
    }
    return states;
}

static InputSequences copy_tests(Arena *arena, InputSequences tests)
{
    VEC_DETACH(arena, &tests);
    for (size_t i = 0; i < tests.count; i++)
        VEC_DETACH(arena, &tests.items[i]);
    return tests;
}

/* At most half of what is left, for the tests have yet to be played. */
static Budget budget_for_attempts(const Budget *whole, uint64_t effort)
{
    const uint64_t half = budget_part(whole, WORK_UNLIMITED).work_limit / 2;
    Budget part = budget_part(whole, MIN(effort, half));
    part.deadline = (clock_seconds() + whole->deadline) / 2;
    return part;
}

/* A later attempt that the budget cuts short is dropped; the first is kept as far as it came. */
static CompleteSuite best_suite(Arena *arena, const Problem *problem, CompleteOptions options,
                                Budget *budget)
{
    Evidence best = attempt_suite(arena_new(arena), problem, random_new(options.seed, 0), budget);
    CompleteSuite suite = {.separable_states = problem->separable_states,
                           .system_states =
                               budget->reached == LIMIT_NONE ? problem->system_states : 0};
    Budget part = budget_for_attempts(budget, options.effort);
    for (uint64_t i = 1; i < MOST_ATTEMPTS && suite.system_states > 0 && budget_check(&part); i++) {
        const Evidence rival =
            attempt_suite(arena_new(arena), problem, random_new(options.seed, i), &part);
        const bool is_better = part.reached == LIMIT_NONE && rival.input_count < best.input_count;
        arena_destroy(is_better ? best.arena : rival.arena);
        if (is_better)
            best = rival;
    }
    budget_settle(budget, &part);
    suite.tests = copy_tests(arena, best.tests);
    arena_destroy(best.arena);
    return suite;
}

CompleteSuite complete_suite(Arena *arena, const Mealy *mealy, CompleteOptions options,
                             Budget *budget)
{
    Arena *scratch = arena_new(arena);
    Problem problem = {mealy_minimal(scratch, mealy, budget)};
    Separation *separations =
        problem.mealy.count > 0 ? separations_find(scratch, &problem.mealy, budget) : NULL;
    CompleteSuite suite = {0};
    if (separations) {
        problem.separations = separations;
        problem.cliques = cliques_find(scratch, &problem.mealy, separations, budget);
    }
    for (size_t i = 0; i < problem.cliques.count; i++)
        problem.separable_states = MAX(problem.separable_states, problem.cliques.items[i].count);
    if (separations && problem.separable_states >= options.least_separable &&
        separations_fill_pools(scratch, &problem.mealy, separations, budget)) {
        problem.system_states = affordable_states(&problem, mealy->count + options.extra_states,
                                                  options.extra_states, budget);
        suite = best_suite(arena, &problem, options, budget);
    }
    arena_destroy(scratch);
    return suite;
}
