/* What is tried for each parameter: the samples of its type, else all of a small type, else its
 * boundary values. For those, a walk over the operation finds the constants that the parameter, or
 * a part of it, is compared with. Text and `int` have no ends to start from, so they also get some
 * of the constants that the goals and the invariants speak of. */
#include "frontend/language/operations.h"

#include "frontend/language/typing.h"
#include "frontend/model/sample.h"
#include "frontend/model/walk.h"
#include "frontend/semantics/eval.h"

enum { MOST_BORROWED_CONSTANTS = 3 };

typedef struct {
    ExprVisitor visitor;
    Builder *builder;
    Evaluator *evaluator;
    const Local *param; /* or what stands for it or its parts here; NULL for any text or `int` */
    SampleHints *hints;
    Interner *followed; /* parameters of functions */
} ConstantSearch;

static bool is_endless(const Type *type)
{
    return type->kind == TYPE_STRING ||
           (type->kind == TYPE_INTEGER && type->lo == INT64_MIN && type->hi == INT64_MAX);
}

static bool mentions_a_local(const Expr *expr)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (mentions_a_local(expr_child(expr, i)))
            return true;
    return expr->kind == EXPR_LOCAL;
}

/* `limit - 1` is a constant too, if `limit` is a function. */
static bool constant_value(const ConstantSearch *search, const Expr *expr, Value *value)
{
    return !expr_reads_state(expr) && !mentions_a_local(expr) &&
           eval_expr(search->evaluator, expr, (State){0}, value) && value->kind != VALUE_NULL;
}

static bool is_param(const ConstantSearch *search, const Expr *expr)
{
    expr = expr_without_let(expr);
    if (!search->param)
        return is_endless(expr->type) && expr_reads_state(expr) && !expr_applies(expr, OP_LEN);
    if (expr_applies(expr, OP_MEMBER) || expr_applies(expr, OP_KEY) || expr_applies(expr, OP_GET) ||
        expr_applies(expr, OP_LOWER) || expr_applies(expr, OP_UPPER) ||
        expr_applies(expr, OP_STRIP))
        return is_param(search, expr->operands.items[0]);
    return expr->kind == EXPR_LOCAL && expr->local == search->param;
}

static void note(const ConstantSearch *search, Value value)
{
    VEC_PUSH(search->builder->scratch, &search->hints->constants, value);
}

static void note_constant(const ConstantSearch *search, const Expr *expr, bool is_collection)
{
    Value value;
    expr = expr_without_let(expr);
    if (is_collection && expr->kind == EXPR_TYPE && expr->values_of->kind == TYPE_INTEGER) {
        note(search, value_integer(expr->values_of->lo));
        note(search, value_integer(expr->values_of->hi));
    } else if (is_collection && (expr_applies(expr, OP_LIST) || expr_applies(expr, OP_SET))) {
        for (size_t i = 0; i < expr->operands.count; i++)
            note_constant(search, expr->operands.items[i], false);
    } else if (constant_value(search, expr, &value)) {
        if (!is_collection)
            note(search, value);
        for (size_t i = 0; is_collection && i < value.sequence->count; i++)
            note(search, value.sequence->items[i]);
    }
}

/* For a comparison of len(s) or int(s) with a constant. */
static void note_measure(const ConstantSearch *search, const Expr *measure, const Expr *other)
{
    Builder *builder = search->builder;
    Value value;
    measure = expr_without_let(measure);
    if (!(expr_applies(measure, OP_TEXT_LENGTH) || expr_applies(measure, OP_PARSE_INT)) ||
        !is_param(search, measure->operands.items[0]) || !constant_value(search, other, &value) ||
        value.kind != VALUE_INTEGER)
        return;
    if (measure->op == OP_PARSE_INT)
        note(search, value_symbol(builder->store, value_string(builder->scratch, value)));
    else if (value.integer >= 0 && value.integer < NO_INDEX)
        VEC_PUSH(builder->scratch, &search->hints->lengths, (Index)value.integer);
}

/* Text on which the operator makes a difference. */
static void note_telling_text(const ConstantSearch *search, const Expr *expr)
{
    Store *store = search->builder->store;
    const Expr *const *operands = expr->operands.items;
    Type matching = type_string_default;
    RegexError error;
    switch (expr->op) {
    case OP_LOWER: note(search, value_symbol(store, "A")); break;
    case OP_STRIP: note(search, value_symbol(store, " a")); break;
    case OP_PARSE_INT: note(search, value_symbol(store, "1")); break;
    case OP_MATCHES:
        if (type_set_pattern(store, &matching, operands[1]->value.symbol->text, &error) &&
            matching.examples.count > 0)
            note(search, matching.examples.items[0]);
        break;
    case OP_STARTS_WITH:
    case OP_ENDS_WITH:
    case OP_REPLACE:
    case OP_SPLIT:
    case OP_KEY:
    case OP_GET: note_constant(search, operands[1], false); break;
    default: break;
    }
}

static void search_operator(const ConstantSearch *search, const Expr *expr)
{
    const Expr *const *operands = expr->operands.items;
    if (operator_table[expr->op].form == FORM_COMPARISON) {
        if (is_param(search, operands[0]))
            note_constant(search, operands[1], expr->op == OP_IN);
        if (expr->op == OP_IN ? type_has_part(operands[1]->type, is_endless) &&
                                    (!search->param || is_param(search, operands[1]))
                              : is_param(search, operands[1]))
            note_constant(search, operands[0], false);
        note_measure(search, operands[0], operands[1]);
        note_measure(search, operands[1], operands[0]);
    } else if (expr->operands.count > 0 &&
               (is_param(search, operands[0]) ||
                (!search->param && (expr->op == OP_KEY || expr->op == OP_GET)))) {
        note_telling_text(search, expr);
    }
}

