/* The abstract plan is a way through abstract states; any cheapest operator between two of them
 * will do for the real task. A flaw is a hidden variable behind a precondition or a goal that
 * fails, or behind an effect that turns out otherwise than the plan needs. Variables that are
 * barred, or too large to add, are overlooked, so that the plan can go on to the next flaw. */
#include "search/heuristic/pattern/refine.h"

#include "base/sort.h"

#include <string.h>

enum {
    MOST_TRANSITIONS = 4000000,
    BYTES_PER_TRANSITION = 1000, /* of the memory limit, which leaves room for many abstractions */
    MOST_FAILURES = 2,           /* variables that turn out not to fit */
};

typedef enum { VARIABLE_HIDDEN, VARIABLE_SHOWN, VARIABLE_BARRED } Visibility;

typedef struct {
    Arena *arena; /* scratch */
    const Refinement *how;
    const GroundTask *task;
    Abstraction *abstraction;
    Visibility *visibility;
    bool *changes_pattern; /* for each operator */
    StateView *state, *next;
    StateWord *successor;
    IndexVec flaws;
    IndexVec failed;     /* operators */
    IndexVec suspects;   /* signals */
    uint64_t *blamed_in; /* for each gate, the last inquiry that reached it */
    uint64_t inquiry_count;
} Refiner;

/* Then the abstraction knows the gate's value already, and its other inputs are no flaws. */
static bool is_decided_by_shown_fact(const Refiner *r, const Gate *gate, bool value)
{
    const GroundTask *task = r->task;
    const bool one_input_decides = value == (gate->kind == GATE_OR) && gate->kind != GATE_NOT;
    for (uint32_t i = 0; one_input_decides && i < gate->inputs.count; i++) {
        const Signal input = gate->inputs.items[i];
        if (input < task->fact_count && state_holds(r->state, input) == value &&
            r->visibility[task->facts[input].variable] == VARIABLE_SHOWN)
            return true;
    }
    return false;
}

/* Adds as flaws the hidden variables that give the signal its value in the current state. */
static void blame(Refiner *r, Signal signal)
{
    const GroundTask *task = r->task;
    r->inquiry_count++;
    VEC_PUSH(r->arena, &r->suspects, signal);
    while (r->suspects.count > 0) {
        const Signal suspect = VEC_POP(&r->suspects);
        r->state->work++;
        if (suspect < task->fact_count) {
            if (r->visibility[task->facts[suspect].variable] == VARIABLE_HIDDEN)
                VEC_PUSH(r->arena, &r->flaws, task->facts[suspect].variable);
            continue;
        }
        const Gate *gate = &task->gates[suspect - task->fact_count];
        if (gate->cycle_end > 0 || r->blamed_in[suspect - task->fact_count] == r->inquiry_count)
            continue;
        r->blamed_in[suspect - task->fact_count] = r->inquiry_count;
        const bool value = state_holds(r->state, suspect);
        if (is_decided_by_shown_fact(r, gate, value))
            continue;
        for (uint32_t i = 0; i < gate->inputs.count; i++)
            if (gate->kind == GATE_NOT || state_holds(r->state, gate->inputs.items[i]) == value)
                VEC_PUSH(r->arena, &r->suspects, gate->inputs.items[i]);
    }
}

/* Whether the conjunction fails for a reason that can be mended. */
static bool blame_failures(Refiner *r, Signals conjunction)
{
    const size_t known = r->flaws.count;
    for (uint32_t i = 0; i < conjunction.count; i++)
        if (!state_holds(r->state, conjunction.items[i]))
            blame(r, conjunction.items[i]);
    r->state->work += 1 + conjunction.count / 2;
    return r->flaws.count > known;
}

