#include "frontend/export/smt/symbolic.h"

#include "base/sort.h"
#include "frontend/export/smt/collection.h"

enum { WORK_PER_VALUE = 30 };

const Symbolic symbolic_nothing = {0};

static const Symbolic *kept(TermPool *pool, Symbolic value)
{
    budget_spend(pool->budget, WORK_PER_VALUE);
    return ARENA_COPY(pool->arena, Symbolic, &value, 1);
}

static const Symbolic *of_sorted(TermPool *pool, const Alternative *alternatives, size_t count)
{
    return kept(
        pool, (Symbolic){.alternatives = {ARENA_COPY(pool->arena, Alternative, alternatives, count),
                                          count}});
}

const Symbolic *symbolic_constant(TermPool *pool, Value value)
{
    return of_sorted(pool, &(Alternative){TERM_TRUE, value}, 1);
}

const Symbolic *symbolic_truth(TermPool *pool, Term truth)
{
    if (term_is_constant(pool, truth))
        return symbolic_constant(pool, value_bool(truth == TERM_TRUE));
    const Alternative both[] = {{smt_not(pool, truth), value_bool(false)},
                                {truth, value_bool(true)}};
    return of_sorted(pool, both, 2);
}

const Symbolic *symbolic_number(TermPool *pool, Term number)
{
    if (term_is_constant(pool, number))
        return symbolic_constant(pool, value_integer((int64_t)term_node(pool, number).lo));
    return kept(pool, (Symbolic){.number = {TERM_TRUE, number}});
}

const Symbolic *symbolic_collection(TermPool *pool, const Collection *collection)
{
    Symbolic value = {.collection = *collection};
    value.collection.when = TERM_TRUE;
    return kept(pool, value);
}

Term symbolic_is(const Symbolic *value, Value alternative)
{
    size_t lo = 0, hi = value->alternatives.count;
    while (lo < hi) {
        const size_t middle = (lo + hi) / 2;
        const int order = value_compare(value->alternatives.items[middle].value, alternative);
        if (order == 0)
            return value->alternatives.items[middle].when;
        *(order < 0 ? &lo : &hi) = order < 0 ? middle + 1 : middle;
    }
    return TERM_FALSE;
}

Term symbolic_is_true(const Symbolic *value)
{
    return symbolic_is(value, value_bool(true));
}

static size_t count_of_kind(const Symbolic *value, ValueKind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < value->alternatives.count; i++)
        count += value->alternatives.items[i].value.kind == kind;
    return count;
}

static bool is_whole(ValueKind kind)
{
    return kind == VALUE_INTEGER || kind == VALUE_BOOL;
}

/* Said by what it is not, which is mostly nothing or null. */
Term symbolic_is_of_kind(TermPool *pool, const Symbolic *value, ValueKind kind)
{
    const Term number = value->number.when, collection = value->collection.when;
    if (count_of_kind(value, kind) == 0 && (number == TERM_FALSE || kind != VALUE_INTEGER) &&
        (collection == TERM_FALSE || kind != value->collection.kind))
        return TERM_FALSE;
    Term other = smt_or(pool, kind == VALUE_INTEGER ? TERM_FALSE : number,
                        kind == value->collection.kind ? TERM_FALSE : collection);
    for (size_t i = 0; i < value->alternatives.count; i++)
        if (value->alternatives.items[i].value.kind != kind)
            other = smt_or(pool, other, value->alternatives.items[i].when);
    return smt_not(pool, other);
}

Number symbolic_as_number(TermPool *pool, const Symbolic *value)
{
    Number number = {smt_or(pool, symbolic_is_of_kind(pool, value, VALUE_INTEGER),
                            symbolic_is_of_kind(pool, value, VALUE_BOOL)),
                     value->number.when == TERM_FALSE ? NO_INDEX : value->number.value};
    for (size_t i = 0; i < value->alternatives.count; i++) {
        const Alternative *alternative = &value->alternatives.items[i];
        if (!is_whole(alternative->value.kind))
            continue;
        const Term constant = smt_number(pool, alternative->value.integer);
        number.value = number.value == NO_INDEX
                           ? constant
                           : smt_if(pool, alternative->when, constant, number.value);
    }
    if (number.value == NO_INDEX)
        number.value = smt_number(pool, 0);
    return number;
}

