/* Printing a task as readable PDDL, in the forms that the most planners accept. Names are printed
 * as they are, except that a variable which would shadow another gets a number. Costs and functions
 * are printed only if the task minimizes cost. */
#ifndef PDDL_PRINT_H
#define PDDL_PRINT_H

#include "base/text.h"
#include "pddl/task.h"

void pddl_print_domain(Text *out, const PddlTask *task);
void pddl_print_problem(Text *out, const PddlTask *task);

/* On one line, for messages. Variables for which `binding` has an object are replaced by it. */
const char *pddl_formula_string(Arena *arena, const PddlTask *task, const PddlFormula *formula,
                                const PddlVariables *variables, const Index *binding);

/* "truck", or "(either truck ship)". */
const char *pddl_type_string(Arena *arena, const PddlTask *task, Index type);

/* Whether a name would be mistaken for PDDL's own by some planner: and, object, number, ... */
bool pddl_is_keyword(const char *name);

#endif
