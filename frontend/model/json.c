#include "frontend/model/types/row.h"

Doc *json_write(Json *json, const Type *type, Value value)
{
    if (value.kind == VALUE_NULL)
        return doc_null(json->arena);
    return row_of(type)->to_json(json, type, value);
}

bool json_read(Json *json, const Type *type, const Doc *doc, Value *value)
{
    *value = NULL_VALUE;
    const bool fits =
        doc->kind == DOC_NULL ? type->optional : row_of(type)->from_json(json, type, doc, value);
    if (!fits && !json->misfit.doc)
        json->misfit = (JsonMisfit){doc, type};
    return fits;
}

Doc *json_write_items(Json *json, const Type *element, const Sequence *sequence)
{
    Doc *list = doc_list(json->arena);
    for (size_t i = 0; i < sequence->count; i++)
        doc_push(list, json_write(json, element, sequence->items[i]));
    return list;
}

bool json_read_items(Json *json, const Type *element, const Doc *doc, Values *items)
{
    *items = (Values){0};
    for (size_t i = 0; doc->kind == DOC_LIST && i < doc_count(doc); i++) {
        Value item;
        if (!json_read(json, element, doc_item(doc, i), &item))
            return false;
        VEC_PUSH(json->arena, items, item);
    }
    return doc->kind == DOC_LIST;
}

Doc *value_to_json(Arena *arena, const Model *model, const Type *type, Value value)
{
    return json_write(&(Json){arena, model}, type, value);
}

bool value_from_json(const Model *model, const Type *type, const Doc *doc, Value *value,
                     JsonMisfit *misfit)
{
    Json json = {arena_new(model->store->arena), model};
    const bool fits = json_read(&json, type, doc, value);
    if (misfit)
        *misfit = json.misfit;
    arena_destroy(json.arena);
    return fits;
}