static void blame_effects(Refiner *r, const Operator *op)
{
    for (uint32_t i = 0; i < op->effect_count; i++) {
        const GroundEffect *effect = &op->effects[i];
        if (r->visibility[r->task->facts[effect->fact].variable] != VARIABLE_SHOWN)
            continue;
        const Gate condition = {GATE_AND, effect->condition};
        const bool happens = state_satisfies(r->state, effect->condition);
        if (is_decided_by_shown_fact(r, &condition, happens))
            continue;
        for (uint32_t c = 0; c < effect->condition.count; c++)
            if (state_holds(r->state, effect->condition.items[c]) == happens)
                blame(r, effect->condition.items[c]);
    }
}

/* Moves on if the operator leads to the abstract state `target`. Forced, it applies whatever its
 * precondition says, and the facts of that are taken to hold. */
static bool try_operator(Refiner *r, Index index, Index target, bool is_forced)
{
    const Operator *op = &r->task->operators[index];
    if (is_forced) {
        const Signals needs = op->precondition;
        words_copy(r->successor, r->state->words, r->how->space->word_count);
        for (uint32_t i = 0; i < needs.count && needs.items[i] < r->task->fact_count; i++)
            packing_set(r->state->packing, r->successor, needs.items[i]);
        state_load(r->state, r->successor);
    } else if (blame_failures(r, op->precondition)) {
        return false;
    }
    space_apply(r->how->space, r->state, index, r->successor);
    state_load(r->next, r->successor);
    if (abstraction_find(r->abstraction, r->next->facts) != target) {
        blame_effects(r, op);
        return false;
    }
    state_load(r->state, r->successor);
    return true;
}

/* Tries the operators for one step of the plan, and lists those that fail. */
static bool try_step(Refiner *r, Index source, Index target)
{
    const Abstraction *abstraction = r->abstraction;
    const RelaxedCost *distances = r->how->distances->distances.items;
    const RelaxedCost cost = distances[source] - distances[target];
    r->failed.count = 0;
    for (Index i = abstraction->first_into[target]; i < abstraction->first_into[target + 1]; i++) {
        if (abstraction->transitions[i].source != source)
            continue;
        FOR_LIST (member, &abstraction->operators, abstraction->transitions[i].label) {
            if (r->how->operator_costs[*member] != cost)
                continue;
            if (try_operator(r, *member, target, false))
                return true;
            VEC_PUSH(r->arena, &r->failed, *member);
        }
    }
    return false;
}

/* Where the last flaws are wanted: drops those before `first`, if there are others. */
static void keep_latest_flaws(Refiner *r, size_t first)
{
    if (first == r->flaws.count || r->how->choice != FLAW_LAST)
        return;
    r->flaws.count -= first;
    memmove(r->flaws.items, r->flaws.items + first, r->flaws.count * sizeof(Index));
}

/* Leaves in r->flaws those of the measured abstraction's plan that are to be chosen from. */
static void find_flaws(Refiner *r)
{
    const Index *toward = r->how->distances->toward.items;
    state_load(r->state, r->how->space->initial);
    r->flaws.count = 0;
    for (Index at = 0; toward[at] != NO_INDEX; at = toward[at]) {
        const size_t earlier = r->flaws.count;
        if (try_step(r, at, toward[at])) {
            r->flaws.count = earlier;
            continue;
        }
        keep_latest_flaws(r, earlier);
        if (r->how->choice == FLAW_FIRST || r->failed.count == 0 ||
            !try_operator(r, r->failed.items[random_below(r->how->random, r->failed.count)],
                          toward[at], true))
            return;
    }
    const size_t earlier = r->flaws.count;
    blame_failures(r, r->how->goal);
    keep_latest_flaws(r, earlier);
}

static bool may_fit(const Refiner *r, Index variable)
{
    const size_t so_far = r->abstraction ? r->abstraction->transition_count : 0;
    return so_far * r->task->variables[variable].size <= r->how->most_transitions;
}

