/* One call, as frontend/semantics/interp.c makes it: the first case that has a match, its effects,
 * the machine, the results. */
#include "frontend/export/smt/domain.h"
#include "frontend/export/smt/machine.h"
#include "frontend/export/smt/step.h"

typedef struct {
    Encoder *encoder;
    TermPool *pool;
    const Operation *operation;
    MatchChoice match_choice;
    SymbolicCall *call;
} Attempt;

static void add_to(TermPool *pool, Term *either, Term guard, Term truth)
{
    *either = smt_or(pool, *either, smt_and(pool, guard, truth));
}

static const Symbolic *any_object(Encoder *encoder, SymbolicState state, const Type *type)
{
    const IndexVec *slots = slots_of_class(encoder, type->class);
    Values objects = {0};
    for (size_t i = 0; i < slots->count; i++)
        if (slot_lives(encoder, state, slots->items[i]) != TERM_FALSE)
            VEC_PUSH(encoder->arena, &objects, value_object(slots->items[i]));
    if (type->optional)
        VEC_PUSH(encoder->arena, &objects, NULL_VALUE);
    return any_among(encoder, &objects);
}

/* A type that has no encoding still has its boundary values. */
static const Symbolic *any_argument(Encoder *encoder, SymbolicCall *call, const Local *param)
{
    const Type *type = param->type;
    if (type->kind == TYPE_OBJECT)
        return any_object(encoder, call->before, type);
    if (type->kind == TYPE_STALE)
        return symbolic_constant(encoder->pool, value_stale(type->class));
    if (type->samples.count > 0)
        return any_among(encoder, &type->samples);
    const Symbolic *value = any_value(encoder, type);
    call->is_partial |= !value;
    return value ? value : any_among(encoder, &param->arguments);
}

static Term can_pass(Encoder *encoder, SymbolicState state, const Type *type,
                     const Symbolic *argument)
{
    if (type->kind == TYPE_STALE)
        return symbolic_is_true(state.cells[cell_of_stale(encoder->model, type->class)]);
    if (type->kind != TYPE_OBJECT)
        return TERM_TRUE;
    const Collection objects = live_objects(encoder, state, type->class);
    return smt_or(encoder->pool, collection_has(encoder->pool, &objects, argument),
                  symbolic_is(argument, NULL_VALUE));
}

/* Binds one of the matches, and gives the condition that there is another before it or after. */
static Term bind_one_match(const Attempt *attempt, Term is_chosen, const Pattern *pattern,
                           const SymbolicMatches *matches)
{
    Encoder *encoder = attempt->encoder;
    TermPool *pool = attempt->pool;
    const size_t width = pattern->objects.count;
    Branches *candidates = ARENA_ARRAY(encoder->arena, Branches, width);
    Term *has_later = ARENA_ARRAY(encoder->arena, Term, matches->count + 1);
    for (size_t i = matches->count; attempt->match_choice == ANY_MATCH && i-- > 0;)
        has_later[i] = smt_or(pool, has_later[i + 1], matches->items[i].when);
    Term is_bound = TERM_FALSE, has_rivals = TERM_FALSE;
    for (size_t i = 0; i < matches->count; i++) {
        const SymbolicMatch *match = &matches->items[i];
        const Term is_passed_over = has_later[i + 1] == TERM_FALSE
                                        ? TERM_FALSE
                                        : smt_and(pool, has_later[i + 1], any_truth(encoder));
        const Term is_fit = smt_and_not(pool, match->when, is_passed_over);
        for (size_t k = 0; k < width; k++)
            VEC_PUSH(encoder->arena, &candidates[k],
                     (Branch){smt_and_not(pool, is_fit, is_bound), match->objects[k]});
        add_to(pool, &has_rivals, match->when, smt_or(pool, is_bound, is_passed_over));
        is_bound = smt_or(pool, is_bound, is_fit);
    }
    const SymbolicMatch one = {is_chosen, ARENA_ARRAY(encoder->arena, const Symbolic *, width)};
    for (size_t k = 0; k < width; k++)
        one.objects[k] = symbolic_merge(pool, &candidates[k]);
    matches_bind(encoder, pattern, &one);
    VEC_PUSH(encoder->arena, &attempt->call->objects, (CaseObjects){one, width});
    return has_rivals;
}

/* A result that has no exact encoding is nothing. It may fault, but that need not stop the search.
 */
