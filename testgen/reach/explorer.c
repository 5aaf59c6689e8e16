/* The explorer as an engine: it goes through the shared graph, cheapest first, and tries the open
 * goals on each state. What it finds is the shortest, and what it has not found by the end is
 * unreachable. */
#include "testgen/reach/engine.h"

#include "base/tunables.h"
#include "frontend/export/pddl/task_size.h"
#include "testgen/reach/feature.h"

#include <math.h>

enum { WORK_PER_LOOK = 100 };

typedef struct {
    Round *round;
    Arena *arena, *scratch;
    GraphCursor cursor;
    Queries *waiting; /* by feature */
    size_t open_count;
    VEC(const Path *) paths; /* by state, once they were needed */
    Budget deadline; /* that alone; once it has passed, a state may have been left half seen */
    bool has_failed;
} Sweep;

/* False after reporting a fault. */
static bool note_steps(Round *round, const Visit *visit)
{
    Reach *reach = round->reach;
    for (size_t i = 0; i < visit->steps.count; i++) {
        const Step *step = &visit->steps.items[i];
        reach->is_ambiguous[step->call.operation] |= step->outcome.kind == OUTCOME_AMBIGUOUS;
        if (step->outcome.kind == OUTCOME_FAULT && !reach->options.passes_over_faults) {
            const Calls path =
                explorer_path(reach_graph_explorer(reach->graph), round->arena, visit->id);
            round_report_fault(round, &path, &step->call, step->outcome.why);
            return false;
        }
    }
    return true;
}

const bool *reach_survey(Reach *reach, Budget *budget, Diagnostics *diag)
{
    Arena *scratch = arena_new(reach->arena);
    Round round = {reach, scratch, budget, diag};
    GraphCursor cursor = graph_cursor(scratch, reach->graph);
    bool ok = true;
    for (Visit visit; ok && !reach->was_surveyed && cursor_next(&cursor, budget, &visit);)
        ok = note_steps(&round, &visit);
    reach->was_surveyed = ok;
    arena_destroy(scratch);
    return ok ? reach->is_ambiguous : NULL;
}

static bool condition_faults(Sweep *sweep, const Visit *visit, const Goal *goal)
{
    Round *round = sweep->round;
    Fault fault;
    if (!goal->is_written || round->reach->options.passes_over_faults ||
        !interp_goal_faults(round->reach->interp, round->arena, visit->state, goal, &fault))
        return false;
    Explorer *explorer = reach_graph_explorer(round->reach->graph);
    const Calls path = explorer_path(explorer, round->arena, visit->id);
    round_report_fault(round, &path, NULL, fault);
    return true;
}

static const Path *path_to(Sweep *sweep, Index id)
{
    const Explorer *explorer = reach_graph_explorer(sweep->cursor.graph);
    while (sweep->paths.count < explorer_seen_count(explorer))
        VEC_PUSH(sweep->arena, &sweep->paths, NULL);
    IndexVec way_back = {0};
    for (; id != 0 && !sweep->paths.items[id]; id = explorer_parent(explorer, id))
        VEC_PUSH(sweep->scratch, &way_back, id);
    const Path *path = sweep->paths.items[id];
    while (way_back.count > 0) {
        id = VEC_POP(&way_back);
        path_extend(sweep->round, &path, explorer_last_call(explorer, id));
        sweep->paths.items[id] = path;
    }
    return path;
}

static bool is_settled_at(Sweep *sweep, const Visit *visit, Query *query)
{
    Round *round = sweep->round;
    Reach *reach = round->reach;
    if (query->answer.status == PREAMBLE_FOUND && query->answer.cost <= visit->cost) {
        query_bound(reach, query, visit->cost, OVER_TRIED_VALUES);
        return true;
    }
    Step step;
    if (!interp_meets_among(reach->interp, sweep->scratch, visit->state, &visit->steps, query->goal,
                            &step)) {
        sweep->has_failed |= !sweep->has_failed && condition_faults(sweep, visit, query->goal);
        if (visit->id != 0 ||
            !interp_arguments_rule_out(reach->interp, sweep->scratch, query->goal))
            return false;
        query_bound(reach, query, NO_PREAMBLE, OVER_TRIED_VALUES);
        return true;
    }
    Explorer *explorer = reach_graph_explorer(reach->graph);
    query->answer.statistics = (SearchStatistics){.expanded = sweep->cursor.visited,
                                                  .stored = explorer_seen_count(explorer)};
    sweep->has_failed |=
        query_offer_path(round, query, path_to(sweep, visit->id), &step.call) == OFFER_FAILED;
    query_bound(reach, query, visit->cost, OVER_TRIED_VALUES);
    return true;
}

/* One state can have thousands of steps, and as many goals to try on them. */
static bool has_time_for(Sweep *sweep, const Visit *visit)
{
    return budget_spend(&sweep->deadline, WORK_PER_LOOK + visit->steps.count);
}

