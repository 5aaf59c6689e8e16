/* The order of the engines. Exploring goes first, for about as long as the planner would take to
 * get started: that settles small models and shallow goals. The planner is for deep goals. What is
 * too large for it is tried with few objects and by novelty, and the solver takes the rest. */
#include "testgen/reach/engine.h"

#include "base/attempt.h"
#include "base/tunables.h"
#include "frontend/export/pddl/openness.h"
#include "frontend/export/pddl/task_size.h"
#include "frontend/model/closed.h"
#include "frontend/model/sample.h"
#include "frontend/semantics/choices.h"

typedef enum {
    TAKES_ALL,
    TAKES_UNPLANNED, /* what the planner could not try, or planned in vain */
    TAKES_DEAR,      /* what has no preamble yet, if the planner would need large tables */
    TAKES_UNFOUND,   /* those of them that have no preamble yet */
    TAKES_UNTIMED,   /* the same, if only the durations of waits stand in the way of a proof */

    /* The solver has one turn, which depends on the model. */
    TAKES_WIDE,     /* only some arguments are tried, and the state has wide data too */
    TAKES_SAMPLED,  /* only some arguments are tried */
    TAKES_THE_REST, /* all are: it takes what has no preamble yet */
} Intake;

typedef struct {
    EngineChoice engine;
    Engine *run;
    Scope scope;
    Intake intake;
} Stage;

static const Stage stages[] = {
    {ENGINE_EXPLORER, explore_briefly, OVER_TRIED_VALUES, TAKES_ALL},
    {ENGINE_AUTO, explore_by_novelty, OVER_TRIED_VALUES, TAKES_DEAR},
    {ENGINE_SOLVER, solve_symbolically, OVER_ALL_VALUES, TAKES_WIDE},
    {ENGINE_PLANNER, plan_freely, OVER_TRIED_VALUES, TAKES_ALL},
    {ENGINE_PLANNER, plan_freely, OVER_ALL_VALUES, TAKES_UNTIMED},
    {ENGINE_SOLVER, solve_symbolically, OVER_ALL_VALUES, TAKES_SAMPLED},
    {ENGINE_AUTO, try_small_pools, OVER_TRIED_VALUES, TAKES_UNPLANNED},
    {ENGINE_EXPLORER, explore_by_novelty, OVER_TRIED_VALUES, TAKES_UNFOUND},
    {ENGINE_EXPLORER, explore_at_length, OVER_TRIED_VALUES, TAKES_UNPLANNED},
    {ENGINE_PLANNER, plan_guarded, OVER_TRIED_VALUES, TAKES_UNFOUND},
    {ENGINE_SOLVER, solve_symbolically, OVER_ALL_VALUES, TAKES_THE_REST},
};

ReachOptions reach_defaults(Arena *arena)
{
    return (ReachOptions){.planner = planner_builtin(arena, &(PlannerOptions){0})};
}

ReachOptions reach_options_aside(ReachOptions options)
{
    if (options.planner->ours)
        options.planner = options.planner->ours;
    options.planner_first = false;
    return options;
}

static bool has_guessed_values(const Locals *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (!choice_is_exhaustive(names->items[i]))
            return true;
    return false;
}

/* Any event may lead on to any transition. */
static bool guesses_choices(const Model *model, const Operation *operation)
{
    bool guesses = operation->by != BY_TEST && has_guessed_values(&operation->params);
    for (size_t i = 0; i < operation->cases.count; i++)
        guesses |= has_guessed_values(&operation->cases.items[i].choices.names);
    for (size_t i = 0; i < model->transitions.count; i++)
        guesses |= has_guessed_values(&model->transitions.items[i].choices.names);
    return guesses;
}

static bool tries_boundary_values(const Model *model, const Operation *operation)
{
    for (size_t i = 0; i < operation->params.count && operation->by == BY_TEST; i++)
        if (param_sampling(operation->params.items[i]) == SAMPLING_BOUNDARY)
            return true;
    return model_is_open(model) && guesses_choices(model, operation);
}

