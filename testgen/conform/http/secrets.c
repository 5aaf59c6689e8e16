#include "testgen/conform/http/secrets.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

static const char *header_name(Arena *arena, const char *header)
{
    return string_trim(arena, string_slice(arena, header, strcspn(header, ":")));
}

static void add_secret(Arena *arena, Secrets *secrets, const char *text, const char *stand_in)
{
    if (strlen(text) >= SECRET_LEAST_BYTES)
        VEC_PUSH(arena, secrets, (Secret){text, stand_in});
}

Secrets secrets_of_headers(Arena *arena, const StringVec *headers)
{
    Secrets secrets = {0};
    for (size_t i = 0; i < headers->count; i++) {
        const char *name = header_name(arena, headers->items[i]);
        const char *value = string_trim(arena, headers->items[i] + strlen(name) + 1);
        add_secret(arena, &secrets, value, string_format(arena, "<%s>", name));
        const StringVec items = string_split(arena, value, ';');
        for (size_t k = 0; k < items.count; k++) {
            const char *credentials = items.items[k] + strcspn(items.items[k], " =");
            add_secret(arena, &secrets, credentials + strspn(credentials, " ="),
                       string_format(arena, "<part %zu of %s>", k + 1, name));
        }
    }
    return secrets;
}

void secrets_note_public(Secrets *secrets, const Doc *doc)
{
    for (size_t i = 0; doc->kind == DOC_STRING && i < secrets->count; i++)
        secrets->items[i].is_public |= strstr(doc->string, secrets->items[i].text) != NULL;
    for (size_t i = 0; i < doc_count(doc); i++) {
        if (doc->kind == DOC_MAP)
            secrets_note_public(secrets, &(Doc){DOC_STRING, .string = doc->entries.items[i].key});
        secrets_note_public(secrets, doc_item(doc, i));
    }
}

static const char *replaced(Arena *arena, const char *text, const char *old, const char *new)
{
    Text out = text_new(arena);
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        text_format(&out, "%.*s%s", (int)(found - text), text, new);
    return out.length > 0 ? string_format(arena, "%s%s", text_string(&out), text) : text;
}

const char *secrets_conceal_text(Arena *arena, const Secrets *secrets, const char *text)
{
    for (size_t i = 0; i < secrets->count; i++)
        if (!secrets->items[i].is_public)
            text = replaced(arena, text, secrets->items[i].text, secrets->items[i].stand_in);
    return text;
}

static const char *revealed_text(Arena *arena, const Secrets *secrets, const char *text)
{
    for (size_t i = secrets->count; i-- > 0;)
        text = replaced(arena, text, secrets->items[i].stand_in, secrets->items[i].text);
    return text;
}

typedef const char *Rewrite(Arena *arena, const Secrets *secrets, const char *text);

static Doc *rewritten(Arena *arena, const Secrets *secrets, const Doc *doc, Rewrite *rewrite)
{
    if (doc->kind == DOC_STRING)
        return doc_string(arena, rewrite(arena, secrets, doc->string));
    Doc *copy = ARENA_COPY(arena, Doc, doc, 1);
    if (doc_count(doc) == 0)
        return copy;
    VEC_DETACH(arena, &copy->entries);
    for (size_t i = 0; i < doc_count(copy); i++) {
        DocEntry *entry = &copy->entries.items[i];
        entry->key = entry->key ? rewrite(arena, secrets, entry->key) : NULL;
        entry->value = rewritten(arena, secrets, entry->value, rewrite);
    }
    return copy;
}

Doc *secrets_conceal(Arena *arena, const Secrets *secrets, const Doc *doc)
{
    return rewritten(arena, secrets, doc, secrets_conceal_text);
}

Doc *secrets_reveal(Arena *arena, const Secrets *secrets, const Doc *doc)
{
    return rewritten(arena, secrets, doc, revealed_text);
}

const char *secret_header_for_shell(Arena *arena, const char *header)
{
    const char *name = header_name(arena, header);
    Text word = text_new(arena);
    text_add_char(&word, '"');
    for (const char *at = name; *at; at++)
        text_format(&word, "%s%c", strchr("$`", *at) ? "\\" : "", *at);
    text_add(&word, ": $");
    for (const char *at = string_slug(arena, name, '_'); *at; at++)
        text_add_char(&word, (char)toupper((unsigned char)*at));
    text_add_char(&word, '"');
    return text_string(&word);
}
