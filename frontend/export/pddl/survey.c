#include "frontend/export/pddl/survey.h"

#include "frontend/semantics/describe.h"

void report_fault(Arena *arena, const Model *model, const Calls *before, const Call *call,
                  Fault fault, Diagnostics *diag)
{
    diag_finding(diag, fault.position, "%s", fault.message);
    StringVec calls = {0};
    for (size_t i = 0; i < before->count; i++)
        VEC_PUSH(arena, &calls, describe_call(arena, model, &before->items[i]));
    VEC_PUSH(arena, &calls, describe_call(arena, model, call));
    diag_hint(diag, "these calls get there: %s", string_join(arena, &calls, ", "));
}

bool survey_model(Arena *arena, const Model *model, State start, Budget *budget, Survey *survey,
                  Diagnostics *diag)
{
    *survey = (Survey){explorer_new(arena, model, start),
                       ARENA_ARRAY(arena, bool, model->operations.count)};
    for (Visit visit; explorer_next(survey->explorer, budget, &visit);) {
        for (size_t i = 0; i < visit.steps.count; i++) {
            const Step *step = &visit.steps.items[i];
            survey->is_ambiguous[step->call.operation] |= step->outcome.kind == OUTCOME_AMBIGUOUS;
            if (step->outcome.kind != OUTCOME_FAULT)
                continue;
            const Calls path = explorer_path(survey->explorer, arena, visit.id);
            report_fault(arena, model, &path, &step->call, step->outcome.why, diag);
            return false;
        }
    }
    return true;
}