/* The planner would spend seconds on finding that such data cannot be tabulated. */
static bool has_wide_state(const Model *model)
{
    bool is_wide = false;
    for (size_t i = 0; i < model->variables.count; i++)
        is_wide |= type_size(model->variables.items[i].type) > MOST_VALUES_TO_PLAN_FIRST;
    for (size_t i = 0; i < model->fields.count; i++)
        is_wide |= !field_is_link(&model->fields.items[i]) &&
                   type_size(model->fields.items[i].type) > MOST_VALUES_TO_PLAN_FIRST;
    return is_wide;
}

Reach *reach_new(Arena *arena, const Model *model, State start, const ReachOptions *options)
{
    Reach *reach = ARENA_NEW(arena, Reach);
    *reach = (Reach){arena,
                     model,
                     start,
                     *options,
                     interp_new(arena, model),
                     reach_graph_new(arena, model, start),
                     .is_ambiguous = ARENA_ARRAY(arena, bool, model->operations.count)};
    reach->has_large_tables = ground_size_of_tables(model) > MOST_TABLE_SIZE;
    for (Index i = 0; i < model->operations.count; i++)
        if (tries_boundary_values(model, &model->operations.items[i]))
            VEC_PUSH(arena, &reach->sampled, i);
    reach->has_wide_data = reach->sampled.count > 0 && has_wide_state(model);
    return reach;
}

ReachGraph *reach_graph(const Reach *reach)
{
    return reach->graph;
}

bool reach_graph_is_exact(const Reach *reach)
{
    return reach->sampled.count == 0;
}

static Intake turn_of_solver(const Reach *reach)
{
    if (reach->sampled.count == 0)
        return reach->options.engine == ENGINE_SOLVER ? TAKES_SAMPLED : TAKES_THE_REST;
    return !reach->options.planner_first && reach->has_wide_data ? TAKES_WIDE : TAKES_SAMPLED;
}

static bool stage_takes(const Reach *reach, const Stage *stage, const Query *query)
{
    if (!query_is_open(reach, query, stage->scope))
        return false;
    /* A planner that the user has chosen has the last word on what it could try. */
    if (query->was_planned && reach->options.planner_first &&
        query_is_open(reach, query, OVER_TRIED_VALUES))
        return false;
    const bool is_unfound = query->answer.status != PREAMBLE_FOUND;
    /* Proving a preamble shortest is then too dear for any but the goals that matter most. */
    if (reach->has_large_tables && !is_unfound && !query->goal->matters_most)
        return false;
    switch (stage->intake) {
    case TAKES_ALL: return true;
    case TAKES_DEAR: return is_unfound && reach->has_large_tables && !reach->options.planner_first;
    case TAKES_UNPLANNED: return !query->was_planned;
    case TAKES_UNTIMED:
        return is_unfound && !query->was_planned && !query->is_stuck && reach->sampled.count == 1 &&
               reach->sampled.items[0] == reach->model->wait &&
               !query_is_open(reach, query, OVER_TRIED_VALUES);
    case TAKES_UNFOUND:
        return !query->was_planned && is_unfound &&
               (stage->run != explore_by_novelty || !query->was_searched_by_novelty);
    default:
        return stage->intake == turn_of_solver(reach) &&
               (is_unfound || stage->intake != TAKES_THE_REST);
    }
}

static bool stage_is_chosen(const Reach *reach, const Stage *stage)
{
    const ReachOptions *options = &reach->options;
    const bool is_plain_exploring =
        stage->run == explore_briefly || stage->run == explore_at_length;
    /* The others take each call to have one outcome. */
    if (model_is_open(reach->model) && !is_plain_exploring && stage->run != plan_freely &&
        (stage->run != solve_symbolically || obstacle_to_closing(reach->model).words))
        return false;
    if (options->engine == ENGINE_AUTO)
        return !options->planner_first || stage != &stages[0];
    return options->engine == stage->engine;
}

typedef struct {
    const Stage *stage;
    Round round;
    bool has_failed;
} Turn;

static void take_turn(void *context)
{
    Turn *turn = context;
    turn->has_failed = !turn->stage->run(&turn->round);
}

