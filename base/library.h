/* Shared libraries that are loaded only when they are needed, because that takes longer than many
 * commands take to run. */
#ifndef BASE_LIBRARY_H
#define BASE_LIBRARY_H

#include <stddef.h>

typedef struct {
    const char *name;
    void *place; /* of a pointer to that function */
} LibraryFunction;

/* Fills in the pointers. Returns why it cannot, or NULL; that is good until the next call. */
const char *library_load(const char *file, const LibraryFunction *functions, size_t count);

#endif
