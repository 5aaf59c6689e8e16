#include "testgen/cover/mutation_operators.h"

#include "testgen/cover/condition.h"

static const Expr *with_operator(Store *store, const Expr *node, ExprOperator op)
{
    Expr shape = *node;
    shape.op = op;
    return expr_new(store, shape, node->operands.items, node->operands.count);
}

/* Whether the types alone say that `low` never exceeds `high`, one of which is a constant. */
static bool never_exceeds(const Expr *low, const Expr *high)
{
    const Expr *read = low->kind == EXPR_CONSTANT ? high : low;
    if (read->type->kind != TYPE_INTEGER ||
        (read->kind != EXPR_VARIABLE && read->kind != EXPR_FIELD && read->kind != EXPR_LOCAL))
        return false;
    return low->kind == EXPR_CONSTANT
               ? low->value.integer <= read->type->lo
               : high->kind == EXPR_CONSTANT && read->type->hi <= high->value.integer;
}

/* Whether another comparison can differ from this one, within the ranges of its sides. */
static bool can_differ(const Expr *comparison, ExprOperator other)
{
    const Expr *left = comparison->operands.items[0];
    const Expr *right = comparison->operands.items[1];
    const bool is_possible[] = {!never_exceeds(right, left), true, !never_exceeds(left, right)};
    for (int sign = -1; sign <= 1; sign++)
        if (is_possible[sign + 1] &&
            comparison_truth(comparison->op, sign) != comparison_truth(other, sign))
            return true;
    return false;
}

static void add_near_comparisons(Store *store, const Expr *node, Exprs *others)
{
    static const ExprOperator near[][2] = {
        [OP_EQUAL] = {OP_LESS_EQUAL, OP_GREATER_EQUAL},
        [OP_NOT_EQUAL] = {OP_LESS, OP_GREATER},
        [OP_LESS] = {OP_LESS_EQUAL, OP_NOT_EQUAL},
        [OP_LESS_EQUAL] = {OP_LESS, OP_EQUAL},
        [OP_GREATER] = {OP_GREATER_EQUAL, OP_NOT_EQUAL},
        [OP_GREATER_EQUAL] = {OP_GREATER, OP_EQUAL},
    };
    for (size_t i = 0; i < COUNT_OF(near[0]); i++)
        if (can_differ(node, near[node->op][i]))
            VEC_PUSH(store->arena, others, with_operator(store, node, near[node->op][i]));
}

static void add_wrong_operators(Store *store, const Expr *node, Exprs *others)
{
    const bool is_arithmetic = type_is_integer(node->type);
    if (node->op == OP_RINDEX || node->op == OP_INDEX)
        VEC_PUSH(store->arena, others,
                 with_operator(store, node, node->op == OP_INDEX ? OP_RINDEX : OP_INDEX));
    if (is_arithmetic && (node->op == OP_ADD || node->op == OP_SUBTRACT))
        VEC_PUSH(store->arena, others,
                 with_operator(store, node, node->op == OP_ADD ? OP_SUBTRACT : OP_ADD));
    if ((node->op == OP_ADD && !is_arithmetic) || node->op == OP_CONCATENATE) {
        const Expr *swapped[] = {node->operands.items[1], node->operands.items[0]};
        VEC_PUSH(store->arena, others, expr_with_children(store, node, swapped));
    }
    const bool chooses = node->op == OP_ADD || node->op == OP_MIN || node->op == OP_MAX;
    const bool adjusts = (node->op >= OP_SUBTRACT && node->op <= OP_MODULO) || node->op == OP_ABS ||
                         node->op == OP_NEGATE || node->op == OP_SLICE || node->op == OP_QUOT ||
                         node->op == OP_REM;
    for (size_t i = 0; i < node->operands.count && (chooses || (adjusts && i == 0)); i++)
        VEC_PUSH(store->arena, others, node->operands.items[i]);
}

/* On sets, bits and text. A change of case or blanks is only forgotten on an argument, whose
 * boundary values are chosen to tell. */
static void add_wrong_data_operators(Store *store, const Expr *node, Exprs *others)
{
    static const struct {
        ExprOperator op;
        size_t kept; /* so many operands may each stand for the whole */
        ExprOperator other;
    } mistakes[] = {
        {OP_UNION, 2, OP_COUNT},          {OP_INTERSECTION, 2, OP_COUNT},
        {OP_DIFFERENCE, 1, OP_COUNT},     {OP_SUBSET, 0, OP_PROPER_SUBSET},
        {OP_PROPER_SUBSET, 0, OP_SUBSET}, {OP_BIT_AND, 1, OP_COUNT},
        {OP_BIT_OR, 2, OP_BIT_XOR},       {OP_BIT_XOR, 1, OP_BIT_OR},
        {OP_SHIFT_LEFT, 1, OP_COUNT},     {OP_SHIFT_RIGHT, 1, OP_COUNT},
        {OP_REVERSED, 1, OP_COUNT},       {OP_CONCATENATE, 2, OP_COUNT},
        {OP_BEFORE, 0, OP_NOT_AFTER},     {OP_NOT_AFTER, 0, OP_BEFORE},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        for (size_t k = 0; mistakes[i].op == node->op && k < mistakes[i].kept; k++)
            VEC_PUSH(store->arena, others, node->operands.items[k]);
        if (mistakes[i].op == node->op && mistakes[i].other != OP_COUNT)
            VEC_PUSH(store->arena, others, with_operator(store, node, mistakes[i].other));
    }
    if ((node->op == OP_LOWER || node->op == OP_UPPER || node->op == OP_STRIP) &&
        node->operands.items[0]->kind == EXPR_LOCAL)
        VEC_PUSH(store->arena, others, node->operands.items[0]);
}

