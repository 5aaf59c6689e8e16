/* Cuts a ground task down to what matters. The values of a variable that no condition reads become
 * one, its "none", so operators that differ only in such values turn out the same
 * and are merged. */
#include "base/intern.h"
#include "search/ground/ground.h"
#include "search/ground/relevance.h"

typedef struct {
    Arena *arena, *scratch;
    const GroundTask *whole;
    GroundTask *part;
    Relevance relevance;
    Signal *renamed; /* for each signal that is kept, and each fact of a kept variable */
    VEC(GroundFact) facts;
    VEC(Operator) operators;
    Interner behaviours;
    IndexVec behaviour;
} Cutter;

/* Merging takes two values that are not read, and must not blur a "none" that is. */
static bool merges_values(const Cutter *cutter, const GroundVariable *variable)
{
    const BitWord *observed = cutter->relevance.observed;
    size_t unread = 0;
    for (uint32_t value = 0; value < variable->size; value++)
        unread += !bits_has(observed, variable->first_fact + value);
    const bool has_none = cutter->whole->facts[variable->first_fact].atom.symbol == NO_INDEX;
    return unread > 1 && !(has_none && bits_has(observed, variable->first_fact));
}

static GroundVariable cut_variable(Cutter *cutter, const GroundVariable *variable, Index index)
{
    const Fact first = (Fact)cutter->facts.count;
    const bool merges = merges_values(cutter, variable);
    if (merges)
        VEC_PUSH(cutter->arena, &cutter->facts, (GroundFact){index, {.symbol = NO_INDEX}});
    for (Fact fact = variable->first_fact; fact < variable->first_fact + variable->size; fact++) {
        const bool is_merged = merges && !bits_has(cutter->relevance.observed, fact);
        cutter->renamed[fact] = is_merged ? first : (Fact)cutter->facts.count;
        if (!is_merged)
            VEC_PUSH(cutter->arena, &cutter->facts,
                     (GroundFact){index, cutter->whole->facts[fact].atom});
    }
    return (GroundVariable){first, (uint32_t)cutter->facts.count - first};
}

static void cut_variables(Cutter *cutter)
{
    const GroundTask *whole = cutter->whole;
    VEC(GroundVariable) variables = {0};
    IndexVec initial = {0};
    for (Index v = 0; v < whole->variable_count; v++) {
        if (!bits_has(cutter->relevance.variables, v))
            continue;
        VEC_PUSH(cutter->arena, &variables,
                 cut_variable(cutter, &whole->variables[v], (Index)variables.count));
        VEC_PUSH(cutter->arena, &initial, cutter->renamed[whole->initial[v]]);
    }
    cutter->part->variables = variables.items;
    cutter->part->variable_count = variables.count;
    cutter->part->initial = initial.items;
    cutter->part->facts = cutter->facts.items;
    cutter->part->fact_count = cutter->facts.count;
}

/* Renaming keeps the order of the signals that are read. */
static Signals rename_signals(const Cutter *cutter, Signals signals)
{
    if (signals.count == 0)
        return signals;
    Signal *items = ARENA_ARRAY(cutter->arena, Signal, signals.count);
    for (size_t i = 0; i < signals.count; i++)
        items[i] = cutter->renamed[signals.items[i]];
    return (Signals){items, signals.count};
}

/* A cycle is read whole or not at all. */
static void cut_gates(Cutter *cutter)
{
    const GroundTask *whole = cutter->whole;
    GroundTask *part = cutter->part;
    for (size_t g = 0; g < whole->gate_count; g++)
        if (bits_has(cutter->relevance.observed, whole->fact_count + g))
            cutter->renamed[whole->fact_count + g] =
                (Signal)(part->fact_count + part->gate_count++);
    Gate *gates = ARENA_ARRAY(cutter->arena, Gate, part->gate_count);
    for (Index g = 0, kept = 0; g < whole->gate_count; g++) {
        if (!bits_has(cutter->relevance.observed, whole->fact_count + g))
            continue;
        const Gate *gate = &whole->gates[g];
        const Index shift = gate->cycle_end == 0 ? 0 : g - kept;
        gates[kept++] = (Gate){gate->kind, rename_signals(cutter, gate->inputs),
                               gate->cycle_start - shift, gate->cycle_end - shift};
    }
    part->gates = gates;
}

static bool keeps_effect(const Cutter *cutter, const GroundEffect *effect)
{
    return bits_has(cutter->relevance.variables, cutter->whole->facts[effect->fact].variable);
}

static void describe_signals(Cutter *cutter, Signals signals)
{
    IndexVec *key = &cutter->behaviour;
    VEC_RESERVE(cutter->scratch, key, key->count + signals.count + 1);
    key->items[key->count++] = signals.count;
    for (size_t i = 0; i < signals.count; i++)
        key->items[key->count++] = signals.items[i];
}

static void cut_operator(Cutter *cutter, const Operator *op)
{
    IndexVec *key = &cutter->behaviour;
    key->count = 0;
    describe_signals(cutter, op->precondition);
    uint32_t effect_count = 0;
    for (size_t e = 0; e < op->effect_count; e++)
        if (keeps_effect(cutter, &op->effects[e])) {
            describe_signals(cutter, op->effects[e].condition);
            VEC_PUSH(cutter->scratch, key, cutter->renamed[op->effects[e].fact]);
            effect_count++;
        }
    const Interned found =
        intern_bytes(cutter->scratch, &cutter->behaviours, key->items, key->count * sizeof(Index));
    if (found.is_new) {
        GroundEffect *effects = ARENA_ARRAY(cutter->arena, GroundEffect, effect_count);
        for (size_t e = 0, kept = 0; e < op->effect_count; e++)
            if (keeps_effect(cutter, &op->effects[e]))
                effects[kept++] = (GroundEffect){rename_signals(cutter, op->effects[e].condition),
                                                 cutter->renamed[op->effects[e].fact]};
        VEC_PUSH(cutter->arena, &cutter->operators,
                 (Operator){rename_signals(cutter, op->precondition), effects, effect_count});
    }
    Operator *merged = &cutter->operators.items[found.index];
    if (found.is_new || op->cost < merged->cost) {
        merged->action = op->action;
        merged->arguments = op->arguments;
        merged->cost = op->cost;
    }
}

const GroundTask *ground_task_relevant(Arena *arena, const GroundTask *task, const Index *goals,
                                       size_t goal_count)
{
    Arena *scratch = arena_new(arena);
    GroundTask *part = ARENA_NEW(arena, GroundTask);
    *part = (GroundTask){.lifted = task->lifted,
                         .goal_count = goal_count,
                         .pools = task->pools,
                         .pool_count = task->pool_count};
    Cutter cutter = {
        .arena = arena,
        .scratch = scratch,
        .whole = task,
        .part = part,
        .relevance = relevance_find(scratch, task, goals, goal_count),
        .renamed = ARENA_ARRAY(scratch, Signal, task->fact_count + task->gate_count),
    };
    cut_variables(&cutter);
    cut_gates(&cutter);
    for (size_t o = 0; o < task->operator_count; o++)
        if (bits_has(cutter.relevance.operators, o))
            cut_operator(&cutter, &task->operators[o]);
    part->operators = cutter.operators.items;
    part->operator_count = cutter.operators.count;
    GroundGoal *chosen = ARENA_ARRAY(arena, GroundGoal, goal_count);
    for (size_t g = 0; g < goal_count; g++)
        chosen[g] = (GroundGoal){rename_signals(&cutter, task->goals[goals[g]].condition),
                                 task->goals[goals[g]].is_impossible};
    part->goals = chosen;
    arena_destroy(scratch);
    return part;
}
