#include "testgen/walk/novelty.h"

#include "base/hash.h"

enum { SHARES = 4, PARTS_WEIGHED = 12, SMALLEST_RING = 4 };

FeatureCounts feature_counts_new(Arena *arena, unsigned size_bits)
{
    const size_t size = (size_t)1 << size_bits;
    return (FeatureCounts){ARENA_ARRAY(arena, uint8_t, size), size};
}

static void halve_counts(FeatureCounts *table)
{
    table->used = 0;
    for (size_t i = 0; i < table->size; i++) {
        table->counts[i] /= 2;
        table->used += table->counts[i] > 0;
    }
}

bool feature_counts_add(FeatureCounts *table, uint64_t feature)
{
    if (table->used > table->size / 2)
        halve_counts(table);
    uint8_t *count = &table->counts[feature & (table->size - 1)];
    const bool is_new = *count == 0;
    table->used += is_new;
    if (*count < UINT8_MAX)
        ++*count;
    return is_new;
}

uint64_t feature_counts_rarity(const FeatureCounts *table, const Features *features)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < features->count; i++) {
        const uint32_t count = feature_counts_get(table, features->items[i]);
        const bool is_own =
            table->share == 0 || (features->items[i] >> 32) % SHARES == table->share % SHARES;
        sum += NOVELTY_HIGHEST / (1 + 3 * count) / (is_own ? 1 : 2);
    }
    return features->count > 0 ? sum / features->count : 0;
}

void history_add(History *history, const Model *model, const Move *move)
{
    const size_t arity = call_params(model, &move->step.call)->count;
    history->last_kind = move->kind;
    if (move->change.is_idle)
        return;
    if (arity > 0)
        history->last_change = move->step.call;
    for (size_t i = CHANGES_RECALLED - 1; i > 0; i--)
        history->kinds[i] = history->kinds[i - 1];
    history->kinds[0] = move->kind;
    history->last_shape = move->change.shape;
    history->offset += move->change.shift;
    history->peak = MAX(history->peak, move->change.size);
}

typedef struct {
    Arena *arena;
    Features features;
    uint64_t family; /* keeps features of different sorts apart */
} FeatureList;

static void add(FeatureList *list, uint64_t subject, uint64_t circumstance)
{
    VEC_PUSH(list->arena, &list->features, hash_mix(hash_mix(list->family, subject), circumstance));
}

typedef enum { PLACE_NONE, PLACE_ONLY, PLACE_FIRST, PLACE_LAST, PLACE_EARLY, PLACE_LATE } Place;

static Place place_among(size_t at, size_t count)
{
    if (at >= count)
        return PLACE_NONE;
    if (at == 0)
        return count == 1 ? PLACE_ONLY : PLACE_FIRST;
    return at == count - 1 ? PLACE_LAST : 2 * at < count ? PLACE_EARLY : PLACE_LATE;
}

/* An argument may be an item of the collection, and an integer may be an index into it. */
static uint64_t relation(Value argument, const StatePart *part)
{
    if (part->count == 0)
        return hash_of_value(argument) == part->summary;
    const uint64_t as_item =
        place_among(value_find(part->items, part->count, argument), part->count);
    if (argument.kind != VALUE_INTEGER)
        return as_item;
    const int64_t count = (int64_t)part->count;
    const int64_t at = argument.integer < 0 ? argument.integer + count : argument.integer;
    return hash_mix(hash_mix(as_item, place_among((size_t)at, part->count)),
                    (at == count) + 2U * (argument.integer < 0));
}

static void add_arguments(FeatureList *list, const Locals *params, const StateParts *parts,
                          const Move *move)
{
    const Value *arguments = move->step.call.arguments;
    for (size_t i = 0; i < params->count; i++) {
        const uint64_t role = hash_mix(move->kind, i);
        const Value argument = arguments[i];
        const bool is_count = argument.kind == VALUE_INTEGER && argument.integer > 0;
        const uint64_t value =
            is_count ? size_class((size_t)argument.integer) : hash_of_value(argument);
        add(list, role, hash_mix(value, value_find(arguments, i, argument)));
        for (size_t k = 0; k < parts->count && k < PARTS_WEIGHED; k++) {
            const StatePart *part = &parts->items[parts->count - 1 - k];
            add(list, hash_mix(role, part->label),
                part->count > 0 ? relation(argument, part) : hash_mix(value, part->summary));
        }
    }
}

/* Whether the items would start at the edge of a ring that has grown with them, end there, or
 * wrap around. */
static uint64_t lie_of_ring(const History *history, size_t size)
{
    size_t capacity = SMALLEST_RING;
    while (capacity <= history->peak || capacity <= size)
        capacity *= 2;
    const size_t front = (size_t)history->offset & (capacity - 1);
    return front == 0 ? 0 : 1U + (front + size >= capacity) + (front + size > capacity);
}

static bool shares_argument(const Model *model, const Call *last, const Call *call)
{
    const size_t count = last->arguments ? call_params(model, last)->count : 0;
    for (size_t i = 0; i < call_params(model, call)->count; i++)
        if (value_find(last->arguments, count, call->arguments[i]) != NO_INDEX)
            return true;
    return false;
}

static void add_history(FeatureList *list, const Model *model, const History *history,
                        const Move *move)
{
    const uint64_t effect = hash_mix(move->kind, move->change.shape);
    const uint64_t last_effect = hash_mix(history->kinds[0], history->last_shape);
    add(list, move->kind,
        hash_mix(history->last_kind,
                 shares_argument(model, &history->last_change, &move->step.call)));
    list->family++;
    add(list, effect, last_effect);
    list->family++;
    add(list, move->kind, hash_mix(history->kinds[0], history->kinds[1]));
    list->family++;
    add(list, move->kind, history->kinds[2]);
    add(list, move->kind, history->kinds[3]);
    list->family++;
    if (move->change.size > 0)
        add(list, effect,
            hash_mix(lie_of_ring(history, move->change.size), move->change.size < history->peak));
}

Features move_features(Arena *arena, const Model *model, const History *history,
                       const StateParts *parts, const Move *move)
{
    const Locals *params = call_params(model, &move->step.call);
    const uint64_t effect = hash_mix(move->kind, move->change.shape);
    FeatureList list = {arena};
    add(&list, effect, 0);
    if (move->change.size > 0)
        add(&list, effect, 1 + size_class(move->change.size_after));
    list.family++;
    for (size_t k = 0; k < parts->count && k < PARTS_WEIGHED; k++) {
        const StatePart *part = &parts->items[parts->count - 1 - k];
        add(&list, effect, hash_mix(part->label, part->summary));
    }
    list.family++;
    add_arguments(&list, params, parts, move);
    list.family++;
    add_history(&list, model, history, move);
    return list.features;
}
