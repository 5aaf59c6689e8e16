/* Operators on sequences. Those that only look at the items serve sets and the keys of maps too. */
#include "frontend/model/operators/apply.h"

#include "base/sort.h"

#define INDEX_FAULT "the index is outside the sequence"

static const Sequence *subject(const Application *call)
{
    return call->operands[0].sequence;
}

/* Room for the items of a result. */
static Value *scratch_items(const Application *call, size_t count)
{
    arena_clear(call->store->scratch);
    return ARENA_ARRAY(call->store->scratch, Value, count);
}

const char *apply_list(const Application *call, Value *result)
{
    *result = value_sequence(call->store, call->operands, call->count);
    return NULL;
}

static Index find_item(const Sequence *sequence, Value wanted, bool from_the_end)
{
    for (size_t i = 0; i < sequence->count; i++) {
        const size_t at = from_the_end ? sequence->count - 1 - i : i;
        if (values_are_equal(sequence->items[at], wanted))
            return (Index)at;
    }
    return NO_INDEX;
}

const char *apply_in(const Application *call, Value *result)
{
    const Index at = find_item(call->operands[1].sequence, call->operands[0], false);
    *result = value_bool(at != NO_INDEX);
    return NULL;
}

const char *apply_index(const Application *call, Value *result)
{
    const Index at = find_item(subject(call), call->operands[1], call->op == OP_RINDEX);
    *result = value_integer(at);
    return at == NO_INDEX ? "the value is not in the sequence" : NULL;
}

const char *apply_occurrences(const Application *call, Value *result)
{
    int64_t count = 0;
    for (size_t i = 0; i < subject(call)->count; i++)
        count += values_are_equal(subject(call)->items[i], call->operands[1]);
    *result = value_integer(count);
    return NULL;
}

const char *apply_length(const Application *call, Value *result)
{
    *result = value_integer((int64_t)subject(call)->count);
    return NULL;
}

const char *apply_append(const Application *call, Value *result)
{
    const Sequence *front = subject(call), *back = call->operands[1].sequence;
    const size_t count = front->count + back->count;
    Value *items = scratch_items(call, count);
    for (size_t i = 0; i < count; i++)
        items[i] = i < front->count ? front->items[i] : back->items[i - front->count];
    *result = value_sequence(call->store, items, count);
    return NULL;
}

bool index_place(Value index, size_t length, size_t *place)
{
    *place = (size_t)index.integer + (index.integer < 0 ? length : 0);
    return *place < length;
}

static size_t slice_bound(Value bound, size_t length, size_t if_left_out)
{
    if (bound.kind == VALUE_NULL)
        return if_left_out;
    const int64_t at = bound.integer < 0 ? bound.integer + (int64_t)length : bound.integer;
    return at < 0 ? 0 : (size_t)at > length ? length : (size_t)at;
}

Stretch slice_stretch(Value from, Value to, size_t length)
{
    const Stretch stretch = {slice_bound(from, length, 0), slice_bound(to, length, length)};
    return stretch.start < stretch.end ? stretch : (Stretch){0, 0};
}

const char *apply_item(const Application *call, Value *result)
{
    size_t place;
    if (!index_place(call->operands[1], subject(call)->count, &place))
        return INDEX_FAULT;
    *result = subject(call)->items[place];
    return NULL;
}

const char *apply_slice(const Application *call, Value *result)
{
    const Stretch kept = slice_stretch(call->operands[1], call->operands[2], subject(call)->count);
    *result = value_sequence(call->store, subject(call)->items + kept.start, kept.end - kept.start);
    return NULL;
}

const char *apply_put_item(const Application *call, Value *result)
{
    const size_t count = subject(call)->count;
    size_t place;
    if (!index_place(call->operands[1], count, &place))
        return INDEX_FAULT;
    Value *items = scratch_items(call, count);
    for (size_t i = 0; i < count; i++)
        items[i] = i == place ? call->operands[2] : subject(call)->items[i];
    *result = value_sequence(call->store, items, count);
    return NULL;
}

const char *apply_reversed(const Application *call, Value *result)
{
    const size_t count = subject(call)->count;
    Value *items = scratch_items(call, count);
    for (size_t i = 0; i < count; i++)
        items[i] = subject(call)->items[count - 1 - i];
    *result = value_sequence(call->store, items, count);
    return NULL;
}

static int order_by_key(const void *a, const void *b, const void *context)
{
    const Value *keys = context;
    return value_order(keys[((const Value *)a)->integer], keys[((const Value *)b)->integer]);
}

/* Objects have no order of their own, so between two with one key nothing could decide. */
const char *apply_sorted(const Application *call, Value *result)
{
    const Value *items = subject(call)->items;
    const Value *keys = call->operands[call->count - 1].sequence->items;
    const size_t count = subject(call)->count;
    if (call->operands[call->count - 1].sequence->count != count)
        return "there is not one key for each item";
    Value *sorted = scratch_items(call, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = value_integer((int64_t)i);
    sort_stable(call->store->scratch, sorted, count, sizeof *sorted, order_by_key, keys);
    for (size_t i = 1; i < count; i++) {
        const int64_t a = sorted[i - 1].integer, b = sorted[i].integer;
        if (value_equal(keys[a], keys[b]) && !value_equal(items[a], items[b]) &&
            value_holds_objects(items[a]))
            return "two objects that are sorted have the same key";
    }
    for (size_t i = 0; i < count; i++)
        sorted[i] = items[sorted[i].integer];
    *result = value_sequence(call->store, sorted, count);
    return NULL;
}
