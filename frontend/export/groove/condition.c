/* Conditions as what a level must match. To require that something does not hold is, where nothing
 * shorter says it, to require that it does on a LEVEL_NONE. */
#include "frontend/export/groove/query.h"

static GxlLevel *none_of(RuleQuery *query, GxlLevel *level)
{
    return query_level(query, level, LEVEL_NONE);
}

/* The level on which to ask for a witness, so that `level` matches if there is one; or if not. */
static GxlLevel *witness_level(RuleQuery *query, GxlLevel *level, bool exists)
{
    if (!exists)
        return none_of(query, level);
    return level->kind == LEVEL_NONE ? level : query_level(query, level, LEVEL_SOME);
}

void query_match(RuleQuery *query, GxlLevel *level, const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->objects.count; i++)
        query_introduce(query, level, pattern->objects.items[i]);
    for (size_t i = 0; i < pattern->clauses.count; i++)
        query_require(query, level, pattern->clauses.items[i].condition, true);
}

static void require_edge(RuleQuery *query, GxlLevel *level, Place place, GxlNode *value)
{
    if (value->sort != sort_of_type(place.type)) {
        query_fail(query, level);
        return;
    }
    if (value->sort == SORT_OBJECT)
        value = query_as_class(query, level, value, place.type->class);
    query_edge(query, level, place.holder, place.label, value);
}

static void require_member_of_branch(RuleQuery *query, GxlLevel *level, GxlNode *object,
                                     const QueryBranches *split, bool truth)
{
    GxlLevel *counterexample = none_of(query, level);
    query_require(query, counterexample, split->condition, truth);
    query_member(query, none_of(query, counterexample), object,
                 truth ? split->then : split->otherwise);
}

void query_member(RuleQuery *query, GxlLevel *level, GxlNode *object, const Expr *set)
{
    set = expr_without_let(set);
    QueryBranches split;
    if (query_split(query, set, &split)) {
        require_member_of_branch(query, level, object, &split, true);
        require_member_of_branch(query, level, object, &split, false);
    } else if (set->kind == EXPR_FIELD) {
        require_edge(query, level, query_place(query, level, set), object);
    } else if (set->kind == EXPR_CLASS) {
        query_as_class(query, level, object, set->index);
    } else if (set->kind == EXPR_MEMBERS) {
        const Local *member = set->pattern->objects.items[0];
        query->bound[member->number] = query_as_class(query, level, object, member->type->class);
        Pattern clauses = *set->pattern;
        clauses.objects.count = 0;
        query_match(query, level, &clauses);
    } else {
        query_value(query, level, set); /* null, or refused */
    }
}

void query_elements(RuleQuery *query, GxlLevel *level, const Expr *fold)
{
    const Expr *source = expr_without_let(fold->operands.items[FOLD_SOURCE]);
    if (source->type->kind == TYPE_OBJECTS) {
        query_member(query, level, query_introduce(query, level, fold->local), source);
    } else if (source->kind == EXPR_TYPE) {
        query_introduce(query, level, fold->local);
    } else {
        query_value(query, level, source); /* a sequence, which is refused */
        query->bound[fold->local->number] = query_node(query, level, fold->local->type);
    }
    query_require(query, level, fold->operands.items[FOLD_FILTER], true);
}

static bool is_read(const Expr *expr)
{
    return expr->kind == EXPR_FIELD || expr->kind == EXPR_VARIABLE;
}

static void require_nodes(RuleQuery *query, GxlLevel *level, GxlNode *a, GxlNode *b, bool same)
{
    const bool can_be_same =
        a->sort == b->sort &&
        (a->sort != SORT_OBJECT || classes_overlap(query->model, a->class, b->class));
    if (a == b || !can_be_same) {
        if (same != (a == b))
            query_fail(query, level);
    } else if (a->sort == SORT_OBJECT) {
        query_edge(query, level, a, same ? LABEL_SAME : LABEL_DISTINCT, b);
    } else {
        query_test(query, level, same ? "eq" : "neq", a, b);
    }
}

