/* A fold goes through the entries of its source, each under the condition that it is present. */
#include "frontend/export/smt/encoder.h"

/* Binds the entry, and gives the element if it counts, which `*counts` then says. */
static const Symbolic *element_for(Encoder *encoder, const Expr *fold, const Entry *entry,
                                   Term goes_on, Term *counts)
{
    TermPool *pool = encoder->pool;
    encoder_bind(encoder, fold->local, entry->item);
    const Term is_looked_at = smt_and(pool, goes_on, entry->present);
    *counts = smt_and(pool, entry->present,
                      encode_truth_when(encoder, is_looked_at, fold->operands.items[FOLD_FILTER]));
    return encode_when(encoder, smt_and(pool, goes_on, *counts),
                       fold->operands.items[FOLD_ELEMENT]);
}

static const Symbolic *quantify(Encoder *encoder, const Expr *fold, const Collection *source)
{
    TermPool *pool = encoder->pool;
    Term goes_on = TERM_TRUE, counts;
    for (size_t i = 0; i < source->entries.count && goes_on != TERM_FALSE; i++) {
        const Term truth = symbolic_is_true(
            element_for(encoder, fold, &source->entries.items[i], goes_on, &counts));
        const Term decides = fold->fold == FOLD_ANY ? truth : smt_not(pool, truth);
        goes_on = smt_and_not(pool, goes_on, smt_and(pool, counts, decides));
    }
    return symbolic_truth(pool, fold->fold == FOLD_ANY ? smt_not(pool, goes_on) : goes_on);
}

static const Symbolic *sum(Encoder *encoder, const Expr *fold, const Collection *source)
{
    const Symbolic *zero = symbolic_constant(encoder->pool, value_integer(0)), *total = zero;
    for (size_t i = 0; i < source->entries.count; i++) {
        Term counts;
        const Symbolic *element =
            element_for(encoder, fold, &source->entries.items[i], TERM_TRUE, &counts);
        const Symbolic *pair[] = {total, symbolic_if(encoder->pool, counts, element, zero)};
        total = encode_operator(encoder, OP_ADD, pair, 2);
    }
    return total;
}

static const Symbolic *extreme(Encoder *encoder, const Expr *fold, const Collection *source)
{
    TermPool *pool = encoder->pool;
    const Symbolic *best = &symbolic_nothing;
    Term has_one = TERM_FALSE, counts;
    for (size_t i = 0; i < source->entries.count; i++) {
        const Symbolic *element =
            element_for(encoder, fold, &source->entries.items[i], TERM_TRUE, &counts);
        const Symbolic *pair[] = {symbolic_if(pool, has_one, best, element), element};
        const Hazards outer = hazards_begin(encoder);
        const Symbolic *better =
            encode_operator(encoder, fold->fold == FOLD_MIN ? OP_MIN : OP_MAX, pair, 2);
        hazards_end(encoder, outer, counts);
        best = symbolic_if(pool, counts, better, best);
        has_one = smt_or(pool, has_one, counts);
    }
    encoder_fault(encoder, smt_not(pool, has_one));
    return best;
}

static const Symbolic *collect(Encoder *encoder, const Expr *fold, const Collection *source)
{
    TermPool *pool = encoder->pool;
    Collection all = collection_new(VALUE_SEQUENCE);
    for (size_t i = 0; i < source->entries.count; i++) {
        Term counts;
        const Symbolic *element =
            element_for(encoder, fold, &source->entries.items[i], TERM_TRUE, &counts);
        if (fold->fold == FOLD_LIST) {
            const bool leaves_no_gap =
                i < source->gapless && expr_is_truth(fold->operands.items[FOLD_FILTER], true);
            (leaves_no_gap ? collection_add_next : collection_add)(pool, &all,
                                                                   (Entry){counts, element});
            continue;
        }
        const Collection inner = symbolic_entries(pool, element);
        for (size_t k = 0; k < inner.entries.count; k++) {
            const Entry *entry = &inner.entries.items[k];
            const Term present = smt_and(pool, counts, smt_and(pool, inner.when, entry->present));
            collection_add(pool, &all, (Entry){present, entry->item});
        }
    }
    return symbolic_collection(pool, &all);
}

/* Marks, by slot, the objects that one step from the entry leads to. */
static void step_from(Encoder *encoder, const Expr *fold, Entry entry, Term *reached)
{
    Term counts;
    entry.present = smt_and_not(encoder->pool, entry.present, symbolic_is(entry.item, NULL_VALUE));
    const Symbolic *next = element_for(encoder, fold, &entry, TERM_TRUE, &counts);
    mark_objects(encoder->pool, next, counts, reached);
}

/* No path without a repeat is longer than there are objects, and one more step meets all faults. */
static const Symbolic *closure(Encoder *encoder, const Expr *fold, const Collection *source)
{
    const size_t slot_count = encoder->model->slot_classes.count;
    Term *reached = ARENA_ARRAY(encoder->arena, Term, slot_count);
    for (size_t i = 0; i < source->entries.count; i++)
        step_from(encoder, fold, source->entries.items[i], reached);
    const Collection all = live_objects(encoder, encoder->state, fold->type->class);
    for (size_t round = 0; round < all.entries.count && !encoder_gives_up(encoder); round++) {
        for (size_t i = 0; i < all.entries.count; i++) {
            const Symbolic *object = all.entries.items[i].item;
            step_from(encoder, fold,
                      (Entry){reached[object->alternatives.items[0].value.integer], object},
                      reached);
        }
    }
    return objects_marked(encoder, reached);
}

static const Symbolic *fold_over(Encoder *encoder, const Expr *fold, const Collection *source)
{
    switch (fold->fold) {
    case FOLD_ALL:
    case FOLD_ANY: return quantify(encoder, fold, source);
    case FOLD_SUM: return sum(encoder, fold, source);
    case FOLD_MIN:
    case FOLD_MAX: return extreme(encoder, fold, source);
    case FOLD_LIST:
    case FOLD_CHAIN: return collect(encoder, fold, source);
    case FOLD_CLOSURE: return closure(encoder, fold, source);
    default: return encoder_escape(encoder, TERM_TRUE);
    }
}

const Symbolic *encode_fold(Encoder *encoder, const Expr *fold)
{
    const Symbolic *value = encode(encoder, fold->operands.items[FOLD_SOURCE]);
    const Collection source = symbolic_entries(encoder->pool, value);
    encoder_fault(encoder, smt_not(encoder->pool, source.when));
    const Symbolic *outer = encoder_binding(encoder, fold->local);
    const Symbolic *result = fold_over(encoder, fold, &source);
    encoder_bind(encoder, fold->local, outer);
    return result;
}
