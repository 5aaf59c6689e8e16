/* Backtracking, which always goes on with the object that has the fewest candidates left. */
#include "testgen/conform/pairing.h"

#include <inttypes.h>

enum { MOST_COMPARISONS = 20000000 }; /* then the objects count as different */

Pairings pairings_new(Arena *arena, const Model *model, const Pairing *known)
{
    const size_t count = pairings_count(model);
    return (Pairings){arena,
                      known ? ARENA_COPY(arena, Pairing, known, count)
                            : ARENA_ARRAY(arena, Pairing, count),
                      count};
}

void pairings_settle(Pairings *pairings, Index slot, const char *own)
{
    pairings->items[slot].own = own;
    pairings->items[slot].possible =
        (StringVec){ARENA_COPY(pairings->arena, const char *, &own, 1), 1, 1};
}

static bool is_settled(const Pairing *pairing)
{
    return pairing->possible.count == 1;
}

static bool is_possible(const Pairing *pairing, const char *own)
{
    return pairing->possible.count == 0 || string_vec_find(&pairing->possible, own) != NO_INDEX;
}

void pairings_drop_guesses(Pairings *pairings)
{
    for (size_t i = 0; i < pairings->count; i++)
        if (pairings->items[i].possible.count > 1)
            pairings->items[i].own = NULL;
}

const char *object_name_in(Arena *arena, const Doc *doc)
{
    if (doc && doc->kind == DOC_INTEGER)
        return string_format(arena, "%" PRId64, doc->integer);
    return doc && doc->kind == DOC_STRING ? doc->string : NULL;
}

const Doc *doc_entry_near(const Doc *map, const char *key, size_t place)
{
    if (map && map->kind == DOC_MAP && place < doc_count(map) &&
        string_equal(map->entries.items[place].key, key))
        return doc_item(map, place);
    return doc_get(map, key);
}

static bool is_unpaired(Pairings *pairings, const Datum *datum)
{
    return datum->kind == DATUM_OBJECT && !pairings->items[datum->slot].own;
}

static bool sets_agree(Pairings *pairings, const Data *expected, const Doc *actual)
{
    bool *is_taken = ARENA_ARRAY(pairings->arena, bool, expected->count);
    for (size_t i = 0; i < expected->count; i++) {
        if (is_unpaired(pairings, &expected->items[i]))
            continue;
        size_t k = 0;
        while (k < expected->count &&
               (is_taken[k] || !pairings_agree(pairings, &expected->items[i], doc_item(actual, k))))
            k++;
        if (k == expected->count)
            return false;
        is_taken[k] = true;
    }
    return true;
}

static bool parts_agree(Pairings *pairings, const Datum *whole, const Doc *actual)
{
    const Data *expected = &whole->items;
    const bool may_omit_null = whole->kind == DATUM_RECORD;
    for (size_t i = 0; i < expected->count; i++) {
        const Datum *item = &expected->items[i];
        const Doc *part = item->key ? doc_get(actual, item->key) : doc_item(actual, i);
        if (part ? !pairings_agree(pairings, item, part)
                 : !(may_omit_null && item->kind == DATUM_NULL))
            return false;
    }
    return true;
}

/* A real that is too large to tell neighbouring integers apart is none of them. */
static bool numbers_agree(const Datum *expected, const Doc *actual)
{
    if (actual->kind == DOC_INTEGER && expected->kind == DATUM_INTEGER)
        return actual->integer == expected->integer;
    if (expected->integer >= LARGEST_EXACT_DOUBLE || expected->integer <= -LARGEST_EXACT_DOUBLE)
        return false;
    return actual->kind == DOC_INTEGER
               ? (double)actual->integer == datum_as_real(expected)
               : actual->kind == DOC_REAL && actual->real == datum_as_real(expected);
}

