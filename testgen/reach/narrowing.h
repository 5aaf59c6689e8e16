/* For a model that cannot be tabulated: one with few values, which a preamble still fits. Each wide
 * variable, attribute and parameter has just the values that the preamble passes through, and the
 * boundary values of parameters that fit. A step to any other value is outside the bounds, so the
 * narrow model does nothing that the model does not, and has no cheaper preamble. */
#ifndef TESTGEN_REACH_NARROWING_H
#define TESTGEN_REACH_NARROWING_H

#include "testgen/reach/reach.h"

/* Its states are laid out as the model's. The steps need not form a path. */
const Model *model_narrowed_to(Arena *arena, const Model *model, State start, const Steps *steps);

#endif
