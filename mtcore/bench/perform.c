/* One run as a job, and its record. A PDDL planner is judged by its plan. Any other is judged by
 * how it ends and by the patterns that the benchmark gives for its output, and so has no validated
 * cost. */
#include "base/utf8.h"
#include "mtcore/bench/pattern.h"
#include "mtcore/bench/record.h"
#include "mtcore/planners/dialect.h"
#include "pddl/read.h"

#include <string.h>

enum { EXCERPT_BYTES = 240, FIGURE_BYTES = 100, MESSAGE_BYTES = 400 };

bool bench_job(Arena *arena, const Bench *bench, size_t run, Job *job, Diagnostics *diag)
{
    const RunPlace place = bench_run_place(bench, run);
    const BenchPlanner *planner = &bench->planners.items[place.planner];
    const BenchInstance *instance = bench_instance(&bench->tasks.items[place.task], planner);
    const Placeholder *parts = instance->parts.items;
    *job = (Job){planner->spec, .limits = bench->limits};
    if (!planner->spec) {
        job->command = command_line_fill(arena, &planner->words, parts, instance->parts.count);
        return true;
    }
    PlannerInput *input = &job->input;
    input->domain = source_read(arena, parts[0].value, NOWHERE, diag);
    input->problem = source_read(arena, parts[1].value, NOWHERE, diag);
    if (input->domain && input->problem)
        input->task = pddl_read(arena, input->domain, input->problem, diag);
    return input->task != NULL;
}

/* A planner may meet a limit of its own, such as the size of Java's heap, before it meets ours. */
static RunOutcome failure_by_output(Arena *arena, int code, const char *output)
{
    const char *quote;
    const RunOutcome said = dialect_explain(arena, &(Dialect){0}, code, output, &quote);
    const bool is_failure =
        said == RUN_OUT_OF_MEMORY || said == RUN_TIMED_OUT || said == RUN_UNSUPPORTED;
    return is_failure ? said : RUN_CRASHED;
}

static RunOutcome outcome_by_output(Arena *arena, const BenchPlanner *planner,
                                    const ProcessResult *process, const char *output)
{
    static const RunOutcome by_end[] = {
        [PROCESS_NOT_STARTED] = RUN_NOT_STARTED,
        [PROCESS_SIGNALLED] = RUN_CRASHED,
        [PROCESS_TIMED_OUT] = RUN_TIMED_OUT,
        [PROCESS_OUT_OF_MEMORY] = RUN_OUT_OF_MEMORY,
    };
    if (process->end != PROCESS_EXITED)
        return by_end[process->end];
    if (planner->unsolvable && pattern_capture(arena, planner->unsolvable, output))
        return RUN_UNSOLVABLE;
    if (planner->solved ? pattern_capture(arena, planner->solved, output) != NULL
                        : process->code == 0)
        return RUN_SOLVED;
    return process->code == 0 ? RUN_GAVE_UP : failure_by_output(arena, process->code, output);
}

static PlannerRun judged_by_output(Arena *arena, const BenchPlanner *planner, PlannerRun run,
                                   const char *output)
{
    run.outcome = outcome_by_output(arena, planner, &run.process, output);
    if (run.outcome == RUN_UNSOLVABLE)
        run.message = "says that there is no plan";
    else if (run.outcome == RUN_GAVE_UP)
        run.message = "did not say that it solved the task";
    else if (run.outcome == RUN_NOT_STARTED)
        run.message = string_format(arena, "%s: %s", process_describe_end(arena, &run.process),
                                    planner->words.items[0]);
    else if (run.outcome != RUN_SOLVED)
        run.message = process_describe_end(arena, &run.process);
    return run;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static const char *beginning_of(Arena *arena, const char *string, size_t most)
{
    if (!string || strlen(string) <= most)
        return string;
    while (most > 0 && continues_character(string[most]))
        most--;
    return string_format(arena, "%.*s...", (int)most, string);
}

/* From the start of a line, where that leaves something. */
static const char *end_of(Arena *arena, const char *string, size_t most)
{
    string = string_trim(arena, string);
    if (strlen(string) <= most)
        return string;
    const char *start = string + strlen(string) - most;
    while (continues_character(*start))
        start++;
    return string_format(arena, "...%s", strchr(start, '\n') ? strchr(start, '\n') : start);
}

RunRecord bench_record(Arena *arena, const Bench *bench, size_t run, const PlannerRun *result)
{
    const BenchPlanner *planner = &bench->planners.items[bench_run_place(bench, run).planner];
    const char *said = utf8_repaired(arena, process_text_string(arena, &result->process.output));
    const PlannerRun done =
        planner->spec ? *result : judged_by_output(arena, planner, *result, said);
    const RunRecord record = {
        .is_finished = done.outcome != RUN_NOT_STARTED,
        .outcome = done.outcome,
        .started = done.started,
        .wall_seconds = done.process.wall_seconds,
        .cpu_seconds = done.process.cpu_seconds,
        .peak_memory = done.process.peak_memory,
        .cost = planner->spec && done.outcome == RUN_SOLVED ? done.plan.cost : -1,
        .message =
            done.outcome == RUN_SOLVED ? NULL : beginning_of(arena, done.message, MESSAGE_BYTES),
        .output = end_of(arena, said, EXCERPT_BYTES),
        .figures = ARENA_ARRAY(arena, const char *, bench->figures.count),
    };
    for (size_t f = 0; f < bench->figures.count; f++)
        if (planner->patterns[f])
            record.figures[f] = beginning_of(
                arena, pattern_capture(arena, planner->patterns[f], said), FIGURE_BYTES);
    return record;
}
