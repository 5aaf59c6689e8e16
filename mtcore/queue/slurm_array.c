/* An array's file of keys is written before it is submitted, and Slurm is asked for arrays by name,
 * so there is no moment at which ending this process would lose track of one. */
#include "mtcore/queue/slurm_array.h"

#include "base/command_line.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/output.h"
#include "mtcore/queue/job_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMMAND_SECONDS = 300,
    MOST_TASKS = 2000, /* at a time; beyond that a task gets several jobs */
    SPARE_MINUTES = 2,
    SPARE_MEGABYTES = 128, /* so that a run meets our limit before it meets Slurm's */
    LISTING_LIMIT = 64 << 20,
};

static const char PREFIX[] = "prestate-";

static ProcessResult run_command(Arena *arena, StringVec words, const char *input)
{
    const ProcessOptions options = {words, .output_limit = LISTING_LIMIT};
    return process_run(arena, &options, input, clock_seconds() + COMMAND_SECONDS);
}

static bool succeeded(const ProcessResult *result)
{
    return result->end == PROCESS_EXITED && result->code == 0;
}

static void report_failure(Arena *arena, const char *command, const ProcessResult *result,
                           Diagnostics *diag)
{
    diag_failure(diag, "Slurm's %s %s%s%s", command, process_describe_end(arena, result),
                 result->errors.length > 0 ? ": " : "",
                 string_trim(arena, text_string(&result->errors)));
}

/* The command's output, or NULL after reporting its failure. */
static const char *ask(Arena *arena, const char *command, Diagnostics *diag)
{
    const StringVec words = string_split(arena, command, ' ');
    const ProcessResult result = run_command(arena, words, NULL);
    if (succeeded(&result))
        return text_string(&result.output);
    report_failure(arena, words.items[0], &result, diag);
    return NULL;
}

/* The number after the name of a setting; 0 if there is none. */
static size_t setting(const char *settings, const char *name)
{
    const char *at = strstr(settings, name);
    return at ? strtoul(at + strcspn(at, "0123456789"), NULL, 10) : 0;
}

/* 0 after reporting why there can be no array. */
static size_t largest_array(Arena *arena, Diagnostics *diag)
{
    const char *settings = ask(arena, "scontrol show config", diag);
    if (!settings)
        return 0;
    size_t size = setting(settings, "\nMaxArraySize");
    const size_t further_limits[] = {setting(settings, "max_array_tasks="),
                                     (setting(settings, "\nMaxJobCount") + 1) / 2};
    for (size_t i = 0; i < COUNT_OF(further_limits); i++)
        if (further_limits[i] > 0 && further_limits[i] < size)
            size = further_limits[i];
    if (size == 0)
        diag_failure(diag, "this Slurm cluster does not allow job arrays (MaxArraySize)");
    return size;
}

static const char *file_of(Arena *arena, const SlurmOptions *slurm, const char *name,
                           const char *ending)
{
    return path_join(arena, slurm->folder, string_format(arena, "%s.%s", name, ending));
}

/* To sbatch, a percent sign in the name of a log starts a pattern. */
static const char *log_option(Arena *arena, const char *path)
{
    Text option = text_new(arena);
    text_add(&option, "--output=");
    for (; *path; path++)
        text_repeat(&option, *path, *path == '%' ? 2 : 1);
    return text_string(&option);
}

/* sbatch refuses a second way of asking for memory. */
static bool user_asks_for_memory(const SlurmOptions *slurm)
{
    for (size_t i = 0; i < slurm->sbatch_options.count; i++)
        if (string_starts_with(slurm->sbatch_options.items[i], "--mem") &&
            !string_starts_with(slurm->sbatch_options.items[i], "--mem-bind"))
            return true;
    return false;
}

