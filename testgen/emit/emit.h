/* Emitters: a suite as files for a test framework or for people. */
#ifndef TESTGEN_EMIT_EMIT_H
#define TESTGEN_EMIT_EMIT_H

#include "base/output.h"
#include "testgen/suite/summary.h"

/* The formats, as --emit offers them. */
#define EMIT_FORMATS "c|pytest|junit|js|markdown|json"

/* As --framework offers them. Each goes with one format, whose first is its default. */
#define EMIT_FRAMEWORKS "cmocka|gtest|none|node|vitest|jest"

typedef struct {
    const char *format;
    const char *framework; /* NULL for the format's default */
    const char *folder;
} EmitOptions;

/* The format that a framework goes with. */
const char *emit_format_of(const char *framework);

OutputFiles emit_suites(Arena *arena, const Suites *suites, const EmitOptions *options);

#endif