static void look_at(Sweep *sweep, const Visit *visit, Budget *budget)
{
    const Reach *reach = sweep->round->reach;
    sweep->has_failed = !note_steps(sweep->round, visit);
    const IndexVec features = features_of_visit(sweep->scratch, reach->model, visit);
    for (size_t i = 0; i < features.count && !sweep->has_failed; i++) {
        Queries *waiting = &sweep->waiting[features.items[i]];
        size_t left = 0;
        for (size_t k = 0; k < waiting->count; k++)
            if (!has_time_for(sweep, visit) || !is_settled_at(sweep, visit, waiting->items[k]))
                waiting->items[left++] = waiting->items[k];
        sweep->open_count -= waiting->count - left;
        waiting->count = left;
        budget_spend(budget, left + interp_take_work(reach->interp));
    }
    arena_clear(sweep->scratch);
}

/* The next state has its arcs already, or the frontier is so small that the end may come within the
 * budget. With time there is no end: waits creep on by a millisecond. */
static bool is_worth_going_on(const Sweep *sweep, const Budget *budget)
{
    const ReachGraph *graph = sweep->cursor.graph;
    const Explorer *explorer = reach_graph_explorer(graph);
    const double seen_per_visited =
        (double)explorer_seen_count(explorer) / (double)(1 + reach_graph_size(graph));
    const double growth = seen_per_visited * seen_per_visited;
    return sweep->cursor.visited < reach_graph_size(graph) ||
           (!model_has_time(sweep->round->reach->model) && seen_per_visited < FRONTIER_IN_SIGHT &&
            growth * (double)budget->work_done < (double)budget->work_limit &&
            growth * (double)explorer_bytes(explorer) < BYTES_TO_THE_END);
}

/* For `work`, and on to `patience` while that seems worth it. */
static bool sweep_for(Round *round, uint64_t work, uint64_t patience)
{
    Reach *reach = round->reach;
    Arena *arena = arena_new(round->arena);
    Sweep sweep = {round,
                   arena,
                   arena_new(arena),
                   graph_cursor(arena, reach->graph),
                   ARENA_ARRAY(arena, Queries, feature_count(reach->model)),
                   round->open.count,
                   .deadline = budget_deadline_of(round->budget)};
    for (size_t i = 0; i < round->open.count; i++) {
        Query *query = round->open.items[i];
        VEC_PUSH(arena, &sweep.waiting[feature_of_goal(reach->model, query->goal)], query);
    }
    const uint64_t share = round_budget(round, work).work_limit;
    Budget part = round_budget(round, patience);
    for (Visit visit; !sweep.has_failed && sweep.open_count > 0 &&
                      sweep.deadline.reached == LIMIT_NONE &&
                      (part.work_done < share || is_worth_going_on(&sweep, &part)) &&
                      cursor_next(&sweep.cursor, &part, &visit);)
        look_at(&sweep, &visit, &part);
    budget_settle(round->budget, &part);

    const int64_t bound =
        cursor_has_seen_all(&sweep.cursor) ? NO_PREAMBLE : cursor_next_cost(&sweep.cursor);
    const bool has_bound = !sweep.has_failed && sweep.deadline.reached == LIMIT_NONE;
    for (size_t i = 0; i < feature_count(reach->model) && has_bound; i++)
        for (size_t k = 0; k < sweep.waiting[i].count; k++)
            query_bound(reach, sweep.waiting[i].items[k], bound, OVER_TRIED_VALUES);
    arena_destroy(arena);
    return !sweep.has_failed;
}

/* For many goals it works as long as the planner would take to get started, since the rest of the
 * suite needs those states too. A single goal must not wait for that. */
bool explore_briefly(Round *round)
{
    const Reach *reach = round->reach;
    const Model *model = reach->model;
    if (model->now != NO_INDEX) /* no planner takes it, and its states never end */
        return sweep_for(round, WORK_OPEN_EXPLORING, WORK_OPEN_EXPLORING);
    /* The planner also goes through all of a machine for each goal. */
    const double size = ground_size_of_calls(model) + ground_size_of_tables(model) +
                        (double)(round->open.count * model->transitions.count);
    const bool is_hurried = round->open.count == 1 && reach_can_plan(reach) &&
                            !reach->has_large_tables && !model_has_time(model);
    const double least = model_is_open(model) ? WORK_OPEN_EXPLORING : 0;
    const double worth = fmax(least, fmin(EXPLORING_PER_GROUND_SIZE * size, WORK_FIRST_EXPLORING));
    /* Where the solver comes next, even the end of the states would prove nothing. */
    const bool is_solved_next = reach->has_wide_data && reach->options.engine == ENGINE_AUTO;
    const double patience = is_solved_next            ? worth
                            : reach->has_large_tables ? INFINITY
                                                      : EXPLORING_PATIENCE * (worth - WORK_SURVEY);
    return sweep_for(round, is_hurried ? 0 : (uint64_t)fmax(WORK_SURVEY, worth),
                     (uint64_t)fmax(WORK_SURVEY, fmin(patience, WORK_EXPLORING_TO_THE_END)));
}

bool explore_at_length(Round *round)
{
    bool is_worth_it = round->reach->options.engine == ENGINE_EXPLORER;
    for (size_t i = 0; i < round->open.count; i++)
        is_worth_it |= round->open.items[i]->goal->matters_most || round->open.items[i]->is_stuck;
    return sweep_for(round, is_worth_it ? WORK_INTERPRETER_SEARCH : 0, WORK_EXPLORING_TO_THE_END);
}
