/* Operators on sequences. Those that speak of places first close the gaps. */
#include "frontend/export/smt/operators.h"

static const Symbolic *integer(TermPool *pool, int64_t number)
{
    return symbolic_constant(pool, value_integer(number));
}

const Symbolic *encode_list(const Operands *call)
{
    Collection list = collection_new(VALUE_SEQUENCE);
    for (size_t i = 0; i < call->count; i++)
        collection_add(call->pool, &list, (Entry){TERM_TRUE, call->operands[i]});
    return symbolic_collection(call->pool, &list);
}

const Symbolic *encode_length(const Operands *call)
{
    const Collection collection = collection_operand(call, 0);
    return collection_length(call->pool, &collection);
}

const Symbolic *encode_in(const Operands *call)
{
    const Collection collection = collection_operand(call, 1);
    return symbolic_truth(call->pool, collection_has(call->pool, &collection, call->operands[0]));
}

const Symbolic *encode_joining(const Operands *call)
{
    Collection joined = collection_operand(call, 0);
    const Collection tail = collection_operand(call, 1);
    VEC_DETACH(call->encoder->arena, &joined.entries);
    const bool is_fixed = joined.gapless == joined.entries.count &&
                          (joined.gapless == 0 || VEC_LAST(&joined.entries).present == TERM_TRUE);
    joined.gapless += is_fixed ? tail.gapless : 0;
    VEC_APPEND(call->encoder->arena, &joined.entries, &tail.entries);
    return symbolic_collection(call->pool, &joined);
}

static Term is_integer(TermPool *pool, const Symbolic *value, int64_t number)
{
    return symbolic_equal(pool, value, integer(pool, number));
}

static Term has_length(TermPool *pool, const Collection *compact, size_t length)
{
    const Entry *entries = compact->entries.items;
    return smt_and_not(pool, length > 0 ? entries[length - 1].present : TERM_TRUE,
                       length < compact->entries.count ? entries[length].present : TERM_FALSE);
}

/* Whether the index, which counts from the end if it is negative, names that place. */
static Term names_place(TermPool *pool, const Collection *compact, const Symbolic *index,
                        size_t place)
{
    Term names = smt_and(pool, compact->entries.items[place].present,
                         is_integer(pool, index, (int64_t)place));
    for (size_t length = place + 1; length <= compact->entries.count; length++) {
        const Term from_the_end = is_integer(pool, index, (int64_t)place - (int64_t)length);
        names = smt_or(pool, names, smt_and(pool, from_the_end, has_length(pool, compact, length)));
    }
    return names;
}

const Symbolic *encode_item(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection sequence = compact_operand(call, 0);
    Branches items = {0};
    Term is_inside = TERM_FALSE;
    for (size_t i = 0; i < sequence.entries.count; i++) {
        const Term is_it = names_place(pool, &sequence, call->operands[1], i);
        VEC_PUSH(pool->arena, &items, (Branch){is_it, sequence.entries.items[i].item});
        is_inside = smt_or(pool, is_inside, is_it);
    }
    encoder_fault(call->encoder, smt_not(pool, is_inside));
    return symbolic_merge(pool, &items);
}

static Term is_at_most(TermPool *pool, const Symbolic *value, int64_t limit)
{
    Term is_it = smt_and(pool, value->number.when,
                         value->number.when == TERM_FALSE
                             ? TERM_FALSE
                             : smt_at_most(pool, value->number.value, smt_number(pool, limit)));
    for (size_t i = 0; i < value->alternatives.count; i++) {
        const Alternative *one = &value->alternatives.items[i];
        if (one->value.kind != VALUE_NULL && one->value.integer <= limit)
            is_it = smt_or(pool, is_it, one->when);
    }
    return is_it;
}

