#include "frontend/language/types.h"

#include "frontend/language/lexer.h"
#include "frontend/language/typing.h"

#include <string.h>

enum { SEQUENCE_MAX_LENGTH = 10000, STRING_MAX_LENGTH = 1000000, SCALE_MAX = 9 };

#define SCALE_LIMIT INT64_C(1000000000000000) /* so many digits survive the reals of JSON */

static Type *type_copy(Builder *builder, const Type *type, Position at)
{
    if (!type)
        return NULL;
    Type *copy = ARENA_COPY(builder->arena, Type, type, 1);
    copy->position = at;
    return copy;
}

static bool bound_from_text(const char *text, int64_t *bound)
{
    if (integer_from_text(text, bound) || integer_from_word(text, bound))
        return true;
    return *text == '-' && integer_from_word(text + 1, bound) &&
           !__builtin_mul_overflow(*bound, -1, bound);
}

bool range_from_text(Arena *scratch, const char *text, int64_t *lo, int64_t *hi)
{
    const char *dots = strstr(text, "..");
    if (!dots)
        return false;
    const char *first = string_slice(scratch, text, (size_t)(dots - text));
    return bound_from_text(string_trim(scratch, first), lo) &&
           bound_from_text(string_trim(scratch, dots + 2), hi);
}

bool type_has_symbol(const Builder *builder, const Type *type, const char *text)
{
    return type && type->kind == TYPE_LISTED && name_find(builder, NAME_VALUE, text) != NO_INDEX &&
           type_contains(type, value_symbol(builder->store, text));
}

/* range: INTEGER '..' INTEGER */
static const Type *read_range(Builder *builder, const char *text, Position at)
{
    Type range = {.kind = TYPE_INTEGER};
    if (!range_from_text(builder->scratch, text, &range.lo, &range.hi)) {
        diag_error(builder->diag, at, "'%s' is not a range", text);
        diag_hint(builder->diag, "write two integers, such as 0..10");
        return NULL;
    }
    if (range.lo > range.hi) {
        diag_error(builder->diag, at, "the range %s is empty", text);
        diag_hint(builder->diag, "write the lower bound first");
        return NULL;
    }
    return type_copy(builder, &range, at);
}

/* listed: [NAME or INTEGER, ...] */
static const Type *read_listed(Builder *builder, const Doc *list, bool is_text)
{
    Type type = {.kind = TYPE_LISTED};
    Interner seen = {0};
    for (size_t i = 0; i < doc_count(list); i++) {
        const Doc *item = doc_item(list, i);
        const char *text = doc_read_text(builder->diag, item, "a value of a type");
        int64_t number = 0;
        if (!text)
            continue;
        if (!intern_string(builder->scratch, &seen, text).is_new) {
            diag_error(builder->diag, item->position, "the value '%s' is listed twice", text);
            diag_hint(builder->diag, "remove one");
        } else if (!is_text && integer_from_text(text, &number)) {
            VEC_PUSH(builder->arena, &type.values, value_integer(number));
        } else {
            name_declare(builder, NAME_VALUE, text, 0);
            VEC_PUSH(builder->arena, &type.values, value_symbol(builder->store, text));
        }
    }
    if (doc_count(list) == 0) {
        diag_error(builder->diag, list->position, "a type needs at least one value");
        diag_hint(builder->diag, "list them, as in [red, green]");
    }
    if (type.values.count == 0)
        return NULL;
    VEC_PUSH(builder->arena, &builder->names->enumerations,
             type_copy(builder, &type, list->position));
    return VEC_LAST(&builder->names->enumerations);
}

/* After `optional`, YAML has left a list unsplit. */
static const Type *read_listed_text(Builder *builder, const char *text, Position at)
{
    const char *inside = string_slice(builder->scratch, text + 1, strlen(text) - 2);
    const StringVec parts = string_split(builder->scratch, inside, ',');
    Doc *list = doc_at(doc_list(builder->scratch), at);
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        const size_t length = strlen(part);
        if (length >= 2 && strchr("'\"", part[0]) && part[length - 1] == part[0])
            part = string_slice(builder->scratch, part + 1, length - 2);
        if (length > 0)
            doc_push(list, doc_at(doc_string(builder->scratch, part), at));
    }
    return read_listed(builder, list, false);
}

