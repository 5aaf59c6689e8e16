#include "testgen/cover/complete/mealy.h"

#include "base/intern.h"

enum { WORK_PER_EDGE = 4 };

Index mealy_place(const Mealy *mealy, Index state, Index input)
{
    const MealyEdge *edges = mealy->items[state].edges.items;
    const size_t count = mealy->items[state].edges.count;
    if (input < count && edges[input].input == input)
        return input;
    BISECT(at, count, edges[at].input < input);
    return at < count && edges[at].input == input ? (Index)at : NO_INDEX;
}

/* One round of Moore's method: states stay together if their edges lead to the same blocks. Returns
 * the number of blocks. */
static size_t refine(Arena *scratch, const Mealy *mealy, Index *blocks, Budget *budget)
{
    const Index *before = ARENA_COPY(scratch, Index, blocks, mealy->count);
    Interner signatures = {0};
    IndexVec signature = {0};
    for (size_t i = 0; i < mealy->count; i++) {
        const MealyState *state = &mealy->items[i];
        signature.count = 0;
        VEC_PUSH(scratch, &signature, state->look);
        for (size_t k = 0; k < state->edges.count; k++) {
            VEC_PUSH(scratch, &signature, state->edges.items[k].input);
            VEC_PUSH(scratch, &signature, state->edges.items[k].output.verdict);
            VEC_PUSH(scratch, &signature, state->edges.items[k].output.form);
            VEC_PUSH(scratch, &signature, state->edges.items[k].output.content);
            VEC_PUSH(scratch, &signature, before[state->edges.items[k].target]);
        }
        budget_spend(budget, WORK_PER_EDGE * signature.count);
        blocks[i] =
            intern_bytes(scratch, &signatures, signature.items, signature.count * sizeof(Index))
                .index;
    }
    return signatures.keys.count;
}

Mealy mealy_minimal(Arena *arena, const Mealy *mealy, Budget *budget)
{
    Index *blocks = ARENA_ARRAY(arena, Index, mealy->count);
    Arena *scratch = arena_new(arena);
    for (size_t before = 0, count = 1; count != before && budget_check(budget);
         arena_clear(scratch)) {
        before = count;
        count = refine(scratch, mealy, blocks, budget);
    }
    arena_destroy(scratch);
    Mealy minimal = {0};
    for (size_t i = 0; i < mealy->count && budget->reached == LIMIT_NONE; i++) {
        if (blocks[i] < minimal.count)
            continue;
        MealyState state = mealy->items[i];
        VEC_DETACH(arena, &state.edges);
        for (size_t k = 0; k < state.edges.count; k++)
            state.edges.items[k].target = blocks[state.edges.items[k].target];
        VEC_PUSH(arena, &minimal, state);
    }
    return minimal;
}
