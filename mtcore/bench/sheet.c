/* Each kind of sheet has a list of columns, and beside it the function that fills a row. */
#include "mtcore/bench/sheet.h"

#include "base/doc_read.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>
#include <time.h>

#define MEASURES "outcome", "cost", "wall_seconds", "cpu_seconds", "peak_megabytes"

static const char *const summary_columns[] = {
    "planner",       "tasks",        "solved",       "unsolvable",  "gave_up", "time_out",
    "out_of_memory", "crash",        "invalid_plan", "unsupported", "flagged", "in_common",
    "time_ratio",    "memory_ratio", "cost_ratio",   NULL};
static const char *const coverage_columns[] = {"problem", "tasks", NULL};
static const char *const task_columns[] = {"problem", "size", "planner", MEASURES, NULL};
static const char *const flag_columns[] = {"problem", "size", "planner", "message", NULL};
static const char *const run_columns[] = {"problem", "size",   "planner", "run",
                                          "started", MEASURES, NULL};
static const char *const run_last_columns[] = {"message", "output", "output_file", NULL};

static void add_text(Doc *row, const char *text)
{
    doc_push(row, doc_string(row->arena, text));
}

static void add_count(Doc *row, size_t count)
{
    doc_push(row, doc_integer(row->arena, (int64_t)count));
}

/* 0 stands for unknown. */
static void add_positive(Doc *row, double value)
{
    doc_push(row,
             value > 0 ? doc_real(row->arena, round(value * 1e6) / 1e6) : doc_null(row->arena));
}

static void fill_summary(Doc *row, const BenchResults *results, Index planner)
{
    const PlannerSummary *summary = &results->summaries[planner];
    add_text(row, results->bench->planners.items[planner].name);
    add_count(row, summary->tasks);
    for (size_t outcome = 0; outcome < COUNT_OF(summary->outcomes); outcome++)
        add_count(row, summary->outcomes[outcome]);
    add_count(row, summary->flags);
    add_count(row, summary->common_tasks);
    add_positive(row, summary->time_ratio);
    add_positive(row, summary->memory_ratio);
    add_positive(row, summary->cost_ratio);
}

static void fill_coverage(Doc *row, const BenchResults *results, Index first_task)
{
    const Bench *bench = results->bench;
    const Index problem = bench->tasks.items[first_task].problem;
    size_t end = first_task;
    while (end < bench->tasks.count && bench->tasks.items[end].problem == problem)
        end++;
    add_text(row, bench->problems.items[problem].name);
    add_count(row, end - first_task);
    for (size_t p = 0; p < bench->planners.count; p++) {
        size_t runs = 0;
        int64_t solved = 0;
        for (size_t t = first_task; t < end; t++) {
            runs += results_standing(results, t, p)->runs;
            solved += standing_is_solved(results_standing(results, t, p));
        }
        doc_push(row, runs > 0 ? doc_integer(row->arena, solved) : doc_null(row->arena));
    }
}

static void add_names(Doc *row, const Bench *bench, Index task, Index planner)
{
    add_text(row, bench->problems.items[bench->tasks.items[task].problem].name);
    add_text(row, bench->tasks.items[task].size);
    add_text(row, bench->planners.items[planner].name);
}

static Doc *figure_cell(Arena *arena, const char *captured)
{
    int64_t integer;
    double real;
    if (captured && string_to_integer(captured, &integer))
        return doc_integer(arena, integer);
    if (captured && string_to_real(captured, &real) && isfinite(real))
        return doc_real(arena, real);
    return doc_string(arena, captured);
}

static void add_measures(Doc *row, const Bench *bench, const RunRecord *record)
{
    Arena *arena = row->arena;
    add_text(row, run_outcome_name(record->outcome));
    doc_push(row, record->cost >= 0 ? doc_integer(arena, record->cost) : doc_null(arena));
    doc_push(row, doc_real(arena, record->wall_seconds));
    doc_push(row, doc_real(arena, record->cpu_seconds));
    add_positive(row, round((double)record->peak_memory / (1 << 20) * 10) / 10);
    for (size_t f = 0; f < bench->figures.count; f++)
        doc_push(row, figure_cell(arena, record->figures[f]));
}

static void fill_task(Doc *row, const BenchResults *results, Index run)
{
    const RunPlace place = bench_run_place(results->bench, run);
    add_names(row, results->bench, place.task, place.planner);
    add_measures(row, results->bench, &results->records[run]);
}

static void fill_flag(Doc *row, const BenchResults *results, Index index)
{
    const Flag *flag = &results->flags.items[index];
    add_names(row, results->bench, flag->task, flag->planner);
    add_text(row, flag->message);
}

static const char *time_stamp(Arena *arena, int64_t seconds)
{
    char stamp[sizeof "2000-01-01T00:00:00Z"];
    struct tm parts;
    const bool fits = gmtime_r(&(time_t){seconds}, &parts) &&
                      strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", &parts) > 0;
    return fits ? string_copy(arena, stamp) : NULL;
}

static void fill_run(Doc *row, const BenchResults *results, Index run)
{
    const RunPlace place = bench_run_place(results->bench, run);
    const RunRecord *record = &results->records[run];
    add_names(row, results->bench, place.task, place.planner);
    add_count(row, place.repetition + 1);
    add_text(row, time_stamp(row->arena, record->started));
    add_measures(row, results->bench, record);
    add_text(row, record->message);
    add_text(row, record->output);
    add_text(row, bench_run_log(row->arena, results->bench, run));
}

