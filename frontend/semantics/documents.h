/* Values, states and steps in the JSON of the command line and of the line protocol. Objects go by
 * their object_name(). */
#ifndef FRONTEND_SEMANTICS_DOCUMENTS_H
#define FRONTEND_SEMANTICS_DOCUMENTS_H

#include "frontend/model/json.h"
#include "frontend/semantics/describe.h"

/* For a value whose type is not at hand. value_to_json() knows scales and records too. */
Doc *value_doc(Arena *arena, const Model *model, Value value);

/* {"variables": {...}, "active": [...], "objects": {...}}; inputs are no part of a state. */
Doc *state_doc(Arena *arena, const Model *model, State state, Hidden hidden);

/* {"operation": ..., "args": {...}}, and "inputs" if the call reads any: the value of each. */
Doc *call_doc(Arena *arena, const Model *model, const Step *step);

/* One value, a mapping of them, or null if there is no result. */
Doc *result_doc(Arena *arena, const Model *model, const Outcome *outcome);

/* call_doc() with "refused", "code", "result", "state", and "actions" if any ran. */
Doc *step_doc(Arena *arena, const Model *model, const Step *step, Hidden hidden);

#endif
