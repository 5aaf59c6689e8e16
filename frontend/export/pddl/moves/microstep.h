/* One microstep of the machine, for transitions that fire under conditions. */
#ifndef FRONTEND_EXPORT_PDDL_MOVES_MICROSTEP_H
#define FRONTEND_EXPORT_PDDL_MOVES_MICROSTEP_H

#include "frontend/export/pddl/moves/world.h"

typedef struct {
    Index transition;
    Node *condition;
} Firing;

typedef VEC(Firing) Firings;

/* Those of the transitions, which have one event and are ordered by their sources, that SCXML's
 * algorithm selects, in its order: select.c */
Firings microstep_select(World *world, const IndexVec *transitions);

/* Whether at most one of them can be selected at a time. */
bool microstep_is_solitary(const Model *model, const IndexVec *transitions);

Node *transition_is_enabled(World *world, Index transition);

/* Leaves states, runs the effects and enters states, then adds the move to the system. */
void microstep_add_move(World *world, const Firings *firings, Move move);

#endif