Collection symbolic_as_collection(TermPool *pool, const Symbolic *value, ValueKind kind)
{
    VEC(Collection) parts = {0};
    if (value->collection.when != TERM_FALSE && value->collection.kind == kind) {
        if (count_of_kind(value, kind) == 0)
            return value->collection;
        VEC_PUSH(pool->arena, &parts, value->collection);
    }
    for (size_t i = 0; i < value->alternatives.count; i++) {
        if (value->alternatives.items[i].value.kind != kind)
            continue;
        VEC_PUSH(pool->arena, &parts,
                 collection_of_value(pool, value->alternatives.items[i].value));
        VEC_LAST(&parts).when = value->alternatives.items[i].when;
    }
    Collection whole =
        parts.count == 0 ? collection_new(kind) : collection_merge(pool, parts.items, parts.count);
    whole.when = symbolic_is_of_kind(pool, value, kind);
    return whole;
}

Collection symbolic_entries(TermPool *pool, const Symbolic *value)
{
    ValueKind kind = value->collection.when != TERM_FALSE ? value->collection.kind : VALUE_SEQUENCE;
    if (symbolic_is_finite(value) && value->alternatives.count > 0) {
        const Value last = VEC_LAST(&value->alternatives).value;
        kind = value_has_items(last) || last.kind == VALUE_SYMBOL ? last.kind : kind;
    }
    return symbolic_as_collection(pool, value, kind);
}

/* An alternative of a branch. */
typedef struct {
    Value value;
    GuardedTerm when;
} Share;

typedef VEC(Share) Shares;

static int compare_shares(const void *a, const void *b, const void *unused)
{
    (void)unused;
    return value_compare(((const Share *)a)->value, ((const Share *)b)->value);
}

static Alternatives join_shares(TermPool *pool, Arena *scratch, Shares *shares, size_t branch_count)
{
    Alternatives joined = {0};
    GuardedTerms parts = {0};
    VEC_SORT(scratch, shares, compare_shares, NULL);
    for (size_t next = 0; next < shares->count; parts.count = 0) {
        const Value value = shares->items[next].value;
        for (; next < shares->count && value_equal(shares->items[next].value, value); next++)
            VEC_PUSH(scratch, &parts, shares->items[next].when);
        const Term when = truth_merge(pool, &parts, branch_count);
        if (when != TERM_FALSE)
            VEC_PUSH(pool->arena, &joined, (Alternative){when, value});
    }
    return joined;
}

/* Too many integers become a term, as do any beside one. A last alternative needs no condition. */
static const Symbolic *normalised(TermPool *pool, Symbolic value)
{
    const size_t integers = count_of_kind(&value, VALUE_INTEGER);
    if (integers > (value.number.when == TERM_FALSE ? MOST_NUMBER_ALTERNATIVES : 0)) {
        value.number = (Number){symbolic_is_of_kind(pool, &value, VALUE_INTEGER),
                                symbolic_as_number(pool, &value).value};
        size_t count = 0;
        for (size_t i = 0; i < value.alternatives.count; i++)
            if (value.alternatives.items[i].value.kind != VALUE_INTEGER)
                value.alternatives.items[count++] = value.alternatives.items[i];
        value.alternatives.count = count;
    }
    if (symbolic_is_constant(&value))
        value.alternatives.items[0].when = TERM_TRUE;
    else if (symbolic_is_finite(&value) && value.alternatives.count == 2)
        value.alternatives.items[0].when = smt_not(pool, value.alternatives.items[1].when);
    return kept(pool, value);
}

const Symbolic *symbolic_one_of(TermPool *pool, const Alternatives *alternatives)
{
    Arena *scratch = arena_new(pool->arena);
    Shares shares = {0};
    for (size_t i = 0; i < alternatives->count; i++)
        VEC_PUSH(scratch, &shares,
                 (Share){alternatives->items[i].value, {alternatives->items[i].when, TERM_TRUE}});
    const Alternatives joined = join_shares(pool, scratch, &shares, SIZE_MAX);
    arena_destroy(scratch);
    return normalised(pool, (Symbolic){joined});
}

/* Collections are always merged entry by entry, since their constants would multiply. Text stays a
 * choice of names until it meets text that is not. */
static ValueKind collection_kind_among(const Branches *branches)
{
    for (size_t i = 0; i < branches->count; i++) {
        const Symbolic *value = branches->items[i].value;
        if (value->collection.when != TERM_FALSE)
            return value->collection.kind;
        for (ValueKind kind = VALUE_SEQUENCE; kind <= VALUE_MAP; kind++)
            if (count_of_kind(value, kind) > 0)
                return kind;
    }
    return VALUE_NULL;
}

static Number merge_numbers(TermPool *pool, Arena *scratch, const Branches *branches)
{
    GuardedTerms parts = {0};
    Term merged = TERM_FALSE;
    for (size_t i = branches->count; i-- > 0;) {
        const Number *number = &branches->items[i].value->number;
        if (number->when == TERM_FALSE)
            continue;
        merged = parts.count == 0 ? number->value
                                  : smt_if(pool, branches->items[i].when, number->value, merged);
        VEC_PUSH(scratch, &parts, (GuardedTerm){branches->items[i].when, number->when});
    }
    return (Number){truth_merge(pool, &parts, branches->count), merged};
}

