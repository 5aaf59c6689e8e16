#include "frontend/export/pddl/limits.h"

bool limits_allow_calls(const Model *model, Diagnostics *diag)
{
    for (size_t i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        if (field_is_ordered(field)) {
            diag_error(diag, field->position,
                       "the orders that '%s' can have are too large to compile", field->name);
            diag_hint(diag, "declare it 'many' if its order does not matter");
            return false;
        }
    }
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        double combinations = 1;
        for (size_t k = 0; k < operation->params.count; k++)
            if (operation->params.items[k]->arguments.count > 0)
                combinations *= (double)operation->params.items[k]->arguments.count;
        if (combinations > CALL_MAX_ARGUMENT_COMBINATIONS) {
            diag_error(diag, operation->position,
                       "'%s' has %.0f combinations of arguments; the limit is %d", operation->name,
                       combinations, CALL_MAX_ARGUMENT_COMBINATIONS);
            diag_hint(diag, "give the types of its parameters a few 'samples'");
            return false;
        }
    }
    return true;
}

PRINTF_LIKE(4, 5)
static void report(Diagnostics *diag, DiagKind severity, const Expr *culprit, const char *format,
                   ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vadd(diag, severity, culprit ? culprit->position : NOWHERE, format, arguments);
    va_end(arguments);
}

static const Expr *nearest_origin(const Node *node)
{
    while (!node->origin && node->operands.count > 0)
        node = node_operand(node, 0);
    return node->origin;
}

static const char *quoted(const System *system, const Expr *expr)
{
    return expr ? string_format(system->arena, "'%s'",
                                expr_string(system->arena, system->model, expr))
                : "a condition";
}

static void report_table(Emitter *emitter, Node *culprit, DiagKind severity, Diagnostics *diag)
{
    const System *system = emitter->system;
    const Expr *origin = nearest_origin(culprit);
    report(diag, severity, origin,
           "%s is too large to compile: the limits are %d values and %d combinations",
           quoted(system, origin), DOMAIN_MAX_VALUES, TABLE_MAX_ROWS);
    while (culprit->kind == NODE_DEFINED || culprit->kind == NODE_EQUAL)
        culprit = node_operand(culprit, 0);
    const Nodes inputs = node_inputs(emitter->logic, culprit);
    StringVec wide = {0};
    for (size_t i = 0; i < inputs.count; i++) {
        const Node *input = inputs.items[i];
        const Domain *domain = domains_of(emitter->domains, inputs.items[i]);
        VEC_PUSH(system->arena, &wide,
                 string_format(system->arena, "%s (%s%s)",
                               input->origin || !input->name ? quoted(system, nearest_origin(input))
                                                             : input->name,
                               domain->too_large ? "at least " : "",
                               string_counted(system->arena, domain->values.count, "value")));
    }
    diag_hint(diag,
              "narrow %s with a smaller type or --range, or with fewer and coarser 'samples' of "
              "what changes it",
              string_join(system->arena, &wide, " or "));
}

static int limit_of_range(const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        return DOMAIN_MAX_VALUES;
    return expr->kind == EXPR_FOLD && expr->fold == FOLD_CLOSURE ? CLOSURE_MAX_SLOTS : UNROLL_MAX;
}

bool limits_were_passed(System *system, Emitter *emitter, DiagKind severity, Diagnostics *diag)
{
    const Node *too_deep = system->logic->too_deep;
    Node *too_large = emitter ? emitter->too_large : NULL;
    if (system->too_large) {
        report(diag, severity, system->too_large,
               "%s ranges over too much to compile: the limit is %d",
               quoted(system, system->too_large), limit_of_range(system->too_large));
        diag_hint(diag, "narrow its type, or lower the 'max' of its classes");
    } else if (too_deep) {
        report(diag, severity, nearest_origin(too_deep),
               "this compiles to a formula more than %d levels deep", NODE_MAX_DEPTH);
        diag_hint(diag, "narrow what its sums range over, or split the operation");
    } else if (too_large) {
        report_table(emitter, too_large, severity, diag);
    } else {
        return false;
    }
    system->too_large = NULL;
    if (emitter)
        emitter->too_large = NULL;
    return true;
}