static StringVec sbatch_words(Arena *arena, const SlurmOptions *slurm, const char *name,
                              size_t task_count, SlurmRequest request)
{
    StringVec words = string_split(arena, "sbatch --parsable --requeue --open-mode=append", ' ');
    if (request.seconds > 0)
        VEC_PUSH(arena, &words,
                 string_format(arena, "--time=%.0f", ceil(request.seconds / 60) + SPARE_MINUTES));
    if (request.memory > 0 && !user_asks_for_memory(slurm))
        VEC_PUSH(arena, &words,
                 string_format(arena, "--mem=%zuM", (request.memory >> 20) + SPARE_MEGABYTES));
    VEC_APPEND(arena, &words, &slurm->sbatch_options);
    VEC_PUSH(arena, &words, string_format(arena, "--job-name=%s", name));
    VEC_PUSH(arena, &words, string_format(arena, "--array=0-%zu", task_count - 1));
    VEC_PUSH(arena, &words, log_option(arena, file_of(arena, slurm, name, "log")));
    return words;
}

/* False if sbatch could not even be asked. */
static bool submit_array(Arena *arena, const SlurmOptions *slurm, const StringVec *tasks,
                         SlurmRequest request, ProcessResult *answer, Diagnostics *diag)
{
    OutputFile keys = {.contents = text_new(arena)};
    text_format(&keys.contents, "%s\n", string_join(arena, tasks, "\n"));
    const uint64_t hash = hash_mix(hash_bytes(keys.contents.bytes, keys.contents.length),
                                   hash_bytes(slurm->folder, strlen(slurm->folder)));
    const char *name = string_format(arena, "%s%016" PRIx64, PREFIX, hash);
    keys.path = file_of(arena, slurm, name, "keys");
    if (!output_write(arena, &keys, 1, diag))
        return false;
    const char *worker[] = {slurm->program, "slurm-task", keys.path};
    const char *script =
        string_format(arena, "#!/bin/sh\nexec %s \"$SLURM_ARRAY_TASK_ID\"\n",
                      command_line_join(arena, &(StringVec){worker, COUNT_OF(worker)}));
    *answer = run_command(arena, sbatch_words(arena, slurm, name, tasks->count, request), script);
    return true;
}

/* A line of keys for each task. */
static StringVec tasks_of(Arena *arena, const StringVec *keys, size_t per_task)
{
    StringVec tasks = {0};
    for (size_t first = 0; first < keys->count; first += per_task) {
        const size_t left = keys->count - first;
        const StringVec own = {keys->items + first, left < per_task ? left : per_task};
        VEC_PUSH(arena, &tasks, string_join(arena, &own, " "));
    }
    return tasks;
}

/* Such as QOSMaxSubmitJobPerUserLimit, or the cluster's own MaxJobCount. */
static bool tells_of_full_queue(const char *errors)
{
    return (strstr(errors, "submit") && strstr(errors, "limit")) ||
           strstr(errors, "temporarily unavailable");
}

/* The site's limits are not to be read anywhere, so a refused array is halved until it fits. */
bool slurm_submit(Arena *arena, const SlurmOptions *slurm, const StringVec *keys,
                  SlurmRequest request, const SlurmActivity *activity, size_t *taken,
                  Diagnostics *diag)
{
    const size_t per_task = (keys->count + MOST_TASKS - 1) / MOST_TASKS;
    const StringVec tasks = tasks_of(arena, keys, per_task);
    request.seconds *= (double)per_task;
    size_t size = largest_array(arena, diag);
    if (size == 0)
        return false;
    size_t sent = 0;
    while (sent < tasks.count && size > 0) {
        const size_t left = tasks.count - sent;
        const StringVec array = {tasks.items + sent, left < size ? left : size};
        ProcessResult answer;
        if (!submit_array(arena, slurm, &array, request, &answer, diag))
            return false;
        const char *errors = string_lower(arena, text_string(&answer.errors));
        const bool room_may_come = array.count > 1 || sent > 0 || activity->has_jobs;
        if (succeeded(&answer)) {
            sent += array.count;
        } else if (tells_of_full_queue(errors) && room_may_come) {
            size = array.count / 2;
        } else if (request.memory > 0 && strstr(errors, "memory specification")) {
            diag_warning(diag, NOWHERE, "by Slurm's count no node has %zu MB, so runs ask for none",
                         request.memory >> 20);
            request.memory = 0;
        } else {
            report_failure(arena, "sbatch", &answer, diag);
            return false;
        }
    }
    if (sent < tasks.count)
        diag_note(diag, NOWHERE, "Slurm takes no more jobs for now; the rest follow as these end");
    *taken = sent < tasks.count ? sent * per_task : keys->count;
    return true;
}