static const Type *named_type(Builder *builder, Index index, Position needed_at)
{
    Pending *pending = &builder->types.items[index];
    if (definition_begin(builder, pending, needed_at)) {
        const DocEntry *entry = pending->entry;
        Type *type = type_copy(builder, data_type_read(builder, entry->value), entry->key_position);
        if (type)
            type->name = entry->key;
        else
            excuse(builder, NULL, entry->value);
        builder->model->types.items[index] = type;
        definition_end(builder, pending);
    }
    return builder->model->types.items[index];
}

static void report_unknown_type(Builder *builder, const char *name, Position at)
{
    if (!report_unknown(builder, at, "type", name))
        return;
    StringVec candidates = {0};
    names_collect(builder, NAME_TYPE, &candidates);
    names_collect(builder, NAME_CLASS, &candidates);
    VEC_PUSH(builder->scratch, &candidates, "bool");
    VEC_PUSH(builder->scratch, &candidates, "int");
    VEC_PUSH(builder->scratch, &candidates, "string");
    const char *lower = string_lower(builder->scratch, name);
    if (words_find(WORDS("int", "integer", "long", "number", "real", "float"), lower) != NO_INDEX)
        diag_hint(builder->diag, "numbers are integers: int, a range such as 0..100, or {range: "
                                 "0..9999, scale: 2} for decimals");
    else if (words_find(WORDS("str", "string", "text"), lower) != NO_INDEX)
        diag_hint(builder->diag, "write string, or list the values, such as [alice, bob]");
    else
        diag_suggest(builder->diag, string_equal(lower, "boolean") ? "bool" : name,
                     candidates.items, candidates.count);
}

static const Type *made_optional(Builder *builder, const Type *type, Position at)
{
    if (!type || type->optional)
        return type;
    if (!type_is_data(type) && type->kind != TYPE_OBJECT) {
        diag_error(builder->diag, at, "%s cannot be optional", type_phrase(builder, type));
        diag_hint(builder->diag, "remove 'optional'");
        return NULL;
    }
    Type *copy = type_copy(builder, type, at);
    copy->optional = true;
    if (type->samples.count > 0) {
        copy->samples = (Values){0};
        VEC_APPEND(builder->arena, &copy->samples, &type->samples);
        VEC_PUSH(builder->arena, &copy->samples, NULL_VALUE);
    }
    return copy;
}

/* Passes the word and the spaces after it, if the text starts so. */
static bool take_word(const char **text, Position *at, bool verbatim, const char *word)
{
    const size_t length = strlen(word);
    if (!string_starts_with(*text, word) || (*text)[length] != ' ')
        return false;
    const size_t passed = length + strspn(*text + length, " ");
    *text += passed;
    at->column += verbatim ? (uint32_t)passed : 0;
    return true;
}

const Type *type_ordered(const Builder *builder, Index class)
{
    const size_t max = builder->model->classes.items[class].max;
    return type_sequence(builder, type_of_class(builder->arena, TYPE_OBJECT, class),
                         max > 0 ? max : 1);
}

/* simple: TYPE | 'bool' | 'int' | 'string' | range | listed | ('many' | 'ordered' | 'stale')? CLASS
 */
