/* Expressions as nodes that hold their values. */
#include "frontend/export/groove/query.h"

#include "frontend/semantics/eval.h"

/* GROOVE's operators that mean just what ours do. */
static const char *const operator_names[OP_COUNT] = {
    [OP_NOT] = "not", [OP_NEGATE] = "neg",    [OP_EQUAL] = "eq",     [OP_NOT_EQUAL] = "neq",
    [OP_LESS] = "lt", [OP_LESS_EQUAL] = "le", [OP_GREATER] = "gt",   [OP_GREATER_EQUAL] = "ge",
    [OP_ADD] = "add", [OP_SUBTRACT] = "sub",  [OP_MULTIPLY] = "mul", [OP_MIN] = "min",
    [OP_MAX] = "max", [OP_ABS] = "abs",
};

static GxlNode *integer(RuleQuery *query, int64_t number)
{
    return query_constant(query, value_integer(number));
}

static GxlNode *compute(RuleQuery *query, GxlLevel *level, const char *name, GxlNode *left,
                        GxlNode *right)
{
    return query_apply(query, level, name, left, right, SORT_INT);
}

static GxlNode *choose(RuleQuery *query, GxlLevel *level, GxlNode *condition, GxlNode *then,
                       GxlNode *otherwise)
{
    if (then->sort == SORT_BOOL) {
        GxlNode *negated = query_apply(query, level, "not", condition, NULL, SORT_BOOL);
        then = query_apply(query, level, "and", condition, then, SORT_BOOL);
        otherwise = query_apply(query, level, "and", negated, otherwise, SORT_BOOL);
        return query_apply(query, level, "or", then, otherwise, SORT_BOOL);
    }
    GxlNode *result = gxl_add_variable(query->graph, level, then->sort);
    gxl_add_operator(query->graph, level, "ite", (GxlNode *[]){condition, then, otherwise}, 3,
                     result);
    return result;
}

/* Fails the level, and gives something to go on with. */
static GxlNode *no_value(RuleQuery *query, GxlLevel *level, const Type *type)
{
    query_fail(query, level);
    switch (sort_of_type(type)) {
    case SORT_BOOL: return query_constant(query, value_bool(false));
    case SORT_STRING: return query_constant(query, value_symbol(query->store, ""));
    default: return type->kind == TYPE_OBJECT ? query_node(query, level, type) : integer(query, 0);
    }
}

static GxlNode *refuse(RuleQuery *query, GxlLevel *level, const Expr *expr, const char *reason)
{
    vocabulary_refuse(query->vocabulary, expr->position,
                      string_format(query->arena, "'%s', %s",
                                    expr_string(query->arena, query->model, expr), reason));
    return no_value(query, level, expr->type);
}

bool query_is_null(const RuleQuery *query, const Expr *expr)
{
    expr = expr_without_let(expr);
    if (expr->kind == EXPR_FIELD)
        return query_is_null(query, expr->operands.items[0]);
    if (expr->kind == EXPR_LOCAL)
        return expr->type->optional && !query->bound[expr->local->number];
    return expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_NULL;
}

bool query_is_stored(const Expr *expr)
{
    return expr->kind == EXPR_LOCAL || expr->kind == EXPR_FIELD || expr->kind == EXPR_VARIABLE ||
           expr->kind == EXPR_FUNCTION;
}

bool query_is_plain(const RuleQuery *query, const Expr *expr)
{
    expr = expr_without_let(expr);
    const TypeKind kind = expr->type->kind;
    if (expr->type->optional || kind == TYPE_NULL || kind == TYPE_OBJECTS ||
        kind == TYPE_SEQUENCE || expr->kind == EXPR_MATCH || node_may_fault(query->model, expr))
        return false;
    for (size_t i = 0; i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        if (!query_is_plain(query, operand) ||
            (expr->kind != EXPR_FIELD && sort_of_type(operand->type) == SORT_OBJECT))
            return false;
    }
    return true;
}

