/* A plan hopes that the system will invent the id 1, and then passes 1. The system invents 70312.
 * From then on 1 *stands in* for that: the two are exchanged in the arguments that are sent, and in
 * the states that plans go on from. So plans keep to their few values, and a test that is played
 * again follows the ids of that run. The checker sees only what was really said. */
#ifndef TESTGEN_CONFORM_STAND_INS_H
#define TESTGEN_CONFORM_STAND_INS_H

#include "frontend/semantics/interp.h"

typedef struct StandIns StandIns;

StandIns *stand_ins_new(Arena *arena, const Model *model);

/* The call to send for a planned one. */
Call stand_ins_real_call(const StandIns *stand_ins, Arena *arena, const Call *planned);

/* A copy of a real state, as plans see it. */
State stand_ins_planned_state(const StandIns *stand_ins, Arena *arena, State real);

/* The real call is about to be made in that real state: what neither holds, the system invents. */
void stand_ins_note_call(StandIns *stand_ins, State before, const Call *call);

/* Lets the values that the step hoped for stand in for those that have been invented. */
void stand_ins_learn(StandIns *stand_ins, const Step *hoped, State real);

#endif
