/* Both kinds of file are one JSON object with a format number. A job holds its PDDL as text, so a
 * node needs nothing but the folder, this program and the planner. */
#include "mtcore/queue/job_file.h"

#include "base/doc_json.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/output.h"
#include "pddl/read.h"

#include <inttypes.h>
#include <time.h>

enum { JOB_FORMAT = 1 };

static const char *path_of(Arena *arena, const char *folder, const char *key, const char *ending)
{
    return path_join(arena, folder, string_format(arena, "%s.%s", key, ending));
}

static Doc *new_file(Arena *arena)
{
    Doc *file = doc_map(arena);
    doc_put_integer(file, "format", JOB_FORMAT);
    return file;
}

static double real_at(const Doc *map, const char *key)
{
    const Doc *value = doc_get(map, key);
    return value && value->kind == DOC_REAL ? value->real : (double)doc_get_integer(map, key);
}

static const char *string_at(const Doc *map, const char *key)
{
    const char *string = doc_get_string(map, key);
    return string ? string : "";
}

static const Doc *read_file(Arena *arena, const char *path, Diagnostics *diag)
{
    const Source *source = source_read_own(arena, path, NOWHERE, diag);
    const Doc *file = source ? doc_from_json(arena, source, diag) : NULL;
    if (!file || doc_get_integer(file, "format") == JOB_FORMAT)
        return file;
    diag_error(diag, (Position){source}, "this is not of format %d", JOB_FORMAT);
    diag_hint(diag, "every node must run the same version of prestate");
    return NULL;
}

const char *job_file_put(Arena *arena, const char *folder, size_t number, const Job *job,
                         Diagnostics *diag)
{
    Doc *file = new_file(arena);
    doc_put_count(file, "number", number);
    doc_put_real(file, "seconds", job->limits.seconds);
    doc_put_count(file, "memory", job->limits.memory);
    doc_put_count(file, "work", job->limits.work);
    if (job->planner) {
        Text domain = text_new(arena);
        Text problem = text_new(arena);
        planner_input_texts(&job->input, &domain, &problem);
        doc_put_string(file, "planner", planner_spec_portable_name(job->planner));
        doc_put_string(file, "domain", text_string(&domain));
        doc_put_string(file, "problem", text_string(&problem));
    } else {
        doc_put(file, "command", doc_strings(arena, &job->command));
    }
    OutputFile output = {.contents = text_new(arena), .keep_existing = true};
    doc_to_json(&output.contents, file, JSON_ONE_LINE);
    const char *key = string_format(arena, "%016" PRIx64,
                                    hash_bytes(output.contents.bytes, output.contents.length));
    output.path = path_of(arena, folder, key, "job");
    return output_write(arena, &output, 1, diag) ? key : NULL;
}

static bool read_job(Arena *arena, const Doc *file, Job *job, Diagnostics *diag)
{
    job->limits = (RunLimits){real_at(file, "seconds"), (size_t)doc_get_integer(file, "memory"),
                              (uint64_t)doc_get_integer(file, "work")};
    const Doc *command = doc_get(file, "command");
    for (size_t i = 0; i < doc_count(command); i++)
        if (doc_item(command, i)->kind == DOC_STRING)
            VEC_PUSH(arena, &job->command, doc_item(command, i)->string);
    if (command)
        return true;
    job->planner = planner_spec_parse(arena, string_at(file, "planner"), ".", NOWHERE, diag);
    job->input.domain = source_from_string(arena, "domain.pddl", string_at(file, "domain"));
    job->input.problem = source_from_string(arena, "problem.pddl", string_at(file, "problem"));
    job->input.task = pddl_read(arena, job->input.domain, job->input.problem, diag);
    return job->planner && job->input.task;
}

