/* A mutant is a model with one small mistake in it: the kind that a programmer might make. */
#ifndef TESTGEN_COVER_MUTANT_H
#define TESTGEN_COVER_MUTANT_H

#include "testgen/cover/target.h"

struct Mutant {
    /* One of these stands in for the model's own. */
    const Case *body;             /* number `index` of `operation` */
    const Transition *transition; /* number `index` */
    const MachineState *state;    /* likewise */
    Index index;
    /* Or else this assignment of a constant is made when a call of `operation` is not enabled. */
    const Assignment *on_refusal;

    /* From the same state, it can part from the model only in a call of this operation in which
     * this transition fires. NO_INDEX where nothing of the kind is known. */
    Index operation, fired;
    const Case *original; /* of `body` */
};

/* One copy of the model that plays each mutant in turn, since a copy for each would take time and
 * memory in the square of the model's size. */
typedef struct MutantRunner MutantRunner;

MutantRunner *mutant_runner_new(Arena *arena, const Model *model);

/* False if the mutant plainly makes the step as the model did. */
bool mutant_may_part_in(MutantRunner *mutant_runner, const Mutant *mutant, State before,
                        const Step *step);

/* As interp_reset() and interp_call(), but of the mutant. */
Outcome mutant_runner_reset(MutantRunner *mutant_runner, const Mutant *mutant, Arena *arena);
Outcome mutant_runner_call(MutantRunner *mutant_runner, const Mutant *mutant, Arena *arena,
                           State state, const Call *call);

#endif
