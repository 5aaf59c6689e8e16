#include "testgen/reach/solver/induction.h"

#include "base/tunables.h"
#include "frontend/export/smt/prover.h"
#include "frontend/export/smt/symmetry.h"
#include "testgen/reach/solver/conjectures.h"
#include "testgen/reach/solver/hull.h"

enum { STATES_SAMPLED = 200, COUNTS_TOLD_APART = 2, MOST_SPACER_FEATURES = 200 };

/* Patterns are spelt out over all tuples of slots, which past this takes gigabytes. */
enum { MOST_SLOTS = 80 };

typedef enum {
    STAGE_UNENCODED,
    STAGE_WEAKENING,
    STAGE_INDUCTIVE,
    STAGE_HOPELESS, /* the model is too large, or a type or a step has no encoding */
} InductionStage;

typedef struct {
    Term before, after;
} Conjecture;

struct Induction {
    Arena *arena;
    const Reach *reach;
    InductionStage stage;
    uint64_t work_in_vain; /* encoding takes more than this */
    Encoder *encoder;
    TermPool *pool;
    Prover *prover;

    /* By MatchChoice: the start, any state, the state one step later, and any state again with the
     * arguments of that. */
    Frame *start[2], *before[2], *after[2], *shadow[2];
    Term proviso;
    SymbolicStep step;
    Term is_packed_step; /* it is taken, and is the one of its family that symmetry.h picks */

    VEC(Conjecture) conjectures; /* those that still stand */
    Terms features_before, features_after;
    Hull *hull;
    Term invariant;
};

/* False where it faults. NO_INDEX if it has no encoding. */
static Term truth_in(Encoder *encoder, SymbolicState state, const Expr *condition)
{
    encoder->state = state;
    hazards_begin(encoder);
    const Term truth = symbolic_is_true(encode(encoder, condition));
    return encoder->hazards.escape != TERM_FALSE || encoder->hazards.approximation != TERM_FALSE
               ? NO_INDEX
               : smt_and_not(encoder->pool, truth, encoder->hazards.fault);
}

static Terms features_of(const Induction *induction, SymbolicState state)
{
    Encoder *encoder = induction->encoder;
    Terms features = {0};
    add_variable_features(encoder, state, &features);
    for (Index class = 0; class < encoder->model->classes.count; ++class) {
        const Collection objects = live_objects(encoder, state, class);
        for (size_t count = 0; count < COUNTS_TOLD_APART; count++) {
            const Term has_more = collection_is_longer(induction->pool, &objects, count);
            VEC_PUSH(induction->arena, &features, has_more);
        }
    }
    return features;
}

typedef VEC(State) States;

/* The start, and some of the states that exploring has seen. */
static States sample_states(const Induction *induction, Arena *arena)
{
    const Explorer *explorer = reach_graph_explorer(induction->reach->graph);
    const size_t known = explorer_seen_count(explorer);
    const size_t count = MIN(known, STATES_SAMPLED);
    States samples = {0};
    VEC_PUSH(arena, &samples, induction->reach->start);
    for (size_t i = count; i-- > 1;)
        VEC_PUSH(arena, &samples, explorer_state(explorer, arena, (Index)(i * known / count)));
    return samples;
}

static bool holds_in_all(const Induction *induction, Evaluator *evaluator, const Expr *condition,
                         const States *states)
{
    Value truth = value_bool(true);
    for (size_t i = 0; i < states->count && value_is_true(truth); i++)
        if (!eval_expr(evaluator, condition, states->items[i], &truth) ||
            !budget_spend(induction->pool->budget, eval_take_work(evaluator)))
            return false;
    return value_is_true(truth);
}

static void add_conjecture(Induction *induction, const Expr *condition)
{
    Encoder *encoder = induction->encoder;
    const Term before = truth_in(encoder, induction->before[FIRST_MATCH]->state, condition);
    if (before == NO_INDEX || before == TERM_TRUE)
        return;
    const Term after = truth_in(encoder, induction->step.after, condition);
    if (after != NO_INDEX)
        VEC_PUSH(induction->arena, &induction->conjectures, (Conjecture){before, after});
}

