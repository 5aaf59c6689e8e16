#include "testgen/cover/complete/evidence.h"

#include <math.h>

enum { MOST_ARRIVALS_SEARCHED = 400 }; /* for a test to continue */

static size_t edge_count(const Evidence *evidence, const EvidenceNode *node)
{
    return evidence->mealy->items[node->state].edges.count;
}

EvidenceNode *evidence_child(const Evidence *evidence, const EvidenceNode *node, Index input)
{
    const Index place =
        node->children ? mealy_place(evidence->mealy, node->state, input) : NO_INDEX;
    return place == NO_INDEX ? NULL : node->children[place];
}

static void adopt(Evidence *evidence, EvidenceNode *parent, EvidenceNode *child)
{
    if (!parent->children)
        parent->children =
            ARENA_ARRAY(evidence->arena, EvidenceNode *, edge_count(evidence, parent));
    parent->children[mealy_place(evidence->mealy, parent->state, child->input)] = child;
    child->parent = parent;
    if (parent->is_basis && !child->is_basis)
        VEC_PUSH(evidence->arena, &evidence->begun, (MealyStep){parent->state, child->input});
}

static void end_at(Evidence *evidence, EvidenceNode *node, Index test)
{
    VEC_PUSH(evidence->arena, &node->ends, test);
    if (node->is_basis)
        VEC_PUSH(evidence->arena, &evidence->arrived, node->state);
}

static void note_proved(Evidence *evidence, MealyStep transition, Index target)
{
    evidence->basis[transition.state].unproved--;
    VEC_PUSH(evidence->arena, &evidence->basis[target].arrivals, transition);
}

/* Tests. */

static void give(Evidence *evidence, Index test, Index input)
{
    VEC_PUSH(evidence->arena, &evidence->tests.items[test], input);
    evidence->input_count++;
}

static Index new_test(Evidence *evidence, Index state)
{
    const size_t depth = evidence->basis[state].depth;
    const IndexVec inputs = {ARENA_ARRAY(evidence->arena, Index, depth), depth, depth};
    const EvidenceNode *node = &evidence->basis[state].node;
    for (size_t i = depth; i-- > 0; node = node->parent)
        inputs.items[i] = node->input;
    VEC_PUSH(evidence->arena, &evidence->tests, inputs);
    evidence->input_count += depth;
    budget_spend(evidence->budget, depth);
    return (Index)evidence->tests.count - 1;
}

/* A way to the state that the search began at. */
typedef struct {
    Index state, input;
    Index next; /* the stage that the input leads to */
    Index length;
} Stage;

typedef struct {
    double fare;
    Index from;                               /* the stage with a test; NO_INDEX for a new test */
    Stage stages[MOST_ARRIVALS_SEARCHED + 1]; /* the first is the destination */
} Transfer;

/* The cheapest way to have a test at the state, backwards along proved transitions. */
static void find_transfer(Evidence *evidence, Index state, Transfer *transfer)
{
    BasisState *basis = evidence->basis;
    transfer->fare = (double)basis[state].depth;
    transfer->from = NO_INDEX;
    transfer->stages[0] = (Stage){state};
    basis[state].search = ++evidence->search_count;
    size_t searched = 0;
    for (Index i = 0, count = 1; i < count && transfer->stages[i].length < transfer->fare; i++) {
        const Stage stage = transfer->stages[i];
        const BasisState *at = &basis[stage.state];
        const double loss = i > 0 && at->unproved > 0 ? evidence->thrift * (double)at->depth : 0;
        if (at->node.ends.count > 0 && stage.length + loss < transfer->fare) {
            transfer->fare = stage.length + loss;
            transfer->from = i;
        }
        for (size_t k = 0; k < at->arrivals.count && searched < MOST_ARRIVALS_SEARCHED &&
                           stage.length + 1 < transfer->fare;
             k++, searched++) {
            const MealyStep arrival = at->arrivals.items[k];
            if (basis[arrival.state].search != evidence->search_count)
                transfer->stages[count++] =
                    (Stage){arrival.state, arrival.input, i, stage.length + 1};
            basis[arrival.state].search = evidence->search_count;
        }
    }
    basis[state].fare = transfer->fare;
    budget_spend(evidence->budget, 1 + searched);
}