static Hazards encode_results(Encoder *encoder, Ending *ending)
{
    const Hazards outer = hazards_begin(encoder);
    ending->results = ARENA_ARRAY(encoder->arena, const Symbolic *, ending->returns->count);
    for (size_t i = 0; i < ending->returns->count; i++) {
        const Expr *value = ending->returns->items[i].value;
        const Hazards others = hazards_begin(encoder);
        ending->results[i] = encode(encoder, value);
        const bool is_encoded = encoder->hazards.escape == TERM_FALSE;
        const bool matters = is_encoded || expr_may_fault(encoder->model, value);
        const Hazards own = hazards_end(encoder, others, matters ? TERM_TRUE : TERM_FALSE);
        if (!is_encoded || own.approximation != TERM_FALSE)
            ending->results[i] = &symbolic_nothing;
    }
    return hazards_end(encoder, outer, TERM_FALSE);
}

static void end_path(const Attempt *attempt, Index taken, Term is_chosen, Term is_beyond_already,
                     const MachinePath *path)
{
    Encoder *encoder = attempt->encoder;
    TermPool *pool = attempt->pool;
    SymbolicCall *call = attempt->call;
    add_to(pool, &call->escapes, smt_and(pool, is_chosen, path->when), path->hazards.escape);
    const Term here = smt_and_not(pool, smt_and(pool, is_chosen, path->when), path->hazards.escape);
    add_to(pool, &call->is_approximate, here, path->hazards.approximation);
    const Term is_within = smt_and_not(pool, here, path->effects.is_out_of_bounds);
    add_to(pool, &call->faults, is_within, path->hazards.fault);
    if (!path->is_enabled) {
        add_to(pool, &call->is_not_enabled, here, smt_not(pool, path->hazards.fault));
        return;
    }
    Ending ending = {smt_and_not(pool, is_within, path->hazards.fault),
                     taken,
                     path->effects.state,
                     path->fired,
                     path->entered,
                     path->actions,
                     path->returns ? path->returns
                                   : &attempt->operation->cases.items[taken].returns};
    const Hazards of_results = encode_results(encoder, &ending);
    const Term result_faults = smt_and_not(pool, of_results.fault, of_results.escape);
    /* Results are computed after the case's effects and before the machine's. */
    const Term has_results = smt_and_not(pool, here, is_beyond_already);
    add_to(pool, &call->faults, has_results, result_faults);
    if (result_faults != TERM_FALSE)
        add_to(pool, &call->is_approximate, has_results, of_results.approximation);
    add_to(pool, &call->result_escapes, has_results, of_results.escape);
    ending.when = smt_and_not(pool, ending.when, result_faults);
    if (ending.when == TERM_FALSE)
        return;
    for (Index i = 0; i < encoder->model->variables.count; i++)
        if (encoder->model->variables.items[i].is_input)
            ending.state.cells[encoder->model->variables.items[i].first_cell] =
                symbolic_constant(pool, value_bool(false));
    VEC_PUSH(encoder->arena, &call->endings, ending);
    call->is_taken = smt_or(pool, call->is_taken, ending.when);
}

static void carry_out(const Attempt *attempt, Index taken, Term is_chosen)
{
    Encoder *encoder = attempt->encoder;
    SymbolicCall *call = attempt->call;
    const Case *declared = &attempt->operation->cases.items[taken];
    add_to(attempt->pool, &call->has_rivals, is_chosen,
           bind_one_match(attempt, is_chosen, &declared->rule.match, &call->matches[taken]));
    hazards_begin(encoder);
    Effects effects = {encoder, symbolic_state_copy(encoder, call->before)};
    effects_assign(&effects, &declared->ensures);
    effects_rewrite(&effects, &declared->rule);
    const MachinePaths paths = machine_paths(&effects, call->operation);
    for (size_t i = 0; i < paths.count; i++)
        end_path(attempt, taken, is_chosen, effects.is_out_of_bounds, &paths.items[i]);
}

/* The interpreter forbids that only if the call reads all of the inputs concerned. */
static Term breaks_assumptions(Encoder *encoder)
{
    Term breaks = TERM_FALSE;
    for (size_t i = 0; i < encoder->model->variables.count; i++) {
        const Exprs *assumptions = &encoder->model->variables.items[i].assumptions;
        for (size_t k = 0; k < assumptions->count; k++)
            breaks = smt_or(
                encoder->pool, breaks,
                smt_not(encoder->pool, symbolic_is_true(encode(encoder, assumptions->items[k]))));
    }
    return breaks;
}