/* Replaces the abstraction if the larger one fits, and otherwise bars the variable. */
static bool add_variable(Refiner *r, Arena *arena, Index variable, Budget *budget)
{
    IndexVec pattern = {0};
    if (r->abstraction)
        VEC_APPEND(r->arena, &pattern, &r->abstraction->pattern);
    VEC_PUSH(r->arena, &pattern, variable);
    sort_unique_indices(pattern.items, pattern.count);
    Abstraction *larger = abstraction_new(arena, r->how->projector, &pattern, r->how->goal,
                                          r->how->most_transitions, budget);
    r->visibility[variable] = larger ? VARIABLE_SHOWN : VARIABLE_BARRED;
    if (!larger)
        return false;
    if (r->abstraction)
        arena_destroy(r->abstraction->arena);
    r->abstraction = larger;
    FOR_LIST (writer, projector_writers(r->how->projector), variable)
        r->changes_pattern[*writer] = true;
    abstraction_measure(larger, r->how->operator_costs, NO_INDEX, r->how->distances);
    return true;
}

static void bar_variables(Refiner *r, unsigned percent)
{
    for (Index v = 0; v < r->task->variable_count; v++)
        if (r->visibility[v] == VARIABLE_HIDDEN &&
            (!may_fit(r, v) || (percent > 0 && random_chance(r->how->random, percent))))
            r->visibility[v] = VARIABLE_BARRED;
    r->state->work += r->task->variable_count / 4;
}

/* The percentage of the variable's writers that also change the pattern. */
static size_t coupling(const Refiner *r, Index variable)
{
    const Lists *writers = projector_writers(r->how->projector);
    size_t shared = 0;
    FOR_LIST (writer, writers, variable)
        shared += r->changes_pattern[*writer];
    r->state->work += 1 + lists_length(writers, variable) / 8;
    return shared > 0 ? 100 * shared / lists_length(writers, variable) : 0;
}

static Index choose_flaw(Refiner *r)
{
    IndexVec *flaws = &r->flaws;
    if (r->how->choice != FLAW_COUPLED)
        return flaws->items[random_below(r->how->random, flaws->count)];
    flaws->count = sort_unique_indices(flaws->items, flaws->count);
    random_shuffle(r->how->random, flaws->items, flaws->count);
    size_t chosen = 0, closest = 0;
    for (size_t i = 0; i < flaws->count; i++) {
        const size_t closeness = coupling(r, flaws->items[i]);
        chosen = closeness > closest ? i : chosen;
        closest = MAX(closeness, closest);
    }
    return flaws->items[chosen];
}

static void refine(Refiner *r, Arena *arena, Budget *budget)
{
    const Refinement *how = r->how;
    blame(r, how->goal.items[how->first_goal]);
    for (size_t failures = 0; r->flaws.count > 0 && failures < MOST_FAILURES;) {
        const bool is_first = !r->abstraction;
        failures += !add_variable(r, arena, choose_flaw(r), budget);
        if (!r->abstraction || how->distances->distances.items[0] == RELAXED_UNREACHED)
            return;
        bar_variables(r, is_first ? how->barred_percent : 0);
        find_flaws(r);
        if (!budget_spend(budget, state_take_work(r->state) + state_take_work(r->next)))
            return;
    }
}

size_t refine_affordable(size_t wanted, const Budget *budget)
{
    const size_t allowed = budget->runtime->memory_limit / BYTES_PER_TRANSITION;
    const size_t most = MIN(allowed, MOST_TRANSITIONS);
    return MIN(wanted, most);
}

Abstraction *refine_abstraction(Arena *arena, const Refinement *how, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    const GroundTask *task = how->space->task;
    Refiner refiner = {.arena = scratch,
                       .how = how,
                       .task = task,
                       .visibility = ARENA_ARRAY(scratch, Visibility, task->variable_count),
                       .changes_pattern = ARENA_ARRAY(scratch, bool, task->operator_count),
                       .state = space_new_state(scratch, how->space),
                       .next = space_new_state(scratch, how->space),
                       .successor = ARENA_ARRAY(scratch, StateWord, how->space->word_count),
                       .blamed_in = ARENA_ARRAY(scratch, uint64_t, task->gate_count)};
    budget_spend(budget, task->variable_count + 2 * task->gate_count);
    refine(&refiner, arena, budget);
    arena_destroy(scratch);
    return refiner.abstraction;
}
