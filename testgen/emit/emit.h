/* Emitters: a suite as files for a test framework or for people. */
#ifndef TESTGEN_EMIT_EMIT_H
#define TESTGEN_EMIT_EMIT_H

#include "base/output.h"
#include "testgen/suite/summary.h"

/* The formats, as --emit offers them. */
#define EMIT_FORMATS "c|pytest|junit|markdown|json"

/* `format` is one of those. */
OutputFiles emit_suites(Arena *arena, const char *format, const Suites *suites, const char *folder);

#endif
