/* Gates are evaluated depth first on a stack of our own, since a chain of them can be as long as
 * the task is large, and each stops at the first input that decides it. A cycle is evaluated as a
 * whole: first everything that feeds it, then truth is spread through it from there. */
#include "search/state/state.h"

#include "search/lists.h"

#include <string.h>

enum { WIDE_RUN = 16 }; /* inputs that are values of one variable, too many to go through */

typedef struct {
    Index gate;
    const Signal *next, *end; /* the inputs still to be looked at */
} Frame;

struct Circuit {
    Frame *stack;
    Signal *evaluated;
    size_t evaluated_count;

    Lists feeds;       /* for the first gate of a cycle, the cycle's inputs from outside */
    Lists fed;         /* for each of these, the gate that it goes into */
    Lists consumers;   /* for a gate in a cycle, those of the same cycle that read it */
    uint32_t *missing; /* for a gate in a cycle, how many more true inputs would make it true */
    Index *spreading;
};

static bool is_in_cycle(const Gate *gate)
{
    return gate->cycle_end > gate->cycle_start;
}

static void index_cycles(Arena *arena, const GroundTask *task, Circuit *circuit)
{
    Arena *scratch = arena_new(arena);
    ListEntries feeds = {0}, fed = {0}, consumers = {0};
    for (Index g = 0; g < task->gate_count; g++) {
        const Gate *gate = &task->gates[g];
        for (uint32_t i = 0; is_in_cycle(gate) && i < gate->inputs.count; i++) {
            const Signal input = gate->inputs.items[i];
            if (input >= task->fact_count + gate->cycle_start) {
                VEC_PUSH(scratch, &consumers, (ListEntry){input - (Index)task->fact_count, g});
            } else {
                VEC_PUSH(scratch, &feeds, (ListEntry){gate->cycle_start, input});
                VEC_PUSH(scratch, &fed, (ListEntry){gate->cycle_start, g});
            }
        }
    }
    circuit->feeds = lists_group(arena, &feeds, task->gate_count);
    circuit->fed = lists_group(arena, &fed, task->gate_count);
    circuit->consumers = lists_group(arena, &consumers, task->gate_count);
    arena_destroy(scratch);
}

static Circuit *circuit_new(Arena *arena, const GroundTask *task)
{
    Circuit *circuit = ARENA_NEW(arena, Circuit);
    circuit->stack = ARENA_ARRAY(arena, Frame, task->gate_count);
    circuit->evaluated = ARENA_ARRAY(arena, Signal, task->gate_count);
    circuit->missing = ARENA_ARRAY(arena, uint32_t, task->gate_count);
    circuit->spreading = ARENA_ARRAY(arena, Index, task->gate_count);
    index_cycles(arena, task, circuit);
    return circuit;
}

State *state_new(Arena *arena, const GroundTask *task, const Packing *packing)
{
    State *state = ARENA_NEW(arena, State);
    *state = (State){.task = task,
                     .packing = packing,
                     .words = ARENA_ARRAY(arena, StateWord, packing->word_count),
                     .facts = ARENA_COPY(arena, Fact, task->initial, task->variable_count),
                     .truth = ARENA_ARRAY(arena, uint8_t, task->fact_count + task->gate_count),
                     .circuit = circuit_new(arena, task)};
    memset(state->truth + task->fact_count, TRUTH_PENDING, task->gate_count);
    for (Index v = 0; v < task->variable_count; v++) {
        packing_set(packing, state->words, task->initial[v]);
        state->truth[task->initial[v]] = TRUTH_TRUE;
    }
    return state;
}

void state_load(State *state, const StateWord *words)
{
    const Packing packing = *state->packing;
    uint8_t *truth = state->truth;
    Fact *facts = state->facts;
    size_t changes = 0;
    for (size_t word = 0; word < packing.word_count; word++) {
        for (StateWord changed = words[word] ^ state->words[word]; changed != 0; changes++) {
            const Index variable = packing_take_variable(&packing, word, &changed);
            const Fact fact = packing_get(&packing, words, variable);
            truth[facts[variable]] = TRUTH_FALSE;
            truth[fact] = TRUTH_TRUE;
            facts[variable] = fact;
        }
        state->words[word] = words[word];
    }
    state->work += 1 + changes / 2 + packing.word_count / 4;
    if (changes == 0)
        return;
    Circuit *circuit = state->circuit;
    const Signal *evaluated = circuit->evaluated;
    for (size_t i = circuit->evaluated_count; i-- > 0;)
        truth[evaluated[i]] = TRUTH_PENDING;
    circuit->evaluated_count = 0;
}

