/* The order in which a description is read: first all that is declared, then all expressions. */
#include "frontend/language/language.h"

#include "base/files.h"
#include "base/sort.h"
#include "frontend/language/check.h"
#include "frontend/language/classes.h"
#include "frontend/language/data.h"
#include "frontend/language/machine.h"
#include "frontend/language/open.h"
#include "frontend/language/operations.h"
#include "frontend/language/requests.h"
#include "frontend/language/rule.h"
#include "frontend/language/types.h"
#include "frontend/model/layout.h"

static void read_heading(Builder *builder, const Doc *doc)
{
    Diagnostics *diag = builder->diag;
    check_keys(builder, doc, "a model",
               WORDS("model", "types", "functions", "derived", "variables", "classes", "objects",
                     "operations", "machine", "invariants", "goals", "otherwise", "format",
                     "other-events", "http"));
    const Doc *name = doc_get(doc, "model");
    const Source *source = builder->model->source;
    const char *text = doc_read_text(diag, name, "the model's name");
    builder->model->name = text ? text : source ? path_stem(builder->arena, source->path) : "model";
    const Doc *format = doc_get(doc, "format");
    if (format && !(doc_text(format) && string_equal(doc_text(format), "1"))) {
        diag_error(diag, format->position, "this version reads only 'format: 1'");
        diag_hint(diag, "use a newer version, or remove the key");
    }
}

static void check_unambiguous(Builder *builder, const char *what, const char *name, Position at)
{
    const bool is_value = name_find(builder, NAME_VALUE, name) != NO_INDEX;
    if (!is_value && name_find(builder, NAME_STATE, name) == NO_INDEX)
        return;
    diag_error(builder->diag, at, "the %s '%s' is spelled like %s", what, name,
               is_value ? "a value of an enumeration" : "a state");
    diag_hint(builder->diag, "rename one of the two, since an expression could mean either");
}

static void check_names(Builder *builder)
{
    for (size_t i = 0; i < builder->model->variables.count; i++) {
        const Variable *variable = &builder->model->variables.items[i];
        check_unambiguous(builder, "variable", variable->name, variable->position);
    }
    for (size_t i = 0; i < builder->derived.count; i++) {
        const DocEntry *entry = builder->derived.items[i].entry;
        if (builder->names->derived.items[i].params.count == 0)
            check_unambiguous(builder, "derived value", entry->key, entry->key_position);
    }
    for (size_t i = 0; i < builder->params.count; i++) {
        const Local *param = builder->params.items[i].local;
        check_unambiguous(builder, "parameter", param->name, param->position);
    }
}

/* condition: expression | [expression, ...] | pattern */
static const Expr *read_condition(Builder *builder, const DocEntry *entry)
{
    Scope *scope = scope_new(builder, NULL, (Permissions){0});
    if (entry->value->kind == DOC_MAP) {
        Aliasing aliasing = {0};
        const Expr *match = match_read(scope, entry, &aliasing);
        aliasing_check(builder, &aliasing);
        return match;
    }
    if (entry->value->kind != DOC_LIST)
        return expression_read(scope, entry->value, &type_bool);
    Exprs all = {0};
    for (size_t i = 0; i < doc_count(entry->value); i++)
        VEC_PUSH(builder->scratch, &all,
                 expression_read(scope, doc_item(entry->value, i), &type_bool));
    return typed_new(builder, (Expr){EXPR_AND, entry->value->position, &type_bool}, all.items,
                     all.count);
}

static void read_conditions(Builder *builder, const Doc *section, NamedConditions *conditions)
{
    for (size_t i = 0; i < doc_count(section); i++) {
        const DocEntry *entry = entry_at(section, i);
        const NamedCondition named = {entry->key, entry->key_position,
                                      read_condition(builder, entry)};
        VEC_PUSH(builder->arena, conditions, named);
    }
}

static void read_model(Builder *builder, const Doc *doc)
{
    read_heading(builder, doc);
    classes_name(builder, read_section(builder, doc, "classes"));
    types_declare(builder, read_section(builder, doc, "types"));
    classes_declare(builder);
    functions_declare(builder, read_section(builder, doc, "functions"));
    variables_declare(builder, read_section(builder, doc, "variables"));
    derived_declare(builder, read_section(builder, doc, "derived"));
    operations_declare(builder, read_section(builder, doc, "operations"),
                       otherwise_read(builder, doc, OTHERWISE_REFUSE));
    const StateDocs states = states_declare(builder, read_section(builder, doc, "machine"));
    check_names(builder);
    builder->model->other_event = name_read(builder, NAME_OPERATION, doc_get(doc, "other-events"));

    functions_define(builder);
    variables_define(builder);
    objects_read(builder, read_section(builder, doc, "objects"));
    classes_bound(builder);
    derived_define(builder);
    operations_define(builder);
    states_define(builder, &states);
    transitions_read(builder, &states);
    operations_settle_events(builder);
    http_section_read(builder, read_section(builder, doc, "http"));
    read_conditions(builder, read_section(builder, doc, "invariants"), &builder->model->invariants);
    read_conditions(builder, read_section(builder, doc, "goals"), &builder->model->goals);
    own_steps_settle(builder);
}

static int compare_places(const void *a, const void *b, const void *unused)
{
    (void)unused;
    return position_compare(((const Diagnostic *)a)->position, ((const Diagnostic *)b)->position);
}

const Model *model_build(Arena *arena, const Source *source, const Doc *description,
                         Diagnostics *diag)
{
    if (description->kind != DOC_MAP || doc_count(description) == 0) {
        diag_error(diag, description->position, "this is not a model in a format that is known");
        diag_hint(diag, "a YAML model starts with 'model: NAME'; 'prestate init' writes one");
        return NULL;
    }
    const size_t errors_before = diag->error_count;
    const size_t messages_before = diag->list.count;
    Names *names = ARENA_NEW(arena, Names);
    Model *model = ARENA_NEW(arena, Model);
    *model = (Model){
        .source = source, .description = description, .names = names, .store = store_new(arena)};
    model->now = model->wait = NO_INDEX;
    model->named_slots = ARENA_NEW(arena, IndexVec);
    Builder builder = {arena, arena_new(arena), model->store, model, names, diag};
    read_model(&builder, description);
    if (diag->error_count == errors_before && model_lay_out(model, diag)) {
        initial_objects_settle(&builder);
        initial_state_check(&builder);
        arguments_choose(&builder);
    }
    if (diag->list.count > messages_before)
        sort_stable(builder.scratch, diag->list.items + messages_before,
                    diag->list.count - messages_before, sizeof(Diagnostic), compare_places, NULL);
    arena_destroy(builder.scratch);
    return diag->error_count == errors_before ? model : NULL;
}

const Expr *model_read_expression(const Model *model, const Source *text, const Type *expected,
                                  Diagnostics *diag)
{
    Model view = *model; /* reading an expression declares nothing */
    Names names = *model->names;
    Arena *arena = model->store->arena;
    Builder builder = {arena, arena_new(arena),   model->store, &view, &names,
                       diag,  .is_finished = true};
    Doc *doc = doc_at(doc_string(builder.scratch, text->text), (Position){text, 1, 1});
    doc->written = text->text;
    const Expr *expr = expression_read(scope_new(&builder, NULL, (Permissions){0}), doc, expected);
    initial_objects_settle(&builder);
    arena_destroy(builder.scratch);
    return expr;
}
