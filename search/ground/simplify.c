/* Reachability again, now on the ground task and so with disjunctions, quantifiers and negation:
 * a literal is possible if it holds initially or a possible change brings it about. What is
 * possible in only one polarity is a constant, and the circuit is copied without it. */
#include "search/ground/draft.h"

enum {
    OPERATOR_WORK = 20,
    LEAST_ALLOWANCE = 16,       /* of nested conjuncts for one condition */
    SHARED_ALLOWANCE = 1 << 21, /* the same, to divide among all operators */
};

/* An operator that waits for its precondition, or one of its changes for its own condition. */
typedef struct {
    Index op, change; /* NO_INDEX for the operator itself */
    Index next_plus_one;
} Waiter;

typedef struct {
    Arena *arena;
    const TaskDraft *draft;
    Index *first_user; /* for each node, and one past the last */
    Wire *users;       /* gates, negated where the input is */
    uint32_t *missing; /* for each wire of a gate, how many inputs it still needs */
    BitWord *possible;
    IndexVec pending;
    Index *waiting_plus_one; /* for each wire, the first of its list */
    VEC(Waiter) waiters;
    BitWord *cleared; /* groups */
} Analysis;

static void index_users(Analysis *analysis)
{
    const Circuit *circuit = &analysis->draft->circuit;
    const Index nodes = circuit_node_count(circuit);
    Index *first = analysis->first_user = ARENA_ARRAY(analysis->arena, Index, nodes + 1);
    for (size_t g = 0; g < circuit->gates.count; g++)
        for (size_t i = 0; i < circuit->gates.items[g].inputs.count; i++)
            first[wire_node(circuit->gates.items[g].inputs.items[i])]++;
    for (Index node = 0; node < nodes; node++)
        first[node + 1] += first[node];
    analysis->users = ARENA_ARRAY(analysis->arena, Wire, first[nodes]);
    for (Index g = 0; g < circuit->gates.count; g++)
        for (size_t i = 0; i < circuit->gates.items[g].inputs.count; i++) {
            const Wire input = circuit->gates.items[g].inputs.items[i];
            analysis->users[--first[wire_node(input)]] =
                wire_of_node(circuit->first_gate + g) ^ wire_is_negated(input);
        }
}

static void reach(Analysis *analysis, Wire wire)
{
    if (bits_has(analysis->possible, wire))
        return;
    bits_add(analysis->possible, wire);
    VEC_PUSH(analysis->arena, &analysis->pending, wire);
}

static void wait_for(Analysis *analysis, Wire wire, Index op, Index change)
{
    VEC_PUSH(analysis->arena, &analysis->waiters,
             (Waiter){op, change, analysis->waiting_plus_one[wire]});
    analysis->waiting_plus_one[wire] = (Index)analysis->waiters.count;
}

static void apply_change(Analysis *analysis, const DraftChange *change)
{
    if (change->kind != CHANGE_CLEAR) {
        reach(analysis, wire_of_atom(change->atom) ^ (change->kind == CHANGE_DELETE));
        return;
    }
    const Index group = analysis->draft->atoms.items[change->atom].group;
    const IndexVec *atoms = &analysis->draft->groups.items[group];
    for (size_t i = 0; i < atoms->count && !bits_has(analysis->cleared, group); i++)
        reach(analysis, wire_not(wire_of_atom(atoms->items[i])));
    bits_add(analysis->cleared, group);
}

static void wake(Analysis *analysis, Waiter waiter)
{
    const DraftOperator *op = &analysis->draft->operators.items[waiter.op];
    if (waiter.change != NO_INDEX) {
        apply_change(analysis, &op->changes[waiter.change]);
        return;
    }
    for (Index c = 0; c < op->change_count; c++)
        if (bits_has(analysis->possible, op->changes[c].condition))
            apply_change(analysis, &op->changes[c]);
        else
            wait_for(analysis, op->changes[c].condition, waiter.op, c);
}

static void propagate(Analysis *analysis)
{
    while (analysis->pending.count > 0) {
        const Wire wire = VEC_POP(&analysis->pending);
        const Index *first = &analysis->first_user[wire_node(wire)];
        for (Index u = first[0]; u < first[1]; u++) {
            const Wire user = analysis->users[u] ^ wire_is_negated(wire);
            if (--analysis->missing[user] == 0)
                reach(analysis, user);
        }
        for (Index at = analysis->waiting_plus_one[wire]; at != 0;) {
            const Waiter waiter = analysis->waiters.items[at - 1];
            wake(analysis, waiter);
            at = waiter.next_plus_one;
        }
    }
}

/* What follows from the constants alone is certain. A gate of a cycle that is not certainly true
 * is taken to be possibly false, since propagation cannot find a cycle's lack of support. */
static void start_gates(Analysis *analysis)
{
    const Circuit *circuit = &analysis->draft->circuit;
    for (Index node = circuit->first_gate; node < circuit_node_count(circuit); node++) {
        const Wire wire = wire_of_node(node);
        const CircuitGate *gate = circuit_gate(circuit, wire);
        analysis->missing[wire ^ !gate->needs_all] = gate->inputs.count;
        analysis->missing[wire ^ gate->needs_all] = 1;
    }
    reach(analysis, WIRE_TRUE);
    propagate(analysis);
    for (Index node = circuit->first_gate; node < circuit_node_count(circuit); node++) {
        const Wire wire = wire_of_node(node);
        if (circuit_gate(circuit, wire)->cycle_end != 0 && !bits_has(analysis->possible, wire))
            reach(analysis, wire_not(wire));
    }
}