/* Both have a value, and it is the same. */
static void require_same(RuleQuery *query, GxlLevel *level, const Expr *a, const Expr *b)
{
    if (is_read(a)) {
        const Place place = query_place(query, level, a);
        require_edge(query, level, place, query_value(query, level, b));
    } else if (is_read(b)) {
        require_same(query, level, b, a);
    } else {
        GxlNode *left = query_value(query, level, a);
        require_nodes(query, level, left, query_value(query, level, b), true);
    }
}

static void require_null(RuleQuery *query, GxlLevel *level, const Expr *expr, bool truth)
{
    if (!query_is_null(query, expr))
        query_value(query, truth ? none_of(query, level) : level, expr);
    else if (!truth)
        query_fail(query, level);
}

static void require_subset(RuleQuery *query, GxlLevel *level, const Expr *inner, const Expr *outer)
{
    GxlLevel *counterexample = none_of(query, level);
    GxlNode *object = query_node(query, counterexample, inner->type);
    query_member(query, counterexample, object, inner);
    query_member(query, none_of(query, counterexample), object, outer);
}

static void require_equal(RuleQuery *query, GxlLevel *level, const Expr *a, const Expr *b,
                          bool truth)
{
    if (query_is_null(query, a) || query_is_null(query, b)) {
        require_null(query, level, query_is_null(query, a) ? b : a, truth);
    } else if (a->type->kind == TYPE_OBJECTS) {
        level = truth ? level : none_of(query, level);
        require_subset(query, level, a, b);
        require_subset(query, level, b, a);
    } else if (a->type->optional && b->type->optional) {
        level = truth ? none_of(query, level) : level;
        require_same(query, none_of(query, level), a, b);
        GxlLevel *both_null = none_of(query, level);
        require_null(query, both_null, a, true);
        require_null(query, both_null, b, true);
    } else if (truth || a->type->optional || b->type->optional) {
        require_same(query, truth ? level : none_of(query, level), a, b);
    } else {
        GxlNode *left = query_value(query, level, a);
        require_nodes(query, level, left, query_value(query, level, b), false);
    }
}

static const Expr *one_of(RuleQuery *query, const Expr *value, const Exprs *choices)
{
    Exprs tests = {0};
    for (size_t i = 0; i < choices->count; i++)
        VEC_PUSH(query->arena, &tests,
                 expr_binary(query->store, OP_EQUAL, value, choices->items[i]));
    return expr_any(query->store, &tests);
}

static const Expr *one_of_values(RuleQuery *query, const Expr *value, const Value *values,
                                 size_t count)
{
    Exprs choices = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(query->arena, &choices, expr_constant(query->store, values[i]));
    return one_of(query, value, &choices);
}

const Expr *query_within(RuleQuery *query, const Expr *value, const Type *type)
{
    Store *store = query->store;
    const Expr *within = expr_truth(store, true);
    if (type->kind == TYPE_LISTED)
        within = one_of_values(query, value, type->values.items, type->values.count);
    else if (type->kind == TYPE_INTEGER)
        within = expr_and(
            store, expr_binary(store, OP_GREATER_EQUAL, value, expr_integer(store, type->lo)),
            expr_binary(store, OP_LESS_EQUAL, value, expr_integer(store, type->hi)));
    if (!value->type->optional && value->type->kind != TYPE_NULL)
        return within;
    const Expr *is_null = expr_binary(store, OP_EQUAL, value, expr_constant(store, NULL_VALUE));
    return type->optional ? expr_or(store, is_null, within)
                          : expr_and(store, expr_not(store, is_null), within);
}

static void require_in(RuleQuery *query, GxlLevel *level, const Expr *value, const Expr *set,
                       bool truth)
{
    if (set->kind == EXPR_TYPE) {
        query_require(query, level, query_within(query, value, set->values_of), truth);
    } else if (expr_applies(set, OP_LIST)) {
        query_require(query, level, one_of(query, value, &set->operands), truth);
    } else if (set->kind == EXPR_CONSTANT && set->value.kind == VALUE_SEQUENCE) {
        const Sequence *list = set->value.sequence;
        query_require(query, level, one_of_values(query, value, list->items, list->count), truth);
    } else {
        level = truth ? level : none_of(query, level);
        if (query_is_null(query, value))
            query_fail(query, level);
        else
            query_member(query, level, query_value(query, level, value), set);
    }
}