static StringVec read_lines(Arena *arena, const char *path)
{
    Text text = text_new(arena);
    file_read(path, LISTING_LIMIT, &text);
    return string_split(arena, string_trim(arena, text_string(&text)), '\n');
}

/* A log stays if it has something to say. */
static void tidy_up(Arena *arena, const SlurmOptions *slurm, const char *name)
{
    Text log = text_new(arena);
    path_remove_tree(file_of(arena, slurm, name, "keys"));
    if (file_read(file_of(arena, slurm, name, "log"), 0, &log) == 0)
        path_remove_tree(file_of(arena, slurm, name, "log"));
}

/* A line of the listing is "NAME,STATE,REASON". */
static void note_reasons(Arena *arena, const char *listing, const char *name, Diagnostics *diag)
{
    const char *pending = string_format(arena, "%s,PD,", name);
    for (const char *at = strstr(listing, pending); at; at = strstr(at + 1, pending)) {
        const char *start = at + strlen(pending);
        const char *reason = string_slice(arena, start, strcspn(start, "\n"));
        if (string_equal(reason, "None"))
            continue;
        diag_note(diag, NOWHERE, "runs wait in Slurm's queue, for this reason: %s", reason);
        if (strstr(string_lower(arena, reason), "held"))
            diag_hint(diag, "'squeue --me' lists them, and 'scontrol release JOB' lets one go on");
    }
}

bool slurm_find_active(Arena *arena, const SlurmOptions *slurm, bool insists,
                       SlurmActivity *activity, Diagnostics *diag)
{
    StringVec files = {0};
    folder_list(arena, slurm->folder, &files);
    Diagnostics unheard = diag_new(arena);
    const char *listing =
        ask(arena, "squeue --me --all --noheader --format=%j,%t,%r", insists ? diag : &unheard);
    if (!listing)
        return false;
    activity->has_jobs = *string_trim(arena, listing);
    for (size_t i = 0; i < files.count; i++) {
        if (!string_starts_with(files.items[i], PREFIX) ||
            !string_ends_with(files.items[i], ".keys"))
            continue;
        const char *name = path_stem(arena, files.items[i]);
        if (!strstr(listing, name)) {
            tidy_up(arena, slurm, name);
            continue;
        }
        note_reasons(arena, listing, name, diag);
        const StringVec lines = read_lines(arena, file_of(arena, slurm, name, "keys"));
        const StringVec own = string_split(arena, string_join(arena, &lines, " "), ' ');
        for (size_t k = 0; k < own.count; k++)
            intern_string(arena, &activity->keys, own.items[k]);
    }
    return true;
}

bool slurm_work(Arena *arena, const char *keys_path, size_t task, Diagnostics *diag)
{
    const StringVec lines = read_lines(arena, keys_path);
    if (task >= lines.count || !*lines.items[task]) {
        diag_error(diag, NOWHERE, "'%s' has no task %zu", keys_path, task);
        diag_hint(diag, "the folder given to --slurm-folder must be shared with every node");
        return false;
    }
    const StringVec keys = string_split(arena, lines.items[task], ' ');
    for (size_t i = 0; i < keys.count; i++) {
        Arena *scratch = arena_new(arena);
        const size_t messages = diag->list.count;
        if (!job_file_work(scratch, path_folder(arena, keys_path), keys.items[i], diag))
            return false;
        if (diag->list.count == messages) /* else they point into it */
            arena_destroy(scratch);
    }
    return true;
}
