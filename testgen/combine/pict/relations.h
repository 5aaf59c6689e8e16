/* What the terms of PICT's constraints mean. Each is worked out for every value at once, so that
 * the engine sees only sets of values. A parameter is numeric if all its values are; numbers are
 * compared with numbers, text with text. */
#ifndef TESTGEN_COMBINE_PICT_RELATIONS_H
#define TESTGEN_COMBINE_PICT_RELATIONS_H

#include "testgen/combine/pict/model.h"
#include "testgen/combine/pict/tokens.h"

/* A relation is the set of outcomes that it accepts. */
typedef enum {
    RELATION_LESS = 1,
    RELATION_EQUAL = 2,
    RELATION_GREATER = 4,
    RELATION_LIKE = 8,
} PictRelation;

typedef VEC(PictToken) PictTokens;

/* True if the parameter stands in the relation to any of these strings or numbers. NULL, here and
 * below, after reporting that the types do not fit. */
const Formula *relate_to_values(const PictModel *model, Index parameter, PictRelation relation,
                                const PictTokens *values, Diagnostics *diag);

const Formula *relate_parameters(const PictModel *model, Index left, PictRelation relation,
                                 Index right, Position at, Diagnostics *diag);

#endif
