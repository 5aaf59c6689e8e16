/* The selections are those of the command `optimality`. No follow-up is printed: a mutant under
 * test searches the task's own graph from the selected state, which gives the same plan. */
#include "mtcore/metamorphic/study.h"

#include "base/intern.h"
#include "base/tunables.h"
#include "mtcore/metamorphic/candidates.h"
#include "mtcore/metamorphic/cheaper.h"
#include "mtcore/metamorphic/check.h"
#include "mtcore/mutants/score.h"

#include <time.h>

/* A mutant as a planner under test. */
typedef struct {
    MutantSearch search;
    Plan source;
    bool is_scored; /* it has a plan, and that is not optimal */
    bool is_beaten; /* by the default search for a cheaper plan */
    GraphPaths along_cheaper;
    Interner starts;
    VEC(Cost) costs; /* from each of `starts` */
} Subject;

typedef struct {
    Arena *arena;
    const PddlTask *task;
    Budget *budget;
    Candidates candidates;
    Subject subjects[MUTANT_COUNT];
    Study *study;
} Laboratory;

static StateId search_from(Laboratory *lab, Subject *subject, StateId start)
{
    Budget part = budget_part(lab->budget, WORK_STUDY_SEARCH);
    const StateId goal = mutant_search_from(&subject->search, start, &part);
    budget_settle(lab->budget, &part);
    return goal;
}

static bool violates(Laboratory *lab, Subject *subject, const GraphPath *state)
{
    const Interned start =
        intern_bytes(lab->arena, &subject->starts, &state->end, sizeof state->end);
    if (start.is_new) {
        const StateId goal = search_from(lab, subject, state->end);
        VEC_PUSH(lab->arena, &subject->costs,
                 goal == NO_INDEX ? COST_INFINITE : subject->search.search.visits.items[goal].cost);
    }
    return cost_add(state->cost, subject->costs.items[start.index]) < subject->source.cost;
}

static void prepare_subject(Laboratory *lab, PlannerMutant mutant)
{
    Arena *arena = lab->arena;
    MutantGraph *graph = lab->candidates.graph;
    Subject *subject = &lab->subjects[mutant];
    subject->search = mutant_search_new(arena, graph, mutant);
    const StateId goal = search_from(lab, subject, GRAPH_ROOT);
    if (goal == NO_INDEX)
        return;
    const GraphPath path = best_first_path(arena, &subject->search.search, goal);
    subject->source = graph_plan_of_path(arena, graph, &path);
    subject->is_scored = path.cost > lab->study->optimal_cost;
    if (!subject->is_scored)
        return;
    lab->study->not_optimal++;
    const PlanResult ours = cheaper_plan_find(arena, lab->task, &subject->source,
                                              USUAL_EFFORT_SECONDS * WORK_PER_SECOND, lab->budget);
    subject->is_beaten = ours.status == PLAN_FOUND && ours.plan.cost < path.cost;
    const IndexVec cuts = select_cuts(arena, lab->task, &ours.plan, STUDY_MOST_FOLLOW_UPS, false);
    for (size_t i = 0; i < cuts.count; i++)
        VEC_PUSH(arena, &subject->along_cheaper,
                 graph_path_of_plan(arena, graph, &ours.plan, cuts.items[i]));
}

/* Adds one planner's results, with the given weight, to a selection's curves. */
static void add_results(Laboratory *lab, Subject *subject, const GraphPaths *chosen, double weight,
                        StudyCurves *curves)
{
    size_t violations = 0;
    for (size_t n = 0; n < STUDY_MOST_FOLLOW_UPS; n++) {
        violations += n < chosen->count && violates(lab, subject, &chosen->items[n]);
        if (violations == 0)
            continue;
        curves->caught[n] += weight;
        curves->violating[n] +=
            weight * (double)violations / (double)(n < chosen->count ? n + 1 : chosen->count);
    }
}

