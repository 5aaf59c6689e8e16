/* A look at a model's shallowest states through the interpreter, for what the compiled task cannot
 * tell: faults, ambiguous calls, and, if all states are seen, exactly which values occur. */
#ifndef FRONTEND_EXPORT_PDDL_SURVEY_H
#define FRONTEND_EXPORT_PDDL_SURVEY_H

#include "frontend/semantics/explore.h"

typedef struct {
    Explorer *explorer;
    bool *is_ambiguous; /* for each operation */
} Survey;

/* False after reporting a fault of the model, with the calls that lead to it. */
bool survey_model(Arena *arena, const Model *model, State start, Budget *budget, Survey *survey,
                  Diagnostics *diag);

/* Reports the fault of the call that follows `before`. */
void report_fault(Arena *arena, const Model *model, const Calls *before, const Call *call,
                  Fault fault, Diagnostics *diag);

#endif
