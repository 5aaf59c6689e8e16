/* The solver agrees with an exhaustive search, and with the planner, on random models: it finds
 * what can be reached, at the least cost, and refutes what cannot. It may leave a few goals
 * undecided, but never gives a wrong answer. */
#include "frontend/semantics/explore.h"
#include "testgen/reach/reach.h"
#include "tests/support/random_trial.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_STATES = 400, UNREACHED = -1, MOST_UNDECIDED_PERCENT = 15 };

static size_t asked, undecided;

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
        if (operation->is_internal)
            continue;
        VEC_PUSH(trial->arena, &goals, goal_new(GOAL_NOT_ENABLED, operation->name, i, NULL));
        VEC_PUSH(trial->arena, &goals, goal_new(GOAL_ENABLED, operation->name, i, NULL));
        VEC_LAST(&goals).taken = (Index)operation->cases.count - 1;
    }
    for (Index i = 0; i < model->transitions.count; i++) {
        VEC_PUSH(trial->arena, &goals,
                 goal_new(GOAL_ENABLED, model->transitions.items[i].name, NO_INDEX, NULL));
        VEC_LAST(&goals).fired = i;
    }
    VEC_PUSH(trial->arena, &goals, goal_new(GOAL_FAULT, "a fault", NO_INDEX, NULL));
    return goals;
}

/* NULL if the model is too large to be sure. */
static const int64_t *least_costs(const ModelTrial *trial, const Goals *goals)
{
    int64_t *costs = ARENA_ARRAY(trial->arena, int64_t, goals->count);
    for (size_t i = 0; i < goals->count; i++)
        costs[i] = UNREACHED;
    Explorer *explorer = explorer_new(trial->arena, trial->model, trial->start);
    for (Visit visit; explorer_next(explorer, &trial->t->budget, &visit);) {
        if (explorer_seen_count(explorer) > MOST_STATES)
            return NULL;
        for (size_t i = 0; i < goals->count; i++)
            if (costs[i] == UNREACHED && interp_meets(trial->interp, trial->arena, visit.state,
                                                      &goals->items[i], &(Step){0}))
                costs[i] = visit.cost;
    }
    return costs;
}

static void compare_engine(ModelTrial *trial, EngineChoice engine, const Goals *goals,
                           const int64_t *costs)
{
    ReachOptions options = reach_defaults(trial->arena);
    options.engine = engine;
    options.passes_over_faults = true;
    Budget budget = budget_part(&trial->t->budget, WORK_PER_SECOND);
    const Preamble *answers = preambles_find(trial->arena, trial->model, trial->start, goals,
                                             &options, &budget, &trial->t->diag);
    EXPECT(trial, answers, "there are no answers");
    for (size_t i = 0; answers && i < goals->count; i++) {
        const Preamble *answer = &answers[i];
        const bool is_decided = answer->status == PREAMBLE_UNREACHABLE || answer->shortest;
        const int64_t cost = answer->status == PREAMBLE_FOUND ? answer->cost : UNREACHED;
        EXPECT(trial, !is_decided || cost == costs[i], "goal %zu, %s, costs %ld, not %ld", i,
               goals->items[i].name, (long)costs[i], (long)cost);
        asked++;
        undecided += !is_decided;
        if (!is_decided && getenv("SEEDS"))
            printf("seed %lu: goal %zu, of cost %ld, is undecided at %ld\n",
                   (unsigned long)trial->seed, i, (long)costs[i], (long)cost);
    }
}

static size_t compare_answers(ModelTrial *trial)
{
    const Goals goals = all_goals(trial);
    const int64_t *costs = least_costs(trial, &goals);
    if (costs)
        compare_engine(trial, ENGINE_SOLVER, &goals, costs);
    return costs ? goals.count : 0;
}

static size_t compare_planner_too(ModelTrial *trial)
{
    const Goals goals = all_goals(trial);
    const int64_t *costs = least_costs(trial, &goals);
    for (EngineChoice engine = ENGINE_PLANNER; costs && engine <= ENGINE_SOLVER; engine++)
        compare_engine(trial, engine, &goals, costs);
    return costs ? goals.count : 0;
}

static void try_models(Fixture *t, RandomModel *generate, size_t (*compare)(ModelTrial *),
                       uint64_t count)
{
    asked = undecided = 0;
    try_random_models(t, generate, compare, count);
    print_message("%zu of %zu goals are undecided\n", undecided, asked);
    assert_true(100 * undecided <= MOST_UNDECIDED_PERCENT * asked);
}

TEST(contracts_get_the_explorers_answers)
{
    try_models(t, random_contracts, compare_answers, 6);
}

TEST(data_types_get_the_explorers_answers)
{
    try_models(t, random_data_type, compare_answers, 8);
}

TEST(statecharts_get_the_explorers_answers)
{
    try_models(t, random_statechart, compare_answers, 8);
}

TEST(numbers_get_the_explorers_answers)
{
    try_models(t, random_small_data, compare_answers, 10);
}

TEST(collections_text_and_graphs_get_the_explorers_answers)
{
    try_models(t, random_small_collections, compare_planner_too, 4);
    try_models(t, random_small_text, compare_planner_too, 4);
    try_models(t, random_graph, compare_answers, 3); /* the planner declines these */
}

RUN_TESTS(CASE(collections_text_and_graphs_get_the_explorers_answers),
          CASE(contracts_get_the_explorers_answers), CASE(data_types_get_the_explorers_answers),
          CASE(statecharts_get_the_explorers_answers), CASE(numbers_get_the_explorers_answers))