static Index take_test(Evidence *evidence, EvidenceNode *node)
{
    if (node->ends.count > 0)
        return VEC_POP(&node->ends);
    Transfer transfer;
    find_transfer(evidence, node->state, &transfer);
    if (transfer.from == NO_INDEX)
        return new_test(evidence, node->state);
    const Index test = VEC_POP(&evidence->basis[transfer.stages[transfer.from].state].node.ends);
    for (Index i = transfer.from; i != 0; i = transfer.stages[i].next)
        give(evidence, test, transfer.stages[i].input);
    return test;
}

/* Where on the way through a node and on along some inputs a test is best taken up. */
typedef struct {
    const EvidenceNode *node;
    size_t above;  /* by how many steps it lies before the given node, */
    size_t passed; /* or by how many of the inputs after it */
    double price;  /* of all inputs from there on; 0 if a test gives them already */
} Onset;

static void consider(const Evidence *evidence, Onset *best, Onset onset, bool may_continue)
{
    if (!may_continue || onset.node->ends.count == 0)
        onset.price += onset.node->is_basis ? evidence->basis[onset.node->state].fare : INFINITY;
    if (onset.price <= best->price)
        *best = onset;
}

static Onset find_onset(const Evidence *evidence, const EvidenceNode *node, const Index *inputs,
                        size_t count, bool may_continue_at_node)
{
    Onset best = {.price = INFINITY};
    size_t above = 0;
    for (const EvidenceNode *up = node; !up->is_basis; up = up->parent) {
        above++;
        consider(evidence, &best, (Onset){up->parent, above, 0, (double)(above + count)}, true);
    }
    for (size_t passed = 0; node; node = evidence_child(evidence, node, inputs[passed++])) {
        if (passed == count)
            return (Onset){node};
        consider(evidence, &best, (Onset){node, 0, passed, (double)(count - passed)},
                 passed > 0 || may_continue_at_node);
    }
    return best;
}

EvidencePrice evidence_price(const Evidence *evidence, const EvidenceNode *node,
                             const Index *inputs, size_t count)
{
    budget_spend(evidence->budget, 4 + 2 * count);
    const Onset first = find_onset(evidence, node, inputs, count, true);
    return (EvidencePrice){first.price, first.node == node && first.price > 0
                                            ? find_onset(evidence, node, inputs, count, false).price
                                            : first.price};
}

static void refresh_fares(Evidence *evidence, const EvidenceNode *node, const Index *inputs,
                          size_t count)
{
    Transfer transfer;
    const EvidenceNode *anchor = node;
    while (!anchor->is_basis)
        anchor = anchor->parent;
    find_transfer(evidence, anchor->state, &transfer);
    for (size_t i = 0; i < count && node; i++) {
        node = evidence_child(evidence, node, inputs[i]);
        if (node && node->is_basis)
            find_transfer(evidence, node->state, &transfer);
    }
}

static void give_way_to(Evidence *evidence, Index test, const EvidenceNode *node, size_t length)
{
    IndexVec *inputs = &evidence->tests.items[test];
    for (size_t i = 0; i < length; i++)
        give(evidence, test, NO_INDEX);
    for (size_t i = 1; i <= length; i++, node = node->parent)
        inputs->items[inputs->count - i] = node->input;
}

static EvidenceNode *follow(Evidence *evidence, EvidenceNode *node, const Index *inputs,
                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        EvidenceNode *child = evidence_child(evidence, node, inputs[i]);
        if (!child) {
            child = ARENA_NEW(evidence->arena, EvidenceNode);
            *child = (EvidenceNode){mealy_edge(evidence->mealy, node->state, inputs[i])->target,
                                    inputs[i]};
            adopt(evidence, node, child);
        }
        node = child;
    }
    return node;
}

