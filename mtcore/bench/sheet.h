/* The results as tables, which every format writes in its own way. Rows are made one at a time, so
 * no format needs them all in memory. A cell is a Doc, and its kind tells numbers from text. */
#ifndef MTCORE_BENCH_SHEET_H
#define MTCORE_BENCH_SHEET_H

#include "mtcore/bench/results.h"

typedef enum {
    SHEET_SUMMARY,  /* a row for each planner */
    SHEET_COVERAGE, /* tasks solved, by problem and planner */
    SHEET_TASKS,    /* a row for each planner on each task */
    SHEET_FLAGS,
    SHEET_RUNS,
    SHEET_KIND_COUNT,
} SheetKind;

typedef struct {
    SheetKind kind;
    const BenchResults *results;
    const char *title, *key; /* "Summary", "summary" */
    StringVec columns;
    IndexVec subjects;             /* of the rows */
    size_t first_named, named_end; /* the columns that the user named: figures or planners */
} Sheet;

typedef struct {
    bool is_telling; /* some row has more in it than nothing, or a count of 0 */
    bool has_numbers;
    size_t width; /* in characters */
} ColumnSurvey;

Sheet sheet_new(Arena *arena, const BenchResults *results, SheetKind kind);

/* A list with a cell for each column. */
const Doc *sheet_row(Arena *arena, const Sheet *sheet, size_t row);

ColumnSurvey *sheet_survey(Arena *arena, const Sheet *sheet);

static inline bool sheet_column_is_named(const Sheet *sheet, size_t column)
{
    return column >= sheet->first_named && column < sheet->named_end;
}

/* The column's name for people. */
const char *sheet_heading(Arena *arena, const Sheet *sheet, size_t column);

/* Whether a figure of this name would be mistaken for another column. */
bool sheet_has_column(const char *name);

bool cell_is_number(const Doc *cell);

/* For people: reals are rounded, and a null is "". */
const char *cell_text(Arena *arena, const Doc *cell);

#endif
