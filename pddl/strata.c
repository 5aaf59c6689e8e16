/* Strata are the strongly connected components of "a rule of this predicate reads that one", found
 * by Tarjan's algorithm with a stack of its own, as chains of rules may be long. */
#include "pddl/strata.h"

typedef struct {
    const PddlFormula *atom;
    bool negated;
} Use;

typedef struct {
    VEC(Use) uses;
    size_t next_use;
    Index order, lowest; /* of discovery, from 1; the lowest that it reaches among the open ones */
} Node;

typedef struct {
    Arena *arena;
    Node *nodes; /* for each predicate */
    IndexVec path, open;
    Index discovered;
    Index *stratum;
    size_t count;
} Graph;

static void add_uses(Arena *arena, Node *node, const PddlFormula *formula, bool negated)
{
    if (formula->kind == PDDL_ATOM)
        VEC_PUSH(arena, &node->uses, (Use){formula, negated});
    for (size_t i = 0; i < formula->parts.count; i++) {
        const bool flips = formula->kind == PDDL_NOT || (formula->kind == PDDL_IMPLY && i == 0);
        add_uses(arena, node, formula->parts.items[i], negated != flips);
    }
}

static void enter(Graph *graph, Index predicate)
{
    graph->nodes[predicate].order = graph->nodes[predicate].lowest = ++graph->discovered;
    graph->stratum[predicate] = NO_INDEX;
    VEC_PUSH(graph->arena, &graph->path, predicate);
    VEC_PUSH(graph->arena, &graph->open, predicate);
}

static void leave(Graph *graph)
{
    const Index predicate = VEC_POP(&graph->path);
    if (graph->nodes[predicate].lowest < graph->nodes[predicate].order)
        return;
    while (graph->stratum[predicate] == NO_INDEX)
        graph->stratum[VEC_POP(&graph->open)] = (Index)graph->count;
    graph->count++;
}

static void explore(Graph *graph, Index root)
{
    for (enter(graph, root); graph->path.count > 0;) {
        Node *node = &graph->nodes[VEC_LAST(&graph->path)];
        if (node->next_use == node->uses.count) {
            leave(graph);
            continue;
        }
        const Index used = node->uses.items[node->next_use].atom->atom.symbol;
        if (graph->nodes[used].order == 0) {
            enter(graph, used);
            continue;
        }
        if (graph->stratum[used] == NO_INDEX && graph->nodes[used].lowest < node->lowest)
            node->lowest = graph->nodes[used].lowest;
        node->next_use++;
    }
}

static size_t longest_chain(Arena *arena, const IndexVec *readers, size_t count)
{
    size_t *depths = ARENA_ARRAY(arena, size_t, count);
    size_t longest = 0;
    for (size_t stratum = count; stratum-- > 0;) {
        for (size_t i = 0; i < readers[stratum].count; i++)
            if (depths[readers[stratum].items[i]] >= depths[stratum])
                depths[stratum] = depths[readers[stratum].items[i]] + 1;
        if (depths[stratum] > longest)
            longest = depths[stratum];
    }
    return longest;
}

PddlStrata pddl_strata(Arena *arena, const PddlTask *task)
{
    const size_t count = task->predicates.count;
    Graph graph = {arena_new(arena), .stratum = ARENA_ARRAY(arena, Index, count)};
    graph.nodes = ARENA_ARRAY(graph.arena, Node, count);
    for (size_t i = 0; i < task->axioms.count; i++)
        add_uses(graph.arena, &graph.nodes[task->axioms.items[i].predicate],
                 task->axioms.items[i].body, false);
    for (Index predicate = 0; predicate < count; predicate++)
        if (graph.nodes[predicate].order == 0)
            explore(&graph, predicate);

    IndexVec *readers = ARENA_ARRAY(arena, IndexVec, graph.count);
    PddlStrata strata = {graph.stratum, graph.count, readers};
    for (Index predicate = 0; predicate < count; predicate++) {
        for (size_t i = 0; i < graph.nodes[predicate].uses.count; i++) {
            const Use use = graph.nodes[predicate].uses.items[i];
            const Index used = graph.stratum[use.atom->atom.symbol];
            if (used != graph.stratum[predicate])
                VEC_PUSH(arena, &readers[used], graph.stratum[predicate]);
            else if (use.negated && !strata.negated_in_cycle)
                strata.negated_in_cycle = use.atom;
        }
    }
    strata.depth = longest_chain(graph.arena, readers, graph.count);
    arena_destroy(graph.arena);
    return strata;
}