bool pairings_agree(Pairings *pairings, const Datum *expected, const Doc *actual)
{
    const bool is_as_long = actual->kind == DOC_LIST && doc_count(actual) == expected->items.count;
    switch (expected->kind) {
    case DATUM_NULL: return actual->kind == DOC_NULL;
    case DATUM_BOOL: return actual->kind == DOC_BOOL && actual->truth == (expected->integer != 0);
    case DATUM_INTEGER:
    case DATUM_DECIMAL: return numbers_agree(expected, actual);
    case DATUM_TEXT:
        return actual->kind == DOC_STRING && string_equal(actual->string, expected->text);
    case DATUM_LIST: return is_as_long && parts_agree(pairings, expected, actual);
    case DATUM_PAIRS:
        if (actual->kind == DOC_MAP) /* no encoder can tell what keys an empty map would have */
            return doc_count(actual) + expected->items.count == 0;
        return is_as_long && sets_agree(pairings, &expected->items, actual);
    case DATUM_SET: return is_as_long && sets_agree(pairings, &expected->items, actual);
    case DATUM_MAP:
        return actual->kind == DOC_MAP && doc_count(actual) == expected->items.count &&
               parts_agree(pairings, expected, actual);
    case DATUM_RECORD: return actual->kind == DOC_MAP && parts_agree(pairings, expected, actual);
    default: break;
    }
    const Pairing *pairing = &pairings->items[expected->slot];
    const char *name = object_name_in(pairings->arena, actual);
    return name && (pairing->own ? string_equal(pairing->own, name) : is_possible(pairing, name));
}

/* The pairing of one observation's objects, while it is being made. */
typedef struct {
    Pairings *pairings;
    const Thing *things;
    size_t count;
    Pairing **pairs;     /* by thing */
    const char **before; /* by thing: the system's name until now, or NULL */
    Index *partners;     /* by thing */
    const Doc *objects;
    Interner keys;  /* of the objects */
    bool *is_taken; /* by object */
    size_t comparisons;
} Matching;

/* SIZE_MAX for an object of another class, or of a name that the thing cannot have. */
static size_t count_differences(Matching *matching, size_t thing, size_t object)
{
    const Thing *expected = &matching->things[thing];
    const DocEntry *actual = &matching->objects->entries.items[object];
    const char *class = doc_get_string(actual->value, "class");
    matching->comparisons++;
    if (!class || !string_equal(class, expected->class) ||
        !is_possible(matching->pairs[thing], actual->key))
        return SIZE_MAX;
    size_t differences = 0;
    for (size_t i = 0; i < expected->fields.count; i++) {
        const Datum *field = &expected->fields.items[i];
        const Doc *value = doc_entry_near(doc_get(actual->value, "fields"), field->key, i);
        differences += value && !pairings_agree(matching->pairings, field, value);
    }
    return differences;
}

static void set_partner(Matching *matching, size_t thing, Index object)
{
    if (matching->partners[thing] != NO_INDEX)
        matching->is_taken[matching->partners[thing]] = false;
    matching->partners[thing] = object;
    if (object != NO_INDEX)
        matching->is_taken[object] = true;
    if (!is_settled(matching->pairs[thing]))
        matching->pairs[thing]->own =
            object == NO_INDEX ? NULL : matching->objects->entries.items[object].key;
}

static void pair_by_name(Matching *matching, size_t thing, const char *own)
{
    const Index object = own ? intern_find_string(&matching->keys, own) : NO_INDEX;
    if (object != NO_INDEX && !matching->is_taken[object] &&
        count_differences(matching, thing, object) != SIZE_MAX)
        set_partner(matching, thing, object);
}

static bool is_candidate(Matching *matching, size_t thing, size_t object)
{
    return !matching->is_taken[object] && count_differences(matching, thing, object) == 0;
}

/* Pairs the settled things, and perhaps the others as before. */
static void start_over(Matching *matching, bool with_guesses)
{
    for (size_t thing = 0; thing < matching->count; thing++)
        set_partner(matching, thing, NO_INDEX);
    for (size_t thing = 0; thing < matching->count; thing++)
        if (is_settled(matching->pairs[thing]))
            pair_by_name(matching, thing, matching->pairs[thing]->own);
    for (size_t thing = 0; with_guesses && thing < matching->count; thing++)
        if (!is_settled(matching->pairs[thing]))
            pair_by_name(matching, thing, matching->before[thing]);
}

/* True if that settles its name. */
static bool narrow(Matching *matching, size_t thing)
{
    Pairing *pairing = matching->pairs[thing];
    if (!matching->things[thing].keeps_name || is_settled(pairing))
        return false;
    StringVec candidates = {0};
    for (Index object = 0; object < doc_count(matching->objects); object++)
        if (is_candidate(matching, thing, object))
            VEC_PUSH(matching->pairings->arena, &candidates,
                     matching->objects->entries.items[object].key);
    if (candidates.count > 0)
        pairing->possible = candidates;
    if (candidates.count == 1)
        pair_by_name(matching, thing, pairing->own = candidates.items[0]);
    return candidates.count == 1;
}

