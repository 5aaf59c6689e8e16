/* A walk over the tree, whose depth the reader has bounded, functions included. Operands wait on
 * one stack, which evaluate() cuts back when it returns. Functions' results are remembered. */
#include "frontend/semantics/evaluator.h"

#include "base/attempt.h"
#include "base/index_set.h"
#include "frontend/semantics/drift.h"
#include "frontend/semantics/match.h"

enum { WORK_PER_STEP = 3 };

Evaluator *evaluator_new(Arena *arena, const Model *model)
{
    Evaluator *evaluator = ARENA_NEW(arena, Evaluator);
    evaluator->arena = arena;
    evaluator->model = model;
    VEC_RESERVE(arena, &evaluator->stack, 1);
    evaluator->slots = ARENA_ARRAY(arena, IndexVec, model->classes.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const IndexVec *ancestors = &slot_class(model, slot)->ancestors;
        for (size_t i = 0; i < ancestors->count; i++)
            VEC_PUSH(arena, &evaluator->slots[ancestors->items[i]], slot);
    }
    return evaluator;
}

void eval_bind(Evaluator *evaluator, const Local *local, Value value)
{
    while (evaluator->bindings.count <= local->number)
        VEC_PUSH(evaluator->arena, &evaluator->bindings, NULL_VALUE);
    evaluator->bindings.items[local->number] = value;
}

/* The last `count` values that were pushed. */
static Value *top(const Evaluator *evaluator, size_t count)
{
    return evaluator->stack.items + evaluator->stack.count - count;
}

/* Most operands are leaves, which need none of evaluate()'s bookkeeping. */
static inline bool evaluate_operand(Evaluator *evaluator, const Expr *operand, Value *result)
{
    if (operand->kind == EXPR_LOCAL)
        *result = eval_binding(evaluator, operand->local);
    else if (operand->kind == EXPR_CONSTANT)
        *result = operand->value;
    else
        return evaluate(evaluator, operand, result);
    return true;
}

static bool push_operands(Evaluator *evaluator, const Exprs *operands)
{
    for (size_t i = 0; i < operands->count; i++) {
        Value value;
        if (!evaluate_operand(evaluator, operands->items[i], &value))
            return false;
        eval_push(evaluator, value);
    }
    return true;
}

static bool push_arguments(Evaluator *evaluator, const Exprs *arguments, const Locals *params)
{
    if (!push_operands(evaluator, arguments))
        return false;
    const Value *values = top(evaluator, params->count);
    for (size_t i = 0; i < params->count; i++) {
        if (!type_contains(params->items[i]->type, values[i])) {
            evaluator->fault = (RawFault){.where = arguments->items[i],
                                          .what = params->items[i]->name,
                                          .outside = params->items[i]->type,
                                          .culprit = values[i]};
            return false;
        }
    }
    return true;
}

bool evaluate_cell(Evaluator *evaluator, Index variable, const Exprs *indices, size_t *cell)
{
    const Variable *declared = &evaluator->model->variables.items[variable];
    *cell = declared->first_cell;
    if (indices->count == 0)
        return true;
    const size_t base = evaluator->stack.count;
    const bool ok = push_arguments(evaluator, indices, &declared->params);
    if (ok)
        *cell += cell_ordinal(&declared->params, top(evaluator, indices->count));
    evaluator->stack.count = base;
    return ok;
}

static bool read_variable(Evaluator *evaluator, const Expr *expr, Value *result)
{
    size_t cell;
    if (!evaluate_cell(evaluator, expr->index, &expr->operands, &cell))
        return false;
    if (evaluator->model->variables.items[expr->index].is_input &&
        index_vec_find(&evaluator->inputs_read, expr->index) == NO_INDEX)
        VEC_PUSH(evaluator->arena, &evaluator->inputs_read, expr->index);
    *result = evaluator->state.cells[cell];
    return true;
}

static bool read_field(Evaluator *evaluator, const Expr *expr, Value *result)
{
    Value object;
    if (!evaluate_operand(evaluator, expr->operands.items[0], &object))
        return false;
    if (object.kind != VALUE_OBJECT)
        return eval_fail(evaluator, expr,
                         object.kind == VALUE_STALE ? "a field of a deleted object is read"
                                                    : "a field of null is read");
    const size_t cell = cell_of_field(evaluator->model, (Index)object.integer, expr->index);
    *result = evaluator->state.cells[cell];
    return true;
}

static bool is_active(const Evaluator *evaluator, Index state)
{
    if (evaluator->active)
        return index_set_has(evaluator->active, state);
    const Sequence *active =
        evaluator->state.cells[cell_of_configuration(evaluator->model)].sequence;
    return value_find(active->items, active->count, value_integer(state)) != NO_INDEX;
}

