/* The solver agrees with an exhaustive search, and with the planner, on random models: it finds
 * what can be reached, at the least cost, and refutes what cannot. It may leave a few goals
 * undecided, but never gives a wrong answer. */
#include "tests/support/random_trial.h"

enum { MOST_STATES = 400 };

static size_t compare_engines(ModelTrial *trial, EngineChoice first)
{
    Goals goals = trial_goals(trial);
    VEC_PUSH(trial->arena, &goals, goal_new(GOAL_FAULT, "a fault", NO_INDEX, NULL));
    const int64_t *costs = trial_least_costs(trial, &goals, MOST_STATES);
    ReachOptions options = reach_defaults(trial->arena);
    options.passes_over_faults = true;
    for (options.engine = first; costs && options.engine <= ENGINE_SOLVER; options.engine++) {
        Budget budget = budget_part(&trial->t->budget, WORK_PER_SECOND);
        trial_compare_costs(trial, &options, &budget, &goals, costs);
    }
    return costs ? goals.count : 0;
}

static size_t compare_answers(ModelTrial *trial)
{
    return compare_engines(trial, ENGINE_SOLVER);
}

static size_t compare_planner_too(ModelTrial *trial)
{
    return compare_engines(trial, ENGINE_PLANNER);
}

TEST(contracts_get_the_explorers_answers)
{
    try_to_decide_goals(t, random_contracts, compare_answers, 6);
}

TEST(data_types_get_the_explorers_answers)
{
    try_to_decide_goals(t, random_data_type, compare_answers, 8);
}

TEST(statecharts_get_the_explorers_answers)
{
    try_to_decide_goals(t, random_statechart, compare_answers, 8);
}

TEST(numbers_get_the_explorers_answers)
{
    try_to_decide_goals(t, random_small_data, compare_answers, 10);
}

TEST(collections_text_and_graphs_get_the_explorers_answers)
{
    try_to_decide_goals(t, random_small_collections, compare_planner_too, 4);
    try_to_decide_goals(t, random_small_text, compare_planner_too, 4);
    try_to_decide_goals(t, random_graph, compare_answers, 3); /* the planner declines these */
}

RUN_TESTS(CASE(collections_text_and_graphs_get_the_explorers_answers),
          CASE(contracts_get_the_explorers_answers), CASE(data_types_get_the_explorers_answers),
          CASE(statecharts_get_the_explorers_answers), CASE(numbers_get_the_explorers_answers))
