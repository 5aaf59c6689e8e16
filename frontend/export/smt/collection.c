#include "frontend/export/smt/collection.h"

#include "base/sort.h"
#include "base/utf8.h"

Term truth_merge(TermPool *pool, const GuardedTerms *parts, size_t branch_count)
{
    bool is_same_in_all = parts->count == branch_count;
    for (size_t i = 1; i < parts->count; i++)
        is_same_in_all &= parts->items[i].term == parts->items[0].term;
    if (is_same_in_all && parts->count > 0)
        return parts->items[0].term;
    if (parts->count == 2 && branch_count == 2)
        return smt_if(pool, parts->items[0].when, parts->items[0].term, parts->items[1].term);
    Term merged = TERM_FALSE;
    for (size_t i = 0; i < parts->count; i++)
        merged = smt_or(pool, merged, smt_and(pool, parts->items[i].when, parts->items[i].term));
    return merged;
}

void collection_add_next(TermPool *pool, Collection *collection, Entry entry)
{
    if (entry.present == TERM_FALSE)
        return;
    collection->gapless += collection->gapless == collection->entries.count;
    VEC_PUSH(pool->arena, &collection->entries, entry);
}

void collection_add(TermPool *pool, Collection *collection, Entry entry)
{
    const Term before =
        collection->entries.count == 0 ? TERM_TRUE : VEC_LAST(&collection->entries).present;
    if (before == TERM_TRUE || before == entry.present)
        collection_add_next(pool, collection, entry);
    else if (entry.present != TERM_FALSE)
        VEC_PUSH(pool->arena, &collection->entries, entry);
}

Collection collection_of_value(TermPool *pool, Value value)
{
    Collection collection = collection_new(value.kind);
    for (const char *rest = value.kind == VALUE_SYMBOL ? value.symbol->text : ""; *rest;)
        collection_add(
            pool, &collection,
            (Entry){TERM_TRUE, symbolic_constant(pool, value_integer(utf8_next(&rest)))});
    for (size_t i = 0; value_has_items(value) && i < value.sequence->count; i++) {
        const Value *mapped = value.sequence->values;
        collection_add(pool, &collection,
                       (Entry){TERM_TRUE, symbolic_constant(pool, value.sequence->items[i]),
                               mapped ? symbolic_constant(pool, mapped[i]) : NULL});
    }
    return collection;
}

static Value constant_of(const Symbolic *constant)
{
    return constant->alternatives.items[0].value;
}

Value collection_value(TermPool *pool, Store *store, const Collection *collection)
{
    const size_t count = collection->entries.count;
    Value *items = ARENA_ARRAY(pool->arena, Value, 2 * count), *mapped = items + count;
    Text text = text_new(pool->arena);
    for (size_t i = 0; i < count; i++) {
        items[i] = constant_of(collection->entries.items[i].item);
        if (collection->kind == VALUE_MAP)
            mapped[i] = constant_of(collection->entries.items[i].mapped);
        if (collection->kind == VALUE_SYMBOL)
            utf8_add(&text, (uint32_t)items[i].integer);
    }
    switch (collection->kind) {
    case VALUE_SYMBOL: return value_symbol(store, text_string(&text));
    case VALUE_MAP: return value_map(store, items, mapped, count);
    default: return value_sequence(store, items, count);
    }
}

/* Counts in unary: reached[n] says that more than n of the entries so far are present. */
static void count_entry(TermPool *pool, Term *reached, size_t most, Term present)
{
    for (size_t n = most; n-- > 0;)
        reached[n] =
            smt_or(pool, reached[n], smt_and(pool, present, n > 0 ? reached[n - 1] : TERM_TRUE));
}

static Term *count_gapless(TermPool *pool, const Collection *collection, size_t most)
{
    Term *reached = ARENA_ARRAY(pool->arena, Term, most + 1);
    for (size_t n = 0; n < most && n < collection->gapless; n++)
        reached[n] = collection->entries.items[n].present;
    return reached;
}

static const Term *count_all(TermPool *pool, const Collection *collection, size_t most)
{
    Term *reached = count_gapless(pool, collection, most);
    for (size_t i = collection->gapless; i < collection->entries.count; i++)
        count_entry(pool, reached, most, collection->entries.items[i].present);
    return reached;
}

