#include "testgen/cover/objective.h"

enum { WORK_PER_CALL = 60, WORK_PER_CELL = 2 };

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

Objectives objectives_new(Arena *arena, const Model *model, uint64_t seed, Budget *budget)
{
    bool *is_raised = ARENA_ARRAY(arena, bool, model->operations.count);
    for (size_t i = 0; i < model->states.count; i++) {
        mark_raised(&model->states.items[i].start, is_raised);
        mark_raised(&model->states.items[i].entry, is_raised);
        mark_raised(&model->states.items[i].exit, is_raised);
    }
    for (size_t i = 0; i < model->transitions.count; i++)
        mark_raised(&model->transitions.items[i].effect, is_raised);
    return (Objectives){arena, model, model->store, seed, is_raised, budget};
}

static Aims possible_aims(Arena *arena, Aims aims, const char *name)
{
    Aims possible = {0};
    for (size_t i = 0; i < aims.count; i++) {
        Aim aim = aims.items[i];
        if (aim.condition && expr_is_truth(aim.condition, false))
            continue;
        if (aim.condition && expr_is_truth(aim.condition, true) && aim.kind != AIM_STATE)
            aim.condition = NULL;
        aim.name = name;
        VEC_PUSH(arena, &possible, aim);
    }
    return possible;
}

Objective *objective_add(Objectives *all, Position position, Aims aims, const char *format, ...)
{
    Text wanted = text_new(all->arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&wanted, format, arguments);
    va_end(arguments);

    aims = possible_aims(all->arena, aims, text_string(&wanted));
    if (aims.count == 0)
        return ARENA_NEW(all->arena, Objective);
    const Target target = {
        .name = intern_fresh_name(all->arena, &all->names, text_string(&wanted), " #"),
        .criterion = all->criterion,
        .position = position,
        .operation = aims.items[0].operation,
        .transition = aims.items[0].fired,
        .state = aims.items[0].entered,
        .test = NO_INDEX,
    };
    VEC_PUSH(all->arena, &all->list,
             (Objective){target, aims, .is_opportunistic = all->is_opportunistic});
    return &VEC_LAST(&all->list);
}

void objective_add_way(Objectives *all, Position position, Aim aim, const char *name)
{
    const Index known = intern_find_string(&all->names, name);
    aim.name = name;
    if (known == NO_INDEX)
        objective_add(all, position, aims_of(all->arena, aim), "%s", name);
    else
        VEC_PUSH(all->arena, &all->list.items[known].aims, aim);
}

Aims aims_of(Arena *arena, Aim aim)
{
    return (Aims){ARENA_COPY(arena, Aim, &aim, 1), 1, 1};
}

Aim aim_of_case(Index operation, Index taken)
{
    Aim aim = aim_new(AIM_ENABLED, NULL, operation, NULL);
    aim.taken = taken;
    return aim;
}

Aim aim_of_transition(const Objectives *all, Index transition)
{
    const Transition *fired = &all->model->transitions.items[transition];
    const bool needs_call =
        transition_is_called(all->model, fired) && !all->is_raised[fired->event];
    Aim aim = aim_new(AIM_ENABLED, NULL, needs_call ? fired->event : NO_INDEX, NULL);
    aim.fired = transition;
    return aim;
}

Aims aims_of_refusal(const Objectives *all, Index operation, const Expr *condition)
{
    if (all->model->operations.items[operation].otherwise == OTHERWISE_UNDEFINED)
        return (Aims){0};
    return aims_of(all->arena, aim_new(AIM_NOT_ENABLED, NULL, operation, condition));
}

Aims aims_of_any_call(const Objectives *all, Index operation, const Expr *condition)
{
    const Operation *called = &all->model->operations.items[operation];
    Aims accepted = {0};
    for (Index i = 0; i < called->cases.count; i++)
        if (!called->cases.items[i].error)
            VEC_PUSH(all->arena, &accepted, aim_with(aim_of_case(operation, i), condition));
    Aims aims = accepted.count < called->cases.count ? accepted : (Aims){0};
    VEC_PUSH(all->arena, &aims, aim_new(AIM_ENABLED, NULL, operation, condition));
    const Aims refused = aims_of_refusal(all, operation, condition);
    VEC_APPEND(all->arena, &aims, &refused);
    return aims;
}

Aim aim_with(Aim aim, const Expr *condition)
{
    aim.condition = condition;
    return aim;
}

uint64_t work_of_call(const Model *model)
{
    return WORK_PER_CALL + WORK_PER_CELL * model->cell_count;
}

const char *case_title(const Objectives *all, Index operation, Index taken)
{
    const Operation *called = &all->model->operations.items[operation];
    const char *name = called->cases.items[taken].name;
    return name ? string_format(all->arena, "%s/%s", called->name, name) : called->name;
}

const char *in_words(const Objectives *all, const Expr *expr)
{
    return expr_string(all->arena, all->model, expr);
}

bool transition_is_called(const Model *model, const Transition *transition)
{
    return transition->event != NO_INDEX && !model->operations.items[transition->event].is_internal;
}
