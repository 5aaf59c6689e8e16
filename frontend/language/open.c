#include "frontend/language/open.h"

#include "frontend/language/check.h"
#include "frontend/language/lexer.h"
#include "frontend/language/types.h"
#include "frontend/language/typing.h"

enum { DEFAULT_WITHIN = 1000 };

void note_openness(Builder *builder, const char *words, Position at)
{
    if (!model_is_open(builder->model))
        builder->model->openness = (Usage){words, at};
}

/* Choices. */

static void declare_choice(Scope *scope, const DocEntry *entry, Index operation, Choices *choices)
{
    Builder *builder = scope->builder;
    const Type *type = type_read(builder, entry->value);
    if (type && !type_is_data(type) && type->kind != TYPE_OBJECT) {
        diag_error(builder->diag, entry->value->position, "the system chooses data, or one object");
        diag_hint(builder->diag, "write a type of data, or the name of a class alone");
        type = NULL;
    }
    if (!type || !scope_check_fresh(scope, entry->key, entry->key_position)) {
        excuse(builder, entry->key, NULL);
        return;
    }
    Local *name = local_new(builder->store, entry->key, type, entry->key_position);
    scope_bind_local(scope, type->kind == TYPE_OBJECT ? BINDING_OBJECT : BINDING_VALUE, name)
        ->may_be_any = true;
    VEC_PUSH(builder->arena, &choices->names, name);
    VEC_PUSH(builder->scratch, &builder->chosen, (Parameter){name, operation});
    note_openness(builder, "'chooses'", entry->key_position);
}

void choices_declare(Scope *scope, Body body, Index operation, Choices *choices)
{
    for (size_t p = 0; p < body.count; p++) {
        const Doc *chooses = read_section(scope->builder, body.parts[p], "chooses");
        for (size_t i = 0; i < doc_count(chooses); i++)
            declare_choice(scope, entry_at(chooses, i), operation, choices);
    }
}

static bool is_local(const Expr *expr, const Local *local)
{
    expr = expr_without_let(expr);
    return expr->kind == EXPR_LOCAL && expr->local == local;
}

/* A collection that has the value of the local whenever the condition holds, and that can be
 * evaluated without the `unbound`; or NULL. */
static const Expr *source_in(Builder *builder, const Expr *condition, const Local *local,
                             const Locals *unbound)
{
    condition = expr_without_let(condition);
    const Expr *const *operands = condition->operands.items;
    for (size_t i = 0; condition->kind == EXPR_AND && i < condition->operands.count; i++) {
        const Expr *source = source_in(builder, operands[i], local, unbound);
        if (source)
            return source;
    }
    if (condition->kind != EXPR_OPERATOR || (condition->op != OP_EQUAL && condition->op != OP_IN))
        return NULL;
    const Expr *other = is_local(operands[0], local)                                ? operands[1]
                        : condition->op == OP_EQUAL && is_local(operands[1], local) ? operands[0]
                                                                                    : NULL;
    if (!other || expr_mentions_any(other, unbound) || expr_without_let(other)->kind == EXPR_TYPE)
        return NULL;
    const Expr single = {EXPR_OPERATOR, other->position, other->type, .op = OP_LIST};
    return condition->op == OP_IN ? other : expr_new(builder->store, single, &other, 1);
}

/* What is still unbound when the one at that place gets its value. */
static Locals unbound_at(Builder *builder, const Locals *names, size_t at, const Pattern *match)
{
    Locals unbound = {0};
    for (size_t i = at; i < names->count; i++)
        VEC_PUSH(builder->scratch, &unbound, names->items[i]);
    if (match)
        VEC_APPEND(builder->scratch, &unbound, &match->objects);
    return unbound;
}

static void refuse_early_use(Builder *builder, const Pattern *match, const Locals *names)
{
    for (size_t i = 0; i < match->clauses.count; i++) {
        const Expr *condition = match->clauses.items[i].condition;
        if (expr_mentions_any(condition, names)) {
            diag_error(builder->diag, condition->position,
                       "this is decided before the system chooses");
            diag_hint(builder->diag, "a condition on what it chooses belongs in 'where'");
        }
    }
}

