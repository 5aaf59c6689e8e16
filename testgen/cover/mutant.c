#include "testgen/cover/mutant.h"

#include "testgen/cover/slips.h"

struct Understudy {
    const Model *original;
    Model copy;
    Interpreter *interp;
    const Mutant *role;
};

bool mutant_may_part_in(const Mutant *mutant, const Step *step)
{
    if (mutant->on_refusal && step->outcome.kind != OUTCOME_NOT_ENABLED)
        return false;
    return (mutant->operation == NO_INDEX || mutant->operation == step->call.operation) &&
           (mutant->fired == NO_INDEX ||
            index_vec_find(&step->outcome.fired, mutant->fired) != NO_INDEX);
}

Understudy *understudy_new(Arena *arena, const Model *model)
{
    Understudy *understudy = ARENA_COPY(arena, Understudy, (&(Understudy){model, *model}), 1);
    VEC_DETACH(arena, &understudy->copy.operations);
    VEC_DETACH(arena, &understudy->copy.transitions);
    VEC_DETACH(arena, &understudy->copy.states);
    understudy->interp = interp_new(arena, &understudy->copy);
    return understudy;
}

static void restore(Model *copy, const Model *original, const Mutant *mutant)
{
    if (mutant->cases)
        copy->operations.items[mutant->operation] = original->operations.items[mutant->operation];
    else if (mutant->transition)
        copy->transitions.items[mutant->index] = original->transitions.items[mutant->index];
    else if (mutant->state)
        copy->states.items[mutant->index] = original->states.items[mutant->index];
}

/* Cases are not copied over the old ones: the interpreter knows a pattern by its address. */
static void alter(Model *copy, const Mutant *mutant)
{
    if (mutant->cases)
        copy->operations.items[mutant->operation].cases.items = mutant->cases;
    else if (mutant->transition)
        copy->transitions.items[mutant->index] = *mutant->transition;
    else if (mutant->state)
        copy->states.items[mutant->index] = *mutant->state;
}

static Interpreter *take_role(Understudy *understudy, const Mutant *mutant)
{
    if (understudy->role)
        restore(&understudy->copy, understudy->original, understudy->role);
    alter(&understudy->copy, mutant);
    understudy->role = mutant;
    return understudy->interp;
}

Outcome understudy_reset(Understudy *understudy, const Mutant *mutant, Arena *arena)
{
    return interp_reset(take_role(understudy, mutant), arena);
}

Outcome understudy_call(Understudy *understudy, const Mutant *mutant, Arena *arena, State state,
                        const Call *call)
{
    const Model *model = understudy->original;
    const Assignment *stray = mutant->on_refusal;
    Outcome outcome = interp_call(take_role(understudy, mutant), arena, state, call);
    if (stray && call->operation == mutant->operation && outcome.kind == OUTCOME_NOT_ENABLED) {
        outcome.state = state_copy(arena, model, state);
        outcome.state.cells[model->variables.items[stray->variable].first_cell] =
            stray->value->value;
    }
    return outcome;
}
