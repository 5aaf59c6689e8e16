/* Each mutant is a job. A small state space is worked out once and shared by all, so that their
 * thousands of searches only walk a graph; in a large one each job grows a graph of its own. */
#include "mtcore/mutants/score.h"

#include "base/parallel.h"
#include "base/tunables.h"

enum { LEAST_SEARCHES = 10 }; /* that a mutant's work must suffice for */

typedef struct {
    PlannerMutant mutant;
    Budget budget;
    bool *is_caught; /* by each state */
} Job;

typedef struct {
    Arena *arena;
    MutantGraph *graph;
    bool is_complete;
    const GraphPaths *states;
    VEC(Job) jobs;
} Scoring;

static Cost plan_cost_from(MutantSearch *search, StateId start, Budget *budget)
{
    Budget part = budget_part(budget, budget->work_limit / LEAST_SEARCHES);
    const StateId goal = mutant_search_from(search, start, &part);
    budget_settle(budget, &part);
    return goal == NO_INDEX ? COST_INFINITE : search->search.visits.items[goal].cost;
}

static void run_job(void *context, size_t number)
{
    const Scoring *scoring = context;
    Job *job = &scoring->jobs.items[number];
    Arena *arena = arena_new(scoring->arena);
    MutantGraph *graph =
        scoring->is_complete ? scoring->graph : graph_new(arena, scoring->graph->task);
    MutantSearch search = mutant_search_new(arena, graph, job->mutant);
    const Cost source_cost = plan_cost_from(&search, GRAPH_ROOT, &job->budget);
    for (size_t i = 0; i < scoring->states->count && source_cost != COST_INFINITE; i++) {
        const GraphPath *state = &scoring->states->items[i];
        if (state->cost >= source_cost || job->budget.reached != LIMIT_NONE)
            continue;
        const StateId start =
            scoring->is_complete ? state->end : graph_adopt(graph, scoring->graph, state->end);
        job->is_caught[i] =
            plan_cost_from(&search, start, &job->budget) < source_cost - state->cost;
    }
    arena_destroy(arena);
}

const MutantSet *mutants_score(Arena *arena, MutantGraph *graph, const GraphPaths *states,
                               MutantSet mutants, size_t jobs, Budget *budget)
{
    Budget part = budget_part(budget, WORK_COMPLETING_GRAPH);
    Scoring scoring = {arena_new(arena), graph, graph_complete(graph, &part), states};
    budget_settle(budget, &part);
    const uint64_t work = scoring.is_complete ? WORK_ON_SHARED_GRAPH : WORK_ON_OWN_GRAPH;
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++)
        if (mutants_have(mutants, mutant))
            VEC_PUSH(scoring.arena, &scoring.jobs,
                     (Job){mutant, budget_part(budget, work),
                           ARENA_ARRAY(scoring.arena, bool, states->count)});
    parallel_run(jobs, scoring.jobs.count, run_job, &scoring);

    MutantSet *caught = ARENA_ARRAY(arena, MutantSet, states->count);
    for (size_t j = 0; j < scoring.jobs.count; j++) {
        const Job *job = &scoring.jobs.items[j];
        budget_settle(budget, &job->budget);
        if (job->budget.reached == LIMIT_MEMORY)
            budget->reached = LIMIT_MEMORY;
        for (size_t i = 0; i < states->count; i++)
            caught[i] |= (MutantSet)job->is_caught[i] << job->mutant;
    }
    arena_destroy(scoring.arena);
    return caught;
}