/* A condition looks after its own branches, and so does a fold. */
static const Expr *find_lazy_if(const RuleQuery *query, const Expr *expr, bool is_whole)
{
    const bool is_condition = expr->type->kind == TYPE_BOOL && !expr->type->optional;
    if (expr->kind == EXPR_FOLD || expr->kind == EXPR_AND || expr->kind == EXPR_OR ||
        (is_condition && !is_whole && !query_is_stored(expr)))
        return NULL;
    if (expr->kind == EXPR_IF && (!query_is_plain(query, expr->operands.items[IF_THEN]) ||
                                  !query_is_plain(query, expr->operands.items[IF_ELSE]) ||
                                  sort_of_type(expr->type) == SORT_OBJECT))
        return expr;
    const Expr *found = NULL;
    for (size_t i = 0; i < expr->operands.count && !found; i++)
        found = find_lazy_if(query, expr->operands.items[i], false);
    return found;
}

bool query_split(RuleQuery *query, const Expr *expr, QueryBranches *branches)
{
    const Expr *choice = find_lazy_if(query, expr_without_let(expr), true);
    if (!choice)
        return false;
    const Expr *const *parts = choice->operands.items;
    *branches = (QueryBranches){parts[IF_CONDITION],
                                expr_replace(query->store, expr, choice, parts[IF_THEN]),
                                expr_replace(query->store, expr, choice, parts[IF_ELSE])};
    return true;
}

static Place cell_of(RuleQuery *query, GxlLevel *level, const Table *table, const Exprs *indices)
{
    if (!table->type)
        return (Place){query_variables(query), table->value_label, table->value_type};
    GxlNode *cell = gxl_add_object(query->graph, level, table->type);
    for (size_t i = 0; i < indices->count; i++) {
        const Expr *index = indices->items[i];
        if (query_is_null(query, index))
            query_fail(query, level);
        else
            query_edge(query, level, cell, table->index_labels.items[i],
                       query_value(query, level, index));
    }
    return (Place){cell, table->value_label, table->value_type};
}

Place query_place(RuleQuery *query, GxlLevel *level, const Expr *read)
{
    GrooveVocabulary *vocabulary = query->vocabulary;
    if (read->kind == EXPR_VARIABLE)
        return cell_of(query, level, &vocabulary->variables[read->index], &read->operands);
    const Field *field = &query->model->fields.items[read->index];
    const Expr *object = read->operands.items[0];
    GxlNode *holder =
        query_is_null(query, object)
            ? no_value(query, level, type_of_class(query->arena, TYPE_OBJECT, field->owner))
            : query_value(query, level, object);
    return (Place){query_as_class(query, level, holder, field->owner),
                   vocabulary->field_labels[read->index], field->type};
}

GxlNode *query_read(RuleQuery *query, GxlLevel *level, Place place)
{
    const GxlEdge *known = gxl_find_edge(query->graph, level, place.holder, place.label);
    if (known)
        return query->graph->nodes.items[known->to->number];
    GxlNode *value = query_node(query, level, place.type);
    query_edge(query, level, place.holder, place.label, value);
    return value;
}

static bool mentions_nothing(const Expr *expr)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (!mentions_nothing(expr_child(expr, i)))
            return false;
    return expr->kind != EXPR_LOCAL && !expr_reads_state(expr);
}

static GxlNode *constant_value(RuleQuery *query, GxlLevel *level, const Expr *expr, Value value)
{
    if (value.kind == VALUE_SEQUENCE)
        return refuse(query, level, expr, "a sequence");
    if (value.kind == VALUE_REAL)
        return refuse(query, level, expr, "a real number");
    return value.kind == VALUE_NULL ? no_value(query, level, expr->type)
                                    : query_constant(query, value);
}

