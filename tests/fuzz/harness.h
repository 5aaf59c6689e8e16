/* What libFuzzer and the replay of kept cases share.
 *
 * An input is a small archive. A line of a form feed and a name starts a new file, and what comes
 * before the first such line is the file "main". The files are written to a scratch folder, so that
 * they are read and decoded as a user's are. A target fails by crashing,
 * or through fuzz_demand(). */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "base/budget.h"
#include "base/diag.h"
#include "pddl/task.h"

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    Budget *budget;
    const char *folder;
} Fuzzing;

typedef struct {
    const char *name; /* also of its folders of seeds and cases */
    void (*run)(Fuzzing *fuzzing);
} FuzzTarget;

/* Ends with a zeroed one. */
extern const FuzzTarget fuzz_targets[];

void fuzz_pddl(Fuzzing *fuzzing);
void fuzz_model(Fuzzing *fuzzing);
void fuzz_openapi(Fuzzing *fuzzing);
void fuzz_pict(Fuzzing *fuzzing);
void fuzz_config(Fuzzing *fuzzing);
void fuzz_replies(Fuzzing *fuzzing);
void fuzz_trace(Fuzzing *fuzzing);
void fuzz_options(Fuzzing *fuzzing);
void fuzz_slurm(Fuzzing *fuzzing);
void fuzz_stored(Fuzzing *fuzzing);

void fuzz_run(const FuzzTarget *target, const char *bytes, size_t size);

/* A file of the input; NULL if it has none of that name. */
const char *fuzz_path(Fuzzing *fuzzing, const char *name);
const Source *fuzz_source(Fuzzing *fuzzing, const char *name);

/* One that (go a c) solves. */
const PddlTask *fuzz_task(Fuzzing *fuzzing);

/* Unless the promise holds, prints it with the messages so far, and aborts. */
void fuzz_demand(Fuzzing *fuzzing, bool holds, const char *promise);

/* No input ever starts a program. Instead, each child seems to print this file and exit so. */
void fuzz_mock_children(const char *path, int exit_code);

/* Nor is a request ever sent. Each gets the next line of the text: "STATUS|HEADER|BODY". */
void fuzz_mock_server(const char *responses);

#endif
