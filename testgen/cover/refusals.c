/* Calls that are not enabled: of each operation; while an object that it needs does not exist; and
 * of each event in each state that has no use for it, where a system may hide a sneak path. */
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"

static bool is_always_enabled(const Operation *operation)
{
    const Pattern *last = &VEC_LAST(&operation->cases).rule.match;
    return operation->transitions.count == 0 && last->objects.count + last->clauses.count == 0;
}

static void cover_missing_objects(Targets *all, Index index)
{
    const Operation *operation = &all->model->operations.items[index];
    IndexVec classes = {0};
    for (size_t taken = 0; taken < operation->cases.count; taken++) {
        const Locals *objects = &operation->cases.items[taken].rule.match.objects;
        for (size_t i = 0; i < objects->count; i++) {
            const Index class = objects->items[i]->type->class;
            const Class *missing = &all->model->classes.items[class];
            if (index_vec_find(&classes, class) != NO_INDEX ||
                (!missing->is_created && !missing->is_deleted))
                continue;
            VEC_PUSH(all->arena, &classes, class);
            const Expr *none =
                condition_on_size(all->store, objects_of_class(all->store, class), OP_EQUAL, 0);
            target_add(all, objects->items[i]->position, goals_of_refusal(all, index, none),
                       "%s without any %s", operation->name, missing->name);
        }
    }
}

/* One contains the other, or they lie in different regions. */
static bool can_be_active_together(const Model *model, Index a, Index b)
{
    Index common = a;
    while (common != b && !state_properly_contains(model, common, b))
        common = model->states.items[common].parent;
    return common == a || common == b || model->states.items[common].kind == STATE_PARALLEL;
}

static bool has_no_use_for(const Model *model, Index state, const Operation *event)
{
    for (size_t i = 0; i < event->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[event->transitions.items[i]];
        if (can_be_active_together(model, state, transition->sources.items[0]))
            return false;
    }
    return true;
}

static bool is_left_at_once(const Model *model, const MachineState *state)
{
    for (size_t i = 0; i < state->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[state->transitions.items[i]];
        if (transition->event == NO_INDEX && !transition->when && transition->sources.count == 1)
            return true;
    }
    return false;
}

static void cover_sneak_paths(Targets *all, Index index)
{
    const Model *model = all->model;
    const Operation *event = &model->operations.items[index];
    for (Index i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        if ((state->kind == STATE_SIMPLE || state->kind == STATE_FINAL) && !state->is_anonymous &&
            !is_left_at_once(model, state) && has_no_use_for(model, i, event))
            target_add(all, state->position, goals_of_refusal(all, index, expr_active(model, i)),
                       "%s not enabled in %s", event->name, state->name)
                ->shared_title = string_format(all->arena, "events not enabled in %s", state->name);
    }
}

void cover_refusals(Targets *all)
{
    for (Index i = 0; i < all->model->operations.count && targets_have_room(all); i++) {
        const Operation *operation = &all->model->operations.items[i];
        if (operation->is_internal || operation->otherwise == OTHERWISE_UNDEFINED ||
            is_always_enabled(operation))
            continue;
        const size_t before = all->list.count;
        cover_missing_objects(all, i);
        if (operation->transitions.count > 0)
            cover_sneak_paths(all, i);
        if (all->list.count == before)
            target_add(all, operation->position, goals_of_refusal(all, i, NULL), "%s not enabled",
                       operation->name);
    }
}