static const Type *read_simple(Builder *builder, const char *text, Position at, bool verbatim)
{
    const Index named = name_find(builder, NAME_TYPE, text);
    if (named != NO_INDEX)
        return named_type(builder, named, at);
    if (string_equal(text, "bool"))
        return &type_bool;
    if (name_find(builder, NAME_CLASS, text) != NO_INDEX)
        return type_of_class(builder->arena, TYPE_OBJECT, name_find(builder, NAME_CLASS, text));
    if (string_equal(text, "int"))
        return &type_any_integer;
    if (string_equal(text, "string"))
        return &type_string_default;
    if (take_word(&text, &at, verbatim, "ordered")) {
        const Index class = name_resolve(builder, NAME_CLASS, text, at);
        return class == NO_INDEX ? NULL : type_ordered(builder, class);
    }
    const bool is_many = take_word(&text, &at, verbatim, "many");
    if (is_many || take_word(&text, &at, verbatim, "stale")) {
        const Index class = name_resolve(builder, NAME_CLASS, text, at);
        const TypeKind kind = is_many ? TYPE_OBJECTS : TYPE_STALE;
        return class == NO_INDEX ? NULL : type_of_class(builder->arena, kind, class);
    }
    if (text[0] == '[' && string_ends_with(text, "]"))
        return read_listed_text(builder, text, at);
    if (strstr(text, "..") || (text[0] >= '0' && text[0] <= '9'))
        return read_range(builder, text, at);
    report_unknown_type(builder, text, at);
    return NULL;
}

/* written: 'optional'? simple */
static const Type *read_written(Builder *builder, const Doc *doc)
{
    const char *text = doc_text(doc);
    Position at = doc->position;
    const bool is_optional = name_find(builder, NAME_TYPE, text) == NO_INDEX &&
                             take_word(&text, &at, doc->verbatim, "optional");
    const Type *type = read_simple(builder, text, at, doc->verbatim);
    return is_optional ? made_optional(builder, type, doc->position) : type;
}

static const Type *refuse_form(Builder *builder, const Doc *map)
{
    diag_error(builder->diag, map->position, "this is not a type");
    diag_hint(builder->diag,
              "write {range: 0..9, samples: [0, 9]}, {seq: T, max: 3}, {set: T}, "
              "{map: [K, V]}, {record: {a: T}}, {string: REGEX}, {optional: T} or [a, b]");
    return NULL;
}

/* -1 after an error. */
static int64_t read_max(Builder *builder, const Doc *map, int64_t most, int64_t fallback)
{
    const Doc *max = doc_get(map, "max");
    return max ? doc_read_integer(builder->diag, max, 0, most, -1) : fallback;
}

/* collection: {seq: type} | {set: type} | {map: [type, type]}, with `max` or without */
static const Type *read_collection(Builder *builder, const Doc *map, const DocEntry *form)
{
    const bool is_map = string_equal(form->key, "map");
    if (is_map && (form->value->kind != DOC_LIST || doc_count(form->value) != 2)) {
        diag_error(builder->diag, form->value->position, "a map needs two types");
        diag_hint(builder->diag, "write {map: [KEY, VALUE], max: 3}");
        return NULL;
    }
    Type type = {is_map ? TYPE_MAP : string_equal(form->key, "set") ? TYPE_SET : TYPE_SEQUENCE};
    type.element = data_type_read(builder, is_map ? doc_item(form->value, 0) : form->value);
    type.mapped = is_map ? data_type_read(builder, doc_item(form->value, 1)) : NULL;
    const int64_t length = read_max(builder, map, SEQUENCE_MAX_LENGTH, COLLECTION_DEFAULT_MAX);
    type.max_length = (size_t)length;
    return type.element && (type.mapped || !is_map) && length >= 0
               ? type_copy(builder, &type, map->position)
               : NULL;
}

/* record: {record: {NAME: type, ...}} */
static const Type *read_record(Builder *builder, const Doc *map, const DocEntry *form)
{
    const Doc *members = form->value;
    if (members->kind != DOC_MAP || doc_count(members) == 0) {
        diag_error(builder->diag, members->position, "a record needs fields with their types");
        diag_hint(builder->diag, "write {record: {topic: string, count: int}}");
        return NULL;
    }
    Type type = {TYPE_RECORD};
    for (size_t i = 0; i < doc_count(members); i++) {
        const RecordMember member = {value_symbol(builder->store, entry_at(members, i)->key),
                                     data_type_read(builder, doc_item(members, i))};
        if (member.type)
            VEC_PUSH(builder->arena, &type.members, member);
    }
    return type.members.count == doc_count(members) ? type_copy(builder, &type, map->position)
                                                    : NULL;
}

