#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/types.h"

static bool declare_input(Builder *builder, const Doc *doc, Variable *variable)
{
    variable->type = &type_bool;
    variable->hidden = true;
    return check_keys(builder, doc, "an input", WORDS("input", "assumes"));
}

static bool declare_observer(Builder *builder, const Doc *doc, Variable *variable)
{
    const bool keys_known = check_keys(builder, doc, "a variable",
                                       WORDS("type", "initial", "params", "hidden", "input"));
    const Doc *type =
        keys_known ? doc_require(builder->diag, doc, "type", "a variable") : doc_get(doc, "type");
    variable->type = data_type_read(builder, type);
    variable->hidden = doc_read_bool(builder->diag, doc_get(doc, "hidden"), false);
    const bool starts_empty =
        !variable->type || variable->type->optional || type_is_collection(variable->type);
    if (keys_known && !starts_empty)
        doc_require(builder->diag, doc, "initial", "a variable");
    return params_read(builder, doc, NO_INDEX, &variable->params) && variable->type;
}

static bool declare_variable(Builder *builder, const DocEntry *entry, Variable *variable)
{
    const Doc *doc = entry->value;
    if (name_find(builder, NAME_FUNCTION, entry->key) != NO_INDEX) {
        diag_error(builder->diag, entry->key_position, "'%s' is already a function", entry->key);
        diag_hint(builder->diag, "rename one of the two");
        return false;
    }
    if (doc->kind != DOC_MAP) {
        diag_error(builder->diag, entry->key_position,
                   "the variable '%s' needs 'type' and 'initial'", entry->key);
        diag_hint(builder->diag, "write %s: {type: %s, initial: ...}", entry->key,
                  doc->kind == DOC_STRING ? doc->string : "...");
        return false;
    }
    variable->is_input = doc_read_bool(builder->diag, doc_get(doc, "input"), false);
    return variable->is_input ? declare_input(builder, doc, variable)
                              : declare_observer(builder, doc, variable);
}

void variables_declare(Builder *builder, const Doc *section)
{
    for (size_t i = 0; i < doc_count(section); i++) {
        const DocEntry *entry = entry_at(section, i);
        Variable variable = {.name = entry->key, .position = entry->key_position};
        if (!declare_variable(builder, entry, &variable)) {
            excuse(builder, entry->key, entry->value);
            continue;
        }
        name_declare(builder, NAME_VARIABLE, entry->key, builder->variables.count);
        VEC_PUSH(builder->scratch, &builder->variables, entry);
        VEC_PUSH(builder->arena, &builder->model->variables, variable);
    }
}

static const Expr *default_initial(Builder *builder, const Variable *variable)
{
    return variable->is_input ? typed_constant(builder, value_bool(false), variable->position)
                              : typed_default(builder, variable->type, variable->position);
}

static bool reads_only_inputs(const Model *model, const Expr *expr)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (!reads_only_inputs(model, expr_child(expr, i)))
            return false;
    if (expr->kind == EXPR_VARIABLE)
        return model->variables.items[expr->index].is_input;
    return expr_child_count(expr) > 0 || expr->kind == EXPR_CONSTANT;
}

static void read_assumptions(Builder *builder, const Doc *listed, Variable *input)
{
    Scope *scope = scope_new(builder, &input->params, (Permissions){0});
    for (size_t i = 0; i < doc_listed_count(listed); i++) {
        const Expr *condition = expression_read(scope, doc_listed(listed, i), &type_bool);
        if (condition && reads_only_inputs(builder->model, condition)) {
            VEC_PUSH(builder->arena, &input->assumptions, condition);
        } else if (condition) {
            diag_error(builder->diag, condition->position, "an assumption may read only inputs");
            diag_hint(builder->diag, "a condition on the state belongs in 'when' or 'requires'");
        }
    }
}

void variables_define(Builder *builder)
{
    for (size_t i = 0; i < builder->variables.count; i++) {
        Variable *variable = &builder->model->variables.items[i];
        const Doc *initial = doc_get(builder->variables.items[i]->value, "initial");
        Scope *scope = scope_new(builder, &variable->params,
                                 (Permissions){.stateless = "an initial value", .bare_text = true});
        variable->initial = initial ? expression_read(scope, initial, variable->type)
                                    : default_initial(builder, variable);
        read_assumptions(builder, doc_get(builder->variables.items[i]->value, "assumes"), variable);
    }
}

/* Whether an index on the left of an assignment is a new name, which stands for every index. */
static bool is_fresh(const Scope *scope, const Syntax *index, const Type *type)
{
    const Builder *builder = scope->builder;
    const char *name = index->token->text;
    if (index->kind != SYNTAX_NAME || scope_find(scope, name) ||
        type_has_symbol(builder, type, name))
        return false;
    const Index variable = name_find(builder, NAME_VARIABLE, name);
    const Index function = name_find(builder, NAME_FUNCTION, name);
    const Locals *derived = derived_params(builder, name);
    return (!derived || derived->count > 0) &&
           (variable == NO_INDEX || builder->model->variables.items[variable].params.count > 0) &&
           (function == NO_INDEX || builder->model->functions.items[function].params.count > 0) &&
           words_find(WORDS("true", "false", "null"), name) == NO_INDEX;
}

static const Expr *read_index(Scope *scope, const Syntax *index, const Type *type,
                              Assignment *assignment)
{
    Builder *builder = scope->builder;
    if (!is_fresh(scope, index, type))
        return check_as(scope, index, type);
    const Local *every = local_new(builder->store, string_copy(builder->arena, index->token->text),
                                   type, index->position);
    scope_bind_local(scope, BINDING_VALUE, every);
    VEC_PUSH(builder->arena, &assignment->every, every);
    return typed_local(builder, every, index->position);
}

