/* Printing a task as readable PDDL, in the forms that the most planners accept. */
#ifndef PDDL_PRINT_H
#define PDDL_PRINT_H

#include "base/text.h"
#include "pddl/task.h"

void pddl_print_domain(Text *out, const PddlTask *task);
void pddl_print_problem(Text *out, const PddlTask *task);

/* Whether a name would be mistaken for PDDL's own by some planner: and, object, number, ... */
bool pddl_is_keyword(const char *name);

#endif
