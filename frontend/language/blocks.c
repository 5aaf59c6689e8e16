#include "frontend/language/machine.h"

#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/operations.h"

Index signal_read(Builder *builder, const Doc *name)
{
    const Index event = name_read(builder, NAME_OPERATION, name);
    if (event == NO_INDEX)
        return NO_INDEX;
    require_no_effects(builder, event);
    if (builder->model->operations.items[event].params.count == 0)
        return event;
    diag_error(builder->diag, name->position,
               "'%s' has parameters, so it cannot be raised or deferred", doc_text(name));
    diag_hint(builder->diag, "keep the data in a variable, and use an event without parameters");
    return NO_INDEX;
}

static void add_assignments(Scope *scope, const Doc *map, Block *block)
{
    if (doc_count(map) == 0)
        return;
    Statement statement = {STATEMENT_ASSIGN, map->position, .event = NO_INDEX};
    assignments_read(scope, map, &statement.assignments);
    VEC_PUSH(scope->builder->arena, block, statement);
}

static bool is_one_statement(Builder *builder, const Doc *doc)
{
    const bool is_if = doc_get(doc, "if") != NULL;
    if (!check_keys(builder, doc, "a statement",
                    is_if ? WORDS("if", "then", "else")
                          : WORDS("set", "raise", "send", "action", "if")))
        return false;
    if (is_if || doc_count(doc) == 1)
        return true;
    diag_error(builder->diag, doc->position, "a statement is one of: set, raise, send, action, if");
    diag_hint(builder->diag, "give each statement an item of its own in the list");
    return false;
}

/* statement: {set: assignments} | {raise: EVENT} | {send: EVENT} | {action: NAME}
 *          | {if: expression, then: block, else: block} */
static void read_statement(Scope *scope, const Doc *doc, Block *block)
{
    Builder *builder = scope->builder;
    if (!is_one_statement(builder, doc))
        return;
    if (doc_get(doc, "set")) {
        add_assignments(scope, read_section(builder, doc, "set"), block);
        return;
    }
    Statement statement = {STATEMENT_IF, doc->position, .event = NO_INDEX};
    if (doc_get(doc, "raise") || doc_get(doc, "send")) {
        statement.kind = STATEMENT_RAISE;
        statement.is_sent = doc_get(doc, "send") != NULL;
        statement.event = signal_read(builder, doc_item(doc, 0));
    } else if (doc_get(doc, "action")) {
        statement.kind = STATEMENT_ACTION;
        statement.action = doc_read_text(builder->diag, doc_get(doc, "action"), "an action");
    } else {
        statement.condition = expression_read(scope, doc_get(doc, "if"), &type_bool);
        block_read(scope, doc_get(doc, "then"), &statement.then);
        block_read(scope, doc_get(doc, "else"), &statement.otherwise);
    }
    VEC_PUSH(builder->arena, block, statement);
}

static bool is_lone_statement(const Builder *builder, const Doc *map)
{
    const char *first = doc_count(map) > 0 ? entry_at(map, 0)->key : "";
    return words_find(WORDS("set", "raise", "send", "action", "if"), first) != NO_INDEX &&
           name_find(builder, NAME_VARIABLE, first) == NO_INDEX;
}

/* block: assignments | statement | [statement, ...] */
void block_read(Scope *scope, const Doc *doc, Block *block)
{
    Builder *builder = scope->builder;
    if (doc_is_blank(doc))
        return;
    if (doc->kind == DOC_LIST) {
        for (size_t i = 0; i < doc_count(doc); i++)
            read_statement(scope, doc_item(doc, i), block);
    } else if (doc->kind != DOC_MAP) {
        diag_error(builder->diag, doc->position, "expected assignments or a list of statements");
        diag_hint(builder->diag,
                  "write {x: x + 1}, or [{set: {x: 0}}, {raise: e}, {action: beep}]");
    } else if (is_lone_statement(builder, doc)) {
        read_statement(scope, doc, block);
    } else {
        add_assignments(scope, doc, block);
    }
}
