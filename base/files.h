/* Paths, plain file access and temporary folders. Results for users go through output.h instead.
 * Functions that return an int return 0 or an errno value. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/diag.h"

/* An absolute name stays as it is. */
const char *path_join(Arena *arena, const char *folder, const char *name);

const char *path_folder(Arena *arena, const char *path);
const char *path_file_name(const char *path);
const char *path_stem(Arena *arena, const char *path); /* the file name without its ending */
const char *path_absolute(Arena *arena, const char *path);
const char *path_of_this_program(Arena *arena); /* NULL where the system does not tell */
bool path_exists(const char *path);
bool path_is_file(const char *path); /* a regular one */
bool path_is_folder(const char *path);

/* Appends the file to `contents`; EFBIG if it has more than `most` bytes. */
int file_read(const char *path, size_t most, Text *contents);
int file_write(const char *path, const char *bytes, size_t size);
int file_write_all(int descriptor, const char *bytes, size_t size);

/* Makes the missing parents too. */
int folder_make(Arena *arena, const char *path);

/* The names in a folder, sorted, without "." and "..". */
int folder_list(Arena *arena, const char *path, StringVec *names);

/* Removes a file, or a folder with all that is in it. Symbolic links are not followed. */
void path_remove_tree(const char *path);

/* A fresh folder under $TMPDIR that is also removed when the run is interrupted. It must be
 * destroyed before its arena is. */
typedef struct {
    Cleanup cleanup;
    Runtime *runtime;
    const char *path;
} TempFolder;

TempFolder *temp_folder_new(Arena *arena, Diagnostics *diag);
void temp_folder_destroy(TempFolder *folder);

#endif
