#include "frontend/export/groove/vocabulary.h"

#include <inttypes.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* Sums of a hundred such numbers still fit into 32 bits. */
enum { MODEST_INTEGER = 1 << 24 };

static bool is_identifier(const char *name)
{
    return strspn(name, LETTERS) > 0 && name[strspn(name, LETTERS "0123456789_-")] == '\0' &&
           !string_ends_with(name, "-") && !strstr(name, "--");
}

const char *fresh_identifier(Arena *arena, Interner *taken, const char *name)
{
    if (!is_identifier(name))
        name = string_slug(arena, name, '_');
    if (!is_identifier(name))
        name = string_format(arena, "x%s", name);
    return intern_fresh_name(arena, taken, name, "_");
}

GxlSort sort_of_type(const Type *type)
{
    switch (type->kind) {
    case TYPE_BOOL: return SORT_BOOL;
    case TYPE_INTEGER: return SORT_INT;
    case TYPE_LISTED: return type_is_integer(type) ? SORT_INT : SORT_STRING;
    default: return SORT_OBJECT;
    }
}

void vocabulary_refuse(GrooveVocabulary *vocabulary, Position at, const char *what)
{
    diag_error(vocabulary->diag, at, "GROOVE cannot express %s", what);
}

static void note_integer(GrooveVocabulary *vocabulary, int64_t integer)
{
    vocabulary->needs_big_integers |= integer > MODEST_INTEGER || integer < -MODEST_INTEGER;
}

static bool mixes_sorts(const Type *type)
{
    for (size_t i = 1; type->kind == TYPE_LISTED && i < type->values.count; i++)
        if (type->values.items[i].kind != type->values.items[0].kind)
            return true;
    return false;
}

static const char *obstacle_in(const Type *type)
{
    switch (type->kind) {
    case TYPE_SEQUENCE: return type_holds_objects(type) ? "is an ordered link" : "is a sequence";
    case TYPE_REAL: return "is a real number";
    case TYPE_STRING: return "is a string";
    case TYPE_SET: return "is a set of data";
    case TYPE_MAP: return "is a map";
    case TYPE_RECORD: return "is a record";
    default: return mixes_sorts(type) ? "has both names and numbers as values" : NULL;
    }
}

bool vocabulary_accepts(GrooveVocabulary *vocabulary, const Type *type, const char *name,
                        Position at)
{
    if (type->kind == TYPE_INTEGER) {
        note_integer(vocabulary, type->lo);
        note_integer(vocabulary, type->hi);
    }
    const char *obstacle = obstacle_in(type);
    if (obstacle)
        vocabulary_refuse(vocabulary, at,
                          string_format(vocabulary->arena, "'%s', which %s", name, obstacle));
    return !obstacle;
}

bool vocabulary_use_table(GrooveVocabulary *vocabulary, Table *table, const char *name, Position at)
{
    Arena *arena = vocabulary->arena;
    if (!vocabulary_accepts(vocabulary, table->value_type, name, at))
        return false;
    uint64_t room = GROOVE_MAX_VALUES;
    for (size_t i = 0; i < table->params->count; i++) {
        const Local *param = table->params->items[i];
        if (!vocabulary_accepts(vocabulary, param->type, param->name, param->position))
            return false;
        if (param->type->optional) {
            vocabulary_refuse(vocabulary, param->position,
                              string_format(arena, "'%s', an index that may be null", param->name));
            return false;
        }
        room /= type_size(param->type);
    }
    if (room == 0) {
        vocabulary_refuse(
            vocabulary, at,
            string_format(arena, "'%s', a table of more than %d entries", name, GROOVE_MAX_VALUES));
        diag_hint(vocabulary->diag, "narrow the types of its parameters with --range");
    }
    table->is_used = room > 0;
    return table->is_used;
}

const char *vocabulary_domain(GrooveVocabulary *vocabulary, const char *name, GxlSort sort,
                              const Values *values)
{
    Arena *arena = vocabulary->arena;
    GrooveDomain domain = {.sort = sort};
    for (size_t i = 0; i < values->count; i++)
        if (values->items[i].kind != VALUE_NULL)
            VEC_PUSH(arena, &domain.values, values->items[i]);
    const Value all =
        value_sequence(vocabulary->model->store, domain.values.items, domain.values.count);
    const Index key[] = {all.sequence->id, sort};
    const Interned known = intern_bytes(arena, &vocabulary->domain_keys, key, sizeof key);
    if (known.is_new) {
        domain.label = fresh_identifier(arena, &vocabulary->domain_labels, name);
        VEC_PUSH(arena, &vocabulary->domains, domain);
    }
    return vocabulary->domains.items[known.index].label;
}

