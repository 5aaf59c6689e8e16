/* Calls: of the model's variables and functions, which come first, and of the built-in ones. */
#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/typing.h"

typedef enum {
    GIVES_INTEGER,
    GIVES_LIKE_OPERANDS, /* a real if one of them is */
    GIVES_REAL,
} NumberResult;

static const struct {
    ExprOperator op;
    size_t least, most;
    NumberResult result;
} numeric[] = {
    {OP_QUOT, 2, 2, GIVES_INTEGER},
    {OP_REM, 2, 2, GIVES_INTEGER},
    {OP_INT, 1, 1, GIVES_INTEGER},
    {OP_ROUND, 1, 1, GIVES_INTEGER},
    {OP_MIN, 2, SIZE_MAX, GIVES_LIKE_OPERANDS},
    {OP_MAX, 2, SIZE_MAX, GIVES_LIKE_OPERANDS},
    {OP_ABS, 1, 1, GIVES_LIKE_OPERANDS},
    {OP_SQRT, 1, 1, GIVES_REAL},
    {OP_HYPOT, 2, 2, GIVES_REAL},
    {OP_SIN, 1, 1, GIVES_REAL},
    {OP_COS, 1, 1, GIVES_REAL},
    {OP_ATAN, 1, 1, GIVES_REAL},
    {OP_ATAN2, 2, 2, GIVES_REAL},
    {OP_DEGREES, 1, 1, GIVES_REAL},
    {OP_RADIANS, 1, 1, GIVES_REAL},
};

static const Expr *check_numeric(Scope *scope, const Syntax *call, size_t row)
{
    Builder *builder = scope->builder;
    const ExprOperator op = numeric[row].op;
    const NumberResult result = numeric[row].result;
    if (!require_arity(builder, call->token, call->parts.count, numeric[row].least,
                       numeric[row].most))
        return NULL;
    if (result == GIVES_REAL && !require_reals(scope, call->token->text, call->token->position))
        return NULL;
    Exprs operands = {0};
    bool is_real = result == GIVES_REAL;
    for (size_t i = 0; i < call->parts.count; i++) {
        const Expr *operand = check(scope, call->parts.items[i], &type_any_integer);
        if (operand && op == OP_INT && operand->type->kind == TYPE_BOOL)
            operand = typed_one_if(builder, operand);
        operand = op == OP_QUOT || op == OP_REM ? require_fit(builder, operand, &type_any_integer)
                                                : require_number(builder, operand);
        is_real |= operand && operand->type->kind == TYPE_REAL && result == GIVES_LIKE_OPERANDS;
        VEC_PUSH(builder->scratch, &operands, operand);
    }
    return typed_operator(builder, op, is_real ? &type_real : &type_any_integer, call->position,
                          operands.items, operands.count);
}

static const Expr *check_length(Scope *scope, const Syntax *call)
{
    Builder *builder = scope->builder;
    if (!require_arity(builder, call->token, call->parts.count, 1, 1))
        return NULL;
    if (call->parts.items[0]->kind == SYNTAX_FOR)
        return check_count(scope, call->parts.items[0]);
    const Type *hint = type_sequence(builder, &type_null, 0);
    const Expr *operand = require_collection(builder, check(scope, call->parts.items[0], hint));
    if (!operand)
        return NULL;
    const Type *type = operand->type->kind == TYPE_SEQUENCE
                           ? type_range(builder->arena, 0, (int64_t)operand->type->max_length)
                           : &type_any_integer;
    return typed_operator(builder, OP_LEN, type, call->position, &operand, 1);
}

static const Expr *check_search(Scope *scope, const Syntax *call, ExprOperator op)
{
    Builder *builder = scope->builder;
    if (!require_arity(builder, call->token, call->parts.count, 2, 2))
        return NULL;
    const Expr *sequence = require_sequence(builder, check(scope, call->parts.items[0], NULL));
    if (!sequence)
        return NULL;
    const Type *element = sequence->type->element;
    const Expr *operands[] = {
        sequence,
        require_comparable(builder, check(scope, call->parts.items[1], element), element)};
    return typed_operator(builder, op, &type_any_integer, call->position, operands, 2);
}

