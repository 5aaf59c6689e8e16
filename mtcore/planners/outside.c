/* An outside planner runs in a fresh folder that holds only its two inputs, so any plan found there
 * afterwards is its answer to this task. Without a plan file, its output is searched for steps. */
#include "base/command_line.h"
#include "base/files.h"
#include "base/utf8.h"
#include "mtcore/planners/spec.h"

#include <math.h>
#include <string.h>

enum { PLAN_MAX_MEGABYTES = 64, SECONDS_OF_NO_LIMIT = 1000000 };

typedef struct {
    Arena *arena, *scratch;
    const PlannerSpec *planner;
    const PddlTask *task;
    const char *folder;
    const char *output;
    bool claims_empty_plan;
    PlannerRun run;
} Outside;

static void conclude(Outside *outside, RunOutcome outcome, const char *what, const char *detail)
{
    outside->run.outcome = outcome;
    outside->run.message =
        string_format(outside->arena, "%s%s%s", what, *detail ? ": " : "", detail);
}

/* Anytime planners number their plans: "sas_plan.2", "plan_2.SOL". */
static bool is_plan_name(const char *name, const char *stem)
{
    if (!string_starts_with(name, stem))
        return false;
    const char *rest = name + strlen(stem);
    rest += strspn(rest, "._0123456789");
    return !*rest || string_equal(rest, "SOL");
}

/* Of several, the one with the highest number. */
static const char *find_plan_file(const Outside *outside)
{
    static const char *const stems[] = {"plan", "sas_plan", "problem.pddl.soln"};
    StringVec names = {0};
    folder_list(outside->scratch, outside->folder, &names);
    const char *best = "";
    for (size_t s = 0; s < COUNT_OF(stems) && !*best; s++)
        for (size_t i = 0; i < names.count; i++)
            if (is_plan_name(names.items[i], stems[s]) && strlen(names.items[i]) >= strlen(best))
                best = names.items[i];
    return *best ? path_join(outside->scratch, outside->folder, best) : NULL;
}

/* A step as "(name ...)" or "12: name ...", where the name is an action's. */
static bool is_step(const PddlTask *task, const char *line)
{
    const char *at = string_starts_with(line, "step") ? line + strlen("step") : line;
    at += strspn(at, " \t0123456789.");
    if (*at != ':' && *line != '(')
        return false;
    at += strspn(at, ":( \t");
    const size_t length = strcspn(at, " \t)");
    for (size_t i = 0; i < task->actions.count; i++)
        if (strlen(task->actions.items[i].name) == length &&
            string_starts_with(at, task->actions.items[i].name))
            return true;
    return false;
}

/* NULL if the output has no plan. */
static const char *plan_in_output(Outside *outside)
{
    const char *output = string_lower(outside->scratch, outside->output);
    const StringVec lines = string_split(outside->scratch, output, '\n');
    Text plan = text_new(outside->arena);
    for (size_t i = 0; i < lines.count; i++)
        if (is_step(outside->task, lines.items[i]) || string_starts_with(lines.items[i], "; cost"))
            text_format(&plan, "%s\n", lines.items[i]);
    outside->claims_empty_plan = plan.length == 0 && (strstr(output, "the empty plan solves it") ||
                                                      strstr(output, "found legal plan"));
    return plan.length > 0 || outside->claims_empty_plan ? text_string(&plan) : NULL;
}

static void judge_plan(Outside *outside)
{
    const char *path = find_plan_file(outside);
    Text text = text_new(outside->scratch);
    const int error = path ? file_read(path, (size_t)PLAN_MAX_MEGABYTES << 20, &text) : 0;
    if (error != 0) {
        conclude(outside, RUN_INVALID_PLAN, "left a plan that cannot be read", strerror(error));
        return;
    }
    const char *plan = path ? process_text_string(outside->arena, &text) : plan_in_output(outside);
    if (plan)
        run_judge_plan_text(outside->arena, outside->task, plan, &outside->run);
}

static bool plan_has_steps(const Outside *outside)
{
    const char *text = outside->run.plan_text;
    return text && strpbrk(text, "(:");
}

/* What is left of a plan counts against a planner only if it did not own up to a failure. */
static void judge_exit(Outside *outside)
{
    static const char *const phrases[] = {
        [RUN_UNSOLVABLE] = "says that there is no plan",
        [RUN_GAVE_UP] = "gave no plan",
        [RUN_TIMED_OUT] = "ran out of time",
        [RUN_OUT_OF_MEMORY] = "ran out of memory",
        [RUN_UNSUPPORTED] = "does not support the task's PDDL",
        [RUN_NOT_STARTED] = "could not be started",
    };
    const int code = outside->run.process.code;
    outside->run.outcome = RUN_GAVE_UP;
    judge_plan(outside);
    const bool is_invalid = outside->run.outcome == RUN_INVALID_PLAN;
    const char *plan_text = is_invalid && outside->run.plan_text ? outside->run.plan_text : "";
    const bool says_none = strstr(string_lower(outside->scratch, plan_text), "no solution");
    if (outside->run.outcome == RUN_SOLVED || outside->claims_empty_plan ||
        (is_invalid && code == 0 && plan_has_steps(outside) && !says_none))
        return;
    const char *quote;
    const RunOutcome outcome = dialect_explain(
        outside->scratch, outside->planner->dialect, code,
        string_format(outside->scratch, "%s\n%s", outside->output, plan_text), &quote);
    if (outcome == RUN_UNSOLVABLE &&
        dialect_lacks_proof(outside->scratch, outside->planner->dialect, &outside->planner->words,
                            code))
        conclude(outside, RUN_GAVE_UP, "found no plan, by a search that may miss one", quote);
    else if (outcome == RUN_CRASHED)
        conclude(outside, outcome,
                 string_format(outside->scratch, "failed with exit code %d", code), quote);
    else if (outcome != RUN_GAVE_UP || !is_invalid)
        conclude(outside, outcome, phrases[outcome], quote);
}