static void settle(State *state, Index gate, bool holds)
{
    const Signal signal = (Signal)state->task->fact_count + gate;
    state->truth[signal] = holds ? TRUTH_TRUE : TRUTH_FALSE;
    state->circuit->evaluated[state->circuit->evaluated_count++] = signal;
}

/* The least fixed point, once all that feeds the cycle is known. */
static void settle_cycle(State *state, Index start, Index end)
{
    const Circuit *circuit = state->circuit;
    uint32_t *missing = circuit->missing;
    Index *top = circuit->spreading;
    for (Index g = start; g < end; g++) {
        const Gate *gate = &state->task->gates[g];
        missing[g] = gate->kind == GATE_AND ? gate->inputs.count : 1;
        settle(state, g, false);
    }
    const Index *fed = lists_at(&circuit->fed, start).begin;
    FOR_LIST (feed, &circuit->feeds, start) {
        if (state->truth[*feed] == TRUTH_TRUE && --missing[*fed] == 0)
            *top++ = *fed;
        fed++;
    }
    while (top != circuit->spreading) {
        const Index gate = *--top;
        state->truth[state->task->fact_count + gate] = TRUTH_TRUE;
        FOR_LIST (consumer, &circuit->consumers, gate)
            if (--missing[*consumer] == 0)
                *top++ = *consumer;
    }
    state->work += end - start;
}

/* Skips the long runs of false facts with which an OR gate starts, such as "the balance is over
 * 500" has. */
static const Signal *skip_wide_runs(const State *state, const Signal *input, const Signal *end)
{
    const GroundTask *task = state->task;
    while (end - input > WIDE_RUN && input[WIDE_RUN] < task->fact_count) {
        const Index variable = task->facts[input[WIDE_RUN]].variable;
        const GroundVariable *values = &task->variables[variable];
        for (; *input < values->first_fact; input++)
            if (state->truth[*input] == TRUTH_TRUE)
                return input;
        const Signal *candidate = first_at_least(input, end, state->facts[variable]);
        if (candidate != end && *candidate == state->facts[variable])
            return candidate;
        input = first_at_least(candidate, end, values->first_fact + values->size);
    }
    return input;
}

static Frame frame_for(const State *state, Signal signal)
{
    const Index index = signal - (Index)state->task->fact_count;
    const Gate *gate = &state->task->gates[index];
    if (is_in_cycle(gate)) {
        const Span feeds = lists_at(&state->circuit->feeds, gate->cycle_start);
        return (Frame){index, feeds.begin, feeds.end};
    }
    const Signal *input = gate->inputs.items, *end = input + gate->inputs.count;
    const bool may_be_wide = gate->kind == GATE_OR && gate->inputs.count > 4 * WIDE_RUN;
    return (Frame){index, may_be_wide ? skip_wide_runs(state, input, end) : input, end};
}

/* Settles the frame's gate, or stops at an input that must be evaluated first and returns false. */
static bool advance(State *state, Frame *frame)
{
    const Gate *gate = &state->task->gates[frame->gate];
    const uint8_t *truth = state->truth;
    const Signal *input = frame->next;
    const Truth neutral = gate->kind == GATE_AND ? TRUTH_TRUE : TRUTH_FALSE;
    if (is_in_cycle(gate))
        while (input != frame->end && truth[*input] != TRUTH_PENDING)
            input++;
    else
        while (input != frame->end && truth[*input] == neutral)
            input++;
    state->work += 1 + (size_t)(input - frame->next) / 4;
    frame->next = input;

    const bool all_neutral = input == frame->end;
    if (!all_neutral && truth[*input] == TRUTH_PENDING)
        return false;
    if (is_in_cycle(gate))
        settle_cycle(state, gate->cycle_start, gate->cycle_end);
    else
        settle(state, frame->gate, all_neutral != (gate->kind == GATE_OR));
    return true;
}

bool state_evaluate_gate(State *state, Signal gate)
{
    Frame *stack = state->circuit->stack;
    size_t depth = 0;
    stack[depth++] = frame_for(state, gate);
    while (depth > 0) {
        Frame *frame = &stack[depth - 1];
        if (advance(state, frame))
            depth--;
        else
            stack[depth++] = frame_for(state, *frame->next);
    }
    return state->truth[gate] == TRUTH_TRUE;
}
