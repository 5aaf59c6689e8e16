/* Variables are dealt into words widest first, each into the first word that has room for it. */
#include "search/state/packing.h"

enum { WIDEST_FIELD = 32 };

static uint32_t field_width(const GroundVariable *variable)
{
    return variable->size > 1 ? WIDEST_FIELD - (uint32_t)__builtin_clz(variable->size - 1) : 0;
}

/* Returns how many words it took. */
static size_t place_fields(Arena *arena, const GroundTask *task, PackedField *fields)
{
    Arena *scratch = arena_new(arena);
    IndexVec of_width[WIDEST_FIELD + 1] = {0};
    for (Index v = 0; v < task->variable_count; v++) {
        fields[v].first_fact = task->variables[v].first_fact;
        VEC_PUSH(scratch, &of_width[field_width(&task->variables[v])], v);
    }
    uint32_t *used = ARENA_ARRAY(scratch, uint32_t, task->variable_count + 1);
    size_t word_count = 1;
    for (uint32_t width = WIDEST_FIELD; width > 0; width--) {
        uint32_t word = 0;
        for (size_t i = 0; i < of_width[width].count; i++) {
            while (used[word] + width > WORD_BITS)
                word++;
            PackedField *field = &fields[of_width[width].items[i]];
            field->word = word;
            field->shift = used[word];
            field->mask = (((StateWord)1 << width) - 1) << field->shift;
            used[word] += width;
        }
        if (word >= word_count)
            word_count = word + 1;
    }
    arena_destroy(scratch);
    return word_count;
}

const Packing *packing_new(Arena *arena, const GroundTask *task)
{
    PackedField *fields = ARENA_ARRAY(arena, PackedField, task->variable_count);
    const size_t word_count = place_fields(arena, task, fields);
    FactCode *codes = ARENA_ARRAY(arena, FactCode, task->fact_count);
    Index *variable_at_bit = ARENA_ARRAY(arena, Index, word_count * WORD_BITS);
    for (Index v = 0; v < task->variable_count; v++) {
        const PackedField *field = &fields[v];
        for (StateWord value = 0; value < task->variables[v].size; value++)
            codes[field->first_fact + value] =
                (FactCode){field->mask, value << field->shift, field->word};
        for (uint32_t bit = 0; bit < field_width(&task->variables[v]); bit++)
            variable_at_bit[field->word * WORD_BITS + field->shift + bit] = v;
    }
    Packing *packing = ARENA_NEW(arena, Packing);
    *packing = (Packing){word_count, fields, codes, variable_at_bit};
    return packing;
}
