#include "base/doc.h"

#include "base/text.h"

static Doc *doc_new(Arena *arena, Doc contents)
{
    contents.arena = arena;
    return ARENA_COPY(arena, Doc, &contents, 1);
}

Doc *doc_null(Arena *arena)
{
    return doc_new(arena, (Doc){.kind = DOC_NULL});
}

Doc *doc_bool(Arena *arena, bool truth)
{
    return doc_new(arena, (Doc){.kind = DOC_BOOL, .truth = truth});
}

Doc *doc_integer(Arena *arena, int64_t integer)
{
    return doc_new(arena, (Doc){.kind = DOC_INTEGER, .integer = integer});
}

Doc *doc_real(Arena *arena, double real)
{
    return doc_new(arena, (Doc){.kind = DOC_REAL, .real = real});
}

Doc *doc_string(Arena *arena, const char *string)
{
    return string ? doc_new(arena, (Doc){.kind = DOC_STRING, .string = string}) : doc_null(arena);
}

Doc *doc_list(Arena *arena)
{
    return doc_new(arena, (Doc){.kind = DOC_LIST, .entries = {0}});
}

Doc *doc_map(Arena *arena)
{
    return doc_new(arena, (Doc){.kind = DOC_MAP, .entries = {0}});
}

Doc *doc_strings(Arena *arena, const StringVec *strings)
{
    Doc *list = doc_list(arena);
    for (size_t i = 0; i < strings->count; i++)
        doc_push(list, doc_string(arena, strings->items[i]));
    return list;
}

Doc *doc_at(Doc *doc, Position position)
{
    doc->position = position;
    return doc;
}

Doc *doc_push(Doc *list, Doc *value)
{
    return doc_put(list, NULL, value);
}

Doc *doc_put(Doc *map, const char *key, Doc *value)
{
    VEC_PUSH(map->arena, &map->entries, (DocEntry){key, value->position, value});
    return value;
}

Doc *doc_put_bool(Doc *map, const char *key, bool truth)
{
    return doc_put(map, key, doc_bool(map->arena, truth));
}

Doc *doc_put_integer(Doc *map, const char *key, int64_t integer)
{
    return doc_put(map, key, doc_integer(map->arena, integer));
}

Doc *doc_put_count(Doc *map, const char *key, uint64_t count)
{
    return doc_put_integer(map, key, (int64_t)count);
}

Doc *doc_put_real(Doc *map, const char *key, double real)
{
    return doc_put(map, key, doc_real(map->arena, real));
}

Doc *doc_put_string(Doc *map, const char *key, const char *string)
{
    return doc_put(map, key, doc_string(map->arena, string));
}

Doc *doc_put_list(Doc *map, const char *key)
{
    return doc_put(map, key, doc_list(map->arena));
}

Doc *doc_put_map(Doc *map, const char *key)
{
    return doc_put(map, key, doc_map(map->arena));
}

void doc_put_unless_empty(Doc *map, const char *key, Doc *value)
{
    if (doc_count(value) > 0)
        doc_put(map, key, value);
}

size_t doc_count(const Doc *doc)
{
    return doc && (doc->kind == DOC_LIST || doc->kind == DOC_MAP) ? doc->entries.count : 0;
}

Doc *doc_item(const Doc *doc, size_t index)
{
    return index < doc_count(doc) ? doc->entries.items[index].value : NULL;
}

Doc *doc_get(const Doc *map, const char *key)
{
    for (size_t i = 0; map && map->kind == DOC_MAP && i < map->entries.count; i++)
        if (string_equal(map->entries.items[i].key, key))
            return map->entries.items[i].value;
    return NULL;
}

const char *doc_get_string(const Doc *map, const char *key)
{
    const Doc *value = doc_get(map, key);
    return value && value->kind == DOC_STRING ? value->string : NULL;
}

int64_t doc_get_integer(const Doc *map, const char *key)
{
    const Doc *value = doc_get(map, key);
    return value && value->kind == DOC_INTEGER ? value->integer : 0;
}

bool doc_equal(const Doc *a, const Doc *b)
{
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || doc_count(a) != doc_count(b))
        return false;
    for (size_t i = 0; i < doc_count(a); i++)
        if ((a->kind == DOC_MAP &&
             !string_equal(a->entries.items[i].key, b->entries.items[i].key)) ||
            !doc_equal(doc_item(a, i), doc_item(b, i)))
            return false;
    switch (a->kind) {
    case DOC_BOOL: return a->truth == b->truth;
    case DOC_INTEGER: return a->integer == b->integer;
    case DOC_REAL: return a->real == b->real;
    case DOC_STRING: return string_equal(a->string, b->string);
    default: return true;
    }
}
