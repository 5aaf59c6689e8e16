/* A benchmark as its file defines it: planners, and problems in several sizes. A size (a task) has
 * an instance for each problem type, and a planner is given the instance of its own type. */
#ifndef MTCORE_BENCH_BENCH_H
#define MTCORE_BENCH_BENCH_H

#include "base/command_line.h"
#include "base/doc.h"
#include "mtcore/planners/runner.h"

#define BENCH_TYPE_PDDL "pddl"

enum { BENCH_MAX_RUNS = 1000000, BENCH_MAX_FIGURES = 100 };

typedef struct {
    const char *name;
    const char *type;
    bool is_optimal;
    const PlannerSpec *spec;                 /* of a PDDL planner */
    StringVec words;                         /* of any other, with the placeholders still in them */
    const char *solved, *unsolvable;         /* for any other: patterns of its output, or NULL */
    const char *patterns[BENCH_MAX_FIGURES]; /* for each figure of the benchmark, or NULL */
    uint64_t fingerprint;
} BenchPlanner;

typedef struct {
    const char *type;
    VEC(Placeholder) parts; /* absolute paths, or text; for PDDL the domain and the problem */
    uint64_t fingerprint;   /* of the parts, files by their contents */
} BenchInstance;

typedef struct {
    Index problem;
    const char *size;
    VEC(BenchInstance) instances;
} BenchTask;

typedef struct {
    const char *name, *description;
} BenchProblem;

typedef struct {
    const char *name;
    const char *results; /* the folder */
    size_t repetitions;
    size_t jobs; /* 0 if the file does not say */
    RunLimits limits;
    StringVec figures;
    VEC(BenchPlanner) planners;
    VEC(BenchProblem) problems;
    VEC(BenchTask) tasks; /* those of one problem stand together */
} Bench;

/* Reads YAML or XML. `self` is the path of this program, as which our own planners run, so that
 * they are measured and limited like the others. NULL after reporting what is wrong. */
Bench *bench_read(Arena *arena, const char *path, const char *self, Diagnostics *diag);

/* NULL if the task has none of the planner's type. */
const BenchInstance *bench_instance(const BenchTask *task, const BenchPlanner *planner);

#endif
