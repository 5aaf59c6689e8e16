#include "testgen/conform/trace/replay.h"

#include "base/tunables.h"
#include "testgen/conform/trace/stream.h"

#include <math.h>

enum { LINES_BETWEEN_COLLECTIONS = 16, UNKNOWN_KEYS_NOTED = 100, WORK_PER_LINE = 200 };

typedef struct {
    Arena *arena;
    Arena *line_arena; /* of one line, or of all lines of a history */
    Checker *checker;
    LineStream stream;
    ReplayResult *result;
    bool is_lost; /* until the next reset */
    TraceLines history;
    TraceLines waiting; /* a wait, and the lines of the outputs that came during it */
    bool tells_time;    /* some line since the reset has */
} Replay;

static void note_unknown(Replay *replay, size_t line, const char *reason)
{
    ReplayResult *result = replay->result;
    replay->is_lost = true;
    if (result->verdict != TRACE_CONFORMS)
        return;
    result->verdict = TRACE_UNKNOWN;
    result->line = line;
    result->reason = string_copy(replay->arena, reason);
}

static void note_verdict(Replay *replay, TraceVerdict verdict, const TraceLine *line)
{
    const Checker *checker = replay->checker;
    ReplayResult *result = replay->result;
    if (verdict == TRACE_UNKNOWN)
        note_unknown(replay, checker->doubt_line, text_string(&checker->doubt));
    if (verdict != TRACE_VIOLATES)
        return;
    line = model_is_open(checker->model) && !line->is_concurrent ? checker->culprit : line;
    result->verdict = verdict;
    result->line = line->number;
    result->reason = trace_line_words(replay->arena, checker->declared, line);
    result->differences = checker->differences;
}

static void finish_history(Replay *replay)
{
    if (replay->history.count == 0)
        return;
    const Budget *budget = replay->checker->budget;
    const uint64_t work = budget->work_limit == WORK_UNLIMITED && isinf(budget->deadline)
                              ? WORK_HISTORY + WORK_HISTORY_PER_CALL * replay->history.count
                              : WORK_UNLIMITED;
    Breach *breach = ARENA_NEW(replay->line_arena, Breach);
    const TraceVerdict verdict =
        history_check(replay->line_arena, replay->checker, &replay->history, work, breach);
    note_verdict(replay, verdict, &breach->culprit);
    replay->result->breach = verdict == TRACE_VIOLATES ? breach : NULL;
    replay->history = (TraceLines){0};
}

static void finish_wait(Replay *replay)
{
    TraceLines *lines = &replay->waiting;
    if (lines->count == 0)
        return;
    TraceLine *wait = &lines->items[0];
    if (lines->count > 1) {
        wait->outputs = wait + 1;
        wait->output_count = lines->count - 1;
    }
    note_verdict(replay, checker_advance(replay->checker, wait), wait);
    *lines = (TraceLines){0};
}

static bool came_during_wait(const Replay *replay, const TraceLine *line)
{
    const Checker *checker = replay->checker;
    const TraceLine *wait = replay->waiting.items;
    return replay->waiting.count > 0 && wait->output_count == 0 &&
           trace_line_is_output(checker->model, line) &&
           line->at <= checker_time_after(checker, wait);
}

/* Without times, all happens in one instant, and an output that takes time proves nothing. */
static void advance(Replay *replay, const TraceLine *line)
{
    Checker *checker = replay->checker;
    if (!replay->tells_time && trace_line_is_output(checker->model, line) &&
        checker_has_deadlines(checker))
        checker_note_doubt(checker, line->number,
                           "it does not say when it came: give it \"at\", or a wait");
    note_verdict(replay, checker_advance(checker, line), line);
}

static void begin_trace(Replay *replay, const TraceLine *reset)
{
    finish_history(replay);
    finish_wait(replay);
    replay->tells_time = false;
    if (replay->result->verdict == TRACE_VIOLATES)
        return;
    replay->is_lost = false;
    replay->result->traces++;
    note_verdict(replay, checker_advance(replay->checker, reset), reset);
}

