/* The solver as an engine: each query becomes a property. A goal that cannot be reached is refuted
 * only once no fault can be either, since a fault may be just what stands in its way. */
#include "base/tunables.h"
#include "frontend/export/smt/prover.h"
#include "testgen/reach/solver/property.h"

typedef struct {
    Property property;
    Round *round;
    Query *query;
    bool ignores_overflow; /* 64 bits are the bound of `int`, which enough steps always pass */
} GoalProperty;

static GoalWays encode_query(const Property *self, Encoder *encoder, Frame *frame)
{
    const GoalProperty *own = (const GoalProperty *)self;
    const GoalWays ways = encode_goal(encoder, frame, own->query->goal);
    for (size_t i = 0; own->ignores_overflow && i < ways.count; i++) {
        GoalWay *way = &ways.items[i];
        if (way->operation == NO_INDEX)
            continue;
        const SymbolicCall *call = frame_call(encoder, frame, way->operation);
        way->meets = smt_and_not(encoder->pool, way->meets,
                                 smt_or(encoder->pool, call->overflows, call->is_approximate));
        way->escapes = call->escapes;
    }
    return ways;
}

static Offered offer_to_query(Property *self, const Calls *calls, const Call *last)
{
    const GoalProperty *own = (const GoalProperty *)self;
    return query_offer(own->round, own->query, calls, last);
}

static GoalProperty property_of(Round *round, Query *query)
{
    const bool is_found = query->answer.status == PREAMBLE_FOUND;
    return (GoalProperty){{encode_query, offer_to_query,
                           query->goal->kind == GOAL_FAULT ? ANY_MATCH : FIRST_MATCH,
                           .wants_cheapest = !round->reach->options.fast,
                           .is_only_to_refute = !is_found && query->answer.refuted_pool > 1 &&
                                                reach_graph_is_exact(round->reach),
                           .best = is_found ? query->answer.cost : NO_PREAMBLE,
                           .lower_bound = query->lower_bounds[OVER_ALL_VALUES]},
                          round,
                          query};
}

static bool decide(Round *round, const Properties *properties, uint64_t work, Limit *limit)
{
    Budget budget = round_budget(round, work);
    const bool ok = properties_decide(round->reach, properties, &budget);
    budget_settle(round->budget, &budget);
    *limit = budget.reached;
    return ok;
}

/* Of the condition, or without one of any call. False after reporting one. */
static bool look_for_fault(Round *round, const Expr *condition, FaultKnowledge *known)
{
    const Goal goal = goal_new(GOAL_FAULT, NULL, NO_INDEX, condition);
    GoalProperty fault = property_of(round, query_of_goal(round->reach, round->arena, &goal));
    fault.ignores_overflow = true;
    fault.property.wants_cheapest = false;
    Property *only = &fault.property;
    if (!decide(round, &(Properties){&only, 1}, WORK_SOLVING, &(Limit){0}))
        return false;
    *known = only->lower_bound == NO_PREAMBLE ? FAULTS_NONE : FAULTS_UNKNOWN;
    if (only->best != NO_PREAMBLE)
        query_report_fault(round, fault.query);
    return only->best == NO_PREAMBLE;
}

static bool rule_out_faults(Round *round, const Goal *goal, FaultKnowledge *known)
{
    Reach *reach = round->reach;
    *known = FAULTS_NONE;
    if (reach->options.passes_over_faults || goal->kind == GOAL_FAULT)
        return true;
    if (reach->faults_of_any_value == FAULTS_NOT_ASKED &&
        !look_for_fault(round, NULL, &reach->faults_of_any_value))
        return false;
    *known = reach->faults_of_any_value;
    return *known != FAULTS_NONE || !goal->is_written || goal->kind != GOAL_STATE ||
           !expr_may_fault(reach->model, goal->condition) ||
           look_for_fault(round, goal->condition, known);
}

static bool pass_on(const GoalProperty *own, Limit limit)
{
    Query *query = own->query;
    FaultKnowledge faults = FAULTS_NONE;
    if (own->property.lower_bound == NO_PREAMBLE &&
        !rule_out_faults(own->round, query->goal, &faults))
        return false;
    if (faults == FAULTS_NONE)
        query_bound(own->round->reach, query, own->property.lower_bound, OVER_ALL_VALUES);
    if (query->answer.status == PREAMBLE_UNKNOWN && limit != LIMIT_NONE)
        query->answer.limit = limit;
    return true;
}

/* The other engines can do without it, so that is an error only if it was asked for by name. */
static bool report_obstacle(Round *round, const char *obstacle)
{
    const bool is_needed = round->reach->options.engine == ENGINE_SOLVER;
    if (is_needed)
        diag_error(round->diag, NOWHERE, "%s", obstacle);
    else
        diag_warning(round->diag, NOWHERE, "%s", obstacle);
    return !is_needed;
}

/* A suite has hundreds of derived goals, mostly with a preamble already, in several rounds. Once
 * the solver has run out of work on a model, it spends less and less on those. */
static uint64_t work_for(const Round *round)
{
    for (size_t i = 0; i < round->open.count; i++) {
        const Query *query = round->open.items[i];
        if (round->reach->options.engine == ENGINE_SOLVER || query->goal->is_written ||
            (query->goal->matters_most && query->answer.status != PREAMBLE_FOUND))
            return WORK_SOLVING;
    }
    const bool can_only_refute = round->open.items[0]->answer.refuted_pool > 1; /* in one piece */
    const uint64_t work =
        round->open.count == 1 || can_only_refute ? WORK_SOLVING : WORK_SOLVING_DERIVED;
    return work / (1 + round->reach->solver_timeouts * round->reach->solver_timeouts);
}

bool solve_symbolically(Round *round)
{
    if (prover_obstacle())
        return report_obstacle(round, prover_obstacle());
    if (model_is_open(round->reach->model))
        return solve_open(round);
    GoalProperty *all = ARENA_ARRAY(round->arena, GoalProperty, round->open.count);
    Properties properties = {0};
    for (size_t i = 0; i < round->open.count; i++) {
        all[i] = property_of(round, round->open.items[i]);
        VEC_PUSH(round->arena, &properties, &all[i].property);
    }
    Limit limit;
    bool ok = decide(round, &properties, work_for(round), &limit);
    round->reach->solver_timeouts += limit != LIMIT_NONE;
    for (size_t i = 0; ok && i < properties.count; i++)
        ok = pass_on(&all[i], limit);
    return ok;
}
