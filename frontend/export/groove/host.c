#include "frontend/export/groove/host.h"

#include "frontend/semantics/eval.h"

typedef struct {
    GrooveVocabulary *vocabulary;
    GxlGraph *graph;
    GxlNode **objects; /* by slot */
} Host;

static GxlNode *add_object(GxlGraph *graph, const char *type)
{
    return gxl_add_object(graph, gxl_top(graph), type);
}

static void add_edge(GxlGraph *graph, const GxlNode *from, const char *label, const GxlNode *to)
{
    gxl_add_edge(graph, (GxlEdge){gxl_top(graph), from, to, label});
}

static bool has_variables_node(const GrooveVocabulary *vocabulary)
{
    const Model *model = vocabulary->model;
    for (size_t i = 0; i < model->variables.count; i++)
        if (!vocabulary->variables[i].type)
            return true;
    for (size_t i = 0; i < model->classes.count; i++)
        if (model->classes.items[i].has_stale)
            return true;
    return false;
}

static void add_value(Host *host, const GxlNode *holder, const char *label, Value value)
{
    if (value.kind == VALUE_SEQUENCE)
        for (size_t i = 0; i < value.sequence->count; i++)
            add_value(host, holder, label, value.sequence->items[i]);
    else if (value.kind == VALUE_OBJECT)
        add_edge(host->graph, holder, label, host->objects[value.integer]);
    else if (value.kind != VALUE_NULL)
        add_edge(host->graph, holder, label,
                 vocabulary_constant(host->vocabulary, host->graph, value));
}

static void add_objects(Host *host, State state)
{
    const GrooveVocabulary *vocabulary = host->vocabulary;
    const Model *model = vocabulary->model;
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (slot_is_live(model, state, slot))
            host->objects[slot] =
                add_object(host->graph, vocabulary->class_types[model->slot_classes.items[slot]]);
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const IndexVec *fields = &slot_class(model, slot)->fields;
        for (size_t i = 0; host->objects[slot] && i < fields->count; i++)
            add_value(host, host->objects[slot], vocabulary->field_labels[fields->items[i]],
                      state.cells[cell_of_field(model, slot, fields->items[i])]);
    }
}

static void add_cell(Host *host, const Table *table, const Value *indices, Value value)
{
    const GxlNode *cell = add_object(host->graph, table->type);
    for (size_t i = 0; i < table->params->count; i++)
        add_value(host, cell, table->index_labels.items[i], indices[i]);
    add_value(host, cell, table->value_label, value);
}

static void add_variables(Host *host, State state)
{
    const GrooveVocabulary *vocabulary = host->vocabulary;
    const Model *model = vocabulary->model;
    const GxlNode *holder =
        has_variables_node(vocabulary) ? add_object(host->graph, vocabulary->variables_type) : NULL;
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        const Table *table = &vocabulary->variables[i];
        Value *indices = ARENA_ARRAY(host->graph->arena, Value, variable->params.count);
        if (!table->type)
            add_value(host, holder, table->value_label, state.cells[variable->first_cell]);
        for (size_t cell = 0; table->type && cell < variable->cell_count; cell++) {
            cell_arguments(model->store, &variable->params, cell, indices);
            add_cell(host, table, indices, state.cells[variable->first_cell + cell]);
        }
    }
    for (Index i = 0; i < model->classes.count; i++)
        if (model->classes.items[i].has_stale)
            add_value(host, holder, vocabulary->stale_labels[i],
                      state.cells[cell_of_stale(model, i)]);
}

/* Where the function faults, its table has no cell. */
static void add_function(Host *host, Index function)
{
    Arena *arena = host->graph->arena;
    const Model *model = host->vocabulary->model;
    const Table *table = &host->vocabulary->functions[function];
    const Locals *params = table->params;
    Evaluator *evaluator = evaluator_new(arena, model);
    Exprs operands = {0};
    uint64_t size = 1;
    for (size_t i = 0; i < params->count; i++) {
        VEC_PUSH(arena, &operands, expr_local(model->store, params->items[i]));
        size *= type_size(params->items[i]->type);
    }
    const Expr shape = {EXPR_FUNCTION, .type = table->value_type, .index = function};
    const Expr *call = expr_new(model->store, shape, operands.items, operands.count);
    Value *arguments = ARENA_ARRAY(arena, Value, params->count), value;
    for (size_t cell = 0; cell < size; cell++) {
        cell_arguments(model->store, params, cell, arguments);
        for (size_t i = 0; i < params->count; i++)
            eval_bind(evaluator, params->items[i], arguments[i]);
        if (eval_expr(evaluator, call, (State){0}, &value))
            add_cell(host, table, arguments, value);
    }
}

