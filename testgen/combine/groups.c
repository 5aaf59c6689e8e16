/* Each group gets its configurations from a covering array of its own. Those need not suit each
 * other or the parameters outside, so every required tuple is then tried against them, and one that
 * they would shut out brings in the configurations that it needs. If there were such latecomers, a
 * second attempt builds the arrays around them. At last the groups are folded into parameters
 * (fold.h), and that model is covered. */
#include "testgen/combine/groups.h"

#include "testgen/combine/fold.h"
#include "testgen/combine/solver.h"

/* A configuration too many costs a whole block of rows, so this much is always worth spending. */
enum { LEAST_EFFORT = 20000 };
enum { MANY_TUPLES = 50000, LARGE_PRIME = 1000000007 };

typedef struct {
    CoverRun *run;
    CombineModel model; /* a copy, for building formulas in the run's arena */
    RowKinds kinds;
    Configurations *configurations;
    CombineRows *latecomers; /* by group */
    size_t configuration_count, latecomer_count;
    Solver *solver;
    SatLiteral plain, masked;
    SatLiteral *configured; /* by group: it is in one of its configurations */
    SatLiterals assumed;
    Index *row; /* the last that the solver found */
} Grouping;

/* The row's configuration of the group, if that is new. */
static Index *add_configuration(Grouping *grouping, size_t group, const Index *row)
{
    const CombineModel *model = &grouping->model;
    const size_t size = model->parameters.count * sizeof(Index);
    Index *projected = fold_project_row(model, &model->groups.items[group], row);
    if (!intern_bytes(model->arena, &grouping->configurations[group], projected, size).is_new)
        return NULL;
    const SatLiteral taken =
        solver_literal(grouping->solver, formula_agrees_with(model, projected));
    SatLiteral *configured = &grouping->configured[group];
    *configured = *configured ? solver_either(grouping->solver, *configured, taken) : taken;
    grouping->configuration_count++;
    return projected;
}

static void configure(Grouping *grouping, size_t number, size_t strength, const CombineRows *wanted)
{
    CoverRun *run = grouping->run;
    const CombineGroup *group = &grouping->model.groups.items[number];
    CombineModel alone = grouping->model;
    alone.seeds = (CombineRows){0};
    for (size_t i = 0; i < grouping->model.seeds.count; i++) {
        const Index *seed = grouping->model.seeds.items[i];
        if (fold_row_touches(group, seed))
            VEC_PUSH(run->arena, &alone.seeds, fold_project_row(&alone, group, seed));
    }
    VEC_APPEND(run->arena, &alone.seeds, wanted);
    const Tuples *tuples = tuples_among(run->arena, &alone, &group->parameters,
                                        tuples_group_strength(group, strength), run->budget);
    if (!tuples) {
        cover_fail(run);
        return;
    }
    const uint64_t effort = LEAST_EFFORT + run->effort / 4 / alone.groups.count;
    const CombineRows rows = cover_tuples(run, &alone, grouping->kinds, tuples, effort);
    for (size_t i = 0; i < rows.count; i++)
        add_configuration(grouping, number, rows.items[i]);
}

static bool solve(Grouping *grouping, const Index *partial)
{
    return solver_solve(grouping->solver, partial, &grouping->assumed, grouping->row,
                        grouping->run->budget);
}

/* If some row of this kind agrees with `partial`, makes sure that one within the configurations
 * does, adding as few as it can, and leaves it in `grouping->row`. */
static bool admit_as(Grouping *grouping, const Index *partial, SatLiteral kind)
{
    const size_t group_count = grouping->model.groups.count;
    SatLiterals *assumed = &grouping->assumed;
    assumed->count = 0;
    VEC_PUSH(grouping->run->arena, assumed, kind);
    for (size_t group = 0; group < group_count; group++)
        VEC_PUSH(grouping->run->arena, assumed, grouping->configured[group]);
    if (solve(grouping, partial))
        return true;
    assumed->count = 1;
    if (!solve(grouping, partial))
        return false;
    for (size_t group = 0; group < group_count; group++) {
        assumed->items[assumed->count++] = grouping->configured[group];
        assumed->count -= !solve(grouping, partial);
    }
    for (size_t group = 0; group < group_count; group++) {
        Index *added = add_configuration(grouping, group, grouping->row);
        if (added)
            VEC_PUSH(grouping->run->arena, &grouping->latecomers[group], added);
        grouping->latecomer_count += added != NULL;
    }
    return true;
}

/* The solver changes little from one row to the next. Many tuples are therefore taken out of order,
 * which makes the rows drift, so that each admits many more. */
