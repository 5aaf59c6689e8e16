/* The functions that the rows of operator.c name. */
#ifndef FRONTEND_MODEL_OPERATORS_APPLY_H
#define FRONTEND_MODEL_OPERATORS_APPLY_H

#include "frontend/model/operator.h"

#define OVERFLOW_FAULT "the result does not fit into 64 bits"

/* numbers.c */
OperatorFunction apply_not, apply_equality, apply_ordering, apply_add, apply_arithmetic, apply_bits;

/* `==`, by which 1 is 1.0. */
bool values_are_equal(Value a, Value b);

/* sequences.c */
OperatorFunction apply_list, apply_in, apply_length, apply_append, apply_item, apply_slice,
    apply_index, apply_occurrences, apply_put_item, apply_reversed, apply_sorted;

/* Python's reading of an index and of the bounds of a slice, which count from the end if negative.
 */
typedef struct {
    size_t start, end;
} Stretch;

bool index_place(Value index, size_t length, size_t *place);
Stretch slice_stretch(Value from, Value to, size_t length);

/* sets.c */
OperatorFunction apply_set, apply_set_of, apply_set_algebra, apply_subset, apply_map, apply_lookup,
    apply_values, apply_put;

/* text.c */
OperatorFunction apply_concatenate, apply_text_length, apply_character, apply_text_slice,
    apply_text_test, apply_case, apply_strip, apply_replace, apply_split, apply_join, apply_str,
    apply_parse_int, apply_matches;

#endif
