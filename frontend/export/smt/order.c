#include "frontend/export/smt/order.h"

#include "base/sort.h"

static Term entry_before(TermPool *pool, const Entry *a, const Entry *b, Term if_equal)
{
    if (a->mapped && b->mapped)
        if_equal = smt_if(pool, symbolic_equal(pool, a->mapped, b->mapped), if_equal,
                          symbolic_before(pool, a->mapped, b->mapped));
    return smt_if(pool, symbolic_equal(pool, a->item, b->item), if_equal,
                  symbolic_before(pool, a->item, b->item));
}

static Term collection_before(TermPool *pool, const Collection *a, const Collection *b)
{
    const Collection x = collection_compact(pool, a, b->entries.count);
    const Collection y = collection_compact(pool, b, a->entries.count + 1);
    Term before = TERM_FALSE;
    for (size_t i = y.entries.count; i-- > 0;) {
        const Entry *right = &y.entries.items[i];
        const Entry *left = i < x.entries.count ? &x.entries.items[i] : NULL;
        const Term if_present =
            left ? smt_implies(pool, left->present, entry_before(pool, left, right, before))
                 : TERM_TRUE;
        before = smt_and(pool, right->present, if_present);
    }
    return before;
}

static Term constant_before(TermPool *pool, const Symbolic *a, const Symbolic *b)
{
    Term before = TERM_FALSE;
    for (size_t i = 0; i < a->alternatives.count; i++) {
        const Alternative *own = &a->alternatives.items[i];
        Term is_later = TERM_FALSE;
        for (size_t k = 0; k < b->alternatives.count; k++)
            if (value_order(own->value, b->alternatives.items[k].value) < 0)
                is_later = smt_or(pool, is_later, b->alternatives.items[k].when);
        before = smt_or(pool, before, smt_and(pool, own->when, is_later));
    }
    return before;
}

/* Besides by their own order, values go by kind: null, numbers, then the rest. */
Term symbolic_before(TermPool *pool, const Symbolic *a, const Symbolic *b)
{
    if (a == b)
        return TERM_FALSE;
    if (symbolic_is_finite(a) && symbolic_is_finite(b))
        return constant_before(pool, a, b);
    const Symbolic *wide = symbolic_is_finite(a) ? b : a;
    const ValueKind kind = wide->number.when != TERM_FALSE ? VALUE_INTEGER : wide->collection.kind;
    Term within_kind;
    if (kind == VALUE_INTEGER) {
        const Term x = symbolic_as_number(pool, a).value;
        within_kind = smt_less(pool, x, symbolic_as_number(pool, b).value);
    } else {
        const Collection x = symbolic_as_collection(pool, a, kind);
        const Collection y = symbolic_as_collection(pool, b, kind);
        within_kind = collection_before(pool, &x, &y);
    }
    Term before = TERM_FALSE, is_lower_kind = TERM_FALSE;
    for (ValueKind each = VALUE_NULL; each <= VALUE_MAP; each++) {
        const Term a_is = symbolic_is_of_kind(pool, a, each);
        const Term if_b_is = smt_or(pool, is_lower_kind,
                                    each == kind ? smt_and(pool, a_is, within_kind) : TERM_FALSE);
        before = smt_or(pool, before, smt_and(pool, symbolic_is_of_kind(pool, b, each), if_b_is));
        is_lower_kind = smt_or(pool, is_lower_kind, a_is);
    }
    return before;
}

/* Swaps two neighbours if they are out of order. An absent entry counts as the greatest. */
static void order_pair(TermPool *pool, Entry *entries, const Symbolic **keys)
{
    const Entry a = entries[0], b = entries[1];
    const Symbolic *a_key = keys[0], *b_key = keys[1];
    const Term swaps =
        smt_and(pool, b.present, smt_implies(pool, a.present, symbolic_before(pool, b_key, a_key)));
    const Term stays = smt_not(pool, swaps);
    for (size_t i = 0; i < 2; i++) {
        const Term takes_b = i == 0 ? swaps : stays;
        entries[i] = (Entry){(i == 0 ? smt_or : smt_and)(pool, a.present, b.present),
                             symbolic_if(pool, takes_b, b.item, a.item),
                             a.mapped ? symbolic_if(pool, takes_b, b.mapped, a.mapped) : NULL};
        keys[i] = a_key == a.item && b_key == b.item ? entries[i].item
                                                     : symbolic_if(pool, takes_b, b_key, a_key);
    }
}

Collection collection_sorted(TermPool *pool, const Collection *collection,
                             const Symbolic *const *keys)
{
    const size_t count = collection->entries.count;
    Entry *entries = ARENA_COPY(pool->arena, Entry, collection->entries.items, count);
    const Symbolic **own_keys = ARENA_ARRAY(pool->arena, const Symbolic *, count);
    for (size_t next = 0; next < count && budget_check(pool->budget); next++) {
        own_keys[next] = keys ? keys[next] : entries[next].item;
        for (size_t i = next; i > 0; i--)
            order_pair(pool, &entries[i - 1], &own_keys[i - 1]);
    }
    Collection sorted = {collection->when, collection->kind};
    for (size_t i = 0; i < count; i++)
        collection_add_next(pool, &sorted, entries[i]);
    return sorted;
}

typedef struct {
    Value key;
    Term when;
    const Symbolic *mapped;
} Occurrence;

static int compare_occurrences(const void *a, const void *b, const void *unused)
{
    (void)unused;
    return value_order(((const Occurrence *)a)->key, ((const Occurrence *)b)->key);
}

/* Where all items are among known constants, each of those gets its place. */
static Collection keyed_set(TermPool *pool, const Collection *collection)
{
    Arena *scratch = arena_new(pool->arena);
    VEC(Occurrence) all = {0};
    for (size_t i = 0; i < collection->entries.count; i++) {
        const Entry *entry = &collection->entries.items[i];
        for (size_t k = 0; k < entry->item->alternatives.count; k++) {
            const Alternative *one = &entry->item->alternatives.items[k];
            VEC_PUSH(
                scratch, &all,
                (Occurrence){one->value, smt_and(pool, entry->present, one->when), entry->mapped});
        }
    }
    VEC_SORT(scratch, &all, compare_occurrences, NULL);
    Collection set = {collection->when, collection->kind};
    for (size_t next = 0; next < all.count;) {
        const Value key = all.items[next].key;
        Entry entry = {TERM_FALSE, symbolic_constant(pool, key), all.items[next].mapped};
        for (; next < all.count && value_equal(all.items[next].key, key); next++) {
            entry.present = smt_or(pool, entry.present, all.items[next].when);
            if (entry.mapped)
                entry.mapped =
                    symbolic_if(pool, all.items[next].when, all.items[next].mapped, entry.mapped);
        }
        collection_add(pool, &set, entry);
    }
    arena_destroy(scratch);
    return set;
}

Collection collection_as_set(TermPool *pool, const Collection *collection)
{
    bool are_finite = true;
    for (size_t i = 0; i < collection->entries.count; i++)
        are_finite &= symbolic_is_finite(collection->entries.items[i].item);
    if (are_finite)
        return keyed_set(pool, collection);
    Collection distinct = {collection->when, collection->kind};
    for (size_t i = 0; i < collection->entries.count; i++) {
        Entry entry = collection->entries.items[i];
        const Collection later = {
            .entries = {collection->entries.items + i + 1, collection->entries.count - i - 1}};
        entry.present = smt_and_not(pool, entry.present, collection_has(pool, &later, entry.item));
        collection_add(pool, &distinct, entry);
    }
    return collection_sorted(pool, &distinct, NULL);
}