/* A sum goes wrong by ending at its first or greatest term, so that it takes two to tell. */
static const Expr *wrong_fold(Store *store, const Expr *fold)
{
    static const FoldKind wrong[] = {[FOLD_ALL] = FOLD_ANY,
                                     [FOLD_ANY] = FOLD_ALL,
                                     [FOLD_SUM] = FOLD_MAX,
                                     [FOLD_MIN] = FOLD_MAX,
                                     [FOLD_MAX] = FOLD_MIN};
    const Expr *const *operands = fold->operands.items;
    Expr shape = *fold;
    shape.fold = wrong[fold->fold];
    if (fold->fold != FOLD_SUM)
        return expr_new(store, shape, operands, fold->operands.count);
    const Expr *one = expr_integer(store, 1);
    if (operands[FOLD_ELEMENT]->kind == EXPR_CONSTANT ||
        operands[FOLD_ELEMENT]->type->kind == TYPE_BOOL)
        return expr_binary(store, OP_MIN, fold, one);
    const Expr *is_zero = expr_binary(store, OP_EQUAL, fold, expr_integer(store, 0));
    return expr_if(store, is_zero, expr_integer(store, 0),
                   expr_new(store, shape, operands, fold->operands.count));
}

bool is_simple_condition(const Expr *node)
{
    return node->type->kind == TYPE_BOOL && node->kind != EXPR_CONSTANT && node->kind != EXPR_AND &&
           node->kind != EXPR_OR && node->kind != EXPR_LET && !expr_applies(node, OP_NOT);
}

Exprs replacements_in_logic(Store *store, const Expr *node)
{
    Exprs others = {0};
    if (is_simple_condition(node)) {
        VEC_PUSH(store->arena, &others, expr_truth(store, true));
        VEC_PUSH(store->arena, &others, expr_truth(store, false));
    }
    if (compares_integers(node))
        add_near_comparisons(store, node, &others);
    else if (node->kind == EXPR_OPERATOR)
        add_wrong_operators(store, node, &others);
    if (node->kind == EXPR_OPERATOR)
        add_wrong_data_operators(store, node, &others);
    if (node->kind == EXPR_FOLD && node->fold <= FOLD_MAX)
        VEC_PUSH(store->arena, &others, wrong_fold(store, node));
    return others;
}

static bool are_alike(const Type *a, const Type *b)
{
    return a == b ||
           (a->optional == b->optional && ((a->kind == TYPE_BOOL && b->kind == TYPE_BOOL) ||
                                           (type_is_integer(a) && type_is_integer(b))));
}

static void add_look_alikes(const Model *model, const Expr *node, Exprs *others)
{
    Arena *arena = model->store->arena;
    for (Index i = 0; i < model->variables.count; i++) {
        const Variable *other = &model->variables.items[i];
        if (other->params.count == 0 && !other->is_input && are_alike(other->type, node->type) &&
            !(node->kind == EXPR_VARIABLE && node->index == i))
            VEC_PUSH(arena, others, expr_variable(model, i, NULL));
    }
    if (node->kind != EXPR_FIELD)
        return;
    const IndexVec *fields = &model->classes.items[model->fields.items[node->index].owner].fields;
    for (size_t i = 0; i < fields->count; i++)
        if (fields->items[i] != node->index &&
            are_alike(model->fields.items[fields->items[i]].type, node->type))
            VEC_PUSH(arena, others, expr_field(model, node->operands.items[0], fields->items[i]));
}

Exprs replacements_in_data(const Model *model, const Expr *node)
{
    Store *store = model->store;
    Exprs others = {0};
    const bool is_read =
        node->kind == EXPR_LOCAL || node->kind == EXPR_VARIABLE || node->kind == EXPR_FIELD;
    if (is_read && node->type->kind < TYPE_OBJECT)
        add_look_alikes(model, node, &others);
    if (node->type->kind != TYPE_INTEGER || node->type->optional)
        return others;
    if (node->kind != EXPR_CONSTANT)
        VEC_PUSH(store->arena, &others, expr_integer(store, MAX(node->type->lo, 0)));
    if (is_read || node->kind == EXPR_CONSTANT || node->kind == EXPR_LET) {
        VEC_PUSH(store->arena, &others, expr_binary(store, OP_ADD, node, expr_integer(store, 1)));
        VEC_PUSH(store->arena, &others,
                 expr_binary(store, OP_SUBTRACT, node, expr_integer(store, 1)));
    }
    return others;
}
