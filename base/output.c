#include "base/output.h"

#include "base/files.h"

#include <errno.h>
#include <limits.h>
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
    /* The address keeps apart the files of one call, and those of other threads. */
    staged->aside =
        string_format(arena, "%s/.prestate-%ld-%p", folder, (long)getpid(), (void *)staged);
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
