#include "frontend/semantics/wishes.h"

#include "frontend/semantics/clock.h"

static bool grants(const Outcome *outcome, const Wish *wish)
{
    if (outcome->taken != wish->taken || outcome->chosen.count != wish->chosen.count)
        return false;
    for (size_t i = 0; i < wish->chosen.count; i++)
        if (!value_equal(outcome->chosen.items[i].value, wish->chosen.items[i]))
            return false;
    size_t found = 0;
    for (size_t i = 0; i < outcome->fired.count && found < wish->fired.count; i++)
        found += outcome->fired.items[i] == wish->fired.items[found];
    return found == wish->fired.count;
}

/* Of several the one that fires least, since the wish names all that the system had a say in. One
 * that faults or is ambiguous tells no more, and is for the replay to judge. */
static const Outcome *outcome_wished_for(const Outcomes *outcomes, const Wish *wish)
{
    const Outcome *best = NULL, *troubled = NULL;
    for (const Outcome *it = outcomes->items; it < outcomes->items + outcomes->count; it++) {
        if (it->kind == OUTCOME_FAULT || it->kind == OUTCOME_AMBIGUOUS)
            troubled = it;
        else if (it->kind == OUTCOME_TAKEN && grants(it, wish) &&
                 (!best || it->fired.count < best->fired.count))
            best = it;
    }
    return best ? best : troubled;
}

typedef struct {
    Interpreter *interp;
    Arena *arena;
    const Model *model;
    State state;
    Calls calls;
} Player;

static bool wait_for(Player *player, Index operation)
{
    const Operation *timer = &player->model->operations.items[operation];
    const int64_t earliest =
        timer->by == BY_TIMER ? clock_window(player->state, timer).earliest : 0;
    if (earliest <= 0 || earliest == TIME_NEVER)
        return earliest <= 0;
    const Call wait = clock_wait_call(player->arena, player->model, earliest);
    const Outcome later = interp_call(player->interp, player->arena, player->state, &wait);
    VEC_PUSH(player->arena, &player->calls, wait);
    player->state = later.state;
    return later.kind == OUTCOME_TAKEN;
}

/* The step that the goal is about may be a timer's. */
static void wait_for_goal(Player *player, const Goal *goal)
{
    Step step;
    if (!goal_is_about_call(goal) ||
        interp_meets(player->interp, player->arena, player->state, goal, &step))
        return;
    for (size_t i = 0; i < player->model->own_steps.count; i++) {
        Player later = *player;
        if (wait_for(&later, player->model->own_steps.items[i]) &&
            interp_meets(player->interp, player->arena, later.state, goal, &step)) {
            *player = later;
            return;
        }
    }
}

OpenPlan open_plan_of(Arena *arena, const Model *model, State start, const Calls *planned,
                      const Wish *wishes, const Goal *goal)
{
    Player player = {interp_new(arena, model), arena, model, start};
    int64_t cost = 0;
    for (size_t i = 0; i < planned->count; i++) {
        Call call = planned->items[i];
        if (!wait_for(&player, call.operation))
            return (OpenPlan){0};
        const Outcomes outcomes = interp_step(player.interp, arena, player.state, &call);
        const Outcome *outcome = outcome_wished_for(&outcomes, &wishes[i]);
        if (!outcome)
            return (OpenPlan){0};
        call.picks = outcome->picks;
        VEC_PUSH(arena, &player.calls, call);
        if (outcome->kind != OUTCOME_TAKEN)
            return (OpenPlan){true, player.calls, cost, player.state};
        player.state = outcome->state;
        cost += outcome->cost;
    }
    wait_for_goal(&player, goal);
    return (OpenPlan){true, player.calls, cost, player.state};
}