static Term count_is(TermPool *pool, const Term *reached, size_t n)
{
    return smt_and_not(pool, n > 0 ? reached[n - 1] : TERM_TRUE, reached[n]);
}

const Symbolic *collection_length(TermPool *pool, const Collection *collection)
{
    const size_t most = collection->entries.count;
    if (most - collection->gapless > MOST_NUMBER_ALTERNATIVES) {
        Term sum = smt_number(pool, 0);
        for (size_t i = 0; i < most; i++)
            sum = smt_add(pool, sum,
                          smt_if(pool, collection->entries.items[i].present, smt_number(pool, 1),
                                 smt_number(pool, 0)));
        return symbolic_number(pool, sum);
    }
    const Term *reached = count_all(pool, collection, most);
    Alternatives lengths = {0};
    for (size_t n = 0; n <= most; n++)
        VEC_PUSH(pool->arena, &lengths,
                 (Alternative){count_is(pool, reached, n), value_integer((int64_t)n)});
    return symbolic_one_of(pool, &lengths);
}

Term collection_is_longer(TermPool *pool, const Collection *collection, size_t length)
{
    if (collection->entries.count <= length)
        return TERM_FALSE;
    return count_all(pool, collection, length + 1)[length];
}

Term collection_has(TermPool *pool, const Collection *collection, const Symbolic *item)
{
    Term has = TERM_FALSE;
    for (size_t i = 0; i < collection->entries.count; i++) {
        const Entry *entry = &collection->entries.items[i];
        has = smt_or(pool, has,
                     smt_and(pool, entry->present, symbolic_equal(pool, entry->item, item)));
    }
    return has;
}

const Symbolic *collection_lookup(TermPool *pool, const Collection *map, const Symbolic *key,
                                  Term *has_key)
{
    Branches found = {0};
    *has_key = TERM_FALSE;
    for (size_t i = 0; i < map->entries.count; i++) {
        const Entry *entry = &map->entries.items[i];
        const Term is_it = smt_and(pool, entry->present, symbolic_equal(pool, entry->item, key));
        VEC_PUSH(pool->arena, &found, (Branch){is_it, entry->mapped});
        *has_key = smt_or(pool, *has_key, is_it);
    }
    return symbolic_merge(pool, &found);
}

/* The entries that may come to stand in one place. */
typedef struct {
    Branches items, mapped;
} Place;

static void offer(TermPool *pool, Place *place, Term when, const Entry *entry)
{
    VEC_PUSH(pool->arena, &place->items, (Branch){when, entry->item});
    if (entry->mapped)
        VEC_PUSH(pool->arena, &place->mapped, (Branch){when, entry->mapped});
}

static Entry entry_at(TermPool *pool, const Place *place, Term present)
{
    return (Entry){present, symbolic_merge(pool, &place->items),
                   place->mapped.count > 0 ? symbolic_merge(pool, &place->mapped) : NULL};
}

Collection collection_compact(TermPool *pool, const Collection *collection, size_t most)
{
    const size_t count = collection->entries.count;
    if (collection->gapless == count && count <= most)
        return *collection;
    most = MIN(most, count);
    Place *places = ARENA_ARRAY(pool->arena, Place, most);
    Term *reached = count_gapless(pool, collection, most);
    for (size_t n = 0; n < most && n < collection->gapless; n++)
        offer(pool, &places[n], reached[n], &collection->entries.items[n]);
    for (size_t i = collection->gapless; i < count; i++) {
        const Entry *entry = &collection->entries.items[i];
        for (size_t n = 0; n < most && n <= i; n++)
            offer(pool, &places[n], smt_and(pool, entry->present, count_is(pool, reached, n)),
                  entry);
        count_entry(pool, reached, most, entry->present);
    }
    Collection compact = {collection->when, collection->kind};
    for (size_t n = 0; n < most; n++)
        collection_add_next(pool, &compact, entry_at(pool, &places[n], reached[n]));
    return compact;
}

static int compare_keys(const Entry *a, const Entry *b)
{
    return value_order(constant_of(a->item), constant_of(b->item));
}

bool collection_is_keyed(const Collection *collection)
{
    const Entry *entries = collection->entries.items;
    for (size_t i = 0; i < collection->entries.count; i++)
        if (collection->kind == VALUE_SYMBOL || !symbolic_is_constant(entries[i].item) ||
            (i > 0 && compare_keys(&entries[i - 1], &entries[i]) >= 0))
            return false;
    return true;
}

