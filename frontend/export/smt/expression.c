/* Expressions, kind by kind, as frontend/semantics/eval.c evaluates them. */
#include "base/index_set.h"
#include "frontend/export/smt/domain.h"
#include "frontend/semantics/interpreter.h"

const Symbolic *encode_when(Encoder *encoder, Term guard, const Expr *expr)
{
    if (guard == TERM_FALSE)
        return &symbolic_nothing;
    const Hazards outer = hazards_begin(encoder);
    const Symbolic *value = encode(encoder, expr);
    hazards_end(encoder, outer, guard);
    return value;
}

Term encode_truth_when(Encoder *encoder, Term guard, const Expr *expr)
{
    return symbolic_is_true(encode_when(encoder, guard, expr));
}

static const Symbolic **encode_each(Encoder *encoder, const Exprs *exprs)
{
    const Symbolic **values = ARENA_ARRAY(encoder->arena, const Symbolic *, exprs->count);
    for (size_t i = 0; i < exprs->count; i++)
        values[i] = encode(encoder, exprs->items[i]);
    return values;
}

static const Symbolic **encode_arguments(Encoder *encoder, const Exprs *arguments,
                                         const Locals *params)
{
    const Symbolic **values = encode_each(encoder, arguments);
    for (size_t i = 0; i < params->count; i++) {
        const Fit fit = fit_to_type(encoder, params->items[i]->type, values[i]);
        encoder_fault(encoder, smt_not(encoder->pool, fit.fits));
        values[i] = fit.value;
    }
    return values;
}

/* A narrowed value may be outside its type where it does not matter. */
static bool all_fit(const Locals *params, const Value *arguments)
{
    for (size_t i = 0; i < params->count; i++)
        if (!type_contains(params->items[i]->type, arguments[i]))
            return false;
    return true;
}

typedef struct {
    Tabulation tabulation;
    const Variable *variable;
} Indexing;

static bool compute_cell(const Tabulation *self, Encoder *encoder, const Value *indices,
                         Value *cell)
{
    (void)encoder;
    const Variable *variable = ((const Indexing *)self)->variable;
    if (!all_fit(&variable->params, indices))
        return false;
    *cell =
        value_integer((int64_t)(variable->first_cell + cell_ordinal(&variable->params, indices)));
    return true;
}

Alternatives encode_cell(Encoder *encoder, Index variable, const Exprs *indices)
{
    const Variable *declared = &encoder->model->variables.items[variable];
    const Indexing indexing = {
        {compute_cell, indices->count, encode_arguments(encoder, indices, &declared->params)},
        declared};
    Alternatives cells = {0};
    if (!tabulate(encoder, &indexing.tabulation, LARGE_TABLE, &cells))
        encoder_escape(encoder, TERM_TRUE);
    return cells;
}

static const Symbolic *read_variable(Encoder *encoder, const Expr *expr)
{
    if (expr->operands.count == 0)
        return encoder->state.cells[encoder->model->variables.items[expr->index].first_cell];
    const Alternatives cells = encode_cell(encoder, expr->index, &expr->operands);
    Branches branches = {0};
    for (size_t i = 0; i < cells.count; i++)
        VEC_PUSH(encoder->arena, &branches,
                 (Branch){cells.items[i].when, encoder->state.cells[cells.items[i].value.integer]});
    return symbolic_merge(encoder->pool, &branches);
}

static const Symbolic *field_of(Encoder *encoder, const Symbolic *object, Index field)
{
    const Model *model = encoder->model;
    Branches branches = {0};
    for (size_t i = 0; i < object->alternatives.count; i++) {
        const Alternative *one = &object->alternatives.items[i];
        if (one->value.kind == VALUE_OBJECT)
            VEC_PUSH(
                encoder->arena, &branches,
                (Branch){
                    one->when,
                    encoder->state.cells[cell_of_field(model, (Index)one->value.integer, field)]});
    }
    return symbolic_merge(encoder->pool, &branches);
}

