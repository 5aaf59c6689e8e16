#include "testgen/combine/cover.h"

#include "base/intern.h"
#include "testgen/combine/greedy.h"
#include "testgen/combine/orthogonal.h"
#include "testgen/combine/shrink.h"

RowKinds row_kinds_of(Arena *arena, const CombineModel *model)
{
    const Formula *some = formula_negatives(arena, model, 1);
    const Formula *several = formula_negatives(arena, model, 2);
    return (RowKinds){formula_not(arena, some),
                      formula_and(arena, some, formula_not(arena, several))};
}

void cover_fail(CoverRun *run)
{
    run->status = run->budget->reached == LIMIT_NONE ? COMBINE_TOO_LARGE : COMBINE_GAVE_UP;
}

/* Shrinking may use only half of the time that is left, for other arrays may have to follow. */
static Budget budget_for_shrinking(const Budget *whole, uint64_t effort)
{
    Budget part = budget_part(whole, effort);
    part.deadline = (clock_seconds() + whole->deadline) / 2;
    return part;
}

static void improve(const CoverJob *job, CombineRows *rows, Budget *budget)
{
    const CombineRows orthogonal = orthogonal_rows(job, rows->count);
    if (orthogonal.count > 0) {
        const CombineRows rival = greedy_cover(job, &orthogonal, budget);
        if (budget->reached == LIMIT_NONE && rival.count < rows->count)
            *rows = rival;
    }
    shrink_array(job, rows, budget);
}

static CombineRows cover_plainly(CoverRun *run, const CoverJob *job, uint64_t effort)
{
    CombineRows rows = greedy_cover(job, &(CombineRows){0}, run->budget);
    if (run->budget->reached != LIMIT_NONE) {
        cover_fail(run);
        return rows;
    }
    if (effort > 0) {
        Budget part = budget_for_shrinking(run->budget, effort);
        improve(job, &rows, &part);
        budget_settle(run->budget, &part);
    }
    Budget part = budget_for_shrinking(run->budget, WORK_UNLIMITED);
    shrink_apply_weights(job, &rows, &part);
    return rows;
}

/* The seeds that fit these rules, unless an equal one has been taken before. */
static CombineRows take_seeds(const CoverJob *job, Interner *taken, Budget *budget)
{
    CombineRows seeds = {0};
    const size_t size = job->model->parameters.count * sizeof(Index);
    for (size_t i = 0; i < job->model->seeds.count; i++) {
        Index *seed = job->model->seeds.items[i];
        if (rules_complete(job->rules, seed, budget) &&
            intern_bytes(job->arena, taken, seed, size).is_new)
            VEC_PUSH(job->arena, &seeds, seed);
    }
    return seeds;
}

CombineRows cover_tuples(CoverRun *run, const CombineModel *model, RowKinds kinds,
                         const Tuples *tuples, uint64_t effort)
{
    Arena *arena = run->arena;
    const Formula *const stages[] = {kinds.plain, kinds.masked};
    const bool has_masked =
        formula_truth(kinds.masked, combine_open_row(arena, model)) != TRUTH_FALSE;
    const size_t stage_count = has_masked ? 2 : 1;
    BitWord *settled = bits_new(arena, tuples->count);
    Interner seeds_taken = {0};
    CombineRows rows = {0};
    for (size_t stage = 0; stage < stage_count && run->status == COMBINE_DONE; stage++) {
        for (size_t i = 0; i < rows.count; i++)
            tuples_mark_row(tuples, rows.items[i], settled);
        Rules *rules = rules_new(arena, model, stages[stage], run->budget);
        CoverJob job = {arena, model, tuples, rules, .settled = settled, .random = &run->random};
        job.seeds = take_seeds(&job, &seeds_taken, run->budget);
        const CombineRows more = cover_plainly(run, &job, effort / stage_count);
        VEC_APPEND(arena, &rows, &more);
        rules_destroy(rules);
    }
    return rows;
}
