/* Each operator that moves between two states is a label of its own. Loops are not stored: when a
 * variable is split, only its writers can lead from one half to the other. */
#include "search/heuristic/pattern/cartesian.h"

#include "base/bits.h"

#include <string.h>

enum { MOST_STATES = 1000 };

typedef struct {
    Index source, label, target;
} Arc;

typedef struct {
    BitWord *facts; /* the values that it allows */
    Index parent;   /* the split that leads to it, or NO_INDEX */
    bool is_goal;
} Cell;

typedef struct {
    Arena *arena; /* scratch */
    const CartesianRefinement *how;
    const GroundTask *task;
    Abstraction *abstraction;
    VEC(Cell) cells;
    VEC(Arc) arcs;
    VEC(Split) splits;
    IndexVec operators;    /* of the labels */
    Index *label_plus_one; /* for each operator */
    IndexVec counting;     /* 0, 1, 2, ...: where each label's list of one operator starts */
    IndexVec first_into;
    VEC(AbstractTransition) transitions;
    Fact *state; /* of the real task */
    uint64_t work;
} Refiner;

static Index variable_of(const Refiner *r, Fact fact)
{
    return r->task->facts[fact].variable;
}

static bool is_splittable(Refiner *r, Index variable)
{
    const Lists *writers = projector_writers(r->how->projector);
    r->work += lists_length(writers, variable) / 4;
    FOR_LIST (writer, writers, variable) {
        const Operator *op = &r->task->operators[*writer];
        for (uint32_t i = 0; i < op->effect_count; i++)
            if (op->effects[i].condition.count > 0 &&
                variable_of(r, op->effects[i].fact) == variable)
                return false;
    }
    return true;
}

/* Both are NO_INDEX where the operator has none. */
static Fact needed_value(const Refiner *r, const Operator *op, Index variable)
{
    const GroundVariable values = r->task->variables[variable];
    const Signal *end = op->precondition.items + op->precondition.count;
    const Signal *first = first_at_least(op->precondition.items, end, values.first_fact);
    return first != end && *first < values.first_fact + values.size ? *first : NO_INDEX;
}

static Fact written_value(const Refiner *r, const Operator *op, Index variable)
{
    for (uint32_t i = op->effect_count; i-- > 0;)
        if (variable_of(r, op->effects[i].fact) == variable)
            return op->effects[i].fact;
    return NO_INDEX;
}

static bool share_a_value(const Refiner *r, const BitWord *a, const BitWord *b, Index variable)
{
    const GroundVariable values = r->task->variables[variable];
    for (Fact fact = values.first_fact; fact < values.first_fact + values.size; fact++)
        if (bits_has(a, fact) && bits_has(b, fact))
            return true;
    return false;
}

/* As far as this one variable goes. */
static bool is_possible(const Refiner *r, Arc arc, Index variable)
{
    const Operator *op = &r->task->operators[r->operators.items[arc.label]];
    const BitWord *source = r->cells.items[arc.source].facts,
                  *target = r->cells.items[arc.target].facts;
    const Fact before = needed_value(r, op, variable), written = written_value(r, op, variable);
    const Fact after = written != NO_INDEX ? written : before;
    if (before != NO_INDEX && !bits_has(source, before))
        return false;
    return after != NO_INDEX ? bits_has(target, after) : share_a_value(r, source, target, variable);
}

/* Whether it can start in the one cell and end in the other, which differ in one of its effects. */
static bool crosses(const Refiner *r, const Operator *op, const BitWord *from, const BitWord *to)
{
    const Signals needs = op->precondition;
    for (uint32_t i = 0; i < needs.count && needs.items[i] < r->task->fact_count; i++)
        if (!bits_has(from, needs.items[i]))
            return false;
    for (uint32_t i = 0; i < op->effect_count; i++) {
        const Fact fact = op->effects[i].fact;
        if (!bits_has(to, fact) && written_value(r, op, variable_of(r, fact)) == fact)
            return false;
    }
    return true;
}

static void add_crossings(Refiner *r, Index source, Index target, Index variable)
{
    const Lists *writers = projector_writers(r->how->projector);
    r->work += lists_length(writers, variable) / 2;
    FOR_LIST (writer, writers, variable) {
        if (!crosses(r, &r->task->operators[*writer], r->cells.items[source].facts,
                     r->cells.items[target].facts))
            continue;
        if (r->label_plus_one[*writer] == 0) {
            VEC_PUSH(r->arena, &r->operators, *writer);
            r->label_plus_one[*writer] = (Index)r->operators.count;
            VEC_PUSH(r->arena, &r->counting, (Index)r->operators.count);
        }
        VEC_PUSH(r->arena, &r->arcs, (Arc){source, r->label_plus_one[*writer] - 1, target});
    }
}

