/* Choosing some values of a type that has too many: boundary values to plan with, awkward ones to
 * test with, and plainer ones to shrink to. A type that states its `samples` gives only those. */
#ifndef FRONTEND_MODEL_SAMPLE_H
#define FRONTEND_MODEL_SAMPLE_H

#include "base/random.h"
#include "frontend/model/expr.h"

enum {
    ARGUMENTS_MAX_WHOLE_TYPE = 256
}; /* of a larger type without samples, only boundary values */

/* What a parameter's `arguments` are. */
typedef enum {
    SAMPLING_WHOLE_TYPE, /* all that can be passed; so for an object too */
    SAMPLING_STATED,     /* the model's own `samples`: a bound, within which proofs hold */
    SAMPLING_BOUNDARY,   /* a few of the values that may be passed: trying them proves nothing */
} Sampling;

Sampling param_sampling(const Local *param);

/* What the model suggests for a parameter, or for any part of one. */
typedef struct {
    Values constants; /* that it is compared with */
    IndexVec lengths; /* that the length of its text is compared with */
    size_t distinct;  /* so many plain values may be needed, to fill a set or a map */
} SampleHints;

/* A few small, readable values: the ends of a range, the constants and their neighbours, empty and
 * full collections. Null comes last. */
Values type_boundaries(Arena *arena, Store *store, const Type *type, const SampleHints *hints);

/* A value of a type of data that is likely to break a program: empty, blank at the ends, of mixed
 * case, accented, quoted, the longest allowed; 0, -1, 2^31, 2^53+1, the ends. Now and then a plain
 * one. It depends on the type and the generator alone. */
Value value_awkward(Store *store, const Type *type, Random *random);

/* Values of the type to try in place of this one, the plainest first. Taking one of them again and
 * again comes to an end. */
Values value_plainer(Arena *arena, Store *store, const Type *type, Value value);

#endif
