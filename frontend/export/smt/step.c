#include "frontend/export/smt/step.h"

#include "frontend/export/smt/domain.h"

static Frame *make_frame(Encoder *encoder, SymbolicState state, MatchChoice match_choice,
                         Frame *lender)
{
    const Model *model = encoder->model;
    Frame frame = {state, match_choice, lender, symbolic_state_copy(encoder, state),
                   .calls =
                       ARENA_ARRAY(encoder->arena, const SymbolicCall *, model->operations.count)};
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        const Term truth = lender               ? lender->inputs.items[i]
                           : variable->is_input ? any_truth(encoder)
                                                : TERM_FALSE;
        VEC_PUSH(encoder->arena, &frame.inputs, truth);
        if (variable->is_input)
            frame.with_inputs.cells[variable->first_cell] = symbolic_truth(encoder->pool, truth);
    }
    return ARENA_COPY(encoder->arena, Frame, &frame, 1);
}

Frame *frame_new(Encoder *encoder, SymbolicState state, MatchChoice match_choice)
{
    return make_frame(encoder, state, match_choice, NULL);
}

Frame *frame_borrowing(Encoder *encoder, SymbolicState state, Frame *lender)
{
    return make_frame(encoder, state, FIRST_MATCH, lender);
}

typedef struct {
    Term when;
    const Ending *ending;
    int64_t cost;
} Move;

typedef VEC(Move) Moves;

static SymbolicState state_after(Encoder *encoder, SymbolicState before, const Moves *moves)
{
    TermPool *pool = encoder->pool;
    const SymbolicState after = symbolic_state_copy(encoder, before);
    Branches changes = {0};
    for (size_t cell = 0; cell < encoder->model->cell_count; cell++, changes.count = 0) {
        Term is_changed = TERM_FALSE;
        for (size_t i = 0; i < moves->count; i++) {
            const Symbolic *value = moves->items[i].ending->state.cells[cell];
            if (value == before.cells[cell])
                continue;
            VEC_PUSH(encoder->arena, &changes, (Branch){moves->items[i].when, value});
            is_changed = smt_or(pool, is_changed, moves->items[i].when);
        }
        budget_spend(pool->budget, moves->count);
        if (changes.count > 0)
            after.cells[cell] =
                symbolic_if(pool, is_changed, symbolic_merge(pool, &changes), before.cells[cell]);
    }
    return after;
}

static Term cost_of(TermPool *pool, const Moves *moves)
{
    Term cost = smt_number(pool, moves->count > 0 ? moves->items[0].cost : 0);
    for (size_t i = 1; i < moves->count; i++)
        if (moves->items[i].cost != moves->items[0].cost)
            cost = smt_if(pool, moves->items[i].when, smt_number(pool, moves->items[i].cost), cost);
    return cost;
}

static bool changes_anything(const Model *model, const Frame *frame, const Ending *ending)
{
    for (size_t i = 0; i < model->cell_count; i++)
        if (ending->state.cells[i] != frame->with_inputs.cells[i])
            return true;
    return false;
}

/* A call that changes nothing is of no use in a preamble, and is left out. */
static Moves moves_of(Encoder *encoder, Frame *frame, Index operation)
{
    const SymbolicCall *call = frame_call(encoder, frame, operation);
    const Case *cases = encoder->model->operations.items[operation].cases.items;
    Moves moves = {0};
    for (size_t i = 0; i < call->endings.count; i++) {
        const Ending *ending = &call->endings.items[i];
        if (changes_anything(encoder->model, frame, ending))
            VEC_PUSH(encoder->arena, &moves,
                     (Move){ending->when, ending, cases[ending->taken].cost});
    }
    return moves;
}

SymbolicStep encode_step(Encoder *encoder, Frame *frame)
{
    TermPool *pool = encoder->pool;
    const size_t count = encoder->model->operations.count;
    Term *chosen = ARENA_ARRAY(encoder->arena, Term, count);
    Moves *of_operation = ARENA_ARRAY(encoder->arena, Moves, count), all = {0};
    SymbolicStep step = {chosen};
    size_t movers = 0;
    for (Index i = 0; i < count; i++) {
        of_operation[i] = moves_of(encoder, frame, i);
        movers += of_operation[i].count > 0;
        step.escapes = smt_or(pool, step.escapes, frame->calls[i]->escapes);
    }
    const size_t first_variable = encoder->variables.count;
    const Term *choices = any_one_of(encoder, movers);
    for (size_t i = first_variable; i < encoder->variables.count; i++)
        VEC_PUSH(encoder->arena, &step.variables, encoder->variables.items[i]);
    for (Index i = 0; i < count; i++) {
        chosen[i] = of_operation[i].count > 0 ? *choices++ : TERM_FALSE;
        step.is_approximate = smt_or(pool, step.is_approximate,
                                     smt_and(pool, chosen[i], frame->calls[i]->is_approximate));
        step.has_rivals =
            smt_or(pool, step.has_rivals, smt_and(pool, chosen[i], frame->calls[i]->has_rivals));
        for (size_t k = 0; k < of_operation[i].count; k++) {
            Move move = of_operation[i].items[k];
            move.when = smt_and(pool, chosen[i], move.when);
            step.is_taken = smt_or(pool, step.is_taken, move.when);
            VEC_PUSH(encoder->arena, &all, move);
        }
    }
    step.after = state_after(encoder, frame->state, &all);
    step.cost = cost_of(pool, &all);
    return step;
}

