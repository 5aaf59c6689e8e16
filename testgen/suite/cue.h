/* A cue is something plain that shows in a step: a transition fires, a state is entered or was
 * active, an operation is called. Filing steps and aims under their cues spares a large machine the
 * comparison of each with each. Cues are numbered from 0. */
#ifndef TESTGEN_SUITE_CUE_H
#define TESTGEN_SUITE_CUE_H

#include "frontend/semantics/explore.h"

enum { CUE_OF_EVERY_STEP };

size_t cue_count(const Model *model);

/* The rarest cue that all steps have which meet the aim. */
Index cue_of_aim(const Model *model, const Aim *aim);

/* Both ascend. Those of a visit are of all its steps, and of the calls that are not enabled. */
IndexVec cues_of_step(Arena *arena, const Model *model, State before, const Step *step);
IndexVec cues_of_visit(Arena *arena, const Model *model, const Visit *visit);

#endif