/* Each arc of the old cell stays with it, goes to the new one, or both. */
static void rewire(Refiner *r, Index old, Index new, Index variable)
{
    r->work += r->arcs.count / 8;
    for (size_t i = 0, count = r->arcs.count; i < count; i++) {
        const Arc arc = r->arcs.items[i];
        if (arc.source != old && arc.target != old)
            continue;
        const Arc moved = {arc.source == old ? new : arc.source, arc.label,
                           arc.target == old ? new : arc.target};
        if (!is_possible(r, arc, variable))
            r->arcs.items[i] = moved;
        else if (is_possible(r, moved, variable))
            VEC_PUSH(r->arena, &r->arcs, moved);
        r->work += 3;
    }
    add_crossings(r, old, new, variable);
    add_crossings(r, new, old, variable);
}

/* Parts the values of a variable that are in `wanted` from the others. The half with the initial
 * value keeps the cell's number, so that the initial state stays in cell 0. */
static void split(Refiner *r, Index old, Index variable, const BitWord *wanted)
{
    const GroundVariable values = r->task->variables[variable];
    const Index new = (Index)r->cells.count, number = (Index)r->splits.count;
    Cell *cell = &r->cells.items[old];
    const Cell half = {
        ARENA_COPY(r->arena, BitWord, cell->facts, bits_word_count(r->task->fact_count)), number,
        cell->is_goal};
    bool *goes = ARENA_ARRAY(r->abstraction->arena, bool, values.size);
    for (Fact fact = values.first_fact; fact < values.first_fact + values.size; fact++) {
        goes[fact - values.first_fact] =
            bits_has(wanted, fact) != bits_has(wanted, r->task->initial[variable]);
        bits_remove(goes[fact - values.first_fact] ? cell->facts : half.facts, fact);
    }
    if (cell->parent != NO_INDEX) {
        Index *next = r->splits.items[cell->parent].next;
        next[next[1] == (old | SPLIT_LEAF)] = number;
    }
    cell->parent = number;
    VEC_PUSH(r->arena, &r->cells, half);
    VEC_PUSH(r->arena, &r->splits,
             (Split){variable, values.first_fact, goes, {old | SPLIT_LEAF, new | SPLIT_LEAF}});
    r->work += 20 + values.size + r->task->fact_count / WORD_BITS;
    rewire(r, old, new, variable);
}

static void split_off(Refiner *r, Index cell, Fact fact)
{
    BitWord *wanted = bits_new(r->arena, r->task->fact_count);
    bits_add(wanted, fact);
    split(r, cell, variable_of(r, fact), wanted);
}

/* Lets the abstraction show the cells and arcs as they are now, in scratch memory. */
static void publish(Refiner *r)
{
    const size_t count = r->cells.count;
    VEC_RESERVE(r->arena, &r->first_into, count + 1);
    VEC_RESERVE(r->arena, &r->transitions, r->arcs.count);
    Index *first_into = memset(r->first_into.items, 0, (count + 1) * sizeof(Index));
    for (size_t i = 0; i < r->arcs.count; i++)
        first_into[r->arcs.items[i].target]++;
    for (size_t cell = 0; cell < count; cell++)
        first_into[cell + 1] += first_into[cell];
    for (const Arc *arc = r->arcs.items; arc != r->arcs.items + r->arcs.count; arc++)
        r->transitions.items[--first_into[arc->target]] =
            (AbstractTransition){arc->source, arc->label};
    Abstraction *abstraction = r->abstraction;
    abstraction->goals.count = 0;
    for (Index cell = 0; cell < count; cell++)
        if (r->cells.items[cell].is_goal)
            VEC_PUSH(abstraction->arena, &abstraction->goals, cell);
    abstraction->splits = r->splits.items;
    abstraction->state_count = count;
    abstraction->label_count = r->operators.count;
    abstraction->transition_count = r->arcs.count;
    abstraction->operators = (Lists){r->counting.items, r->operators.items};
    abstraction->first_into = first_into;
    abstraction->transitions = r->transitions.items;
    r->work += count + r->arcs.count / 3;
    abstraction_measure(abstraction, r->how->operator_costs, NO_INDEX, r->how->distances);
}

/* Why a step of the abstract plan fails: the real state's value of a variable is not in `wanted`,
 * or if that is NULL, is not `fact`. */
typedef struct {
    Index variable; /* NO_INDEX if it does not fail */
    Fact fact;
    const BitWord *wanted;
} Flaw;

static bool is_split_already(const Refiner *r, const BitWord *cell, Index variable)
{
    const GroundVariable values = r->task->variables[variable];
    for (Fact fact = values.first_fact; fact < values.first_fact + values.size; fact++)
        if (!bits_has(cell, fact))
            return true;
    return false;
}

/* A variable that the cell knows something of goes first, which keeps the abstraction small. */
static Flaw flaw_of(Refiner *r, const Operator *op, Index source, Index target)
{
    Flaw flaw = {NO_INDEX};
    const Signals needs = op->precondition;
    for (uint32_t i = 0; i < needs.count && needs.items[i] < r->task->fact_count; i++) {
        const Index variable = variable_of(r, needs.items[i]);
        if (r->state[variable] != needs.items[i] &&
            (flaw.variable == NO_INDEX ||
             is_split_already(r, r->cells.items[source].facts, variable)) &&
            is_splittable(r, variable))
            flaw = (Flaw){variable, needs.items[i]};
    }
    const BitWord *allowed = r->cells.items[target].facts;
    r->work += 2 + (flaw.variable == NO_INDEX ? r->task->variable_count / 4 : 0);
    for (Index v = 0; v < r->task->variable_count && flaw.variable == NO_INDEX; v++)
        if (!bits_has(allowed, r->state[v]) && written_value(r, op, v) == NO_INDEX)
            flaw = (Flaw){v, .wanted = allowed};
    return flaw;
}

