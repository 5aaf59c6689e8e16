/* Rows as text: a header of parameter names, then a line for each row. */
#ifndef TESTGEN_COMBINE_PICT_TABLE_H
#define TESTGEN_COMBINE_PICT_TABLE_H

#include "testgen/combine/pict/model.h"

typedef struct {
    CombineRows rows; /* partial where a cell is empty or unknown */
    Positions positions;
} PictTable;

/* Reads tabs as PICT writes them, or commas or semicolons as spreadsheets do. Columns and values
 * that the model does not have are left out with a warning. */
bool pict_read_table(const PictModel *model, const Source *source, PictTable *table,
                     Diagnostics *diag);

/* The header, then the rows, as lists of strings. The aliases of a value take turns. */
Doc *pict_table_header(const PictModel *model);
Doc *pict_table_rows(const PictModel *model, const CombineRows *rows);

/* Separated by tabs. */
void pict_write_table(Text *out, const PictModel *model, const CombineRows *rows);

#endif
