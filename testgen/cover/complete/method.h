/* Complete test suites: every system of at most m states that passes one answers all sequences that
 * the machine accepts as the machine does.
 *
 * The n nodes of the basis (evidence.h) are set apart, so the system has n states that are known
 * and at most k = m - n others. Then the transitions are proved one by one, as in the SPYH method
 * of Soucha and Bogdanov. Each sequence of up to k inputs is given both after the transition and at
 * its target in the basis, and the nodes on those two paths are set apart from the basis and from
 * each other. If the transition led elsewhere, the shortest sequence that shows it would be longer
 * than k, and pass through more than m states.
 *
 * Where some states cannot be separated, nothing is proved on the way. Paths from the basis are
 * followed until they have passed too many states that can (state counting, after Petrenko and
 * Yevtushenko).
 *
 * The choices are greedy, so several attempts are made, and the one with the fewest inputs is kept.
 */
#ifndef TESTGEN_COVER_COMPLETE_METHOD_H
#define TESTGEN_COVER_COMPLETE_METHOD_H

#include "testgen/cover/complete/evidence.h"

typedef struct {
    size_t extra_states; /* beyond those of the machine as it is given */
    uint64_t effort;     /* the work to spend on further attempts */
    uint64_t seed;
    size_t least_separable; /* with fewer such states, there are no tests and no promise */
} CompleteOptions;

typedef struct {
    InputSequences tests;
    size_t separable_states; /* the most that were found to be so, pairwise */
    /* The m above. Each state of it beyond the separable ones multiplies
     * the suite by the number of inputs; it is less than was asked for if that is too much. It is
     * 0 if the budget ran out. */
    size_t system_states;
} CompleteSuite;

CompleteSuite complete_suite(Arena *arena, const Mealy *mealy, CompleteOptions options,
                             Budget *budget);

#endif
