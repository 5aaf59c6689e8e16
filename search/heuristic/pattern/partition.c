/* There are two passes: in the first no database pays for distances beyond the state's own, and the
 * second shares out whatever is left. */
#include "search/heuristic/pattern/partition.h"

#include "base/sort.h"

typedef struct {
    Database *database;
    Index state;
    double merit;
    RelaxedCost *distances;
} Turn;

Database *database_new(Abstraction *abstraction, const Pricing *pricing)
{
    Arena *arena = abstraction->arena;
    Distances *measured = pricing->distances;
    abstraction_measure(abstraction, pricing->operator_costs, NO_INDEX, measured);
    abstraction_saturate(abstraction, measured);
    Database *database = ARENA_NEW(arena, Database);
    *database = (Database){
        abstraction,
        ARENA_COPY(arena, RelaxedCost, measured->distances.items, abstraction->state_count),
        ARENA_COPY(arena, RelaxedCost, measured->label_costs.items, abstraction->label_count)};
    for (size_t state = 0; state < abstraction->state_count; state++)
        database->has_dead_ends |= database->distances[state] == RELAXED_UNREACHED;
    return database;
}

void databases_compare(Arena *arena, const Databases *databases, const Pricing *pricing)
{
    Cost *demand = ARENA_ARRAY(arena, Cost, pricing->operator_count);
    for (size_t d = 0; d < databases->count; d++) {
        const Database *database = databases->items[d];
        for (size_t label = 0; label < database->abstraction->label_count; label++)
            FOR_LIST (member, &database->abstraction->operators, label)
                demand[*member] += database->wanted[label];
    }
    for (size_t d = 0; d < databases->count; d++) {
        Database *database = databases->items[d];
        const Lists *operators = &database->abstraction->operators;
        Cost stolen = 0;
        for (size_t label = 0; label < database->abstraction->label_count; label++)
            FOR_LIST (member, operators, label) {
                const Cost lacking = demand[*member] - pricing->operator_costs[*member];
                if (lacking > 0)
                    stolen += MIN(lacking, database->wanted[label]);
            }
        database->stolen = (double)stolen;
        pricing->distances->work += operators->starts[database->abstraction->label_count];
    }
    arena_release(demand, pricing->operator_count, sizeof *demand);
}

static int compare_turns(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Turn *)b)->merit, ((const Turn *)a)->merit);
}

static Turn *order_turns(Arena *arena, const Databases *databases, const Fact *facts,
                         TurnOrder order)
{
    Turn *turns = ARENA_ARRAY(arena, Turn, databases->count);
    for (size_t d = 0; d < databases->count; d++) {
        Database *database = databases->items[d];
        turns[d] = (Turn){database, abstraction_find(database->abstraction, facts)};
        if (turns[d].state != NO_INDEX && database->distances[turns[d].state] == RELAXED_UNREACHED)
            turns[d].state = NO_INDEX;
        const RelaxedCost distance =
            turns[d].state != NO_INDEX ? database->distances[turns[d].state] : 0;
        turns[d].merit = order == ORDER_BY_MERIT
                             ? distance / (1 + database->stolen)
                             : (distance > 0) / (double)database->abstraction->state_count;
    }
    sort_stable(arena, turns, databases->count, sizeof *turns, compare_turns, NULL);
    return turns;
}

/* Adds the measured distances to the turn's. False if they are all zero. */
static bool add_distances(Arena *arena, Turn *turn, const Distances *measured)
{
    const size_t state_count = turn->database->abstraction->state_count;
    bool has_any = false;
    for (size_t state = 0; state < state_count; state++) {
        const RelaxedCost distance = measured->distances.items[state];
        if (distance == 0 || turn->database->distances[state] == RELAXED_UNREACHED)
            continue;
        if (!turn->distances)
            turn->distances = ARENA_ARRAY(arena, RelaxedCost, state_count);
        turn->distances[state] += distance;
        has_any = true;
    }
    return has_any;
}

static void take_turn(Arena *arena, Turn *turn, Index focus, RelaxedCost *left, Distances *measured)
{
    const Abstraction *abstraction = turn->database->abstraction;
    abstraction_measure(abstraction, left, focus, measured);
    if (!add_distances(arena, turn, measured))
        return;
    abstraction_saturate(abstraction, measured);
    for (size_t label = 0; label < abstraction->label_count; label++)
        FOR_LIST (member, &abstraction->operators, label)
            left[*member] -= measured->label_costs.items[label];
}

static bool charge(Distances *measured, Budget *budget)
{
    const uint64_t work = measured->work;
    measured->work = 0;
    return budget_spend(budget, work);
}

Partition *partition_new(Arena *parent, const Databases *databases, const Pricing *pricing,
                         const Fact *facts, TurnOrder order, Budget *budget)
{
    Arena *arena = arena_new(parent), *scratch = arena_new(arena);
    Turn *turns = order_turns(scratch, databases, facts, order);
    RelaxedCost *left =
        ARENA_COPY(scratch, RelaxedCost, pricing->operator_costs, pricing->operator_count);
    for (size_t i = 0; i < databases->count && charge(pricing->distances, budget); i++)
        if (turns[i].merit > 0)
            take_turn(arena, &turns[i], turns[i].state, left, pricing->distances);
    for (size_t i = 0; i < databases->count && charge(pricing->distances, budget); i++)
        take_turn(arena, &turns[i], NO_INDEX, left, pricing->distances);

    Partition *partition = ARENA_NEW(arena, Partition);
    partition->arena = arena;
    for (size_t i = 0; i < databases->count; i++)
        if (turns[i].distances)
            VEC_PUSH(arena, &partition->shares, (Share){turns[i].database, turns[i].distances});
    arena_destroy(scratch);
    return partition;
}

Cost partition_estimate(const Partition *partition, const Fact *facts)
{
    Cost sum = 0;
    for (size_t i = 0; i < partition->shares.count; i++) {
        const Share *share = &partition->shares.items[i];
        const Index state = abstraction_find(share->database->abstraction, facts);
        sum += state == NO_INDEX ? 0 : share->distances[state];
    }
    return sum;
}
