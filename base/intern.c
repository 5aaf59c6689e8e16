/* Open addressing with linear probing, at most three quarters full. */
#include "base/intern.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

enum { FIRST_BUCKET_COUNT = 16 };

static InternBucket *probe(const Interner *interner, uint32_t hash, const void *bytes, size_t size)
{
    const size_t mask = interner->bucket_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        InternBucket *bucket = &interner->buckets[at];
        if (bucket->key_plus_one == 0)
            return bucket;
        if (bucket->hash != hash)
            continue;
        const InternKey *key = &interner->keys.items[bucket->key_plus_one - 1];
        if (key->size == size && (size == 0 || memcmp(key->bytes, bytes, size) == 0))
            return bucket;
    }
}

static void double_buckets(Arena *arena, Interner *interner)
{
    const size_t count = interner->bucket_count ? 2 * interner->bucket_count : FIRST_BUCKET_COUNT;
    InternBucket *buckets = ARENA_ARRAY(arena, InternBucket, count);
    for (size_t i = 0; i < interner->bucket_count; i++) {
        const InternBucket bucket = interner->buckets[i];
        if (bucket.key_plus_one == 0)
            continue;
        size_t at = bucket.hash & (count - 1);
        while (buckets[at].key_plus_one != 0)
            at = (at + 1) & (count - 1);
        buckets[at] = bucket;
    }
    arena_release(interner->buckets, interner->bucket_count, sizeof *buckets);
    interner->buckets = buckets;
    interner->bucket_count = count;
}

Interned intern_bytes(Arena *arena, Interner *interner, const void *bytes, size_t size)
{
    if (4 * interner->keys.count >= 3 * interner->bucket_count)
        double_buckets(arena, interner);
    const uint32_t hash = (uint32_t)hash_bytes(bytes, size);
    InternBucket *bucket = probe(interner, hash, bytes, size);
    if (bucket->key_plus_one != 0)
        return (Interned){bucket->key_plus_one - 1, false};
    VEC_PUSH(arena, &interner->keys, (InternKey){string_slice(arena, bytes, size), size});
    *bucket = (InternBucket){hash, (Index)interner->keys.count};
    return (Interned){bucket->key_plus_one - 1, true};
}

Interned intern_string(Arena *arena, Interner *interner, const char *string)
{
    return intern_bytes(arena, interner, string, strlen(string));
}

Index intern_find_bytes(const Interner *interner, const void *bytes, size_t size)
{
    if (interner->bucket_count == 0)
        return NO_INDEX;
    const Index found =
        probe(interner, (uint32_t)hash_bytes(bytes, size), bytes, size)->key_plus_one;
    return found == 0 ? NO_INDEX : found - 1;
}

Index intern_find_string(const Interner *interner, const char *string)
{
    return intern_find_bytes(interner, string, strlen(string));
}

static const char *numbered(Arena *arena, const char *name, const char *separator, size_t number)
{
    return string_format(arena, "%s%s%zu", name, separator, number);
}

const char *intern_fresh_name(Arena *arena, Interner *taken, const char *wanted,
                              const char *separator)
{
    const Interned plain = intern_string(arena, taken, wanted);
    if (plain.is_new)
        return intern_string_at(taken, plain.index);
    /* Gallop, then bisect: thousands of namesakes must not take quadratic time. */
    size_t used = 1;
    size_t unused = 2;
    while (intern_find_string(taken, numbered(arena, wanted, separator, unused)) != NO_INDEX) {
        used = unused;
        unused *= 2;
    }
    while (used + 1 < unused) {
        const size_t middle = used + (unused - used) / 2;
        if (intern_find_string(taken, numbered(arena, wanted, separator, middle)) != NO_INDEX)
            used = middle;
        else
            unused = middle;
    }
    const Interned fresh = intern_string(arena, taken, numbered(arena, wanted, separator, unused));
    return intern_string_at(taken, fresh.index);
}
