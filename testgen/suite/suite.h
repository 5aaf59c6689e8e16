/* A test suite: tests as calls with their expected outcomes, and what became of each target. */
#ifndef TESTGEN_SUITE_SUITE_H
#define TESTGEN_SUITE_SUITE_H

#include "testgen/cover/target.h"
#include "testgen/reach/audit.h"

/* Every outcome is OUTCOME_TAKEN or OUTCOME_NOT_ENABLED. The steps after the preamble are the
 * calls under test, mostly just one. A test of the initial state has no steps. */
typedef struct {
    const char *name;   /* unique in the suite; lower-case ASCII letters, digits and underscores */
    Index purpose;      /* the target that it was planned for; NO_INDEX for a tour or a walk */
    IndexVec targets;   /* those that name it as their `test` */
    bool shortest;      /* the preamble is proved to be the cheapest for the purpose */
    bool is_artificial; /* `start` is set directly, after the reset */
    State start;
    Steps steps;
    size_t preamble_length;
    bool checks_start;   /* whether `start` is to be checked too */
    const bool *checked; /* for each step, whether some target needs the state after it checked */
    const Target *all_targets; /* of an open model's suite, for those who must see them covered */
    const Model *stored_in; /* of a stored failure: the suite's model, or that with wider bounds */
    size_t racers; /* so many calls after the preamble are made at once; `steps` has one order */
} Test;

static inline const Model *test_model(const Test *test, const Model *of_suite)
{
    return test->stored_in ? test->stored_in : of_suite;
}

typedef struct {
    const Model *model;
    Outcome reset;
    VEC(Target) targets;
    VEC(Test) tests;
    StringVec undecided; /* mutants that are no targets: neither told apart nor proved alike */
    size_t least_steps;  /* no tour of as few tests has fewer steps; 0 in the short style */
    const Audit *audit;  /* of the planner, over all the suites that it planned; or NULL */
} Suite;

typedef struct {
    size_t covered, unreachable, unknown;
    size_t declared_unreachable, declared_unknown;
    size_t steps;
} SuiteCounts;

SuiteCounts suite_count(const Suite *suite);
bool suite_has_races(const Suite *suite);

/* Of the targets that count: all but the derived ones that are proved unreachable. */
double suite_percent_covered(SuiteCounts counts);

/* The same with only the tests for which `keep` is set. The targets stay as they are, but those of
 * the other tests name none. */
Suite *suite_filter(Arena *arena, const Suite *suite, const bool *keep);

/* "covered", "unreachable", "unknown". */
const char *target_status_name(TargetStatus status);

static inline bool test_step_races(const Test *test, size_t step)
{
    return step >= test->preamble_length && step - test->preamble_length < test->racers;
}

static inline State test_state_before(const Test *test, size_t step)
{
    return step == 0 ? test->start : test->steps.items[step - 1].outcome.state;
}

#endif