static void make_first_guess(Induction *induction)
{
    Encoder *encoder = induction->encoder;
    Arena *scratch = arena_new(induction->arena);
    const States samples = sample_states(induction, scratch);
    const Exprs guesses = conjectures_about(scratch, encoder->model);
    Evaluator *evaluator = evaluator_new(scratch, encoder->model);
    for (size_t i = 0; i < guesses.count; i++)
        if (holds_in_all(induction, evaluator, guesses.items[i], &samples))
            add_conjecture(induction, guesses.items[i]);

    induction->features_before = features_of(induction, induction->before[FIRST_MATCH]->state);
    induction->features_after = features_of(induction, induction->step.after);
    induction->hull = hull_new(induction->arena, induction->pool, &induction->features_before);
    Valuation *none = valuation_new(scratch, induction->pool);
    for (size_t i = 0; i < samples.count && budget_check(induction->pool->budget); i++) {
        const Terms features = features_of(induction, symbolic_state(encoder, samples.items[i]));
        hull_add(induction->hull, &features, none);
    }
    hull_start_widening(induction->hull);
    arena_destroy(scratch);
}

static Term packed_step(const Induction *induction)
{
    Encoder *encoder = induction->encoder;
    Term is_packed = induction->step.is_taken;
    for (Index i = 0; i < encoder->model->operations.count; i++) {
        const SymbolicCall *call = frame_call(encoder, induction->before[FIRST_MATCH], i);
        is_packed = smt_and(induction->pool, is_packed,
                            smt_implies(induction->pool, induction->step.chosen[i],
                                        call_is_packed(encoder, call, true)));
    }
    return is_packed;
}

static InductionStage encode_model(Induction *induction, Budget *budget)
{
    const Reach *reach = induction->reach;
    Encoder *encoder = induction->encoder = encoder_new(induction->arena, reach->model, budget);
    induction->pool = encoder->pool;
    SymbolicState any;
    if (reach->model->slot_classes.count > MOST_SLOTS ||
        !any_state(encoder, reach->start, &any, &induction->proviso))
        return STAGE_HOPELESS;
    for (MatchChoice choice = FIRST_MATCH; choice <= ANY_MATCH; choice++) {
        induction->start[choice] =
            frame_new(encoder, symbolic_state(encoder, reach->start), choice);
        induction->before[choice] = frame_new(encoder, any, choice);
        if (choice == FIRST_MATCH)
            induction->step = encode_step(encoder, induction->before[choice]);
        induction->after[choice] = frame_new(encoder, induction->step.after, choice);
        induction->shadow[choice] = frame_borrowing(encoder, any, induction->after[choice]);
    }
    if (induction->step.escapes == TERM_TRUE)
        return STAGE_HOPELESS;
    induction->is_packed_step = packed_step(induction);
    make_first_guess(induction);
    return STAGE_WEAKENING;
}

static ProverAnswer check(const Induction *induction, Term a, Term b, uint64_t work)
{
    Term both[] = {a, b};
    return prover_check(induction->prover, &(Terms){both, 2}, work);
}

static Term guess_holds(const Induction *induction, bool afterwards)
{
    Term holds = hull_holds(induction->hull,
                            afterwards ? &induction->features_after : &induction->features_before);
    for (size_t i = 0; i < induction->conjectures.count; i++) {
        const Conjecture *conjecture = &induction->conjectures.items[i];
        holds =
            smt_and(induction->pool, holds, afterwards ? conjecture->after : conjecture->before);
    }
    return holds;
}

static void admit_counterexample(Induction *induction)
{
    Valuation *valuation = prover_valuation(induction->prover);
    hull_add(induction->hull, &induction->features_after, valuation);
    size_t kept = 0;
    for (size_t i = 0; i < induction->conjectures.count; i++)
        if (valuation_of(valuation, induction->conjectures.items[i].after))
            induction->conjectures.items[kept++] = induction->conjectures.items[i];
    induction->conjectures.count = kept;
}

