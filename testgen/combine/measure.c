/* Counts what rows cover, knowing nothing of how they were made: each row is held against the
 * constraints, its tuples are marked, and for each tuple left over the solver says whether some
 * valid row could have held it. */
#include "testgen/combine/cover.h"
#include "testgen/combine/rules.h"

typedef struct {
    Arena *arena; /* of the result */
    const CombineModel *model;
    const Tuples *tuples;
    Budget *budget;
    IndexVec results;
    const Formula *several_negatives;
    Rules *plain, *masked;
    BitWord *in_plain_row, *in_masked_row;
    CombineCoverage coverage;
} Measuring;

/* False if the row is invalid. */
static bool mark_values(Measuring *measuring, const Index *row)
{
    if (!combine_allows(measuring->model, row))
        return false;
    if (rules_complete(measuring->plain, row, measuring->budget))
        tuples_mark_row(measuring->tuples, row, measuring->in_plain_row);
    else if (rules_complete(measuring->masked, row, measuring->budget))
        tuples_mark_row(measuring->tuples, row, measuring->in_masked_row);
    else
        return false;
    return true;
}

static void mark_row(Measuring *measuring, Index number, Index *row)
{
    if (!mark_values(measuring, row)) {
        VEC_PUSH(measuring->arena, &measuring->coverage.invalid_rows, number);
        return;
    }
    for (size_t i = 0; i < measuring->results.count; i++) {
        const Index result = measuring->results.items[i];
        if (row[result] != NO_INDEX)
            continue;
        for (row[result] = 0; row[result] < measuring->model->parameters.items[result].value_count;
             row[result]++)
            mark_values(measuring, row);
        row[result] = NO_INDEX;
    }
}

static void list(Measuring *measuring, Combinations *combinations, Index tuple)
{
    if (combinations->count++ >= COMBINE_MAX_LISTED)
        return;
    Combination combination = {0};
    tuples_decode(measuring->arena, measuring->tuples, tuple, &combination);
    VEC_PUSH(measuring->arena, &combinations->listed, combination);
}

/* A tuple that is in no plain row; `partial` holds its values. */
static void judge_tuple(Measuring *measuring, Index tuple, const Index *partial)
{
    CombineCoverage *coverage = &measuring->coverage;
    const bool fits_plain_row = rules_complete(measuring->plain, partial, measuring->budget);
    if (!fits_plain_row && bits_has(measuring->in_masked_row, tuple))
        coverage->covered++;
    else if (fits_plain_row || rules_complete(measuring->masked, partial, measuring->budget))
        list(measuring, &coverage->missing, tuple);
    else if (formula_truth(measuring->several_negatives, partial) != TRUTH_TRUE)
        list(measuring, &coverage->infeasible, tuple);
}

static void judge_set(Measuring *measuring, const TupleSet *set, Index *partial)
{
    for (Index tuple = set->first; tuple < set->first + set->count; tuple++) {
        if (bits_has(measuring->in_plain_row, tuple)) {
            measuring->coverage.covered++;
        } else if (budget_spend(measuring->budget, measuring->model->parameters.count)) {
            tuple_put(set, tuple, partial);
            judge_tuple(measuring, tuple, partial);
        }
    }
    tuple_clear(set, partial);
}

static CombineCoverage measure(Arena *arena, const CombineModel *model, const Tuples *tuples,
                               const CombineRows *rows, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    const RowKinds kinds = row_kinds_of(scratch, model);
    Measuring measuring = {.arena = arena,
                           .model = model,
                           .tuples = tuples,
                           .budget = budget,
                           .results = combine_results(scratch, model),
                           .several_negatives = formula_negatives(scratch, model, 2),
                           .plain = rules_new(scratch, model, kinds.plain, budget),
                           .masked = rules_new(scratch, model, kinds.masked, budget),
                           .in_plain_row = bits_new(scratch, tuples->count),
                           .in_masked_row = bits_new(scratch, tuples->count)};
    for (Index i = 0; i < rows->count && budget_spend(budget, tuples->sets.count); i++)
        mark_row(&measuring, i, rows->items[i]);
    Index *partial = combine_open_row(scratch, model);
    for (size_t i = 0; i < tuples->sets.count; i++)
        judge_set(&measuring, &tuples->sets.items[i], partial);
    rules_destroy(measuring.plain);
    rules_destroy(measuring.masked);
    arena_destroy(scratch);
    return measuring.coverage;
}

CombineResult combine_measure(Arena *arena, const CombineModel *model, size_t strength,
                              const CombineRows *rows, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    const Tuples *tuples = tuples_required(scratch, model, strength, budget);
    CombineResult result = {tuples ? COMBINE_DONE : COMBINE_TOO_LARGE, *rows};
    if (tuples)
        result.coverage = measure(arena, model, tuples, rows, budget);
    if (budget->reached != LIMIT_NONE)
        result = (CombineResult){COMBINE_GAVE_UP, *rows};
    arena_destroy(scratch);
    return result;
}
