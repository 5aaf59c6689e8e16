/* Numbers the combinations that an array must cover. They come in sets, one for each choice of
 * parameters, and within a set the values are the digits of a number. */
#ifndef TESTGEN_COMBINE_TUPLES_H
#define TESTGEN_COMBINE_TUPLES_H

#include "testgen/combine/combine.h"

typedef struct {
    Index parameter, stride;
} Axis;

typedef struct {
    Index first, count; /* its tuples */
    Index axis_count;
    const Axis *axes;
} TupleSet;

/* A set as one of its parameters sees it. Pairs are by far the most common, so all that is needed
 * to number one stands here. */
typedef struct {
    Index set, first, stride;
    Axis partner; /* in a pair; otherwise its parameter is NO_INDEX */
} Membership;

typedef VEC(Membership) Memberships;

typedef struct {
    VEC(TupleSet) sets;
    Memberships *of_parameter;
    size_t count;
    size_t strength; /* the most parameters in a set */
} Tuples;

/* Each is NULL for more than COMBINE_MAX_COMBINATIONS, or if the budget runs out. */

/* Every choice of `strength` among these parameters. */
const Tuples *tuples_among(Arena *arena, const CombineModel *model, const IndexVec *parameters,
                           size_t strength, Budget *budget);

/* What the model asks for: the combinations within each group, and every choice of `strength`
 * parameters that takes no more from any group than that group's strength. Without groups,
 * parameters may have strengths of their own. */
const Tuples *tuples_required(Arena *arena, const CombineModel *model, size_t strength,
                              Budget *budget);

size_t tuples_group_strength(const CombineGroup *group, size_t strength);

/* The tuple that a row holds in a set. */
static inline Index tuple_in_set(const TupleSet *set, const Index *row)
{
    Index tuple = set->first;
    for (Index i = 0; i < set->axis_count; i++)
        tuple += row[set->axes[i].parameter] * set->axes[i].stride;
    return tuple;
}

/* The same, for the set of a membership whose own parameter has `value` in the row. */
static inline Index tuple_of_member(const Tuples *tuples, const Membership *member,
                                    const Index *row, Index value)
{
    if (member->partner.parameter == NO_INDEX)
        return tuple_in_set(&tuples->sets.items[member->set], row);
    return member->first + value * member->stride +
           row[member->partner.parameter] * member->partner.stride;
}

/* Adds every tuple of a row, which may be partial, to a set of bits. */
void tuples_mark_row(const Tuples *tuples, const Index *row, BitWord *marks);

/* Replaces the contents of `combination`. */
void tuples_decode(Arena *arena, const Tuples *tuples, Index tuple, Combination *combination);

/* Writes a tuple's values into a row, and takes them out again. */
void tuple_put(const TupleSet *set, Index tuple, Index *row);
void tuple_clear(const TupleSet *set, Index *row);

const TupleSet *tuples_set_of(const Tuples *tuples, Index tuple);

#endif
