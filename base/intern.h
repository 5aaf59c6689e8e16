/* The hash table. It numbers distinct keys 0, 1, 2, ... in the order in which they were first seen,
 * so a map is an Interner beside a vector of values, and walking it is deterministic.
 * A zeroed Interner is empty. Keys are copied, stay where they are, and end in a NUL. */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct {
    const void *bytes;
    size_t size;
} InternKey;

typedef struct {
    uint32_t hash;
    Index key_plus_one; /* 0 in an empty bucket */
} InternBucket;

typedef struct {
    VEC(InternKey) keys;
    InternBucket *buckets;
    size_t bucket_count;
} Interner;

typedef struct {
    Index index;
    bool is_new;
} Interned;

Interned intern_bytes(Arena *arena, Interner *interner, const void *bytes, size_t size);
Interned intern_string(Arena *arena, Interner *interner, const char *string);

/* NO_INDEX for a key that was never interned. */
Index intern_find_bytes(const Interner *interner, const void *bytes, size_t size);
Index intern_find_string(const Interner *interner, const char *string);

static inline const char *intern_string_at(const Interner *interner, Index index)
{
    return interner->keys.items[index].bytes;
}

/* Interns and returns `wanted`, or if that is taken, the first free of `wanted<separator>2`, ... */
const char *intern_fresh_name(Arena *arena, Interner *taken, const char *wanted,
                              const char *separator);

#endif
