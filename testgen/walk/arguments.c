#include "testgen/walk/arguments.h"

#include "frontend/model/sample.h"

enum {
    PERCENT_BY_HABIT = 75,
    PERCENT_ANY = 35,
    PERCENT_SAME_OBJECT = 90,
    PERCENT_AS_INDEX = 15,
    PERCENT_FROM_OWN_CALL = 25,
    POWERS_OF_TWO = 12,
    PERCENT_BOUNDARY = 35,
    SMALL_INTEGERS = 100
};

typedef struct {
    Arena *arena;
    const Surroundings *around;
    Random *random;
    Index operation;
    StateParts parts; /* with those of the objects drawn so far */
    Values drawn;
} Draw;

static Value one_of(Random *random, const Values *values)
{
    return values->items[random_below(random, values->count)];
}

static size_t recent_arity(const Surroundings *around)
{
    const Call *recent = &around->recent;
    return recent->arguments ? around->model->operations.items[recent->operation].params.count : 0;
}

static bool draw_object(Draw *draw, const Type *type, Value *object)
{
    const Surroundings *around = draw->around;
    const Model *model = around->model;
    Values live = {0};
    Values recent = {0};
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        if (!slot_is_live(model, around->state, slot) ||
            !class_is_a(model, model->slot_classes.items[slot], type->class))
            continue;
        VEC_PUSH(draw->arena, &live, value_object(slot));
        if (value_find(around->recent.arguments, recent_arity(around), VEC_LAST(&live)) !=
                NO_INDEX &&
            value_find(draw->drawn.items, draw->drawn.count, VEC_LAST(&live)) == NO_INDEX)
            VEC_PUSH(draw->arena, &recent, VEC_LAST(&live));
    }
    if (type->optional)
        VEC_PUSH(draw->arena, &live, NULL_VALUE);
    if (live.count == 0)
        return false;
    const bool stays = around->keeps_to_objects && recent.count > 0 &&
                       random_chance(draw->random, PERCENT_SAME_OBJECT);
    *object = one_of(draw->random, stays ? &recent : &live);
    if (object->kind == VALUE_OBJECT)
        outline_object(around->outliner, draw->arena, around->state, *object, 0, &draw->parts);
    return true;
}

/* NULL if there is none. The fields of an object that was drawn come last, and are preferred. */
static const StatePart *some_collection(Draw *draw)
{
    const StatePart *chosen = NULL;
    uint64_t best = 0;
    const uint64_t key = random_next(draw->random);
    for (size_t i = 0; i < draw->parts.count; i++) {
        const StatePart *part = &draw->parts.items[i];
        const uint64_t lot = hash_mix(key, part->label) >> (i < draw->around->parts.count ? 2 : 0);
        if (part->count > 0 && lot >= best) {
            chosen = part;
            best = lot;
        }
    }
    return chosen;
}

/* Whether the values of one are likely to be meant for the other. */
static bool types_are_alike(const Type *a, const Type *b)
{
    if (a && type_is_text(a))
        return type_is_text(b);
    return a && a->kind == b->kind &&
           (a->kind != TYPE_INTEGER || (a->lo == b->lo && a->hi == b->hi));
}

/* Null if there is no collection. */
static Value from_collection(Draw *draw, const Type *type, Habit habit)
{
    const StatePart *part = some_collection(draw);
    if (!part)
        return NULL_VALUE;
    const bool is_index =
        !types_are_alike(part->item_type, type) ||
        (type->kind == TYPE_INTEGER && random_chance(draw->random, PERCENT_AS_INDEX));
    const size_t at = habit == HABIT_FIRST  ? 0
                      : habit == HABIT_LAST ? part->count - 1
                                            : random_below(draw->random, part->count + is_index);
    if (!is_index)
        return part->items[at];
    const bool is_from_the_back =
        type->kind == TYPE_INTEGER && type->lo < 0 && random_chance(draw->random, 50);
    return value_integer((int64_t)at - (is_from_the_back ? (int64_t)part->count : 0));
}

static Value at_an_edge(Draw *draw, const Local *param)
{
    const Type *type = param->type;
    int64_t powers = 0;
    while (type->kind == TYPE_INTEGER && powers < POWERS_OF_TWO && 4 << powers <= type->hi)
        powers++;
    if (powers == 0 || random_chance(draw->random, 30))
        return random_chance(draw->random, 50) ? param->arguments.items[0]
                                               : VEC_LAST(&param->arguments);
    const int64_t power = (int64_t)4 << random_below(draw->random, (size_t)powers);
    return value_integer(power + (random_chance(draw->random, 50)   ? 0
                                  : random_chance(draw->random, 50) ? 1
                                                                    : -1));
}