static void narrow_all(Matching *matching)
{
    start_over(matching, false);
    for (bool has_settled = true; has_settled;) {
        has_settled = false;
        for (size_t thing = 0; thing < matching->count; thing++)
            has_settled |= narrow(matching, thing);
    }
}

static bool pair_the_rest(Matching *matching)
{
    size_t next = matching->count;
    size_t fewest = SIZE_MAX;
    for (size_t thing = 0; thing < matching->count; thing++) {
        if (matching->partners[thing] != NO_INDEX) {
            if (count_differences(matching, thing, matching->partners[thing]) > 0)
                return false;
            continue;
        }
        size_t candidates = 0;
        for (size_t object = 0; object < matching->count && candidates < fewest; object++)
            candidates += is_candidate(matching, thing, object);
        next = candidates < fewest ? thing : next;
        fewest = MIN(candidates, fewest);
    }
    if (next == matching->count)
        return true;
    for (Index object = 0; object < matching->count && matching->comparisons < MOST_COMPARISONS;
         object++) {
        if (!is_candidate(matching, next, object))
            continue;
        set_partner(matching, next, object);
        if (pair_the_rest(matching))
            return true;
        set_partner(matching, next, NO_INDEX);
    }
    return false;
}

/* For the message. A thing whose earlier name is gone is missing, unless it is found unchanged. */
static void pair_roughly(Matching *matching, size_t most_differences)
{
    for (size_t thing = 0; thing < matching->count; thing++) {
        if (matching->partners[thing] != NO_INDEX)
            continue;
        Index best = NO_INDEX;
        size_t least = matching->before[thing] ? 1 : most_differences + 1;
        for (Index object = 0; object < doc_count(matching->objects); object++) {
            const size_t differences =
                matching->is_taken[object] ? SIZE_MAX : count_differences(matching, thing, object);
            best = differences < least ? object : best;
            least = MIN(differences, least);
        }
        set_partner(matching, thing, best);
    }
}

/* One that is gone before its name was settled had a name that is gone too. */
static void settle_the_deleted(Matching *matching)
{
    Pairings *pairings = matching->pairings;
    for (Index i = 0; i < pairings->count; i++) {
        const Pairing *pairing = &pairings->items[i];
        for (size_t k = 0;
             pairing->possible.count > 1 && !pairing->own && k < pairing->possible.count; k++)
            if (intern_find_string(&matching->keys, pairing->possible.items[k]) == NO_INDEX)
                pairings_settle(pairings, i, pairing->possible.items[k]);
    }
}

static Matching matching_new(Pairings *pairings, const Snapshot *expected, const Doc *objects)
{
    Arena *arena = pairings->arena;
    const size_t count = expected->objects.count;
    Matching matching = {pairings,
                         expected->objects.items,
                         count,
                         ARENA_ARRAY(arena, Pairing *, count),
                         ARENA_ARRAY(arena, const char *, count),
                         ARENA_ARRAY(arena, Index, count),
                         objects,
                         .is_taken = ARENA_ARRAY(arena, bool, doc_count(objects))};
    for (size_t i = 0; i < count; i++) {
        matching.pairs[i] = &pairings->items[matching.things[i].slot];
        matching.before[i] = matching.pairs[i]->own;
        matching.partners[i] = NO_INDEX;
    }
    for (size_t i = 0; i < doc_count(objects); i++)
        intern_string(arena, &matching.keys, objects->entries.items[i].key);
    for (size_t i = 0; i < count; i++) {
        Pairing *pairing = matching.pairs[i];
        if (pairing->may_move && pairing->own &&
            intern_find_string(&matching.keys, pairing->own) == NO_INDEX)
            *pairing = (Pairing){0};
        pairing->may_move = false;
    }
    return matching;
}

const Index *pairings_find(Pairings *pairings, const Snapshot *expected, const Doc *objects)
{
    Matching matching = matching_new(pairings, expected, objects);
    pairings_drop_guesses(pairings);
    narrow_all(&matching);
    for (int with_guesses = 1; with_guesses >= 0 && matching.count == doc_count(objects);
         with_guesses--) {
        start_over(&matching, with_guesses);
        if (pair_the_rest(&matching)) {
            settle_the_deleted(&matching);
            return matching.partners;
        }
    }
    start_over(&matching, true);
    pair_roughly(&matching, 0);
    pair_roughly(&matching, SIZE_MAX - 2);
    for (size_t i = 0; i < matching.count; i++)
        if (!matching.pairs[i]->own)
            matching.pairs[i]->own = matching.before[i];
    return matching.partners;
}
