/* A packed state is a few words that hold, for each variable, the number of its value in as few
 * bits as will do. Unused bits are zero, so equal states are equal words. */
#ifndef SEARCH_STATE_PACKING_H
#define SEARCH_STATE_PACKING_H

#include "base/bits.h"
#include "search/ground/ground_task.h"

typedef BitWord StateWord;

/* Where a variable stands. */
typedef struct {
    StateWord mask;
    uint32_t word, shift;
    Fact first_fact;
} PackedField;

/* What makes a fact true: its variable's bits, and their value. */
typedef struct {
    StateWord mask, bits;
    uint32_t word;
} FactCode;

typedef struct {
    size_t word_count; /* at least 1 */
    const PackedField *fields;
    const FactCode *codes;
    const Index *variable_at_bit;
} Packing;

const Packing *packing_new(Arena *arena, const GroundTask *task);

static inline Fact packing_get(const Packing *packing, const StateWord *words, Index variable)
{
    const PackedField *field = &packing->fields[variable];
    return field->first_fact + (Fact)((words[field->word] & field->mask) >> field->shift);
}

static inline void packing_set(const Packing *packing, StateWord *words, Fact fact)
{
    const FactCode *code = &packing->codes[fact];
    words[code->word] = (words[code->word] & ~code->mask) | code->bits;
}

/* The variable that owns the lowest of some `bits` of a word. Takes all its bits out of them. */
static inline Index packing_take_variable(const Packing *packing, size_t word, StateWord *bits)
{
    const size_t bit = word * WORD_BITS + (size_t)__builtin_ctzll(*bits);
    const Index variable = packing->variable_at_bit[bit];
    *bits &= ~packing->fields[variable].mask;
    return variable;
}

/* Most states are a word or two, for which these loops beat a call into the C library. */
static inline void words_copy(StateWord *to, const StateWord *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = from[i];
}

static inline bool words_equal(const StateWord *a, const StateWord *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

#endif
