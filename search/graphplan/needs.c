/* A gate that needs all its inputs is opened at once; any other becomes a choice. */
#include "search/graphplan/needs.h"

Needs *needs_new(Arena *arena, const PlanningGraph *graph)
{
    const GroundTask *task = graph->actions->task;
    Needs *needs = ARENA_NEW(arena, Needs);
    *needs = (Needs){
        .arena = arena,
        .graph = graph,
        .task = task,
        .values = {ARENA_ARRAY(arena, Cell, task->variable_count),
                   ARENA_ARRAY(arena, Cell, task->variable_count)},
        .gates = ARENA_ARRAY(arena, Cell, task->gate_count),
        .founded = bits_new(arena, task->gate_count),
        .blamed = bits_new(arena, task->fact_count + 1),
    };
    return needs;
}

NeedsMark needs_mark(const Needs *needs)
{
    return (NeedsMark){needs->at, needs->facts.count, needs->cyclic.count, needs->choices.count,
                       needs->changes.count};
}

void needs_restore(Needs *needs, const NeedsMark *mark)
{
    needs->at = mark->cursor;
    needs->facts.count = mark->facts;
    needs->cyclic.count = mark->cyclic;
    needs->choices.count = mark->choices;
    while (needs->changes.count > mark->changes) {
        const CellChange change = VEC_POP(&needs->changes);
        *change.cell = change.old;
    }
}

void needs_enter(Needs *needs, Index level)
{
    needs->at = (NeedsCursor){level, needs->facts.count, needs->cyclic.count, needs->choices.count};
}

static void needs_set(Needs *needs, Cell *cell, Index value, Cause cause)
{
    VEC_PUSH(needs->arena, &needs->changes, (CellChange){cell, *cell});
    *cell = (Cell){needs->at.level + 1, value, cause};
}

void needs_blame(Needs *needs, Cause cause)
{
    bits_add(needs->blamed, cause.goal);
    bits_add(needs->blamed, cause.protected);
}

Cell *needs_value(const Needs *needs, Fact fact)
{
    return &needs->values[needs->at.level % 2][needs->task->facts[fact].variable];
}

Fact needs_goal_beside(const Needs *needs, Fact fact)
{
    const Index above = needs->at.level + 1;
    const Cell *cell = &needs->values[above % 2][needs->task->facts[fact].variable];
    return cell->stamp == above + 1 ? cell->value : NO_INDEX;
}

/* The earliest needed fact that is mutex with this one; itself if it is absent; or NO_INDEX. */
static Fact find_rival(Needs *needs, Fact fact)
{
    const BitWord *row = planning_graph_level(needs->graph, needs->at.level)->companions[fact];
    if (!row)
        return fact;
    needs->work += needs->facts.count - needs->at.first_fact;
    for (size_t i = needs->at.first_fact; i < needs->facts.count; i++)
        if (!bits_has(row, needs->facts.items[i]))
            return needs->facts.items[i];
    return NO_INDEX;
}

static bool add_fact(Needs *needs, Fact fact, bool truth, Cause cause)
{
    Cell *cell = needs_value(needs, fact);
    if (needs_is_set(needs, cell)) {
        if ((cell->value == fact) != truth)
            needs_blame(needs, cell->cause);
        return (cell->value == fact) == truth;
    }
    if (!truth) {
        VEC_PUSH(needs->arena, &needs->choices, (OpenChoice){CHOICE_VALUE, fact, true, cause});
        return true;
    }
    const Fact rival = find_rival(needs, fact);
    if (rival == NO_INDEX) {
        needs_set(needs, cell, fact, cause);
        VEC_PUSH(needs->arena, &needs->facts, fact);
    } else if (rival != fact) {
        needs_blame(needs, needs_value(needs, rival)->cause);
    }
    return rival == NO_INDEX;
}

static void push_demands(Needs *needs, Signals signals, bool truth)
{
    for (size_t i = signals.count; i-- > 0;)
        VEC_PUSH(needs->arena, &needs->pending, (Demand){signals.items[i], truth});
    needs->work += UINT64_C(4) * signals.count;
}

static bool add_gate(Needs *needs, Signal signal, bool truth, Cause cause)
{
    const Index index = signal - (Index)needs->task->fact_count;
    Cell *cell = &needs->gates[index];
    if (needs_is_set(needs, cell)) {
        if (cell->value != truth)
            needs_blame(needs, cell->cause);
        return cell->value == truth;
    }
    needs_set(needs, cell, truth, cause);
    const Gate *gate = &needs->task->gates[index];
    if (gate->cycle_end != 0 && truth)
        VEC_PUSH(needs->arena, &needs->cyclic, index);
    if (gate->kind == (truth ? GATE_OR : GATE_AND))
        VEC_PUSH(needs->arena, &needs->choices, (OpenChoice){CHOICE_INPUT, signal, truth, cause});
    else
        push_demands(needs, gate->inputs, demand_on_inputs(gate, truth));
    return true;
}

bool needs_add(Needs *needs, Signals signals, bool truth, Cause cause)
{
    needs->pending.count = 0;
    push_demands(needs, signals, truth);
    while (needs->pending.count > 0) {
        const Demand demand = VEC_POP(&needs->pending);
        const bool is_fact = demand.signal < needs->task->fact_count;
        if (!(is_fact ? add_fact : add_gate)(needs, demand.signal, demand.truth, cause))
            return false;
    }
    return true;
}

bool needs_imply(Needs *needs, Signal signal, bool truth)
{
    if (signal >= needs->task->fact_count) {
        const Cell *cell = &needs->gates[signal - needs->task->fact_count];
        return needs_is_set(needs, cell) && cell->value == truth;
    }
    const Cell *cell = needs_value(needs, signal);
    if (needs_is_set(needs, cell))
        return (cell->value == signal) == truth;
    return !truth && find_rival(needs, signal) != NO_INDEX;
}

static bool is_supported(Needs *needs, const Gate *gate)
{
    size_t holding = 0;
    for (size_t i = 0; i < gate->inputs.count; i++) {
        const Signal input = gate->inputs.items[i];
        const bool is_inside = input >= needs->task->fact_count + gate->cycle_start;
        holding += is_inside ? bits_has(needs->founded, input - needs->task->fact_count)
                             : needs_imply(needs, input, true);
    }
    needs->work += gate->inputs.count;
    return gate->kind == GATE_OR ? holding > 0 : holding == gate->inputs.count;
}

bool needs_are_founded(Needs *needs)
{
    size_t unfounded = needs->cyclic.count - needs->at.first_cyclic;
    for (size_t before = SIZE_MAX; unfounded > 0 && unfounded < before;) {
        before = unfounded;
        for (size_t i = needs->cyclic.count; i-- > needs->at.first_cyclic;) {
            const Index gate = needs->cyclic.items[i];
            if (bits_has(needs->founded, gate) || !is_supported(needs, &needs->task->gates[gate]))
                continue;
            bits_add(needs->founded, gate);
            unfounded--;
        }
    }
    for (size_t i = needs->at.first_cyclic; i < needs->cyclic.count; i++) {
        bits_remove(needs->founded, needs->cyclic.items[i]);
        if (unfounded > 0)
            needs_blame(needs, needs->gates[needs->cyclic.items[i]].cause);
    }
    return unfounded == 0;
}