static ProverAnswer can_step_break(Induction *induction, Term afterwards, uint64_t work)
{
    induction->invariant = guess_holds(induction, false);
    const ProverAnswer answer =
        check(induction, induction->invariant,
              smt_and_not(induction->pool, induction->is_packed_step, afterwards), work);
    if (answer == PROVER_SATISFIED)
        admit_counterexample(induction);
    return answer;
}

/* For when all at once are too hard. A conjecture that is too hard by itself is given up. Refuted
 * if the guess stands as it was. */
static ProverAnswer weaken_one_by_one(Induction *induction, uint64_t work)
{
    const size_t count = induction->conjectures.count;
    for (size_t i = count; i-- > 0 && budget_check(induction->pool->budget);) {
        Conjecture *all = induction->conjectures.items;
        if (i < induction->conjectures.count &&
            can_step_break(induction, all[i].after, WORK_PER_CONJECTURE) == PROVER_UNKNOWN &&
            budget_check(induction->pool->budget))
            all[i] = VEC_POP(&induction->conjectures);
    }
    if (induction->conjectures.count < count)
        return PROVER_SATISFIED;
    return can_step_break(induction, hull_holds(induction->hull, &induction->features_after), work);
}

static InductionStage weaken(Induction *induction, uint64_t work)
{
    ProverAnswer answer = PROVER_SATISFIED;
    while (answer == PROVER_SATISFIED)
        answer = can_step_break(induction, guess_holds(induction, true),
                                induction->conjectures.count > 0 ? WORK_PER_CONJECTURE : work);
    for (bool goes_on = answer == PROVER_UNKNOWN; goes_on; goes_on = answer == PROVER_SATISFIED)
        answer = weaken_one_by_one(induction, work);
    if (answer == PROVER_REFUTED)
        answer = check(induction, induction->invariant, induction->step.escapes, work);
    return answer == PROVER_REFUTED   ? STAGE_INDUCTIVE
           : answer == PROVER_UNKNOWN ? STAGE_WEAKENING
                                      : STAGE_HOPELESS;
}

/* An encoding that the budget cut short is thrown away. */
static void forget(Induction *induction, uint64_t work_in_vain)
{
    arena_clear(induction->arena);
    *induction = (Induction){induction->arena, induction->reach, STAGE_UNENCODED, work_in_vain};
}

static void start_proving(Induction *induction, Budget *budget)
{
    induction->pool->budget = budget;
    induction->prover = prover_open(induction->arena, induction->pool);
    prover_assert(induction->prover, induction->proviso);
    prover_assert(induction->prover,
                  state_is_packed(induction->encoder, induction->before[FIRST_MATCH]->state));
}

Induction *induction_open(Reach *reach, Budget *budget, uint64_t work)
{
    if (!reach->induction) {
        reach->induction = ARENA_NEW(reach->arena, Induction);
        *reach->induction = (Induction){arena_new(reach->arena), reach};
    }
    Induction *induction = reach->induction;
    Budget part = budget_part(budget, work);
    if (induction->stage == STAGE_UNENCODED && part.work_limit > induction->work_in_vain) {
        induction->stage = encode_model(induction, &part);
        if (!budget_check(&part))
            forget(induction, part.work_limit);
    }
    if (induction->stage == STAGE_WEAKENING) {
        start_proving(induction, &part);
        induction->stage = weaken(induction, work);
        prover_close(induction->prover);
    }
    budget_settle(budget, &part);
    const bool can_do_without =
        induction->stage == STAGE_WEAKENING && induction->step.escapes == TERM_FALSE;
    if ((induction->stage != STAGE_INDUCTIVE && !can_do_without) || !budget_check(budget))
        return NULL;
    if (can_do_without)
        induction->invariant = TERM_TRUE;
    start_proving(induction, budget);
    prover_assert(induction->prover, induction->invariant);
    return induction;
}

