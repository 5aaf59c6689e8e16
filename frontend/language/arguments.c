/* What each parameter ranges over: the samples of its type, else all of a small type, else its
 * boundary values. For those, a walk over the operation finds the constants that the parameter is
 * compared with. */
#include "frontend/language/operations.h"

#include "base/sort.h"
#include "frontend/language/typing.h"
#include "frontend/semantics/eval.h"

typedef struct {
    Builder *builder;
    Evaluator *evaluator;
    const Local *param; /* in a function's body, the parameter that ours was passed as */
    Values *constants;
    Interner *followed; /* parameters of functions */
} Search;

static bool mentions_a_local(const Expr *expr)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (mentions_a_local(expr_child(expr, i)))
            return true;
    return expr->kind == EXPR_LOCAL;
}

/* `limit - 1` is a constant too, if `limit` is a function. */
static bool constant_value(const Search *search, const Expr *expr, Value *value)
{
    return !expr_reads_state(expr) && !mentions_a_local(expr) &&
           eval_expr(search->evaluator, expr, (State){0}, value) && value->kind != VALUE_NULL;
}

static bool is_param(const Search *search, const Expr *expr)
{
    expr = expr_without_let(expr);
    return expr->kind == EXPR_LOCAL && expr->local == search->param;
}

static void note_constant(const Search *search, const Expr *expr, bool is_collection)
{
    Builder *builder = search->builder;
    Value value;
    expr = expr_without_let(expr);
    if (is_collection && expr->kind == EXPR_TYPE && expr->values_of->kind == TYPE_INTEGER) {
        VEC_PUSH(builder->scratch, search->constants, value_integer(expr->values_of->lo));
        VEC_PUSH(builder->scratch, search->constants, value_integer(expr->values_of->hi));
    } else if (is_collection && expr->kind == EXPR_OPERATOR && expr->op == OP_LIST) {
        for (size_t i = 0; i < expr->operands.count; i++)
            note_constant(search, expr->operands.items[i], false);
    } else if (constant_value(search, expr, &value)) {
        if (!is_collection)
            VEC_PUSH(builder->scratch, search->constants, value);
        for (size_t i = 0; is_collection && i < value.sequence->count; i++)
            VEC_PUSH(builder->scratch, search->constants, value.sequence->items[i]);
    }
}

static void search_expr(const Search *search, const Expr *expr)
{
    if (!expr)
        return;
    const Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_OPERATOR && operator_compares(expr->op)) {
        if (is_param(search, operands[0]))
            note_constant(search, operands[1], expr->op == OP_IN);
        if (is_param(search, operands[1]) && expr->op != OP_IN)
            note_constant(search, operands[0], false);
    }
    for (size_t i = 0; expr->kind == EXPR_FUNCTION && i < expr->operands.count; i++) {
        const Function *function = &search->builder->model->functions.items[expr->index];
        Search inside = *search;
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

static void search_assignments(const Search *search, const Assignments *assignments)
{
    for (size_t i = 0; i < assignments->count; i++) {
        const Assignment *assignment = &assignments->items[i];
        for (size_t at = 0; at < assignment->indices.count; at++)
            search_expr(search, assignment->indices.items[at]);
        search_expr(search, assignment->value);
    }
}

static void search_results(const Search *search, const Results *results)
{
    for (size_t i = 0; i < results->count; i++)
        search_expr(search, results->items[i].value);
}

static void search_pattern(const Search *search, const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->clauses.count; i++)
        search_expr(search, pattern->clauses.items[i].condition);
}

static void search_rule(const Search *search, const Rule *rule)
{
    search_pattern(search, &rule->match);
    for (size_t i = 0; i < rule->sets.count; i++)
        search_expr(search, rule->sets.items[i].value);
    for (size_t i = 0; i < rule->unlinks.count; i++)
        search_expr(search, rule->unlinks.items[i].value);
    for (size_t i = 0; i < rule->each.count; i++)
        search_rule(search, &rule->each.items[i]);
}

static void search_block(const Search *search, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        search_assignments(search, &statement->assignments);
        search_expr(search, statement->condition);
        search_block(search, &statement->then);
        search_block(search, &statement->otherwise);
    }
}

static Values compared_constants(Builder *builder, const Operation *operation, const Local *param)
{
    Values constants = {0};
    Interner followed = {0};
    const Search search = {builder, evaluator_new(builder->scratch, builder->model), param,
                           &constants, &followed};
    for (size_t i = 0; i < operation->cases.count; i++) {
        search_rule(&search, &operation->cases.items[i].rule);
        search_assignments(&search, &operation->cases.items[i].ensures);
        search_results(&search, &operation->cases.items[i].returns);
    }
    for (size_t i = 0; i < operation->transitions.count; i++) {
        const Transition *transition =
            &builder->model->transitions.items[operation->transitions.items[i]];
        search_expr(&search, transition->when);
        search_block(&search, &transition->effect);
        search_results(&search, &transition->returns);
    }
    return constants;
}