static Doc *describe_run(Arena *arena, const PlannerRun *run)
{
    Doc *file = new_file(arena);
    doc_put_string(file, "outcome", run_outcome_name(run->outcome));
    doc_put_string(file, "message", run->message);
    doc_put_string(file, "plan", run->plan_text);
    doc_put_integer(file, "claimed_cost", run->claimed_cost);
    doc_put_integer(file, "started", run->started);
    doc_put_integer(file, "end", run->process.end);
    doc_put_integer(file, "code", run->process.code);
    doc_put_string(file, "output", process_text_string(arena, &run->process.output));
    doc_put_integer(file, "output_was_cut", run->process.output_was_cut);
    doc_put_real(file, "wall_seconds", run->process.wall_seconds);
    doc_put_real(file, "cpu_seconds", run->process.cpu_seconds);
    doc_put_count(file, "peak_memory", run->process.peak_memory);
    doc_put_count(file, "expanded", run->statistics.expanded);
    doc_put_count(file, "generated", run->statistics.generated);
    doc_put_count(file, "evaluated", run->statistics.evaluated);
    doc_put_count(file, "stored", run->statistics.stored);
    return file;
}

/* When Slurm cancels a job, the planner may die a moment before we do. That is no crash. */
static void await_cancellation(const PlannerRun *run)
{
    static const struct timespec moment = {.tv_nsec = 500000000};
    if (run->outcome != RUN_SOLVED && run->process.end != PROCESS_TIMED_OUT &&
        run->process.code != 0)
        nanosleep(&moment, NULL);
}

bool job_file_work(Arena *arena, const char *folder, const char *key, Diagnostics *diag)
{
    const char *path = path_of(arena, folder, key, "job");
    if (job_file_has_result(arena, folder, key) || !path_exists(path))
        return true; /* done, or done and collected, before Slurm requeued the task */
    const Doc *file = read_file(arena, path, diag);
    Job job = {0};
    if (!file || !read_job(arena, file, &job, diag))
        return false;
    const PlannerRun run = job_run(arena, &job);
    await_cancellation(&run);
    OutputFile output = {path_of(arena, folder, key, "result"), text_new(arena)};
    doc_to_json(&output.contents, describe_run(arena, &run), JSON_ONE_LINE);
    return output_write(arena, &output, 1, diag);
}

bool job_file_has_result(Arena *arena, const char *folder, const char *key)
{
    return path_exists(path_of(arena, folder, key, "result"));
}

static ProcessResult read_process(Arena *arena, const Doc *file)
{
    ProcessResult process = {(ProcessEnd)doc_get_integer(file, "end"),
                             (int)doc_get_integer(file, "code"),
                             text_new(arena),
                             text_new(arena),
                             doc_get_integer(file, "output_was_cut") != 0,
                             real_at(file, "wall_seconds"),
                             real_at(file, "cpu_seconds"),
                             (size_t)doc_get_integer(file, "peak_memory")};
    text_add(&process.output, string_at(file, "output"));
    return process;
}

bool job_file_read_result(Arena *arena, const char *folder, const char *key, const Job *job,
                          PlannerRun *run)
{
    Diagnostics ignored = diag_new(arena);
    const char *path = path_of(arena, folder, key, "result");
    const Doc *file = read_file(arena, path, &ignored);
    RunOutcome outcome = RUN_SOLVED;
    while (outcome <= RUN_NOT_STARTED &&
           !string_equal(run_outcome_name(outcome), string_at(file, "outcome")))
        outcome++;
    const bool lacks_reason =
        job->planner && outcome != RUN_SOLVED && !doc_get_string(file, "message");
    if (outcome > RUN_NOT_STARTED || lacks_reason) {
        path_remove_tree(path);
        return false;
    }
    *run = (PlannerRun){outcome,
                        .plan_text = doc_get_string(file, "plan"),
                        .message = doc_get_string(file, "message"),
                        .process = read_process(arena, file),
                        .started = (time_t)doc_get_integer(file, "started"),
                        .statistics = {(uint64_t)doc_get_integer(file, "expanded"),
                                       (uint64_t)doc_get_integer(file, "generated"),
                                       (uint64_t)doc_get_integer(file, "evaluated"),
                                       (uint64_t)doc_get_integer(file, "stored")}};
    if (outcome == RUN_SOLVED && job->planner)
        run_judge_plan_text(arena, job->input.task, string_at(file, "plan"), run);
    run->claimed_cost = doc_get_integer(file, "claimed_cost");
    return true;
}

void job_file_remove(Arena *arena, const char *folder, const char *key)
{
    path_remove_tree(path_of(arena, folder, key, "job"));
    path_remove_tree(path_of(arena, folder, key, "result"));
}
