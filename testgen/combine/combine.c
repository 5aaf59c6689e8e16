/* What comes before and after building an array: is there any valid row, which seeds can be used,
 * and is the result what was promised? */
#include "testgen/combine/combine.h"

#include "testgen/combine/baseline.h"
#include "testgen/combine/groups.h"
#include "testgen/combine/rules.h"
#include "testgen/combine/solver.h"

static const Formula *at_most_one_negative(Arena *arena, const CombineModel *model)
{
    return formula_not(arena, formula_negatives(arena, model, 2));
}

/* Leaves out one constraint after another, for good if the rest still exclude every row. */
static IndexVec find_conflict(Arena *arena, const CombineModel *model, const Index *partial,
                              Budget *budget)
{
    Solver *solver = solver_new(arena, model);
    solver_require(solver, at_most_one_negative(arena, model));
    const size_t count = model->constraints.count;
    SatLiterals all = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, &all, solver_literal(solver, model->constraints.items[i]));
    Index *row = combine_open_row(arena, model);
    IndexVec conflict = {0};
    SatLiterals assumed = {0};
    for (Index tried = 0; tried < count; tried++) {
        assumed.count = conflict.count;
        for (size_t later = tried + 1; later < count; later++)
            VEC_PUSH(arena, &assumed, all.items[later]);
        if (solver_solve(solver, partial, &assumed, row, budget) || budget->reached != LIMIT_NONE) {
            assumed.count = conflict.count;
            VEC_PUSH(arena, &assumed, all.items[tried]);
            VEC_PUSH(arena, &conflict, tried);
        }
    }
    solver_destroy(solver);
    return conflict;
}

static CombineResult no_valid_row(Arena *arena, const CombineModel *model, const Index *partial,
                                  Budget *budget)
{
    if (budget->reached != LIMIT_NONE)
        return (CombineResult){COMBINE_GAVE_UP};
    return (CombineResult){COMBINE_IMPOSSIBLE,
                           .conflict = find_conflict(arena, model, partial, budget)};
}

/* A complete array is worth checking even if the time or the work allowed has just run out. */
static void verify(Arena *arena, const CombineModel *model, size_t strength, CombineResult *result,
                   const Budget *budget)
{
    Budget unhurried = budget_unlimited(budget->runtime);
    const CombineResult measured =
        combine_measure(arena, model, strength, &result->rows, &unhurried);
    result->status = measured.status;
    result->coverage = measured.coverage;
    if (measured.coverage.missing.count > 0 || measured.coverage.invalid_rows.count > 0)
        result->status = COMBINE_BROKEN;
}

static CombineRows build(CoverRun *run, const CombineModel *model, size_t strength)
{
    const Tuples *tuples = tuples_required(run->arena, model, strength, run->budget);
    if (!tuples) {
        cover_fail(run);
        return (CombineRows){0};
    }
    if (model->groups.count > 0)
        return groups_cover(run, model, tuples, strength);
    return cover_tuples(run, model, row_kinds_of(run->arena, model), tuples, run->effort);
}

CombineResult combine_cover(Arena *arena, const CombineModel *model, CombineOptions options,
                            Budget *budget)
{
    Arena *scratch = arena_new(arena);
    Rules *rules = rules_new(scratch, model, at_most_one_negative(scratch, model), budget);
    CombineResult result = {0};
    CombineModel usable = *model;
    usable.seeds = (CombineRows){0};
    if (!rules_are_satisfiable(rules))
        result = no_valid_row(arena, model, NULL, budget);
    for (Index i = 0; i < model->seeds.count && result.status == COMBINE_DONE; i++) {
        if (rules_complete(rules, model->seeds.items[i], budget))
            VEC_PUSH(scratch, &usable.seeds, model->seeds.items[i]);
        else if (budget->reached == LIMIT_NONE)
            VEC_PUSH(arena, &result.skipped_seeds, i);
    }
    rules_destroy(rules);
    if (result.status == COMBINE_DONE) {
        CoverRun run = {scratch, options.effort, random_new(options.seed, 0), budget};
        const CombineRows rows = build(&run, &usable, options.strength);
        for (size_t i = 0; i < rows.count; i++)
            VEC_PUSH(arena, &result.rows, combine_copy_row(arena, model, rows.items[i]));
        result.status = run.status;
    }
    arena_destroy(scratch);
    if (result.status == COMBINE_DONE)
        verify(arena, model, options.strength, &result, budget);
    return result;
}

CombineResult combine_all_values(Arena *arena, const CombineModel *model, const Index *baseline,
                                 Budget *budget)
{
    CombineModel ungrouped = *model;
    ungrouped.groups.count = 0;
    VEC_DETACH(arena, &ungrouped.parameters);
    for (size_t i = 0; i < ungrouped.parameters.count; i++)
        ungrouped.parameters.items[i].strength = 0;
    CombineResult result = {.rows = baseline_vary(arena, model, baseline, budget)};
    if (result.rows.count == 0)
        return no_valid_row(arena, model, baseline, budget);
    if (budget->reached != LIMIT_NONE)
        result.status = COMBINE_GAVE_UP;
    else
        verify(arena, &ungrouped, 1, &result, budget);
    return result;
}

/* `inputs` is the row without its results. In doubt the result is not determined. */
static bool is_determined(Rules *rules, const CombineModel *model, Index *inputs, Choice result,
                          Budget *budget)
{
    bool has_rival = false;
    for (Index value = 0;
         value < model->parameters.items[result.parameter].value_count && !has_rival; value++) {
        inputs[result.parameter] = value;
        has_rival = value != result.value && rules_complete(rules, inputs, budget);
    }
    inputs[result.parameter] = NO_INDEX;
    return !has_rival && budget->reached == LIMIT_NONE;
}

void combine_open_results(Arena *arena, const CombineModel *model, const CombineRows *rows,
                          Budget *budget)
{
    const IndexVec results = combine_results(arena, model);
    if (results.count == 0)
        return;
    Arena *scratch = arena_new(arena);
    Rules *rules = rules_new(scratch, model, formula_all(scratch, &(Formulas){0}), budget);
    for (size_t r = 0; r < rows->count; r++) {
        Index *row = rows->items[r];
        Index *inputs = combine_copy_row(scratch, model, row);
        for (size_t i = 0; i < results.count; i++)
            inputs[results.items[i]] = NO_INDEX;
        for (size_t i = 0; i < results.count; i++) {
            const Choice result = {results.items[i], row[results.items[i]]};
            if (!is_determined(rules, model, inputs, result, budget))
                row[result.parameter] = NO_INDEX;
        }
    }
    rules_destroy(rules);
    arena_destroy(scratch);
}

CombineResult combine_nearest_row(Arena *arena, const CombineModel *model, const Index *given,
                                  const Index *preferred, Budget *budget)
{
    Index *row = baseline_nearest(arena, model, given, preferred, budget);
    if (!row)
        return no_valid_row(arena, model, given, budget);
    CombineResult result = {COMBINE_DONE};
    VEC_PUSH(arena, &result.rows, row);
    return result;
}
