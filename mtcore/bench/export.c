/* The formats that are plain text: tables for the terminal, CSV and JSON. */
#include "mtcore/bench/export.h"

#include "base/doc_json.h"
#include "base/files.h"
#include "base/output.h"
#include "base/utf8.h"

#include <string.h>

enum { MOST_TASK_ROWS_SHOWN = 60, COLUMN_GAP = 2 };

const char *without_controls(Arena *arena, const char *text, bool keep_lines)
{
    Text out = text_new(arena);
    while (*text) {
        const uint32_t code = utf8_next(&text);
        const bool is_control =
            code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0xFFFE || code == 0xFFFF;
        const bool stays = !is_control || (keep_lines && (code == '\n' || code == '\t'));
        utf8_add(&out, stays ? code : UTF8_REPLACEMENT);
    }
    return text_string(&out);
}

static void write_padded(Text *out, const char *text, const ColumnSurvey *column)
{
    const size_t padding = column->width - utf8_length(text);
    text_repeat(out, ' ', column->has_numbers ? padding : 0);
    text_add(out, text);
    text_repeat(out, ' ', COLUMN_GAP + (column->has_numbers ? 0 : padding));
}

static void write_table(Text *out, const BenchResults *results, SheetKind kind)
{
    Arena *scratch = arena_new(out->arena);
    const Sheet sheet = sheet_new(scratch, results, kind);
    const ColumnSurvey *columns = sheet_survey(scratch, &sheet);
    for (size_t line = 0; line <= sheet.subjects.count && sheet.subjects.count > 0; line++) {
        const Doc *row = line > 0 ? sheet_row(scratch, &sheet, line - 1) : NULL;
        for (size_t c = 0; c < sheet.columns.count; c++) {
            const char *text =
                row ? cell_text(scratch, doc_item(row, c)) : sheet_heading(scratch, &sheet, c);
            if (columns[c].is_telling)
                write_padded(out, without_controls(scratch, text, false), &columns[c]);
        }
        while (out->length > 0 && out->bytes[out->length - 1] == ' ')
            text_truncate(out, out->length - 1);
        text_add(out, line == sheet.subjects.count ? "\n\n" : "\n");
    }
    arena_destroy(scratch);
}

void bench_write_tables(Text *out, const BenchResults *results)
{
    const Bench *bench = results->bench;
    const bool is_small = bench->tasks.count * bench->planners.count <= MOST_TASK_ROWS_SHOWN;
    write_table(out, results, is_small ? SHEET_TASKS : SHEET_COVERAGE);
    write_table(out, results, SHEET_SUMMARY);
    for (size_t i = 0; i < results->flags.count; i++) {
        const Flag *flag = &results->flags.items[i];
        const char *line = string_format(out->arena, "on %s, %s %s",
                                         results_task_name(out->arena, results, flag->task),
                                         bench->planners.items[flag->planner].name, flag->message);
        text_format(out, "flagged: %s\n", without_controls(out->arena, line, false));
    }
}

/* A spreadsheet would take text that starts with one of these signs for a formula. */
static void write_csv_text(Text *out, Arena *scratch, const char *text)
{
    text = without_controls(scratch, text, true);
    const char first = text[strspn(text, " \t\n")];
    const bool is_quoted = strpbrk(text, "\",;\t\n");
    text_add(out, is_quoted ? "\"" : "");
    text_add(out, first && strchr("=+-@", first) ? "'" : "");
    for (; *text; text++)
        text_repeat(out, *text, *text == '"' ? 2 : 1);
    text_add(out, is_quoted ? "\"" : "");
}

void bench_write_csv(Text *out, const BenchResults *results)
{
    const Sheet sheet = sheet_new(out->arena, results, SHEET_RUNS);
    Arena *scratch = arena_new(out->arena);
    for (size_t line = 0; line <= sheet.subjects.count; line++) {
        const Doc *row = line > 0 ? sheet_row(scratch, &sheet, line - 1) : NULL;
        for (size_t c = 0; c < sheet.columns.count; c++) {
            const Doc *cell = row ? doc_item(row, c) : doc_string(scratch, sheet.columns.items[c]);
            if (cell->kind == DOC_STRING)
                write_csv_text(out, scratch, cell->string);
            else if (cell->kind == DOC_REAL)
                text_format(out, "%.15g", cell->real);
            else
                text_add(out, cell_text(scratch, cell));
            text_add(out, c + 1 < sheet.columns.count ? "," : "\r\n");
        }
        arena_clear(scratch);
    }
    arena_destroy(scratch);
}

/* What the user named goes into a map of its own, where it cannot collide with our keys. */
static const Doc *row_as_map(Arena *arena, const Sheet *sheet, size_t index)
{
    const Doc *row = sheet_row(arena, sheet, index);
    Doc *map = doc_map(arena);
    Doc *named = doc_map(arena);
    for (size_t c = 0; c < sheet->columns.count; c++)
        doc_put(sheet_column_is_named(sheet, c) ? named : map, sheet->columns.items[c],
                doc_item(row, c));
    if (sheet->kind != SHEET_SUMMARY && sheet->kind != SHEET_FLAGS)
        doc_put(map, sheet->kind == SHEET_COVERAGE ? "solved" : "figures", named);
    return map;
}

void bench_write_json(Text *out, const BenchResults *results, const Doc *head)
{
    Arena *scratch = arena_new(out->arena);
    text_add(out, "{");
    for (size_t i = 0; i < doc_count(head); i++) {
        text_format(out, "\n  \"%s\": ", head->entries.items[i].key);
        doc_to_json(out, doc_item(head, i), JSON_ONE_LINE);
        text_add(out, ",");
    }
    for (SheetKind kind = 0; kind < SHEET_KIND_COUNT; kind++) {
        const Sheet sheet = sheet_new(out->arena, results, kind);
        text_format(out, "\n  \"%s\": [", sheet.key);
        for (size_t r = 0; r < sheet.subjects.count; r++) {
            text_format(out, "\n    %s%s", doc_json_string(scratch, row_as_map(scratch, &sheet, r)),
                        r + 1 < sheet.subjects.count ? "," : "\n  ");
            arena_clear(scratch);
        }
        text_add(out, kind + 1 < SHEET_KIND_COUNT ? "]," : "]\n}\n");
    }
    arena_destroy(scratch);
}

bool bench_export(Arena *arena, const BenchResults *results, const Doc *head, Diagnostics *diag)
{
    static const char *const names[] = {"runs.csv", "results.json", "results.html", "results.xlsx"};
    Arena *scratch = arena_new(arena);
    OutputFile files[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        files[i] =
            (OutputFile){path_join(scratch, results->bench->results, names[i]), text_new(scratch)};
    bench_write_csv(&files[0].contents, results);
    bench_write_json(&files[1].contents, results, head);
    bench_write_page(&files[2].contents, results);
    const bool is_written = bench_write_workbook(&files[3].contents, results, diag) &&
                            output_write(scratch, files, COUNT_OF(files), diag);
    arena_destroy(scratch);
    return is_written;
}