static void admit_tuples(Grouping *grouping, const Tuples *tuples)
{
    Arena *arena = grouping->run->arena;
    BitWord *admitted = bits_new(arena, tuples->count);
    Index *partial = combine_open_row(arena, &grouping->model);
    const uint64_t stride = tuples->count > MANY_TUPLES ? LARGE_PRIME : 1;
    for (uint64_t i = 0; i < tuples->count && budget_spend(grouping->run->budget, 1); i++) {
        const Index tuple = (Index)(i * stride % tuples->count);
        if (bits_has(admitted, tuple))
            continue;
        const TupleSet *set = tuples_set_of(tuples, tuple);
        tuple_put(set, tuple, partial);
        if (admit_as(grouping, partial, grouping->plain))
            tuples_mark_row(tuples, grouping->row, admitted);
        else
            admit_as(grouping, partial, grouping->masked);
        tuple_clear(set, partial);
        budget_spend(grouping->run->budget, tuples->sets.count);
    }
}

/* The seeds, each with whole configurations for the groups that it has a value of. */
static CombineRows admit_seeds(Grouping *grouping)
{
    const CombineModel *model = &grouping->model;
    CombineRows widened = {0};
    for (size_t i = 0; i < model->seeds.count; i++) {
        const Index *seed = model->seeds.items[i];
        if (!admit_as(grouping, seed, grouping->plain) &&
            !admit_as(grouping, seed, grouping->masked))
            continue;
        Index *row = combine_copy_row(model->arena, model, seed);
        for (size_t g = 0; g < model->groups.count; g++) {
            const IndexVec *members = &model->groups.items[g].parameters;
            if (fold_row_touches(&model->groups.items[g], seed))
                for (size_t m = 0; m < members->count; m++)
                    row[members->items[m]] = grouping->row[members->items[m]];
        }
        VEC_PUSH(model->arena, &widened, row);
    }
    return widened;
}

static CombineRows cover_folded(Grouping *grouping, size_t strength)
{
    CoverRun *run = grouping->run;
    const Folding folding = fold_model(&grouping->model, grouping->configurations);
    const RowKinds kinds = {fold_formula(&folding, grouping->kinds.plain),
                            fold_formula(&folding, grouping->kinds.masked)};
    const Tuples *tuples = tuples_required(run->arena, &folding.folded, strength, run->budget);
    if (!tuples) {
        cover_fail(run);
        return (CombineRows){0};
    }
    const CombineRows rows = cover_tuples(run, &folding.folded, kinds, tuples, run->effort);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = fold_undo_row(&folding, rows.items[i]);
    return rows;
}

/* Chooses configurations, among them those that are `wanted` for each group. */
static Grouping attempt(CoverRun *run, const CombineModel *model, const Tuples *required,
                        size_t strength, const CombineRows *wanted)
{
    Arena *arena = run->arena;
    const size_t count = model->groups.count;
    Grouping grouping = {.run = run,
                         .model = *model,
                         .kinds = row_kinds_of(arena, model),
                         .configurations = ARENA_ARRAY(arena, Configurations, count),
                         .latecomers = ARENA_ARRAY(arena, CombineRows, count),
                         .solver = solver_new(arena, model),
                         .configured = ARENA_ARRAY(arena, SatLiteral, count),
                         .row = ARENA_ARRAY(arena, Index, model->parameters.count)};
    grouping.model.arena = arena;
    grouping.plain = solver_literal(grouping.solver, grouping.kinds.plain);
    grouping.masked = solver_literal(grouping.solver, grouping.kinds.masked);
    for (size_t i = 0; i < model->constraints.count; i++)
        solver_require(grouping.solver, model->constraints.items[i]);
    for (size_t group = 0; group < count && run->status == COMBINE_DONE; group++)
        configure(&grouping, group, strength, &wanted[group]);
    if (run->status == COMBINE_DONE) {
        grouping.model.seeds = admit_seeds(&grouping);
        admit_tuples(&grouping, required);
    }
    solver_destroy(grouping.solver);
    return grouping;
}

CombineRows groups_cover(CoverRun *run, const CombineModel *model, const Tuples *required,
                         size_t strength)
{
    const CombineRows *none = ARENA_ARRAY(run->arena, CombineRows, model->groups.count);
    Grouping best = attempt(run, model, required, strength, none);
    if (best.latecomer_count > 0) {
        const Grouping second = attempt(run, model, required, strength, best.latecomers);
        if (second.configuration_count < best.configuration_count)
            best = second;
    }
    return run->status == COMBINE_DONE ? cover_folded(&best, strength) : (CombineRows){0};
}
