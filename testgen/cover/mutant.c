#include "testgen/cover/mutant.h"

#include "testgen/cover/mutations.h"

struct MutantRunner {
    const Model *original;
    Model copy;
    Interpreter *interp;
    const Mutant *role;
};

static bool matches_as_before(const Mutant *mutant)
{
    const Pattern *now = &mutant->body->rule.match, *before = &mutant->original->rule.match;
    return now->clauses.items == before->clauses.items &&
           now->clauses.count == before->clauses.count &&
           now->objects.items == before->objects.items &&
           now->objects.count == before->objects.count;
}

MutantRunner *mutant_runner_new(Arena *arena, const Model *model)
{
    MutantRunner *mutant_runner =
        ARENA_COPY(arena, MutantRunner, (&(MutantRunner){model, *model}), 1);
    VEC_DETACH(arena, &mutant_runner->copy.operations);
    for (size_t i = 0; i < model->operations.count; i++)
        VEC_DETACH(arena, &mutant_runner->copy.operations.items[i].cases);
    VEC_DETACH(arena, &mutant_runner->copy.transitions);
    VEC_DETACH(arena, &mutant_runner->copy.states);
    mutant_runner->interp = interp_new(arena, &mutant_runner->copy);
    return mutant_runner;
}

static Case *case_of(const Model *model, const Mutant *mutant)
{
    return &model->operations.items[mutant->operation].cases.items[mutant->index];
}

static void restore(Model *copy, const Model *original, const Mutant *mutant)
{
    if (mutant->body)
        *case_of(copy, mutant) = *case_of(original, mutant);
    else if (mutant->transition)
        copy->transitions.items[mutant->index] = original->transitions.items[mutant->index];
    else if (mutant->state)
        copy->states.items[mutant->index] = original->states.items[mutant->index];
}

static void alter(Model *copy, const Mutant *mutant)
{
    if (mutant->body) {
        *case_of(copy, mutant) = *mutant->body;
        case_of(copy, mutant)->rule.match.stands_for = &mutant->body->rule.match;
    } else if (mutant->transition)
        copy->transitions.items[mutant->index] = *mutant->transition;
    else if (mutant->state)
        copy->states.items[mutant->index] = *mutant->state;
}

static Interpreter *take_role(MutantRunner *mutant_runner, const Mutant *mutant)
{
    if (mutant_runner->role == mutant)
        return mutant_runner->interp;
    if (mutant_runner->role)
        restore(&mutant_runner->copy, mutant_runner->original, mutant_runner->role);
    alter(&mutant_runner->copy, mutant);
    mutant_runner->role = mutant;
    return mutant_runner->interp;
}

/* The step passed the case over, or never came to it. */
static bool passes_over_too(MutantRunner *mutant_runner, const Mutant *mutant, State before,
                            const Step *step)
{
    const Index taken = step->outcome.taken;
    if (taken == NO_INDEX || taken == mutant->index)
        return false;
    if (taken < mutant->index || matches_as_before(mutant))
        return true;
    Interpreter *interp = take_role(mutant_runner, mutant);
    return !interp_case_may_match(interp, before, &step->call,
                                  case_of(&mutant_runner->copy, mutant));
}

bool mutant_may_part_in(MutantRunner *mutant_runner, const Mutant *mutant, State before,
                        const Step *step)
{
    if (mutant->on_refusal && step->outcome.kind != OUTCOME_NOT_ENABLED)
        return false;
    return (mutant->operation == NO_INDEX || mutant->operation == step->call.operation) &&
           (mutant->fired == NO_INDEX ||
            index_vec_find(&step->outcome.fired, mutant->fired) != NO_INDEX) &&
           !(mutant->body && passes_over_too(mutant_runner, mutant, before, step));
}

Outcome mutant_runner_reset(MutantRunner *mutant_runner, const Mutant *mutant, Arena *arena)
{
    return interp_reset(take_role(mutant_runner, mutant), arena);
}

Outcome mutant_runner_call(MutantRunner *mutant_runner, const Mutant *mutant, Arena *arena,
                           State state, const Call *call)
{
    const Model *model = mutant_runner->original;
    const Assignment *stray = mutant->on_refusal;
    Outcome outcome = interp_call(take_role(mutant_runner, mutant), arena, state, call);
    if (stray && call->operation == mutant->operation && outcome.kind == OUTCOME_NOT_ENABLED) {
        outcome.state = state_copy(arena, model, state);
        outcome.state.cells[model->variables.items[stray->variable].first_cell] =
            stray->value->value;
    }
    return outcome;
}
