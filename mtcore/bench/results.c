/* Repetitions are summed up by their median, which one disturbed run does not move. */
#include "mtcore/bench/results.h"

#include "base/sort.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    double logarithms;
    size_t count;
} Mean;

double standing_seconds(const Standing *standing)
{
    return fmax(standing->typical->wall_seconds, SHORTEST_SECONDS);
}

const char *results_task_name(Arena *arena, const BenchResults *results, size_t task)
{
    const BenchTask *named = &results->bench->tasks.items[task];
    return string_format(arena, "%s, %s", results->bench->problems.items[named->problem].name,
                         named->size);
}

static int compare_times(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(*(const double *)a, *(const double *)b);
}

const double *results_solved_times(Arena *arena, const BenchResults *results, Index planner)
{
    double *times = ARENA_ARRAY(arena, double, results->bench->tasks.count);
    size_t count = 0;
    for (size_t t = 0; t < results->bench->tasks.count; t++)
        if (standing_is_solved(results_standing(results, t, planner)))
            times[count++] = standing_seconds(results_standing(results, t, planner));
    sort_stable(arena, times, count, sizeof *times, compare_times, NULL);
    return times;
}

static int compare_runs_by_time(const void *a, const void *b, const void *context)
{
    const RunRecord *records = context;
    return COMPARE(records[*(const Index *)a].wall_seconds,
                   records[*(const Index *)b].wall_seconds);
}

static IndexVec finished_runs(Arena *arena, const BenchResults *results, Index task, Index planner)
{
    IndexVec runs = {0};
    for (size_t r = 0; r < results->bench->repetitions; r++) {
        const size_t run = bench_run_number(results->bench, (RunPlace){r, task, planner});
        if (results->records[run].is_finished)
            VEC_PUSH(arena, &runs, (Index)run);
    }
    return runs;
}

static Standing standing_of(Arena *scratch, const RunRecord *records, IndexVec runs)
{
    for (size_t i = 0; i < runs.count; i++)
        if (records[runs.items[i]].outcome != RUN_SOLVED)
            return (Standing){runs.count, &records[runs.items[i]], runs.items[i]};
    if (runs.count == 0)
        return (Standing){0};
    VEC_SORT(scratch, &runs, compare_runs_by_time, records);
    const Index median = runs.items[(runs.count - 1) / 2];
    return (Standing){runs.count, &records[median], median};
}

/* The run with the cheapest validated plan for the task, or NO_INDEX. */
static Index cheapest_run(const BenchResults *results, Index task)
{
    const RunRecord *records = results->records;
    Index best = NO_INDEX;
    for (size_t r = 0; r < results->bench->repetitions; r++)
        for (Index p = 0; p < results->bench->planners.count; p++) {
            const size_t run = bench_run_number(results->bench, (RunPlace){r, task, p});
            if (records[run].is_finished && records[run].cost >= 0 &&
                (best == NO_INDEX || records[run].cost < records[best].cost))
                best = (Index)run;
        }
    return best;
}

static const char *objection(Arena *arena, const BenchResults *results, Index run, Index cheapest)
{
    const Bench *bench = results->bench;
    const RunRecord *record = &results->records[run];
    if (record->outcome == RUN_INVALID_PLAN)
        return record->message ? record->message : "gave an invalid plan";
    if (cheapest == NO_INDEX)
        return NULL;
    const Cost least = results->records[cheapest].cost;
    const char *rival = bench->planners.items[bench_run_place(bench, cheapest).planner].name;
    if (record->outcome == RUN_UNSOLVABLE)
        return string_format(arena, "says that there is no plan, but %s gave a valid one", rival);
    if (!bench->planners.items[bench_run_place(bench, run).planner].is_optimal ||
        record->cost <= least)
        return NULL;
    return string_format(
        arena, "is marked optimal and gave a plan of cost %" PRId64 ", but %s gave one of %" PRId64,
        record->cost, rival, least);
}

static void judge_task(Arena *arena, Arena *scratch, BenchResults *results, Index task)
{
    const size_t planners = results->bench->planners.count;
    const Index cheapest = cheapest_run(results, task);
    for (Index p = 0; p < planners; p++) {
        const IndexVec runs = finished_runs(scratch, results, task, p);
        const char *message = NULL;
        for (size_t i = 0; i < runs.count && !message; i++)
            message = objection(arena, results, runs.items[i], cheapest);
        if (message)
            VEC_PUSH(arena, &results->flags, (Flag){task, p, message});
        Standing *standing = &results->standings[task * planners + p];
        *standing = standing_of(scratch, results->records, runs);
        standing->is_flagged = message;
    }
}

static void mean_add(Mean *mean, double value, double base)
{
    if (value <= 0 || base <= 0)
        return;
    mean->logarithms += log(value / base);
    mean->count++;
}

static double mean_value(Mean mean)
{
    return mean.count > 0 ? exp(mean.logarithms / (double)mean.count) : 0;
}

static PlannerSummary summarise(const BenchResults *results, Index planner)
{
    PlannerSummary summary = {0};
    Mean time = {0}, memory = {0}, cost = {0};
    for (size_t t = 0; t < results->bench->tasks.count; t++) {
        const Standing *own = results_standing(results, t, planner);
        const Standing *base = results_standing(results, t, 0);
        if (own->runs == 0)
            continue;
        summary.tasks++;
        summary.outcomes[own->typical->outcome]++;
        summary.flags += own->is_flagged;
        if (!standing_is_solved(own) || !standing_is_solved(base))
            continue;
        mean_add(&time, standing_seconds(own), standing_seconds(base));
        mean_add(&memory, (double)own->typical->peak_memory, (double)base->typical->peak_memory);
        mean_add(&cost, (double)own->typical->cost, (double)base->typical->cost);
    }
    summary.common_tasks = time.count;
    summary.time_ratio = mean_value(time);
    summary.memory_ratio = mean_value(memory);
    summary.cost_ratio = mean_value(cost);
    return summary;
}

const BenchResults *bench_results(Arena *arena, const Bench *bench, const RunRecord *records)
{
    BenchResults *results = ARENA_NEW(arena, BenchResults);
    *results = (BenchResults){
        .bench = bench,
        .records = records,
        .standings = ARENA_ARRAY(arena, Standing, bench->tasks.count * bench->planners.count),
        .summaries = ARENA_ARRAY(arena, PlannerSummary, bench->planners.count),
    };
    for (Index run = 0; run < bench_run_count(bench); run++)
        if (records[run].is_finished)
            VEC_PUSH(arena, &results->finished, run);
    Arena *scratch = arena_new(arena);
    for (Index t = 0; t < bench->tasks.count; t++) {
        judge_task(arena, scratch, results, t);
        arena_clear(scratch);
    }
    arena_destroy(scratch);
    for (Index p = 0; p < bench->planners.count; p++)
        results->summaries[p] = summarise(results, p);
    return results;
}