static const struct {
    const char *title, *key;
    const char *const *columns;
    void (*fill)(Doc *row, const BenchResults *results, Index subject);
} layouts[] = {
    [SHEET_SUMMARY] = {"Summary", "summary", summary_columns, fill_summary},
    [SHEET_COVERAGE] = {"Coverage", "coverage", coverage_columns, fill_coverage},
    [SHEET_TASKS] = {"Tasks", "tasks", task_columns, fill_task},
    [SHEET_FLAGS] = {"Flags", "flags", flag_columns, fill_flag},
    [SHEET_RUNS] = {"Runs", "runs", run_columns, fill_run},
};

static IndexVec subjects_of(Arena *arena, const BenchResults *results, SheetKind kind)
{
    const Bench *bench = results->bench;
    if (kind == SHEET_RUNS)
        return results->finished;
    IndexVec subjects = {0};
    for (Index t = 0; kind == SHEET_COVERAGE && t < bench->tasks.count; t++)
        if (t == 0 || bench->tasks.items[t].problem != bench->tasks.items[t - 1].problem)
            VEC_PUSH(arena, &subjects, t);
    for (size_t i = 0; kind == SHEET_TASKS && i < bench->tasks.count * bench->planners.count; i++)
        if (results->standings[i].runs > 0)
            VEC_PUSH(arena, &subjects, (Index)results->standings[i].typical_run);
    const size_t numbered = kind == SHEET_SUMMARY ? bench->planners.count
                            : kind == SHEET_FLAGS ? results->flags.count
                                                  : 0;
    for (Index i = 0; i < numbered; i++)
        VEC_PUSH(arena, &subjects, i);
    return subjects;
}

static void add_columns(Arena *arena, Sheet *sheet, const char *const *columns)
{
    for (; *columns; columns++)
        VEC_PUSH(arena, &sheet->columns, *columns);
}

Sheet sheet_new(Arena *arena, const BenchResults *results, SheetKind kind)
{
    const Bench *bench = results->bench;
    Sheet sheet = {kind, results, layouts[kind].title, layouts[kind].key,
                   .subjects = subjects_of(arena, results, kind)};
    add_columns(arena, &sheet, layouts[kind].columns);
    sheet.first_named = sheet.columns.count;
    if (kind == SHEET_TASKS || kind == SHEET_RUNS)
        VEC_APPEND(arena, &sheet.columns, &bench->figures);
    for (size_t p = 0; kind == SHEET_COVERAGE && p < bench->planners.count; p++)
        VEC_PUSH(arena, &sheet.columns, bench->planners.items[p].name);
    sheet.named_end = sheet.columns.count;
    if (kind == SHEET_RUNS)
        add_columns(arena, &sheet, run_last_columns);
    return sheet;
}

const Doc *sheet_row(Arena *arena, const Sheet *sheet, size_t row)
{
    Doc *cells = doc_list(arena);
    layouts[sheet->kind].fill(cells, sheet->results, sheet->subjects.items[row]);
    return cells;
}

ColumnSurvey *sheet_survey(Arena *arena, const Sheet *sheet)
{
    ColumnSurvey *columns = ARENA_ARRAY(arena, ColumnSurvey, sheet->columns.count);
    for (size_t c = 0; c < sheet->columns.count; c++)
        columns[c].width = utf8_length(sheet->columns.items[c]);
    Arena *scratch = arena_new(arena);
    for (size_t r = 0; r < sheet->subjects.count; r++) {
        const Doc *row = sheet_row(scratch, sheet, r);
        for (size_t c = 0; c < sheet->columns.count; c++) {
            const Doc *cell = doc_item(row, c);
            const bool is_zero_count = sheet->kind == SHEET_SUMMARY && c > 2 &&
                                       cell->kind == DOC_INTEGER && cell->integer == 0;
            const size_t width = utf8_length(cell_text(scratch, cell));
            columns[c].is_telling |= cell->kind != DOC_NULL && !is_zero_count;
            columns[c].has_numbers |= cell_is_number(cell);
            columns[c].width = MAX(width, columns[c].width);
        }
        arena_clear(scratch);
    }
    arena_destroy(scratch);
    return columns;
}

bool sheet_has_column(const char *name)
{
    return words_find(run_columns, name) != NO_INDEX ||
           words_find(run_last_columns, name) != NO_INDEX;
}

bool cell_is_number(const Doc *cell)
{
    return cell->kind == DOC_INTEGER || cell->kind == DOC_REAL;
}

const char *cell_text(Arena *arena, const Doc *cell)
{
    if (cell->kind == DOC_INTEGER)
        return string_format(arena, "%lld", (long long)cell->integer);
    if (cell->kind != DOC_REAL)
        return cell->kind == DOC_STRING ? cell->string : "";
    const double size = fabs(cell->real);
    return string_format(arena, "%.*f", size >= 10 ? 1 : size >= 1 ? 2 : 3, cell->real);
}

const char *sheet_heading(Arena *arena, const Sheet *sheet, size_t column)
{
    const char *name = sheet->columns.items[column];
    char *heading = ARENA_COPY(arena, char, name, strlen(name) + 1);
    for (char *c = heading; *c && !sheet_column_is_named(sheet, column); c++)
        if (*c == '_')
            *c = ' ';
    return heading;
}