static bool is_live_member(const Evaluator *evaluator, Value object, Index class)
{
    return object.kind == VALUE_OBJECT &&
           index_set_has(&evaluator->slots[class], (Index)object.integer) &&
           slot_is_live(evaluator->model, evaluator->state, (Index)object.integer);
}

static Value live_objects(Evaluator *evaluator, Index class)
{
    const size_t base = evaluator->stack.count;
    const IndexVec *slots = &evaluator->slots[class];
    for (size_t i = 0; i < slots->count; i++)
        if (slot_is_live(evaluator->model, evaluator->state, slots->items[i]))
            eval_push(evaluator, value_object(slots->items[i]));
    return eval_sequence_from(evaluator, base);
}

/* Most of what a search evaluates compares like with like, so that is spared the table. */
static bool compare_plainly(ExprOperator op, const Value pair[2], Value *result)
{
    const ValueKind kind = pair[0].kind;
    if (op < OP_EQUAL || op > OP_GREATER_EQUAL || kind != pair[1].kind ||
        (op > OP_NOT_EQUAL ? kind != VALUE_INTEGER : kind == VALUE_REAL))
        return false;
    const int64_t a = pair[0].integer, b = pair[1].integer;
    *result = value_bool(a == b  ? op == OP_EQUAL || op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL
                         : a < b ? op >= OP_NOT_EQUAL && op <= OP_LESS_EQUAL
                                 : op == OP_NOT_EQUAL || op >= OP_GREATER);
    return true;
}

static bool apply_operator(Evaluator *evaluator, const Expr *expr, Value *result)
{
    const Exprs *operands = &expr->operands;
    if (expr->op == OP_IN && operands->items[1]->kind == EXPR_TYPE) {
        if (!evaluate(evaluator, operands->items[0], result))
            return false;
        *result = value_bool(type_contains(operands->items[1]->values_of, *result));
        return true;
    }
    if (expr->op == OP_IN && operands->items[1]->kind == EXPR_CLASS) {
        if (!evaluate_operand(evaluator, operands->items[0], result))
            return false;
        *result = value_bool(is_live_member(evaluator, *result, operands->items[1]->index));
        return true;
    }
    if (operands->count == 2) {
        Value pair[2];
        return evaluate_operand(evaluator, operands->items[0], &pair[0]) &&
               evaluate_operand(evaluator, operands->items[1], &pair[1]) &&
               (compare_plainly(expr->op, pair, result) ||
                eval_apply(evaluator, expr, expr->op, pair, 2, result));
    }
    return push_operands(evaluator, operands) &&
           eval_apply(evaluator, expr, expr->op, top(evaluator, operands->count), operands->count,
                      result);
}

/* `and` ends at the first false operand, `or` at the first true one. */
static bool evaluate_until(Evaluator *evaluator, const Exprs *operands, bool decisive,
                           Value *result)
{
    bool truth = !decisive;
    for (size_t i = 0; i < operands->count && truth != decisive; i++)
        if (!evaluate_truth(evaluator, operands->items[i], &truth))
            return false;
    *result = value_bool(truth);
    return true;
}

static bool choose(Evaluator *evaluator, const Expr *expr, Value *result)
{
    bool truth;
    return evaluate_truth(evaluator, expr->operands.items[IF_CONDITION], &truth) &&
           evaluate(evaluator, expr->operands.items[truth ? IF_THEN : IF_ELSE], result);
}

static InternKey application_key(Evaluator *evaluator, const Expr *call)
{
    const Value *arguments = top(evaluator, call->operands.count);
    evaluator->key.count = 0;
    VEC_PUSH(evaluator->arena, &evaluator->key, value_key(value_integer(call->index)));
    for (size_t i = 0; i < call->operands.count; i++)
        VEC_PUSH(evaluator->arena, &evaluator->key, value_key(arguments[i]));
    return (InternKey){evaluator->key.items, evaluator->key.count * sizeof(ValueKey)};
}

static bool compute_function(Evaluator *evaluator, const Expr *call, Value *result)
{
    const Function *function = &evaluator->model->functions.items[call->index];
    const Value *arguments = top(evaluator, function->params.count);
    const Expr *body = function->body
                           ? function->body
                           : function->table.items[cell_ordinal(&function->params, arguments)];
    if (!body)
        return eval_fail(evaluator, call, "the table has no entry for these arguments");
    for (size_t i = 0; i < function->params.count; i++)
        eval_bind(evaluator, function->params.items[i], arguments[i]);
    return evaluate(evaluator, body, result);
}

