/* Operators on sets, maps and records. */
#include "frontend/export/smt/operators.h"
#include "frontend/export/smt/order.h"

static const Symbolic *as_set(TermPool *pool, const Collection *collection)
{
    const Collection set = collection_as_set(pool, collection);
    return symbolic_collection(pool, &set);
}

/* The items alone, also of a map. */
static Collection items_operand(const Operands *call, size_t which)
{
    Collection items = collection_operand(call, which);
    VEC_DETACH(call->pool->arena, &items.entries);
    items.kind = VALUE_SEQUENCE;
    for (size_t i = 0; i < items.entries.count; i++)
        items.entries.items[i].mapped = NULL;
    return items;
}

const Symbolic *encode_set(const Operands *call)
{
    return as_set(call->pool, &encode_list(call)->collection);
}

const Symbolic *encode_items(const Operands *call)
{
    const Collection items = items_operand(call, 0);
    return call->op == OP_SET_OF ? as_set(call->pool, &items)
                                 : symbolic_collection(call->pool, &items);
}

/* Adds the entries of `from` that are in `other`, or those that are not. */
static void add_filtered(TermPool *pool, Collection *to, const Collection *from,
                         const Collection *other, bool wanted_in_other)
{
    for (size_t i = 0; i < from->entries.count; i++) {
        Entry entry = from->entries.items[i];
        entry.present = (wanted_in_other ? smt_and : smt_and_not)(
            pool, entry.present, collection_has(pool, other, entry.item));
        collection_add(pool, to, entry);
    }
}

const Symbolic *encode_set_algebra(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection a = items_operand(call, 0), b = items_operand(call, 1), none = {0};
    Collection result = collection_new(VALUE_SEQUENCE);
    add_filtered(pool, &result, &a, call->op == OP_UNION ? &none : &b, call->op == OP_INTERSECTION);
    if (call->op == OP_INTERSECTION || call->op == OP_DIFFERENCE)
        return symbolic_collection(pool, &result);
    add_filtered(pool, &result, &b, call->op == OP_UNION ? &none : &a, false);
    return as_set(pool, &result);
}

static Term is_subset(TermPool *pool, const Collection *a, const Collection *b)
{
    Collection rest = collection_new(VALUE_SEQUENCE);
    add_filtered(pool, &rest, a, b, false);
    return smt_not(pool, collection_is_longer(pool, &rest, 0));
}

const Symbolic *encode_subset(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection a = items_operand(call, 0), b = items_operand(call, 1);
    const Term is_whole = call->op == OP_SUBSET ? TERM_FALSE : is_subset(pool, &b, &a);
    return symbolic_truth(pool, smt_and_not(pool, is_subset(pool, &a, &b), is_whole));
}

const Symbolic *encode_map(const Operands *call)
{
    Collection map = collection_new(VALUE_MAP);
    for (size_t i = 0; i < call->count; i += 2)
        collection_add(call->pool, &map,
                       (Entry){TERM_TRUE, call->operands[i], call->operands[i + 1]});
    return as_set(call->pool, &map);
}

const Symbolic *encode_lookup(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection map = collection_operand(call, 0);
    Term has_key;
    const Symbolic *found = collection_lookup(pool, &map, call->operands[1], &has_key);
    if (call->op == OP_GET)
        return symbolic_if(pool, has_key, found, call->operands[2]);
    encoder_fault(call->encoder, smt_not(pool, has_key));
    return found;
}

const Symbolic *encode_values(const Operands *call)
{
    Collection values = collection_operand(call, 0);
    VEC_DETACH(call->pool->arena, &values.entries);
    values.kind = VALUE_SEQUENCE;
    for (size_t i = 0; i < values.entries.count; i++) {
        Entry *entry = &values.entries.items[i];
        *entry = (Entry){entry->present, entry->mapped};
    }
    return symbolic_collection(call->pool, &values);
}

const Symbolic *encode_put(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection map = collection_operand(call, 0), none = {0};
    Entry entry = {TERM_TRUE, call->operands[1], call->op == OP_DROP ? NULL : call->operands[2]};
    const Collection key = {.entries = {&entry, 1}};
    Collection result = collection_new(VALUE_MAP);
    add_filtered(pool, &result, &map, call->op == OP_DROP ? &key : &none, false);
    if (call->op == OP_DROP)
        return symbolic_collection(pool, &result);
    collection_add(pool, &result, entry);
    return as_set(pool, &result);
}

/* Objects have no order of their own, so two with one key are a fault. */
static Term has_tie_of_objects(TermPool *pool, const Collection *items, const Symbolic *const *keys)
{
    Term has_tie = TERM_FALSE;
    for (size_t i = 0; i < items->entries.count; i++) {
        const Entry *a = &items->entries.items[i];
        const Term is_object =
            smt_and(pool, a->present, symbolic_is_of_kind(pool, a->item, VALUE_OBJECT));
        for (size_t k = i + 1; is_object != TERM_FALSE && k < items->entries.count; k++) {
            const Entry *b = &items->entries.items[k];
            const Term are_two = smt_and_not(pool, smt_and(pool, is_object, b->present),
                                             symbolic_equal(pool, a->item, b->item));
            has_tie = smt_or(pool, has_tie,
                             smt_and(pool, are_two, symbolic_equal(pool, keys[i], keys[k])));
        }
    }
    return has_tie;
}

const Symbolic *encode_sorted(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection all_items = items_operand(call, 0),
                     all_keys = items_operand(call, call->count - 1);
    const Collection keys = collection_compact(pool, &all_keys, SIZE_MAX);
    const Collection items = collection_compact(pool, &all_items, keys.entries.count);
    const Symbolic **key_of = ARENA_ARRAY(pool->arena, const Symbolic *, items.entries.count);
    for (size_t i = 0; i < items.entries.count; i++)
        key_of[i] =
            call->op == OP_SORTED ? items.entries.items[i].item : keys.entries.items[i].item;
    encoder_fault(call->encoder, has_tie_of_objects(pool, &items, key_of));
    const Collection sorted = collection_sorted(pool, &items, key_of);
    return symbolic_collection(pool, &sorted);
}
