/* Tarjan's algorithm, with a stack of its own because derived atoms may form very long chains. It
 * finishes each strongly connected component after those it depends on, which is when
 * to copy it. */
#include "search/ground/circuit.h"

typedef struct {
    Index node, next_input;
    Index place; /* in `open` */
} Visit;

struct Rewriter {
    Arena *arena;
    const Circuit *from;
    Circuit *to;
    Wire *copies;  /* for each node; NO_INDEX until it is copied */
    Index *lowest; /* for each open node, 1 + the lowest place in `open` that it reaches */
    IndexVec open;
    VEC(Visit) path;
};

Rewriter *rewriter_new(Arena *arena, const Circuit *from, Circuit *to, const BitWord *possible)
{
    const Index count = circuit_node_count(from);
    Rewriter *rewriter = ARENA_NEW(arena, Rewriter);
    *rewriter = (Rewriter){arena, from, to, ARENA_ARRAY(arena, Wire, count),
                           ARENA_ARRAY(arena, Index, count)};
    for (Index node = 0; node < count; node++) {
        const Wire wire = wire_of_node(node);
        if (possible && bits_has(possible, wire) != bits_has(possible, wire_not(wire)))
            rewriter->copies[node] = wire_constant(bits_has(possible, wire));
        else
            rewriter->copies[node] = node < from->first_gate ? wire : NO_INDEX;
    }
    return rewriter;
}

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

static void copy_component(Rewriter *rewriter, Index place)
{
    const Index *members = rewriter->open.items + place;
    const size_t count = rewriter->open.count - place;
    const CircuitGate *gate = old_gate(rewriter, members[0]);
    if (count > 1 || wires_contain(gate->inputs, wire_of_node(members[0])))
        copy_cycle(rewriter, members, count);
    else
        rewriter->copies[members[0]] =
            circuit_close(rewriter->to, push_inputs(rewriter, gate), gate->needs_all);
    rewriter->open.count = place;
}

static void enter(Rewriter *rewriter, Index node)
{
    VEC_PUSH(rewriter->arena, &rewriter->path, (Visit){node, 0, (Index)rewriter->open.count});
    VEC_PUSH(rewriter->arena, &rewriter->open, node);
    rewriter->lowest[node] = (Index)rewriter->open.count;
}

static void advance(Rewriter *rewriter)
{
    Visit *visit = &VEC_LAST(&rewriter->path);
    const Wires inputs = old_gate(rewriter, visit->node)->inputs;
    for (; visit->next_input < inputs.count; visit->next_input++) {
        const Index input = wire_node(inputs.items[visit->next_input]);
        if (rewriter->copies[input] != NO_INDEX)
            continue;
        if (rewriter->lowest[input] == 0) {
            enter(rewriter, input);
            return;
        }
        if (rewriter->lowest[input] < rewriter->lowest[visit->node])
            rewriter->lowest[visit->node] = rewriter->lowest[input];
    }
    if (rewriter->lowest[visit->node] == visit->place + 1)
        copy_component(rewriter, visit->place);
    rewriter->path.count--;
}

Wire rewriter_copy(Rewriter *rewriter, Wire wire)
{
    if (rewriter->copies[wire_node(wire)] == NO_INDEX)
        enter(rewriter, wire_node(wire));
    while (rewriter->path.count > 0)
        advance(rewriter);
    return copied(rewriter, wire);
}
