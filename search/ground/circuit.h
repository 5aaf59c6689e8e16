/* Ground conditions over atoms, while the grounder works on them. Node 0 is true, the atoms follow,
 * then the gates. A wire is a node or its negation. Equal gates are made once, and constants and
 * single inputs never make one. */
#ifndef SEARCH_GROUND_CIRCUIT_H
#define SEARCH_GROUND_CIRCUIT_H

#include "base/bits.h"
#include "base/intern.h"

typedef Index Wire;
enum { WIRE_TRUE = 0, WIRE_FALSE = 1 };

typedef struct {
    const Wire *items; /* ascending */
    uint32_t count;
} Wires;

/* The nodes [cycle_start, cycle_end) take their least fixed point; both are 0 outside a cycle. */
typedef struct {
    Wires inputs;
    bool needs_all;
    Index cycle_start, cycle_end;
} CircuitGate;

typedef struct {
    Arena *arena; /* its own */
    Index first_gate;
    VEC(CircuitGate) gates;
    Interner shapes;
    IndexVec shape_wires;
    IndexVec stack; /* the inputs of the gates being built */
} Circuit;

static inline Wire wire_not(Wire wire)
{
    return wire ^ 1;
}

static inline bool wire_is_negated(Wire wire)
{
    return wire & 1;
}

static inline Index wire_node(Wire wire)
{
    return wire / 2;
}

static inline Wire wire_of_node(Index node)
{
    return 2 * node;
}

static inline Wire wire_of_atom(Index atom)
{
    return wire_of_node(atom + 1);
}

static inline Index wire_atom(Wire wire)
{
    return wire_node(wire) - 1;
}

static inline Wire wire_constant(bool truth)
{
    return truth ? WIRE_TRUE : WIRE_FALSE;
}

static inline Index circuit_node_count(const Circuit *circuit)
{
    return circuit->first_gate + (Index)circuit->gates.count;
}

static inline size_t circuit_wire_count(const Circuit *circuit)
{
    return 2 * (size_t)circuit_node_count(circuit);
}

/* NULL for a constant or a literal. */
static inline CircuitGate *circuit_gate(const Circuit *circuit, Wire wire)
{
    const Index node = wire_node(wire);
    return node < circuit->first_gate ? NULL : &circuit->gates.items[node - circuit->first_gate];
}

static inline bool circuit_is_literal(const Circuit *circuit, Wire wire)
{
    return wire > WIRE_FALSE && wire_node(wire) < circuit->first_gate;
}

/* To build a gate: note circuit_mark(), push its inputs, and close. Building may nest. */
static inline size_t circuit_mark(const Circuit *circuit)
{
    return circuit->stack.count;
}

static inline void circuit_push(Circuit *circuit, Wire input)
{
    VEC_PUSH(circuit->arena, &circuit->stack, input);
}

Circuit circuit_new(Arena *parent, size_t atom_count);
Wire circuit_close(Circuit *circuit, size_t mark, bool needs_all);

/* A gate whose inputs come later, so that it may depend on itself. */
Wire circuit_reserve(Circuit *circuit);
void circuit_close_reserved(Circuit *circuit, size_t mark, bool needs_all, Wire reserved);

/* The wire as a conjunction, which may point to `wire` itself. */
Wires circuit_conjuncts(const Circuit *circuit, const Wire *wire);

/* An equivalent conjunction in which nested conjunctions are opened, up to `allowance` inputs. */
Wire circuit_flatten(Circuit *circuit, Wire wire, size_t allowance);

bool wires_contain(Wires wires, Wire wire);

/* Copies wires to another circuit, where gates come after their inputs and cycles are marked. A
 * wire outside `possible` (if that is given) becomes false. */
typedef struct Rewriter Rewriter;

Rewriter *rewriter_new(Arena *arena, const Circuit *from, Circuit *to, const BitWord *possible);
Wire rewriter_copy(Rewriter *rewriter, Wire wire);

#endif
