/* Long sequences of calls that go where real bugs are. The interpreter alone makes them, so any
 * model will do, at any size.
 *
 * Each walk changes the state with only some of the operations (swarm testing), which puts those to
 * harder use. At each step a few calls are drawn (arguments.h), and of those that suit the tide
 * (tide.h) the newest is made (novelty.h).
 *
 * An operation draws its calls from a stream that is seeded by its name. So to add, move or edit
 * one changes only the walks that call it. */
#ifndef TESTGEN_WALK_WALKER_H
#define TESTGEN_WALK_WALKER_H

#include "testgen/walk/novelty.h"

typedef struct Walker Walker;

Walker *walker_new(Arena *arena, const Model *model, State initial);

typedef enum {
    WALK_SWARM,
    WALK_OPENING, /* with all operations, and for a while at low water, where most bugs are */
    WALK_CALM,    /* with all operations, and at low water throughout */
} WalkStyle;

typedef struct {
    uint64_t key;
    size_t length; /* the most steps to add */
    size_t size;   /* of the collections to fill */
    WalkStyle style;
    bool is_hasty; /* fewer calls are weighed, for when making one costs less than choosing it */
    /* If not 0, it stands for the system's inner state after the steps that are there already. The
     * next call is then one that was seldom made in that state, whatever the tide. */
    uint64_t fingerprint;
} WalkOptions;

/* Adds to the steps, which start in the initial state. It ends early when nothing can be called,
 * when nothing new is left, or with the budget. */
void walker_extend(Walker *walker, Arena *arena, const WalkOptions *options, FeatureCounts *counts,
                   Budget *budget, Steps *steps);

#endif