static Collection merge_collections(TermPool *pool, Arena *scratch, const Branches *branches,
                                    ValueKind kind)
{
    GuardedTerms parts = {0};
    VEC(Collection) collections = {0};
    for (size_t i = 0; i < branches->count; i++) {
        Collection collection = symbolic_as_collection(pool, branches->items[i].value, kind);
        if (collection.when == TERM_FALSE)
            continue;
        VEC_PUSH(scratch, &parts, (GuardedTerm){branches->items[i].when, collection.when});
        collection.when = branches->items[i].when;
        VEC_PUSH(scratch, &collections, collection);
    }
    Collection merged = collection_merge(pool, collections.items, collections.count);
    merged.when = truth_merge(pool, &parts, branches->count);
    return merged;
}

static const Symbolic *merge_unlike(TermPool *pool, Arena *scratch, const Branches *branches)
{
    const ValueKind opened = collection_kind_among(branches);
    Shares shares = {0};
    for (size_t i = 0; i < branches->count; i++) {
        const Alternatives *alternatives = &branches->items[i].value->alternatives;
        for (size_t k = 0; k < alternatives->count; k++) {
            const Alternative *alternative = &alternatives->items[k];
            if (opened == VALUE_NULL || alternative->value.kind != opened)
                VEC_PUSH(scratch, &shares,
                         (Share){alternative->value, {branches->items[i].when, alternative->when}});
        }
    }
    Symbolic merged = {join_shares(pool, scratch, &shares, branches->count)};
    merged.number = merge_numbers(pool, scratch, branches);
    if (opened != VALUE_NULL)
        merged.collection = merge_collections(pool, scratch, branches, opened);
    return normalised(pool, merged);
}

static bool are_alike(const Symbolic *a, const Symbolic *b)
{
    return a == b || (symbolic_is_constant(a) && symbolic_is_constant(b) &&
                      value_equal(a->alternatives.items[0].value, b->alternatives.items[0].value));
}

const Symbolic *symbolic_merge(TermPool *pool, const Branches *branches)
{
    Arena *scratch = arena_new(pool->arena);
    Branches possible = {0};
    bool all_alike = true;
    for (size_t i = 0; i < branches->count; i++) {
        const Branch *branch = &branches->items[i];
        if (branch->when == TERM_FALSE ||
            (symbolic_is_finite(branch->value) && branch->value->alternatives.count == 0))
            continue;
        VEC_PUSH(scratch, &possible, *branch);
        all_alike &= are_alike(branch->value, possible.items[0].value);
    }
    const Symbolic *merged = possible.count == 0 ? &symbolic_nothing
                             : all_alike         ? possible.items[0].value
                                                 : merge_unlike(pool, scratch, &possible);
    arena_destroy(scratch);
    return merged;
}

const Symbolic *symbolic_if(TermPool *pool, Term condition, const Symbolic *then,
                            const Symbolic *otherwise)
{
    if (term_is_constant(pool, condition) || then == otherwise)
        return condition == TERM_FALSE ? otherwise : then;
    Branch both[] = {{condition, then}, {smt_not(pool, condition), otherwise}};
    return symbolic_merge(pool, &(Branches){both, 2});
}

static bool compare_as_numbers(const Symbolic *a, const Symbolic *b)
{
    return a->number.when != TERM_FALSE ||
           (count_of_kind(a, VALUE_BOOL) > 0 && count_of_kind(b, VALUE_INTEGER) > 0);
}

Term symbolic_equal(TermPool *pool, const Symbolic *a, const Symbolic *b)
{
    if (a == b)
        return TERM_TRUE;
    const bool as_numbers = compare_as_numbers(a, b) || compare_as_numbers(b, a);
    const ValueKind opened = a->collection.when != TERM_FALSE   ? a->collection.kind
                             : b->collection.when != TERM_FALSE ? b->collection.kind
                                                                : VALUE_NULL;
    Term equal = TERM_FALSE;
    for (size_t i = 0; i < a->alternatives.count; i++) {
        const Alternative *own = &a->alternatives.items[i];
        if (!(as_numbers && is_whole(own->value.kind)) &&
            (opened == VALUE_NULL || own->value.kind != opened))
            equal = smt_or(pool, equal, smt_and(pool, own->when, symbolic_is(b, own->value)));
    }
    if (as_numbers) {
        const Number x = symbolic_as_number(pool, a), y = symbolic_as_number(pool, b);
        const Term both = smt_and(pool, x.when, y.when);
        equal = smt_or(pool, equal, smt_and(pool, both, smt_equal(pool, x.value, y.value)));
    }
    if (opened != VALUE_NULL) {
        const Collection x = symbolic_as_collection(pool, a, opened);
        const Collection y = symbolic_as_collection(pool, b, opened);
        const Term both = smt_and(pool, x.when, y.when);
        equal = smt_or(pool, equal, smt_and(pool, both, collection_equal(pool, &x, &y)));
    }
    return equal;
}