static MutantSet choose_tested(Arena *arena, Random random)
{
    IndexVec mutants = {0};
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++)
        if (mutants_have(mutants_of_paper(), mutant))
            VEC_PUSH(arena, &mutants, mutant);
    random_shuffle(&random, mutants.items, mutants.count);
    mutants.count =
        STUDY_LEAST_TESTED + random_below(&random, STUDY_MOST_TESTED - STUDY_LEAST_TESTED + 1);
    MutantSet tested = 0;
    while (mutants.count > 0)
        tested |= (MutantSet)1 << VEC_POP(&mutants);
    return tested;
}

static void run_split(Laboratory *lab, MutantSet tested, MutantSet scored, double weight,
                      Random *random)
{
    Arena *scratch = arena_new(lab->arena);
    lab->candidates.guides = mutants_of_paper() & ~tested;
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++) {
        Subject *subject = &lab->subjects[mutant];
        if (!mutants_have(tested & scored, mutant))
            continue;
        lab->study->caught_with_cheaper_plans += subject->is_beaten ? weight : 0;
        for (Selection selection = 0; selection < SELECTION_COUNT; selection++) {
            const bool falls_back = selection == SELECT_CHEAPER_PLAN && !subject->is_beaten;
            const GraphPaths chosen =
                selection == SELECT_CHEAPER_PLAN && !falls_back
                    ? subject->along_cheaper
                    : candidates_select(scratch, &lab->candidates,
                                        falls_back ? SELECT_MUTANTS : selection, &subject->source,
                                        STUDY_MOST_FOLLOW_UPS, random);
            add_results(lab, subject, &chosen, weight, &lab->study->curves[selection]);
        }
    }
    arena_destroy(scratch);
}

/* A split in which no planner under test can be caught has no score, and is left out. */
static void run_splits(Laboratory *lab, const StudyOptions *options)
{
    MutantSet scored = 0;
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++)
        scored |= (MutantSet)lab->subjects[mutant].is_scored << mutant;
    IndexVec splits = {0};
    for (size_t i = 0; i < options->splits; i++) {
        const MutantSet tested = choose_tested(lab->arena, random_new(options->seed, i));
        if (tested & scored)
            VEC_PUSH(lab->arena, &splits, tested);
    }
    Random random = random_new(options->seed, options->splits);
    for (size_t i = 0; i < splits.count; i++) {
        const double planners = __builtin_popcount(splits.items[i] & scored);
        run_split(lab, splits.items[i], scored, 1 / (planners * (double)splits.count), &random);
    }
}

static bool run_algorithm_1(Laboratory *lab, size_t jobs)
{
    const double started_at = clock_seconds();
    const clock_t ticks_before = clock();
    MutantGraph *graph = graph_of_task(lab->arena, lab->task, lab->budget);
    if (!graph)
        return false;
    lab->candidates = candidates_generate(lab->arena, graph, GENERATED_STATES, false, lab->budget);
    lab->candidates.caught = mutants_score(lab->arena, graph, &lab->candidates.states,
                                           mutants_of_paper(), jobs, lab->budget);
    lab->study->wall_seconds = clock_seconds() - started_at;
    lab->study->cpu_seconds = (double)(clock() - ticks_before) / CLOCKS_PER_SEC;
    return true;
}

bool study_task(Arena *arena, const PddlTask *task, const StudyOptions *options, Budget *budget,
                Study *study)
{
    Laboratory lab = {arena_new(arena), task, budget, .study = study};
    const PlanResult optimum = planner_solve(lab.arena, task, &(PlannerOptions){0}, budget);
    *study = (Study){optimum.plan.cost};
    const bool is_ready = optimum.optimal && run_algorithm_1(&lab, options->jobs);
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT && is_ready; mutant++)
        if (mutants_have(mutants_of_paper(), mutant))
            prepare_subject(&lab, mutant);
    run_splits(&lab, options);
    arena_destroy(lab.arena);
    return is_ready && budget_check(budget);
}
