/* Writes the draft out as a ground task. Negation is pushed down through the gates, so a GATE_NOT
 * stands only on a fact of a variable with more than two values, or on a gate of a cycle. */
#include "base/sort.h"
#include "search/ground/draft.h"

typedef struct {
    Arena *arena, *scratch;
    const TaskDraft *draft;
    const Circuit *circuit;
    GroundTask *task;
    BitWord *needed; /* wires */
    Signal *signals; /* for each needed wire, and each atom */
    VEC(Gate) gates;
    Interner shapes;
    IndexVec shape_signals;
    IndexVec buffer;
} Encoder;

static const Index *copy_objects(const Encoder *encoder, const Index *objects, size_t count)
{
    return ARENA_COPY(encoder->arena, Index, objects, count);
}

static void encode_variables(Encoder *encoder)
{
    const TaskDraft *draft = encoder->draft;
    GroundTask *task = encoder->task;
    task->variable_count = draft->variables.count;
    GroundVariable *variables = ARENA_ARRAY(encoder->arena, GroundVariable, task->variable_count);
    Fact *initial = ARENA_ARRAY(encoder->arena, Fact, task->variable_count);
    VEC(GroundFact) facts = {0};
    for (Index v = 0; v < task->variable_count; v++) {
        const DraftVariable *variable = &draft->variables.items[v];
        initial[v] = variables[v].first_fact = (Fact)facts.count;
        if (variable->may_be_empty)
            VEC_PUSH(encoder->arena, &facts, (GroundFact){v, {.symbol = NO_INDEX}});
        for (size_t i = 0; i < variable->atoms.count; i++) {
            const DraftAtom *atom = &draft->atoms.items[variable->atoms.items[i]];
            const size_t arity = task->lifted->predicates.items[atom->fact.symbol].parameters.count;
            const PddlFact copy = {atom->fact.symbol,
                                   copy_objects(encoder, atom->fact.objects, arity)};
            encoder->signals[wire_of_atom(variable->atoms.items[i])] = (Fact)facts.count;
            if (atom->is_initial)
                initial[v] = (Fact)facts.count;
            VEC_PUSH(encoder->arena, &facts, (GroundFact){v, copy});
        }
        variables[v].size = (uint32_t)facts.count - variables[v].first_fact;
    }
    task->variables = variables;
    task->initial = initial;
    task->facts = facts.items;
    task->fact_count = facts.count;
}

static void need_all(Encoder *encoder, Wires wires, bool negated)
{
    for (size_t i = 0; i < wires.count; i++)
        bits_add(encoder->needed, wires.items[i] ^ negated);
}

static void need_conjuncts(Encoder *encoder, Wire wire)
{
    need_all(encoder, circuit_conjuncts(encoder->circuit, &wire), false);
}

static bool cycle_is_needed(const Encoder *encoder, const CircuitGate *member)
{
    for (Wire w = wire_of_node(member->cycle_start); w < wire_of_node(member->cycle_end); w++)
        if (bits_has(encoder->needed, w))
            return true;
    return false;
}

static void find_needed_wires(Encoder *encoder)
{
    const TaskDraft *draft = encoder->draft;
    const Circuit *circuit = encoder->circuit;
    for (size_t o = 0; o < draft->operators.count; o++) {
        const DraftOperator *op = &draft->operators.items[o];
        need_conjuncts(encoder, op->precondition);
        for (size_t c = 0; c < op->change_count && op->precondition != WIRE_FALSE; c++)
            need_conjuncts(encoder, op->changes[c].condition);
    }
    for (size_t g = 0; g < draft->goals.count; g++)
        need_conjuncts(encoder, draft->goals.items[g]);
    bool in_needed_cycle = false;
    for (Index node = circuit_node_count(circuit); node-- > circuit->first_gate;) {
        const Wire wire = wire_of_node(node);
        const CircuitGate *gate = circuit_gate(circuit, wire);
        if (gate->cycle_end == node + 1)
            in_needed_cycle = cycle_is_needed(encoder, gate);
        if (gate->cycle_end != 0 && in_needed_cycle)
            bits_add(encoder->needed, wire);
        if (bits_has(encoder->needed, wire))
            need_all(encoder, gate->inputs, false);
        if (bits_has(encoder->needed, wire_not(wire)) && gate->cycle_end == 0)
            need_all(encoder, gate->inputs, true);
    }
}

/* The result lies in the buffer, which has room for one more. */
static Signals translate(Encoder *encoder, Wires wires, bool negated)
{
    VEC_RESERVE(encoder->scratch, &encoder->buffer, wires.count + 1U);
    Signal *signals = encoder->buffer.items;
    for (size_t i = 0; i < wires.count; i++)
        signals[i] = encoder->signals[wires.items[i] ^ negated];
    return (Signals){signals, (uint32_t)sort_unique_indices(signals, wires.count)};
}

static Signals keep(const Encoder *encoder, Signals signals)
{
    if (signals.count == 0)
        return (Signals){0};
    return (Signals){ARENA_COPY(encoder->arena, Signal, signals.items, signals.count),
                     signals.count};
}

static Signal next_gate(const Encoder *encoder)
{
    return (Signal)(encoder->task->fact_count + encoder->gates.count);
}

static Signal shared_gate(Encoder *encoder, GateKind kind, Wires wires, bool negated)
{
    const Signals inputs = translate(encoder, wires, negated);
    if (inputs.count == 1 && kind != GATE_NOT)
        return inputs.items[0];
    encoder->buffer.items[inputs.count] = kind;
    const Interned shape = intern_bytes(encoder->scratch, &encoder->shapes, inputs.items,
                                        (inputs.count + 1) * sizeof(Signal));
    if (shape.is_new) {
        VEC_PUSH(encoder->scratch, &encoder->shape_signals, next_gate(encoder));
        VEC_PUSH(encoder->arena, &encoder->gates, (Gate){kind, keep(encoder, inputs)});
    }
    return encoder->shape_signals.items[shape.index];
}