typedef struct {
    TermPool *pool;
    Store *store;
    const Collection *source;
    Collection chosen;
    size_t most;
    Alternatives *found;
} Enumeration;

static bool enumerate_entries(Enumeration *enumeration, size_t next, Term when);

static bool enumerate_entry(Enumeration *enumeration, size_t next, Term when)
{
    TermPool *pool = enumeration->pool;
    const Entry *entry = &enumeration->source->entries.items[next];
    const Symbolic *or_null = entry->mapped ? entry->mapped : symbolic_constant(pool, NULL_VALUE);
    Alternatives items = {0}, mapped = {0};
    bool ok =
        symbolic_enumerate(pool, enumeration->store, entry->item, enumeration->most, &items) &&
        symbolic_enumerate(pool, enumeration->store, or_null, enumeration->most, &mapped);
    for (size_t i = 0; ok && i < items.count * mapped.count; i++) {
        const Alternative *x = &items.items[i / mapped.count], *y = &mapped.items[i % mapped.count];
        VEC_PUSH(pool->arena, &enumeration->chosen.entries,
                 (Entry){TERM_TRUE, symbolic_constant(pool, x->value),
                         symbolic_constant(pool, y->value)});
        ok = enumerate_entries(enumeration, next + 1,
                               smt_and(pool, when, smt_and(pool, x->when, y->when)));
        enumeration->chosen.entries.count--;
    }
    return ok;
}

static bool enumerate_entries(Enumeration *enumeration, size_t next, Term when)
{
    TermPool *pool = enumeration->pool;
    const Collection *source = enumeration->source;
    if (when == TERM_FALSE)
        return true;
    if (next == source->entries.count) {
        const Value value = collection_value(pool, enumeration->store, &enumeration->chosen);
        VEC_PUSH(pool->arena, enumeration->found, (Alternative){when, value});
        return enumeration->found->count <= enumeration->most;
    }
    const Term present = source->entries.items[next].present;
    return enumerate_entries(enumeration, next < source->gapless ? source->gapless : next + 1,
                             smt_and_not(pool, when, present)) &&
           enumerate_entry(enumeration, next, smt_and(pool, when, present));
}

bool symbolic_enumerate(TermPool *pool, Store *store, const Symbolic *value, size_t most,
                        Alternatives *alternatives)
{
    VEC_APPEND(pool->arena, alternatives, &value->alternatives);
    if (value->number.when != TERM_FALSE) {
        const TermNode node = term_node(pool, value->number.value);
        if (node.hi - node.lo >= (Wide)most)
            return false;
        for (Wide number = node.lo; number <= node.hi; number++) {
            const Term is_it = smt_equal(pool, value->number.value, smt_number(pool, number));
            VEC_PUSH(pool->arena, alternatives,
                     (Alternative){smt_and(pool, value->number.when, is_it),
                                   value_integer((int64_t)number)});
        }
    }
    Enumeration enumeration = {
        pool, store,       &value->collection, collection_new(value->collection.kind),
        most, alternatives};
    return enumerate_entries(&enumeration, 0, value->collection.when) &&
           alternatives->count <= most;
}

static const Symbolic *constant_in(TermPool *pool, Store *store, const Symbolic *value,
                                   Valuation *valuation)
{
    return symbolic_constant(pool,
                             value ? symbolic_value_in(pool, store, value, valuation) : NULL_VALUE);
}

Value symbolic_value_in(TermPool *pool, Store *store, const Symbolic *value, Valuation *valuation)
{
    for (size_t i = 0; i < value->alternatives.count; i++)
        if (valuation_of(valuation, value->alternatives.items[i].when))
            return value->alternatives.items[i].value;
    if (valuation_of(valuation, value->number.when))
        return value_integer((int64_t)valuation_of(valuation, value->number.value));
    if (value->collection.when == TERM_FALSE)
        return NULL_VALUE;
    Collection chosen = collection_new(value->collection.kind);
    for (size_t i = 0; i < value->collection.entries.count; i++) {
        const Entry *entry = &value->collection.entries.items[i];
        if (valuation_of(valuation, entry->present))
            collection_add(pool, &chosen,
                           (Entry){TERM_TRUE, constant_in(pool, store, entry->item, valuation),
                                   constant_in(pool, store, entry->mapped, valuation)});
    }
    return collection_value(pool, store, &chosen);
}
