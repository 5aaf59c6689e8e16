/* The results in each format. Whatever a planner printed stays text in all of them: it never
 * becomes a formula, markup or a terminal's control sequence. */
#ifndef MTCORE_BENCH_EXPORT_H
#define MTCORE_BENCH_EXPORT_H

#include "mtcore/bench/sheet.h"

void bench_write_tables(Text *out, const BenchResults *results);
void bench_write_csv(Text *out, const BenchResults *results);

/* `head` is a map with what goes before the sheets. */
void bench_write_json(Text *out, const BenchResults *results, const Doc *head);

void bench_write_page(Text *out, const BenchResults *results);
bool bench_write_workbook(Text *out, const BenchResults *results, Diagnostics *diag);

/* Writes runs.csv, results.json, results.xlsx and results.html to the folder of results. */
bool bench_export(Arena *arena, const BenchResults *results, const Doc *head, Diagnostics *diag);

/* The text with a replacement for each control character, line ends too unless they may stay. */
const char *without_controls(Arena *arena, const char *text, bool keep_lines);

#endif
