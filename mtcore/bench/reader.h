/* What the files that read a benchmark share. */
#ifndef MTCORE_BENCH_READER_H
#define MTCORE_BENCH_READER_H

#include "base/intern.h"
#include "mtcore/bench/bench.h"

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    Bench *bench;
    const char *folder; /* where relative paths start */
    const char *self;
    Interner problem_names;
} BenchReader;

/* The document that the same benchmark would be in YAML. */
Doc *bench_document_from_xml(Arena *arena, const Source *source, Diagnostics *diag);

void bench_read_planner(BenchReader *reader, const Doc *doc);
void bench_read_problem(BenchReader *reader, const Doc *doc);

/* Adds a problem for each folder of PDDL files at or below `folder`. */
void bench_read_suite(BenchReader *reader, const char *folder, Position at);

/* False after reporting a name that is taken. */
bool bench_add_problem(BenchReader *reader, BenchProblem problem, Position at);

/* False after reporting to `diag` that the task does not read, and so no plan could be checked. */
bool bench_pddl_instance(Arena *arena, const char *domain, const char *problem, Position at,
                         BenchInstance *instance, Diagnostics *diag);

/* A name that must be there and not be empty; NULL after reporting. */
const char *bench_read_name(BenchReader *reader, const Doc *doc, const char *what);

uint64_t fingerprint_add(uint64_t fingerprint, const char *text);

#endif
