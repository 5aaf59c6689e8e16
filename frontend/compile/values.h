/* Finding the values that each fluent can take. */
#ifndef FRONTEND_COMPILE_VALUES_H
#define FRONTEND_COMPILE_VALUES_H

#include "frontend/compile/logic/domains.h"
#include "frontend/compile/moves/system.h"

/* Afterwards each fluent's domain is complete or marked as too large, unless the budget ran out. */
Domains *find_values(System *system, Computer *computer, State start, Budget *budget);

#endif
