#include "frontend/export/pddl/openness.h"

#include "frontend/export/pddl/emit/emitter.h"
#include "frontend/language/typing.h"
#include "frontend/model/sample.h"

enum { MOST_VALUES_OF_A_PICK = 2000 };

bool pick_is_listed_in_full(const Local *name)
{
    return type_size(name->type) <= ARGUMENTS_MAX_WHOLE_TYPE ||
           (name->sources.count > 0 && type_size(name->type) <= MOST_VALUES_OF_A_PICK);
}

bool model_has_timers(const Model *model)
{
    for (size_t i = 0; i < model->own_steps.count; i++)
        if (model->operations.items[model->own_steps.items[i]].by == BY_TIMER)
            return true;
    return false;
}

static void note_picks(const Locals *names, Usage *obstacle)
{
    for (size_t i = 0; i < names->count; i++) {
        const Local *name = names->items[i];
        if (type_is_data(name->type) ? name->sources.count > 0 && !pick_is_listed_in_full(name)
                                     : name->type->optional)
            *obstacle = (Usage){"a choice whose values cannot be listed", name->position};
    }
}

Usage obstacle_to_planning(const Model *model)
{
    Usage obstacle = {0};
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->by != BY_TEST)
            note_picks(&operation->params, &obstacle);
        for (size_t k = 0; k < operation->cases.count; k++)
            note_picks(&operation->cases.items[k].choices.names, &obstacle);
    }
    for (size_t i = 0; i < model->transitions.count; i++)
        note_picks(&model->transitions.items[i].choices.names, &obstacle);
    for (size_t i = 0; model_has_time(model) && i < model->variables.count; i++)
        if (model->variables.items[i].is_input)
            obstacle = (Usage){"both time and inputs", model->variables.items[i].position};
    if (model->now != NO_INDEX)
        obstacle = (Usage){"'now'", model->variables.items[model->now].position};
    return obstacle;
}

bool goal_can_be_planned(const Model *model, const Goal *goal)
{
    if (goal->operation == NO_INDEX || goal->fired != NO_INDEX || goal->entered != NO_INDEX)
        return true;
    return goal->operation != model->wait &&
           model->operations.items[goal->operation].by != BY_TIMER;
}

typedef VEC(Wish) Wishes;

static Wishes wishes_of(Arena *arena, const Compiled *compiled, const Plan *plan)
{
    Wishes wishes = {0};
    for (size_t i = 0; i < plan->steps.count; i++) {
        const PlanStep *step = &plan->steps.items[i];
        const ActionMeaning *meaning = &compiled->actions[step->action];
        const bool is_call = meaning->role == ACTION_CALL;
        if (is_call)
            VEC_PUSH(arena, &wishes, (Wish){meaning->taken});
        if (wishes.count == 0) /* an input for the first call */
            continue;
        if (meaning->fires_one)
            VEC_PUSH(arena, &VEC_LAST(&wishes).fired, meaning->transition);
        const size_t first =
            is_call ? compiled->model->operations.items[meaning->subject].params.count : 0;
        for (size_t k = first; k < first + meaning->choice_count; k++)
            VEC_PUSH(arena, &VEC_LAST(&wishes).chosen,
                     compiled->emitter->values.items[step->arguments[k]]);
    }
    return wishes;
}

OpenPlan compiled_open_plan(Arena *arena, const Compiled *compiled, const Plan *plan, State start,
                            const Goal *goal, bool includes_call)
{
    Calls planned = compiled_calls(arena, compiled, plan);
    planned.count -= includes_call && planned.count > 0;
    return open_plan_of(arena, compiled->model, start, &planned,
                        wishes_of(arena, compiled, plan).items, goal);
}
