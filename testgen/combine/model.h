/* What a covering array is built for. Parameters and values are numbers; their names are the
 * caller's business. A row is an array with the number of a value for each parameter, and a partial
 * row has NO_INDEX where it leaves the value open.
 *
 *     CombineModel model = {.arena = arena};
 *     const Index system = combine_add_parameter(&model, 3);
 *     const Index browser = combine_add_parameter(&model, 4);
 *     combine_require(&model, formula_implies(arena, formula_is(&model, browser, SAFARI),
 *                                             formula_is(&model, system, MACOS)));
 */
#ifndef TESTGEN_COMBINE_MODEL_H
#define TESTGEN_COMBINE_MODEL_H

#include "base/bits.h"
#include "base/vec.h"

typedef VEC(Index *) CombineRows;

typedef struct Formula Formula;
typedef VEC(const Formula *) Formulas;

typedef enum { FORMULA_AMONG, FORMULA_NOT, FORMULA_AT_LEAST } FormulaKind;

/* A condition on a row. Formulas are walked recursively: whoever builds them limits their depth. */
struct Formula {
    FormulaKind kind;
    Index parameter;       /* AMONG: this parameter... */
    const BitWord *values; /* ...has one of these values */
    Formulas operands;
    size_t least;   /* AT_LEAST: so many operands hold; 1 is "or", all of them is "and" */
    size_t size;    /* the nodes that are looked at for a complete row */
    bool has_cases; /* AT_LEAST: all hold, and only the one for the parameter's value can fail */
};

typedef struct {
    Index value_count;       /* at least 1 */
    const uint32_t *weights; /* the odds of each value where any would do; NULL for even odds */
    /* Values that the system should reject, or NULL. A row has at most one, and stands only for the
     * combinations that no row without one could hold, since the rejection may mask the rest. */
    const BitWord *negative;
    /* 0 for that of the whole. It is combined with so many parameters, itself included, whose own
     * strength is no lower, and takes part in the combinations of weaker ones. Not with groups. */
    size_t strength;
    bool is_result; /* what the system should answer: a row may leave it undetermined */
} CombineParameter;

/* A sub-model. Its parameters take a few configurations, which cover them at `strength`, and each
 * configuration is combined with everything else as if it were one value. Groups may overlap. */
typedef struct {
    IndexVec parameters;
    size_t strength; /* 0 for that of the whole */
} CombineGroup;

typedef struct {
    Arena *arena;
    VEC(CombineParameter) parameters;
    Formulas constraints;
    VEC(CombineGroup) groups;
    CombineRows seeds; /* partial rows that the array must contain */
} CombineModel;

Index combine_add_parameter(CombineModel *model, size_t value_count);
void combine_require(CombineModel *model, const Formula *constraint);

/* The parameters that are results. */
IndexVec combine_results(Arena *arena, const CombineModel *model);

/* A row that leaves everything open. */
Index *combine_open_row(Arena *arena, const CombineModel *model);
Index *combine_copy_row(Arena *arena, const CombineModel *model, const Index *row);

/* Whether no constraint is plainly false of the row: for a complete one, whether it is valid. */
bool combine_allows(const CombineModel *model, const Index *row);

/* None of these copies `values` or the items of `operands`. */
const Formula *formula_is(const CombineModel *model, Index parameter, Index value);
const Formula *formula_among(Arena *arena, Index parameter, const BitWord *values);
const Formula *formula_not(Arena *arena, const Formula *operand);
const Formula *formula_at_least(Arena *arena, size_t least, const Formulas *operands);
const Formula *formula_all(Arena *arena, const Formulas *operands);
const Formula *formula_any(Arena *arena, const Formulas *operands);
const Formula *formula_and(Arena *arena, const Formula *a, const Formula *b);
const Formula *formula_implies(Arena *arena, const Formula *premise, const Formula *conclusion);

/* That the consequence for the parameter's value holds; there is one for each value. */
const Formula *formula_cases(const CombineModel *model, Index parameter,
                             const Formulas *consequences);

/* True of the rows that have every value of a partial row. */
const Formula *formula_agrees_with(const CombineModel *model, const Index *partial);

/* True of the rows that have at least so many negative values. */
const Formula *formula_negatives(Arena *arena, const CombineModel *model, size_t least);

typedef enum { TRUTH_FALSE, TRUTH_OPEN, TRUTH_TRUE } RowTruth;

/* TRUTH_OPEN only for a partial row, where the values given do not plainly settle it. */
RowTruth formula_truth(const Formula *formula, const Index *row);

#endif