/* Patterns read the same field of the same object for each candidate of the next. */
static const Symbolic *read_field(Encoder *encoder, const Expr *expr)
{
    const Symbolic *object = encode(encoder, expr->operands.items[0]);
    encoder_fault(encoder,
                  smt_not(encoder->pool, symbolic_is_of_kind(encoder->pool, object, VALUE_OBJECT)));
    if (symbolic_is_constant(object) && object->alternatives.items[0].value.kind == VALUE_OBJECT)
        return encoder->state.cells[cell_of_field(
            encoder->model, (Index)object->alternatives.items[0].value.integer, expr->index)];
    const uintptr_t key[] = {(uintptr_t)encoder->state.cells, (uintptr_t)object, expr->index};
    const Interned known = intern_bytes(encoder->arena, &encoder->field_reads, key, sizeof key);
    if (known.is_new)
        VEC_PUSH(encoder->arena, &encoder->field_values, field_of(encoder, object, expr->index));
    return encoder->field_values.items[known.index];
}

static Term encode_active(Encoder *encoder, Index state)
{
    if (encoder->active)
        return index_set_has(encoder->active, state) ? TERM_TRUE : TERM_FALSE;
    const Alternatives *controls =
        &encoder->state.cells[cell_of_configuration(encoder->model)]->alternatives;
    Term is_active = TERM_FALSE;
    size_t count = 0;
    for (size_t i = 0; i < controls->count; i++) {
        const Sequence *active =
            encoder->controls.items[controls->items[i].value.integer]->sequence;
        if (value_find(active->items, active->count, value_integer(state)) == NO_INDEX)
            continue;
        is_active = smt_or(encoder->pool, is_active, controls->items[i].when);
        count++;
    }
    return count == controls->count ? TERM_TRUE : is_active;
}

static const Symbolic *list_type(Encoder *encoder, const Type *type)
{
    if (type_size(type) > LARGE_TABLE)
        return encoder_escape(encoder, TERM_TRUE);
    Collection values = collection_new(VALUE_SEQUENCE);
    for (uint64_t i = 0; i < type_size(type); i++) {
        const Value value = type_value_at(encoder->store, type, i);
        collection_add(encoder->pool, &values,
                       (Entry){TERM_TRUE, symbolic_constant(encoder->pool, value)});
    }
    return symbolic_collection(encoder->pool, &values);
}

typedef struct {
    Tabulation tabulation;
    const Function *function;
} FunctionTable;

static bool compute_function(const Tabulation *self, Encoder *encoder, const Value *arguments,
                             Value *result)
{
    const Function *function = ((const FunctionTable *)self)->function;
    Evaluator *evaluator = encoder->interp->evaluator;
    if (!all_fit(&function->params, arguments))
        return false;
    const Expr *body = function->body
                           ? function->body
                           : function->table.items[cell_ordinal(&function->params, arguments)];
    for (size_t i = 0; i < function->params.count; i++)
        eval_bind(evaluator, function->params.items[i], arguments[i]);
    const bool ok = body && eval_expr(evaluator, body, (State){0}, result);
    budget_spend(encoder->pool->budget, eval_take_work(evaluator));
    return ok;
}

/* NULL if some of the body has no encoding, as reals have not. */
static const Symbolic *inline_function(Encoder *encoder, const Function *function,
                                       const Symbolic *const *arguments)
{
    for (size_t i = 0; i < function->params.count; i++)
        encoder_bind(encoder, function->params.items[i], arguments[i]);
    const Hazards outer = hazards_begin(encoder);
    const Symbolic *result = encode(encoder, function->body);
    const bool is_whole = encoder->hazards.escape == TERM_FALSE;
    hazards_end(encoder, outer, is_whole ? TERM_TRUE : TERM_FALSE);
    return is_whole ? result : NULL;
}

static const Symbolic *call_function(Encoder *encoder, const Expr *call)
{
    const Function *function = &encoder->model->functions.items[call->index];
    const Symbolic **arguments = encode_arguments(encoder, &call->operands, &function->params);
    const FunctionTable table = {{compute_function, function->params.count, arguments}, function};
    bool are_finite = true;
    for (size_t i = 0; i < function->params.count; i++)
        are_finite &= symbolic_is_finite(arguments[i]);
    Alternatives results = {0};
    if (are_finite && tabulate(encoder, &table.tabulation, SMALL_TABLE, &results))
        return symbolic_one_of(encoder->pool, &results);
    const Symbolic *inlined = function->body ? inline_function(encoder, function, arguments) : NULL;
    if (inlined)
        return inlined;
    return tabulate(encoder, &table.tabulation, LARGE_TABLE, &results)
               ? symbolic_one_of(encoder->pool, &results)
               : encoder_escape(encoder, TERM_TRUE);
}