static GxlNode *function_value(RuleQuery *query, GxlLevel *level, const Expr *call)
{
    if (mentions_nothing(call)) {
        Value value;
        if (!eval_expr(evaluator_new(query->arena, query->model), call, (State){0}, &value))
            value = NULL_VALUE;
        return constant_value(query, level, call, value);
    }
    const Function *function = &query->model->functions.items[call->index];
    Table *table = &query->vocabulary->functions[call->index];
    if (!vocabulary_use_table(query->vocabulary, table, function->name, function->position))
        return no_value(query, level, call->type);
    return query_read(query, level, cell_of(query, level, table, &call->operands));
}

/* GROOVE divides as C does, and stops with an exception at a zero, even if the match then fails. */
static GxlNode *divide(RuleQuery *query, GxlLevel *level, const Expr *expr)
{
    GxlNode *dividend = query_value(query, level, expr->operands.items[0]);
    GxlNode *divisor = query_value(query, level, expr->operands.items[1]);
    if (node_may_fault(query->model, expr)) {
        GxlNode *is_zero = query_apply(query, level, "eq", divisor, integer(query, 0), SORT_BOOL);
        query_test(query, level, "not", is_zero, NULL);
        divisor = choose(query, level, is_zero, integer(query, 1), divisor);
    }
    if (expr->op == OP_QUOT)
        return compute(query, level, "div", dividend, divisor);
    GxlNode *rest = compute(query, level, "mod", dividend, divisor);
    if (expr->op == OP_REM)
        return rest;
    rest = compute(query, level, "mod", compute(query, level, "add", rest, divisor), divisor);
    if (expr->op == OP_MODULO)
        return rest;
    return compute(query, level, "div", compute(query, level, "sub", dividend, rest), divisor);
}

static size_t most_elements(const RuleQuery *query, const Expr *set)
{
    set = expr_without_let(set);
    if (set->type->kind == TYPE_OBJECTS)
        return query->model->classes.items[set->type->class].max;
    const uint64_t size = set->kind == EXPR_TYPE ? type_size(set->values_of) : 0;
    return size > GROOVE_MAX_VALUES ? 0 : (size_t)size;
}

static GxlNode *length(RuleQuery *query, GxlLevel *level, const Expr *expr)
{
    const Expr *set = expr_without_let(expr->operands.items[0]);
    if (set->kind == EXPR_TYPE)
        return integer(query, (int64_t)type_size(set->values_of));
    if (set->type->kind != TYPE_OBJECTS)
        return refuse(query, level, set, "a sequence");
    GxlNode *count;
    GxlLevel *members = query_count(query, level, most_elements(query, set), &count);
    query_member(query, members, query_node(query, members, set->type), set);
    return count;
}

static GxlNode *apply_to_all(RuleQuery *query, GxlLevel *level, const char *name, const Expr *expr)
{
    const GxlSort sort = sort_of_type(expr->type);
    GxlNode *result = query_value(query, level, expr->operands.items[0]);
    for (size_t i = 1; i < expr->operands.count; i++)
        result = query_apply(query, level, name, result,
                             query_value(query, level, expr->operands.items[i]), sort);
    return result;
}

static GxlNode *operator_value(RuleQuery *query, GxlLevel *level, const Expr *expr)
{
    const char *name = operator_names[expr->op];
    switch (expr->op) {
    case OP_FLOOR_DIVIDE:
    case OP_MODULO:
    case OP_QUOT:
    case OP_REM: return divide(query, level, expr);
    case OP_LEN: return length(query, level, expr);
    case OP_MULTIPLY: query->vocabulary->needs_big_integers = true; break;
    default: break;
    }
    if (!name || expr->type->kind == TYPE_SEQUENCE)
        return refuse(query, level, expr, "which works on a sequence");
    if (expr->operands.count > 1)
        return apply_to_all(query, level, name, expr);
    return query_apply(query, level, name, query_value(query, level, expr->operands.items[0]), NULL,
                       sort_of_type(expr->type));
}

