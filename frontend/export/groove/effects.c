/* What a case changes, as erasers and creators. GROOVE erases edges, then creates, and a node that
 * it erases takes its edges along, which is the model's order too. A change that only sometimes
 * happens, such as removing a link that may be absent, stands on a LEVEL_OPTION. */
#include "frontend/export/groove/rule.h"

static GxlLevel *maybe(RuleQuery *query, GxlLevel *level)
{
    return query_level(query, level, LEVEL_OPTION);
}

static void erase_edge(RuleQuery *query, GxlLevel *level, Place place, GxlNode *to)
{
    query_edge(query, level, place.holder, place.label, to);
    gxl_find_same(query->graph, (GxlEdge){level, place.holder, to, place.label})->role = ROLE_ERASE;
}

static bool has_edge(const RuleQuery *query, const GxlLevel *level, Place place, const GxlNode *to)
{
    const GxlEdge *edge = gxl_find_edge(query->graph, level, place.holder, place.label);
    return edge && (!to || edge->to == to);
}

/* Whether the pattern says `object: {field: null}`. */
static bool is_known_null(const Pattern *pattern, const FieldChange *change)
{
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Expr *test = pattern->clauses.items[i].condition;
        if (!expr_applies(test, OP_EQUAL))
            continue;
        const Expr *field = test->operands.items[0], *value = test->operands.items[1];
        if (field->kind == EXPR_FIELD && field->index == change->field &&
            field->operands.items[0]->kind == EXPR_LOCAL &&
            field->operands.items[0]->local == change->object && value->kind == EXPR_CONSTANT &&
            value->value.kind == VALUE_NULL)
            return true;
    }
    return false;
}

static void erase_value(RuleQuery *query, GxlLevel *level, Place place)
{
    if (place.type->optional && !has_edge(query, level, place, NULL))
        level = maybe(query, level);
    erase_edge(query, level, place, query_read(query, level, place));
}

typedef void EdgeChange(RuleQuery *query, GxlLevel *level, Place place, GxlNode *value);

/* Two kinds of edge need a twin at one end. GROOVE would take one that is also read for one that is
 * merely kept, and let an eraser win; and one at a creator must have an end on its own level. */
static void create_edge(RuleQuery *query, GxlLevel *level, Place place, GxlNode *value)
{
    GxlEdge edge = {level, place.holder, value, place.label, ROLE_CREATE};
    const bool is_astray = edge.from->level != level && edge.to->level != level;
    if (is_astray && edge.from->role == ROLE_CREATE && edge.to->role == ROLE_CREATE)
        vocabulary_refuse(query->vocabulary, place.position,
                          string_format(query->arena,
                                        "a link '%s' that a sub-rule sets between "
                                        "two objects that its rule creates",
                                        place.label));
    else if (is_astray && edge.to->role == ROLE_CREATE)
        edge.from = query_twin(query, level, place.holder);
    else if ((is_astray && edge.from->role == ROLE_CREATE) || gxl_find_same(query->graph, edge))
        edge.to = query_twin(query, level, value);
    gxl_add_edge(query->graph, edge);
}

static void unlink_edge(RuleQuery *query, GxlLevel *level, Place place, GxlNode *value)
{
    if (!has_edge(query, level, place, value))
        level = maybe(query, level);
    erase_edge(query, level, place, query_as_class(query, level, value, place.type->class));
}

/* Changes the edge to the value, wherever that is not null. */
static void change_edge(RuleQuery *query, GxlLevel *level, Place place, const Expr *value,
                        EdgeChange *change)
{
    QueryBranches split;
    if (query_split(query, value, &split)) {
        GxlLevel *then = maybe(query, level), *otherwise = maybe(query, level);
        query_require(query, then, split.condition, true);
        change_edge(query, then, place, split.then, change);
        query_require(query, otherwise, split.condition, false);
        change_edge(query, otherwise, place, split.otherwise, change);
    } else if (!query_is_null(query, value)) {
        value = expr_without_let(value);
        if (value->type->optional && value->kind != EXPR_LOCAL)
            level = maybe(query, level);
        change(query, level, place, query_value(query, level, value));
    }
}