bool round_run_engines(Round *round)
{
    const Reach *reach = round->reach;
    bool ok = true;
    for (const Stage *stage = stages; ok && stage != stages + COUNT_OF(stages); stage++) {
        if (!stage_is_chosen(reach, stage) || !budget_check(round->budget))
            continue;
        Turn turn = {stage, {round->reach, round->arena, round->budget, round->diag}};
        for (size_t i = 0; i < round->open.count; i++)
            if (stage_takes(reach, stage, round->open.items[i]))
                VEC_PUSH(round->arena, &turn.round.open, round->open.items[i]);
        if (turn.round.open.count > 0)
            attempt_run(round->budget, take_turn, &turn);
        ok = !turn.has_failed;
    }
    return ok;
}

static bool is_plainly_impossible(Arena *arena, const Reach *reach, const Goal *goal)
{
    const Model *model = reach->model;
    if (goal->kind == GOAL_FAULT)
        return goal->condition
                   ? !expr_may_fault(model, goal->condition)
                   : reach->options.engine != ENGINE_SOLVER && !obstacle_to_planning(model).words &&
                         !calls_may_fault(arena, model);
    return goal->kind == GOAL_NOT_ENABLED &&
           operation_is_always_enabled(&model->operations.items[goal->operation]);
}

Query *query_of_goal(const Reach *reach, Arena *arena, const Goal *goal)
{
    Query *query = ARENA_NEW(arena, Query);
    query->goal = goal;
    if (is_plainly_impossible(arena, reach, goal))
        query_bound(reach, query, NO_PREAMBLE, OVER_ALL_VALUES);
    return query;
}

static Preamble answer_of(const Query *query, const Budget *budget)
{
    Preamble answer = query->answer;
    if (answer.status != PREAMBLE_UNKNOWN)
        return answer;
    answer.is_refuted_on_boundary_values = query->lower_bounds[OVER_TRIED_VALUES] == NO_PREAMBLE;
    if (answer.limit == LIMIT_NONE)
        answer.limit = budget->reached == LIMIT_NONE ? LIMIT_WORK : budget->reached;
    return answer;
}

Preamble *reach_find(Reach *reach, Arena *arena, const Goal *goals, size_t goal_count,
                     Budget *budget, Diagnostics *diag)
{
    const ReachOptions *options = &reach->options;
    if ((options->engine == ENGINE_SOLVER && model_is_open(reach->model) &&
         !usage_is_absent(obstacle_to_closing(reach->model), "the solver", diag)) ||
        ((options->engine == ENGINE_PLANNER || options->planner_first) &&
         !usage_is_absent(obstacle_to_planning(reach->model), "a planner", diag)))
        return NULL;
    Budget glance = budget_part(budget, WORK_SURVEY);
    if (!reach_survey(reach, &glance, diag))
        return NULL;
    budget_settle(budget, &glance);

    Round round = {reach, arena, budget, diag};
    for (size_t i = 0; i < goal_count; i++)
        VEC_PUSH(arena, &round.open, query_of_goal(reach, arena, &goals[i]));
    if (!round_run_engines(&round))
        return NULL;
    Preamble *preambles = ARENA_ARRAY(arena, Preamble, goal_count + 1);
    for (size_t i = 0; i < goal_count; i++)
        preambles[i] = answer_of(round.open.items[i], budget);
    return preambles;
}

Preamble *reach_find_aside(Reach *reach, Arena *arena, const Goals *goals, Budget *budget)
{
    const ReachOptions asked = reach->options;
    Diagnostics unheard = diag_new(arena);
    reach->options = reach_options_aside(asked);
    Preamble *preambles = reach_find(reach, arena, goals->items, goals->count, budget, &unheard);
    reach->options = asked;
    return preambles;
}

Preamble *preambles_find(Arena *arena, const Model *model, State start, const Goals *goals,
                         const ReachOptions *options, Budget *budget, Diagnostics *diag)
{
    Arena *scratch = arena_new(arena);
    Preamble *preambles = reach_find(reach_new(scratch, model, start, options), arena, goals->items,
                                     goals->count, budget, diag);
    arena_destroy(scratch);
    return preambles;
}

const char *preamble_why_unknown(Arena *arena, const Preamble *preamble)
{
    if (preamble->is_refuted_on_boundary_values)
        return "no calls with boundary values lead there, but others might";
    const char *why = string_format(arena, "gave up at %s", limit_name(preamble->limit));
    if (preamble->refuted_pool == 0)
        return why;
    return string_format(arena, "%s; it is impossible with at most %s of each class", why,
                         string_counted(arena, preamble->refuted_pool, "object"));
}
