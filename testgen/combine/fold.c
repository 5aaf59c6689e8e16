#include "testgen/combine/fold.h"

static bool is_group(const Folding *folding, Index folded)
{
    return folded < folding->model->groups.count;
}

static Index value_in(const Folding *folding, Index group, Index configuration, Index parameter)
{
    const Index *row = folding->configurations[group].keys.items[configuration].bytes;
    return row[parameter];
}

/* An atom about a parameter, as one about a group that has it. */
static const Formula *among_configurations(const Folding *folding, Index group, const Formula *atom)
{
    const Index count = folding->folded.parameters.items[group].value_count;
    BitWord *fitting = bits_new(folding->folded.arena, count);
    for (Index configuration = 0; configuration < count; configuration++)
        if (bits_has(atom->values, value_in(folding, group, configuration, atom->parameter)))
            bits_add(fitting, configuration);
    return formula_among(folding->folded.arena, group, fitting);
}

const Formula *fold_formula(const Folding *folding, const Formula *formula)
{
    Arena *arena = folding->folded.arena;
    if (formula->kind == FORMULA_AMONG) {
        const Index home = folding->home[formula->parameter];
        return is_group(folding, home) ? among_configurations(folding, home, formula)
                                       : formula_among(arena, home, formula->values);
    }
    if (formula->kind == FORMULA_NOT)
        return formula_not(arena, fold_formula(folding, formula->operands.items[0]));
    Formulas operands = {0};
    for (size_t i = 0; i < formula->operands.count; i++)
        VEC_PUSH(arena, &operands, fold_formula(folding, formula->operands.items[i]));
    return formula_at_least(arena, formula->least, &operands);
}

/* A further group that has the parameter must agree with its home. */
static void require_agreement(Folding *folding, Index group, Index parameter)
{
    for (Index value = 0; value < folding->model->parameters.items[parameter].value_count;
         value++) {
        const Formula *atom = formula_is(folding->model, parameter, value);
        combine_require(&folding->folded,
                        formula_implies(folding->folded.arena, fold_formula(folding, atom),
                                        among_configurations(folding, group, atom)));
    }
}

static void fold_parameters(Folding *folding)
{
    const CombineModel *model = folding->model;
    for (Index group = 0; group < model->groups.count; group++) {
        const IndexVec *members = &model->groups.items[group].parameters;
        combine_add_parameter(&folding->folded, folding->configurations[group].keys.count);
        for (size_t i = 0; i < members->count; i++) {
            if (folding->home[members->items[i]] == NO_INDEX)
                folding->home[members->items[i]] = group;
            else
                require_agreement(folding, group, members->items[i]);
        }
    }
    for (size_t parameter = 0; parameter < model->parameters.count; parameter++) {
        if (folding->home[parameter] != NO_INDEX)
            continue;
        folding->home[parameter] = (Index)folding->folded.parameters.count;
        VEC_PUSH(model->arena, &folding->folded.parameters, model->parameters.items[parameter]);
    }
}

static Index *fold_row(const Folding *folding, const Index *row)
{
    const CombineModel *model = folding->model;
    Index *folded = combine_open_row(model->arena, &folding->folded);
    for (size_t parameter = 0; parameter < model->parameters.count; parameter++)
        folded[folding->home[parameter]] = row[parameter];
    for (size_t group = 0; group < model->groups.count; group++) {
        const Index *projected = fold_project_row(model, &model->groups.items[group], row);
        folded[group] = intern_find_bytes(&folding->configurations[group], projected,
                                          model->parameters.count * sizeof(Index));
    }
    return folded;
}

Folding fold_model(const CombineModel *model, const Configurations *configurations)
{
    Folding folding = {
        model, configurations, {model->arena}, combine_open_row(model->arena, model)};
    fold_parameters(&folding);
    for (size_t i = 0; i < model->constraints.count; i++)
        combine_require(&folding.folded, fold_formula(&folding, model->constraints.items[i]));
    for (size_t i = 0; i < model->seeds.count; i++)
        VEC_PUSH(model->arena, &folding.folded.seeds, fold_row(&folding, model->seeds.items[i]));
    return folding;
}

Index *fold_undo_row(const Folding *folding, const Index *folded_row)
{
    Index *row = combine_open_row(folding->model->arena, folding->model);
    for (Index parameter = 0; parameter < folding->model->parameters.count; parameter++) {
        const Index home = folding->home[parameter];
        row[parameter] = is_group(folding, home)
                             ? value_in(folding, home, folded_row[home], parameter)
                             : folded_row[home];
    }
    return row;
}

Index *fold_project_row(const CombineModel *model, const CombineGroup *group, const Index *row)
{
    Index *projected = combine_open_row(model->arena, model);
    for (size_t i = 0; i < group->parameters.count; i++)
        projected[group->parameters.items[i]] = row[group->parameters.items[i]];
    return projected;
}

bool fold_row_touches(const CombineGroup *group, const Index *row)
{
    for (size_t i = 0; i < group->parameters.count; i++)
        if (row[group->parameters.items[i]] != NO_INDEX)
            return true;
    return false;
}