static void take_first_case(const Attempt *attempt)
{
    Encoder *encoder = attempt->encoder;
    TermPool *pool = attempt->pool;
    SymbolicCall *call = attempt->call;
    const Operation *operation = attempt->operation;
    Term is_open = operation->is_internal ? TERM_FALSE : call->proviso;
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        encoder_bind(encoder, param, call->arguments[i]);
        is_open = smt_and(pool, is_open,
                          can_pass(encoder, call->before, param->type, call->arguments[i]));
    }
    encoder->state = call->before;
    encoder->overflows = TERM_FALSE;
    call->is_approximate = breaks_assumptions(encoder);
    call->matches = ARENA_ARRAY(encoder->arena, SymbolicMatches, operation->cases.count);
    for (Index i = 0; i < operation->cases.count && is_open != TERM_FALSE; i++) {
        hazards_begin(encoder);
        call->matches[i] = encode_matches(encoder, &operation->cases.items[i].rule.match, false);
        add_to(pool, &call->escapes, is_open, encoder->hazards.escape);
        is_open = smt_and_not(pool, is_open, encoder->hazards.escape);
        add_to(pool, &call->is_approximate, is_open, encoder->hazards.approximation);
        add_to(pool, &call->faults, is_open, encoder->hazards.fault);
        is_open = smt_and_not(pool, is_open, encoder->hazards.fault);
        const Term has_match = matches_exist(encoder, &call->matches[i]);
        if (smt_and(pool, is_open, has_match) != TERM_FALSE)
            carry_out(attempt, i, smt_and(pool, is_open, has_match));
        is_open = smt_and_not(pool, is_open, has_match);
    }
    call->is_not_enabled = smt_or(pool, call->is_not_enabled, is_open);
    call->escapes = call->is_partial ? TERM_TRUE : call->escapes;
    call->overflows = encoder->overflows;
}

static const SymbolicCall *encode_call(Encoder *encoder, const Frame *frame, Index operation)
{
    const Operation *declared = &encoder->model->operations.items[operation];
    SymbolicCall *call = ARENA_NEW(encoder->arena, SymbolicCall);
    *call = (SymbolicCall){operation,
                           ARENA_ARRAY(encoder->arena, const Symbolic *, declared->params.count),
                           .before = frame->with_inputs};
    const size_t first_variable = encoder->variables.count;
    encoder->proviso = TERM_TRUE;
    for (size_t i = 0; i < declared->params.count; i++)
        call->arguments[i] = any_argument(encoder, call, declared->params.items[i]);
    for (size_t i = first_variable; i < encoder->variables.count; i++)
        VEC_PUSH(encoder->arena, &call->variables, encoder->variables.items[i]);
    call->proviso = encoder->proviso;
    take_first_case(&(Attempt){encoder, encoder->pool, declared, frame->match_choice, call});
    return call;
}

const SymbolicCall *encode_call_like(Encoder *encoder, const SymbolicCall *call,
                                     SymbolicState before, const Operation *operation)
{
    SymbolicCall *twin = ARENA_NEW(encoder->arena, SymbolicCall);
    *twin = (SymbolicCall){call->operation, call->arguments,  call->variables,
                           call->proviso,   call->is_partial, before};
    take_first_case(&(Attempt){encoder, encoder->pool, operation, FIRST_MATCH, twin});
    return twin;
}

const SymbolicCall *frame_call(Encoder *encoder, Frame *frame, Index operation)
{
    if (!frame->calls[operation])
        frame->calls[operation] =
            frame->lender
                ? encode_call_like(encoder, frame_call(encoder, frame->lender, operation),
                                   frame->with_inputs, &encoder->model->operations.items[operation])
                : encode_call(encoder, frame, operation);
    return frame->calls[operation];
}

Call call_chosen(Arena *arena, Encoder *encoder, const Frame *frame, Index operation,
                 Valuation *valuation)
{
    const size_t arity = encoder->model->operations.items[operation].params.count;
    Value *arguments = ARENA_ARRAY(arena, Value, arity);
    for (size_t i = 0; i < arity; i++)
        arguments[i] = symbolic_value_in(encoder->pool, encoder->store,
                                         frame->calls[operation]->arguments[i], valuation);
    Call call = {operation, arguments};
    for (Index i = 0; i < frame->inputs.count; i++)
        if (valuation_of(valuation, frame->inputs.items[i]))
            VEC_PUSH(arena, &call.inputs, i);
    return call;
}
