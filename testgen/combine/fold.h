/* Folds each group of a model into one parameter, whose values are the group's configurations. */
#ifndef TESTGEN_COMBINE_FOLD_H
#define TESTGEN_COMBINE_FOLD_H

#include "base/intern.h"
#include "testgen/combine/model.h"

/* The keys are partial rows that give just the group's parameters. */
typedef Interner Configurations;

typedef struct {
    const CombineModel *model;
    const Configurations *configurations; /* by group */
    CombineModel folded;                  /* the groups, then the parameters that are in none */
    Index *home; /* by parameter: the folded one that stands for it, the first if several do */
} Folding;

/* Everything goes into the model's arena. A seed must give whole configurations or none. */
Folding fold_model(const CombineModel *model, const Configurations *configurations);
const Formula *fold_formula(const Folding *folding, const Formula *formula);
Index *fold_undo_row(const Folding *folding, const Index *folded_row);

/* The row with only the group's values. */
Index *fold_project_row(const CombineModel *model, const CombineGroup *group, const Index *row);

/* Does the partial row give any of the group's parameters? */
bool fold_row_touches(const CombineGroup *group, const Index *row);

#endif