static const Expr *narrowed_fold(RuleQuery *query, const Expr *fold, const Expr *condition,
                                 const Expr *element)
{
    const Expr *const *parts = fold->operands.items;
    const Expr *filter = expr_and(query->store, parts[FOLD_FILTER], condition);
    return expr_with_children(query->store, fold,
                              (const Expr *[]){parts[FOLD_SOURCE], filter, element});
}

static GxlNode *fold_value(RuleQuery *query, GxlLevel *level, const Expr *fold)
{
    const Expr *element = expr_without_let(fold->operands.items[FOLD_ELEMENT]);
    QueryBranches split;
    if (query_split(query, element, &split)) {
        if (fold->fold != FOLD_SUM)
            return refuse(query, level, fold, "an extreme of values that are not always there");
        const Expr *other = expr_not(query->store, split.condition);
        GxlNode *first =
            fold_value(query, level, narrowed_fold(query, fold, split.condition, split.then));
        return compute(
            query, level, "add", first,
            fold_value(query, level, narrowed_fold(query, fold, other, split.otherwise)));
    }
    GxlNode *result;
    if (fold->fold == FOLD_SUM && element->kind == EXPR_CONSTANT) {
        const size_t most = most_elements(query, fold->operands.items[FOLD_SOURCE]);
        query_elements(query, query_count(query, level, most, &result), fold);
        return element->value.integer == 1
                   ? result
                   : compute(query, level, "mul", result, query_constant(query, element->value));
    }
    GxlLevel *each = query_level(query, level, fold->fold == FOLD_SUM ? LEVEL_EACH : LEVEL_SOME);
    query_elements(query, each, fold);
    /* The argument of such an operator must be a node of the level that it ranges over. */
    GxlNode *term = query_twin(query, each, query_value(query, each, element));
    result = gxl_add_variable(query->graph, level, SORT_INT);
    const char *name = fold->fold == FOLD_SUM   ? "sum"
                       : fold->fold == FOLD_MIN ? "bigmin"
                                                : "bigmax";
    gxl_add_operator(query->graph, each, name, &term, 1, result);
    return result;
}

static GxlNode *truth_value(RuleQuery *query, GxlLevel *level, const Expr *condition)
{
    GxlNode *count;
    query_require(query, query_count(query, level, 1, &count), condition, true);
    return query_apply(query, level, "gt", count, integer(query, 0), SORT_BOOL);
}

static GxlNode *if_value(RuleQuery *query, GxlLevel *level, const Expr *const *parts)
{
    GxlNode *condition = query_value(query, level, parts[IF_CONDITION]);
    GxlNode *then = query_value(query, level, parts[IF_THEN]);
    return choose(query, level, condition, then, query_value(query, level, parts[IF_ELSE]));
}

GxlNode *query_value(RuleQuery *query, GxlLevel *level, const Expr *expr)
{
    expr = expr_without_let(expr);
    if (query_is_null(query, expr))
        return no_value(query, level, expr->type);
    if (expr->type->kind == TYPE_BOOL && !query_is_stored(expr) && !query_is_plain(query, expr))
        return truth_value(query, level, expr);
    switch (expr->kind) {
    case EXPR_CONSTANT: return constant_value(query, level, expr, expr->value);
    case EXPR_LOCAL: return query->bound[expr->local->number];
    case EXPR_FIELD:
    case EXPR_VARIABLE: return query_read(query, level, query_place(query, level, expr));
    case EXPR_FUNCTION: return function_value(query, level, expr);
    case EXPR_OPERATOR: return operator_value(query, level, expr);
    case EXPR_AND:
    case EXPR_OR:
        if (expr->operands.count == 0)
            return query_constant(query, value_bool(expr->kind == EXPR_AND));
        return apply_to_all(query, level, expr->kind == EXPR_AND ? "and" : "or", expr);
    case EXPR_IF: return if_value(query, level, expr->operands.items);
    case EXPR_FOLD: return fold_value(query, level, expr);
    default: return refuse(query, level, expr, "a collection that is used as one value");
    }
}
