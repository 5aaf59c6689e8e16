/* What an operation says beside `cases` is read again for each case, ahead of the case's own. */
#include "frontend/language/operations.h"

#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/open.h"
#include "frontend/language/requests.h"
#include "frontend/language/rule.h"
#include "frontend/language/types.h"
#include "frontend/language/typing.h"

#define CASE_KEYS                                                                                  \
    "pre", "requires", "forbid", "post", "unlink", "delete", "each", "ensures", "returns", "let",  \
        "error", "cost", "same", "exists", "tags", "chooses", "where"

Otherwise otherwise_read(Builder *builder, const Doc *map, Otherwise fallback)
{
    return (Otherwise)doc_read_choice(builder->diag, doc_get(map, "otherwise"), "'otherwise'",
                                      WORDS("refuse", "ignore", "undefined"), fallback);
}

void operations_declare(Builder *builder, const Doc *section, Otherwise otherwise)
{
    for (size_t i = 0; i < doc_count(section); i++) {
        const DocEntry *entry = entry_at(section, i);
        const Doc *doc = entry->value;
        check_keys(builder, doc, "an operation",
                   WORDS("params", CASE_KEYS, "cases", "outcomes", "otherwise", "internal", "by",
                         "hidden", "within", "request"));
        Operation operation = {
            .name = entry->key,
            .position = entry->key_position,
            .otherwise = otherwise_read(builder, doc, otherwise),
            .is_internal = doc_read_bool(builder->diag, doc_get(doc, "internal"), false),
        };
        actor_read(builder, doc, &operation);
        params_read(builder, doc, (Index)i, &operation.params);
        name_declare(builder, NAME_OPERATION, entry->key, i);
        VEC_PUSH(builder->scratch, &builder->operations, entry);
        VEC_PUSH(builder->arena, &builder->model->operations, operation);
    }
}

static void add_result(Scope *scope, const char *name, const Doc *doc, Results *results)
{
    Builder *builder = scope->builder;
    const Expr *value = expression_read(scope, doc, NULL);
    if (value && value->type->kind == TYPE_REAL)
        value = require_fit(builder, value, &type_any_integer);
    if (value)
        VEC_PUSH(builder->arena, results, (Result){name, value});
}

/* returns: expression | {NAME: expression, ...} */
Results results_read(Scope *scope, const Doc *returns)
{
    Results results = {0};
    if (!returns)
        return results;
    Scope *returning = scope_within(scope);
    returning->may.created_objects = true;
    returning->may.mappings = true;
    if (returns->kind != DOC_MAP)
        add_result(returning, NULL, returns, &results);
    for (size_t i = 0; returns->kind == DOC_MAP && i < doc_count(returns); i++)
        add_result(returning, entry_at(returns, i)->key, doc_item(returns, i), &results);
    return results;
}

/* That of the innermost part that has one. */
static const Doc *body_get(Body body, const char *key)
{
    const Doc *found = NULL;
    while (!found && body.count > 0)
        found = doc_get(body.parts[--body.count], key);
    return found;
}

/* error: CODE | [CODE, ...] */
static void read_codes(Builder *builder, const Doc *error, Case *taken)
{
    taken->codes = doc_read_texts(builder->diag, error, "an error code");
    VEC_DETACH(builder->arena, &taken->codes);
    if (error && doc_listed_count(error) == 0) {
        diag_error(builder->diag, error->position, "expected an error code, or a list of them");
        diag_hint(builder->diag, "name one, or remove 'error'");
    }
    taken->error = taken->codes.count > 0 ? taken->codes.items[0] : NULL;
    if (error && taken->codes.count > 1 && !builder->model->code_list.words)
        builder->model->code_list = (Usage){"a list for 'error'", error->position};
}

static void add_case(Builder *builder, Operation *operation, Body body, Case taken,
                     Aliasing *aliasing)
{
    Diagnostics *diag = builder->diag;
    Scope *scope = scope_new(builder, &operation->params, (Permissions){0});
    taken.rule.position = taken.position;
    choices_declare(scope, body, (Index)(operation - builder->model->operations.items),
                    &taken.choices);
    rule_read(scope, body, aliasing, &taken.rule);
    choices_define(scope, body, &taken.rule.match, &taken.choices);
    for (size_t p = 0; p < body.count; p++) {
        assignments_read(scope, read_section(builder, body.parts[p], "ensures"), &taken.ensures);
        const StringVec tags = doc_read_texts(diag, doc_get(body.parts[p], "tags"), "a tag");
        VEC_APPEND(builder->arena, &taken.tags, &tags);
    }
    taken.returns = results_read(scope, body_get(body, "returns"));
    read_codes(builder, body_get(body, "error"), &taken);
    taken.cost = doc_read_integer(diag, body_get(body, "cost"), 0, OPERATION_MAX_COST, 1);
    VEC_PUSH(builder->arena, &operation->cases, taken);
}

