/* A model with names, as PICT has them: a value may go by several, and letter case is ignored
 * unless the dialect says otherwise. */
#ifndef TESTGEN_COMBINE_PICT_MODEL_H
#define TESTGEN_COMBINE_PICT_MODEL_H

#include "base/diag.h"
#include "base/doc.h"
#include "base/intern.h"
#include "testgen/combine/combine.h"

typedef struct {
    char value_separator, alias_separator, negative_prefix;
    bool case_sensitive;
} PictDialect;

#define PICT_UNDETERMINED "?" /* in the cell of a result */
#define PICT_DEFAULT_DIALECT ((PictDialect){',', '|', '~'})

typedef struct {
    StringVec names; /* without the negative prefix; constraints see only the first */
    bool is_negative;
    uint32_t weight;
} PictValue;

typedef struct {
    const char *name;
    Position position;
    VEC(PictValue) values;
    size_t order; /* as in `Name@3`; or 0 */

    /* Filled in by pict_add_parameter(). */
    const double *numbers; /* by value, if every one is a number */
    Interner spellings;
    IndexVec spelled; /* by spelling: the value */
} PictParameter;

typedef VEC(Position) Positions;

typedef struct {
    CombineModel core;
    PictDialect dialect;
    VEC(PictParameter) parameters;
    Interner names;
    Positions constraint_positions;
} PictModel;

PictModel *pict_new(Arena *arena, PictDialect dialect);

/* It needs at least one value. Reports a name that is taken, or values that are all negative. */
void pict_add_parameter(PictModel *model, PictParameter parameter, Diagnostics *diag);

/* A value that is neither negative nor weighted, and has one name. */
PictValue pict_plain_value(Arena *arena, const char *name);

/* NO_INDEX if there is none; pict_suggest_parameter() then gives the last message its hint. */
Index pict_find_parameter(const PictModel *model, const char *name);
void pict_suggest_parameter(const PictModel *model, const char *name, Diagnostics *diag);

/* The value that goes by this name, with or without its prefix, or that is the same number. */
Index pict_find_value(const PictModel *model, Index parameter, const char *name);
void pict_suggest_value(const PictModel *model, Index parameter, const char *name,
                        Diagnostics *diag);

/* The text as it is compared: in upper case, unless case matters. */
const char *pict_folded(const PictModel *model, const char *text);

/* As it is printed, with its prefix. The names of a value take turns. */
const char *pict_value_name(const PictModel *model, Choice choice, size_t turn);

/* "Size = 10, Format = quick", and the same as a map. */
const char *pict_describe(const PictModel *model, const Combination *combination);
Doc *pict_combination_doc(const PictModel *model, const Combination *combination);

/* Says why a result is not COMBINE_DONE. */
void pict_explain_status(const PictModel *model, const CombineResult *result, Limit reached,
                         Diagnostics *diag);

#endif
