#include "frontend/language/builder.h"

#include <string.h>

static const char *const kind_nouns[NAME_KIND_COUNT] = {
    [NAME_VALUE] = "value",         [NAME_VARIABLE] = "variable",     [NAME_FUNCTION] = "function",
    [NAME_STATE] = "state",         [NAME_CLASS] = "class",           [NAME_TYPE] = "type",
    [NAME_OPERATION] = "operation", [NAME_DERIVED] = "derived value", [NAME_OBJECT] = "object",
};

bool name_declare(Builder *builder, NameKind kind, const char *name, size_t meaning)
{
    NameTable *table = &builder->names->tables[kind];
    if (!intern_string(builder->arena, &table->names, name).is_new)
        return false;
    VEC_PUSH(builder->arena, &table->meanings, (Index)meaning);
    return true;
}

Index name_find(const Builder *builder, NameKind kind, const char *name)
{
    const NameTable *table = &builder->names->tables[kind];
    const Index found = intern_find_string(&table->names, name);
    return found == NO_INDEX ? NO_INDEX : table->meanings.items[found];
}

void names_collect(const Builder *builder, NameKind kind, StringVec *names)
{
    const Interner *declared = &builder->names->tables[kind].names;
    for (Index i = 0; i < declared->keys.count; i++)
        VEC_PUSH(builder->scratch, names, intern_string_at(declared, i));
}

Index name_resolve(Builder *builder, NameKind kind, const char *name, Position at)
{
    const Index found = name_find(builder, kind, name);
    if (found != NO_INDEX || !report_unknown(builder, at, kind_nouns[kind], name))
        return found;
    StringVec candidates = {0};
    names_collect(builder, kind, &candidates);
    diag_suggest(builder->diag, name, candidates.items, candidates.count);
    if (candidates.count == 0)
        diag_hint(builder->diag, "the model declares no %s yet", kind_nouns[kind]);
    return NO_INDEX;
}

Index name_read(Builder *builder, NameKind kind, const Doc *doc)
{
    const char *name = doc_read_text(builder->diag, doc, "a name");
    return name ? name_resolve(builder, kind, name, doc->position) : NO_INDEX;
}

void excuse(Builder *builder, const char *name, const Doc *doc)
{
    if (name) {
        intern_string(builder->scratch, &builder->excused, name);
        intern_bytes(builder->scratch, &builder->excused, name, strcspn(name, ":"));
    }
    if (doc_text(doc))
        excuse(builder, doc_text(doc), NULL);
    for (size_t i = 0; i < doc_count(doc); i++)
        excuse(builder, entry_at(doc, i)->key, doc_item(doc, i));
}

bool name_is_excused(const Builder *builder, const char *name)
{
    return name && intern_find_string(&builder->excused, name) != NO_INDEX;
}

bool report_unknown(Builder *builder, Position at, const char *what, const char *name)
{
    if (name_is_excused(builder, name))
        return false;
    diag_error(builder->diag, at, "unknown %s '%s'", what, name);
    return !builder->diag->last_was_dropped;
}

void report_bad_pattern(Builder *builder, Position at, const char *pattern, const RegexError *error)
{
    diag_error(builder->diag, at, "this is not a regular expression: %s", error->message);
    diag_hint(builder->diag, "it goes wrong after '%.*s'", (int)error->offset, pattern);
}

const Doc *read_map(Builder *builder, const Doc *doc, const char *what)
{
    if (!doc_expect_map(builder->diag, doc, what))
        excuse(builder, NULL, doc);
    return doc && doc->kind == DOC_MAP ? doc : NULL;
}

const Doc *read_section(Builder *builder, const Doc *map, const char *key)
{
    const Doc *section = doc_get(map, key);
    return section ? read_map(builder, section, string_format(builder->scratch, "'%s'", key))
                   : NULL;
}

bool check_keys(Builder *builder, const Doc *doc, const char *what, const char *const *keys)
{
    if (doc_check_keys(builder->diag, doc, what, keys))
        return true;
    for (size_t i = 0; i < doc_count(doc); i++)
        if (doc->kind == DOC_LIST || words_find(keys, entry_at(doc, i)->key) == NO_INDEX)
            excuse(builder, NULL, doc_item(doc, i));
    return false;
}

void check_filled(Builder *builder, const Doc *map, const char *const *keys)
{
    for (; *keys; keys++) {
        const Doc *value = doc_get(map, *keys);
        if (!value || value->kind != DOC_NULL)
            continue;
        diag_error(builder->diag, value->position, "'%s' is left empty", *keys);
        diag_hint(builder->diag, "give it a value, or remove the key");
    }
}

bool definition_begin(Builder *builder, Pending *pending, Position needed_at)
{
    if (pending->progress == FINISHED)
        return false;
    if (pending->progress == BEGUN) {
        diag_error(builder->diag, needed_at, "'%s' is defined in terms of itself",
                   pending->entry->key);
        diag_hint(builder->diag,
                  "definitions cannot be recursive; if something else is meant, rename one");
        return false;
    }
    if (builder->definition_depth == DEFINITION_MAX_DEPTH) {
        diag_error(builder->diag, needed_at, "definitions depend on one another more than %d deep",
                   DEFINITION_MAX_DEPTH);
        diag_hint(builder->diag, "write each one after those that it needs");
        return false;
    }
    pending->progress = BEGUN;
    builder->definition_depth++;
    return true;
}

void definition_end(Builder *builder, Pending *pending)
{
    pending->progress = FINISHED;
    builder->definition_depth--;
}

const Doc *key_as_doc(Builder *builder, const DocEntry *entry)
{
    Doc *doc = doc_at(doc_string(builder->scratch, entry->key), entry->key_position);
    doc->verbatim = entry->key_position.column > 0;
    return doc;
}
