#include "frontend/export/smt/symmetry.h"

#include "base/index_set.h"

/* The slot before it that its object could as well have had, or NO_INDEX. */
static Index earlier_slot(const Model *model, Index slot)
{
    if (index_set_has(model->named_slots, slot))
        return NO_INDEX;
    while (slot-- > 0 && model->slot_classes.items[slot] == model->slot_classes.items[slot + 1])
        if (!index_set_has(model->named_slots, slot))
            return slot;
    return NO_INDEX;
}

Term state_is_packed(Encoder *encoder, SymbolicState state)
{
    Term is_packed = TERM_TRUE;
    for (Index slot = 0; slot < encoder->model->slot_classes.count; slot++) {
        const Index earlier = earlier_slot(encoder->model, slot);
        if (earlier != NO_INDEX)
            is_packed = smt_and(encoder->pool, is_packed,
                                smt_implies(encoder->pool, slot_lives(encoder, state, slot),
                                            slot_lives(encoder, state, earlier)));
    }
    return is_packed;
}

static Term come_in_turn(Encoder *encoder, const Symbolic *const *objects, size_t count,
                         Term *is_used)
{
    TermPool *pool = encoder->pool;
    Term in_turn = TERM_TRUE;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < objects[i]->alternatives.count; k++) {
            const Alternative *one = &objects[i]->alternatives.items[k];
            const Index earlier = one->value.kind == VALUE_OBJECT
                                      ? earlier_slot(encoder->model, (Index)one->value.integer)
                                      : NO_INDEX;
            if (earlier != NO_INDEX)
                in_turn = smt_and(pool, in_turn, smt_implies(pool, one->when, is_used[earlier]));
        }
        mark_objects(pool, objects[i], TERM_TRUE, is_used);
    }
    return in_turn;
}

/* The first match comes in turn once the slots are so renamed that it is as early as can be. */
Term call_is_packed(Encoder *encoder, const SymbolicCall *call, bool and_match)
{
    const Model *model = encoder->model;
    const size_t slots = model->slot_classes.count;
    Term *is_used = ARENA_ARRAY(encoder->arena, Term, slots);
    Term is_packed = come_in_turn(encoder, call->arguments,
                                  model->operations.items[call->operation].params.count, is_used);
    for (size_t i = 0; and_match && i < call->objects.count; i++) {
        const CaseObjects *own = &call->objects.items[i];
        const Term in_turn = come_in_turn(encoder, own->match.objects, own->count,
                                          ARENA_COPY(encoder->arena, Term, is_used, slots));
        is_packed =
            smt_and(encoder->pool, is_packed, smt_implies(encoder->pool, own->match.when, in_turn));
    }
    return is_packed;
}
