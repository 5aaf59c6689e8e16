/* Records. They are numbered like digits, the last member counting fastest. */
#include "frontend/model/types/row.h"

/* The members' values stand in the order of their declaration. */
static Value record_of(Arena *scratch, Store *store, const Type *type, const Value *values)
{
    Value *names = ARENA_ARRAY(scratch, Value, type->members.count);
    for (size_t i = 0; i < type->members.count; i++)
        names[i] = type->members.items[i].name;
    return value_map(store, names, values, type->members.count);
}

static const char *spell(Arena *arena, const Model *model, const Type *type)
{
    StringVec parts = {0};
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        VEC_PUSH(arena, &parts,
                 string_format(arena, "%s: %s", member->name.symbol->text,
                               type_string(arena, model, member->type)));
    }
    return string_format(arena, "{record: {%s}}", string_join(arena, &parts, ", "));
}

static bool contains(const Type *type, Value value)
{
    if (value.kind != VALUE_MAP || value.sequence->count != type->members.count)
        return false;
    for (size_t i = 0; i < type->members.count; i++) {
        const Value *part = value_lookup(value, type->members.items[i].name);
        if (!part || !type_contains(type->members.items[i].type, *part))
            return false;
    }
    return true;
}

static uint64_t size(const Type *type)
{
    uint64_t product = 1;
    for (size_t i = 0; i < type->members.count; i++)
        product = saturating_product(product, type_size(type->members.items[i].type));
    return product;
}

static Value value_at(Store *store, const Type *type, uint64_t ordinal)
{
    Arena *scratch = arena_new(store->arena);
    Value *values = ARENA_ARRAY(scratch, Value, type->members.count);
    for (size_t i = type->members.count; i-- > 0;) {
        const Type *part = type->members.items[i].type;
        values[i] = type_value_at(store, part, ordinal % type_size(part));
        ordinal /= type_size(part);
    }
    const Value record = record_of(scratch, store, type, values);
    arena_destroy(scratch);
    return record;
}

static uint64_t ordinal_of(const Type *type, Value value)
{
    uint64_t ordinal = 0;
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        ordinal = ordinal * type_size(member->type) +
                  type_ordinal(member->type, *value_lookup(value, member->name));
    }
    return ordinal;
}

static Doc *to_json(Json *json, const Type *type, Value value)
{
    Doc *doc = doc_map(json->arena);
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        doc_put(doc, member->name.symbol->text,
                json_write(json, member->type, *value_lookup(value, member->name)));
    }
    return doc;
}

/* An optional member may be left out. */
static bool from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    Value *values = ARENA_ARRAY(json->arena, Value, type->members.count);
    size_t given = 0;
    for (size_t i = 0; doc->kind == DOC_MAP && i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        const Doc *part = doc_get(doc, member->name.symbol->text);
        if (part ? !json_read(json, member->type, part, &values[i]) : !member->type->optional)
            return false;
        given += part != NULL;
    }
    *value = record_of(json->arena, json->model->store, type, values);
    return doc->kind == DOC_MAP && given == doc_count(doc);
}

/* The record with each of the others in place of one member. */
static void add_variants(Sampler *sampler, const Type *type, const Value *values, size_t at,
                         Values others)
{
    for (size_t k = 0; k < others.count; k++) {
        const Values changed =
            items_changed(sampler->arena, values, type->members.count, at, &others.items[k]);
        sampler_add(sampler, record_of(sampler->arena, sampler->store, type, changed.items));
    }
}

/* One member at a time goes through its boundary values, while the others have their first. */
static void boundaries(Sampler *sampler, const Type *type)
{
    const size_t count = type->members.count;
    Values *choices = ARENA_ARRAY(sampler->arena, Values, count);
    Value *firsts = ARENA_ARRAY(sampler->arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        choices[i] = type_boundaries(sampler->arena, sampler->store, type->members.items[i].type,
                                     sampler->hints);
        firsts[i] = choices[i].items[0];
    }
    for (size_t i = 0; i < count; i++)
        add_variants(sampler, type, firsts, i, choices[i]);
    VEC_APPEND(sampler->arena, &sampler->found, &sampler->hints->constants);
}

static Value awkward(Sampler *sampler, const Type *type)
{
    Value *values = ARENA_ARRAY(sampler->arena, Value, type->members.count);
    for (size_t i = 0; i < type->members.count; i++)
        values[i] = value_awkward(sampler->store, type->members.items[i].type, sampler->random);
    return record_of(sampler->arena, sampler->store, type, values);
}

static void plainer(Sampler *sampler, const Type *type, Value value)
{
    const RecordMembers *members = &type->members;
    Value *values = ARENA_ARRAY(sampler->arena, Value, members->count);
    for (size_t i = 0; i < members->count; i++)
        values[i] = *value_lookup(value, members->items[i].name);
    for (size_t i = 0; i < members->count; i++)
        add_variants(
            sampler, type, values, i,
            value_plainer(sampler->arena, sampler->store, members->items[i].type, values[i]));
}

const TypeRow record_row = {spell,   contains,  size,       value_at, ordinal_of,
                            to_json, from_json, boundaries, awkward,  plainer};
