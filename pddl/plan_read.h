/* Reading plans as planners write them. */
#ifndef PDDL_PLAN_READ_H
#define PDDL_PLAN_READ_H

#include "base/diag.h"
#include "pddl/plan.h"

/* NULL after reporting why not: as an error if the text is no plan, and as a finding if a step is
 * none of this task. The plan's cost is the one that a comment `; cost = N` claims, or -1: only the
 * validator knows the true one. */
Plan *plan_read(Arena *arena, const PddlTask *task, const Source *source, Diagnostics *diag);

#endif
