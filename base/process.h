/* Child processes. None goes through a shell, each has a session and process group of its own, and
 * neither it nor its descendants outlive its end or ours, also when we are interrupted or killed.
 * Any thread may start one. Deadlines are on the clock of clock_seconds(). */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/channel.h"
#include "base/diag.h"

enum { PROCESS_DEFAULT_OUTPUT_LIMIT = 1 << 20 };

typedef enum {
    ERRORS_CAPTURED,    /* apart from the output */
    ERRORS_WITH_OUTPUT, /* in the order of writing */
    ERRORS_SHOWN,       /* on our own standard error */
} ErrorStream;

/* Only `words` is needed. */
typedef struct {
    StringVec words; /* the program is found on the PATH, or from our folder, not from `folder` */
    const char *folder;  /* to work in */
    size_t memory_limit; /* resident bytes of the whole tree, looked at while we wait for its end */
    size_t output_limit; /* bytes kept of each stream, and the longest line: see Inflow */
    ErrorStream errors;
} ProcessOptions;

typedef enum {
    PROCESS_NOT_STARTED,
    PROCESS_EXITED,
    PROCESS_SIGNALLED, /* by itself or by another, not by us */
    PROCESS_TIMED_OUT,
    PROCESS_OUT_OF_MEMORY,
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code;            /* for the first three ends: an errno value, the exit code, the signal */
    Text output, errors; /* any bytes; of the output, what was not read as lines */
    bool output_was_cut;
    double wall_seconds, cpu_seconds; /* this and the next: of the whole tree */
    size_t peak_memory;               /* resident bytes; 0 for a run too short to measure */
} ProcessResult;

/* Runs a program to its end or the deadline (INFINITY for none). `input` may be NULL. */
ProcessResult process_run(Arena *arena, const ProcessOptions *options, const char *input,
                          double deadline);

/* For a dialogue: start, use the channel, and always finish, before the arena is destroyed. If the
 * program cannot be started, the channel is closed and process_finish() tells why. */
typedef struct Process Process;

Process *process_start(Arena *arena, const ProcessOptions *options);
Channel *process_channel(Process *process);

/* Closes the program's input, waits for its end until the deadline, and ends what is left. */
ProcessResult process_finish(Process *process, double deadline);

/* Output as one string, whatever bytes it holds: each NUL becomes a question mark. */
const char *process_text_string(Arena *arena, const Text *text);

/* "exited with code 3", "was ended by signal 9 (Killed)", "could not be started: ..." */
const char *process_describe_end(Arena *arena, const ProcessResult *result);

#endif
