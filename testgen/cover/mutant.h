/* A mutant is a model with one small mistake in it: the kind that a programmer might make. */
#ifndef TESTGEN_COVER_MUTANT_H
#define TESTGEN_COVER_MUTANT_H

#include "testgen/cover/objective.h"

struct Mutant {
    /* One of these stands in for the model's own, number `index`. */
    const Case *body; /* of `operation` */
    const Transition *transition;
    const MachineState *state;
    Index index;

    /* From the same state, it can part from the model only in a call of this operation in which
     * this transition fires. NO_INDEX where nothing of the kind is known. */
    Index operation, fired;
};

/* It shares all that is unchanged with the model. */
const Model *mutant_model(Arena *arena, const Model *model, const Mutant *mutant);

bool mutant_may_part_in(const Mutant *mutant, const Step *step);

#endif
