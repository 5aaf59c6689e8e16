/* The program's own malloc() and its kin take precedence over libc's for every library. They only
 * pass each call on to the next definition and look at the result, so free() needs no such twin. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): RTLD_NEXT

#include "tools/allocator.h"

#include "base/sanitizer.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>

enum { RESERVE_SIZE = 1 << 20 }; /* removing a folder takes 32 KB for each level */

static Runtime *guarded;
static void *_Atomic reserve;
static _Thread_local bool is_leaving;

void allocator_guard(Runtime *runtime)
{
    guarded = runtime;
    reserve = malloc(RESERVE_SIZE);
}

void allocator_make_room(void)
{
    is_leaving = true;
    free(atomic_exchange(&reserve, NULL));
}

/* Sanitizers bring an allocator of their own, and before glibc 2.34 dlsym() itself allocates. */
#if defined(__GLIBC__) && !SANITIZES_ADDRESSES && !SANITIZES_THREADS
#if __GLIBC_PREREQ(2, 34)

#define EXPORTED __attribute__((visibility("default")))

/* ISO C has no cast from what dlsym() returns to a function. */
typedef union {
    void *address;
    void *(*malloc)(size_t size);
    void *(*calloc)(size_t count, size_t size);
    void *(*realloc)(void *block, size_t size);
} Next;

static Next find_next(void *_Atomic *known, const char *name)
{
    if (!*known)
        *known = dlsym(RTLD_NEXT, name);
    return (Next){*known};
}

static void *checked(void *block, bool may_be_null)
{
    if (!block && !may_be_null && guarded && !is_leaving)
        runtime_out_of_memory(guarded);
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */

EXPORTED void *malloc(size_t size)
{
    static void *_Atomic next;
    return checked(find_next(&next, "malloc").malloc(size), size == 0);
}

EXPORTED void *calloc(size_t count, size_t size)
{
    static void *_Atomic next;
    return checked(find_next(&next, "calloc").calloc(count, size), count == 0 || size == 0);
}

EXPORTED void *realloc(void *block, size_t size)
{
    static void *_Atomic next;
    return checked(find_next(&next, "realloc").realloc(block, size), size == 0);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

#endif
#endif
