/* The criteria whose targets the model names itself: operations and their cases, goals,
 * transitions, states and requirement tags. */
#include "testgen/cover/criteria.h"

static void declare(Objectives *all, Position position, Aim aim, const char *kind, const char *name)
{
    aim.matters_most = true;
    Objective *added = objective_add(all, position, aims_of(all->arena, aim), "%s %s", kind, name);
    added->target.is_declared = true;
}

void cover_operations(Objectives *all)
{
    for (Index i = 0; i < all->model->operations.count; i++) {
        const Operation *operation = &all->model->operations.items[i];
        for (Index taken = 0; taken < operation->cases.count && !operation->is_internal; taken++) {
            const Case *body = &operation->cases.items[taken];
            declare(all, body->name ? body->position : operation->position, aim_of_case(i, taken),
                    "operation", case_title(all, i, taken));
        }
    }
}

void cover_goals(Objectives *all)
{
    for (size_t i = 0; i < all->model->goals.count; i++) {
        const NamedCondition *goal = &all->model->goals.items[i];
        /* Set afterwards, so that even a goal that is plainly false is reported. */
        declare(all, goal->position, aim_new(AIM_STATE, NULL, NO_INDEX, NULL), "goal", goal->name);
        VEC_LAST(&all->list).aims.items[0].condition = goal->condition;
    }
}

void cover_transitions(Objectives *all)
{
    for (Index i = 0; i < all->model->transitions.count; i++) {
        const Transition *transition = &all->model->transitions.items[i];
        declare(all, transition->position, aim_of_transition(all, i), "transition",
                transition->name);
    }
}

static Aim aim_of_entering(Index state)
{
    Aim aim = aim_new(AIM_ENABLED, NULL, NO_INDEX, NULL);
    aim.entered = state;
    return aim;
}

void cover_states(Objectives *all)
{
    for (Index i = 0; i < all->model->states.count; i++) {
        const MachineState *state = &all->model->states.items[i];
        if (!state->is_anonymous && !state_is_history(state) && state->kind != STATE_CHOICE)
            declare(all, state->position, aim_of_entering(i), "state", state->name);
    }
}

/* A requirement is tested when everything that serves it is. */
static void declare_tags(Objectives *all, const StringVec *tags, Position position, Aim aim,
                         const char *bearer)
{
    for (size_t i = 0; i < tags->count; i++)
        declare(all, position, aim, "tag",
                string_format(all->arena, "%s on %s", tags->items[i], bearer));
}

void cover_tags(Objectives *all)
{
    const Model *model = all->model;
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (Index taken = 0; taken < operation->cases.count && !operation->is_internal; taken++) {
            const Case *body = &operation->cases.items[taken];
            declare_tags(all, &body->tags, body->position, aim_of_case(i, taken),
                         case_title(all, i, taken));
        }
    }
    for (Index i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        declare_tags(all, &transition->tags, transition->position, aim_of_transition(all, i),
                     transition->name);
    }
    for (Index i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        declare_tags(all, &state->tags, state->position, aim_of_entering(i), state->name);
    }
}
