/* Calls: of the model's variables and functions, which come first, and of the built-in ones. */
#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/typing.h"

static const Expr *check_range_call(Scope *scope, const Syntax *call, const Type *hint)
{
    (void)hint;
    return check_range(scope, call);
}

/* What the table of operators cannot describe. */
static const struct {
    const char *name;
    CallChecker *check;
} special_calls[] = {
    {"list", check_list},        {"set", check_set},       {"map", check_map},
    {"record", check_record},    {"sorted", check_sorted}, {"closure", check_closure},
    {"range", check_range_call},
};

bool check_arguments(Scope *scope, const Syntax *call, const Locals *params, Exprs *arguments)
{
    Builder *builder = scope->builder;
    if (!require_arity(builder, call->token, call->parts.count, params->count, params->count))
        return false;
    bool pass = true;
    for (size_t i = 0; i < params->count; i++) {
        const Expr *argument = check_as(scope, call->parts.items[i], params->items[i]->type);
        VEC_PUSH(builder->scratch, arguments, argument);
        pass &= argument != NULL;
    }
    return pass;
}

static const Expr *check_application(Scope *scope, const Syntax *call, const Locals *params,
                                     Expr shape)
{
    Exprs operands = {0};
    return check_arguments(scope, call, params, &operands) && shape.type
               ? typed_new(scope->builder, shape, operands.items, operands.count)
               : NULL;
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
    operator_names_collect(arena, &names);
    for (size_t i = 0; i < COUNT_OF(special_calls); i++)
        string_vec_add_once(arena, &names, special_calls[i].name);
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
        names_collect(builder, NAME_DERIVED, &candidates);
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
    for (size_t i = 0; i < COUNT_OF(special_calls); i++)
        if (string_equal(name, special_calls[i].name))
            return special_calls[i].check(scope, call, hint);
    if (string_equal(name, "len") && call->parts.count == 1 &&
        call->parts.items[0]->kind == SYNTAX_FOR)
        return check_count(scope, call->parts.items[0]);
    const OperatorUse use = {name, call->token, call->position, call->parts.items,
                             call->parts.count};
    return is_plain_name(name) && operator_is_spelt(&use) ? check_by_table(scope, &use, hint)
                                                          : refuse_call(scope, call->token);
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
    const Locals *params = derived_params(builder, syntax->token->text);
    if (params && means_declared(builder, syntax, params))
        return check_derived(scope, syntax, name_find(builder, NAME_DERIVED, syntax->token->text));
    return check_built_in(scope, syntax, hint);
}
