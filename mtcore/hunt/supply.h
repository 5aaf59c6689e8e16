/* Where a hunt's tasks come from. A planner's run takes far longer than making a task, so many are
 * made for each that is sent. */
#ifndef MTCORE_HUNT_SUPPLY_H
#define MTCORE_HUNT_SUPPLY_H

#include "mtcore/hunt/repertoire.h"
#include "mtcore/hunt/specimen.h"

typedef enum { ORIGIN_GRAMMAR, ORIGIN_TRAP, ORIGIN_FOLLOW_UP, ORIGIN_GIVEN, ORIGIN_COUNT } Origin;

typedef VEC(const Specimen *) Specimens;

typedef struct {
    Repertoire repertoire;
    Specimens given;  /* the user's tasks, to be mutated */
    Specimens solved; /* lately, by the planner: the sources of follow-ups */
    bool wants_traps;
} Supply;

const char *origin_name(Origin origin);

/* Adds the task to those given or, if it is too large, parts of it. False if none can be decided.
 */
bool supply_give(Arena *arena, Supply *supply, const PddlTask *task, Random *random,
                 Budget *budget);

/* A task that the repertoire admits; seldom NULL. Any thread may call it. */
const Specimen *supply_next(Arena *arena, const Supply *supply, Random *random, Origin *origin);

#endif