static void encode_cycle(Encoder *encoder, Index start, Index end)
{
    const Index first = (Index)encoder->gates.count;
    for (Index node = start; node < end; node++)
        encoder->signals[wire_of_node(node)] = next_gate(encoder) + node - start;
    for (Index node = start; node < end; node++) {
        const CircuitGate *gate = circuit_gate(encoder->circuit, wire_of_node(node));
        const Signals inputs = keep(encoder, translate(encoder, gate->inputs, false));
        VEC_PUSH(encoder->arena, &encoder->gates,
                 (Gate){gate->needs_all ? GATE_AND : GATE_OR, inputs, first, first + end - start});
    }
}

static Signal encode_negation(Encoder *encoder, Wire positive)
{
    const GroundTask *task = encoder->task;
    const Signal signal = encoder->signals[positive];
    if (signal < task->fact_count) {
        const GroundVariable *variable = variable_of_fact(task, signal);
        if (variable->size == 2)
            return variable->first_fact + (signal == variable->first_fact);
    }
    return shared_gate(encoder, GATE_NOT, (Wires){&positive, 1}, false);
}

static void encode_gates(Encoder *encoder)
{
    for (Wire wire = wire_of_atom(0); wire < circuit_wire_count(encoder->circuit); wire++) {
        if (!bits_has(encoder->needed, wire))
            continue;
        const CircuitGate *gate = circuit_gate(encoder->circuit, wire);
        const bool negated = wire_is_negated(wire);
        if (gate && gate->cycle_end == 0)
            encoder->signals[wire] = shared_gate(
                encoder, gate->needs_all != negated ? GATE_AND : GATE_OR, gate->inputs, negated);
        else if (negated)
            encoder->signals[wire] = encode_negation(encoder, wire_not(wire));
        else if (gate && gate->cycle_start == wire_node(wire))
            encode_cycle(encoder, gate->cycle_start, gate->cycle_end);
    }
    encoder->task->gates = encoder->gates.items;
    encoder->task->gate_count = encoder->gates.count;
}

/* False if the conjunction cannot hold. */
static bool encode_conjunction(Encoder *encoder, Wire wire, Signals *out)
{
    if (wire <= WIRE_FALSE)
        return wire == WIRE_TRUE;
    const GroundTask *task = encoder->task;
    const Signals signals = translate(encoder, circuit_conjuncts(encoder->circuit, &wire), false);
    for (size_t i = 1; i < signals.count && signals.items[i] < task->fact_count; i++)
        if (task->facts[signals.items[i]].variable == task->facts[signals.items[i - 1]].variable)
            return false;
    *out = keep(encoder, signals);
    return true;
}

static void encode_effects(Encoder *encoder, const DraftOperator *op, Operator *out)
{
    GroundEffect *effects = ARENA_ARRAY(encoder->arena, GroundEffect, op->change_count);
    out->effects = effects;
    for (int adds = 0; adds < 2; adds++)
        for (size_t c = 0; c < op->change_count; c++) {
            const DraftChange *change = &op->changes[c];
            GroundEffect effect = {.fact = encoder->signals[wire_of_atom(change->atom)]};
            if ((change->kind == CHANGE_ADD) != adds ||
                !encode_conjunction(encoder, change->condition, &effect.condition))
                continue;
            const Index variable = encoder->task->facts[effect.fact].variable;
            if (!adds)
                effect.fact = encoder->task->variables[variable].first_fact;
            effects[out->effect_count++] = effect;
        }
}

static void encode_operators(Encoder *encoder)
{
    const TaskDraft *draft = encoder->draft;
    GroundTask *task = encoder->task;
    Operator *operators = ARENA_ARRAY(encoder->arena, Operator, draft->operators.count);
    for (size_t o = 0; o < draft->operators.count; o++) {
        const DraftOperator *op = &draft->operators.items[o];
        Operator out = {.action = op->action, .cost = op->cost};
        if (!encode_conjunction(encoder, op->precondition, &out.precondition))
            continue;
        encode_effects(encoder, op, &out);
        out.arguments = copy_objects(encoder, op->arguments,
                                     task->lifted->actions.items[op->action].parameter_count);
        operators[task->operator_count++] = out;
    }
    task->operators = operators;
}

GroundTask *draft_encode(Arena *arena, const TaskDraft *draft)
{
    const size_t wires = circuit_wire_count(&draft->circuit);
    Arena *scratch = arena_new(draft->arena);
    GroundTask *task = ARENA_NEW(arena, GroundTask);
    task->lifted = draft->program->task;
    Encoder encoder = {arena,
                       scratch,
                       draft,
                       &draft->circuit,
                       task,
                       bits_new(scratch, wires),
                       ARENA_ARRAY(scratch, Signal, wires)};
    encode_variables(&encoder);
    find_needed_wires(&encoder);
    encode_gates(&encoder);
    encode_operators(&encoder);
    GroundGoal *goals = ARENA_ARRAY(arena, GroundGoal, draft->goals.count);
    for (size_t g = 0; g < draft->goals.count; g++)
        goals[g].is_impossible =
            !encode_conjunction(&encoder, draft->goals.items[g], &goals[g].condition);
    task->goals = goals;
    task->goal_count = draft->goals.count;
    arena_destroy(scratch);
    return task;
}