/* The body as one case, or a case for each of its outcomes. */
static void add_outcomes(Builder *builder, Operation *operation, Body body, Case whole,
                         Aliasing *aliasing)
{
    const Doc *written = body_get(body, "outcomes");
    const Doc *outcomes = read_map(builder, written, "'outcomes'");
    if (doc_count(outcomes) == 0)
        add_case(builder, operation, body, whole, aliasing);
    else
        note_openness(builder, "'outcomes'", written->position);
    for (size_t i = 0; i < doc_count(outcomes); i++) {
        const DocEntry *entry = entry_at(outcomes, i);
        check_keys(builder, entry->value, "an outcome", WORDS(CASE_KEYS));
        Body longer = body;
        longer.parts[longer.count++] = entry->value;
        const char *name = whole.name
                               ? string_format(builder->arena, "%s/%s", whole.name, entry->key)
                               : entry->key;
        add_case(builder, operation, longer,
                 (Case){name, entry->key_position, .is_alternative = i > 0}, aliasing);
    }
}

static void define_operation(Builder *builder, Operation *operation, const Doc *doc)
{
    operation->request = request_read(builder, doc_get(doc, "request"), &operation->params);
    Aliasing aliasing = {0};
    const Doc *cases = read_section(builder, doc, "cases");
    if (doc_count(cases) == 0)
        add_outcomes(builder, operation, body_of(doc), (Case){.position = operation->position},
                     &aliasing);
    for (size_t i = 0; i < doc_count(cases); i++) {
        const DocEntry *entry = entry_at(cases, i);
        check_keys(builder, entry->value, "a case", WORDS(CASE_KEYS, "outcomes"));
        add_outcomes(builder, operation, (Body){{doc, entry->value}, 2},
                     (Case){entry->key, entry->key_position}, &aliasing);
    }
    aliasing_check(builder, &aliasing);
}

void operations_define(Builder *builder)
{
    for (size_t i = 0; i < builder->operations.count; i++)
        define_operation(builder, &builder->model->operations.items[i],
                         builder->operations.items[i]->value);
}

void require_no_effects(Builder *builder, Index operation)
{
    const char *const *effects = WORDS("post", "unlink", "delete", "each", "ensures", "cases",
                                       "error", "outcomes", "chooses");
    const DocEntry *declaration = builder->operations.items[operation];
    const Doc *doc = declaration->value;
    for (size_t i = 0; doc->kind == DOC_MAP && i < doc_count(doc); i++) {
        const DocEntry *entry = entry_at(doc, i);
        if (words_find(effects, entry->key) == NO_INDEX)
            continue;
        diag_error(builder->diag, entry->key_position,
                   "'%s' is an event of the machine, so it cannot have '%s'", declaration->key,
                   entry->key);
        diag_hint(builder->diag, "say what happens in the transitions that it triggers");
    }
}

static void hand_on_results(Builder *builder, const Operation *event)
{
    Case *only = &event->cases.items[0];
    if (only->returns.count > 0 && only->rule.match.objects.count > 0) {
        diag_error(builder->diag, only->returns.items[0].value->position,
                   "the result of an event cannot depend on the objects of 'pre'");
        diag_hint(builder->diag, "give the transitions a 'returns' of their own");
    }
    for (size_t i = 0; i < event->transitions.count; i++) {
        Transition *transition = &builder->model->transitions.items[event->transitions.items[i]];
        if (transition->returns.count == 0 && !transition->defers)
            transition->returns = only->returns;
    }
    only->returns = (Results){0};
}

void operations_settle_events(Builder *builder)
{
    for (Index i = 0; i < builder->operations.count; i++) {
        const Operation *operation = &builder->model->operations.items[i];
        if (operation->transitions.count == 0)
            continue;
        require_no_effects(builder, i);
        hand_on_results(builder, operation);
    }
}
