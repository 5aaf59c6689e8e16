/* What all arenas and threads of one run share: the memory account, and the list of things outside
 * the process (children, temporary files) that must not outlive it.
 *
 * Allocation never returns NULL. Long computations poll their Budget, which runs out shortly before
 * the memory limit, and stop in good order. If memory fails all the same, the runtime calls the
 * handler that its owner gave, which does not return. */
#ifndef BASE_RUNTIME_H
#define BASE_RUNTIME_H

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

typedef struct Runtime Runtime;

/* Embed one as the first member of whatever `undo` needs. `undo` may run on any thread and when
 * memory is short, so it must not allocate from an arena. */
typedef struct Cleanup {
    void (*undo)(struct Cleanup *self);
    struct Cleanup *next;
} Cleanup;

struct Runtime {
    size_t memory_limit; /* bytes; SIZE_MAX for none */
    atomic_size_t memory_used;
    double time_limit;           /* seconds; 0 for none */
    const struct Budget *budget; /* of the whole run, for its limits only; or NULL */
    atomic_bool has_abandoned;   /* an evaluation: see attempt.h */
    void (*give_up)(Runtime *runtime, const char *why);
    pthread_mutex_t lock; /* recursive; guards `cleanups`, `paths` and the tree of arenas */
    Cleanup *cleanups;
    struct KnownPaths *paths; /* see output.h; NULL if no input is protected */
    const char *encoding;     /* of files that are not Unicode, if the user has named it */
};

void runtime_init(Runtime *runtime, void (*give_up)(Runtime *runtime, const char *why));
void runtime_destroy(Runtime *runtime);

/* The one allocator, for arenas to build on. Fresh memory is zeroed; memory gained by growing a
 * block is not. */
void *runtime_resize(Runtime *runtime, void *block, size_t old_size, size_t new_size);
void runtime_free(Runtime *runtime, void *block, size_t size);
_Noreturn void runtime_out_of_memory(Runtime *runtime);
_Noreturn void runtime_give_up(Runtime *runtime, const char *why);

/* Hold the lock while making the thing and registering its cleanup, so that an interruption cannot
 * fall between the two. */
void runtime_lock(Runtime *runtime);
void runtime_unlock(Runtime *runtime);
void runtime_add_cleanup(Runtime *runtime, Cleanup *cleanup);
void runtime_remove_cleanup(Runtime *runtime, Cleanup *cleanup);

/* Runs every cleanup, newest first, and keeps the lock: the caller is about to end the process. */
void runtime_abandon(Runtime *runtime);

#endif