/* A label is one line, so a control character is spelt out. */
static const char *quoted(Arena *arena, const char *string)
{
    Text text = text_new(arena);
    text_add_char(&text, '"');
    for (; *string; string++) {
        if ((unsigned char)*string < ' ')
            text_format(&text, "\\\\x%02x", (unsigned)*string);
        else
            text_format(&text, "%s%c", *string == '"' || *string == '\\' ? "\\" : "", *string);
    }
    text_add_char(&text, '"');
    return text_string(&text);
}

GxlNode *vocabulary_constant(GrooveVocabulary *vocabulary, GxlGraph *graph, Value value)
{
    if (value.kind == VALUE_SYMBOL)
        return gxl_constant(graph, SORT_STRING, quoted(graph->arena, value.symbol->text));
    if (value.kind == VALUE_BOOL)
        return gxl_constant(graph, SORT_BOOL, value_is_true(value) ? "true" : "false");
    note_integer(vocabulary, value.integer);
    return gxl_constant(graph, SORT_INT, string_format(graph->arena, "%" PRId64, value.integer));
}

static Table indexed_table(Arena *arena, Interner *types, const char *name, const Locals *params,
                           const Type *value_type)
{
    Table table = {fresh_identifier(arena, types, name), params, value_type};
    Interner labels = {0};
    table.value_label = fresh_identifier(arena, &labels, LABEL_VALUE);
    for (size_t i = 0; i < params->count; i++)
        VEC_PUSH(arena, &table.index_labels,
                 fresh_identifier(arena, &labels, params->items[i]->name));
    return table;
}

static void name_classes(GrooveVocabulary *vocabulary, Interner *types)
{
    Arena *arena = vocabulary->arena;
    const Model *model = vocabulary->model;
    vocabulary->class_types = ARENA_ARRAY(arena, const char *, model->classes.count);
    for (size_t i = 0; i < model->classes.count; i++)
        vocabulary->class_types[i] = fresh_identifier(arena, types, model->classes.items[i].name);

    /* Fields of one name share their label, whatever their classes are. */
    Interner names = {0}, labels = {0};
    const char **label_of_name = ARENA_ARRAY(arena, const char *, model->fields.count);
    vocabulary->field_labels = ARENA_ARRAY(arena, const char *, model->fields.count);
    for (size_t i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        const Interned name = intern_string(arena, &names, field->name);
        if (name.is_new)
            label_of_name[name.index] = fresh_identifier(arena, &labels, field->name);
        vocabulary->field_labels[i] = label_of_name[name.index];
        vocabulary_accepts(vocabulary, field->type, field->name, field->position);
    }
}

static void name_variables(GrooveVocabulary *vocabulary, Interner *types)
{
    Arena *arena = vocabulary->arena;
    const Model *model = vocabulary->model;
    Interner labels = {0};
    vocabulary->variables = ARENA_ARRAY(arena, Table, model->variables.count);
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        Table *table = &vocabulary->variables[i];
        if (variable->params.count > 0)
            *table = indexed_table(arena, types, variable->name, &variable->params, variable->type);
        else
            *table = (Table){NULL, &variable->params, variable->type,
                             .value_label = fresh_identifier(arena, &labels, variable->name)};
        vocabulary_use_table(vocabulary, table, variable->name, variable->position);
    }
    vocabulary->stale_labels = ARENA_ARRAY(arena, const char *, model->classes.count);
    for (size_t i = 0; i < model->classes.count; i++)
        if (model->classes.items[i].has_stale)
            vocabulary->stale_labels[i] = fresh_identifier(
                arena, &labels, string_format(arena, "stale-%s", vocabulary->class_types[i]));
}

static void name_functions(GrooveVocabulary *vocabulary, Interner *types)
{
    const Model *model = vocabulary->model;
    vocabulary->functions = ARENA_ARRAY(vocabulary->arena, Table, model->functions.count);
    for (size_t i = 0; i < model->functions.count; i++) {
        const Function *function = &model->functions.items[i];
        vocabulary->functions[i] = indexed_table(vocabulary->arena, types, function->name,
                                                 &function->params, function->type);
    }
}

GrooveVocabulary *vocabulary_new(Arena *arena, const Model *model, Diagnostics *diag)
{
    static const char *const primitive_types[] = {"bool", "int", "real", "string"};
    GrooveVocabulary *vocabulary = ARENA_NEW(arena, GrooveVocabulary);
    *vocabulary = (GrooveVocabulary){arena, model, diag};
    Interner types = {0};
    for (size_t i = 0; i < COUNT_OF(primitive_types); i++)
        intern_string(arena, &types, primitive_types[i]);
    name_classes(vocabulary, &types);
    name_variables(vocabulary, &types);
    name_functions(vocabulary, &types);
    vocabulary->variables_type = fresh_identifier(arena, &types, "Variables");
    vocabulary->domains_type = fresh_identifier(arena, &types, "Values");
    return vocabulary;
}
