#include "base/runtime.h"

#include <stdint.h>
#include <stdlib.h>

void runtime_init(Runtime *runtime, void (*give_up)(Runtime *runtime, const char *why))
{
    *runtime = (Runtime){.memory_limit = SIZE_MAX, .give_up = give_up};
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&runtime->lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

void runtime_destroy(Runtime *runtime)
{
    pthread_mutex_destroy(&runtime->lock);
}

void runtime_give_up(Runtime *runtime, const char *why)
{
    runtime->give_up(runtime, why);
    abort();
}

void runtime_out_of_memory(Runtime *runtime)
{
    runtime_give_up(runtime, "out of memory");
}

void *runtime_resize(Runtime *runtime, void *block, size_t old_size, size_t new_size)
{
    const size_t growth = new_size - old_size; /* wraps when shrinking, and so does the sum */
    if (atomic_fetch_add(&runtime->memory_used, growth) + growth > runtime->memory_limit)
        runtime_out_of_memory(runtime);
    void *resized = block ? realloc(block, new_size) : calloc(1, new_size);
    if (!resized)
        runtime_out_of_memory(runtime);
    return resized;
}

void runtime_free(Runtime *runtime, void *block, size_t size)
{
    atomic_fetch_sub(&runtime->memory_used, size);
    free(block);
}

void runtime_lock(Runtime *runtime)
{
    pthread_mutex_lock(&runtime->lock);
}

void runtime_unlock(Runtime *runtime)
{
    pthread_mutex_unlock(&runtime->lock);
}

void runtime_add_cleanup(Runtime *runtime, Cleanup *cleanup)
{
    runtime_lock(runtime);
    cleanup->next = runtime->cleanups;
    runtime->cleanups = cleanup;
    runtime_unlock(runtime);
}

void runtime_remove_cleanup(Runtime *runtime, Cleanup *cleanup)
{
    runtime_lock(runtime);
    Cleanup **link = &runtime->cleanups;
    while (*link && *link != cleanup)
        link = &(*link)->next;
    if (*link)
        *link = cleanup->next;
    runtime_unlock(runtime);
}

void runtime_abandon(Runtime *runtime)
{
    runtime_lock(runtime);
    while (runtime->cleanups) {
        Cleanup *cleanup = runtime->cleanups;
        runtime->cleanups = cleanup->next;
        cleanup->undo(cleanup);
    }
}