/* Null if none of the recent values is of the type. */
static Value near_recent(Draw *draw, const Local *param, int64_t offset)
{
    const Model *model = draw->around->model;
    const bool is_own = draw->drawn.count > 0 && random_chance(draw->random, PERCENT_FROM_OWN_CALL);
    const Call *recent =
        is_own ? &(Call){draw->operation, draw->drawn.items} : &draw->around->recent;
    const Locals *params = &model->operations.items[recent->operation].params;
    const size_t count = is_own ? draw->drawn.count : recent_arity(draw->around);
    for (size_t i = 0; i < count; i++) {
        const size_t place = (draw->drawn.count + i) % count;
        const Value value = recent->arguments[place];
        if (!types_are_alike(params->items[place]->type, param->type))
            continue;
        if (value.kind == VALUE_INTEGER && value.integer > INT64_MIN && value.integer < INT64_MAX)
            return value_integer(value.integer + offset);
        const Values *all = &param->arguments;
        const size_t at = value_find(all->items, all->count, value);
        return at == NO_INDEX ? value : all->items[(at + all->count + (size_t)offset) % all->count];
    }
    return NULL_VALUE;
}

static Value any_value(Draw *draw, const Local *param)
{
    const Type *type = param->type;
    Store *store = draw->around->model->store;
    if (param_sampling(param) != SAMPLING_BOUNDARY || random_chance(draw->random, PERCENT_BOUNDARY))
        return one_of(draw->random, &param->arguments);
    const uint64_t size = type_size(type);
    if (random_chance(draw->random, 50))
        return value_awkward(store, type, draw->random);
    if (size == UINT64_MAX && type->kind == TYPE_INTEGER)
        return value_integer(random_below(draw->random, SMALL_INTEGERS));
    return type_value_at(store, type,
                         random_next(draw->random) % (size < UINT64_MAX ? size : SMALL_INTEGERS));
}

static Value by_habit(Draw *draw, const Local *param, Habit habit)
{
    switch (habit) {
    case HABIT_INSIDE:
    case HABIT_FIRST:
    case HABIT_LAST: return from_collection(draw, param->type, habit);
    case HABIT_EDGE: return at_an_edge(draw, param);
    case HABIT_SAME: return near_recent(draw, param, 0);
    case HABIT_NEXT: return near_recent(draw, param, 1);
    case HABIT_PREVIOUS: return near_recent(draw, param, -1);
    case HABIT_ANY:
    case HABIT_COUNT: break;
    }
    return any_value(draw, param);
}

static bool has_samples(const Type *type)
{
    return type->samples.count > 0;
}

bool param_allows(const Local *param, Value value)
{
    if (value.kind == VALUE_OBJECT || !type_contains(param->type, value))
        return false;
    return !type_has_part(param->type, has_samples) ||
           value_find(param->arguments.items, param->arguments.count, value) != NO_INDEX;
}

static Value draw_data(Draw *draw, const Local *param)
{
    Habit habit = draw->around->habit;
    if (habit == HABIT_ANY || !random_chance(draw->random, PERCENT_BY_HABIT))
        habit = random_chance(draw->random, PERCENT_ANY) ? HABIT_ANY
                                                         : random_below(draw->random, HABIT_COUNT);
    Value value = by_habit(draw, param, habit);
    if (value.kind == VALUE_NULL || !param_allows(param, value))
        value = any_value(draw, param);
    return param_allows(param, value) ? value : one_of(draw->random, &param->arguments);
}

static bool draw_argument(Draw *draw, const Local *param, Value *argument)
{
    const Type *type = param->type;
    if (type->kind == TYPE_OBJECT)
        return draw_object(draw, type, argument);
    if (type->kind == TYPE_STALE) {
        *argument = value_stale(type->class);
        return value_is_true(
            draw->around->state.cells[cell_of_stale(draw->around->model, type->class)]);
    }
    if (param->arguments.count > 0)
        *argument = draw_data(draw, param);
    return param->arguments.count > 0;
}

bool call_draw(Arena *arena, const Surroundings *around, Index operation, Random *random,
               Call *call)
{
    const Model *model = around->model;
    const Locals *params = &model->operations.items[operation].params;
    Draw draw = {arena, around, random, operation};
    VEC_APPEND(arena, &draw.parts, &around->parts);
    for (size_t i = 0; i < params->count; i++) {
        Value argument;
        if (!draw_argument(&draw, params->items[i], &argument))
            return false;
        VEC_PUSH(arena, &draw.drawn, argument);
    }
    *call = (Call){operation, draw.drawn.items};
    const uint64_t key = random_next(random);
    for (Index i = 0; i < model->variables.count; i++)
        if (model->variables.items[i].is_input &&
            hash_mix(key, hash_of_name(model->variables.items[i].name)) % 2)
            VEC_PUSH(arena, &call->inputs, i);
    return true;
}