typedef struct {
    Entry entry;
    Term when; /* of its collection */
} OwnedEntry;

static int compare_owned(const void *a, const void *b, const void *unused)
{
    (void)unused;
    return compare_keys(&((const OwnedEntry *)a)->entry, &((const OwnedEntry *)b)->entry);
}

static Entry merge_entries(TermPool *pool, const OwnedEntry *entries, size_t count,
                           size_t collection_count)
{
    Place place = {0};
    GuardedTerms presence = {0};
    for (size_t i = 0; i < count; i++) {
        offer(pool, &place, entries[i].when, &entries[i].entry);
        VEC_PUSH(pool->arena, &presence, (GuardedTerm){entries[i].when, entries[i].entry.present});
    }
    return entry_at(pool, &place, truth_merge(pool, &presence, collection_count));
}

static Collection merge_by_key(TermPool *pool, const Collection *collections, size_t count)
{
    Arena *scratch = arena_new(pool->arena);
    VEC(OwnedEntry) all = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < collections[i].entries.count; k++)
            VEC_PUSH(scratch, &all,
                     (OwnedEntry){collections[i].entries.items[k], collections[i].when});
    VEC_SORT(scratch, &all, compare_owned, NULL);
    Collection merged = collection_new(collections[0].kind);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && compare_owned(&all.items[first], &all.items[end], NULL) == 0)
            end++;
        collection_add(pool, &merged, merge_entries(pool, &all.items[first], end - first, count));
    }
    arena_destroy(scratch);
    return merged;
}

static Collection merge_by_place(TermPool *pool, const Collection *collections, size_t count)
{
    Collection *compact = ARENA_ARRAY(pool->arena, Collection, count);
    OwnedEntry *column = ARENA_ARRAY(pool->arena, OwnedEntry, count);
    for (size_t i = 0; i < count; i++)
        compact[i] = collection_compact(pool, &collections[i], SIZE_MAX);
    Collection merged = collection_new(collections[0].kind);
    for (size_t place = 0;; place++) {
        size_t height = 0;
        for (size_t i = 0; i < count; i++)
            if (place < compact[i].entries.count)
                column[height++] = (OwnedEntry){compact[i].entries.items[place], compact[i].when};
        if (height == 0)
            return merged;
        collection_add_next(pool, &merged, merge_entries(pool, column, height, count));
    }
}

Collection collection_merge(TermPool *pool, const Collection *collections, size_t count)
{
    if (count == 1)
        return collections[0];
    for (size_t i = 0; i < count; i++)
        if (!collection_is_keyed(&collections[i]))
            return merge_by_place(pool, collections, count);
    return merge_by_key(pool, collections, count);
}

/* Either may be missing. */
static Term entries_agree(TermPool *pool, const Entry *a, const Entry *b)
{
    if (!a || !b)
        return smt_not(pool, a ? a->present : b->present);
    Term same = symbolic_equal(pool, a->item, b->item);
    if (a->mapped && b->mapped)
        same = smt_and(pool, same, symbolic_equal(pool, a->mapped, b->mapped));
    return smt_if(pool, a->present, smt_and(pool, b->present, same), smt_not(pool, b->present));
}

Term collection_equal(TermPool *pool, const Collection *a, const Collection *b)
{
    const bool by_key = collection_is_keyed(a) && collection_is_keyed(b);
    const Collection x = by_key ? *a : collection_compact(pool, a, b->entries.count + 1);
    const Collection y = by_key ? *b : collection_compact(pool, b, a->entries.count + 1);
    Term equal = TERM_TRUE;
    for (size_t i = 0, k = 0; i < x.entries.count || k < y.entries.count;) {
        const int order = i == x.entries.count   ? 1
                          : k == y.entries.count ? -1
                          : by_key ? compare_keys(&x.entries.items[i], &y.entries.items[k])
                                   : 0;
        const Entry *left = order <= 0 ? &x.entries.items[i++] : NULL;
        const Entry *right = order >= 0 ? &y.entries.items[k++] : NULL;
        equal = smt_and(pool, equal, entries_agree(pool, left, right));
    }
    return equal;
}