static void require_order(RuleQuery *query, GxlLevel *level, const Expr *comparison, bool truth)
{
    static const char *const tests[OP_COUNT][2] = {[OP_LESS] = {"ge", "lt"},
                                                   [OP_LESS_EQUAL] = {"gt", "le"},
                                                   [OP_GREATER] = {"le", "gt"},
                                                   [OP_GREATER_EQUAL] = {"lt", "ge"}};
    GxlNode *left = query_value(query, level, comparison->operands.items[0]);
    query_test(query, level, tests[comparison->op][truth], left,
               query_value(query, level, comparison->operands.items[1]));
}

static void require_operator(RuleQuery *query, GxlLevel *level, const Expr *condition, bool truth)
{
    const Expr *a = expr_without_let(condition->operands.items[0]);
    const Expr *b = expr_without_let(VEC_LAST(&condition->operands));
    switch (condition->op) {
    case OP_NOT: query_require(query, level, a, !truth); break;
    case OP_EQUAL: require_equal(query, level, a, b, truth); break;
    case OP_NOT_EQUAL: require_equal(query, level, a, b, !truth); break;
    case OP_IN: require_in(query, level, a, b, truth); break;
    case OP_ITEM: query_value(query, level, a); break; /* a sequence, which is refused */
    default: require_order(query, level, condition, truth); break;
    }
}

static void require_junction(RuleQuery *query, GxlLevel *level, const Expr *junction, bool truth)
{
    const bool unanimous = junction->kind == EXPR_AND; /* what it is if all operands are that */
    if (truth != unanimous && query_is_plain(query, junction)) {
        require_nodes(query, level, query_value(query, level, junction),
                      query_constant(query, value_bool(truth)), true);
        return;
    }
    level = truth == unanimous ? level : none_of(query, level);
    for (size_t i = 0; i < junction->operands.count; i++)
        query_require(query, level, junction->operands.items[i], unanimous);
}

static void require_quantifier(RuleQuery *query, GxlLevel *level, const Expr *fold, bool truth)
{
    const bool is_any = fold->fold == FOLD_ANY;
    GxlLevel *witness = witness_level(query, level, truth == is_any);
    query_elements(query, witness, fold);
    query_require(query, witness, fold->operands.items[FOLD_ELEMENT], is_any);
}

static void require_branches(RuleQuery *query, GxlLevel *level, const QueryBranches *split,
                             bool truth)
{
    Store *store = query->store;
    const Expr *other = expr_not(store, split->condition);
    query_require(query, level,
                  expr_or(store, expr_and(store, split->condition, split->then),
                          expr_and(store, other, split->otherwise)),
                  truth);
}

void query_require(RuleQuery *query, GxlLevel *level, const Expr *condition, bool truth)
{
    condition = expr_without_let(condition);
    QueryBranches split;
    if (query_split(query, condition, &split)) {
        require_branches(query, level, &split, truth);
        return;
    }
    switch (condition->kind) {
    case EXPR_CONSTANT:
        if (!expr_is_truth(condition, truth))
            query_fail(query, level);
        break;
    case EXPR_OPERATOR: require_operator(query, level, condition, truth); break;
    case EXPR_AND:
    case EXPR_OR: require_junction(query, level, condition, truth); break;
    case EXPR_FOLD: require_quantifier(query, level, condition, truth); break;
    case EXPR_MATCH:
        query_match(query, witness_level(query, level, truth), condition->pattern);
        break;
    case EXPR_IF:
        split =
            (QueryBranches){condition->operands.items[IF_CONDITION],
                            condition->operands.items[IF_THEN], condition->operands.items[IF_ELSE]};
        require_branches(query, level, &split, truth);
        break;
    default: require_same(query, level, condition, expr_truth(query->store, truth)); break;
    }
}
