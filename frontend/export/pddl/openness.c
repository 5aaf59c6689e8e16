#include "frontend/export/pddl/openness.h"

#include "frontend/export/pddl/emit/emitter.h"
#include "frontend/language/typing.h"
#include "frontend/model/sample.h"
#include "frontend/semantics/clock.h"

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

/* What a plan says of one call and the microsteps after it. */
typedef struct {
    Index taken;
    IndexVec fired; /* those that are actions of their own */
    Values chosen;
} Wish;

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

OpenPlan compiled_open_plan(Arena *arena, const Compiled *compiled, const Plan *plan, State start,
                            const Goal *goal, bool includes_call)
{
    Player player = {interp_new(arena, compiled->model), arena, compiled->model, start};
    const Calls planned = compiled_calls(arena, compiled, plan);
    const Wishes wishes = wishes_of(arena, compiled, plan);
    int64_t cost = 0;
    for (size_t i = 0; i + includes_call < planned.count; i++) {
        Call call = planned.items[i];
        if (!wait_for(&player, call.operation))
            return (OpenPlan){0};
        const Outcomes outcomes = interp_step(player.interp, arena, player.state, &call);
        const Outcome *outcome = outcome_wished_for(&outcomes, &wishes.items[i]);
        if (!outcome)
            return (OpenPlan){0};
        call.picks = outcome->picks;
        VEC_PUSH(arena, &player.calls, call);
        if (outcome->kind != OUTCOME_TAKEN)
            return (OpenPlan){true, player.calls, cost};
        player.state = outcome->state;
        cost += outcome->cost;
    }
    wait_for_goal(&player, goal);
    return (OpenPlan){true, player.calls, cost};
}