static void note_unknown_keys(Replay *replay, const TraceLine *line)
{
    Omissions *omissions = &replay->checker->omissions;
    size_t at = 0;
    for (const char *key = trace_line_next_unknown_key(line, &at);
         key && omissions->unknown.keys.count < UNKNOWN_KEYS_NOTED;
         key = trace_line_next_unknown_key(line, &at))
        intern_string(
            omissions->arena, &omissions->unknown,
            string_format(replay->line_arena, "a line's key %s",
                          json_in_brief(replay->line_arena, doc_string(replay->line_arena, key))));
}

static void take_call(Replay *replay, const TraceLine *line)
{
    if (replay->result->traces == 0)
        begin_trace(replay, &(TraceLine){line->number, .operation = NO_INDEX});
    replay->result->steps += !line->is_observation;
    if (!came_during_wait(replay, line))
        finish_wait(replay);
    if (replay->is_lost || replay->result->verdict == TRACE_VIOLATES)
        return;
    const bool is_wait = !line->is_observation && line->operation == replay->checker->model->wait;
    replay->tells_time |= is_wait || line->at != TIME_UNSAID || line->now != TIME_UNSAID;
    if (is_wait || replay->waiting.count > 0)
        VEC_PUSH(replay->line_arena, &replay->waiting, *line);
    else if (line->is_concurrent)
        VEC_PUSH(replay->line_arena, &replay->history, *line);
    else
        advance(replay, line);
}

static bool take_line(Replay *replay, const char *text)
{
    const LineStream *stream = &replay->stream;
    if (replay->history.count + replay->waiting.count == 0) {
        arena_clear(replay->line_arena);
        if (stream->number % LINES_BETWEEN_COLLECTIONS == 0)
            checker_collect_garbage(replay->checker);
    }
    TraceLine line;
    if (!trace_line_read(replay->line_arena, replay->checker->model, stream->path, stream->number,
                         text, &line, stream->diag))
        return false;
    note_unknown_keys(replay, &line);
    if (trace_line_is_reset(&line)) {
        begin_trace(replay, &line);
    } else if (line.is_concurrent || replay->history.count == 0) {
        take_call(replay, &line);
    } else {
        diag_error(stream->diag, trace_position(replay->arena, stream->path, line.number, text),
                   "a call that follows concurrent ones needs a \"start\" and an \"end\" too");
        return false;
    }
    return true;
}

static void take_lines(Replay *replay)
{
    Budget *budget = replay->checker->budget;
    while (replay->result->verdict != TRACE_VIOLATES) {
        const char *text = stream_next(&replay->stream);
        if (!text)
            break;
        if (!budget_spend(budget, WORK_PER_LINE)) {
            note_unknown(
                replay, replay->stream.number,
                string_format(replay->arena, "%s was reached", limit_name(budget->reached)));
            return;
        }
        if (!take_line(replay, text))
            return;
    }
    if (replay->stream.diag->error_count > 0)
        return;
    finish_history(replay);
    finish_wait(replay);
}

static void list_targets(Arena *arena, const Checker *checker, ReplayResult *result)
{
    for (size_t i = 0; i < checker->targets.list.count; i++) {
        const Target *target = &checker->targets.list.items[i];
        if (target->is_declared)
            VEC_PUSH(arena, checker->is_covered[i] ? &result->covered : &result->not_covered,
                     target->name);
    }
}

bool replay_file(Arena *arena, const Model *model, const char *path, int64_t slack, Budget *budget,
                 ReplayResult *result, Diagnostics *diag)
{
    *result = (ReplayResult){0};
    Replay replay = {arena, arena_new(arena), checker_new(arena, model, budget), .result = result};
    replay.checker->allowed_slack = slack;
    if (!stream_open(&replay.stream, arena, path, diag))
        return false;
    take_lines(&replay);
    stream_close(&replay.stream);
    list_targets(arena, replay.checker, result);
    result->omissions = replay.checker->omissions;
    return diag->error_count == 0;
}
