#include "base/doc_read.h"

#include <inttypes.h>
#include <string.h>

const char *doc_text(const Doc *doc)
{
    if (!doc)
        return NULL;
    switch (doc->kind) {
    case DOC_NULL: return "null";
    case DOC_BOOL: return doc->truth ? "true" : "false";
    case DOC_INTEGER: return string_format(doc->arena, "%" PRId64, doc->integer);
    case DOC_REAL: return string_format(doc->arena, "%.15g", doc->real);
    case DOC_STRING: return doc->string;
    case DOC_LIST:
    case DOC_MAP: break;
    }
    return NULL;
}

bool doc_is_blank(const Doc *doc)
{
    return !doc || doc->kind == DOC_NULL ||
           (doc->kind == DOC_STRING &&
            (string_equal(doc->string, "null") || string_equal(doc->string, "~")));
}

const char *doc_kind_name(const Doc *doc)
{
    if (!doc || doc->kind == DOC_NULL)
        return "nothing";
    return doc->kind == DOC_MAP ? "a mapping" : doc->kind == DOC_LIST ? "a list" : "a single value";
}

size_t doc_listed_count(const Doc *doc)
{
    return !doc || doc->kind == DOC_NULL ? 0 : doc->kind == DOC_LIST ? doc_count(doc) : 1;
}

const Doc *doc_listed(const Doc *doc, size_t index)
{
    return doc && doc->kind == DOC_LIST ? doc_item(doc, index) : doc;
}

static bool hint_at_tight_colon(Diagnostics *diag, const char *text)
{
    const char *colon = text ? strchr(text, ':') : NULL;
    if (colon)
        diag_hint(diag, "put a space after the colon: '%.*s: %s'", (int)(colon - text), text,
                  colon + 1);
    return colon != NULL;
}

bool doc_expect_map(Diagnostics *diag, const Doc *doc, const char *what)
{
    if (doc_is_blank(doc) || doc->kind == DOC_MAP)
        return true;
    diag_error(diag, doc->position, "%s must be a mapping, not %s", what, doc_kind_name(doc));
    if (!hint_at_tight_colon(diag, doc_text(doc)))
        diag_hint(diag, "write each entry as 'name: ...'%s",
                  doc->kind == DOC_LIST ? ", without dashes or square brackets" : "");
    return false;
}

static StringVec words_listed(Arena *arena, const char *const *words)
{
    StringVec list = {0};
    for (; *words; words++)
        VEC_PUSH(arena, &list, *words);
    return list;
}

Index words_find(const char *const *words, const char *word)
{
    for (Index i = 0; words[i]; i++)
        if (string_equal(words[i], word))
            return i;
    return NO_INDEX;
}

void words_suggest(Diagnostics *diag, const char *word, const char *const *words)
{
    const StringVec list = words_listed(diag->arena, words);
    diag_suggest(diag, word, list.items, list.count);
}

bool doc_check_keys(Diagnostics *diag, const Doc *doc, const char *what, const char *const *keys)
{
    if (!doc_expect_map(diag, doc, what))
        return false;
    bool ok = true;
    for (size_t i = 0; i < doc_count(doc); i++) {
        const DocEntry *entry = &doc->entries.items[i];
        if (words_find(keys, entry->key) != NO_INDEX)
            continue;
        ok = false;
        diag_error(diag, entry->key_position, "unknown key '%s' in %s", entry->key, what);
        if (entry->value->kind != DOC_NULL || !hint_at_tight_colon(diag, entry->key))
            words_suggest(diag, entry->key, keys);
    }
    return ok;
}

const Doc *doc_require(Diagnostics *diag, const Doc *map, const char *key, const char *what)
{
    const Doc *value = doc_get(map, key);
    if (map && !value) {
        diag_error(diag, map->position, "%s needs '%s'", what, key);
        diag_hint(diag, "add '%s: ...'", key);
    }
    return value;
}

const char *doc_read_text(Diagnostics *diag, const Doc *doc, const char *what)
{
    const char *text = doc && doc->kind != DOC_NULL ? doc_text(doc) : NULL;
    if (doc && !text)
        diag_error(diag, doc->position, "%s must be a single value, not %s", what,
                   doc_kind_name(doc));
    return text;
}

StringVec doc_read_texts(Diagnostics *diag, const Doc *doc, const char *what)
{
    StringVec texts = {0};
    for (size_t i = 0; i < doc_listed_count(doc); i++) {
        const char *text = doc_read_text(diag, doc_listed(doc, i), what);
        if (text)
            VEC_PUSH(doc->arena, &texts, text);
    }
    return texts;
}

bool doc_read_bool(Diagnostics *diag, const Doc *doc, bool fallback)
{
    const char *text = doc_text(doc);
    if (text && words_find(WORDS("true", "True", "TRUE"), text) != NO_INDEX)
        return true;
    if (text && words_find(WORDS("false", "False", "FALSE"), text) != NO_INDEX)
        return false;
    if (doc)
        diag_error(diag, doc->position, "expected true or false");
    return fallback;
}

int64_t doc_read_integer(Diagnostics *diag, const Doc *doc, int64_t least, int64_t most,
                         int64_t fallback)
{
    const char *text = doc_text(doc);
    int64_t number = 0;
    if (text && string_to_integer(text, &number) && number >= least && number <= most)
        return number;
    if (doc)
        diag_error(diag, doc->position, "expected an integer from %" PRId64 " to %" PRId64, least,
                   most);
    return fallback;
}

double doc_read_real(Diagnostics *diag, const Doc *doc, double least, double most, double fallback)
{
    const char *text = doc_text(doc);
    double number = 0;
    if (text && string_to_real(text, &number) && number >= least && number <= most)
        return number;
    if (doc)
        diag_error(diag, doc->position, "expected a number from %g to %g", least, most);
    return fallback;
}

Index doc_read_choice(Diagnostics *diag, const Doc *doc, const char *what,
                      const char *const *choices, Index fallback)
{
    const char *text = doc_read_text(diag, doc, what);
    const Index choice = text ? words_find(choices, text) : fallback;
    if (!text || choice != NO_INDEX)
        return choice;
    diag_error(diag, doc->position, "%s cannot be '%s'", what, text);
    words_suggest(diag, text, choices);
    return fallback;
}
