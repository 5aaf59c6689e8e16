#include "testgen/reach/solver/parting.h"

#include "frontend/export/smt/prover.h"
#include "testgen/reach/solver/property.h"

typedef struct {
    Property property;
    Reach *reach;
    Variant *variant;
} Parting;

/* An ending, or the call's not being enabled, with what the caller is told. */
typedef struct {
    Ending ending;
    bool is_refused;
    const char *code;
} Reply;

typedef VEC(Reply) Replies;

static Replies replies_of(Encoder *encoder, const Frame *frame, const SymbolicCall *call,
                          const Operation *operation)
{
    Replies replies = {0};
    VEC_PUSH(encoder->arena, &replies,
             (Reply){{call->is_not_enabled, NO_INDEX, frame->state},
                     operation->otherwise == OTHERWISE_REFUSE});
    for (size_t i = 0; i < call->endings.count; i++) {
        const char *code = operation->cases.items[call->endings.items[i].taken].error;
        VEC_PUSH(encoder->arena, &replies, (Reply){call->endings.items[i], code != NULL, code});
    }
    return replies;
}

static Term states_agree(Encoder *encoder, SymbolicState a, SymbolicState b)
{
    const Model *model = encoder->model;
    TermPool *pool = encoder->pool;
    Term agree = TERM_TRUE, matters = TERM_TRUE;
    for (size_t cell = 0, slot = 0; cell < model->cell_count; cell++) {
        const bool starts_slot =
            slot < model->slot_cells.count && cell == cell_of_slot(model, (Index)slot);
        if (starts_slot || cell == model->machine_cell)
            matters = TERM_TRUE;
        agree =
            smt_and(pool, agree,
                    smt_implies(pool, matters, symbolic_equal(pool, a.cells[cell], b.cells[cell])));
        if (starts_slot)
            matters = slot_lives(encoder, a, (Index)slot++);
    }
    return agree;
}

/* Results that have no encoding never agree. */
static Term replies_agree(Encoder *encoder, const Reply *expected, const Reply *actual)
{
    const Ending *a = &expected->ending, *b = &actual->ending;
    const size_t results = a->returns ? a->returns->count : 0;
    if (smt_and(encoder->pool, a->when, b->when) == TERM_FALSE ||
        expected->is_refused != actual->is_refused || !string_vec_equal(&a->actions, &b->actions) ||
        (expected->code && !(actual->code && string_equal(expected->code, actual->code))) ||
        (results > 0 && (!b->returns || b->returns->count != results)))
        return TERM_FALSE;
    Term agree = smt_and(encoder->pool, a->when, b->when);
    for (size_t i = 0; i < results; i++)
        agree = a->results[i] == &symbolic_nothing
                    ? TERM_FALSE
                    : smt_and(encoder->pool, agree,
                              symbolic_equal(encoder->pool, a->results[i], b->results[i]));
    return smt_and(encoder->pool, agree, states_agree(encoder, a->state, b->state));
}

static GoalWays encode_parting(const Property *self, Encoder *encoder, Frame *frame)
{
    const Variant *variant = ((const Parting *)self)->variant;
    TermPool *pool = encoder->pool;
    const Operation *original = &encoder->model->operations.items[variant->operation];
    Operation changed = *original;
    VEC_DETACH(encoder->arena, &changed.cases);
    changed.cases.items[variant->index] = *variant->body;
    const SymbolicCall *call = frame_call(encoder, frame, variant->operation);
    const SymbolicCall *twin = encode_call_like(encoder, call, frame->with_inputs, &changed);
    const Replies expected = replies_of(encoder, frame, call, original);
    const Replies actual = replies_of(encoder, frame, twin, &changed);
    Term parts = original->otherwise == OTHERWISE_UNDEFINED
                     ? call->is_taken
                     : smt_or(pool, call->is_taken, call->is_not_enabled);
    for (size_t i = 0; i < expected.count; i++)
        for (size_t k = 0; k < actual.count; k++)
            parts = smt_and_not(pool, parts,
                                replies_agree(encoder, &expected.items[i], &actual.items[k]));
    const Term escapes =
        smt_or(pool, call->escapes, smt_or(pool, twin->escapes, twin->result_escapes));
    GoalWays ways = {0};
    VEC_PUSH(encoder->arena, &ways,
             (GoalWay){variant->operation, parts, escapes,
                       smt_or(pool, call->is_approximate,
                              smt_or(pool, twin->is_approximate, twin->has_rivals))});
    return ways;
}

/* Calls that will not do may still part them, so after one there is no proof by unrolling. */
static Offered offer_parting(Property *self, const Calls *calls, const Call *last)
{
    const Parting *parting = (const Parting *)self;
    Arena *scratch = arena_new(parting->reach->arena);
    const Steps steps =
        interp_replay(parting->reach->interp, scratch, parting->reach->start, calls);
    bool are_taken = true;
    for (size_t i = 0; i < steps.count; i++)
        are_taken &= steps.items[i].outcome.kind == OUTCOME_TAKEN;
    arena_destroy(scratch);
    if (are_taken && parting->variant->consider(parting->variant, calls, last))
        return OFFER_TAKEN;
    self->has_doubt = true;
    self->is_only_to_refute = are_taken;
    return OFFER_DECLINED;
}

void find_partings(Reach *reach, const Variants *variants, Budget *budget)
{
    const EngineChoice engine = reach->options.engine;
    if (variants->count == 0 || (engine != ENGINE_AUTO && engine != ENGINE_SOLVER) ||
        prover_obstacle())
        return;
    Arena *scratch = arena_new(reach->arena);
    Parting *partings = ARENA_ARRAY(scratch, Parting, variants->count);
    Properties properties = {0};
    for (size_t i = 0; i < variants->count; i++) {
        partings[i] = (Parting){
            {encode_parting, offer_parting, .best = NO_PREAMBLE}, reach, variants->items[i]};
        VEC_PUSH(scratch, &properties, &partings[i].property);
    }
    properties_decide(reach, &properties, budget);
    for (size_t i = 0; i < variants->count; i++)
        variants->items[i]->is_equivalent = partings[i].property.lower_bound == NO_PREAMBLE;
    arena_destroy(scratch);
}
