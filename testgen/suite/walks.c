/* Seeded random walks. Each step draws an operation, and then one of its calls: mostly an enabled
 * one, since refused calls lead nowhere. */
#include "testgen/suite/phases.h"

enum { PERCENT_NOT_ENABLED = 15 };

static const Step *draw_call(const TestTree *tree, Arena *scratch, Random *random, State state,
                             OutcomeKind kind)
{
    const Model *model = tree->model;
    IndexVec operations = {0};
    if (kind == OUTCOME_TAKEN)
        operations = interp_candidates(tree->interp, scratch, state);
    for (Index i = 0; kind != OUTCOME_TAKEN && i < model->operations.count; i++)
        if (model->operations.items[i].otherwise != OTHERWISE_UNDEFINED)
            VEC_PUSH(scratch, &operations, i);
    random_shuffle(random, operations.items, operations.count);
    for (size_t i = 0; i < operations.count; i++) {
        const Steps steps = interp_try_all(tree->interp, scratch, state, operations.items[i]);
        IndexVec fitting = {0};
        for (Index k = 0; k < steps.count; k++)
            if (steps.items[k].outcome.kind == kind)
                VEC_PUSH(scratch, &fitting, k);
        if (fitting.count > 0)
            return &steps.items[fitting.items[random_below(random, fitting.count)]];
    }
    return NULL;
}

Index tree_walk(TestTree *tree, Index node, size_t length, Random *random)
{
    Arena *scratch = arena_new(tree->arena);
    for (size_t i = 0; i < length && budget_check(tree->budget); i++) {
        arena_clear(scratch);
        const State state = node_state(tree, node);
        const Step *step = random_chance(random, PERCENT_NOT_ENABLED)
                               ? draw_call(tree, scratch, random, state, OUTCOME_NOT_ENABLED)
                               : NULL;
        if (!step)
            step = draw_call(tree, scratch, random, state, OUTCOME_TAKEN);
        if (!step)
            break;
        node = tree_step(tree, node, &step->call);
    }
    arena_destroy(scratch);
    return node;
}

void suite_add_random_walks(TestTree *tree, Suite *suite)
{
    Arena *scratch = arena_new(tree->arena);
    Interner *taken = ARENA_NEW(tree->arena, Interner);
    for (size_t i = 0; i < suite->tests.count; i++)
        intern_string(tree->arena, taken, suite->tests.items[i].name);
    for (size_t i = 1; i <= tree->options->walk_count && budget_check(tree->budget); i++) {
        Random random = random_new(tree->options->seed, i);
        const Candidate candidate = {tree_walk(tree, 0, tree->options->walk_length, &random),
                                     NO_INDEX};
        bool *checked;
        Test test = test_of_candidate(tree, &candidate, &checked);
        test.checks_start = true;
        test.name =
            intern_fresh_name(tree->arena, taken, string_format(scratch, "walk_%zu", i), "_");
        VEC_PUSH(tree->arena, &suite->tests, test);
    }
    arena_destroy(scratch);
}
