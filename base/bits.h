/* Sets of small numbers, as arrays of words. The caller keeps the size. */
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t BitWord;
enum { WORD_BITS = 64 };

static inline size_t bits_word_count(size_t bit_count)
{
    return (bit_count + WORD_BITS - 1) / WORD_BITS;
}

static inline BitWord *bits_new(Arena *arena, size_t bit_count)
{
    return ARENA_ARRAY(arena, BitWord, bits_word_count(bit_count));
}

static inline bool bits_has(const BitWord *bits, size_t bit)
{
    return bits[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

static inline void bits_add(BitWord *bits, size_t bit)
{
    bits[bit / WORD_BITS] |= (BitWord)1 << bit % WORD_BITS;
}

static inline void bits_remove(BitWord *bits, size_t bit)
{
    bits[bit / WORD_BITS] &= ~((BitWord)1 << bit % WORD_BITS);
}

#endif
