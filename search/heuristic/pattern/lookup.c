/* Each abstract state has one row, with a column for each partition, so an estimate reads one cache
 * line a database and adds four columns at a time. A sum that wraps around only gets lower. */
#include "search/heuristic/pattern/lookup.h"

enum { LANES = 4 };

typedef struct {
    Abstraction abstraction;
    const RelaxedCost *rows; /* that of a dead end starts with RELAXED_UNREACHED */
} Table;

typedef struct {
    Heuristic base;
    VEC(Table) tables;
    size_t width; /* of a row: a multiple of LANES */
    const RelaxedCost **found;
    Cost grain;
    uint64_t work;
} Lookup;

static Cost estimate(Heuristic *self, StateView *state)
{
    const Lookup *lookup = (const Lookup *)self;
    size_t found_count = 0;
    state->work += lookup->work;
    /* All rows are located first, so that the waits for them overlap. */
    for (size_t t = 0; t < lookup->tables.count; t++) {
        const Table *table = &lookup->tables.items[t];
        const Index row = abstraction_find(&table->abstraction, state->facts);
        if (row != NO_INDEX)
            lookup->found[found_count++] = table->rows + row * lookup->width;
    }
    for (size_t t = 0; t < found_count; t++)
        if (lookup->found[t][0] == RELAXED_UNREACHED)
            return COST_INFINITE;
    RelaxedCost best = 0;
    for (size_t column = 0; column < lookup->width; column += LANES) {
        RelaxedCost sums[LANES] = {0};
        for (size_t t = 0; t < found_count; t++)
            for (size_t lane = 0; lane < LANES; lane++)
                sums[lane] += lookup->found[t][column + lane];
        for (size_t lane = 0; lane < LANES; lane++)
            best = MAX(sums[lane], best);
    }
    return relaxed_to_real(best, lookup->grain);
}

static const RelaxedCost *share_of(const Partition *partition, const Database *database)
{
    for (size_t i = 0; i < partition->shares.count; i++)
        if (partition->shares.items[i].database == database)
            return partition->shares.items[i].distances;
    return NULL;
}

static Table table_for(Arena *arena, const Database *database, const Partitions *partitions,
                       size_t width)
{
    const size_t state_count = database->abstraction->state_count;
    RelaxedCost *rows = ARENA_ARRAY(arena, RelaxedCost, state_count * width);
    for (size_t column = 0; column < partitions->count; column++) {
        const RelaxedCost *distances = share_of(partitions->items[column], database);
        for (size_t state = 0; distances && state < state_count; state++)
            rows[state * width + column] = distances[state];
    }
    for (size_t state = 0; state < state_count; state++)
        if (database->distances[state] == RELAXED_UNREACHED)
            rows[state * width] = RELAXED_UNREACHED;
    return (Table){*database->abstraction, rows};
}

Heuristic *lookup_new(Arena *arena, const Databases *databases, const Partitions *partitions,
                      Cost grain)
{
    Lookup *lookup = ARENA_NEW(arena, Lookup);
    lookup->base.estimate = estimate;
    lookup->grain = grain;
    lookup->width =
        partitions->count > LANES ? (partitions->count + LANES - 1) / LANES * LANES : LANES;
    size_t steps = 0;
    for (size_t d = 0; d < databases->count; d++) {
        const Database *database = databases->items[d];
        if (!database->is_used)
            continue;
        VEC_PUSH(arena, &lookup->tables, table_for(arena, database, partitions, lookup->width));
        steps += 4 + database->abstraction->pattern.count + 2 * database->abstraction->usual_depth +
                 lookup->width / LANES;
    }
    lookup->work = 1 + steps / 10;
    lookup->found = ARENA_ARRAY(arena, const RelaxedCost *, lookup->tables.count);
    return &lookup->base;
}
