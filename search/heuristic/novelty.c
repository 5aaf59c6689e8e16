/* Each class has a set of the facts seen in it, and for each fact the set of those seen with it. */
#include "search/heuristic/novelty.h"

enum { MOST_WORDS_A_STATE = 1 << 13, MOST_WORDS_FOR_PAIRS = 1 << 24 };

typedef struct {
    BitWord *facts, *pairs;
} Seen;

struct NoveltyTable {
    Arena *arena;
    size_t width; /* of a set of facts */
    size_t words_left;
    BitWord *current;
    VEC(Seen) classes;
};

NoveltyTable *novelty_new(Arena *arena, const GroundTask *task)
{
    const size_t width = bits_word_count(task->fact_count);
    const bool affords_pairs = width * task->variable_count <= MOST_WORDS_A_STATE;
    NoveltyTable *table = ARENA_NEW(arena, NoveltyTable);
    *table = (NoveltyTable){arena, width, affords_pairs ? MOST_WORDS_FOR_PAIRS : 0,
                            bits_new(arena, task->fact_count)};
    return table;
}

static const Seen *class_at(NoveltyTable *table, size_t index, size_t fact_count)
{
    while (table->classes.count <= index)
        VEC_PUSH(table->arena, &table->classes, (Seen){0});
    Seen *seen = &table->classes.items[index];
    if (seen->facts)
        return seen;
    seen->facts = bits_new(table->arena, fact_count);
    if (fact_count * table->width <= table->words_left) {
        seen->pairs = ARENA_ARRAY(table->arena, BitWord, fact_count * table->width);
        table->words_left -= fact_count * table->width;
    }
    return seen;
}

/* Adds the current facts to the set. True if it has grown. */
static bool record(const NoveltyTable *table, BitWord *set)
{
    BitWord added = 0;
    for (size_t w = 0; w < table->width; w++) {
        added |= table->current[w] & ~set[w];
        set[w] |= table->current[w];
    }
    return added != 0;
}

static bool has_new_pair(const NoveltyTable *table, const Seen *seen, StateView *state)
{
    const size_t variable_count = state->task->variable_count;
    for (size_t w = 0; w < table->width; w++)
        table->current[w] = 0;
    for (size_t v = 0; v < variable_count; v++)
        bits_add(table->current, state->facts[v]);
    bool has_any = false;
    for (size_t v = 0; v < variable_count; v++)
        has_any |= record(table, seen->pairs + state->facts[v] * table->width);
    state->work += variable_count * (2 + table->width) / 8;
    return has_any;
}

Novelty novelty_of(NoveltyTable *table, StateView *state, size_t class_index)
{
    const Seen *seen = class_at(table, class_index, state->task->fact_count);
    Novelty novelty =
        seen->pairs && has_new_pair(table, seen, state) ? NOVELTY_NEW_PAIR : NOVELTY_NOTHING_NEW;
    for (size_t v = 0; v < state->task->variable_count; v++)
        if (!bits_has(seen->facts, state->facts[v])) {
            bits_add(seen->facts, state->facts[v]);
            novelty = NOVELTY_NEW_FACT;
        }
    state->work += state->task->variable_count / 4;
    return novelty;
}
