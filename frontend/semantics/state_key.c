/* The objects and the handles become the nodes of a graph, labelled by their data. The key is the
 * cells outside the slots, then the data of the nodes and the edges, both in canonical order. */
#include "frontend/semantics/state_key.h"

#include "base/index_set.h"
#include "base/sort.h"
#include "frontend/model/pack.h"
#include "frontend/semantics/canonical.h"

#include <string.h>

typedef struct {
    size_t start, size; /* in the builder's `data` */
} Span;

typedef struct {
    Arena *arena;
    const Model *model;
    State state;
    Index *node_of_slot; /* plus one; 0 for none */
    VEC(Span) nodes;
    Text data;
    LabelledGraph graph;
} Builder;

static bool holds_objects(Value value)
{
    if (value.kind == VALUE_SEQUENCE)
        return value.sequence->count > 0 && value.sequence->items[0].kind == VALUE_OBJECT;
    return value.kind == VALUE_OBJECT;
}

/* The node's data is what was added since `start`. */
static Index add_node(Builder *builder, size_t start)
{
    VEC_PUSH(builder->arena, &builder->nodes, (Span){start, builder->data.length - start});
    return (Index)builder->nodes.count - 1;
}

static void add_data(Builder *builder, Value value)
{
    pack_values(&builder->data, holds_objects(value) ? &NULL_VALUE : &value, 1);
}

static Index object_node(Builder *builder, Index slot)
{
    if (builder->node_of_slot[slot] == 0) {
        const Model *model = builder->model;
        const size_t start = builder->data.length;
        const Value *cells = &builder->state.cells[cell_of_slot(model, slot)];
        pack_number(&builder->data, model->slot_classes.items[slot]);
        if (model->named_slots->count > 0)
            pack_number(&builder->data, index_set_has(model->named_slots, slot) ? slot + 1 : 0);
        for (size_t i = 0; i <= slot_class(model, slot)->fields.count; i++)
            add_data(builder, cells[i]);
        builder->node_of_slot[slot] = add_node(builder, start) + 1;
    }
    return builder->node_of_slot[slot] - 1;
}

/* The label rises by `step` from one object to the next, which keeps the order of a link. */
static void add_edges(Builder *builder, Index from, Index label, Index step, Value value)
{
    if (!holds_objects(value))
        return;
    const bool is_set = value.kind == VALUE_SEQUENCE;
    const Value *objects = is_set ? value.sequence->items : &value;
    for (size_t i = 0; i < (is_set ? value.sequence->count : 1); i++, label += step) {
        if (objects[i].kind != VALUE_OBJECT)
            continue;
        const Index to = object_node(builder, (Index)objects[i].integer);
        VEC_PUSH(builder->arena, &builder->graph.edges, (LabelledEdge){from, to, label});
    }
}

static void add_objects_and_handles(Builder *builder, const Values *handles)
{
    const Model *model = builder->model;
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        if (!slot_is_live(model, builder->state, slot))
            continue;
        const Index node = object_node(builder, slot);
        const IndexVec *fields = &slot_class(model, slot)->fields;
        for (Index i = 0; i < fields->count; i++)
            add_edges(
                builder, node, i,
                field_is_ordered(&model->fields.items[fields->items[i]]) ? (Index)fields->count : 0,
                builder->state.cells[cell_of_slot(model, slot) + 1 + i]);
    }
    for (size_t i = 0; i < handles->count; i++) {
        const size_t start = builder->data.length;
        pack_number(&builder->data, model->classes.count + i);
        add_data(builder, handles->items[i]);
        add_edges(builder, add_node(builder, start), 0, 0, handles->items[i]);
    }
}

static int compare_data(const void *a, const void *b, const void *context)
{
    const Builder *builder = context;
    const Span x = builder->nodes.items[*(const Index *)a];
    const Span y = builder->nodes.items[*(const Index *)b];
    return x.size != y.size
               ? COMPARE(x.size, y.size)
               : memcmp(builder->data.bytes + x.start, builder->data.bytes + y.start, x.size);
}

/* Labels each node with the rank of its data. Returns whether all labels differ. */
static bool label_nodes(Builder *builder, Index *order)
{
    const size_t count = builder->nodes.count;
    Index *labels = ARENA_ARRAY(builder->arena, Index, count);
    for (Index i = 0; i < count; i++)
        order[i] = i;
    sort_stable(builder->arena, order, count, sizeof *order, compare_data, builder);
    bool all_differ = true;
    for (Index i = 0; i < count; i++) {
        const bool repeats = i > 0 && compare_data(&order[i - 1], &order[i], builder) == 0;
        labels[order[i]] = repeats ? labels[order[i - 1]] : i;
        all_differ = all_differ && !repeats;
    }
    builder->graph.labels = (IndexVec){labels, count, count};
    return all_differ;
}

static int compare_edges(const void *a, const void *b, const void *context)
{
    (void)context;
    const LabelledEdge *x = a, *y = b;
    if (x->from != y->from)
        return COMPARE(x->from, y->from);
    return x->label != y->label ? COMPARE(x->label, y->label) : COMPARE(x->to, y->to);
}

static void pack_graph(Text *key, Builder *builder)
{
    LabelledGraph *graph = &builder->graph;
    const size_t count = builder->nodes.count;
    Index *order = ARENA_ARRAY(builder->arena, Index, count);
    const Index *places =
        label_nodes(builder, order) ? graph->labels.items : canonical_places(builder->arena, graph);
    for (Index i = 0; i < count; i++)
        order[places[i]] = i;
    pack_number(key, count);
    for (size_t i = 0; i < count; i++) {
        const Span span = builder->nodes.items[order[i]];
        text_add_bytes(key, builder->data.bytes + span.start, span.size);
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        LabelledEdge *edge = &graph->edges.items[i];
        *edge = (LabelledEdge){places[edge->from], places[edge->to], edge->label};
    }
    VEC_SORT(builder->arena, &graph->edges, compare_edges, NULL);
    for (size_t i = 0; i < graph->edges.count; i++) {
        pack_number(key, graph->edges.items[i].from);
        pack_number(key, graph->edges.items[i].label);
        pack_number(key, graph->edges.items[i].to);
    }
}

InternKey state_key(Arena *arena, const Model *model, State state, const Values *handles)
{
    const size_t slot_count = model->slot_classes.count;
    const size_t slots_start = slot_count > 0 ? cell_of_slot(model, 0) : model->machine_cell;
    Text key = text_new(arena);
    pack_values(&key, state.cells, slots_start);
    pack_values(&key, state.cells + model->machine_cell, model->cell_count - model->machine_cell);
    if (slot_count > 0 || handles->count > 0) {
        Builder builder = {arena, model, state, ARENA_ARRAY(arena, Index, slot_count),
                           .data = text_new(arena)};
        add_objects_and_handles(&builder, handles);
        pack_graph(&key, &builder);
    }
    return (InternKey){text_string(&key), key.length};
}