void choices_define(Scope *scope, Body body, const Pattern *match, Choices *choices)
{
    Builder *builder = scope->builder;
    bool is_declared = false;
    for (size_t p = 0; p < body.count; p++) {
        const Doc *where = doc_get(body.parts[p], "where");
        is_declared |= !doc_is_blank(doc_get(body.parts[p], "chooses"));
        check_filled(builder, body.parts[p], WORDS("where"));
        if (where && !is_declared) {
            diag_error(builder->diag, where->position, "'where' goes with 'chooses'");
            diag_hint(builder->diag, "other conditions belong in '%s'",
                      match ? "requires" : "when");
        }
        for (size_t i = 0; is_declared && i < doc_listed_count(where); i++) {
            const Expr *condition = expression_read(scope, doc_listed(where, i), &type_bool);
            if (condition)
                choices->where = choices->where
                                     ? expr_and(builder->store, choices->where, condition)
                                     : condition;
        }
    }
    if (match)
        refuse_early_use(builder, match, &choices->names);
    for (size_t i = 0; choices->where && i < builder->chosen.count; i++) {
        Local *name = builder->chosen.items[i].local;
        for (size_t at = 0; at < choices->names.count; at++) {
            if (choices->names.items[at] != name)
                continue;
            const Locals unbound = unbound_at(builder, &choices->names, at, match);
            const Expr *source = source_in(builder, choices->where, name, &unbound);
            if (source)
                VEC_PUSH(builder->arena, &name->sources, source);
        }
    }
}

/* The system's own steps. */

static bool duration_from_text(const char *text, int64_t *duration)
{
    return text && integer_from_word(text, duration) && *duration >= 0 && *duration <= TIME_LONGEST;
}

static void refuse_keys(Builder *builder, const Doc *doc, const char *const *keys, const char *why,
                        const char *hint)
{
    for (; *keys; keys++) {
        if (doc_get(doc, *keys)) {
            diag_error(builder->diag, doc_get(doc, *keys)->position, "'%s' %s", *keys, why);
            diag_hint(builder->diag, "%s", hint);
        }
    }
}

static void refuse_answers(Builder *builder, const Doc *body)
{
    refuse_keys(builder, body, WORDS("returns", "error"), "needs a caller, and this has none",
                "an output says what it has to say in its 'params'");
    for (const char *const *key = WORDS("cases", "outcomes"); *key; key++)
        for (size_t i = 0; i < doc_count(doc_get(body, *key)); i++)
            refuse_answers(builder, doc_item(doc_get(body, *key), i));
}

/* within: DURATION | never */
static int64_t read_within(Builder *builder, const Doc *within)
{
    int64_t duration = DEFAULT_WITHIN;
    if (doc_text(within) && string_equal(doc_text(within), "never"))
        return TIME_NEVER;
    if (within && !duration_from_text(doc_text(within), &duration)) {
        diag_error(builder->diag, within->position, "'within' takes a duration, or 'never'");
        diag_hint(builder->diag, "for example: 500ms, 30s, 2min, 1h");
    }
    return duration;
}

void actor_read(Builder *builder, const Doc *doc, Operation *operation)
{
    const Doc *by = doc_get(doc, "by");
    if (!by || doc_read_choice(builder->diag, by, "'by'", WORDS("test", "system"), 1) == 0) {
        refuse_keys(builder, doc, WORDS("hidden", "within"), "is for a step of the system's own",
                    "add 'by: system'");
        return;
    }
    refuse_keys(builder, doc, WORDS("internal", "otherwise"), "does not go with 'by: system'",
                "remove it: such a step is never called");
    refuse_answers(builder, doc);
    operation->by =
        doc_read_bool(builder->diag, doc_get(doc, "hidden"), false) ? BY_STEALTH : BY_SYSTEM;
    operation->otherwise = OTHERWISE_UNDEFINED;
    operation->latest = read_within(builder, doc_get(doc, "within"));
    note_openness(builder, "'by: system'", by->position);
}

/* One that the model does not declare, and that has no effects. */
static Index add_built_in(Builder *builder, Operation operation)
{
    Model *model = builder->model;
    while (name_find(builder, NAME_OPERATION, operation.name) != NO_INDEX)
        operation.name = string_format(builder->arena, "%s'", operation.name);
    operation.otherwise = OTHERWISE_UNDEFINED;
    operation.is_internal = true;
    VEC_PUSH(builder->arena, &operation.cases, (Case){.position = operation.position, .cost = 1});
    VEC_PUSH(builder->arena, &model->operations, operation);
    return (Index)model->operations.count - 1;
}