/* Takes the step with any cheapest operator that works, or else gives the flaw of the first. */
static Flaw try_step(Refiner *r, Index source, Index target)
{
    const Distances *measured = r->how->distances;
    const RelaxedCost cost = measured->distances.items[source] - measured->distances.items[target];
    Flaw first = {NO_INDEX};
    for (Index i = r->first_into.items[target]; i < r->first_into.items[target + 1]; i++) {
        const AbstractTransition in = r->transitions.items[i];
        if (in.source != source || (measured->label_costs.items[in.label] != cost &&
                                    measured->distances.items[source] < RELAXED_MOST))
            continue;
        const Operator *op = &r->task->operators[r->operators.items[in.label]];
        const Flaw flaw = flaw_of(r, op, source, target);
        if (flaw.variable == NO_INDEX) {
            for (uint32_t e = 0; e < op->effect_count; e++)
                r->state[variable_of(r, op->effects[e].fact)] = op->effects[e].fact;
            return flaw;
        }
        first = first.variable == NO_INDEX ? flaw : first;
    }
    return first;
}

/* False if the abstract plan from this state works, or there is none. */
static bool refine_for(Refiner *r, const Fact *start)
{
    const Distances *measured = r->how->distances;
    memcpy(r->state, start, r->task->variable_count * sizeof *start);
    Index at = abstraction_find(r->abstraction, start);
    r->work += 10 + r->task->variable_count / 8;
    if (measured->distances.items[at] == RELAXED_UNREACHED)
        return false;
    for (; measured->toward.items[at] != NO_INDEX; at = measured->toward.items[at]) {
        const Flaw flaw = try_step(r, at, measured->toward.items[at]);
        if (flaw.variable == NO_INDEX)
            continue;
        if (flaw.wanted)
            split(r, at, flaw.variable, flaw.wanted);
        else
            split_off(r, at, flaw.fact);
        publish(r);
        return true;
    }
    return false;
}

static size_t depth_of(const Abstraction *abstraction, const Fact *facts)
{
    size_t depth = 0;
    for (Index at = 0; !(at & SPLIT_LEAF); depth++)
        at = split_follow(&abstraction->splits[at], facts);
    return depth;
}

static void move_out_of_scratch(Refiner *r)
{
    Abstraction *a = r->abstraction;
    a->splits = ARENA_COPY(a->arena, Split, a->splits, r->splits.count);
    a->operators = (Lists){ARENA_COPY(a->arena, Index, r->counting.items, r->counting.count),
                           ARENA_COPY(a->arena, Index, r->operators.items, r->operators.count)};
    a->first_into = ARENA_COPY(a->arena, Index, a->first_into, a->state_count + 1);
    a->transitions = ARENA_COPY(a->arena, AbstractTransition, a->transitions, a->transition_count);
    a->usual_depth = depth_of(a, r->how->starts[r->how->start_count - 1]);
}

static void start_with_goal(Refiner *r)
{
    BitWord *everything = bits_new(r->arena, r->task->fact_count);
    memset(everything, UINT8_MAX, bits_word_count(r->task->fact_count) * sizeof *everything);
    VEC_PUSH(r->arena, &r->cells, (Cell){everything, NO_INDEX});
    VEC_PUSH(r->arena, &r->counting, 0);
    split_off(r, 0, r->how->goal);
    r->cells.items[!bits_has(everything, r->how->goal)].is_goal = true;
    publish(r);
}

Abstraction *cartesian_abstraction(Arena *parent, const CartesianRefinement *how, Budget *budget)
{
    const GroundTask *task = projector_task(how->projector);
    const Index variable = task->facts[how->goal].variable;
    Refiner r = {.how = how, .task = task, .work = task->operator_count / 16};
    if (task->variables[variable].size < 2 || !is_splittable(&r, variable))
        return NULL;
    Arena *arena = arena_new(parent);
    r.arena = arena_new(arena);
    r.abstraction = ARENA_NEW(arena, Abstraction);
    r.abstraction->arena = arena;
    r.label_plus_one = ARENA_ARRAY(r.arena, Index, task->operator_count);
    r.state = ARENA_ARRAY(r.arena, Fact, task->variable_count);
    start_with_goal(&r);
    const uint64_t enough = budget->work_done + how->work;
    for (size_t start = 0; start < how->start_count && r.cells.count < MOST_STATES;) {
        start += !refine_for(&r, how->starts[start]);
        const uint64_t work = r.work + how->distances->work;
        r.work = how->distances->work = 0;
        if (!budget_spend(budget, work) || budget->work_done > enough)
            break;
    }
    move_out_of_scratch(&r);
    arena_destroy(r.arena);
    return r.abstraction;
}
