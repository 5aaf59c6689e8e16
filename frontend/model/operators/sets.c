/* Operators on sets, maps and records. All keep their items ascending, so each is one merge. */
#include "frontend/model/operators/apply.h"

const char *apply_set(const Application *call, Value *result)
{
    *result = value_set(call->store, call->operands, call->count);
    return NULL;
}

const char *apply_set_of(const Application *call, Value *result)
{
    const Sequence *source = call->operands[0].sequence;
    *result = value_set(call->store, source->items, source->count);
    return NULL;
}

/* The members that are in the left set alone, in both, and in the right alone. */
typedef struct {
    bool left, both, right;
} Regions;

static Values merge(const Application *call, Regions kept)
{
    const Sequence *a = call->operands[0].sequence, *b = call->operands[1].sequence;
    arena_clear(call->store->scratch);
    Values merged = {ARENA_ARRAY(call->store->scratch, Value, a->count + b->count)};
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        const int order = i == a->count   ? 1
                          : k == b->count ? -1
                                          : value_order(a->items[i], b->items[k]);
        if (order < 0 ? kept.left : order == 0 ? kept.both : kept.right)
            merged.items[merged.count++] = order <= 0 ? a->items[i] : b->items[k];
        i += order <= 0;
        k += order >= 0;
    }
    return merged;
}

const char *apply_set_algebra(const Application *call, Value *result)
{
    const ExprOperator op = call->op;
    const Regions kept = {.left = op != OP_INTERSECTION,
                          .both = op == OP_UNION || op == OP_INTERSECTION,
                          .right = op == OP_UNION || op == OP_SYMMETRIC_DIFFERENCE};
    const Values merged = merge(call, kept);
    *result = value_sequence(call->store, merged.items, merged.count);
    return NULL;
}

const char *apply_subset(const Application *call, Value *result)
{
    const bool is_subset = merge(call, (Regions){.left = true}).count == 0;
    const bool are_equal = value_equal(call->operands[0], call->operands[1]);
    *result = value_bool(is_subset && (call->op == OP_SUBSET || !are_equal));
    return NULL;
}

const char *apply_map(const Application *call, Value *result)
{
    const size_t count = call->count / 2;
    arena_clear(call->store->scratch);
    Value *keys = ARENA_ARRAY(call->store->scratch, Value, call->count), *values = keys + count;
    for (size_t i = 0; i < count; i++) {
        keys[i] = call->operands[2 * i];
        values[i] = call->operands[2 * i + 1];
    }
    *result = value_map(call->store, keys, values, count);
    return NULL;
}

const char *apply_lookup(const Application *call, Value *result)
{
    const Value *found = value_lookup(call->operands[0], call->operands[1]);
    if (!found && call->op != OP_GET)
        return "the key is not in the map";
    *result = found ? *found : call->operands[2];
    return NULL;
}

const char *apply_values(const Application *call, Value *result)
{
    const Sequence *map = call->operands[0].sequence;
    *result = value_sequence(call->store, map->values, map->count);
    return NULL;
}

/* Drops the key, and puts it in again if a value is given. */
const char *apply_put(const Application *call, Value *result)
{
    const Sequence *map = call->operands[0].sequence;
    const Value key = call->operands[1];
    arena_clear(call->store->scratch);
    Value *keys = ARENA_ARRAY(call->store->scratch, Value, 2 * (map->count + 1));
    Value *values = keys + map->count + 1;
    bool is_due = call->op != OP_DROP;
    size_t count = 0;
    for (size_t i = 0; i <= map->count; i++) {
        const int order = i < map->count ? value_order(map->items[i], key) : 1;
        if (is_due && order >= 0) {
            keys[count] = key;
            values[count++] = call->operands[2];
            is_due = false;
        }
        if (i < map->count && order != 0) {
            keys[count] = map->items[i];
            values[count++] = map->values[i];
        }
    }
    *result = value_sorted_map(call->store, keys, values, count);
    return NULL;
}