static const Syntax *whole_of(const Syntax *target)
{
    const bool is_part =
        target->kind == SYNTAX_FIELD || (target->kind == SYNTAX_OPERATOR && target->op == OP_ITEM);
    return is_part ? whole_of(target->parts.items[0]) : target;
}

/* target: VARIABLE ('(' index (',' index)* ')')? ('[' expression ']' | '.' NAME)* */
static const Syntax *parse_target(Builder *builder, const DocEntry *entry)
{
    const Position at = entry->key_position;
    if (name_find(builder, NAME_VARIABLE, entry->key) != NO_INDEX) {
        const Token name = {TOKEN_NAME, entry->key, entry->key, at};
        const Syntax whole = {SYNTAX_NAME, .token = ARENA_COPY(builder->scratch, Token, &name, 1)};
        return ARENA_COPY(builder->scratch, Syntax, &whole, 1);
    }
    const Syntax *target =
        parse_expression(builder->scratch, key_as_doc(builder, entry), builder->diag);
    const Syntax *whole = target ? whole_of(target) : NULL;
    const bool is_named = whole && (whole->kind == SYNTAX_NAME || whole->kind == SYNTAX_CALL);
    if (!target ||
        (is_named && (target->kind != SYNTAX_FIELD ||
                      name_find(builder, NAME_VARIABLE, whole->token->text) != NO_INDEX)))
        return target;
    if (report_unknown(builder, at, "variable", entry->key))
        diag_hint(builder->diag, "%s",
                  target->kind == SYNTAX_FIELD
                      ? "the fields of objects are changed by 'post'"
                      : "assign to a variable, to name(index), or to a part: m[k], r.field");
    return NULL;
}

static bool read_target(Scope *scope, const Syntax *target, Assignment *assignment)
{
    Builder *builder = scope->builder;
    const Token *name = target->token;
    assignment->variable = name_resolve(builder, NAME_VARIABLE, name->text, name->position);
    if (assignment->variable == NO_INDEX)
        return false;
    const Variable *variable = &builder->model->variables.items[assignment->variable];
    if (variable->is_input) {
        diag_error(builder->diag, name->position, "'%s' is an input, which only a test sets",
                   name->text);
        diag_hint(builder->diag, "to change it, declare it with 'type' and 'initial' instead");
        return false;
    }
    const size_t count = variable->params.count;
    if (!require_arity(builder, name, target->parts.count, count, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Expr *index =
            read_index(scope, target->parts.items[i], variable->params.items[i]->type, assignment);
        if (!index)
            return false;
        VEC_PUSH(builder->arena, &assignment->indices, index);
    }
    return true;
}

/* A misspelt value or parameter would silently assign to every index. */
static void warn_of_unused_index(Builder *builder, const Assignment *assignment)
{
    const Locals *params = &builder->model->variables.items[assignment->variable].params;
    for (size_t i = 0; i < params->count; i++) {
        const Expr *index = assignment->indices.items[i];
        for (size_t e = 0; e < assignment->every.count; e++) {
            const Local *every = assignment->every.items[e];
            if (index->kind != EXPR_LOCAL || index->local != every || every->name[1] == '\0' ||
                string_equal(every->name, params->items[i]->name) ||
                expr_mentions(assignment->value, every))
                continue;
            diag_warning(builder->diag, every->position,
                         "'%s' is a new name, so this assigns to every index", every->name);
            diag_hint(builder->diag, "if that is meant, call it '%s' or '_'",
                      params->items[i]->name);
        }
    }
}

static bool is_assignable(const Expr *place)
{
    return place->kind == EXPR_VARIABLE ||
           (place->kind == EXPR_OPERATOR &&
            (place->op == OP_KEY || place->op == OP_ITEM || place->op == OP_MEMBER) &&
            is_assignable(place->operands.items[0]));
}

static void read_part(Scope *scope, const Syntax *target, const Doc *doc, Assignment *assignment,
                      Assignments *assignments)
{
    Builder *builder = scope->builder;
    const Expr *place = check(scope, target, NULL);
    if (place && !is_assignable(place)) {
        diag_error(builder->diag, target->position,
                   "this is no part of a variable that can be set");
        diag_hint(builder->diag, "only maps, sequences and records have such parts, and a "
                                 "parameter hides a variable of its name");
        return;
    }
    const AssignedPart part = {place, place ? expression_read(scope, doc, place->type) : NULL};
    if (!part.value)
        return;
    VEC_PUSH(builder->arena, &assignment->parts, part);
    assignments_add_part(builder, assignments, assignment);
}

void assignments_read(Scope *scope, const Doc *map, Assignments *assignments)
{
    Builder *builder = scope->builder;
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = entry_at(map, i);
        Scope *indexed = scope_within(scope);
        Assignment assignment = {.position = entry->key_position};
        const Syntax *target = parse_target(builder, entry);
        if (!target || !read_target(indexed, whole_of(target), &assignment))
            continue;
        if (whole_of(target) != target) {
            read_part(indexed, target, entry->value, &assignment, assignments);
            continue;
        }
        assignment.value = expression_read(
            indexed, entry->value, builder->model->variables.items[assignment.variable].type);
        if (!assignment.value)
            continue;
        warn_of_unused_index(builder, &assignment);
        VEC_PUSH(builder->arena, assignments, assignment);
    }
}