static bool add_pattern(Builder *builder, Type *type, const Doc *doc)
{
    const char *pattern = doc_read_text(builder->diag, doc, "a regular expression");
    RegexError error;
    if (!pattern)
        return false;
    if (!type_set_pattern(builder->store, type, string_copy(builder->arena, pattern), &error)) {
        report_bad_pattern(builder, doc->position, pattern, &error);
        return false;
    }
    if (type->examples.count > 0)
        return true;
    diag_error(builder->diag, doc->position, "no text of at most %s was found that matches this",
               string_counted(builder->scratch, type->max_length, "character"));
    diag_hint(builder->diag,
              "raise 'max', simplify the pattern, or list the texts: {string: [a, b]}");
    return false;
}

/* string: {string: REGEX?, max: INTEGER} | {string: [TEXT, ...]} */
static const Type *read_string(Builder *builder, const Doc *map, const DocEntry *form)
{
    if (form->value->kind == DOC_LIST && !doc_get(map, "max"))
        return read_listed(builder, form->value, true);
    if (form->value->kind == DOC_LIST) {
        diag_error(builder->diag, form->value->position, "listed texts have no 'max'");
        diag_hint(builder->diag, "remove it; a pattern that starts with '[' needs quotes");
        return NULL;
    }
    const int64_t length = read_max(builder, map, STRING_MAX_LENGTH, STRING_DEFAULT_MAX);
    Type *type =
        type_copy(builder, &(Type){TYPE_STRING, .max_length = (size_t)length}, map->position);
    return length >= 0 && (form->value->kind == DOC_NULL || add_pattern(builder, type, form->value))
               ? type
               : NULL;
}

static const Type *with_scale(Builder *builder, const Type *type, const Doc *doc)
{
    const int64_t scale = doc_read_integer(builder->diag, doc, 0, SCALE_MAX, -1);
    if (scale < 0)
        return NULL;
    if (type->kind != TYPE_INTEGER || type->lo <= -SCALE_LIMIT || type->hi >= SCALE_LIMIT) {
        diag_error(builder->diag, doc->position, "'scale' needs a range of at most 15 digits");
        diag_hint(builder->diag,
                  "write {range: 0..99999, scale: 2}; a decimal in JSON holds no more");
        return NULL;
    }
    Type *scaled = type_copy(builder, type, doc->position);
    scaled->scale = (int)scale;
    scaled->name = NULL;
    return scaled;
}

/* wrapper: {range: range} | {type: type} | {optional: type}, with `scale` or a string's `max` */
static const Type *read_wrapper(Builder *builder, const Doc *map, const DocEntry *form)
{
    const Type *type = type_read(builder, form->value);
    if (type == &type_string_default && doc_get(map, "max"))
        type = read_string(builder, map, &(DocEntry){.value = doc_null(builder->scratch)});
    else if (type && doc_get(map, "max"))
        return refuse_form(builder, map);
    if (type && doc_get(map, "scale"))
        type = with_scale(builder, type, doc_get(map, "scale"));
    return string_equal(form->key, "optional") ? made_optional(builder, type, map->position) : type;
}

static const struct {
    const char *key;
    const Type *(*read)(Builder *builder, const Doc *map, const DocEntry *form);
    bool has_max, has_scale;
} forms[] = {
    {"range", read_wrapper, false, true},   {"type", read_wrapper, true, true},
    {"optional", read_wrapper, true, true}, {"seq", read_collection, true, false},
    {"set", read_collection, true, false},  {"map", read_collection, true, false},
    {"string", read_string, true, false},   {"record", read_record, false, false},
};

