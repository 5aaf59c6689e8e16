/* Putting seeded random models to a test. SEEDS=N in the environment tries more models,
 * FIRST_SEED=N others. */
#ifndef TESTS_SUPPORT_RANDOM_TRIAL_H
#define TESTS_SUPPORT_RANDOM_TRIAL_H

#include "testgen/reach/reach.h"
#include "tests/support/fixture.h"
#include "tests/support/random_model.h"

typedef struct {
    Fixture *t;
    Arena *arena;
    uint64_t seed;
    Random random;
    const char *yaml;
    const Model *model;
    Interpreter *interp;
    State start;
} ModelTrial;

#define EXPECT(trial, condition, ...)                                                              \
    do {                                                                                           \
        if (!(condition))                                                                          \
            trial_fail(trial, string_format((trial)->arena, __VA_ARGS__));                         \
    } while (0)

/* Prints the model too. */
void trial_fail(const ModelTrial *trial, const char *message);

/* `compare` returns how many things it compared. Each model must be worth something on average, or
 * the test has gone hollow. */
void try_random_models(Fixture *t, RandomModel *generate, size_t (*compare)(ModelTrial *trial),
                       uint64_t usual_count);

/* The same for a `compare` that uses trial_compare_costs(): few goals may stay undecided. */
void try_to_decide_goals(Fixture *t, RandomModel *generate, size_t (*compare)(ModelTrial *trial),
                         uint64_t usual_count);

/* The model's own; that each case is taken and each transition fires; and that calls are refused.
 */
Goals trial_goals(const ModelTrial *trial);

enum { UNREACHED = -1 };

/* Of each goal, by an exhaustive search. NULL if there are more states than that. */
const int64_t *trial_least_costs(const ModelTrial *trial, const Goals *goals, size_t most_states);

/* What the engine decides must be as those costs say. Returns how many goals it left undecided. */
size_t trial_compare_costs(const ModelTrial *trial, const ReachOptions *options, Budget *budget,
                           const Goals *goals, const int64_t *costs);

/* Each type under each of its operators. The small models have few enough states to explore. */
RandomModel random_wide_data, random_small_data;
RandomModel random_wide_collections, random_small_collections;
RandomModel random_text, random_small_text;

/* Ordered links, closures, and an object that is known by its name. */
RandomModel random_graph;

#endif
