/* Each signal of the task gets two in the projection, for "may" and "must", with constants folded.
 * A hidden fact may hold and need not, and so may a gate in a cycle. */
#include "search/heuristic/pattern/projection.h"

#include "base/intern.h"
#include "base/sort.h"

enum { WORK_PER_OPERATOR = 8 };

#define UNSEEN ((Bounds){SIGNAL_ALWAYS, SIGNAL_NEVER})

struct Projector {
    const GroundTask *task;
    Lists writers;
    Bounds *bounds;     /* for each signal; facts are UNSEEN between projections */
    bool *is_projected; /* for each operator, during a projection */
};

typedef struct {
    Arena *arena;
    Projector *projector;
    Projection *projection;
    Interner gate_keys, label_keys;
    VEC(Gate) gates;
    IndexVec inputs, key;
    VEC(LabelEffect) effects;
} Builder;

Projector *projector_new(Arena *arena, const GroundTask *task)
{
    Arena *scratch = arena_new(arena);
    ListEntries writers = {0};
    Index *last_writer = ARENA_ARRAY(scratch, Index, task->variable_count); /* plus one */
    for (Index o = 0; o < task->operator_count; o++)
        for (uint32_t i = 0; i < task->operators[o].effect_count; i++) {
            const Index variable = task->facts[task->operators[o].effects[i].fact].variable;
            if (last_writer[variable] != o + 1)
                VEC_PUSH(scratch, &writers, (ListEntry){variable, o});
            last_writer[variable] = o + 1;
        }
    Projector *projector = ARENA_NEW(arena, Projector);
    *projector = (Projector){task, lists_group(arena, &writers, task->variable_count),
                             ARENA_ARRAY(arena, Bounds, task->fact_count + task->gate_count),
                             ARENA_ARRAY(arena, bool, task->operator_count)};
    for (Fact fact = 0; fact < task->fact_count; fact++)
        projector->bounds[fact] = UNSEEN;
    arena_destroy(scratch);
    return projector;
}

const GroundTask *projector_task(const Projector *projector)
{
    return projector->task;
}

const Lists *projector_writers(const Projector *projector)
{
    return &projector->writers;
}

static void show_variables(Builder *builder, const IndexVec *pattern)
{
    const GroundTask *task = builder->projector->task;
    GroundVariable *variables = ARENA_ARRAY(builder->arena, GroundVariable, pattern->count);
    Fact *initial = ARENA_ARRAY(builder->arena, Fact, pattern->count);
    VEC(GroundFact) facts = {0};
    for (Index i = 0; i < pattern->count; i++) {
        const GroundVariable *whole = &task->variables[pattern->items[i]];
        variables[i] = (GroundVariable){(Fact)facts.count, whole->size};
        initial[i] = (Fact)facts.count + task->initial[pattern->items[i]] - whole->first_fact;
        for (Fact fact = whole->first_fact; fact < whole->first_fact + whole->size; fact++) {
            builder->projector->bounds[fact] = (Bounds){(Fact)facts.count, (Fact)facts.count};
            VEC_PUSH(builder->arena, &facts, (GroundFact){i, task->facts[fact].atom});
        }
    }
    builder->projection->circuit = (GroundTask){.variables = variables,
                                                .variable_count = pattern->count,
                                                .facts = facts.items,
                                                .fact_count = facts.count,
                                                .initial = initial};
}

static void hide_variables(Projector *projector, const IndexVec *pattern)
{
    for (size_t i = 0; i < pattern->count; i++) {
        const GroundVariable *variable = &projector->task->variables[pattern->items[i]];
        for (uint32_t value = 0; value < variable->size; value++)
            projector->bounds[variable->first_fact + value] = UNSEEN;
    }
}

/* Of the signals in builder->inputs. */
static Signal intern_gate(Builder *builder, GateKind kind)
{
    IndexVec *inputs = &builder->inputs;
    VEC_PUSH(builder->arena, inputs, kind);
    const Interned gate = intern_bytes(builder->arena, &builder->gate_keys, inputs->items,
                                       inputs->count-- * sizeof(Signal));
    if (gate.is_new) {
        const Signal *kept = ARENA_COPY(builder->arena, Signal, inputs->items, inputs->count);
        VEC_PUSH(builder->arena, &builder->gates, (Gate){kind, {kept, (uint32_t)inputs->count}});
    }
    return (Signal)builder->projection->circuit.fact_count + gate.index;
}

static Signal negate(Builder *builder, Signal signal)
{
    if (signal >= SIGNAL_NEVER)
        return signal == SIGNAL_NEVER ? SIGNAL_ALWAYS : SIGNAL_NEVER;
    builder->inputs.count = 0;
    VEC_PUSH(builder->arena, &builder->inputs, signal);
    return intern_gate(builder, GATE_NOT);
}

/* Leaves in builder->inputs one bound of each signal, unless that is a constant. False if one of
 * them is the constant that decides. */
static bool gather(Builder *builder, Signals signals, bool must, Signal deciding)
{
    IndexVec *inputs = &builder->inputs;
    inputs->count = 0;
    for (uint32_t i = 0; i < signals.count; i++) {
        const Bounds bounds = builder->projector->bounds[signals.items[i]];
        const Signal input = must ? bounds.must : bounds.may;
        if (input == deciding)
            return false;
        if (input < SIGNAL_NEVER)
            VEC_PUSH(builder->arena, inputs, input);
    }
    if (inputs->count > 1)
        inputs->count = sort_unique_indices(inputs->items, inputs->count);
    return true;
}