static void draw_assignment(RuleQuery *query, GxlLevel *level, const Expr *target,
                            const Expr *value)
{
    QueryBranches split;
    if (query_split(query, target, &split)) {
        GxlLevel *then = maybe(query, level), *otherwise = maybe(query, level);
        query_require(query, then, split.condition, true);
        draw_assignment(query, then, split.then, value);
        query_require(query, otherwise, split.condition, false);
        draw_assignment(query, otherwise, split.otherwise, value);
        return;
    }
    const Place place = query_place(query, level, target);
    erase_value(query, level, place);
    change_edge(query, level, place, value, create_edge);
}

static Place place_of(RuleQuery *query, GxlLevel *level, const FieldChange *change)
{
    const Expr *object = expr_local(query->store, change->object);
    Place place = query_place(query, level, expr_field(query->model, object, change->field));
    place.position = change->position;
    return place;
}

static void draw_changes(RuleQuery *query, GxlLevel *level, const Rule *rule)
{
    for (size_t i = 0; i < rule->unlinks.count; i++) {
        const FieldChange *change = &rule->unlinks.items[i];
        const Place place = place_of(query, level, change);
        change_edge(query, level, place, change->value, unlink_edge);
    }
    for (size_t i = 0; i < rule->sets.count; i++) {
        const FieldChange *change = &rule->sets.items[i];
        const Place place = place_of(query, level, change);
        if (place.type->kind != TYPE_OBJECTS && place.holder->role != ROLE_CREATE &&
            !is_known_null(&rule->match, change))
            erase_value(query, level, place);
        change_edge(query, level, place, change->value, create_edge);
    }
}

/* GROOVE makes every edge at an eraser one too, which it allows only of those that are read. */
static bool can_be_eraser(const GxlGraph *graph, const GxlLevel *level, const GxlNode *node)
{
    for (size_t i = 0; i < graph->edges.count; i++) {
        const GxlEdge *edge = &graph->edges.items[i];
        if ((edge->from == node || edge->to == node) &&
            (edge->level != level || edge->role == ROLE_CREATE))
            return false;
    }
    return node->level == level;
}

static void erase_node(RuleQuery *query, GxlLevel *level, GxlNode *node)
{
    if (!can_be_eraser(query->graph, level, node))
        node = query_twin(query, level, node);
    node->role = ROLE_ERASE;
}

/* A LEVEL_EACH chooses the objects, and the one level in it does the rest. */
static GxlLevel *for_each(RuleQuery *query, GxlLevel *level, const Pattern *pattern)
{
    GxlLevel *each = query_level(query, level, LEVEL_EACH);
    query_match(query, each, &(Pattern){.objects = pattern->objects});
    GxlLevel *body = maybe(query, each);
    query_match(query, body, &(Pattern){.clauses = pattern->clauses});
    return body;
}

static void draw_rule(RuleQuery *query, GxlLevel *level, const Rule *rule)
{
    for (size_t i = 0; i < rule->created.count; i++)
        query_introduce(query, level, rule->created.items[i])->role = ROLE_CREATE;
    draw_changes(query, level, rule);
    for (size_t i = 0; i < rule->each.count; i++)
        draw_rule(query, for_each(query, level, &rule->each.items[i].match), &rule->each.items[i]);
    for (size_t i = 0; i < rule->deleted.count; i++)
        erase_node(query, level,
                   query_value(query, level, expr_local(query->store, rule->deleted.items[i])));
}

void rule_draw_effects(RuleQuery *query, const Case *taken)
{
    GxlLevel *top = gxl_top(query->graph);
    for (size_t i = 0; i < taken->ensures.count; i++) {
        const Assignment *assignment = &taken->ensures.items[i];
        const Pattern every = {.objects = assignment->every};
        draw_assignment(
            query, every.objects.count > 0 ? for_each(query, top, &every) : top,
            expr_variable(query->model, assignment->variable, assignment->indices.items),
            assignment->value);
    }
    draw_rule(query, top, &taken->rule);
}