/* Whether a bound of a slice stands at or before a place that has an item. Null does not. */
static Term is_at_or_before(TermPool *pool, const Collection *compact, const Symbolic *bound,
                            size_t place)
{
    const Term is_negative = is_at_most(pool, bound, -1);
    Term is_it = smt_and_not(pool, is_at_most(pool, bound, (int64_t)place), is_negative);
    for (size_t length = place + 1; is_negative != TERM_FALSE && length <= compact->entries.count;
         length++) {
        const Term is_far_enough = is_at_most(pool, bound, (int64_t)place - (int64_t)length);
        is_it =
            smt_or(pool, is_it, smt_and(pool, is_far_enough, has_length(pool, compact, length)));
    }
    return is_it;
}

const Symbolic *encode_slice(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection whole = compact_operand(call, 0);
    const Symbolic *from = call->operands[1], *to = call->operands[2];
    const Term from_the_start = symbolic_is(from, NULL_VALUE);
    const bool starts_at_a_fixed_place =
        symbolic_is_constant(from) && is_at_most(pool, from, -1) == TERM_FALSE;
    Collection slice = collection_new(whole.kind);
    for (size_t i = 0; i < whole.entries.count; i++) {
        Entry entry = whole.entries.items[i];
        const Term has_begun = smt_or(pool, from_the_start, is_at_or_before(pool, &whole, from, i));
        const Term has_ended = is_at_or_before(pool, &whole, to, i);
        entry.present = smt_and_not(pool, smt_and(pool, entry.present, has_begun), has_ended);
        (starts_at_a_fixed_place ? collection_add_next : collection_add)(pool, &slice, entry);
    }
    return symbolic_collection(pool, &slice);
}

const Symbolic *encode_index(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection sequence = compact_operand(call, 0);
    Alternatives places = {0};
    Term is_found = TERM_FALSE;
    for (size_t i = 0; i < sequence.entries.count; i++) {
        const size_t at = call->op == OP_RINDEX ? sequence.entries.count - 1 - i : i;
        const Entry *entry = &sequence.entries.items[at];
        const Term is_here =
            smt_and(pool, entry->present, symbolic_equal(pool, entry->item, call->operands[1]));
        VEC_PUSH(pool->arena, &places,
                 (Alternative){smt_and_not(pool, is_here, is_found), value_integer((int64_t)at)});
        is_found = smt_or(pool, is_found, is_here);
    }
    encoder_fault(call->encoder, smt_not(pool, is_found));
    return symbolic_one_of(pool, &places);
}

const Symbolic *encode_occurrences(const Operands *call)
{
    const Collection sequence = collection_operand(call, 0);
    Collection equal = collection_new(VALUE_SEQUENCE);
    for (size_t i = 0; i < sequence.entries.count; i++) {
        Entry entry = sequence.entries.items[i];
        entry.present = smt_and(call->pool, entry.present,
                                symbolic_equal(call->pool, entry.item, call->operands[1]));
        collection_add(call->pool, &equal, entry);
    }
    return collection_length(call->pool, &equal);
}

const Symbolic *encode_put_item(const Operands *call)
{
    TermPool *pool = call->pool;
    Collection sequence = compact_operand(call, 0);
    VEC_DETACH(pool->arena, &sequence.entries);
    Term is_inside = TERM_FALSE;
    for (size_t i = 0; i < sequence.entries.count; i++) {
        const Term is_it = names_place(pool, &sequence, call->operands[1], i);
        Entry *entry = &sequence.entries.items[i];
        entry->item = symbolic_if(pool, is_it, call->operands[2], entry->item);
        is_inside = smt_or(pool, is_inside, is_it);
    }
    encoder_fault(call->encoder, smt_not(pool, is_inside));
    return symbolic_collection(pool, &sequence);
}

const Symbolic *encode_reversed(const Operands *call)
{
    const Collection sequence = collection_operand(call, 0);
    Collection reversed = collection_new(VALUE_SEQUENCE);
    for (size_t i = sequence.entries.count; i-- > 0;) {
        const Entry *entry = &sequence.entries.items[i];
        collection_add(call->pool, &reversed, (Entry){entry->present, entry->item});
    }
    return symbolic_collection(call->pool, &reversed);
}
