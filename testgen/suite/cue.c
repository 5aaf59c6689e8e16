#include "testgen/suite/cue.h"

#include "base/sort.h"

static Index cue_of_calling(Index operation)
{
    return CUE_OF_EVERY_STEP + 1 + operation;
}

static Index cue_of_firing(const Model *model, Index transition)
{
    return cue_of_calling((Index)model->operations.count) + transition;
}

static Index cue_of_entering(const Model *model, Index state)
{
    return cue_of_firing(model, (Index)model->transitions.count) + state;
}

static Index cue_of_being_in(const Model *model, Index state)
{
    return cue_of_entering(model, (Index)model->states.count) + state;
}

size_t cue_count(const Model *model)
{
    return cue_of_being_in(model, (Index)model->states.count);
}

Index cue_of_aim(const Model *model, const Aim *aim)
{
    if (aim->kind == AIM_STATE)
        return CUE_OF_EVERY_STEP;
    if (aim->fired != NO_INDEX)
        return cue_of_firing(model, aim->fired);
    if (aim->entered != NO_INDEX)
        return cue_of_entering(model, aim->entered);
    const Expr *first = aim->condition;
    while (first && first->kind == EXPR_AND && first->operands.count > 0)
        first = first->operands.items[0];
    if (first && first->kind == EXPR_ACTIVE)
        return cue_of_being_in(model, first->index);
    /* A visit does not list the calls that are not enabled. */
    return aim->kind == AIM_ENABLED && aim->operation != NO_INDEX ? cue_of_calling(aim->operation)
                                                                  : CUE_OF_EVERY_STEP;
}

static IndexVec cues_of_steps(Arena *arena, const Model *model, State before, const Step *steps,
                              size_t count)
{
    IndexVec cues = {0};
    if (model->states.count > 0)
        cues = indices_from_value(arena, before.cells[cell_of_configuration(model)]);
    for (size_t i = 0; i < cues.count; i++)
        cues.items[i] = cue_of_being_in(model, cues.items[i]);
    VEC_PUSH(arena, &cues, CUE_OF_EVERY_STEP);
    for (size_t i = 0; i < count; i++) {
        const Outcome *outcome = &steps[i].outcome;
        if (steps[i].call.operation != NO_INDEX)
            VEC_PUSH(arena, &cues, cue_of_calling(steps[i].call.operation));
        for (size_t k = 0; k < outcome->fired.count; k++)
            VEC_PUSH(arena, &cues, cue_of_firing(model, outcome->fired.items[k]));
        for (size_t k = 0; k < outcome->entered.count; k++)
            VEC_PUSH(arena, &cues, cue_of_entering(model, outcome->entered.items[k]));
    }
    cues.count = sort_unique_indices(cues.items, cues.count);
    return cues;
}

IndexVec cues_of_step(Arena *arena, const Model *model, State before, const Step *step)
{
    return cues_of_steps(arena, model, before, step, 1);
}

IndexVec cues_of_visit(Arena *arena, const Model *model, const Visit *visit)
{
    return cues_of_steps(arena, model, visit->state, visit->steps.items, visit->steps.count);
}
