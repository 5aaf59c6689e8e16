/* The course of a walk. Left to chance, a collection stays small, since calls take away as much as
 * they add. So a walk fills the state, stirs it, drains it and stirs it again, each time by another
 * amount and in small steps or in leaps. At high water it makes a copy if the model has a way to,
 * and then wears down one of the two, which is how shared memory shows.
 *
 * Where a call can add many items, most walks surge: they cut the collection short and extend it
 * again, with the same operation if they can, which is how items that were not wiped show. */
#ifndef TESTGEN_WALK_TIDE_H
#define TESTGEN_WALK_TIDE_H

#include "testgen/walk/arguments.h"

typedef enum { TIDE_RISING, TIDE_HIGH, TIDE_FALLING, TIDE_LOW } TidePhase;

typedef struct {
    Random random;
    size_t size;             /* of the collections to fill */
    unsigned percent_gentle; /* of the phases */
    bool may_empty;          /* to be empty often resets a system, so many walks avoid it */
    bool is_stormy;          /* it surges, once a call has been seen to add many items */

    TidePhase phase;
    int64_t left; /* of the phase: in items, or in steps while the water stands */
    size_t steps; /* of the phase, so far */
    bool is_gentle;
    bool repeats;                 /* the operation of the last change, even to undo it */
    bool has_leapt[TIDE_LOW + 1]; /* in a phase of that kind */
    Habit habit;
    bool keeps_to_objects;
    bool seeks_copy, has_copy, has_ever_copied;
} Tide;

/* It first stays so many steps at low water. */
Tide tide_new(Random random, size_t size, int64_t steps_at_low_water);

static inline bool tide_is_slack(const Tide *tide)
{
    return tide->phase == TIDE_HIGH || tide->phase == TIDE_LOW;
}

/* How well a change suits the tide. Of two moves, that of the higher rank is always made. */
typedef enum {
    RANK_LAST_RESORT,
    RANK_UNWELCOME,
    RANK_TOLERATED,
    RANK_WELCOME,
    RANK_MAKES_ROOM, /* for a copy */
    RANK_SOUGHT,
} Rank;

/* For a change that is not idle. `largest` is the size of the state's largest collection. A step
 * that `may_stray` is ranked as in slack water. */
Rank tide_rank(const Tide *tide, const StateChange *change, size_t largest, bool may_stray);

/* A factor by which a change is preferred to others of its rank. */
uint64_t tide_weight(const Tide *tide, const StateChange *change);

void tide_follow(Tide *tide, const StateChange *change, Rank rank);

/* For when it can go no further. */
void tide_turn(Tide *tide);

#endif
