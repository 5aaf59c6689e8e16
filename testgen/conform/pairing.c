/* Backtracking, which always goes on with the object that has the fewest candidates left. */
#include "testgen/conform/pairing.h"

#include <inttypes.h>

enum { MOST_COMPARISONS = 20000000 }; /* then the objects count as different */

Pairing *pairing_of(Pairings *pairings, const char *name)
{
    const Interned known = intern_string(pairings->arena, &pairings->names, name);
    if (known.is_new)
        VEC_PUSH(pairings->arena, &pairings->list, ARENA_NEW(pairings->arena, Pairing));
    return pairings->list.items[known.index];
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
    return datum->kind == DATUM_OBJECT && !pairing_of(pairings, datum->text)->own;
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

static bool parts_agree(Pairings *pairings, const Data *expected, const Doc *actual)
{
    for (size_t i = 0; i < expected->count; i++) {
        const Datum *item = &expected->items[i];
        const Doc *part = item->key ? doc_get(actual, item->key) : doc_item(actual, i);
        if (!part || !pairings_agree(pairings, item, part))
            return false;
    }
    return true;
}

bool pairings_agree(Pairings *pairings, const Datum *expected, const Doc *actual)
{
    const bool is_as_long = actual->kind == DOC_LIST && doc_count(actual) == expected->items.count;
    switch (expected->kind) {
    case DATUM_NULL: return actual->kind == DOC_NULL;
    case DATUM_BOOL: return actual->kind == DOC_BOOL && actual->truth == (expected->integer != 0);
    case DATUM_INTEGER:
        return actual->kind == DOC_INTEGER
                   ? actual->integer == expected->integer
                   : actual->kind == DOC_REAL && actual->real == (double)expected->integer;
    case DATUM_TEXT:
        return actual->kind == DOC_STRING && string_equal(actual->string, expected->text);
    case DATUM_LIST: return is_as_long && parts_agree(pairings, &expected->items, actual);
    case DATUM_SET: return is_as_long && sets_agree(pairings, &expected->items, actual);
    case DATUM_RECORD:
        return actual->kind == DOC_MAP && parts_agree(pairings, &expected->items, actual);
    case DATUM_OBJECT: break;
    }
    const char *own = pairing_of(pairings, expected->text)->own;
    const char *name = object_name_in(pairings->arena, actual);
    return name && (!own || string_equal(own, name));
}

typedef struct {
    Pairings *pairings;
    const Thing *things;
    size_t count;
    const Doc *objects;
    Index *partners;
    bool *is_taken;
    size_t comparisons;
} Search;

/* SIZE_MAX for an object of another class. */
static size_t count_differences(Search *search, size_t thing, size_t object)
{
    const Thing *expected = &search->things[thing];
    const Doc *actual = doc_item(search->objects, object);
    const char *class = doc_get_string(actual, "class");
    search->comparisons++;
    if (!class || !string_equal(class, expected->class))
        return SIZE_MAX;
    size_t differences = 0;
    for (size_t i = 0; i < expected->fields.count; i++) {
        const Datum *field = &expected->fields.items[i];
        const Doc *value = doc_entry_near(doc_get(actual, "fields"), field->key, i);
        differences += value && !pairings_agree(search->pairings, field, value);
    }
    return differences;
}

static void set_partner(Search *search, size_t thing, Index object)
{
    if (search->partners[thing] != NO_INDEX)
        search->is_taken[search->partners[thing]] = false;
    search->partners[thing] = object;
    if (object != NO_INDEX)
        search->is_taken[object] = true;
    pairing_of(search->pairings, search->things[thing].name)->own =
        object == NO_INDEX ? NULL : search->objects->entries.items[object].key;
}

static bool is_candidate(Search *search, size_t thing, size_t object)
{
    return !search->is_taken[object] && count_differences(search, thing, object) == 0;
}

static bool pair_the_rest(Search *search)
{
    size_t next = search->count;
    size_t fewest = SIZE_MAX;
    for (size_t thing = 0; thing < search->count; thing++) {
        if (search->partners[thing] != NO_INDEX) {
            if (count_differences(search, thing, search->partners[thing]) > 0)
                return false;
            continue;
        }
        size_t candidates = 0;
        for (size_t object = 0; object < search->count && candidates < fewest; object++)
            candidates += is_candidate(search, thing, object);
        next = candidates < fewest ? thing : next;
        fewest = candidates < fewest ? candidates : fewest;
    }
    if (next == search->count)
        return true;
    for (Index object = 0; object < search->count && search->comparisons < MOST_COMPARISONS;
         object++) {
        if (!is_candidate(search, next, object))
            continue;
        set_partner(search, next, object);
        if (pair_the_rest(search))
            return true;
        set_partner(search, next, NO_INDEX);
    }
    return false;
}

/* Starts from the pairings in `before`, or from just those that results gave. False if an object
 * that a result named is not there. */
static bool start_from(Search *search, const Pairing *before, bool only_returned)
{
    Interner keys = {0};
    for (size_t i = 0; i < doc_count(search->objects); i++)
        intern_string(search->pairings->arena, &keys, search->objects->entries.items[i].key);
    for (size_t thing = 0; thing < search->count; thing++)
        set_partner(search, thing, NO_INDEX);
    bool are_all_there = true;
    for (size_t thing = 0; thing < search->count; thing++) {
        const bool counts = before[thing].own && (before[thing].returned || !only_returned);
        const Index object = counts ? intern_find_string(&keys, before[thing].own) : NO_INDEX;
        if (object != NO_INDEX && !search->is_taken[object] &&
            count_differences(search, thing, object) != SIZE_MAX)
            set_partner(search, thing, object);
        else if (before[thing].returned)
            are_all_there = false;
    }
    return are_all_there;
}

static void pair_roughly(Search *search, const Pairing *before, size_t most_differences)
{
    for (size_t thing = 0; thing < search->count; thing++) {
        Index best = NO_INDEX;
        size_t least = most_differences + 1;
        for (Index object = 0; object < doc_count(search->objects); object++) {
            if (search->partners[thing] != NO_INDEX || before[thing].returned ||
                search->is_taken[object])
                continue;
            const size_t differences = count_differences(search, thing, object);
            best = differences < least ? object : best;
            least = differences < least ? differences : least;
        }
        if (best != NO_INDEX)
            set_partner(search, thing, best);
    }
}

const Index *pairings_find(Pairings *pairings, const Snapshot *expected, const Doc *objects)
{
    Arena *arena = pairings->arena;
    const size_t count = expected->objects.count;
    Search search = {
        pairings, expected->objects.items,          count,
        objects,  ARENA_ARRAY(arena, Index, count), ARENA_ARRAY(arena, bool, doc_count(objects))};
    Pairing *before = ARENA_ARRAY(arena, Pairing, count);
    for (size_t i = 0; i < count; i++) {
        before[i] = *pairing_of(pairings, search.things[i].name);
        search.partners[i] = NO_INDEX;
    }
    for (int only_returned = 0; only_returned <= 1 && count == doc_count(objects); only_returned++)
        if (start_from(&search, before, only_returned) && pair_the_rest(&search))
            return search.partners;
    start_from(&search, before, false);
    pair_roughly(&search, before, 0);
    pair_roughly(&search, before, SIZE_MAX - 2);
    return search.partners;
}
