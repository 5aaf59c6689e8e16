#include "base/files.h"

#include "base/sort.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_CHUNK = 64 * 1024, MOST_OPEN_FOLDERS = 16, MOST_WALKS = 4 };

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0' || string_equal(folder, "."))
        return string_copy(arena, name);
    return string_format(arena, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : string_slice(arena, path, (size_t)(slash - path));
}

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(Arena *arena, const char *path)
{
    const char *name = path_file_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? string_slice(arena, name, (size_t)(dot - name)) : name;
}

const char *path_absolute(Arena *arena, const char *path)
{
    char here[PATH_MAX];
    return path_join(arena, getcwd(here, sizeof here) ? here : ".", path);
}

const char *path_of_this_program(Arena *arena)
{
    char path[PATH_MAX];
    const ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    return length > 0 && length < PATH_MAX ? string_slice(arena, path, (size_t)length) : NULL;
}

bool path_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int read_all(int descriptor, size_t most, Text *contents)
{
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > most)
        return EFBIG;
    char chunk[READ_CHUNK];
    for (size_t total = 0; total <= most;) {
        const ssize_t size = read(descriptor, chunk, sizeof chunk);
        if (size < 0 && errno == EINTR)
            continue;
        if (size <= 0)
            return size == 0 ? 0 : errno;
        text_add_bytes(contents, chunk, (size_t)size);
        total += (size_t)size;
    }
    return EFBIG;
}

int file_read(const char *path, size_t most, Text *contents)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    const int error = read_all(descriptor, most, contents);
    close(descriptor);
    return error;
}

int file_write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return errno;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

int file_write(const char *path, const char *bytes, size_t size)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return errno;
    const int error = file_write_all(descriptor, bytes, size);
    return close(descriptor) != 0 && error == 0 ? errno : error;
}

int folder_make(Arena *arena, const char *path)
{
    if (path_is_folder(path))
        return 0;
    const char *parent = path_folder(arena, path);
    const int error = string_equal(parent, path) ? 0 : folder_make(arena, parent);
    if (error != 0 || mkdir(path, 0777) == 0)
        return error;
    if (errno != EEXIST)
        return errno;
    return path_is_folder(path) ? 0 : ENOTDIR;
}

int folder_list(Arena *arena, const char *path, StringVec *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!string_equal(entry->d_name, ".") && !string_equal(entry->d_name, ".."))
            VEC_PUSH(arena, names, string_copy(arena, entry->d_name));
    closedir(folder);
    VEC_SORT(arena, names, sort_compare_strings, NULL);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void path_remove_tree(const char *path)
{
    /* The plain removal comes first because it works even when memory has run out. One walk may not
     * do, since during an interruption other threads can still add a file. */
    for (size_t walks = 0; walks < MOST_WALKS && remove(path) != 0 && errno != ENOENT; walks++)
        nftw(path, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void remove_temp_folder(Cleanup *cleanup)
{
    path_remove_tree(((TempFolder *)cleanup)->path);
}

TempFolder *temp_folder_new(Arena *arena, Diagnostics *diag)
{
    const char *chosen = getenv("TMPDIR");
    const char *parent = path_absolute(arena, chosen && *chosen ? chosen : "/tmp");
    const char *pattern = path_join(arena, parent, "prestate-XXXXXX");
    char *path = ARENA_COPY(arena, char, pattern, strlen(pattern) + 1);
    TempFolder *folder = ARENA_NEW(arena, TempFolder);
    *folder = (TempFolder){{.undo = remove_temp_folder}, arena_runtime(arena), path};

    runtime_lock(folder->runtime);
    const int error = mkdtemp(path) ? 0 : errno;
    if (error == 0)
        runtime_add_cleanup(folder->runtime, &folder->cleanup);
    runtime_unlock(folder->runtime);
    if (error == 0)
        return folder;
    diag_failure(diag, "cannot make a temporary folder in '%s': %s", parent, strerror(error));
    return NULL;
}

void temp_folder_destroy(TempFolder *folder)
{
    path_remove_tree(folder->path);
    runtime_remove_cleanup(folder->runtime, &folder->cleanup);
}