static const Symbolic *apply_operator(Encoder *encoder, const Expr *expr)
{
    const Exprs *operands = &expr->operands;
    if (expr->op == OP_IN && operands->items[1]->kind == EXPR_TYPE) {
        const Symbolic *item = encode(encoder, operands->items[0]);
        return symbolic_truth(encoder->pool,
                              fit_to_type(encoder, operands->items[1]->values_of, item).fits);
    }
    return encode_operator(encoder, expr->op, encode_each(encoder, operands), operands->count);
}

/* `and` ends at the first false operand, `or` at the first true one. */
static const Symbolic *encode_until(Encoder *encoder, const Exprs *operands, bool decisive)
{
    TermPool *pool = encoder->pool;
    Term goes_on = TERM_TRUE;
    for (size_t i = 0; i < operands->count; i++) {
        const Term truth = encode_truth_when(encoder, goes_on, operands->items[i]);
        goes_on = smt_and(pool, goes_on, decisive ? smt_not(pool, truth) : truth);
    }
    return symbolic_truth(pool, decisive ? smt_not(pool, goes_on) : goes_on);
}

static const Symbolic *choose(Encoder *encoder, const Expr *const *operands)
{
    const Term truth = symbolic_is_true(encode(encoder, operands[IF_CONDITION]));
    const Symbolic *then = encode_when(encoder, truth, operands[IF_THEN]);
    const Symbolic *otherwise =
        encode_when(encoder, smt_not(encoder->pool, truth), operands[IF_ELSE]);
    return symbolic_if(encoder->pool, truth, then, otherwise);
}

static const Symbolic *search_pattern(Encoder *encoder, const Expr *expr)
{
    const SymbolicMatches matches =
        encode_matches(encoder, expr->pattern, expr->kind == EXPR_MATCH);
    if (expr->kind == EXPR_MATCH)
        return symbolic_truth(encoder->pool, matches_exist(encoder, &matches));
    Collection members = collection_new(VALUE_SEQUENCE);
    for (size_t i = 0; i < matches.count; i++)
        collection_add(encoder->pool, &members,
                       (Entry){matches.items[i].when, matches.items[i].objects[0]});
    return symbolic_collection(encoder->pool, &members);
}

static const Symbolic *fails(Encoder *encoder, const Expr *operand)
{
    TermPool *pool = encoder->pool;
    const Term outer_fault = encoder->hazards.fault;
    encoder->hazards.fault = TERM_FALSE;
    const Term holds = symbolic_is_true(encode(encoder, operand));
    const Term does_not_fail = smt_or(pool, holds, encoder->hazards.fault);
    encoder->hazards.fault = outer_fault;
    return symbolic_truth(pool, smt_not(pool, does_not_fail));
}

static const Symbolic *objects_of(Encoder *encoder, Index class)
{
    const Collection objects = live_objects(encoder, encoder->state, class);
    return symbolic_collection(encoder->pool, &objects);
}

const Symbolic *encode(Encoder *encoder, const Expr *expr)
{
    if (encoder_gives_up(encoder))
        return &symbolic_nothing;
    switch (expr->kind) {
    case EXPR_CONSTANT: return symbolic_constant(encoder->pool, expr->value);
    case EXPR_LOCAL: return encoder_binding(encoder, expr->local);
    case EXPR_ACTIVE: return symbolic_truth(encoder->pool, encode_active(encoder, expr->index));
    case EXPR_CLASS: return objects_of(encoder, expr->index);
    case EXPR_FAILS: return fails(encoder, expr->operands.items[0]);
    case EXPR_VARIABLE: return read_variable(encoder, expr);
    case EXPR_FIELD: return read_field(encoder, expr);
    case EXPR_TYPE: return list_type(encoder, expr->values_of);
    case EXPR_LET: return encode(encoder, expr->operands.items[0]);
    case EXPR_FUNCTION: return call_function(encoder, expr);
    case EXPR_OPERATOR: return apply_operator(encoder, expr);
    case EXPR_AND: return encode_until(encoder, &expr->operands, false);
    case EXPR_OR: return encode_until(encoder, &expr->operands, true);
    case EXPR_IF: return choose(encoder, expr->operands.items);
    case EXPR_FOLD: return encode_fold(encoder, expr);
    case EXPR_MATCH:
    case EXPR_MEMBERS: return search_pattern(encoder, expr);
    default: return encoder_escape(encoder, TERM_TRUE);
    }
}
