#include "testgen/suite/postman.h"

#define UNBOUNDED (INT64_MAX / 4)

/* Pipes come in pairs: number p ^ 1 undoes the flow in p. Pipe 2a is the graph's arc a. */
typedef struct {
    Index to;
    int64_t room, cost;
} Pipe;

typedef struct {
    Arena *arena;
    Index hub, source, sink;
    VEC(Pipe) pipes;
    IndexVec *leaving;
    int64_t *distances;
    Index *arrived_by;
} Network;

static void add_pipe(Network *network, Index from, Index to, int64_t room, int64_t cost)
{
    VEC_PUSH(network->arena, &network->leaving[from], (Index)network->pipes.count);
    VEC_PUSH(network->arena, &network->pipes, (Pipe){to, room, cost});
    VEC_PUSH(network->arena, &network->leaving[to], (Index)network->pipes.count);
    VEC_PUSH(network->arena, &network->pipes, (Pipe){from, 0, -cost});
}

static int64_t flow_in(const Network *network, size_t pair)
{
    return network->pipes.items[2 * pair + 1].room;
}

/* Bellman and Ford's algorithm with a queue, as some pipes have negative costs. */
static bool find_cheapest_way(Network *network, Budget *budget)
{
    Arena *scratch = arena_new(network->arena);
    for (Index node = 0; node <= network->sink; node++)
        network->distances[node] = node == network->source ? 0 : UNBOUNDED;
    bool *is_queued = ARENA_ARRAY(scratch, bool, network->sink + 1);
    IndexVec queue = {0};
    VEC_PUSH(scratch, &queue, network->source);
    for (size_t next = 0; next < queue.count; next++) {
        const Index node = queue.items[next];
        const IndexVec *leaving = &network->leaving[node];
        is_queued[node] = false;
        budget_spend(budget, leaving->count);
        for (size_t i = 0; i < leaving->count; i++) {
            const Pipe *pipe = &network->pipes.items[leaving->items[i]];
            const int64_t distance = network->distances[node] + pipe->cost;
            if (pipe->room == 0 || distance >= network->distances[pipe->to])
                continue;
            network->distances[pipe->to] = distance;
            network->arrived_by[pipe->to] = leaving->items[i];
            if (!is_queued[pipe->to])
                VEC_PUSH(scratch, &queue, pipe->to);
            is_queued[pipe->to] = true;
        }
    }
    arena_destroy(scratch);
    return network->distances[network->sink] < UNBOUNDED;
}

static int64_t augment(Network *network)
{
    Pipe *pipes = network->pipes.items;
    const Index *by = network->arrived_by;
    int64_t amount = UNBOUNDED;
    for (Index node = network->sink; node != network->source; node = pipes[by[node] ^ 1].to)
        amount = pipes[by[node]].room < amount ? pipes[by[node]].room : amount;
    for (Index node = network->sink; node != network->source; node = pipes[by[node] ^ 1].to) {
        pipes[by[node]].room -= amount;
        pipes[by[node] ^ 1].room += amount;
    }
    return amount;
}

/* How often each arc is taken, and after those how many walks end at each node. NULL if
 * `restarts` do not suffice or the budget ran out. */
static size_t *balance(Arena *arena, const Digraph *graph, Pipe restarts, Budget *budget)
{
    const Index hub = (Index)graph->node_count;
    Network network = {arena,
                       hub,
                       hub + 1,
                       hub + 2,
                       .leaving = ARENA_ARRAY(arena, IndexVec, hub + 3),
                       ARENA_ARRAY(arena, int64_t, hub + 3),
                       ARENA_ARRAY(arena, Index, hub + 3)};
    int64_t *surplus = ARENA_ARRAY(arena, int64_t, hub + 1);
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = &graph->arcs.items[i];
        add_pipe(&network, arc->from, arc->to, UNBOUNDED, 1);
        surplus[arc->from] -= arc->is_required;
        surplus[arc->to] += arc->is_required;
    }
    for (Index node = 0; node < hub; node++)
        add_pipe(&network, node, hub, UNBOUNDED, 0);
    add_pipe(&network, hub, 0, restarts.room, restarts.cost);
    surplus[0]++; /* the start of the first walk */
    surplus[hub]--;

    int64_t owed = 0;
    for (Index node = 0; node <= hub; node++) {
        if (surplus[node] > 0)
            add_pipe(&network, network.source, node, surplus[node], 0);
        if (surplus[node] < 0)
            add_pipe(&network, node, network.sink, -surplus[node], 0);
        owed += MAX(surplus[node], 0);
    }
    while (owed > 0 && budget_check(budget) && find_cheapest_way(&network, budget))
        owed -= augment(&network);
    size_t *uses = ARENA_ARRAY(arena, size_t, graph->arcs.count + hub);
    for (size_t i = 0; i < graph->arcs.count + hub; i++)
        uses[i] = (size_t)flow_in(&network, i) +
                  (i < graph->arcs.count && graph->arcs.items[i].is_required);
    return owed == 0 ? uses : NULL;
}