/* after: DURATION | DURATION '..' DURATION */
static bool read_window(Builder *builder, const Doc *after, Operation *timer)
{
    const char *text = doc_text(after);
    if (duration_from_text(text, &timer->earliest)) {
        timer->latest = timer->earliest;
        return true;
    }
    if (text && range_from_text(builder->scratch, text, &timer->earliest, &timer->latest) &&
        timer->earliest >= 0 && timer->earliest <= timer->latest && timer->latest <= TIME_LONGEST)
        return true;
    diag_error(builder->diag, after->position, "'after' takes a duration, or a window of two");
    diag_hint(builder->diag, "for example: 500ms, 2min, 3s..9s");
    return false;
}

Index timer_read(Builder *builder, const Doc *transition, Index source)
{
    const Model *model = builder->model;
    const Doc *after = doc_get(transition, "after");
    refuse_keys(builder, transition, WORDS("event", "done"), "does not go with 'after'",
                "write a transition for each");
    refuse_keys(builder, transition, WORDS("returns"), "needs a caller, and this has none",
                "to report something, enable an operation with 'by: system'");
    Operation timer = {.position = after->position, .by = BY_TIMER, .source = source};
    if (!read_window(builder, after, &timer))
        return NO_INDEX;
    note_openness(builder, "'after'", after->position);
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *other = &model->operations.items[i];
        if (other->by == BY_TIMER && other->source == source && other->earliest == timer.earliest &&
            other->latest == timer.latest)
            return i;
    }
    timer.name = string_format(builder->arena, "after %s in %s", doc_text(after),
                               model->states.items[source].name);
    return add_built_in(builder, timer);
}

const Expr *check_now(Scope *scope, Position at)
{
    Builder *builder = scope->builder;
    Model *model = builder->model;
    if (!require_state(scope, "now", at))
        return NULL;
    if (model->now == NO_INDEX && builder->is_finished) {
        diag_error(builder->diag, at, "this model does not keep the time");
        diag_hint(builder->diag, "write the condition under its 'goals'");
        return NULL;
    }
    if (model->now == NO_INDEX) {
        model->now = (Index)model->variables.count;
        const Variable now = {"now", at, .type = &type_any_integer, expr_integer(builder->store, 0),
                              .hidden = true};
        VEC_PUSH(builder->arena, &model->variables, now);
        note_openness(builder, "'now'", at);
    }
    return typed_new(builder, (Expr){EXPR_VARIABLE, at, &type_any_integer, .index = model->now},
                     NULL, 0);
}

/* The parameter has sources only if each case gives it one. */
static void find_sources(Builder *builder, const Operation *operation, Local *param)
{
    size_t at = 0;
    while (operation->params.items[at] != param)
        at++;
    for (size_t i = 0; i < operation->cases.count; i++) {
        const Pattern *match = &operation->cases.items[i].rule.match;
        const Locals unbound = unbound_at(builder, &operation->params, at, match);
        const Expr *source = NULL;
        for (size_t k = 0; !source && k < match->clauses.count; k++)
            source = source_in(builder, match->clauses.items[k].condition, param, &unbound);
        if (!source) {
            param->sources.count = 0;
            return;
        }
        VEC_PUSH(builder->arena, &param->sources, source);
    }
}

void own_steps_settle(Builder *builder)
{
    Model *model = builder->model;
    for (Index i = 0; i < model->operations.count; i++)
        if (model->operations.items[i].by != BY_TEST)
            VEC_PUSH(builder->arena, &model->own_steps, i);
    for (size_t i = 0; i < builder->params.count; i++) {
        const Parameter *param = &builder->params.items[i];
        if (param->operation != NO_INDEX && model->operations.items[param->operation].by != BY_TEST)
            find_sources(builder, &model->operations.items[param->operation], param->local);
    }
    if (model->own_steps.count == 0 && model->now == NO_INDEX)
        return;
    Operation wait = {"wait", model->openness.position};
    VEC_PUSH(builder->arena, &wait.params,
             local_new(builder->store, "ms", type_range(builder->arena, 0, TIME_LONGEST),
                       wait.position));
    model->wait = add_built_in(builder, wait);
}