static void add_domains(Host *host)
{
    const GrooveVocabulary *vocabulary = host->vocabulary;
    const GxlNode *holder = add_object(host->graph, vocabulary->domains_type);
    for (size_t d = 0; d < vocabulary->domains.count; d++) {
        const GrooveDomain *domain = &vocabulary->domains.items[d];
        for (size_t i = 0; i < domain->values.count; i++)
            add_value(host, holder, domain->label, domain->values.items[i]);
    }
}

GxlGraph *host_graph(Arena *arena, GrooveVocabulary *vocabulary, const char *name, State state)
{
    const Model *model = vocabulary->model;
    Host host = {vocabulary, gxl_new(arena, name, "graph"),
                 ARENA_ARRAY(arena, GxlNode *, model->slot_classes.count)};
    add_objects(&host, state);
    add_variables(&host, state);
    for (Index i = 0; i < model->functions.count; i++)
        if (vocabulary->functions[i].is_used)
            add_function(&host, i);
    if (vocabulary->domains.count > 0)
        add_domains(&host);
    return host.graph;
}

/* In a type graph, a constant without a value stands for its sort. */
static void declare_attribute(GxlGraph *graph, const GxlNode *owner, const char *label,
                              GxlSort sort)
{
    add_edge(graph, owner, label, gxl_constant(graph, sort, ""));
}

/* The classes come first in the graph, so a class's node has its index. */
static void declare_classes(GxlGraph *graph, const GrooveVocabulary *vocabulary)
{
    const Model *model = vocabulary->model;
    for (size_t i = 0; i < model->classes.count; i++)
        add_object(graph, vocabulary->class_types[i])->note =
            model->classes.items[i].is_abstract ? "abs:" : NULL;
    for (Index i = 0; i < model->classes.count; i++) {
        const IndexVec *ancestors = &model->classes.items[i].ancestors;
        for (size_t a = 0; a < ancestors->count; a++)
            if (ancestors->items[a] != i)
                add_edge(graph, graph->nodes.items[i],
                         "sub:", graph->nodes.items[ancestors->items[a]]);
    }
    for (size_t i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        const GxlNode *owner = graph->nodes.items[field->owner];
        if (field_is_link(field))
            add_edge(graph, owner, vocabulary->field_labels[i],
                     graph->nodes.items[field->type->class]);
        else
            declare_attribute(graph, owner, vocabulary->field_labels[i], sort_of_type(field->type));
    }
}

static void declare_table(GxlGraph *graph, const Table *table, const GxlNode *variables)
{
    const GxlNode *holder = table->type ? add_object(graph, table->type) : variables;
    for (size_t i = 0; i < table->params->count; i++)
        declare_attribute(graph, holder, table->index_labels.items[i],
                          sort_of_type(table->params->items[i]->type));
    declare_attribute(graph, holder, table->value_label, sort_of_type(table->value_type));
}

GxlGraph *type_graph(Arena *arena, const GrooveVocabulary *vocabulary, const char *name)
{
    const Model *model = vocabulary->model;
    GxlGraph *graph = gxl_new(arena, name, "type");
    declare_classes(graph, vocabulary);
    const GxlNode *variables =
        has_variables_node(vocabulary) ? add_object(graph, vocabulary->variables_type) : NULL;
    for (size_t i = 0; i < model->variables.count; i++)
        declare_table(graph, &vocabulary->variables[i], variables);
    for (size_t i = 0; i < model->classes.count; i++)
        if (model->classes.items[i].has_stale)
            declare_attribute(graph, variables, vocabulary->stale_labels[i], SORT_BOOL);
    for (size_t i = 0; i < model->functions.count; i++)
        if (vocabulary->functions[i].is_used)
            declare_table(graph, &vocabulary->functions[i], NULL);
    const GxlNode *domains =
        vocabulary->domains.count > 0 ? add_object(graph, vocabulary->domains_type) : NULL;
    for (size_t i = 0; i < vocabulary->domains.count; i++)
        declare_attribute(graph, domains, vocabulary->domains.items[i].label,
                          vocabulary->domains.items[i].sort);
    return graph;
}