static IndexVec *arcs_by_node(Arena *arena, const Digraph *graph)
{
    IndexVec *leaving = ARENA_ARRAY(arena, IndexVec, graph->node_count);
    for (Index i = 0; i < graph->arcs.count; i++)
        VEC_PUSH(arena, &leaving[graph->arcs.items[i].from], i);
    return leaving;
}

/* For each node the arc by which a breadth-first search arrives, over all arcs or those in use. */
static Index *search_from_start(Arena *arena, const Digraph *graph, const size_t *uses)
{
    const IndexVec *leaving = arcs_by_node(arena, graph);
    Index *arrived_by = ARENA_ARRAY(arena, Index, graph->node_count);
    for (size_t node = 1; node < graph->node_count; node++)
        arrived_by[node] = NO_INDEX;
    IndexVec queue = {0};
    VEC_PUSH(arena, &queue, 0);
    for (size_t next = 0; next < queue.count; next++) {
        const IndexVec *arcs = &leaving[queue.items[next]];
        for (size_t i = 0; i < arcs->count; i++) {
            const Index to = graph->arcs.items[arcs->items[i]].to;
            if (arrived_by[to] == NO_INDEX && (!uses || uses[arcs->items[i]] > 0)) {
                arrived_by[to] = arcs->items[i];
                VEC_PUSH(arena, &queue, to);
            }
        }
    }
    return arrived_by;
}

/* True if there were stray parts. */
static bool require_ways_to_strays(Arena *arena, Digraph *graph, const size_t *uses)
{
    const Index *shortest = search_from_start(arena, graph, NULL);
    Index *attached = search_from_start(arena, graph, uses);
    bool had_strays = false;
    for (size_t i = 0; i < graph->arcs.count; i++) {
        for (Index node = graph->arcs.items[i].from; uses[i] > 0 && attached[node] == NO_INDEX;) {
            attached[node] = shortest[node];
            graph->arcs.items[shortest[node]].is_required = had_strays = true;
            node = graph->arcs.items[shortest[node]].from;
        }
    }
    return had_strays;
}

/* Hierholzer's algorithm. NO_INDEX stands for the end of a walk and the start of the next. */
static IndexVec circuit_backwards(Arena *arena, const Digraph *graph, size_t *uses)
{
    const IndexVec *leaving = arcs_by_node(arena, graph);
    size_t *tried = ARENA_ARRAY(arena, size_t, graph->node_count);
    size_t *endings = uses + graph->arcs.count;
    IndexVec circuit = {0};
    IndexVec taken = {0};
    IndexVec left_nodes = {0};
    for (Index node = 0;;) {
        while (tried[node] < leaving[node].count && uses[leaving[node].items[tried[node]]] == 0)
            tried[node]++;
        const Index arc =
            tried[node] < leaving[node].count ? leaving[node].items[tried[node]] : NO_INDEX;
        size_t *left = arc == NO_INDEX ? &endings[node] : &uses[arc];
        if (*left > 0) {
            --*left;
            VEC_PUSH(arena, &taken, arc);
            VEC_PUSH(arena, &left_nodes, node);
            node = arc == NO_INDEX ? 0 : graph->arcs.items[arc].to;
        } else if (taken.count > 0) {
            const Index last = VEC_POP(&taken);
            VEC_PUSH(arena, &circuit, last);
            node = VEC_POP(&left_nodes);
        } else {
            return circuit;
        }
    }
}

static Walks cut_into_walks(Arena *arena, const IndexVec *backwards)
{
    const size_t length = backwards->count;
    const size_t cut = index_vec_find(backwards, NO_INDEX);
    Walks walks = {0};
    IndexVec walk = {0};
    for (size_t i = 1; i <= length; i++) {
        const Index arc = backwards->items[(cut + length - i) % length];
        if (arc != NO_INDEX) {
            VEC_PUSH(arena, &walk, arc);
        } else if (walk.count > 0) {
            VEC_PUSH(arena, &walks, walk);
            walk = (IndexVec){0};
        }
    }
    return walks;
}

bool postman_route(Arena *arena, const Digraph *graph, Budget *budget, Walks *walks)
{
    Digraph own = {graph->node_count};
    VEC_APPEND(arena, &own.arcs, &graph->arcs);
    /* Dearer than all the detours that it could save. */
    const Pipe restarts = {0, UNBOUNDED, (int64_t)(graph->arcs.count * graph->node_count) + 1};
    size_t *uses;
    do
        uses = balance(arena, &own, restarts, budget);
    while (uses && require_ways_to_strays(arena, &own, uses));
    if (uses) {
        const IndexVec circuit = circuit_backwards(arena, &own, uses);
        *walks = cut_into_walks(arena, &circuit);
    }
    return uses != NULL;
}

size_t postman_bound(Arena *arena, const Digraph *graph, size_t walk_count, Budget *budget)
{
    const Pipe restarts = {0, walk_count > 0 ? (int64_t)walk_count - 1 : 0, 0};
    const size_t *uses = balance(arena, graph, restarts, budget);
    size_t length = 0;
    for (size_t i = 0; uses && i < graph->arcs.count; i++)
        length += uses[i];
    return length;
}
