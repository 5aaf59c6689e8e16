/* Choosing a move's parameters, once the values of the fluents are known. */
#ifndef FRONTEND_EXPORT_PDDL_MOVES_PARAMETERS_H
#define FRONTEND_EXPORT_PDDL_MOVES_PARAMETERS_H

#include "frontend/export/pddl/logic/domains.h"
#include "frontend/export/pddl/moves/system.h"

/* The same move, with the values that it computes from as further parameters, and without the
 * objects that only have to exist. */
Move move_with_best_parameters(Logic *logic, Domains *domains, const Move *move);

#endif