static bool call_function(Evaluator *evaluator, const Expr *call, Value *result)
{
    const Function *function = &evaluator->model->functions.items[call->index];
    if (!push_arguments(evaluator, &call->operands, &function->params))
        return false;
    InternKey key = application_key(evaluator, call);
    const Index known = intern_find_bytes(&evaluator->applications, key.bytes, key.size);
    if (known != NO_INDEX) {
        *result = evaluator->results.items[known];
        return true;
    }
    if (!compute_function(evaluator, call, result))
        return false;
    key = application_key(evaluator, call); /* the body may have made other keys */
    intern_bytes(evaluator->arena, &evaluator->applications, key.bytes, key.size);
    VEC_PUSH(evaluator->arena, &evaluator->results, *result);
    return true;
}

static bool search_pattern(Evaluator *evaluator, const Expr *expr, Value *result)
{
    const size_t base = evaluator->stack.count;
    size_t count;
    if (!match_onto_stack(evaluator, expr->pattern, expr->kind == EXPR_MATCH ? 1 : SIZE_MAX,
                          &count))
        return false;
    *result =
        expr->kind == EXPR_MATCH ? value_bool(count > 0) : eval_sequence_from(evaluator, base);
    return true;
}

static bool fails(Evaluator *evaluator, const Expr *operand)
{
    bool truth;
    return evaluate_truth(evaluator, operand, &truth) && !truth;
}

static bool evaluate_by_kind(Evaluator *evaluator, const Expr *expr, Value *result)
{
    switch (expr->kind) {
    case EXPR_CONSTANT: *result = expr->value; break;
    case EXPR_LOCAL: *result = eval_binding(evaluator, expr->local); break;
    case EXPR_ACTIVE: *result = value_bool(is_active(evaluator, expr->index)); break;
    case EXPR_CLASS: *result = live_objects(evaluator, expr->index); break;
    case EXPR_FAILS: *result = value_bool(fails(evaluator, expr->operands.items[0])); break;
    case EXPR_VARIABLE: return read_variable(evaluator, expr, result);
    case EXPR_FIELD: return read_field(evaluator, expr, result);
    case EXPR_TYPE: return evaluate_type(evaluator, expr, result);
    case EXPR_LET: return evaluate(evaluator, expr->operands.items[0], result);
    case EXPR_FUNCTION: return call_function(evaluator, expr, result);
    case EXPR_OPERATOR: return apply_operator(evaluator, expr, result);
    case EXPR_AND: return evaluate_until(evaluator, &expr->operands, false, result);
    case EXPR_OR: return evaluate_until(evaluator, &expr->operands, true, result);
    case EXPR_IF: return choose(evaluator, expr, result);
    case EXPR_FOLD: return evaluate_fold(evaluator, expr, result);
    case EXPR_MATCH:
    case EXPR_MEMBERS: return search_pattern(evaluator, expr, result);
    }
    return true;
}

bool evaluate(Evaluator *evaluator, const Expr *expr, Value *result)
{
    if (evaluator->drift && drift_takes_over(evaluator->drift))
        return drift_follow(evaluator, expr, result);
    const size_t base = evaluator->stack.count;
    evaluator->steps++;
    const bool ok = evaluate_by_kind(evaluator, expr, result);
    evaluator->stack.count = base;
    return ok;
}

bool evaluate_truth(Evaluator *evaluator, const Expr *expr, bool *truth)
{
    Value value = NULL_VALUE;
    const bool ok = evaluate(evaluator, expr, &value);
    *truth = ok && value_is_true(value);
    return ok;
}

bool eval_expr(Evaluator *evaluator, const Expr *expr, State state, Value *result)
{
    evaluator->state = state;
    return evaluate(evaluator, expr, result);
}

void eval_enforce_limits(Evaluator *evaluator, uint64_t work)
{
    Runtime *runtime = arena_runtime(evaluator->arena);
    if (!attempt_is_overdue(runtime, work))
        return;
    evaluator->active = NULL;
    evaluator->stack.count = evaluator->open_folds = evaluator->steps = 0;
    attempt_abandon(runtime, work);
}

uint64_t eval_take_work(Evaluator *evaluator)
{
    const uint64_t work = WORK_PER_STEP * evaluator->steps;
    evaluator->steps = 0;
    return work;
}

Fault eval_fault(Evaluator *evaluator, Arena *arena)
{
    const RawFault *fault = &evaluator->fault;
    const char *where = expr_string(arena, evaluator->model, fault->where);
    const char *message =
        fault->outside
            ? string_format(arena, "the index '%s' is %s, which is outside %s, the type of '%s'",
                            where, value_string(arena, fault->culprit),
                            type_string(arena, evaluator->model, fault->outside), fault->what)
            : string_format(arena, "%s in '%s'", fault->what, where);
    return (Fault){fault->where->position, message};
}
