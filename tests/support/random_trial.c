#include "tests/support/random_trial.h"

#include "frontend/load.h"
#include "frontend/semantics/explore.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_UNDECIDED_PERCENT = 15 };

static size_t goals_asked, goals_undecided;

void trial_fail(const ModelTrial *trial, const char *message)
{
    fprintf(stderr, "%s\n%s", trial->yaml, fixture_messages(trial->t));
    fail_msg("seed %lu: %s", (unsigned long)trial->seed, message);
}

static uint64_t setting(const char *name, uint64_t fallback)
{
    const char *value = getenv(name);
    return value ? strtoull(value, NULL, 10) : fallback;
}

void try_random_models(Fixture *t, RandomModel *generate, size_t (*compare)(ModelTrial *trial),
                       uint64_t usual_count)
{
    const uint64_t first = setting("FIRST_SEED", 0), count = setting("SEEDS", usual_count);
    size_t compared = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        ModelTrial trial = {t, arena_new(t->arena), seed, random_new(seed, 0)};
        trial.yaml = generate(trial.arena, &trial.random);
        t->diag = diag_new(t->arena);
        const ModelFile *file =
            model_file_read(trial.arena, source_from_string(trial.arena, "random.yaml", trial.yaml),
                            &(LoadOptions){0}, &t->diag);
        EXPECT(&trial, file, "it cannot be read");
        trial.model = file ? file->models.items[0] : NULL;
        trial.interp = interp_new(trial.arena, trial.model);
        const Outcome reset = interp_reset(trial.interp, trial.arena);
        trial.start = reset.state;
        compared += reset.kind == OUTCOME_TAKEN ? compare(&trial) : 0;
        arena_destroy(trial.arena);
    }
    assert_true(compared >= count);
}

void try_to_decide_goals(Fixture *t, RandomModel *generate, size_t (*compare)(ModelTrial *trial),
                         uint64_t usual_count)
{
    goals_asked = goals_undecided = 0;
    try_random_models(t, generate, compare, usual_count);
    print_message("%zu of %zu goals are undecided\n", goals_undecided, goals_asked);
    assert_true(100 * goals_undecided <= MOST_UNDECIDED_PERCENT * goals_asked);
}

static void add_goals_of_operation(const ModelTrial *trial, Goals *goals, Index index)
{
    const Operation *operation = &trial->model->operations.items[index];
    for (Index i = 0; i < operation->cases.count; i++) {
        VEC_PUSH(trial->arena, goals, goal_new(GOAL_ENABLED, operation->name, index, NULL));
        VEC_LAST(goals).taken = i;
    }
    if (operation->by == BY_TEST)
        VEC_PUSH(trial->arena, goals, goal_new(GOAL_NOT_ENABLED, operation->name, index, NULL));
}

Goals trial_goals(const ModelTrial *trial)
{
    const Model *model = trial->model;
    Goals goals = {0};
    for (size_t i = 0; i < model->goals.count; i++)
        VEC_PUSH(trial->arena, &goals,
                 goal_new(GOAL_STATE, model->goals.items[i].name, NO_INDEX,
                          model->goals.items[i].condition));
    for (Index i = 0; i < model->operations.count; i++)
        if (!model->operations.items[i].is_internal)
            add_goals_of_operation(trial, &goals, i);
    for (Index i = 0; i < model->transitions.count; i++) {
        VEC_PUSH(trial->arena, &goals,
                 goal_new(GOAL_ENABLED, model->transitions.items[i].name, NO_INDEX, NULL));
        VEC_LAST(&goals).fired = i;
    }
    return goals;
}

const int64_t *trial_least_costs(const ModelTrial *trial, const Goals *goals, size_t most_states)
{
    int64_t *costs = ARENA_ARRAY(trial->arena, int64_t, goals->count);
    for (size_t i = 0; i < goals->count; i++)
        costs[i] = UNREACHED;
    Explorer *explorer = explorer_new(trial->arena, trial->model, trial->start);
    for (Visit visit; explorer_next(explorer, &trial->t->budget, &visit);) {
        if (explorer_seen_count(explorer) > most_states)
            return NULL;
        for (size_t i = 0; i < goals->count; i++)
            if (costs[i] == UNREACHED && interp_meets(trial->interp, trial->arena, visit.state,
                                                      &goals->items[i], &(Step){0}))
                costs[i] = visit.cost;
    }
    return costs;
}

size_t trial_compare_costs(const ModelTrial *trial, const ReachOptions *options, Budget *budget,
                           const Goals *goals, const int64_t *costs)
{
    const Preamble *answers = preambles_find(trial->arena, trial->model, trial->start, goals,
                                             options, budget, &trial->t->diag);
    EXPECT(trial, answers, "there are no answers");
    size_t undecided = 0;
    for (size_t i = 0; answers && i < goals->count; i++) {
        const bool is_decided = answers[i].status == PREAMBLE_UNREACHABLE || answers[i].shortest;
        const int64_t cost = answers[i].status == PREAMBLE_FOUND ? answers[i].cost : UNREACHED;
        EXPECT(trial, !is_decided || cost == costs[i], "goal %zu, %s, costs %ld, not %ld", i,
               goals->items[i].name, (long)costs[i], (long)cost);
        undecided += !is_decided;
        if (!is_decided && getenv("SEEDS"))
            printf("seed %lu: goal %zu, of cost %ld, is undecided at %ld\n",
                   (unsigned long)trial->seed, i, (long)costs[i], (long)cost);
    }
    goals_asked += goals->count;
    goals_undecided += undecided;
    return undecided;
}
