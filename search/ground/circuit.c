/* Gates are shared through a table of their shapes: the sorted inputs, followed by the kind. */
#include "search/ground/circuit.h"

#include "base/sort.h"

Circuit circuit_new(Arena *parent, size_t atom_count)
{
    Circuit circuit = {.arena = arena_new(parent), .first_gate = (Index)atom_count + 1};
    VEC_RESERVE(circuit.arena, &circuit.stack, 1);
    return circuit;
}

/* Pops the inputs, and leaves at `mark` those that count: at least one, if only a constant. */
static uint32_t pop_inputs(Circuit *circuit, size_t mark, bool needs_all)
{
    const Wire neutral = wire_constant(needs_all);
    VEC_RESERVE(circuit->arena, &circuit->stack, circuit->stack.count + 1);
    Wire *inputs = circuit->stack.items + mark;
    const size_t count = sort_unique_indices(inputs, circuit->stack.count - mark);
    circuit->stack.count = mark;
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (inputs[i] == wire_not(neutral) ||
            (kept > 0 && inputs[kept - 1] == wire_not(inputs[i]))) {
            inputs[0] = wire_not(neutral);
            return 1;
        }
        if (inputs[i] != neutral)
            inputs[kept++] = inputs[i];
    }
    if (kept == 0)
        inputs[kept++] = neutral;
    return kept;
}

Wire circuit_reserve(Circuit *circuit)
{
    VEC_PUSH(circuit->arena, &circuit->gates, (CircuitGate){0});
    return wire_of_node(circuit_node_count(circuit) - 1);
}

Wire circuit_close(Circuit *circuit, size_t mark, bool needs_all)
{
    const uint32_t count = pop_inputs(circuit, mark, needs_all);
    Wire *shape = circuit->stack.items + mark;
    if (count == 1)
        return shape[0];
    shape[count] = needs_all;
    const Interned found =
        intern_bytes(circuit->arena, &circuit->shapes, shape, (count + 1) * sizeof *shape);
    if (found.is_new) {
        VEC_PUSH(circuit->arena, &circuit->shape_wires, circuit_reserve(circuit));
        const Wires inputs = {circuit->shapes.keys.items[found.index].bytes, count};
        VEC_LAST(&circuit->gates) = (CircuitGate){inputs, needs_all};
    }
    return circuit->shape_wires.items[found.index];
}

void circuit_close_reserved(Circuit *circuit, size_t mark, bool needs_all, Wire reserved)
{
    const uint32_t count = pop_inputs(circuit, mark, needs_all);
    CircuitGate *gate = circuit_gate(circuit, reserved);
    gate->inputs.items = ARENA_COPY(circuit->arena, Wire, circuit->stack.items + mark, count);
    gate->inputs.count = count;
    gate->needs_all = needs_all;
}

Wires circuit_conjuncts(const Circuit *circuit, const Wire *wire)
{
    const CircuitGate *gate = circuit_gate(circuit, *wire);
    if (gate && gate->needs_all && !wire_is_negated(*wire) && gate->cycle_end == 0)
        return gate->inputs;
    return (Wires){wire, *wire != WIRE_TRUE};
}

Wire circuit_flatten(Circuit *circuit, Wire wire, size_t allowance)
{
    const Wires conjuncts = circuit_conjuncts(circuit, &wire);
    if (conjuncts.count == 0 || !circuit_gate(circuit, conjuncts.items[conjuncts.count - 1]))
        return wire;
    const size_t mark = circuit_mark(circuit);
    for (size_t i = 0; i < conjuncts.count; i++)
        circuit_push(circuit, conjuncts.items[i]);
    for (size_t at = mark; at < circuit->stack.count; at++) {
        const bool negated = wire_is_negated(circuit->stack.items[at]);
        const CircuitGate *gate = circuit_gate(circuit, circuit->stack.items[at]);
        if (!gate || gate->needs_all == negated || gate->cycle_end != 0 ||
            gate->inputs.count > allowance)
            continue;
        allowance -= gate->inputs.count;
        circuit->stack.items[at] = WIRE_TRUE;
        for (size_t i = 0; i < gate->inputs.count; i++)
            circuit_push(circuit, gate->inputs.items[i] ^ negated);
    }
    return circuit_close(circuit, mark, true);
}

bool wires_contain(Wires wires, Wire wire)
{
    BISECT(at, wires.count, wires.items[at] < wire);
    return at < wires.count && wires.items[at] == wire;
}
