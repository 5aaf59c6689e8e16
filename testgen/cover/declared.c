/* The criteria whose targets the model names itself: operations and their cases, goals,
 * transitions, states and requirement tags. */
#include "testgen/cover/criteria.h"

static void declare(Targets *all, Position position, Goal goal, const char *kind, const char *name)
{
    goal.matters_most = true;
    Target *added = target_add(all, position, goals_of(all->arena, goal), "%s %s", kind, name);
    added->is_declared = true;
}

void cover_operations(Targets *all)
{
    for (Index i = 0; i < all->model->operations.count; i++) {
        const Operation *operation = &all->model->operations.items[i];
        for (Index taken = 0; taken < operation->cases.count && !operation->is_internal; taken++) {
            const Case *body = &operation->cases.items[taken];
            declare(all, body->name ? body->position : operation->position, goal_of_case(i, taken),
                    "operation", case_title(all, i, taken));
        }
    }
}

void cover_goals(Targets *all)
{
    for (size_t i = 0; i < all->model->goals.count; i++) {
        const NamedCondition *goal = &all->model->goals.items[i];
        /* Set afterwards, so that even a goal that is plainly false is reported. */
        declare(all, goal->position, goal_new(GOAL_STATE, NULL, NO_INDEX, NULL), "goal",
                goal->name);
        VEC_LAST(&all->list).goals.items[0].condition = goal->condition;
        VEC_LAST(&all->list).goals.items[0].is_written = true;
    }
}

/* It is the group that the model names. An event's share of it is derived: the event may never come
 * while the source is active, or always be taken by another transition. */
static void declare_group(Targets *all, Index member)
{
    const Transition *transition = &all->model->transitions.items[member];
    const Goal fires = goal_of_transition(all, member);
    const size_t known = all->list.count;
    target_add_way(all, transition->position, fires,
                   string_format(all->arena, "transition %s", transition->group));
    if (all->list.count > known) {
        VEC_LAST(&all->list).is_declared = true;
        VEC_LAST(&all->list).goals.items[0].matters_most = true;
    }
    target_add(all, transition->position, goals_of(all->arena, fires), "transition %s",
               transition->name);
}

void cover_transitions(Targets *all)
{
    for (Index i = 0; i < all->model->transitions.count; i++) {
        const Transition *transition = &all->model->transitions.items[i];
        if (transition->group)
            declare_group(all, i);
        else
            declare(all, transition->position, goal_of_transition(all, i), "transition",
                    transition->name);
    }
}

static Goal goal_of_entering(Index state)
{
    Goal goal = goal_new(GOAL_ENABLED, NULL, NO_INDEX, NULL);
    goal.entered = state;
    return goal;
}

void cover_states(Targets *all)
{
    for (Index i = 0; i < all->model->states.count; i++) {
        const MachineState *state = &all->model->states.items[i];
        if (!state->is_anonymous && !state_is_history(state) && state->kind != STATE_CHOICE)
            declare(all, state->position, goal_of_entering(i), "state", state->name);
    }
}

/* A requirement is tested when everything that serves it is. */
static void declare_tags(Targets *all, const StringVec *tags, Position position, Goal goal,
                         const char *bearer)
{
    for (size_t i = 0; i < tags->count; i++)
        declare(all, position, goal, "tag",
                string_format(all->arena, "%s on %s", tags->items[i], bearer));
}

void cover_tags(Targets *all)
{
    const Model *model = all->model;
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (Index taken = 0; taken < operation->cases.count && !operation->is_internal; taken++) {
            const Case *body = &operation->cases.items[taken];
            declare_tags(all, &body->tags, body->position, goal_of_case(i, taken),
                         case_title(all, i, taken));
        }
    }
    for (Index i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        declare_tags(all, &transition->tags, transition->position, goal_of_transition(all, i),
                     transition->name);
    }
    for (Index i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        declare_tags(all, &state->tags, state->position, goal_of_entering(i), state->name);
    }
}
