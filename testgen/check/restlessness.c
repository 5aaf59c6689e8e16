/* Both questions are answered backwards, by striking out the states that are known to be in order.
 * A state that was not visited, or in which the system is at rest, is so from the start. */
#include "testgen/check/restlessness.h"

#include "frontend/semantics/clock.h"

typedef struct {
    Index state;
    Index due; /* the step that is overdue there, or NO_INDEX */
} Vertex;

typedef struct {
    Index from; /* a vertex */
    Index to;   /* a state */
    Index operation;
} Arc;

struct OwnGraph {
    Arena *arena;
    const Model *model;
    Interpreter *interp;
    Interner states; /* numbers the vertices */
    VEC(Vertex) vertices;
    VEC(Arc) arcs;
};

OwnGraph *own_graph_new(Arena *arena, const Model *model, Interpreter *interp)
{
    return ARENA_COPY(arena, OwnGraph, (&(OwnGraph){arena, model, interp}), 1);
}

void own_graph_add(OwnGraph *graph, const Visit *visit)
{
    if (graph->model->own_steps.count == 0)
        return;
    const size_t arcs_before = graph->arcs.count;
    for (size_t i = 0; i < visit->steps.count; i++) {
        const Index operation = visit->steps.items[i].call.operation;
        if (graph->model->operations.items[operation].by != BY_TEST && visit->ids[i] != NO_INDEX)
            VEC_PUSH(graph->arena, &graph->arcs,
                     (Arc){(Index)graph->vertices.count, visit->ids[i], operation});
    }
    const Due due = clock_due(graph->interp, visit->state);
    if (graph->arcs.count == arcs_before && due.in > 0)
        return;
    intern_bytes(graph->arena, &graph->states, &visit->id, sizeof visit->id);
    VEC_PUSH(graph->arena, &graph->vertices,
             (Vertex){visit->id, due.in > 0 ? NO_INDEX : due.operation});
}

static Index head_of(const OwnGraph *graph, const Arc *arc)
{
    return intern_find_bytes(&graph->states, &arc->to, sizeof arc->to);
}

/* A vertex is in order once `lacking` of its arcs lead to states that are; that is counted down. */
static void strike_out(const OwnGraph *graph, size_t *lacking)
{
    Arena *scratch = arena_new(graph->arena);
    IndexVec *tails = ARENA_ARRAY(scratch, IndexVec, graph->vertices.count);
    IndexVec credited = {0};
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Index head = head_of(graph, &graph->arcs.items[i]);
        IndexVec *list = head == NO_INDEX || lacking[head] == 0 ? &credited : &tails[head];
        VEC_PUSH(scratch, list, graph->arcs.items[i].from);
    }
    for (size_t i = 0; i < credited.count; i++) {
        const Index vertex = credited.items[i];
        if (lacking[vertex] > 0 && --lacking[vertex] == 0)
            VEC_APPEND(scratch, &credited, &tails[vertex]);
    }
    arena_destroy(scratch);
}

Restless own_graph_time_lock(const OwnGraph *graph)
{
    size_t *lacking = ARENA_ARRAY(graph->arena, size_t, graph->vertices.count);
    for (size_t i = 0; i < graph->vertices.count; i++)
        lacking[i] = graph->vertices.items[i].due != NO_INDEX;
    strike_out(graph, lacking);
    for (size_t i = 0; i < graph->vertices.count; i++)
        if (lacking[i] > 0)
            return (Restless){graph->vertices.items[i].state, graph->vertices.items[i].due};
    return (Restless){NO_INDEX, NO_INDEX};
}

Restless own_graph_endless(const OwnGraph *graph)
{
    size_t *lacking = ARENA_ARRAY(graph->arena, size_t, graph->vertices.count);
    for (size_t i = 0; i < graph->arcs.count; i++)
        lacking[graph->arcs.items[i].from]++;
    strike_out(graph, lacking);
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = &graph->arcs.items[i];
        const Index head = head_of(graph, arc);
        if (head != NO_INDEX && lacking[head] > 0)
            return (Restless){graph->vertices.items[arc->from].state, arc->operation};
    }
    return (Restless){NO_INDEX, NO_INDEX};
}
