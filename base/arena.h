/* Arenas own all memory. A function that takes an Arena leaves its result there; scratch work goes
 * into a child arena that it destroys before returning. Destroying an arena destroys its children.
 *
 * An arena belongs to one thread at a time, but any thread may make a child of it. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/runtime.h"

#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new_root(Runtime *runtime);
Arena *arena_new(Arena *parent);
void arena_destroy(Arena *arena);

/* Frees everything in the arena but keeps a little memory for reuse: cheap enough for a loop. */
void arena_clear(Arena *arena);

Runtime *arena_runtime(const Arena *arena);

/* Zeroed, aligned for any type of ours, and never NULL (see runtime.h). */
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

/* Grows an allocation of exactly `old_count` items. It may move, and the new part is not zeroed. */
void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t size);

/* Gives back an allocation of exactly `count` items early, if it is large enough to matter. */
void arena_release(void *items, size_t count, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define ARENA_COPY(arena, Type, items, count)                                                      \
    ((Type *)arena_copy(arena, items, count, sizeof(Type)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* They evaluate one of their arguments twice. */
#define MIN(a, b) ((b) < (a) ? (b) : (a))
#define MAX(a, b) ((b) > (a) ? (b) : (a))

#endif
