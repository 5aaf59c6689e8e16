#include "frontend/export/groove/rule.h"

/* There is one at most of each class, so the class's number can stand for it. */
static GxlNode *stale_name(RuleQuery *query, Index class)
{
    query_edge(query, gxl_top(query->graph), query_variables(query),
               query->vocabulary->stale_labels[class], query_constant(query, value_bool(true)));
    return query_constant(query, value_integer(class));
}

static void bind_parameters(RuleQuery *query, const Locals *params, const Locals *nulls)
{
    size_t shown = 0;
    for (size_t i = 0; i < params->count; i++) {
        const Local *param = params->items[i];
        if (locals_have(nulls, param))
            continue;
        if (param->type->kind == TYPE_STALE) {
            query->bound[param->number] = stale_name(query, param->type->class);
            continue;
        }
        vocabulary_accepts(query->vocabulary, param->type, param->name, param->position);
        GxlNode *node = query_node(query, gxl_top(query->graph), param->type);
        node->note = string_format(query->arena, "parout:%zu", shown++);
        query->bound[param->number] = node;
    }
}

static bool has_all_values(Store *store, const Values *values, const Type *type)
{
    if (type_size(type) > values->count)
        return false;
    for (uint64_t i = 0; i < type_size(type); i++)
        if (value_find(values->items, values->count, type_value_at(store, type, i)) == NO_INDEX)
            return false;
    return true;
}

/* Whether the diagram takes the parameter from an attribute, whose every value is an argument. */
static bool is_found_by(const RuleQuery *query, const Local *param, const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Expr *test = pattern->clauses.items[i].condition;
        if (pattern->clauses.items[i].kind != CLAUSE_FIELD || !expr_applies(test, OP_EQUAL))
            continue;
        const Expr *field = test->operands.items[0], *value = test->operands.items[1];
        if (field->kind == EXPR_FIELD && value->kind == EXPR_LOCAL && value->local == param &&
            !value->type->optional && !query_is_null(query, field) &&
            has_all_values(query->store, &param->arguments, field->type))
            return true;
    }
    return false;
}

static void choose_arguments(RuleQuery *query, const Locals *params, const Pattern *pattern)
{
    for (size_t i = 0; i < params->count; i++) {
        const Local *param = params->items[i];
        GxlNode *node = query->bound[param->number];
        if (node && sort_of_type(param->type) != SORT_OBJECT && !is_found_by(query, param, pattern))
            query_choose(query, gxl_top(query->graph), node,
                         param->type->name ? param->type->name : param->name, &param->arguments);
    }
}

static bool has_top_edge(const GxlGraph *graph, const GxlNode *node)
{
    for (size_t i = 0; i < graph->edges.count; i++) {
        const GxlEdge *edge = &graph->edges.items[i];
        if (edge->level == gxl_top(graph) && (edge->from == node || edge->to == node) &&
            !string_equal(edge->label, LABEL_DISTINCT))
            return true;
    }
    return false;
}

/* GROOVE matches a rule again only after a step that changed something that the rule reads, and a
 * parameter without edges it does not count as read. */
static void anchor_parameters(RuleQuery *query, const Locals *params)
{
    for (size_t i = 0; i < params->count; i++) {
        GxlNode *node = query->bound[params->items[i]->number];
        if (node && node->sort == SORT_OBJECT && !has_top_edge(query->graph, node))
            query_twin(query, gxl_top(query->graph), node);
    }
}

void rule_draw(RuleQuery *query, const Operation *operation, Index taken, const Locals *nulls)
{
    GxlLevel *top = gxl_top(query->graph);
    const Case *cases = operation->cases.items;
    bind_parameters(query, &operation->params, nulls);
    choose_arguments(query, &operation->params, &cases[taken].rule.match);
    for (Index i = 0; i < taken; i++)
        query_match(query, query_level(query, top, LEVEL_NONE), &cases[i].rule.match);
    query_match(query, top, &cases[taken].rule.match);
    anchor_parameters(query, &operation->params);
    rule_draw_bounds(query, &cases[taken]);
    rule_draw_effects(query, &cases[taken]);
}