static void search_expr(const ConstantSearch *search, const Expr *expr)
{
    if (!expr)
        return;
    const Expr *const *operands = expr->operands.items;
    ConstantSearch inside = *search;
    if (expr->kind == EXPR_OPERATOR)
        search_operator(search, expr);
    if (expr->kind == EXPR_FOLD && search->param && is_param(search, operands[FOLD_SOURCE])) {
        inside.param = expr->local;
        search_expr(&inside, operands[FOLD_FILTER]);
        search_expr(&inside, operands[FOLD_ELEMENT]);
    }
    for (size_t i = 0; expr->kind == EXPR_FUNCTION && i < expr->operands.count; i++) {
        const Function *function = &search->builder->model->functions.items[expr->index];
        inside.param = function->params.items[i];
        if (is_param(search, operands[i]) &&
            intern_bytes(search->builder->scratch, search->followed, &inside.param->number,
                         sizeof(Index))
                .is_new)
            search_expr(&inside, function->body);
    }
    for (size_t i = 0; i < expr_child_count(expr); i++)
        search_expr(search, expr_child(expr, i));
}

static void visit_expr(ExprVisitor *search, const Expr *expr)
{
    search_expr((const ConstantSearch *)search, expr);
}

static void borrow_constants(ConstantSearch search, const Type *type)
{
    const Model *model = search.builder->model;
    SampleHints *own = search.hints, borrowed = {0};
    search.param = NULL;
    search.hints = &borrowed;
    for (size_t i = 0; i < model->goals.count; i++)
        search_expr(&search, model->goals.items[i].condition);
    for (size_t i = 0; i < model->invariants.count; i++)
        search_expr(&search, model->invariants.items[i].condition);
    for (size_t i = 0, taken = 0; i < borrowed.constants.count && taken < MOST_BORROWED_CONSTANTS;
         i++) {
        const Value value = borrowed.constants.items[i];
        if ((!is_endless(type) || type_contains(type, value)) &&
            value_find(own->constants.items, own->constants.count, value) == NO_INDEX) {
            VEC_PUSH(search.builder->scratch, &own->constants, value);
            taken++;
        }
    }
}

/* The most that a set or a map within the type can hold of keys like the parameter. */
static size_t most_keys(const Type *type, const Type *key)
{
    const bool is_keyed =
        (type->kind == TYPE_SET || type->kind == TYPE_MAP) && type->element->kind == key->kind;
    size_t most = is_keyed ? type->max_length : 0;
    for (size_t i = 0; i < type->members.count + 2; i++) {
        const Type *part = i == 0   ? type->element
                           : i == 1 ? type->mapped
                                    : type->members.items[i - 2].type;
        const size_t inside = part ? most_keys(part, key) : 0;
        most = MAX(inside, most);
    }
    return most;
}

static size_t distinct_values_needed(const Model *model, const Type *key)
{
    enum { MOST_DISTINCT = 8 };
    size_t most = 0;
    for (size_t i = 0; i < model->variables.count + model->fields.count; i++) {
        const Type *type = i < model->variables.count
                               ? model->variables.items[i].type
                               : model->fields.items[i - model->variables.count].type;
        most = most_keys(type, key) > most ? most_keys(type, key) : most;
    }
    return MIN(most, MOST_DISTINCT);
}

static Values boundary_values(Builder *builder, const Operation *operation, const Local *param)
{
    SampleHints hints = {.distinct = distinct_values_needed(builder->model, param->type)};
    Interner followed = {0};
    ConstantSearch search = {{visit_expr}, builder, evaluator_new(builder->scratch, builder->model),
                             param,        &hints,  &followed};
    walk_operation(&search.visitor, builder->model, operation);
    if (type_has_part(param->type, is_endless))
        borrow_constants(search, param->type);
    Values values = type_boundaries(builder->scratch, builder->store, param->type, &hints);
    VEC_DETACH(builder->arena, &values);
    return values;
}

static Values arguments_of(Builder *builder, const Operation *operation, const Local *param)
{
    const Type *type = param->type;
    const uint64_t size = type_size(type);
    if (type->samples.count > 0)
        return type->samples;
    if (size > ARGUMENTS_MAX_WHOLE_TYPE && !type->samples_all)
        return boundary_values(builder, operation, param);
    if (size > ENUMERATION_MAX_VALUES) {
        diag_error(builder->diag, param->position, "'samples: all' gives '%s' more than %d values",
                   param->name, ENUMERATION_MAX_VALUES);
        diag_hint(builder->diag, "list the samples, or narrow the type");
        return (Values){0};
    }
    return type_values(builder->arena, builder->store, type);
}

void arguments_choose(Builder *builder)
{
    for (size_t i = 0; i < builder->params.count; i++) {
        const Parameter *param = &builder->params.items[i];
        if (param->operation != NO_INDEX && type_is_data(param->local->type))
            param->local->arguments = arguments_of(
                builder, &builder->model->operations.items[param->operation], param->local);
    }
    for (size_t i = 0; i < builder->chosen.count; i++) {
        const Parameter *chosen = &builder->chosen.items[i];
        const Operation *operation = chosen->operation == NO_INDEX
                                         ? &(Operation){0}
                                         : &builder->model->operations.items[chosen->operation];
        if (type_is_data(chosen->local->type))
            chosen->local->arguments = arguments_of(builder, operation, chosen->local);
    }
}
