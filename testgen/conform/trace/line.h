/* One line of a recorded trace, checked against the model's signatures. It holds no values of the
 * model, only JSON, and so outlives a model that is built anew. docs/traces.md has the format. */
#ifndef TESTGEN_CONFORM_TRACE_LINE_H
#define TESTGEN_CONFORM_TRACE_LINE_H

#include "base/diag.h"
#include "testgen/suite/script.h"

/* Clocks count nanoseconds, which a double would round. An arena aligns to eight bytes. */
typedef long double Moment __attribute__((aligned(8)));

#define TIME_UNSAID INT64_C(-1)

typedef struct TraceLine {
    size_t number;
    const Doc *doc;
    Index operation; /* NO_INDEX for a reset or an observation */
    bool is_observation;
    const Doc *args, *inputs;

    /* What was seen. Each is NULL if it was not recorded. */
    const Doc *refused, *code, *result, *actions, *state;

    /* If the model has time. `at` is when it happened, and `now` when its reply was made. */
    int64_t at, now;
    const struct TraceLine *outputs; /* those of its reply */
    size_t output_count;
    const Doc *later_state; /* what was observed next, if that is known: a clue, not compared */

    /* Where a test has one way, the model need not be asked: this is its step, and the state after.
     * Only such a line is bound to one model. */
    const ScriptStep *expected;

    bool is_concurrent;
    const Doc *client;
    Moment start, end; /* without an answer, the end is INFINITY and nothing was seen */
} TraceLine;

typedef VEC(TraceLine) TraceLines;

/* False after reporting what is wrong with the text, at that line of that file. */
bool trace_line_read(Arena *arena, const Model *model, const char *path, size_t number,
                     const char *text, TraceLine *line, Diagnostics *diag);

/* The same for a line that is JSON already. */
bool trace_line_from_doc(Arena *arena, const Model *model, size_t number, const Doc *doc,
                         TraceLine *line, Diagnostics *diag);

/* Adds a live system's reply to the line, which has its request. What a reply leaves out is not
 * unrecorded but absent: NOT_IN_REPLY, a null. */
extern const Doc NOT_IN_REPLY;
bool trace_line_add_reply(Arena *arena, const Model *model, const Doc *reply, TraceLine *line,
                          Diagnostics *diag);

/* The place of a line, for a message that shows it. */
Position trace_position(Arena *arena, const char *path, size_t number, const char *text);

/* The first key from `*at` on that means nothing to a checker, or NULL. */
const char *trace_line_next_unknown_key(const TraceLine *line, size_t *at);

bool trace_line_has_answer(const TraceLine *line);

static inline bool trace_line_is_reset(const TraceLine *line)
{
    return line->operation == NO_INDEX && !line->is_observation;
}

static inline bool trace_line_is_output(const Model *model, const TraceLine *line)
{
    return line->operation != NO_INDEX && model->operations.items[line->operation].by == BY_SYSTEM;
}

/* Equal for lines that make the same call and saw the same. */
const char *trace_line_signature(Arena *arena, const TraceLine *line);

/* cas(1, 2) returns true */
const char *trace_line_words(Arena *arena, const Model *model, const TraceLine *line);

/* JSON on one line, cut short if it is long. */
const char *json_in_brief(Arena *arena, const Doc *doc);

/* Whether the argument is the system's name for an object. */
static inline bool param_takes_name(const Local *param)
{
    return param->type->kind == TYPE_OBJECT || param->type->kind == TYPE_STALE;
}

#endif