static const Type *read_form(Builder *builder, const Doc *map)
{
    const DocEntry *form = NULL;
    size_t count = 0, row = 0;
    for (size_t i = 0; i < doc_count(map); i++) {
        for (size_t k = 0; k < COUNT_OF(forms); k++) {
            if (string_equal(forms[k].key, entry_at(map, i)->key)) {
                form = entry_at(map, i);
                row = k;
                count++;
            }
        }
    }
    if (count != 1 || (doc_get(map, "max") && !forms[row].has_max) ||
        (doc_get(map, "scale") && !forms[row].has_scale))
        return refuse_form(builder, map);
    return forms[row].read(builder, map, form);
}

/* form: (wrapper | collection | string | record), with samples or without */
static const Type *read_mapping(Builder *builder, const Doc *map)
{
    if (!check_keys(builder, map, "a type",
                    WORDS("range", "samples", "seq", "max", "type", "optional", "scale", "string",
                          "set", "map", "record")))
        return NULL;
    const Type *base = read_form(builder, map);
    if (!base || !doc_get(map, "samples"))
        return base;
    Type *type = type_copy(builder, base, map->position);
    samples_read(builder, type, doc_get(map, "samples"));
    return type;
}

/* type: written | listed | form */
const Type *type_read(Builder *builder, const Doc *doc)
{
    if (!doc)
        return NULL;
    if (doc->kind == DOC_NULL) {
        diag_error(builder->diag, doc->position, "a type is missing here");
        diag_hint(builder->diag, "write bool, a range such as 0..9, a list of values or a name");
        return NULL;
    }
    if (doc->kind == DOC_LIST)
        return read_listed(builder, doc, false);
    return doc->kind == DOC_MAP ? read_mapping(builder, doc) : read_written(builder, doc);
}

const Type *data_type_read(Builder *builder, const Doc *doc)
{
    const Type *type = type_read(builder, doc);
    if (!type || type_is_data(type))
        return type;
    diag_error(builder->diag, doc->position, "expected a type of data, not %s",
               type_phrase(builder, type));
    diag_hint(builder->diag, "objects are held only by the 'links' of a class");
    return NULL;
}

static const Type *read_param_type(Builder *builder, const Doc *doc)
{
    const Type *type = type_read(builder, doc);
    if (!type || type_is_data(type) || (!type_element(builder, type) && !type->optional))
        return type;
    diag_error(builder->diag, doc->position, "a parameter takes exactly one object");
    diag_hint(builder->diag, "write the name of the class alone");
    return NULL;
}

bool params_read(Builder *builder, const Doc *declaration, Index operation, Locals *params)
{
    const Doc *map = read_section(builder, declaration, "params");
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = entry_at(map, i);
        const Type *type = operation != NO_INDEX ? read_param_type(builder, entry->value)
                                                 : data_type_read(builder, entry->value);
        if (!type) {
            excuse(builder, entry->key, NULL);
            continue;
        }
        Local *param = local_new(builder->store, entry->key, type, entry->key_position);
        VEC_PUSH(builder->arena, params, param);
        VEC_PUSH(builder->scratch, &builder->params, (Parameter){param, operation});
    }
    return params->count == doc_count(map) && (map || doc_is_blank(doc_get(declaration, "params")));
}

void types_declare(Builder *builder, const Doc *section)
{
    for (size_t i = 0; i < doc_count(section); i++) {
        const DocEntry *entry = entry_at(section, i);
        if (string_equal(entry->key, "bool") ||
            name_find(builder, NAME_CLASS, entry->key) != NO_INDEX) {
            diag_error(builder->diag, entry->key_position, "'%s' is already %s", entry->key,
                       string_equal(entry->key, "bool") ? "built in" : "a class");
            diag_hint(builder->diag, "rename the type");
            continue;
        }
        name_declare(builder, NAME_TYPE, entry->key, builder->types.count);
        VEC_PUSH(builder->scratch, &builder->types, (Pending){entry, NOT_BEGUN});
        VEC_PUSH(builder->arena, &builder->model->types, NULL);
    }
    for (Index i = 0; i < builder->types.count; i++)
        named_type(builder, i, builder->types.items[i].entry->key_position);
}
