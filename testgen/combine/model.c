#include "testgen/combine/model.h"

enum { CASE_SIZE = 6 }; /* the lookup, and an implication between two atoms */

Index combine_add_parameter(CombineModel *model, size_t value_count)
{
    VEC_PUSH(model->arena, &model->parameters, (CombineParameter){(Index)value_count});
    return (Index)model->parameters.count - 1;
}

void combine_require(CombineModel *model, const Formula *constraint)
{
    VEC_PUSH(model->arena, &model->constraints, constraint);
}

IndexVec combine_results(Arena *arena, const CombineModel *model)
{
    IndexVec results = {0};
    for (Index i = 0; i < model->parameters.count; i++)
        if (model->parameters.items[i].is_result)
            VEC_PUSH(arena, &results, i);
    return results;
}

Index *combine_open_row(Arena *arena, const CombineModel *model)
{
    return no_indices(arena, model->parameters.count);
}

Index *combine_copy_row(Arena *arena, const CombineModel *model, const Index *row)
{
    return ARENA_COPY(arena, Index, row, model->parameters.count);
}

bool combine_allows(const CombineModel *model, const Index *row)
{
    for (size_t i = 0; i < model->constraints.count; i++)
        if (formula_truth(model->constraints.items[i], row) == TRUTH_FALSE)
            return false;
    return true;
}

static const Formula *formula_new(Arena *arena, Formula formula)
{
    formula.size = 1;
    for (size_t i = 0; i < formula.operands.count; i++)
        formula.size += formula.operands.items[i]->size;
    return ARENA_COPY(arena, Formula, &formula, 1);
}

const Formula *formula_is(const CombineModel *model, Index parameter, Index value)
{
    BitWord *values = bits_new(model->arena, model->parameters.items[parameter].value_count);
    bits_add(values, value);
    return formula_among(model->arena, parameter, values);
}

const Formula *formula_among(Arena *arena, Index parameter, const BitWord *values)
{
    return formula_new(arena, (Formula){FORMULA_AMONG, parameter, values});
}

const Formula *formula_not(Arena *arena, const Formula *operand)
{
    if (operand->kind == FORMULA_NOT)
        return operand->operands.items[0];
    const Formulas operands = {ARENA_COPY(arena, const Formula *, &operand, 1), 1, 1};
    return formula_new(arena, (Formula){FORMULA_NOT, .operands = operands});
}

const Formula *formula_at_least(Arena *arena, size_t least, const Formulas *operands)
{
    if (least == 1 && operands->count == 1)
        return operands->items[0];
    return formula_new(arena, (Formula){FORMULA_AT_LEAST, .operands = *operands, .least = least});
}

const Formula *formula_all(Arena *arena, const Formulas *operands)
{
    return formula_at_least(arena, operands->count, operands);
}

const Formula *formula_any(Arena *arena, const Formulas *operands)
{
    return formula_at_least(arena, 1, operands);
}

static const Formula *at_least_of_two(Arena *arena, size_t least, const Formula *a,
                                      const Formula *b)
{
    const Formula *both[] = {a, b};
    const Formulas operands = {ARENA_COPY(arena, const Formula *, both, 2), 2, 2};
    return formula_at_least(arena, least, &operands);
}

const Formula *formula_and(Arena *arena, const Formula *a, const Formula *b)
{
    return at_least_of_two(arena, 2, a, b);
}

const Formula *formula_implies(Arena *arena, const Formula *premise, const Formula *conclusion)
{
    return at_least_of_two(arena, 1, formula_not(arena, premise), conclusion);
}

const Formula *formula_cases(const CombineModel *model, Index parameter,
                             const Formulas *consequences)
{
    Formula all = {FORMULA_AT_LEAST, parameter, .least = consequences->count, .has_cases = true};
    for (Index value = 0; value < consequences->count; value++)
        VEC_PUSH(model->arena, &all.operands,
                 formula_implies(model->arena, formula_is(model, parameter, value),
                                 consequences->items[value]));
    all.size = CASE_SIZE;
    return ARENA_COPY(model->arena, Formula, &all, 1);
}

const Formula *formula_agrees_with(const CombineModel *model, const Index *partial)
{
    Formulas given = {0};
    for (Index parameter = 0; parameter < model->parameters.count; parameter++)
        if (partial[parameter] != NO_INDEX)
            VEC_PUSH(model->arena, &given, formula_is(model, parameter, partial[parameter]));
    return formula_all(model->arena, &given);
}

const Formula *formula_negatives(Arena *arena, const CombineModel *model, size_t least)
{
    Formulas atoms = {0};
    for (Index parameter = 0; parameter < model->parameters.count; parameter++) {
        const BitWord *negative = model->parameters.items[parameter].negative;
        if (negative)
            VEC_PUSH(arena, &atoms, formula_among(arena, parameter, negative));
    }
    return formula_at_least(arena, least, &atoms);
}

static RowTruth threshold_truth(const Formula *formula, const Index *row)
{
    if (formula->has_cases)
        return row[formula->parameter] == NO_INDEX
                   ? TRUTH_OPEN
                   : formula_truth(formula->operands.items[row[formula->parameter]], row);
    size_t surely = 0;
    size_t at_most = formula->operands.count;
    for (size_t i = 0; i < formula->operands.count; i++) {
        if (surely >= formula->least || at_most < formula->least)
            break;
        const RowTruth truth = formula_truth(formula->operands.items[i], row);
        surely += truth == TRUTH_TRUE;
        at_most -= truth == TRUTH_FALSE;
    }
    if (surely >= formula->least)
        return TRUTH_TRUE;
    return at_most < formula->least ? TRUTH_FALSE : TRUTH_OPEN;
}

RowTruth formula_truth(const Formula *formula, const Index *row)
{
    switch (formula->kind) {
    case FORMULA_NOT: return TRUTH_TRUE - formula_truth(formula->operands.items[0], row);
    case FORMULA_AT_LEAST: return threshold_truth(formula, row);
    case FORMULA_AMONG: break;
    }
    if (row[formula->parameter] == NO_INDEX)
        return TRUTH_OPEN;
    return bits_has(formula->values, row[formula->parameter]) ? TRUTH_TRUE : TRUTH_FALSE;
}
