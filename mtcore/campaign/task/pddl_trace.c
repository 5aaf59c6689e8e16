#include "mtcore/campaign/task/pddl_trace.h"

static Replay *state_at(PddlTrace *trace, size_t state)
{
    Arena *arena = trace->trace.arena;
    while (trace->furthest_state < state) {
        replay_step(trace->furthest, &trace->plan->steps.items[trace->furthest_state++]);
        trace->facts[trace->furthest_state] = replay_facts(arena, trace->furthest);
    }
    if (!trace->states[state]) {
        PddlTask *from_there = ARENA_COPY(arena, PddlTask, trace->task, 1);
        from_there->init = trace->facts[state];
        trace->states[state] = replay_new(arena, from_there);
    }
    return trace->states[state];
}

bool pddl_trace_holds(PddlTrace *trace, size_t state, const PddlGoal *condition)
{
    return replay_check(state_at(trace, state), condition).valid;
}

/* An atom about an object that this case does not have is false. */
static PhraseDatum observe(Trace *self, size_t state, const TraceSymbol *symbol,
                           const StringVec *arguments, Position at, Diagnostics *diag)
{
    (void)at, (void)diag;
    PddlTrace *trace = (PddlTrace *)self;
    PddlFormula *atom = ARENA_NEW(self->arena, PddlFormula);
    *atom = (PddlFormula){PDDL_ATOM, .atom.symbol = symbol->number};
    IndexVec key = {0};
    VEC_PUSH(self->arena, &key, (Index)state);
    VEC_PUSH(self->arena, &key, symbol->number);
    for (size_t i = 0; i < arguments->count; i++) {
        const TraceSymbol *object = trace_find(self, SYMBOL_OBJECT, arguments->items[i]);
        if (!object)
            return datum_truth(false);
        VEC_PUSH(self->arena, &key, object->number);
        VEC_PUSH(self->arena, &atom->atom.terms, (PddlTerm){.index = object->number});
    }
    const Interned seen =
        intern_bytes(self->arena, &trace->observed, key.items, key.count * sizeof(Index));
    if (seen.is_new)
        VEC_PUSH(self->arena, &trace->truths,
                 pddl_trace_holds(trace, state, &(PddlGoal){.formula = atom}));
    return datum_truth(trace->truths.items[seen.index]);
}

static void declare_symbols(Trace *trace, const PddlTask *task)
{
    for (Index i = 0; i < task->predicates.count; i++) {
        const PddlPredicate *predicate = &task->predicates.items[i];
        trace_declare(trace, SYMBOL_STATE,
                      (TraceSymbol){predicate->name, predicate->parameters.count, i});
    }
    for (Index i = 0; i < task->actions.count; i++) {
        const PddlAction *action = &task->actions.items[i];
        trace_declare(trace, SYMBOL_ACTION,
                      (TraceSymbol){action->name, action->parameter_count, i});
    }
    for (Index i = 0; i < task->objects.count; i++)
        trace_declare(trace, SYMBOL_OBJECT, (TraceSymbol){task->objects.items[i].name, 0, i});
    const IndexVec *members = pddl_objects_by_type(trace->arena, task);
    for (Index i = 0; i < task->types.count; i++) {
        TraceSymbol type = {task->types.items[i].name, 0, i};
        for (size_t m = 0; m < members[i].count; m++)
            VEC_PUSH(trace->arena, &type.members, task->objects.items[members[i].items[m]].name);
        if (type.name)
            trace_declare(trace, SYMBOL_TYPE, type);
    }
}

PddlTrace *pddl_trace_new(Arena *arena, const PddlTask *task, const Plan *plan)
{
    PddlTrace *trace = ARENA_NEW(arena, PddlTrace);
    *trace = (PddlTrace){.trace = {arena, .cost = plan->cost, .observe = observe},
                         .task = task,
                         .plan = plan,
                         .states = ARENA_ARRAY(arena, Replay *, plan->steps.count + 1),
                         .furthest = replay_new(arena, task),
                         .facts = ARENA_ARRAY(arena, PddlFacts, plan->steps.count + 1)};
    trace->facts[0] = task->init;
    declare_symbols(&trace->trace, task);
    for (size_t i = 0; i < plan->steps.count; i++) {
        const PlanStep *taken = &plan->steps.items[i];
        const PddlAction *action = &task->actions.items[taken->action];
        TraceStep step = {action->name, .text = plan_step_string(arena, task, taken)};
        for (size_t a = 0; a < action->parameter_count; a++)
            VEC_PUSH(arena, &step.arguments, task->objects.items[taken->arguments[a]].name);
        VEC_PUSH(arena, &trace->trace.steps, step);
    }
    return trace;
}
