/* Finding the values that each fluent can take. */
#ifndef FRONTEND_EXPORT_PDDL_VALUES_H
#define FRONTEND_EXPORT_PDDL_VALUES_H

#include "frontend/export/pddl/logic/domains.h"
#include "frontend/export/pddl/moves/system.h"

/* Afterwards each fluent's domain is complete or marked as too large, unless the budget ran out. */
Domains *find_values(System *system, Computer *computer, const CompileRequest *request,
                     Budget *budget);

#endif
