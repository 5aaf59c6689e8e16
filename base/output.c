#include "base/output.h"

#include "base/files.h"
#include "base/intern.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Cleanup cleanup;
    const char *aside; /* NULL if there is nothing to rename */
    const char *destination;
} StagedFile;

#define ASIDE_PREFIX ".prestate-"

struct KnownPaths {
    Arena *arena;
    Interner inputs; /* without symbolic links */
    Interner tidied_folders;
};

void output_start_protecting(Arena *arena)
{
    struct KnownPaths *paths = ARENA_NEW(arena, struct KnownPaths);
    paths->arena = arena_new(arena);
    arena_runtime(arena)->paths = paths;
}

void output_protect(Runtime *runtime, const char *path)
{
    char resolved[PATH_MAX];
    if (!runtime->paths || !path_is_file(path) || !realpath(path, resolved))
        return;
    runtime_lock(runtime);
    intern_string(runtime->paths->arena, &runtime->paths->inputs, resolved);
    runtime_unlock(runtime);
}

bool output_spares_inputs(Runtime *runtime, const char *path, Diagnostics *diag)
{
    char resolved[PATH_MAX];
    if (!runtime->paths || !path_is_file(path) || !realpath(path, resolved))
        return true;
    runtime_lock(runtime);
    const bool is_input = intern_find_string(&runtime->paths->inputs, resolved) != NO_INDEX;
    runtime_unlock(runtime);
    if (is_input) {
        diag_error(diag, NOWHERE, "'%s' is an input, and would be overwritten", path);
        diag_hint(diag, "write to another place");
    }
    return !is_input;
}

/* Machines that share a folder cannot see each other's processes. */
static const char *host_suffix(Arena *arena)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, HOST_NAME_MAX);
    return string_format(arena, "@%s", host);
}

/* Once for each folder, since a benchmark writes a file for each run. */
static void remove_strays(Arena *arena, const char *folder)
{
    Runtime *runtime = arena_runtime(arena);
    runtime_lock(runtime);
    struct KnownPaths *paths = runtime->paths;
    const bool is_due =
        !paths || intern_string(paths->arena, &paths->tidied_folders, folder).is_new;
    runtime_unlock(runtime);
    StringVec names = {0};
    if (is_due)
        folder_list(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (!string_starts_with(names.items[i], ASIDE_PREFIX))
            continue;
        char *rest;
        const long writer = strtol(names.items[i] + strlen(ASIDE_PREFIX), &rest, 10);
        const bool is_local = !strchr(rest, '@') || string_ends_with(rest, host_suffix(arena));
        if (writer > 0 && string_starts_with(rest, "-0x") && is_local &&
            kill((pid_t)writer, 0) != 0 && errno == ESRCH)
            unlink(path_join(arena, folder, names.items[i]));
    }
}

static void remove_aside(Cleanup *cleanup)
{
    unlink(((StagedFile *)cleanup)->aside);
}

static int stage(Arena *arena, const OutputFile *file, StagedFile *staged)
{
    const char *bytes = text_string(&file->contents);
    struct stat old;
    const bool exists = stat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) /* a device or a pipe must not be replaced */
        return file_write(file->path, bytes, file->contents.length);

    char resolved[PATH_MAX]; /* nor must a symbolic link */
    staged->destination =
        exists && realpath(file->path, resolved) ? string_copy(arena, resolved) : file->path;
    const char *folder = path_folder(arena, staged->destination);
    int error = folder_make(arena, folder);
    if (error != 0)
        return error;
    remove_strays(arena, folder);
    /* The address keeps apart the files of one call, and those of other threads. */
    staged->aside = string_format(arena, "%s/" ASIDE_PREFIX "%ld-%p%s", folder, (long)getpid(),
                                  (void *)staged, host_suffix(arena));
    staged->cleanup.undo = remove_aside;

    Runtime *runtime = arena_runtime(arena);
    runtime_lock(runtime);
    runtime_add_cleanup(runtime, &staged->cleanup);
    error = file_write(staged->aside, bytes, file->contents.length);
    runtime_unlock(runtime);
    if (error == 0 && exists)
        chmod(staged->aside, old.st_mode & 0777);
    return error;
}

/* Renames the staged files into place if all is well so far, and otherwise removes them. */
static int finish(Runtime *runtime, StagedFile *staged, size_t count, int error, size_t *culprit)
{
    runtime_lock(runtime);
    for (size_t i = 0; i < count; i++) {
        if (!staged[i].aside)
            continue;
        if (error == 0 && rename(staged[i].aside, staged[i].destination) != 0) {
            error = errno;
            *culprit = i;
        }
        if (error != 0)
            unlink(staged[i].aside);
        runtime_remove_cleanup(runtime, &staged[i].cleanup);
    }
    runtime_unlock(runtime);
    return error;
}

bool output_write(Arena *arena, const OutputFile *files, size_t count, Diagnostics *diag)
{
    for (size_t i = 0; i < count; i++)
        if (!files[i].keep_existing &&
            !output_spares_inputs(arena_runtime(arena), files[i].path, diag))
            return false;
    StagedFile *staged = ARENA_ARRAY(arena, StagedFile, count);
    int error = 0;
    size_t culprit = 0;
    for (size_t i = 0; i < count && error == 0; i++) {
        culprit = i;
        if (!files[i].keep_existing || !path_exists(files[i].path))
            error = stage(arena, &files[i], &staged[i]);
    }
    error = finish(arena_runtime(arena), staged, count, error, &culprit);
    if (error != 0)
        diag_failure(diag, "cannot write '%s': %s", files[culprit].path, strerror(error));
    return error == 0;
}
