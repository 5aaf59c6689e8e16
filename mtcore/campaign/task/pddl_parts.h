/* What a plan exercises of a PDDL domain:
 *
 *   an action               if it is taken
 *   a conditional effect    twice: once when it fires, and once when its action is taken without it
 *   an alternative          of an `or` or an `imply` in a precondition, if it is true when the
 *                           action is taken
 *   any other condition     that an effect can achieve, if the plan had to: it was false in one
 *                           of the PARTS_LOOK_BACK states before the step, or in the first */
#ifndef MTCORE_CAMPAIGN_TASK_PDDL_PARTS_H
#define MTCORE_CAMPAIGN_TASK_PDDL_PARTS_H

#include "mtcore/campaign/task/instance.h"
#include "mtcore/campaign/task/pddl_trace.h"

enum { PARTS_LOOK_BACK = 32 };

Parts pddl_parts(PddlTrace *trace);

#endif
