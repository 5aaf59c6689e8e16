#include "frontend/export/groove/query.h"

RuleQuery query_new(Arena *arena, GrooveVocabulary *vocabulary, const char *name,
                    const char *action_role)
{
    const Model *model = vocabulary->model;
    GxlGraph *graph = gxl_new(arena, name, "rule");
    graph->action_role = action_role;
    return (RuleQuery){arena, vocabulary,
                       model, model->store,
                       graph, ARENA_ARRAY(arena, GxlNode *, model->store->local_count)};
}

GxlLevel *query_level(RuleQuery *query, GxlLevel *parent, LevelKind kind)
{
    return gxl_add_level(query->graph, parent, kind);
}

GxlNode *query_constant(RuleQuery *query, Value value)
{
    return vocabulary_constant(query->vocabulary, query->graph, value);
}

GxlNode *query_object(RuleQuery *query, GxlLevel *level, Index class)
{
    GxlNode *node = gxl_add_object(query->graph, level, query->vocabulary->class_types[class]);
    node->class = class;
    return node;
}

GxlNode *query_node(RuleQuery *query, GxlLevel *level, const Type *type)
{
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_OBJECTS)
        return query_object(query, level, type->class);
    return gxl_add_variable(query->graph, level, sort_of_type(type));
}

static GxlNode *singleton(RuleQuery *query, GxlNode **node, const char *type)
{
    if (!*node)
        *node = gxl_add_object(query->graph, gxl_top(query->graph), type);
    return *node;
}

GxlNode *query_variables(RuleQuery *query)
{
    return singleton(query, &query->variables, query->vocabulary->variables_type);
}

void query_edge(RuleQuery *query, GxlLevel *level, GxlNode *from, const char *label, GxlNode *to)
{
    const GxlEdge edge = {level, from, to, label, ROLE_READ};
    if (!gxl_find_same(query->graph, edge))
        gxl_add_edge(query->graph, edge);
}

void query_fail(RuleQuery *query, GxlLevel *level)
{
    query_test(query, level, "not", query_constant(query, value_bool(true)), NULL);
}

GxlNode *query_as_class(RuleQuery *query, GxlLevel *level, GxlNode *object, Index class)
{
    if (object->class == NO_INDEX || class_is_a(query->model, object->class, class))
        return object;
    GxlNode *narrower = query_object(query, level, class);
    if (classes_overlap(query->model, object->class, class))
        query_edge(query, level, narrower, LABEL_SAME, object);
    else
        query_fail(query, level);
    return narrower;
}

void query_choose(RuleQuery *query, GxlLevel *level, GxlNode *node, const char *name,
                  const Values *values)
{
    GrooveVocabulary *vocabulary = query->vocabulary;
    query_edge(query, level, singleton(query, &query->domains, vocabulary->domains_type),
               vocabulary_domain(vocabulary, name, node->sort, values), node);
}

static void choose_from_type(RuleQuery *query, GxlLevel *level, GxlNode *node, const Local *local)
{
    const Type *type = local->type;
    if (!vocabulary_accepts(query->vocabulary, type, local->name, local->position))
        return;
    if (type->optional || type_size(type) > GROOVE_MAX_VALUES) {
        vocabulary_refuse(query->vocabulary, local->position,
                          string_format(query->arena,
                                        "'%s', which ranges over null or more than %d values",
                                        local->name, GROOVE_MAX_VALUES));
        return;
    }
    const Values values = type_values(query->arena, query->store, type);
    query_choose(query, level, node, type->name ? type->name : local->name, &values);
}

GxlNode *query_introduce(RuleQuery *query, GxlLevel *level, const Local *local)
{
    GxlNode *node = query_node(query, level, local->type);
    if (local->type->kind != TYPE_OBJECT)
        choose_from_type(query, level, node, local);
    query->bound[local->number] = node;
    return node;
}

static void add_operator(RuleQuery *query, GxlLevel *level, const char *name, GxlNode *left,
                         GxlNode *right, const GxlNode *result)
{
    gxl_add_operator(query->graph, level, name, (GxlNode *[]){left, right}, right ? 2 : 1, result);
}

GxlNode *query_apply(RuleQuery *query, GxlLevel *level, const char *name, GxlNode *left,
                     GxlNode *right, GxlSort result)
{
    GxlNode *node = gxl_add_variable(query->graph, level, result);
    add_operator(query, level, name, left, right, node);
    return node;
}

GxlNode *query_twin(RuleQuery *query, GxlLevel *level, GxlNode *node)
{
    if (node->sort == SORT_OBJECT) {
        GxlNode *twin = query_object(query, level, node->class);
        query_edge(query, level, twin, LABEL_SAME, node);
        return twin;
    }
    if (node->sort == SORT_STRING)
        return query_apply(query, level, "concat", node,
                           query_constant(query, value_symbol(query->store, "")), SORT_STRING);
    return query_apply(query, level, node->sort == SORT_INT ? "max" : "or", node, node, node->sort);
}

void query_test(RuleQuery *query, GxlLevel *level, const char *name, GxlNode *left, GxlNode *right)
{
    add_operator(query, level, name, left, right, query_constant(query, value_bool(true)));
}

/* Within a universal level GROOVE does not trust a count to give its node a value. It does trust an
 * edge, so there the node is also one of 0 ... most. */
GxlLevel *query_count(RuleQuery *query, GxlLevel *parent, size_t most, GxlNode **count)
{
    GxlLevel *level = query_level(query, parent, LEVEL_COUNT);
    level->count = *count = gxl_add_variable(query->graph, parent, SORT_INT);
    if (parent->kind == LEVEL_TOP || parent->kind == LEVEL_OPTION)
        return level;
    Values numbers = {0};
    for (size_t i = 0; i <= most; i++)
        VEC_PUSH(query->arena, &numbers, value_integer((int64_t)i));
    query_choose(query, parent, *count, string_format(query->arena, "up-to-%zu", most), &numbers);
    return level;
}
