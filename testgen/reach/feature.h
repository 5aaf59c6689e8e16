/* A feature is something plain that shows in a step: a transition fires, a state is entered or was
 * active, an operation is called. Filing steps and goals under their features spares a large
 * machine the comparison of each with each. Features are numbered from 0. */
#ifndef TESTGEN_REACH_FEATURE_H
#define TESTGEN_REACH_FEATURE_H

#include "frontend/semantics/explore.h"

enum { FEATURE_OF_EVERY_STEP };

size_t feature_count(const Model *model);

/* The rarest feature that all steps have which meet the goal. */
Index feature_of_goal(const Model *model, const Goal *goal);

/* Both ascend. Those of a visit are of all its steps, and of the calls that are not enabled. */
IndexVec features_of_step(Arena *arena, const Model *model, State before, const Step *step);
IndexVec features_of_visit(Arena *arena, const Model *model, const Visit *visit);

#endif
