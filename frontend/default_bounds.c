#include "frontend/default_bounds.h"

#include "base/doc_read.h"
#include "frontend/language/language.h"

static Doc *lifted(Arena *arena, const Doc *doc, size_t *count)
{
    const Doc *range = doc->kind == DOC_MAP ? doc_get(doc, "range") : doc;
    if (range && range->kind == DOC_STRING && range->is_guessed) {
        ++*count;
        const bool is_optional = string_starts_with(range->string, "optional ");
        return doc_at(doc_string(arena, is_optional ? "optional int" : "int"), doc->position);
    }
    if (doc->kind != DOC_MAP && doc->kind != DOC_LIST)
        return ARENA_COPY(arena, Doc, doc, 1);
    Doc *copy = doc_at(doc->kind == DOC_MAP ? doc_map(arena) : doc_list(arena), doc->position);
    for (size_t i = 0; i < doc->entries.count; i++) {
        DocEntry entry = doc->entries.items[i];
        entry.value = lifted(arena, entry.value, count);
        VEC_PUSH(arena, &copy->entries, entry);
    }
    return copy;
}

const Doc *description_without_default_bounds(Arena *arena, const Doc *description)
{
    size_t count = 0;
    const Doc *copy = lifted(arena, description, &count);
    return count > 0 ? copy : description;
}

const Model *model_without_default_bounds(Arena *arena, const Model *model)
{
    const Doc *description = description_without_default_bounds(arena, model->description);
    Diagnostics *unheard = ARENA_NEW(arena, Diagnostics);
    *unheard = diag_new(arena);
    return description == model->description
               ? NULL
               : model_build(arena, model->source, description, unheard);
}