static const BitWord *possible_wires(Arena *arena, const TaskDraft *draft)
{
    const size_t wires = circuit_wire_count(&draft->circuit);
    Arena *scratch = arena_new(arena);
    Analysis analysis = {
        .arena = scratch,
        .draft = draft,
        .missing = ARENA_ARRAY(scratch, uint32_t, wires),
        .possible = bits_new(arena, wires),
        .waiting_plus_one = ARENA_ARRAY(scratch, Index, wires),
        .cleared = bits_new(scratch, draft->groups.count),
    };
    index_users(&analysis);
    start_gates(&analysis);
    for (Index a = 0; a < draft->atoms.count; a++)
        reach(&analysis, wire_of_atom(a) ^ !draft->atoms.items[a].is_initial);
    for (Index o = 0; o < draft->operators.count; o++) {
        const Wire precondition = draft->operators.items[o].precondition;
        if (bits_has(analysis.possible, precondition))
            wake(&analysis, (Waiter){o, NO_INDEX});
        else
            wait_for(&analysis, precondition, o, NO_INDEX);
    }
    propagate(&analysis);
    arena_destroy(scratch);
    return analysis.possible;
}

/* Whether there is a constant that the circuit does not know of yet. */
static bool note_constants(TaskDraft *draft, const BitWord *possible)
{
    bool found = false;
    for (Index node = 1; node < circuit_node_count(&draft->circuit); node++) {
        const Wire wire = wire_of_node(node);
        if (bits_has(possible, wire) && bits_has(possible, wire_not(wire)))
            continue;
        if (circuit_gate(&draft->circuit, wire)) {
            found = true;
            continue;
        }
        DraftAtom *atom = &draft->atoms.items[wire_atom(wire)];
        found |= atom->status == ATOM_VARIES;
        atom->status = atom->is_initial ? ATOM_ALWAYS : ATOM_NEVER;
    }
    return found;
}

static void drop_impossible(TaskDraft *draft)
{
    size_t kept_operators = 0;
    for (size_t o = 0; o < draft->operators.count; o++) {
        DraftOperator op = draft->operators.items[o];
        if (op.precondition == WIRE_FALSE)
            continue;
        uint32_t kept = 0;
        for (size_t c = 0; c < op.change_count; c++) {
            const DraftChange change = op.changes[c];
            const bool varies = draft->atoms.items[change.atom].status == ATOM_VARIES;
            if (change.condition != WIRE_FALSE && (varies || change.kind == CHANGE_CLEAR))
                op.changes[kept++] = change;
        }
        op.change_count = kept;
        draft->operators.items[kept_operators++] = op;
    }
    draft->operators.count = kept_operators;
}

static void rewrite(TaskDraft *draft, const BitWord *possible)
{
    Circuit copy = circuit_new(draft->arena, draft->atoms.count);
    Rewriter *rewriter = rewriter_new(draft->circuit.arena, &draft->circuit, &copy, possible);
    for (size_t o = 0; o < draft->operators.count; o++) {
        DraftOperator *op = &draft->operators.items[o];
        op->precondition = rewriter_copy(rewriter, op->precondition);
        for (size_t c = 0; c < op->change_count && op->precondition != WIRE_FALSE; c++)
            op->changes[c].condition = rewriter_copy(rewriter, op->changes[c].condition);
    }
    for (size_t g = 0; g < draft->goals.count; g++)
        draft->goals.items[g] = rewriter_copy(rewriter, draft->goals.items[g]);
    arena_destroy(draft->circuit.arena);
    draft->circuit = copy;
    draft->is_unordered = false;
    drop_impossible(draft);
}

static void flatten_conditions(TaskDraft *draft)
{
    Circuit *circuit = &draft->circuit;
    size_t conditions = 1;
    for (size_t o = 0; o < draft->operators.count; o++)
        conditions += 1 + draft->operators.items[o].change_count;
    const size_t allowance = LEAST_ALLOWANCE + SHARED_ALLOWANCE / conditions;
    for (size_t o = 0; o < draft->operators.count; o++) {
        DraftOperator *op = &draft->operators.items[o];
        op->precondition = circuit_flatten(circuit, op->precondition, allowance);
        for (size_t c = 0; c < op->change_count; c++)
            op->changes[c].condition =
                circuit_flatten(circuit, op->changes[c].condition, allowance);
    }
    for (size_t g = 0; g < draft->goals.count; g++)
        draft->goals.items[g] =
            circuit_flatten(circuit, draft->goals.items[g],
                            LEAST_ALLOWANCE + SHARED_ALLOWANCE / draft->goals.count);
    drop_impossible(draft);
}

bool draft_simplify(TaskDraft *draft)
{
    if (draft->is_unordered)
        rewrite(draft, NULL);
    for (bool changed = true; changed;) {
        if (!budget_spend(draft->budget, OPERATOR_WORK * draft->operators.count))
            return false;
        Arena *scratch = arena_new(draft->arena);
        const BitWord *possible = possible_wires(scratch, draft);
        changed = note_constants(draft, possible);
        if (changed)
            rewrite(draft, possible);
        arena_destroy(scratch);
    }
    flatten_conditions(draft);
    return true;
}
