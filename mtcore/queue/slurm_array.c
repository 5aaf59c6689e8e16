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
    LISTING_LIMIT = 64 << 20,
};

static const char PREFIX[] = "prestate-";

/* The command's output, or NULL after reporting its failure. */
static const char *ask(Arena *arena, StringVec words, const char *input, Diagnostics *diag)
{
    const ProcessOptions options = {words, .output_limit = LISTING_LIMIT};
    const ProcessResult result =
        process_run(arena, &options, input, clock_seconds() + COMMAND_SECONDS);
    if (result.end == PROCESS_EXITED && result.code == 0)
        return text_string(&result.output);
    diag_failure(diag, "Slurm's %s %s%s%s", words.items[0], process_describe_end(arena, &result),
                 result.errors.length > 0 ? ": " : "",
                 string_trim(arena, text_string(&result.errors)));
    return NULL;
}

/* 0 after reporting why there can be no array. */
static size_t largest_array(Arena *arena, Diagnostics *diag)
{
    const char *settings = ask(arena, string_split(arena, "scontrol show config", ' '), NULL, diag);
    const char *line = settings ? strstr(settings, "\nMaxArraySize") : NULL;
    size_t size = line ? strtoul(line + strcspn(line, "0123456789"), NULL, 10) : 0;
    const char *tasks = settings ? strstr(settings, "max_array_tasks=") : NULL;
    const size_t most_tasks = tasks ? strtoul(strchr(tasks, '=') + 1, NULL, 10) : 0;
    if (most_tasks > 0 && most_tasks < size)
        size = most_tasks;
    if (settings && size == 0)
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

static bool submit_array(Arena *arena, const SlurmOptions *slurm, const StringVec *lines,
                         double task_seconds, Diagnostics *diag)
{
    OutputFile keys = {.contents = text_new(arena)};
    text_format(&keys.contents, "%s\n", string_join(arena, lines, "\n"));
    const uint64_t hash = hash_mix(hash_bytes(keys.contents.bytes, keys.contents.length),
                                   hash_bytes(slurm->folder, strlen(slurm->folder)));
    const char *name = string_format(arena, "%s%016" PRIx64, PREFIX, hash);
    keys.path = file_of(arena, slurm, name, "keys");

    StringVec words = string_split(arena, "sbatch --parsable --requeue --open-mode=append", ' ');
    if (task_seconds > 0)
        VEC_PUSH(arena, &words,
                 string_format(arena, "--time=%.0f", ceil(task_seconds / 60) + SPARE_MINUTES));
    VEC_APPEND(arena, &words, &slurm->sbatch_options);
    VEC_PUSH(arena, &words, string_format(arena, "--job-name=%s", name));
    VEC_PUSH(arena, &words, string_format(arena, "--array=0-%zu", lines->count - 1));
    VEC_PUSH(arena, &words, log_option(arena, file_of(arena, slurm, name, "log")));
    const char *worker[] = {slurm->program, "slurm-task", keys.path};
    const char *script =
        string_format(arena, "#!/bin/sh\nexec %s \"$SLURM_ARRAY_TASK_ID\"\n",
                      command_line_join(arena, &(StringVec){worker, COUNT_OF(worker)}));
    return output_write(arena, &keys, 1, diag) && ask(arena, words, script, diag);
}

bool slurm_submit(Arena *arena, const SlurmOptions *slurm, const StringVec *keys, double seconds,
                  Diagnostics *diag)
{
    const size_t largest = largest_array(arena, diag);
    const size_t per_task = (keys->count + MOST_TASKS - 1) / MOST_TASKS;
    StringVec lines = {0};
    for (size_t first = 0; first < keys->count && largest > 0; first += per_task) {
        const bool is_last = first + per_task >= keys->count;
        const StringVec task = {keys->items + first, is_last ? keys->count - first : per_task};
        VEC_PUSH(arena, &lines, string_join(arena, &task, " "));
        if (lines.count < largest && !is_last)
            continue;
        if (!submit_array(arena, slurm, &lines, seconds * (double)per_task, diag))
            return false;
        lines.count = 0;
    }
    return largest > 0;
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

bool slurm_find_active(Arena *arena, const SlurmOptions *slurm, Interner *keys, Diagnostics *diag)
{
    StringVec files = {0};
    folder_list(arena, slurm->folder, &files);
    const char *active = ask(
        arena, string_split(arena, "squeue --me --all --noheader --format=%j", ' '), NULL, diag);
    for (size_t i = 0; active && i < files.count; i++) {
        if (!string_starts_with(files.items[i], PREFIX) ||
            !string_ends_with(files.items[i], ".keys"))
            continue;
        const char *name = path_stem(arena, files.items[i]);
        if (!strstr(active, name)) {
            tidy_up(arena, slurm, name);
            continue;
        }
        const StringVec lines = read_lines(arena, file_of(arena, slurm, name, "keys"));
        const StringVec own = string_split(arena, string_join(arena, &lines, " "), ' ');
        for (size_t k = 0; k < own.count; k++)
            intern_string(arena, keys, own.items[k]);
    }
    return active != NULL;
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
        if (!job_file_work(scratch, path_folder(arena, keys_path), keys.items[i], diag))
            return false; /* the messages point into `scratch` */
        arena_destroy(scratch);
    }
    return true;
}