/* Adds the way where `guard` and the condition hold. A condition that faults does not. */
static void meet_where(Encoder *encoder, Term guard, const Expr *condition, GoalWay *way)
{
    TermPool *pool = encoder->pool;
    hazards_begin(encoder);
    const Term truth = condition ? encode_truth_when(encoder, guard, condition) : TERM_TRUE;
    const Term is_unclear = smt_or(pool, encoder->hazards.fault, encoder->hazards.escape);
    way->meets =
        smt_or(pool, way->meets, smt_and_not(pool, smt_and(pool, guard, truth), is_unclear));
    way->escapes = smt_or(pool, way->escapes, encoder->hazards.escape);
    way->is_approximate = smt_or(pool, way->is_approximate, encoder->hazards.approximation);
}

static bool is_among(const IndexVec *indices, Index wanted)
{
    return wanted == NO_INDEX || index_vec_find(indices, wanted) != NO_INDEX;
}

static Term ends_as_wanted(TermPool *pool, const SymbolicCall *call, const Goal *goal)
{
    if (goal->kind == GOAL_NOT_ENABLED)
        return call->is_not_enabled;
    if (goal->kind == GOAL_FAULT)
        return call->faults;
    Term does = TERM_FALSE;
    for (size_t i = 0; i < call->endings.count; i++) {
        const Ending *ending = &call->endings.items[i];
        if ((goal->taken == NO_INDEX || goal->taken == ending->taken) &&
            is_among(&ending->fired, goal->fired) && is_among(&ending->entered, goal->entered))
            does = smt_or(pool, does, ending->when);
    }
    return does;
}

static GoalWay meet_by_call(Encoder *encoder, const SymbolicCall *call, const Goal *goal)
{
    const Operation *operation = &encoder->model->operations.items[call->operation];
    GoalWay way = {call->operation, TERM_FALSE, call->escapes, call->is_approximate};
    if (goal->kind == GOAL_FAULT)
        way.escapes = smt_or(encoder->pool, way.escapes, call->result_escapes);
    const Term ends_well = ends_as_wanted(encoder->pool, call, goal);
    encoder->state = call->before;
    for (size_t i = 0; i < operation->params.count; i++)
        encoder_bind(encoder, operation->params.items[i], call->arguments[i]);
    if (goal->kind != GOAL_ENABLED || goal->taken == NO_INDEX || !goal->condition) {
        meet_where(encoder, ends_well, goal->condition, &way);
        return way;
    }
    const SymbolicMatches *matches = &call->matches[goal->taken];
    for (size_t i = 0; i < matches->count; i++) {
        matches_bind(encoder, &operation->cases.items[goal->taken].rule.match, &matches->items[i]);
        meet_where(encoder, smt_and(encoder->pool, ends_well, matches->items[i].when),
                   goal->condition, &way);
    }
    return way;
}

GoalWays encode_goal(Encoder *encoder, Frame *frame, const Goal *goal)
{
    GoalWays ways = {0};
    if (!goal_is_about_call(goal)) {
        GoalWay way = {NO_INDEX};
        encoder->state = frame->state;
        meet_where(encoder, TERM_TRUE, goal->condition, &way);
        if (goal->kind == GOAL_FAULT)
            way.meets = smt_and_not(encoder->pool, encoder->hazards.fault, way.escapes);
        VEC_PUSH(encoder->arena, &ways, way);
        return ways;
    }
    for (Index i = 0; i < encoder->model->operations.count; i++) {
        if (goal->operation != NO_INDEX && goal->operation != i)
            continue;
        const GoalWay way = meet_by_call(encoder, frame_call(encoder, frame, i), goal);
        VEC_PUSH(encoder->arena, &ways, way);
    }
    return ways;
}
