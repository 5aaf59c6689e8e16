/* Each strongly connected component is copied after those that it depends on. */
#include "base/components.h"
#include "search/ground/circuit.h"

struct Rewriter {
    const Circuit *from;
    Circuit *to;
    Wire *copies; /* for each node; NO_INDEX until it is copied */
    Components components;
};

static const CircuitGate *old_gate(const Rewriter *rewriter, Index node)
{
    return circuit_gate(rewriter->from, wire_of_node(node));
}

static Wire copied(const Rewriter *rewriter, Wire wire)
{
    return rewriter->copies[wire_node(wire)] ^ wire_is_negated(wire);
}

static size_t push_inputs(Rewriter *rewriter, const CircuitGate *gate)
{
    const size_t mark = circuit_mark(rewriter->to);
    for (size_t i = 0; i < gate->inputs.count; i++)
        circuit_push(rewriter->to, copied(rewriter, gate->inputs.items[i]));
    return mark;
}

/* A gate of a cycle with a single input is another name for the first real gate down that line. */
static void resolve_alias(Rewriter *rewriter, Index alias)
{
    Index end = alias;
    while (rewriter->copies[end] == NO_INDEX)
        end = wire_node(old_gate(rewriter, end)->inputs.items[0]);
    for (; alias != end; alias = wire_node(old_gate(rewriter, alias)->inputs.items[0]))
        rewriter->copies[alias] = rewriter->copies[end];
}

static void copy_cycle(Rewriter *rewriter, const Index *members, size_t count)
{
    Circuit *to = rewriter->to;
    const Index start = circuit_node_count(to);
    for (size_t i = 0; i < count; i++)
        if (old_gate(rewriter, members[i])->inputs.count > 1)
            rewriter->copies[members[i]] = circuit_reserve(to);
    const Index end = circuit_node_count(to);
    if (start == end)
        rewriter->copies[members[0]] = WIRE_FALSE;
    for (size_t i = 0; i < count; i++)
        resolve_alias(rewriter, members[i]);
    for (size_t i = 0; i < count; i++) {
        const CircuitGate *gate = old_gate(rewriter, members[i]);
        if (gate->inputs.count == 1)
            continue;
        const Wire copy = rewriter->copies[members[i]];
        circuit_close_reserved(to, push_inputs(rewriter, gate), gate->needs_all, copy);
        circuit_gate(to, copy)->cycle_start = start;
        circuit_gate(to, copy)->cycle_end = end;
    }
}

static void copy_component(void *context, const Index *members, size_t count)
{
    Rewriter *rewriter = context;
    const CircuitGate *gate = old_gate(rewriter, members[0]);
    if (count > 1 || wires_contain(gate->inputs, wire_of_node(members[0])))
        copy_cycle(rewriter, members, count);
    else
        rewriter->copies[members[0]] =
            circuit_close(rewriter->to, push_inputs(rewriter, gate), gate->needs_all);
}

static Index input_of(void *rewriter, Index node, Index input)
{
    const Wires inputs = old_gate(rewriter, node)->inputs;
    return input < inputs.count ? wire_node(inputs.items[input]) : NO_INDEX;
}

Rewriter *rewriter_new(Arena *arena, const Circuit *from, Circuit *to, const BitWord *possible)
{
    const Index count = circuit_node_count(from);
    Rewriter *rewriter = ARENA_NEW(arena, Rewriter);
    *rewriter =
        (Rewriter){from,
                   to,
                   ARENA_ARRAY(arena, Wire, count),
                   {arena, input_of, copy_component, rewriter, ARENA_ARRAY(arena, Index, count)}};
    for (Index node = 0; node < count; node++) {
        const Wire wire = wire_of_node(node);
        if (possible && bits_has(possible, wire) != bits_has(possible, wire_not(wire)))
            rewriter->copies[node] = wire_constant(bits_has(possible, wire));
        else
            rewriter->copies[node] = node < from->first_gate ? wire : NO_INDEX;
        rewriter->components.lowest[node] = rewriter->copies[node] == NO_INDEX ? 0 : NO_INDEX;
    }
    return rewriter;
}

Wire rewriter_copy(Rewriter *rewriter, Wire wire)
{
    components_find(&rewriter->components, wire_node(wire));
    return copied(rewriter, wire);
}
