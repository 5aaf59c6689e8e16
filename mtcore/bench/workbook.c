/* The results as an Excel workbook, through libxlsxwriter. Rows go to disk as they are written. The
 * library only writes files, so the workbook is made in a temporary folder and read back. */
#include "base/files.h"
#include "base/library.h"
#include "base/utf8.h"
#include "mtcore/bench/export.h"
#include "mtcore/bench/plot.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <xlsxwriter.h>

enum {
    CELL_MAX_CHARACTERS = 32767,
    WIDEST_COLUMN = 48,
    MOST_TASKS_AS_BARS = 40,
    CHART_ROWS = 24,
    CREATED = 946684800, /* fixed, so that the same results give the same bytes */
};

#define PLOTTED "Plotted"

/* clang-format off */
#define XLSX_FUNCTIONS(X) \
    X(chart_add_series) X(chart_axis_set_crossing) X(chart_axis_set_log_base) \
    X(chart_axis_set_min) X(chart_axis_set_name) X(chart_legend_set_position) \
    X(chart_series_set_categories) X(chart_series_set_fill) X(chart_series_set_labels) \
    X(chart_series_set_line) X(chart_series_set_marker_fill) X(chart_series_set_marker_type) \
    X(chart_series_set_name_range) X(chart_series_set_values) X(chart_title_set_name) \
    X(format_set_align) X(format_set_bold) X(format_set_indent) X(format_set_num_format) \
    X(lxw_strerror) X(lxw_workbook_free) X(workbook_add_chart) X(workbook_add_format) \
    X(workbook_add_worksheet) X(workbook_close) X(workbook_new_opt) X(workbook_set_properties) \
    X(worksheet_autofilter) X(worksheet_fit_to_pages) X(worksheet_freeze_panes) \
    X(worksheet_insert_chart_opt) X(worksheet_set_column) X(worksheet_set_landscape) \
    X(worksheet_write_number) X(worksheet_write_string)
/* clang-format on */

#define POINTER_TO(name) __typeof__(name) *(name);
#define NAME_AND_PLACE(name) {#name, &xlsx.name},

/* It is loaded when needed: with the cryptography that it brings, it took a third of each start. */
static struct {
    XLSX_FUNCTIONS(POINTER_TO)
} xlsx;

typedef struct {
    Arena *arena;
    const BenchResults *results;
    lxw_workbook *workbook;
    lxw_format *bold, *over_numbers, *rounded;
    lxw_worksheet *charts;
    lxw_row_t next_chart_row;
} Writer;

/* The library takes its strings as `char *`, and copies them. */
static char *writable(Arena *arena, const char *text)
{
    return ARENA_COPY(arena, char, text, strlen(text) + 1);
}

static void write_text(Arena *arena, lxw_worksheet *worksheet, size_t row, size_t column,
                       const char *text, lxw_format *format)
{
    const char *clean = without_controls(arena, text, true);
    const char *end = clean;
    for (size_t i = 0; i < CELL_MAX_CHARACTERS && *end; i++)
        utf8_next(&end);
    xlsx.worksheet_write_string(worksheet, (lxw_row_t)row, (lxw_col_t)column,
                                string_slice(arena, clean, (size_t)(end - clean)), format);
}

static void write_number(lxw_worksheet *worksheet, size_t row, size_t column, double number)
{
    xlsx.worksheet_write_number(worksheet, (lxw_row_t)row, (lxw_col_t)column, number, NULL);
}

static void write_cell(const Writer *writer, Arena *arena, lxw_worksheet *worksheet, size_t row,
                       size_t column, const Doc *cell)
{
    if (cell->kind == DOC_STRING)
        write_text(arena, worksheet, row, column, cell->string, NULL);
    else if (cell->kind == DOC_REAL)
        xlsx.worksheet_write_number(worksheet, (lxw_row_t)row, (lxw_col_t)column, cell->real,
                                    writer->rounded);
    else if (cell_is_number(cell))
        write_number(worksheet, row, column, (double)cell->integer);
}

static void write_sheet(const Writer *writer, lxw_worksheet *worksheet, const Sheet *sheet)
{
    const ColumnSurvey *columns = sheet_survey(writer->arena, sheet);
    for (size_t c = 0; c < sheet->columns.count; c++) {
        const size_t width = MIN(columns[c].width, WIDEST_COLUMN);
        xlsx.worksheet_set_column(worksheet, (lxw_col_t)c, (lxw_col_t)c, (double)width + 5, NULL);
        write_text(writer->arena, worksheet, 0, c, sheet_heading(writer->arena, sheet, c),
                   columns[c].has_numbers ? writer->over_numbers : writer->bold);
    }
    xlsx.worksheet_set_landscape(worksheet);
    xlsx.worksheet_fit_to_pages(worksheet, 1, 0);
    xlsx.worksheet_freeze_panes(worksheet, 1, 0);
    xlsx.worksheet_autofilter(worksheet, 0, 0, (lxw_row_t)sheet->subjects.count,
                              (lxw_col_t)(sheet->columns.count - 1));
    Arena *scratch = arena_new(writer->arena);
    for (size_t r = 0; r < sheet->subjects.count; r++) {
        const Doc *row = sheet_row(scratch, sheet, r);
        for (size_t c = 0; c < sheet->columns.count; c++)
            write_cell(writer, scratch, worksheet, r + 1, c, doc_item(row, c));
        arena_clear(scratch);
    }
    arena_destroy(scratch);
}

