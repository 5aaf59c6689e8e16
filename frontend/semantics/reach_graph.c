/* An arc is three numbers: its call, where it leads, and its label. A label is what is left of an
 * outcome without its state and results, and there are few of those. */
#include "frontend/semantics/reach_graph.h"

#include "base/tunables.h"
#include "frontend/model/pack.h"

enum { WORK_PER_ARC = 2 };

typedef struct {
    Index call, to, label;
} Arc;

typedef struct {
    Index id;
    int64_t cost;
    const Arc *arcs;
    size_t arc_count;
} Vertex;

struct ReachGraph {
    Arena *arena;
    const Model *model;
    Explorer *explorer;
    VEC(Vertex) vertices; /* cheapest first */
    Interner label_keys;
    VEC(Outcome) labels;
    Text key;
};

ReachGraph *reach_graph_new(Arena *arena, const Model *model, State start)
{
    ReachGraph *graph = ARENA_NEW(arena, ReachGraph);
    *graph = (ReachGraph){arena, model, explorer_new(arena, model, start), .key = text_new(arena)};
    return graph;
}

Explorer *reach_graph_explorer(const ReachGraph *graph)
{
    return graph->explorer;
}

size_t reach_graph_size(const ReachGraph *graph)
{
    return graph->vertices.count;
}

GraphCursor graph_cursor(Arena *arena, ReachGraph *graph)
{
    return (GraphCursor){graph, arena_new(arena)};
}

static void pack_label(Text *key, const Step *step)
{
    const Outcome *outcome = &step->outcome;
    text_truncate(key, 0);
    pack_number(key, step->call.operation);
    pack_number(key, outcome->kind);
    pack_number(key, outcome->taken);
    pack_indices(key, &outcome->fired);
    pack_indices(key, &outcome->entered);
    pack_number(key, outcome->chosen.count);
    for (size_t i = 0; i < outcome->chosen.count; i++)
        pack_values(key, &outcome->chosen.items[i].value, 1);
    pack_number(key, outcome->overlaps.count);
    for (size_t i = 0; i < outcome->overlaps.count; i++) {
        pack_number(key, outcome->overlaps.items[i].winner);
        pack_number(key, outcome->overlaps.items[i].loser);
    }
    if (outcome->kind != OUTCOME_TAKEN) {
        pack_number(key, outcome->why.position.line);
        pack_number(key, outcome->why.position.column);
        text_add(key, outcome->why.message);
    }
}

static Index number_label(ReachGraph *graph, const Step *step)
{
    Arena *arena = graph->arena;
    const Outcome *outcome = &step->outcome;
    pack_label(&graph->key, step);
    const Interned known =
        intern_bytes(arena, &graph->label_keys, graph->key.bytes, graph->key.length);
    if (!known.is_new)
        return known.index;
    Outcome label = {outcome->kind,    .taken = outcome->taken, .cost = outcome->cost,
                     outcome->refused, .code = outcome->code,   .codes = outcome->codes};
    VEC_APPEND(arena, &label.fired, &outcome->fired);
    VEC_APPEND(arena, &label.entered, &outcome->entered);
    VEC_APPEND(arena, &label.chosen, &outcome->chosen);
    VEC_APPEND(arena, &label.overlaps, &outcome->overlaps);
    if (outcome->kind != OUTCOME_TAKEN)
        label.why = (Fault){outcome->why.position, string_copy(arena, outcome->why.message)};
    VEC_PUSH(arena, &graph->labels, label);
    return known.index;
}

static bool grow(ReachGraph *graph, Budget *budget)
{
    /* More effort buys more room, at a byte for a unit of work. */
    const uint64_t bytes = MAX(budget->work_limit, BYTES_EXPLORED);
    Visit visit;
    if (!explorer_has_room(graph->explorer, bytes, budget) ||
        !explorer_next(graph->explorer, budget, &visit))
        return false;
    Arc *arcs = ARENA_ARRAY(graph->arena, Arc, visit.steps.count);
    for (size_t i = 0; i < visit.steps.count; i++) {
        const Step *step = &visit.steps.items[i];
        arcs[i] = (Arc){explorer_number_call(graph->explorer, &step->call), visit.ids[i],
                        number_label(graph, step)};
    }
    VEC_PUSH(graph->arena, &graph->vertices,
             (Vertex){visit.id, visit.cost, arcs, visit.steps.count});
    return true;
}

bool reach_graph_complete(ReachGraph *graph, uint64_t work, Budget *budget)
{
    Budget part = budget_part(budget, work);
    while (grow(graph, &part))
        continue;
    budget_settle(budget, &part);
    return explorer_is_complete(graph->explorer);
}

static Visit visit_of(const GraphCursor *cursor, const Vertex *vertex)
{
    const ReachGraph *graph = cursor->graph;
    Index *ids = ARENA_ARRAY(cursor->arena, Index, vertex->arc_count);
    Visit visit = {vertex->id, vertex->cost,
                   explorer_state(graph->explorer, cursor->arena, vertex->id), .ids = ids};
    VEC_RESERVE(cursor->arena, &visit.steps, vertex->arc_count);
    for (size_t i = 0; i < vertex->arc_count; i++) {
        const Arc arc = vertex->arcs[i];
        Step *step = &visit.steps.items[visit.steps.count++];
        *step = (Step){*explorer_call(graph->explorer, arc.call), graph->labels.items[arc.label]};
        ids[i] = arc.to;
        if (arc.to == NO_INDEX || arc.to == vertex->id)
            step->outcome.state = visit.state;
        else if (cursor->wants_states)
            step->outcome.state = explorer_state(graph->explorer, cursor->arena, arc.to);
    }
    return visit;
}

bool cursor_next(GraphCursor *cursor, Budget *budget, Visit *visit)
{
    ReachGraph *graph = cursor->graph;
    if (cursor->visited == graph->vertices.count && !grow(graph, budget))
        return false;
    const Vertex *vertex = &graph->vertices.items[cursor->visited];
    if (!budget_spend(budget, graph->model->cell_count + WORK_PER_ARC * vertex->arc_count))
        return false;
    arena_clear(cursor->arena);
    *visit = visit_of(cursor, vertex);
    cursor->visited++;
    return true;
}

bool cursor_has_seen_all(const GraphCursor *cursor)
{
    return cursor->visited == cursor->graph->vertices.count &&
           explorer_is_complete(cursor->graph->explorer);
}

int64_t cursor_next_cost(const GraphCursor *cursor)
{
    const ReachGraph *graph = cursor->graph;
    return cursor->visited < graph->vertices.count ? graph->vertices.items[cursor->visited].cost
                                                   : explorer_next_cost(graph->explorer);
}
