#include "testgen/cover/complete/counting.h"

enum { LONGEST_PATH = 1000 }; /* paths are walked recursively */

static void add_if_separable(Clique *clique, const Separation *all, Index state)
{
    const IndexVec *peers = all[state].peers;
    for (size_t i = 0; i < peers->count; i++)
        if (bits_has(clique->members, peers->items[i]) && all[state].first_inputs[i] == NO_INDEX)
            return;
    bits_add(clique->members, state);
    clique->count++;
}

Cliques cliques_find(Arena *arena, const Mealy *mealy, const Separation *separations,
                     Budget *budget)
{
    Cliques cliques = {0};
    BitWord *placed = bits_new(arena, mealy->count);
    for (Index first = 0; first < mealy->count && budget->reached == LIMIT_NONE; first++) {
        if (bits_has(placed, first))
            continue;
        Clique clique = {bits_new(arena, mealy->count)};
        for (int were_placed = 0; were_placed <= 1; were_placed++)
            for (Index i = 0; i < mealy->count; i++)
                if (bits_has(placed, i) == were_placed &&
                    budget_spend(budget, separations[i].peers->count))
                    add_if_separable(&clique, separations, i);
        for (size_t i = 0; i < bits_word_count(mealy->count); i++)
            placed[i] |= clique.members[i];
        VEC_PUSH(arena, &cliques, clique);
    }
    return cliques;
}

bool cliques_enter(const Cliques *cliques, Index state, size_t system_states)
{
    bool goes_on = true;
    for (Clique *clique = cliques->items; clique != cliques->items + cliques->count; clique++) {
        clique->count += bits_has(clique->members, state);
        goes_on &= clique->count <= system_states;
    }
    return goes_on;
}

void cliques_leave(const Cliques *cliques, Index state)
{
    for (Clique *clique = cliques->items; clique != cliques->items + cliques->count; clique++)
        clique->count -= bits_has(clique->members, state);
}

typedef struct {
    const Cliques *cliques;
    const Mealy *mealy;
    size_t system_states, most, count;
    Budget *budget;
} Census;

static void count_after(Census *census, Index state, size_t length)
{
    const MealyState *from = &census->mealy->items[state];
    if (length > LONGEST_PATH ||
        !budget_spend(census->budget, from->edges.count * census->cliques->count))
        census->count = census->most + 1;
    for (size_t i = 0; i < from->edges.count && census->count <= census->most; i++) {
        const Index target = from->edges.items[i].target;
        census->count++;
        if (cliques_enter(census->cliques, target, census->system_states))
            count_after(census, target, length + 1);
        cliques_leave(census->cliques, target);
    }
}

size_t cliques_path_nodes(const Cliques *cliques, const Mealy *mealy, size_t system_states,
                          size_t most, Budget *budget)
{
    Census census = {cliques, mealy, system_states, most, 0, budget};
    for (Index state = 0; state < mealy->count; state++)
        count_after(&census, state, 0);
    return census.count;
}
