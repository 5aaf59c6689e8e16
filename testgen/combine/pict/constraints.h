/* Reads PICT's constraint language. */
#ifndef TESTGEN_COMBINE_PICT_CONSTRAINTS_H
#define TESTGEN_COMBINE_PICT_CONSTRAINTS_H

#include "testgen/combine/pict/model.h"

enum { PICT_MAX_NESTING = 200 };

/* Does this trimmed line start a constraint, rather than name a parameter such as "if" or "(x)"? */
bool pict_starts_constraint(const char *line, PictDialect dialect);

/* Adds the constraints in `text`, which stands at `start`, to the model. */
void pict_read_constraints(PictModel *model, const char *text, Position start, Diagnostics *diag);

/* The same for a string in a document, where the last semicolon may be left out. */
void pict_read_constraints_in(PictModel *model, const Doc *string, Diagnostics *diag);

#endif