static void judge(Outside *outside)
{
    const ProcessResult *process = &outside->run.process;
    const char *end = process_describe_end(outside->scratch, process);
    switch (process->end) {
    case PROCESS_EXITED: judge_exit(outside); break;
    case PROCESS_SIGNALLED: conclude(outside, RUN_CRASHED, end, ""); break;
    case PROCESS_TIMED_OUT: conclude(outside, RUN_TIMED_OUT, end, ""); break;
    case PROCESS_OUT_OF_MEMORY: conclude(outside, RUN_OUT_OF_MEMORY, end, ""); break;
    case PROCESS_NOT_STARTED:
        conclude(outside, RUN_NOT_STARTED, end, outside->planner->words.items[0]);
        break;
    }
    const bool is_preset = !outside->planner->portable_name;
    if (outside->run.outcome == RUN_NOT_STARTED && is_preset)
        outside->run.message =
            string_format(outside->arena, "%s (set %s to its path)", outside->run.message,
                          outside->planner->dialect->variable);
}

static bool needs_remedy(const Outside *outside)
{
    const char *symptom = outside->planner->dialect->symptom;
    return symptom && outside->run.outcome == RUN_CRASHED &&
           strstr(string_lower(outside->scratch, outside->output), symptom);
}

static void run_command(Outside *outside, const ProcessOptions *options, double deadline)
{
    outside->run.process = process_run(outside->arena, options, NULL, deadline);
    outside->output = process_text_string(outside->scratch, &outside->run.process.output);
    outside->run.message = NULL;
    judge(outside);
}

static void run_with_remedy(Outside *outside, ProcessOptions *options, double deadline)
{
    const char *remedy = outside->planner->dialect->remedy;
    run_command(outside, options, deadline);
    if (!needs_remedy(outside))
        return;
    if (outside->planner->is_bare_preset) {
        const StringVec more = string_split(outside->scratch, remedy, ' ');
        VEC_APPEND(outside->scratch, &options->words, &more);
        run_command(outside, options, deadline);
    } else {
        conclude(outside, RUN_UNSUPPORTED, "does not support the task with these arguments",
                 string_format(outside->scratch, "try %s", remedy));
    }
}

/* Whole seconds. A planner may round down what it has left, and should not stop before we would. */
static const char *seconds_told(Arena *arena, RunLimits limits)
{
    return string_format(arena, "%.0f",
                         limits.seconds > 0 ? ceil(limits.seconds) + 1 : SECONDS_OF_NO_LIMIT);
}

static void run_in_folder(Outside *outside, const PlannerInput *input, RunLimits limits)
{
    Arena *scratch = outside->scratch;
    const Placeholder files[] = {
        {"domain", path_join(scratch, outside->folder, "domain.pddl")},
        {"problem", path_join(scratch, outside->folder, "problem.pddl")},
        {"plan", path_join(scratch, outside->folder, "plan")},
        {"seconds", seconds_told(scratch, limits)},
    };
    Text texts[] = {text_new(scratch), text_new(scratch)};
    planner_input_texts(input, &texts[0], &texts[1]);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const int error = file_write(files[i].value, texts[i].bytes, texts[i].length);
        if (error != 0) {
            conclude(outside, RUN_NOT_STARTED, "could not be given its input", strerror(error));
            return;
        }
    }
    ProcessOptions options = {
        command_line_fill(scratch, &outside->planner->words, files, COUNT_OF(files)),
        outside->folder, limits.memory, PLANNER_OUTPUT_LIMIT, ERRORS_WITH_OUTPUT};
    run_with_remedy(outside, &options, run_limits_deadline(limits));
}

PlannerRun outside_run(Arena *arena, const PlannerSpec *planner, const PlannerInput *input,
                       RunLimits limits)
{
    Outside outside = {arena, arena_new(arena), planner, input->task, .run.claimed_cost = -1};
    Diagnostics diag = diag_new(outside.scratch);
    TempFolder *folder = temp_folder_new(outside.scratch, &diag);
    if (folder) {
        outside.folder = folder->path;
        run_in_folder(&outside, input, limits);
        temp_folder_destroy(folder);
    } else {
        conclude(&outside, RUN_NOT_STARTED, "could not be started", diag.list.items[0].message);
    }
    if (outside.run.message) /* it may quote the planner */
        outside.run.message = utf8_without_controls(arena, outside.run.message);
    arena_destroy(outside.scratch);
    return outside.run;
}
