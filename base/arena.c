/* Small allocations are cut from shared blocks. A large one gets a block of its own, so that it can
 * grow in place and be released early; its size alone tells which kind an allocation is. */
#include "base/arena.h"

#include "base/sanitizer.h"

#include <stdint.h>
#include <string.h>

#if SANITIZES_ADDRESSES
enum { LARGE = 1 }; /* the sanitizer can only guard whole blocks */
#else
enum { LARGE = 4096 };
#endif
enum { ALIGNMENT = 8, FIRST_SHARED_BLOCK = 4096, LARGEST_SHARED_BLOCK = 256 * 1024 };

typedef struct Block {
    struct Block *next, **link; /* `link` is the pointer that points here */
    Runtime *runtime;
    size_t size; /* this header included */
} Block;

struct Arena {
    Runtime *runtime;
    Block *blocks;
    Block *shared; /* the block that small allocations are cut from */
    size_t shared_used;
    Arena *children, *sibling, **link;
};

static size_t byte_size(Runtime *runtime, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        runtime_out_of_memory(runtime);
    return bytes;
}

static void block_relink(Block *block)
{
    *block->link = block;
    if (block->next)
        block->next->link = &block->next;
}

static Block *block_new(Arena *arena, size_t payload)
{
    const size_t size = sizeof(Block) + payload;
    Block *block = runtime_resize(arena->runtime, NULL, 0, size);
    *block = (Block){arena->blocks, &arena->blocks, arena->runtime, size};
    block_relink(block);
    return block;
}

static void block_free(Block *block)
{
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    runtime_free(block->runtime, block, block->size);
}

Arena *arena_new_root(Runtime *runtime)
{
    Arena *arena = runtime_resize(runtime, NULL, 0, sizeof *arena);
    arena->runtime = runtime;
    return arena;
}

Arena *arena_new(Arena *parent)
{
    Arena *arena = arena_new_root(parent->runtime);
    runtime_lock(parent->runtime);
    arena->sibling = parent->children;
    arena->link = &parent->children;
    if (arena->sibling)
        arena->sibling->link = &arena->sibling;
    parent->children = arena;
    runtime_unlock(parent->runtime);
    return arena;
}

void arena_clear(Arena *arena)
{
    for (Arena *child = arena->children, *next; child; child = next) {
        next = child->sibling;
        arena_destroy(child);
    }
    for (Block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        if (block != arena->shared)
            block_free(block);
    }
    if (arena->shared)
        memset(arena->shared + 1, 0, arena->shared_used);
    arena->shared_used = 0;
}

void arena_destroy(Arena *arena)
{
    arena->shared = NULL;
    arena_clear(arena);
    if (arena->link) {
        runtime_lock(arena->runtime);
        *arena->link = arena->sibling;
        if (arena->sibling)
            arena->sibling->link = arena->link;
        runtime_unlock(arena->runtime);
    }
    runtime_free(arena->runtime, arena, sizeof *arena);
}

Runtime *arena_runtime(const Arena *arena)
{
    return arena->runtime;
}

static void start_shared_block(Arena *arena)
{
    size_t payload = arena->shared ? 2 * (arena->shared->size - sizeof(Block)) : FIRST_SHARED_BLOCK;
    if (payload > LARGEST_SHARED_BLOCK)
        payload = LARGEST_SHARED_BLOCK;
    arena->shared = block_new(arena, payload);
    arena->shared_used = 0;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    size_t bytes = byte_size(arena->runtime, count, size);
    if (bytes >= LARGE)
        return block_new(arena, bytes) + 1;
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->shared || sizeof(Block) + arena->shared_used + bytes > arena->shared->size)
        start_shared_block(arena);
    char *memory = (char *)(arena->shared + 1) + arena->shared_used;
    arena->shared_used += bytes;
    return memory;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc(arena, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t size)
{
    if (old_count * size < LARGE) {
        void *grown = arena_alloc(arena, new_count, size);
        return old_count > 0 ? memcpy(grown, items, old_count * size) : grown;
    }
    Block *block = (Block *)items - 1;
    const size_t bytes = sizeof(Block) + byte_size(block->runtime, new_count, size);
    block = runtime_resize(block->runtime, block, block->size, bytes);
    block->size = bytes;
    block_relink(block);
    return block + 1;
}

void arena_release(void *items, size_t count, size_t size)
{
    if (count * size >= LARGE)
        block_free((Block *)items - 1);
}
