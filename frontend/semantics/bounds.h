/* The bounds and samples of a model in words: what every "unreachable" holds for. */
#ifndef FRONTEND_SEMANTICS_BOUNDS_H
#define FRONTEND_SEMANTICS_BOUNDS_H

#include "frontend/model/model.h"

/* The type spelt out, without the name that it may have. */
const char *describe_extent(Arena *arena, const Model *model, const Type *type);

/* "at most 2 Customer", "balance: 0..300", "HotelReservation.day: 1..3". */
StringVec describe_bounds(Arena *arena, const Model *model);

/* With the arguments that are not all of their type: "pay(amount): 1, 5" or "pay's amount: 1, 5".
 */
typedef enum { SAMPLES_AS_CALLS, SAMPLES_IN_WORDS } SampleStyle;
StringVec describe_bounds_and_samples(Arena *arena, const Model *model, SampleStyle style);

/* What a parameter ranges over: "1..5", "0, 1, 14, 15 (of 0..15)", "any Customer". */
const char *describe_arguments(Arena *arena, const Model *model, const Local *param);

#endif
