#include "testgen/cover/target.h"

#include "base/tunables.h"

enum { WORK_PER_CALL = 60, WORK_PER_CELL = 2, WORK_PER_TARGET_MADE = 200 };
enum { SOME_TARGETS = 2000, MANY_TARGETS = 20000 };

static void mark_raised(const Block *block, bool *is_raised)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        if (statement->kind == STATEMENT_RAISE || statement->kind == STATEMENT_DEFER)
            is_raised[statement->event] = true;
        mark_raised(&statement->then, is_raised);
        mark_raised(&statement->otherwise, is_raised);
    }
}

Targets targets_new(Arena *arena, const Model *model, uint64_t seed, ReachGraph *graph,
                    Budget *budget)
{
    bool *is_raised = ARENA_ARRAY(arena, bool, model->operations.count);
    for (size_t i = 0; i < model->states.count; i++) {
        mark_raised(&model->states.items[i].start, is_raised);
        mark_raised(&model->states.items[i].entry, is_raised);
        mark_raised(&model->states.items[i].exit, is_raised);
    }
    for (size_t i = 0; i < model->transitions.count; i++)
        mark_raised(&model->transitions.items[i].effect, is_raised);
    return (Targets){arena,
                     model,
                     model->store,
                     seed,
                     is_raised,
                     graph,
                     budget,
                     .case_matches = ARENA_ARRAY(arena, Exprs, model->operations.count),
                     .deriving = budget_share(budget, DERIVING_SHARE)};
}

bool targets_have_room(Targets *all)
{
    Budget *deriving = &all->deriving;
    if (all->list.count >= MANY_TARGETS)
        return budget_spend(deriving, WORK_PER_TARGET_MADE);
    if (all->list.count >= SOME_TARGETS && budget_memory_left(deriving) == 0)
        deriving->reached = LIMIT_MEMORY;
    return all->list.count < SOME_TARGETS || deriving->reached != LIMIT_MEMORY;
}

static Goals possible_goals(Arena *arena, Goals goals, const char *name)
{
    Goals possible = {0};
    for (size_t i = 0; i < goals.count; i++) {
        Goal goal = goals.items[i];
        if (goal.condition && expr_is_truth(goal.condition, false))
            continue;
        if (goal.condition && expr_is_truth(goal.condition, true) && goal.kind != GOAL_STATE)
            goal.condition = NULL;
        goal.name = name;
        VEC_PUSH(arena, &possible, goal);
    }
    return possible;
}

Target *target_add(Targets *all, Position position, Goals goals, const char *format, ...)
{
    if (!targets_have_room(all))
        return ARENA_NEW(all->arena, Target);
    Text wanted = text_new(all->arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&wanted, format, arguments);
    va_end(arguments);

    goals = possible_goals(all->arena, goals, text_string(&wanted));
    if (goals.count == 0)
        return ARENA_NEW(all->arena, Target);
    const Target target = {
        .name = intern_fresh_name(all->arena, &all->names, text_string(&wanted), " #"),
        .criterion = all->criterion,
        .position = position,
        .operation = goals.items[0].operation,
        .transition = goals.items[0].fired,
        .state = goals.items[0].entered,
        .goals = goals,
        .is_opportunistic = all->is_opportunistic,
        .test = NO_INDEX,
    };
    VEC_PUSH(all->arena, &all->list, target);
    return &VEC_LAST(&all->list);
}

void target_add_way(Targets *all, Position position, Goal goal, const char *name)
{
    const Index known = intern_find_string(&all->names, name);
    goal.name = name;
    if (known == NO_INDEX)
        target_add(all, position, goals_of(all->arena, goal), "%s", name);
    else
        VEC_PUSH(all->arena, &all->list.items[known].goals, goal);
}

Goals goals_of(Arena *arena, Goal goal)
{
    return (Goals){ARENA_COPY(arena, Goal, &goal, 1), 1, 1};
}

Goal goal_of_case(Index operation, Index taken)
{
    Goal goal = goal_new(GOAL_ENABLED, NULL, operation, NULL);
    goal.taken = taken;
    return goal;
}

Goal goal_of_transition(const Targets *all, Index transition)
{
    const Transition *fired = &all->model->transitions.items[transition];
    const bool needs_call =
        transition_is_called(all->model, fired) && !all->is_raised[fired->event];
    Goal goal = goal_new(GOAL_ENABLED, NULL, needs_call ? fired->event : NO_INDEX, NULL);
    goal.fired = transition;
    return goal;
}

Goals goals_of_refusal(const Targets *all, Index operation, const Expr *condition)
{
    if (all->model->operations.items[operation].otherwise == OTHERWISE_UNDEFINED)
        return (Goals){0};
    return goals_of(all->arena, goal_new(GOAL_NOT_ENABLED, NULL, operation, condition));
}

Goals goals_of_any_call(const Targets *all, Index operation, const Expr *condition)
{
    const Operation *called = &all->model->operations.items[operation];
    Goals accepted = {0};
    for (Index i = 0; i < called->cases.count; i++)
        if (!called->cases.items[i].error)
            VEC_PUSH(all->arena, &accepted, goal_with(goal_of_case(operation, i), condition));
    Goals goals = accepted.count < called->cases.count ? accepted : (Goals){0};
    VEC_PUSH(all->arena, &goals, goal_new(GOAL_ENABLED, NULL, operation, condition));
    const Goals refused = goals_of_refusal(all, operation, condition);
    VEC_APPEND(all->arena, &goals, &refused);
    return goals;
}

Goal goal_with(Goal goal, const Expr *condition)
{
    goal.condition = condition;
    return goal;
}

uint64_t work_of_call(const Model *model)
{
    return WORK_PER_CALL + WORK_PER_CELL * model->cell_count;
}

const char *case_title(const Targets *all, Index operation, Index taken)
{
    const Operation *called = &all->model->operations.items[operation];
    const char *name = called->cases.items[taken].name;
    return name ? string_format(all->arena, "%s/%s", called->name, name) : called->name;
}

const char *in_words(const Targets *all, const Expr *expr)
{
    return expr_string(all->arena, all->model, expr);
}

bool transition_is_called(const Model *model, const Transition *transition)
{
    return transition->event != NO_INDEX && !model->operations.items[transition->event].is_internal;
}