static const Expr *check_application(Scope *scope, const Syntax *call, const Locals *params,
                                     Expr shape)
{
    Builder *builder = scope->builder;
    if (!require_arity(builder, call->token, call->parts.count, params->count, params->count))
        return NULL;
    Exprs operands = {0};
    for (size_t i = 0; i < params->count; i++)
        VEC_PUSH(builder->scratch, &operands,
                 check_as(scope, call->parts.items[i], params->items[i]->type));
    return shape.type ? typed_new(builder, shape, operands.items, operands.count) : NULL;
}

static const Expr *check_variable(Scope *scope, const Syntax *call, Index index)
{
    const Variable *variable = &scope->builder->model->variables.items[index];
    if (!require_state(scope, variable->name, call->position))
        return NULL;
    return check_application(scope, call, &variable->params,
                             (Expr){EXPR_VARIABLE, call->position, variable->type, .index = index});
}

static const Expr *check_function(Scope *scope, const Syntax *call, Index index)
{
    const Type *type = function_type(scope->builder, index, call->position);
    return check_application(scope, call, &scope->builder->model->functions.items[index].params,
                             (Expr){EXPR_FUNCTION, call->position, type, .index = index});
}

static StringVec built_in_names(Arena *arena)
{
    StringVec names = {0};
    for (FoldKind fold = FOLD_ALL; fold <= FOLD_SUM; fold++)
        VEC_PUSH(arena, &names, fold_spelling(fold));
    for (ExprOperator op = OP_QUOT; op < OP_COUNT; op++)
        VEC_PUSH(arena, &names, operator_spelling(op));
    VEC_PUSH(arena, &names, "range");
    return names;
}

static const Expr *refuse_call(Scope *scope, const Token *name)
{
    Builder *builder = scope->builder;
    if (name_is_known(scope, name->text)) {
        diag_error(builder->diag, name->position, "'%s' takes no arguments", name->text);
        diag_hint(builder->diag, "only functions and variables with 'params' do");
    } else if (report_unknown(builder, name->position, "function", name->text)) {
        StringVec candidates = {0};
        names_collect(builder, NAME_FUNCTION, &candidates);
        names_collect(builder, NAME_VARIABLE, &candidates);
        const StringVec built_in = built_in_names(builder->scratch);
        VEC_APPEND(builder->scratch, &candidates, &built_in);
        diag_suggest(builder->diag, name->text, candidates.items, candidates.count);
    }
    return NULL;
}

static const Expr *check_built_in(Scope *scope, const Syntax *call, const Type *hint)
{
    const char *name = call->token->text;
    for (FoldKind fold = FOLD_ALL; fold <= FOLD_MAX; fold++)
        if (string_equal(name, fold_spelling(fold)) && (fold <= FOLD_SUM || call->parts.count == 1))
            return check_fold(scope, fold, call);
    for (size_t row = 0; row < COUNT_OF(numeric); row++)
        if (string_equal(name, operator_spelling(numeric[row].op)))
            return check_numeric(scope, call, row);
    for (ExprOperator op = OP_INDEX; op <= OP_RINDEX; op++)
        if (string_equal(name, operator_spelling(op)))
            return check_search(scope, call, op);
    if (string_equal(name, operator_spelling(OP_LEN)))
        return check_length(scope, call);
    if (string_equal(name, operator_spelling(OP_LIST)))
        return check_list(scope, call, hint);
    return string_equal(name, "range") ? check_range(scope, call) : refuse_call(scope, call->token);
}

/* Whether the call means the declaration with these parameters, and not a built-in function of the
 * same name: a variable called `max` does not hide max(a, b). */
static bool means_declared(const Builder *builder, const Syntax *call, const Locals *params)
{
    if (params->count == call->parts.count)
        return true;
    const StringVec built_in = built_in_names(builder->scratch);
    return string_vec_find(&built_in, call->token->text) == NO_INDEX;
}

const Expr *check_call(Scope *scope, const Syntax *syntax, const Type *hint)
{
    const Builder *builder = scope->builder;
    const Model *model = builder->model;
    const Index variable = name_find(builder, NAME_VARIABLE, syntax->token->text);
    if (variable != NO_INDEX &&
        means_declared(builder, syntax, &model->variables.items[variable].params))
        return check_variable(scope, syntax, variable);
    const Index function = name_find(builder, NAME_FUNCTION, syntax->token->text);
    if (function != NO_INDEX &&
        means_declared(builder, syntax, &model->functions.items[function].params))
        return check_function(scope, syntax, function);
    return check_built_in(scope, syntax, hint);
}
