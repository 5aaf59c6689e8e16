/* Written by Prestate beside its C tests, which alone include it: how they check a system. */
#include "prestate.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Memory. All of it is given back at the end of a test. */

#ifndef PRESTATE_PRINT
#define PRESTATE_PRINT(text) (fputs(text, stdout), fflush(stdout))
#endif

#if defined(PRESTATE_NO_FRAMEWORK) && !defined(PRESTATE_MEMORY) && !defined(PRESTATE_RACES)
#define PRESTATE_MEMORY (256 * 1024)
#endif

#ifdef PRESTATE_MEMORY

/* No heap, but a pool of so many bytes. What sut_observe() makes comes from the top of the pool,
 * and lasts only until it is called again. */
static struct {
    int64_t words[PRESTATE_MEMORY / sizeof(int64_t)];
    size_t bottom, top;
    bool is_observing;
} pool;

void *prestate_allocate(size_t size)
{
    const size_t all = sizeof pool.words / sizeof *pool.words;
    const size_t words = size / sizeof *pool.words + 1;
    if (words > all - pool.bottom - pool.top) {
        PRESTATE_PRINT("The tests need more memory: define a larger PRESTATE_MEMORY.\n");
        abort();
    }
    *(pool.is_observing ? &pool.top : &pool.bottom) += words;
    return memset(&pool.words[pool.is_observing ? all - pool.top : pool.bottom - words], 0, size);
}

static inline void set_observing(bool is_observing)
{
    pool.is_observing = is_observing;
    pool.top = is_observing ? 0 : pool.top;
}

static inline const void *mark_memory(void)
{
    return &pool.words[pool.bottom];
}

static inline void release_memory_since(const void *mark)
{
    pool.bottom = (size_t)((const int64_t *)mark - pool.words);
}

static inline void release_memory(void)
{
    pool.bottom = pool.top = 0;
    pool.is_observing = false;
}

#else

struct Allocation {
    struct Allocation *next;
    int64_t bytes[];
};

#ifdef PRESTATE_RACES
static _Thread_local struct Allocation *allocations;
#else
static struct Allocation *allocations;
#endif

void *prestate_allocate(size_t size)
{
    struct Allocation *allocation = calloc(1, sizeof *allocation + size);
    if (!allocation)
        abort();
    allocation->next = allocations;
    allocations = allocation;
    return allocation->bytes;
}

static inline void set_observing(bool is_observing)
{
    (void)is_observing;
}

static inline const void *mark_memory(void)
{
    return allocations;
}

static inline void release_memory_since(const void *mark)
{
    for (struct Allocation *next; allocations != mark; allocations = next) {
        next = allocations->next;
        free(allocations);
    }
}

static inline void release_memory(void)
{
    release_memory_since(NULL);
}

#endif

const char *prestate_copy(const char *string)
{
    return string ? strcpy(prestate_allocate(strlen(string) + 1), string) : NULL;
}

void prestate_append(Datum *collection, Datum item)
{
    const size_t count = collection->count;
    if ((count & (count - 1)) == 0) { /* full at each power of two */
        Datum *items = prestate_allocate((count > 0 ? 2 * count : 1) * sizeof *items);
        if (count > 0)
            memcpy(items, collection->items, count * sizeof *items);
        collection->items = items;
    }
    collection->items[collection->count++] = item;
}

const char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *string = prestate_allocate(size);
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}
