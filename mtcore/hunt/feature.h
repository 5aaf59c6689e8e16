/* The features of PDDL. They are the switches of the grammar, what a planner may refuse, and, for
 * those that survive shrinking, the cause of a finding. They are always read off a task's text, so
 * it does not matter where the task came from. */
#ifndef MTCORE_HUNT_FEATURE_H
#define MTCORE_HUNT_FEATURE_H

#include "pddl/sexpr.h"
#include "pddl/task.h"

typedef enum {
    FEATURE_PARAMETERS,
    FEATURE_EMPTY_PRECONDITION,
    FEATURE_EMPTY_INIT,
    FEATURE_EMPTY_PLAN,
    FEATURE_NO_PLAN,

    FEATURE_CONSTANTS,
    FEATURE_TYPES,
    FEATURE_SUBTYPES,
    FEATURE_NEGATION,
    FEATURE_NEGATIVE_GOAL,
    FEATURE_EQUALITY,
    FEATURE_OR,
    FEATURE_IMPLY,
    FEATURE_EXISTS,
    FEATURE_FORALL,
    FEATURE_COMPOUND_GOAL,
    FEATURE_WHEN,
    FEATURE_FORALL_EFFECT,
    FEATURE_DERIVED,
    FEATURE_COSTS,
    FEATURE_ZERO_COST,
    FEATURE_COST_FUNCTIONS,

    FEATURE_EITHER,
    FEATURE_SEVERAL_PARENTS,
    FEATURE_EMPTY_TYPE, /* of a parameter or an effect's variable */

    /* Not also EXISTS and FORALL: they need no quantifying, so planners take them that refuse
       those. */
    FEATURE_EXISTS_OVER_NOTHING,
    FEATURE_FORALL_OVER_NOTHING,
    FEATURE_TRUE,  /* an (and) within a condition */
    FEATURE_FALSE, /* an (or) */
    FEATURE_COMPOUND_NEGATION,
    FEATURE_SHADOWING,
    FEATURE_NESTED_WHEN,
    FEATURE_RECURSION,
    FEATURE_SEVERAL_COSTS,
    FEATURE_LARGE_COSTS,
    FEATURE_ADD_AND_DELETE,
    FEATURE_REPEATED_ARGUMENT,
    FEATURE_DUPLICATES,
    FEATURE_EMPTY_EFFECT,
    FEATURE_EMPTY_GOAL,
    FEATURE_COUNT
} Feature;

typedef uint64_t FeatureSet;

#define FEATURE_BIT(feature) (UINT64_C(1) << (feature))

/* The first paragraph above: what a task comes to have by chance, or by being cut down. */
#define INCIDENTAL_FEATURES (FEATURE_BIT(FEATURE_CONSTANTS) - 1)

/* From the third paragraph on: what tasks seldom have, so that a hunt can do without. */
#define CORNER_FEATURES (FEATURE_BIT(FEATURE_COUNT) - FEATURE_BIT(FEATURE_EITHER))

enum { LEAST_LARGE_COST = 1000000 };

static inline bool features_have(FeatureSet set, Feature feature)
{
    return set >> feature & 1;
}

static inline bool features_include(FeatureSet set, FeatureSet subset)
{
    return (set & subset) == subset;
}

StringVec feature_names(Arena *arena, FeatureSet set);

/* Those without which there cannot be this one. */
FeatureSet feature_needs(Feature feature);

/* `files` is a list of the domain and the problem. Without `task`, which is what they are read as,
 * no type counts as empty and no rule as recursive. The two features of plans are never found. */
FeatureSet features_of(Arena *arena, const Sexpr *files, const PddlTask *task);

/* ":strips :typing" */
const char *features_requirements(Arena *arena, FeatureSet set);

#endif