/* Two blocks side by side: each task with each planner's time, and a count with the
 * times in order. */
static void write_plotted(const Writer *writer, lxw_worksheet *worksheet)
{
    Arena *arena = writer->arena;
    const BenchResults *results = writer->results;
    const size_t planners = results->bench->planners.count;
    const double **sorted = ARENA_ARRAY(arena, const double *, planners);
    write_text(arena, worksheet, 0, 0, "task", writer->bold);
    write_text(arena, worksheet, 0, planners + 1, "tasks solved", writer->bold);
    for (Index p = 0; p < planners; p++) {
        sorted[p] = results_solved_times(arena, results, p);
        for (size_t block = 0; block < 2; block++)
            write_text(arena, worksheet, 0, block * (planners + 1) + 1 + p,
                       results->bench->planners.items[p].name, writer->bold);
    }
    for (size_t t = 0; t < results->bench->tasks.count; t++) {
        write_text(arena, worksheet, t + 1, 0, results_task_name(arena, results, t), NULL);
        write_number(worksheet, t + 1, planners + 1, (double)t + 1);
        for (size_t p = 0; p < planners; p++) {
            const Standing *standing = results_standing(results, t, p);
            if (standing_is_solved(standing))
                write_number(worksheet, t + 1, 1 + p, standing_seconds(standing));
            if (t < results->summaries[p].outcomes[RUN_SOLVED])
                write_number(worksheet, t + 1, planners + 2 + p, sorted[p][t]);
        }
    }
}

static lxw_chart *new_chart(const Writer *writer, lxw_chart_type type, const char *title)
{
    lxw_chart *chart = xlsx.workbook_add_chart(writer->workbook, (uint8_t)type);
    xlsx.chart_title_set_name(chart, title);
    return chart;
}

static void place_chart(Writer *writer, lxw_chart *chart)
{
    xlsx.worksheet_insert_chart_opt(writer->charts, writer->next_chart_row, 0, chart,
                                    &(lxw_chart_options){.x_scale = 1.8, .y_scale = 1.55});
    writer->next_chart_row += CHART_ROWS;
}

static lxw_chart_series *add_series(lxw_chart *chart, const char *sheet, size_t rows,
                                    size_t categories, size_t values)
{
    lxw_chart_series *series = xlsx.chart_add_series(chart, NULL, NULL);
    xlsx.chart_series_set_categories(series, sheet, 1, (lxw_col_t)categories, (lxw_row_t)rows,
                                     (lxw_col_t)categories);
    xlsx.chart_series_set_values(series, sheet, 1, (lxw_col_t)values, (lxw_row_t)rows,
                                 (lxw_col_t)values);
    xlsx.chart_series_set_name_range(series, sheet, 0, (lxw_col_t)values);
    return series;
}

static void add_coverage_chart(Writer *writer)
{
    lxw_chart *chart = new_chart(writer, LXW_CHART_COLUMN, "Tasks solved");
    lxw_chart_series *series =
        add_series(chart, "Summary", writer->results->bench->planners.count, 0, 2);
    xlsx.chart_series_set_fill(series, &(lxw_chart_fill){.color = plot_colour(0)});
    xlsx.chart_series_set_labels(series);
    xlsx.chart_axis_set_min(chart->y_axis, 0);
    xlsx.chart_legend_set_position(chart, LXW_CHART_LEGEND_NONE);
    place_chart(writer, chart);
}

/* A power of ten below every time, so that the shortest bar still shows. */
static double time_axis_start(const Writer *writer)
{
    const BenchResults *results = writer->results;
    double shortest = results->bench->limits.seconds;
    for (Index p = 0; p < results->bench->planners.count; p++)
        if (results->summaries[p].outcomes[RUN_SOLVED] > 0)
            shortest = fmin(shortest, results_solved_times(writer->arena, results, p)[0]);
    return pow(10, floor(log10(fmax(shortest, SHORTEST_SECONDS) / 2)));
}