void induction_close(Induction *induction)
{
    prover_close(induction->prover);
    if (!budget_check(induction->pool->budget))
        forget(induction, 0);
}

static Term may_hold(const Induction *induction, const Property *property, Frame *const *frames)
{
    const GoalWays ways =
        property->encode(property, induction->encoder, frames[property->match_choice]);
    return smt_or(induction->pool, ways_meet(induction->pool, &ways),
                  ways_escape(induction->pool, &ways));
}

/* Where the interpreter would agree, whichever slots the objects had. */
static Term surely_holds(const Induction *induction, const Property *property, Frame *const *frames)
{
    TermPool *pool = induction->pool;
    Frame *frame = frames[property->match_choice];
    const GoalWays ways = property->encode(property, induction->encoder, frame);
    Term holds = TERM_FALSE;
    for (const GoalWay *way = ways.items; way != ways.items + ways.count; way++) {
        const Term has_rivals =
            way->operation == NO_INDEX ? TERM_FALSE : frame->calls[way->operation]->has_rivals;
        holds =
            smt_or(pool, holds,
                   smt_and_not(pool, way->meets, smt_or(pool, way->is_approximate, has_rivals)));
    }
    return holds;
}

static Term has_packed_arguments(const Induction *induction, const Property *property)
{
    Frame *frame = induction->before[property->match_choice];
    const GoalWays ways = property->encode(property, induction->encoder, frame);
    if (ways.count != 1 || ways.items[0].operation == NO_INDEX)
        return TERM_TRUE;
    return call_is_packed(induction->encoder, frame->calls[ways.items[0].operation], false);
}

bool induction_refutes(Induction *induction, const Property *property, uint64_t work)
{
    TermPool *pool = induction->pool;
    const ProverAnswer anywhere = check(induction, has_packed_arguments(induction, property),
                                        may_hold(induction, property, induction->before), work);
    if (anywhere != PROVER_SATISFIED)
        return anywhere == PROVER_REFUTED;
    if (check(induction, TERM_TRUE, may_hold(induction, property, induction->start), work) !=
        PROVER_REFUTED)
        return false;
    /* Before the first state where the property holds, no arguments make it hold: not these either.
     */
    const Term enters = smt_and_not(pool, may_hold(induction, property, induction->after),
                                    surely_holds(induction, property, induction->shadow));
    return check(induction, induction->is_packed_step, enters, work) == PROVER_REFUTED;
}

static Terms all_features(const Induction *induction, SymbolicState state, Term cost)
{
    Terms features = {0};
    add_variable_features(induction->encoder, state, &features);
    add_object_features(induction->encoder, state, &features);
    VEC_PUSH(induction->arena, &features, cost);
    return features;
}

/* If there is a cost to beat, what has been spent is part of the state. */
bool induction_refutes_by_spacer(Induction *induction, const Property *property, uint64_t work)
{
    TermPool *pool = induction->pool;
    const bool counts = property->best != NO_PREAMBLE;
    const Term zero = smt_number(pool, 0);
    const Term spent = counts ? smt_new_number(pool, 0, property->best - 1) : zero;
    const Term total = counts ? smt_add(pool, spent, induction->step.cost) : zero;
    const Term is_sound = smt_and(pool, induction->proviso, induction->invariant);
    const Term is_cheap = smt_less(pool, total, smt_number(pool, property->best));
    const SafetyProblem problem = {
        all_features(induction, induction->start[FIRST_MATCH]->state, zero),
        all_features(induction, induction->before[FIRST_MATCH]->state, spent),
        all_features(induction, induction->step.after, total),
        smt_and(pool, is_sound, smt_and(pool, induction->step.is_taken, is_cheap)),
        smt_and(pool, is_sound, may_hold(induction, property, induction->before))};
    return problem.before.count <= MOST_SPACER_FEATURES &&
           prover_shows_safe(induction->arena, pool, &problem, work);
}