static void add_with_neighbours(Builder *builder, Value value, Values *values)
{
    if (value.kind == VALUE_REAL && value.real > (double)INT64_MIN &&
        value.real < (double)INT64_MAX)
        value = value_integer((int64_t)value.real);
    VEC_PUSH(builder->scratch, values, value);
    if (value.kind == VALUE_INTEGER && value.integer > INT64_MIN)
        VEC_PUSH(builder->scratch, values, value_integer(value.integer - 1));
    if (value.kind == VALUE_INTEGER && value.integer < INT64_MAX)
        VEC_PUSH(builder->scratch, values, value_integer(value.integer + 1));
}

static Values boundary_values(Builder *builder, const Type *type, const Values *constants);

/* The two lowest and the two highest values. Those of a sequence are its lengths, each filled with
 * the first and with the last of its element's. */
static Values extremes(Builder *builder, const Type *type)
{
    Values values = {0};
    if (type->samples.count > 0)
        return type->samples;
    if (type->kind == TYPE_INTEGER) {
        add_with_neighbours(builder, value_integer(type->lo), &values);
        add_with_neighbours(builder, value_integer(type->hi), &values);
        return values;
    }
    const bool is_sequence = type->kind == TYPE_SEQUENCE;
    const size_t last =
        is_sequence ? type->max_length : (size_t)type_size(type) - 1 - type->optional;
    const size_t places[] = {0, last > 0, last - (last > 0), last};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!is_sequence) {
            VEC_PUSH(builder->scratch, &values, type_value_at(builder->store, type, places[i]));
            continue;
        }
        const Values fillers = boundary_values(builder, type->element, &(Values){0});
        Value *items = ARENA_ARRAY(builder->scratch, Value, places[i]);
        for (size_t side = 0; side < 2; side++) {
            for (size_t at = 0; at < places[i]; at++)
                items[at] = fillers.items[side * (fillers.count - 1)];
            VEC_PUSH(builder->scratch, &values, value_sequence(builder->store, items, places[i]));
        }
    }
    return values;
}

static int compare_values(const void *a, const void *b, const void *unused)
{
    (void)unused;
    return value_compare(*(const Value *)a, *(const Value *)b);
}

static Values boundary_values(Builder *builder, const Type *type, const Values *constants)
{
    Values candidates = {0};
    const Values ends = extremes(builder, type);
    VEC_APPEND(builder->scratch, &candidates, &ends);
    for (size_t i = 0; i < constants->count; i++)
        add_with_neighbours(builder, constants->items[i], &candidates);
    VEC_SORT(builder->scratch, &candidates, compare_values, NULL);
    Values values = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        const Value value = candidates.items[i];
        if (value.kind != VALUE_NULL && type_contains(type, value) &&
            (values.count == 0 || !value_equal(VEC_LAST(&values), value)))
            VEC_PUSH(builder->arena, &values, value);
    }
    if (type->optional)
        VEC_PUSH(builder->arena, &values, NULL_VALUE);
    return values;
}

static Values arguments_of(Builder *builder, const Operation *operation, const Local *param)
{
    const Type *type = param->type;
    const uint64_t size = type_size(type);
    if (type->samples.count > 0)
        return type->samples;
    if (size > ARGUMENTS_MAX_WHOLE_TYPE && !type->samples_all) {
        const Values constants = compared_constants(builder, operation, param);
        return boundary_values(builder, type, &constants);
    }
    Values values = {0};
    if (size > ENUMERATION_MAX_VALUES) {
        diag_error(builder->diag, param->position, "'samples: all' gives '%s' more than %d values",
                   param->name, ENUMERATION_MAX_VALUES);
        diag_hint(builder->diag, "list the samples, or narrow the type");
        return values;
    }
    for (uint64_t i = 0; i < size; i++)
        VEC_PUSH(builder->arena, &values, type_value_at(builder->store, type, i));
    return values;
}

void arguments_choose(Builder *builder)
{
    for (size_t i = 0; i < builder->params.count; i++) {
        const Parameter *param = &builder->params.items[i];
        if (param->operation != NO_INDEX && type_is_data(param->local->type))
            param->local->arguments = arguments_of(
                builder, &builder->model->operations.items[param->operation], param->local);
    }
}