EvidenceNode *evidence_add(Evidence *evidence, EvidenceNode *node, const Index *inputs,
                           size_t count)
{
    if (evidence_price(evidence, node, inputs, count).first == 0)
        return follow(evidence, node, inputs, count);
    refresh_fares(evidence, node, inputs, count);
    const Onset onset = find_onset(evidence, node, inputs, count, true);
    EvidenceNode *start = follow(evidence, node, inputs, onset.passed);
    for (size_t i = 0; i < onset.above; i++)
        start = start->parent;
    const Index test = take_test(evidence, start);
    give_way_to(evidence, test, node, onset.above);
    for (size_t i = onset.passed; i < count; i++)
        give(evidence, test, inputs[i]);
    EvidenceNode *end = follow(evidence, node, inputs, count);
    end_at(evidence, end, test);
    budget_spend(evidence->budget, 20 * count);
    return end;
}

/* The basis. */

static void reach_from(Evidence *evidence, Index state, Random *random, IndexVec *queue)
{
    BasisState *from = &evidence->basis[state];
    const MealyState *declared = &evidence->mealy->items[state];
    const size_t first = random_below(random, declared->edges.count);
    from->unproved = declared->edges.count;
    for (size_t i = 0; i < declared->edges.count; i++) {
        const MealyEdge *edge = &declared->edges.items[(first + i) % declared->edges.count];
        BasisState *to = &evidence->basis[edge->target];
        if (to->node.is_basis)
            continue;
        *to = (BasisState){{edge->target, edge->input, .is_basis = true},
                           from->depth + 1,
                           .fare = (double)from->depth + 1};
        adopt(evidence, &from->node, &to->node);
        note_proved(evidence, (MealyStep){state, edge->input}, edge->target);
        VEC_PUSH(evidence->arena, queue, edge->target);
    }
    if (!from->node.children && state != 0)
        end_at(evidence, &from->node, new_test(evidence, state));
}

void evidence_start(Evidence *evidence, Random *random)
{
    evidence->basis = ARENA_ARRAY(evidence->arena, BasisState, evidence->mealy->count);
    evidence->basis[0].node.is_basis = true;
    IndexVec queue = {0};
    VEC_PUSH(evidence->arena, &queue, 0);
    for (size_t i = 0; i < queue.count; i++)
        reach_from(evidence, queue.items[i], random, &queue);
}

/* Cycles lie within the basis, and exist only once all of it is identified. */
bool evidence_apart(const Evidence *evidence, const EvidenceNode *a, const EvidenceNode *b)
{
    const Mealy *mealy = evidence->mealy;
    if (!are_separable(evidence->separations, a->state, b->state))
        return false;
    if ((a->is_identified && b->is_basis) || (b->is_identified && a->is_basis) ||
        mealy->items[a->state].look != mealy->items[b->state].look)
        return true;
    const size_t count = a->children && b->children ? edge_count(evidence, a) : 0;
    budget_spend(evidence->budget, 2 + count);
    for (size_t i = 0; i < count; i++) {
        const MealyEdge *edge = &mealy->items[a->state].edges.items[i];
        const EvidenceNode *other =
            a->children[i] ? evidence_child(evidence, b, edge->input) : NULL;
        if (other &&
            (mealy_outputs_differ(edge->output, mealy_edge(mealy, b->state, edge->input)->output) ||
             evidence_apart(evidence, a->children[i], other)))
            return true;
    }
    return false;
}

static void merge(Evidence *evidence, EvidenceNode *into, const EvidenceNode *gone)
{
    into->is_identified |= gone->is_identified;
    for (size_t i = 0; i < gone->ends.count; i++)
        end_at(evidence, into, gone->ends.items[i]);
    for (size_t i = 0; gone->children && i < edge_count(evidence, gone); i++) {
        if (gone->children[i] && into->children && into->children[i])
            merge(evidence, into->children[i], gone->children[i]);
        else if (gone->children[i])
            adopt(evidence, into, gone->children[i]);
    }
}

void evidence_fold(Evidence *evidence, MealyStep transition)
{
    const Index place = mealy_place(evidence->mealy, transition.state, transition.input);
    EvidenceNode **child = &evidence->basis[transition.state].node.children[place];
    const EvidenceNode *gone = *child;
    *child = &evidence->basis[gone->state].node;
    note_proved(evidence, transition, gone->state);
    merge(evidence, *child, gone);
}
