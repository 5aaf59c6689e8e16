/* Drawing the arguments of a call. Chance alone seldom names an item that is there, an index at the
 * end or the key next to the last one, so most values are taken from the state and from the calls
 * before. */
#ifndef TESTGEN_WALK_ARGUMENTS_H
#define TESTGEN_WALK_ARGUMENTS_H

#include "base/random.h"
#include "testgen/walk/outline.h"

/* How an argument is found. A walk may favour one, as a program that fills a tree in order does. */
typedef enum {
    HABIT_ANY,
    HABIT_INSIDE,   /* an item of a collection; or an index into it, or just past it */
    HABIT_FIRST,    /* the first item or index */
    HABIT_LAST,     /* the last item or index */
    HABIT_EDGE,     /* an end of the type, or around a power of two */
    HABIT_SAME,     /* as in the call before, or as another argument */
    HABIT_NEXT,     /* one more than in the call before */
    HABIT_PREVIOUS, /* one less */
    HABIT_COUNT,
} Habit;

typedef struct {
    const Model *model;
    const Outliner *outliner;
    State state;
    StateParts parts;
    Call recent; /* the last call that changed the state; without arguments if there was none */
    Habit habit;
    bool keeps_to_objects; /* of the last call, where it can */
} Surroundings;

/* False if some parameter has no value, as when its class has no object. The call may well not be
 * enabled. */
bool call_draw(Arena *arena, const Surroundings *around, Index operation, Random *random,
               Call *call);

/* Whether a test may pass the data: it is of the type, and among the samples if there are any. */
bool param_allows(const Local *param, Value value);

#endif
