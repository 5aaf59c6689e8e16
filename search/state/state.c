/* Gates are evaluated depth first on a stack of our own, since a chain of them can be as long as
 * the task is large, and each stops at the first input that decides it. A cycle is evaluated as a
 * whole: first everything that feeds it, then truth is spread through it from there. */
#include "search/state/state.h"

#include "base/lists.h"

#include <string.h>

enum { STEPS_PER_GATE = 4, STEPS_PER_WORK = 6 };
enum { WIDE_RUN = 16 }; /* inputs that are values of one variable, too many to go through */

typedef struct {
    const Signal *next, *end; /* the inputs still to be looked at */
    const Gate *gate;
    Signal signal;
    Truth neutral; /* an input that does not decide the gate */
} Frame;

struct GateEvaluator {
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

static void index_cycles(Arena *arena, const GroundTask *task, GateEvaluator *circuit)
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

static GateEvaluator *circuit_new(Arena *arena, const GroundTask *task)
{
    GateEvaluator *circuit = ARENA_NEW(arena, GateEvaluator);
    circuit->stack = ARENA_ARRAY(arena, Frame, task->gate_count);
    circuit->evaluated = ARENA_ARRAY(arena, Signal, task->gate_count);
    circuit->missing = ARENA_ARRAY(arena, uint32_t, task->gate_count);
    circuit->spreading = ARENA_ARRAY(arena, Index, task->gate_count);
    index_cycles(arena, task, circuit);
    return circuit;
}

StateView *state_new(Arena *arena, const GroundTask *task, const Packing *packing)
{
    StateView *state = ARENA_NEW(arena, StateView);
    *state = (StateView){.task = task,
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

void state_load(StateView *state, const StateWord *words)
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
    GateEvaluator *circuit = state->circuit;
    const Signal *evaluated = circuit->evaluated;
    for (size_t i = circuit->evaluated_count; i-- > 0;)
        truth[evaluated[i]] = TRUTH_PENDING;
    circuit->evaluated_count = 0;
}

/* The least fixed point, once all that feeds the cycle is known. */
static void settle_cycle(StateView *state, Index start, Index end)
{
    GateEvaluator *circuit = state->circuit;
    uint32_t *missing = circuit->missing;
    Index *top = circuit->spreading;
    for (Index g = start; g < end; g++) {
        const Gate *gate = &state->task->gates[g];
        missing[g] = gate->kind == GATE_AND ? gate->inputs.count : 1;
        const Signal signal = (Signal)state->task->fact_count + g;
        state->truth[signal] = TRUTH_FALSE;
        circuit->evaluated[circuit->evaluated_count++] = signal;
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
static const Signal *skip_wide_runs(const StateView *state, const Signal *input, const Signal *end)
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

static inline Frame frame_for(const StateView *state, Signal signal)
{
    const Gate *gate = &state->task->gates[signal - state->task->fact_count];
    Frame frame = {gate->inputs.items, gate->inputs.items + gate->inputs.count, gate, signal,
                   gate->kind == GATE_AND ? TRUTH_TRUE : TRUTH_FALSE};
    if (is_in_cycle(gate)) {
        const Span feeds = lists_at(&state->circuit->feeds, gate->cycle_start);
        frame.next = feeds.begin;
        frame.end = feeds.end;
    } else if (gate->inputs.count > 4 * WIDE_RUN && gate->kind == GATE_OR) {
        frame.next = skip_wide_runs(state, frame.next, frame.end);
    }
    return frame;
}

bool state_evaluate_gate(StateView *state, Signal gate)
{
    GateEvaluator *circuit = state->circuit;
    uint8_t *truth = state->truth;
    Frame *top = circuit->stack;
    size_t steps = 0;
    for (Frame frame = frame_for(state, gate);; steps += STEPS_PER_GATE) {
        for (; frame.next != frame.end && truth[*frame.next] == frame.neutral; frame.next++)
            steps++;
        const bool all_neutral = frame.next == frame.end;
        if (!all_neutral && truth[*frame.next] == TRUTH_PENDING) {
            *top++ = frame;
            frame = frame_for(state, *frame.next);
            continue;
        }
        if (!is_in_cycle(frame.gate)) {
            truth[frame.signal] = all_neutral != (frame.gate->kind == GATE_OR);
            circuit->evaluated[circuit->evaluated_count++] = frame.signal;
        } else if (all_neutral) {
            settle_cycle(state, frame.gate->cycle_start, frame.gate->cycle_end);
        } else {
            frame.next++; /* no one input decides a cycle */
            continue;
        }
        if (top == circuit->stack)
            break;
        frame = *--top;
    }
    state->work += 1 + steps / STEPS_PER_WORK;
    return truth[gate] == TRUTH_TRUE;
}