static Signal combine(Builder *builder, GateKind kind, Signals signals, bool must)
{
    const Signal deciding = kind == GATE_AND ? SIGNAL_NEVER : SIGNAL_ALWAYS;
    if (!gather(builder, signals, must, deciding))
        return deciding;
    if (builder->inputs.count == 0)
        return negate(builder, deciding);
    return builder->inputs.count == 1 ? builder->inputs.items[0] : intern_gate(builder, kind);
}

static Bounds bounds_of(Builder *builder, GateKind kind, Signals inputs)
{
    Bounds bounds;
    if (kind == GATE_NOT) {
        const Bounds input = builder->projector->bounds[inputs.items[0]];
        bounds.may = negate(builder, input.must);
        bounds.must = negate(builder, input.may);
    } else {
        bounds.may = combine(builder, kind, inputs, false);
        bounds.must = combine(builder, kind, inputs, true);
    }
    return bounds;
}

static uint64_t project_gates(Builder *builder)
{
    const GroundTask *task = builder->projector->task;
    uint64_t work = 0;
    for (Index g = 0; g < task->gate_count; g++) {
        const Gate *gate = &task->gates[g];
        builder->projector->bounds[task->fact_count + g] =
            gate->cycle_end > 0 ? UNSEEN : bounds_of(builder, gate->kind, gate->inputs);
        work += 2 + gate->inputs.count / 4;
    }
    return work;
}

/* Inserts it after the others on its variable, unless the last of those is the same. */
static void add_effect(Builder *builder, LabelEffect effect)
{
    const GroundFact *facts = builder->projection->circuit.facts;
    size_t at = builder->effects.count;
    while (at > 0 &&
           facts[builder->effects.items[at - 1].fact].variable > facts[effect.fact].variable)
        at--;
    const LabelEffect *before = at > 0 ? &builder->effects.items[at - 1] : NULL;
    if (before && before->fact == effect.fact && before->condition.may == effect.condition.may &&
        before->condition.must == effect.condition.must)
        return;
    VEC_PUSH(builder->arena, &builder->effects, effect);
    for (size_t i = builder->effects.count - 1; i > at; i--)
        builder->effects.items[i] = builder->effects.items[i - 1];
    builder->effects.items[at] = effect;
}

static bool are_plain(const Builder *builder)
{
    const GroundFact *facts = builder->projection->circuit.facts;
    const LabelEffect *effects = builder->effects.items;
    for (size_t i = 0; i < builder->effects.count; i++)
        if (effects[i].condition.must != SIGNAL_ALWAYS ||
            (i > 0 && facts[effects[i].fact].variable == facts[effects[i - 1].fact].variable))
            return false;
    return true;
}

static void project_operator(Builder *builder, Index index)
{
    Arena *arena = builder->arena;
    const Operator *op = &builder->projector->task->operators[index];
    builder->effects.count = builder->key.count = 0;
    for (uint32_t i = 0; i < op->effect_count; i++) {
        const Fact fact = builder->projector->bounds[op->effects[i].fact].may;
        if (fact != SIGNAL_ALWAYS)
            add_effect(builder,
                       (LabelEffect){fact, bounds_of(builder, GATE_AND, op->effects[i].condition)});
    }
    if (!gather(builder, op->precondition, false, SIGNAL_NEVER))
        return;
    const IndexVec *precondition = &builder->inputs;
    VEC_PUSH(arena, &builder->key, (Index)precondition->count);
    VEC_APPEND(arena, &builder->key, precondition);
    for (size_t i = 0; i < builder->effects.count; i++) {
        VEC_PUSH(arena, &builder->key, builder->effects.items[i].fact);
        VEC_PUSH(arena, &builder->key, builder->effects.items[i].condition.may);
        VEC_PUSH(arena, &builder->key, builder->effects.items[i].condition.must);
    }
    Projection *projection = builder->projection;
    const Interned label = intern_bytes(arena, &builder->label_keys, builder->key.items,
                                        builder->key.count * sizeof(Index));
    VEC_PUSH(arena, &projection->members, (ListEntry){label.index, index});
    if (!label.is_new)
        return;
    VEC_PUSH(arena, &projection->preconditions,
             (Signals){ARENA_COPY(arena, Signal, precondition->items, precondition->count),
                       (uint32_t)precondition->count});
    VEC_PUSH(arena, &projection->labels,
             (TransitionLabel){
                 ARENA_COPY(arena, LabelEffect, builder->effects.items, builder->effects.count),
                 (uint32_t)builder->effects.count, are_plain(builder)});
}

static uint64_t project_operators(Builder *builder, const IndexVec *pattern)
{
    Projector *projector = builder->projector;
    uint64_t work = 0;
    for (size_t i = 0; i < pattern->count; i++)
        FOR_LIST (writer, &projector->writers, pattern->items[i])
            if (!projector->is_projected[*writer]) {
                projector->is_projected[*writer] = true;
                project_operator(builder, *writer);
                work += WORK_PER_OPERATOR + projector->task->operators[*writer].effect_count / 2;
            }
    for (size_t i = 0; i < pattern->count; i++)
        FOR_LIST (writer, &projector->writers, pattern->items[i])
            projector->is_projected[*writer] = false;
    return work;
}

const Projection *projector_project(Projector *projector, Arena *arena, const IndexVec *pattern,
                                    Signals goal, uint64_t *work)
{
    Builder builder = {arena, projector, ARENA_NEW(arena, Projection)};
    Projection *projection = builder.projection;
    show_variables(&builder, pattern);
    *work += project_gates(&builder);
    *work += project_operators(&builder, pattern);
    projection->goal = combine(&builder, GATE_AND, goal, false);
    projection->circuit.gates = builder.gates.items;
    projection->circuit.gate_count = builder.gates.count;
    hide_variables(projector, pattern);
    return projection;
}
