/* All that a kind of type does. Null, `samples` and names are dealt with before a row is asked, and
 * a row that holds others asks them through the public functions. What a row leaves out is done as
 * for a short list of values: by going through them. */
#ifndef FRONTEND_MODEL_TYPES_ROW_H
#define FRONTEND_MODEL_TYPES_ROW_H

#include "frontend/model/json.h"
#include "frontend/model/sample.h"

typedef struct {
    Arena *arena;
    const Model *model;
    JsonMisfit misfit;
} Json;

typedef struct {
    Arena *arena;
    Store *store;
    const SampleHints *hints; /* for `boundaries` */
    Random *random;           /* for `awkward` */
    Values found; /* by `boundaries` and `plainer`; those outside the type are dropped */
} Sampler;

typedef struct {
    const char *(*spell)(Arena *arena, const Model *model, const Type *type);
    bool (*contains)(const Type *type, Value value);

    uint64_t (*size)(const Type *type);
    Value (*value_at)(Store *store, const Type *type, uint64_t ordinal);
    uint64_t (*ordinal)(const Type *type, Value value);

    Doc *(*to_json)(Json *json, const Type *type, Value value);
    bool (*from_json)(Json *json, const Type *type, const Doc *doc, Value *value);

    void (*boundaries)(Sampler *sampler, const Type *type);
    Value (*awkward)(Sampler *sampler, const Type *type);
    void (*plainer)(Sampler *sampler, const Type *type, Value value);
} TypeRow;

extern const TypeRow null_row, bool_row, listed_row, real_row, object_row, objects_row, stale_row;
extern const TypeRow integer_row, string_row, sequence_row, set_row, map_row, record_row;

const TypeRow *row_of(const Type *type);

/* For the parts of a value. */
bool json_read(Json *json, const Type *type, const Doc *doc, Value *value);
Doc *json_write(Json *json, const Type *type, Value value);

/* An array of `element`. */
bool json_read_items(Json *json, const Type *element, const Doc *doc, Values *items);
Doc *json_write_items(Json *json, const Type *element, const Sequence *sequence);

static inline void sampler_add(Sampler *sampler, Value value)
{
    VEC_PUSH(sampler->arena, &sampler->found, value);
}

/* The integer and the two beside it. */
void sampler_add_neighbours(Sampler *sampler, Value value);

/* Sorts what was found by value_compare(). */
void sampler_sort(Sampler *sampler);

/* None, one, the most allowed, or a few. */
size_t awkward_length(Random *random, size_t most);

/* The items without the one at `at`, or if `other` is not NULL, with that in its place. */
Values items_changed(Arena *arena, const Value *items, size_t count, size_t at, const Value *other);

/* Shrinking looks at no more places of a value than these. */
enum { PLAINER_MAX_PLACES = 64 };

static inline uint64_t saturating_sum(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static inline uint64_t saturating_product(uint64_t a, uint64_t b)
{
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

#endif
