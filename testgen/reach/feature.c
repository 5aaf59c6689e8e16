#include "testgen/reach/feature.h"

#include "base/sort.h"

static Index feature_of_calling(Index operation)
{
    return FEATURE_OF_EVERY_STEP + 1 + operation;
}

static Index feature_of_firing(const Model *model, Index transition)
{
    return feature_of_calling((Index)model->operations.count) + transition;
}

static Index feature_of_entering(const Model *model, Index state)
{
    return feature_of_firing(model, (Index)model->transitions.count) + state;
}

static Index feature_of_being_in(const Model *model, Index state)
{
    return feature_of_entering(model, (Index)model->states.count) + state;
}

size_t feature_count(const Model *model)
{
    return feature_of_being_in(model, (Index)model->states.count);
}

Index feature_of_goal(const Model *model, const Goal *goal)
{
    if (goal->kind == GOAL_STATE || goal->kind == GOAL_FAULT)
        return FEATURE_OF_EVERY_STEP;
    if (goal->fired != NO_INDEX)
        return feature_of_firing(model, goal->fired);
    if (goal->entered != NO_INDEX)
        return feature_of_entering(model, goal->entered);
    const Expr *first = goal->condition;
    while (first && first->kind == EXPR_AND && first->operands.count > 0)
        first = first->operands.items[0];
    if (first && first->kind == EXPR_ACTIVE)
        return feature_of_being_in(model, first->index);
    /* A visit does not list the calls that are not enabled. */
    return goal->kind == GOAL_ENABLED && goal->operation != NO_INDEX
               ? feature_of_calling(goal->operation)
               : FEATURE_OF_EVERY_STEP;
}

static IndexVec features_of_steps(Arena *arena, const Model *model, State before, const Step *steps,
                                  size_t count)
{
    IndexVec features = {0};
    if (model->states.count > 0)
        features = indices_from_value(arena, before.cells[cell_of_configuration(model)]);
    for (size_t i = 0; i < features.count; i++)
        features.items[i] = feature_of_being_in(model, features.items[i]);
    VEC_PUSH(arena, &features, FEATURE_OF_EVERY_STEP);
    for (size_t i = 0; i < count; i++) {
        const Outcome *outcome = &steps[i].outcome;
        if (steps[i].call.operation != NO_INDEX)
            VEC_PUSH(arena, &features, feature_of_calling(steps[i].call.operation));
        for (size_t k = 0; k < outcome->fired.count; k++)
            VEC_PUSH(arena, &features, feature_of_firing(model, outcome->fired.items[k]));
        for (size_t k = 0; k < outcome->entered.count; k++)
            VEC_PUSH(arena, &features, feature_of_entering(model, outcome->entered.items[k]));
    }
    features.count = sort_unique_indices(features.items, features.count);
    return features;
}

IndexVec features_of_step(Arena *arena, const Model *model, State before, const Step *step)
{
    return features_of_steps(arena, model, before, step, 1);
}

IndexVec features_of_visit(Arena *arena, const Model *model, const Visit *visit)
{
    return features_of_steps(arena, model, visit->state, visit->steps.items, visit->steps.count);
}