static void add_time_chart(Writer *writer, bool is_cactus)
{
    const Bench *bench = writer->results->bench;
    lxw_chart *chart = is_cactus ? new_chart(writer, LXW_CHART_SCATTER_STRAIGHT_WITH_MARKERS,
                                             "Solved within a time")
                                 : new_chart(writer, LXW_CHART_COLUMN, "Time for each solved task");
    const size_t first = is_cactus ? bench->planners.count + 1 : 0;
    for (size_t p = 0; p < bench->planners.count; p++) {
        lxw_chart_series *series =
            add_series(chart, PLOTTED, bench->tasks.count, first, first + 1 + p);
        lxw_chart_fill fill = {.color = plot_colour(p)};
        xlsx.chart_series_set_fill(series, &fill);
        xlsx.chart_series_set_line(series, &(lxw_chart_line){.color = fill.color});
        if (is_cactus) {
            xlsx.chart_series_set_marker_type(series, LXW_CHART_MARKER_CIRCLE);
            xlsx.chart_series_set_marker_fill(series, &fill);
        }
    }
    if (is_cactus)
        xlsx.chart_axis_set_name(chart->x_axis, "tasks solved");
    xlsx.chart_axis_set_name(chart->y_axis, "seconds");
    xlsx.chart_axis_set_log_base(chart->y_axis, 10);
    const double start = time_axis_start(writer);
    xlsx.chart_axis_set_min(chart->y_axis, start);
    xlsx.chart_axis_set_crossing(chart->y_axis, start);
    place_chart(writer, chart);
}

/* False if the library could not make a sheet's temporary file. */
static bool write_sheets(Writer *writer)
{
    for (SheetKind kind = 0; kind < SHEET_KIND_COUNT; kind++) {
        const Sheet sheet = sheet_new(writer->arena, writer->results, kind);
        lxw_worksheet *worksheet = xlsx.workbook_add_worksheet(writer->workbook, sheet.title);
        if (kind == SHEET_SUMMARY)
            writer->charts = xlsx.workbook_add_worksheet(writer->workbook, "Charts");
        if (!worksheet || !writer->charts)
            return false;
        write_sheet(writer, worksheet, &sheet);
    }
    lxw_worksheet *plotted = xlsx.workbook_add_worksheet(writer->workbook, PLOTTED);
    if (!plotted)
        return false;
    write_plotted(writer, plotted);
    xlsx.worksheet_fit_to_pages(writer->charts, 1, 1);
    add_coverage_chart(writer);
    add_time_chart(writer, true);
    if (writer->results->bench->tasks.count <= MOST_TASKS_AS_BARS)
        add_time_chart(writer, false);
    return true;
}

static void add_formats(Writer *writer)
{
    writer->bold = xlsx.workbook_add_format(writer->workbook);
    xlsx.format_set_bold(writer->bold);
    writer->over_numbers = xlsx.workbook_add_format(writer->workbook);
    xlsx.format_set_bold(writer->over_numbers);
    xlsx.format_set_align(writer->over_numbers, LXW_ALIGN_RIGHT);
    xlsx.format_set_indent(writer->over_numbers, 2); /* clear of the filter's button */
    writer->rounded = xlsx.workbook_add_format(writer->workbook);
    xlsx.format_set_num_format(writer->rounded, "0.000");
}

/* Returns why it cannot, or NULL. */
static const char *write_file(Arena *arena, const BenchResults *results, const char *folder,
                              const char *path)
{
    static const LibraryFunction functions[] = {XLSX_FUNCTIONS(NAME_AND_PLACE)};
    const char *obstacle =
        library_load("libxlsxwriter.so." LXW_SOVERSION, functions, COUNT_OF(functions));
    if (obstacle)
        return obstacle;
    lxw_workbook_options options = {.constant_memory = LXW_TRUE, .tmpdir = writable(arena, folder)};
    Writer writer = {arena, results, xlsx.workbook_new_opt(path, &options)};
    if (!writer.workbook)
        return "out of memory";
    xlsx.workbook_set_properties(writer.workbook, &(lxw_doc_properties){.created = CREATED});
    add_formats(&writer);
    if (!write_sheets(&writer)) {
        xlsx.lxw_workbook_free(writer.workbook);
        return "no temporary file can be made";
    }
    const lxw_error error = xlsx.workbook_close(writer.workbook);
    if (error == LXW_ERROR_ZIP_FILE_OPERATION)
        return strerror(errno);
    return error == LXW_NO_ERROR ? NULL : xlsx.lxw_strerror(error);
}

bool bench_write_workbook(Text *out, const BenchResults *results, Diagnostics *diag)
{
    Arena *scratch = arena_new(out->arena);
    TempFolder *folder = temp_folder_new(scratch, diag);
    const char *fault = NULL;
    if (folder) {
        const char *path = path_join(scratch, folder->path, "results.xlsx");
        /* If an interruption took the folder away, the library would litter another. */
        runtime_lock(folder->runtime);
        fault = write_file(scratch, results, folder->path, path);
        runtime_unlock(folder->runtime);
        const int error = fault ? 0 : file_read(path, SIZE_MAX / 2, out);
        fault = error != 0 ? strerror(error) : fault;
        temp_folder_destroy(folder);
    }
    if (fault)
        diag_failure(diag, "cannot write the workbook: %s", fault);
    const bool is_written = folder && !fault;
    arena_destroy(scratch);
    return is_written;
}
