#include "testgen/combine/tuples.h"

#include "base/index_set.h"
#include "base/intern.h"
#include "base/sort.h"

enum { WORK_PER_AXIS = 10 };

typedef struct {
    Arena *arena;
    const CombineModel *model;
    Budget *budget;
    Tuples *tuples;
    Interner within_groups; /* sets that were added for a group, and must not be added again */
    size_t strength;        /* of the whole */
    size_t level;           /* unless 0, a set must have a parameter of just this strength */
    IndexVec *groups_of;    /* by parameter */
} Builder;

typedef enum { EVERY_SET, SETS_THAT_SPARE_GROUPS } Selection;

size_t tuples_group_strength(const CombineGroup *group, size_t strength)
{
    const size_t wanted = group->strength ? group->strength : strength;
    return MIN(wanted, group->parameters.count);
}

static bool add_set(Builder *builder, const Index *parameters, size_t size)
{
    Tuples *tuples = builder->tuples;
    Axis *axes = ARENA_ARRAY(builder->arena, Axis, size);
    uint64_t count = 1;
    for (size_t i = size; i-- > 0;) {
        axes[i] = (Axis){parameters[i], (Index)count};
        count *= builder->model->parameters.items[parameters[i]].value_count;
        if (tuples->count + count > COMBINE_MAX_COMBINATIONS)
            return false;
    }
    const TupleSet set = {(Index)tuples->count, (Index)count, (Index)size, axes};
    for (size_t i = 0; i < size; i++) {
        const Axis partner = size == 2 ? axes[1 - i] : (Axis){NO_INDEX};
        VEC_PUSH(builder->arena, &tuples->of_parameter[parameters[i]],
                 (Membership){(Index)tuples->sets.count, set.first, axes[i].stride, partner});
    }
    VEC_PUSH(builder->arena, &tuples->sets, set);
    tuples->count += count;
    tuples->strength = MAX(tuples->strength, size);
    return true;
}

static bool spares_groups(const Builder *builder, const Index *parameters, size_t size)
{
    for (size_t first = 0; first < size; first++) {
        const IndexVec *groups = &builder->groups_of[parameters[first]];
        for (size_t g = 0; g < groups->count; g++) {
            const CombineGroup *group = &builder->model->groups.items[groups->items[g]];
            size_t taken = 0;
            for (size_t i = first; i < size; i++)
                taken += index_vec_find(&group->parameters, parameters[i]) != NO_INDEX;
            if (taken > tuples_group_strength(group, builder->strength))
                return false;
        }
    }
    return true;
}

/* Steps `places`, ascending numbers below `bound`, to the next such choice. */
static bool next_choice(Index *places, size_t size, size_t bound)
{
    size_t moving = size;
    while (moving > 0 && places[moving - 1] == bound - size + moving - 1)
        moving--;
    if (moving == 0)
        return false;
    places[moving - 1]++;
    for (size_t i = moving; i < size; i++)
        places[i] = places[i - 1] + 1;
    return true;
}

/* Counts by the elementary symmetric sums, so that a hopeless request fails before it starts. */
static bool is_within_limit(const Builder *builder, const IndexVec *among, size_t size)
{
    double *sums = ARENA_ARRAY(builder->arena, double, size + 1);
    sums[0] = 1;
    for (size_t i = 0; i < among->count; i++)
        for (size_t n = size; n > 0; n--)
            sums[n] += sums[n - 1] * builder->model->parameters.items[among->items[i]].value_count;
    return sums[size] <= COMBINE_MAX_COMBINATIONS;
}

static size_t strength_of(const Builder *builder, Index parameter)
{
    const size_t own = builder->model->parameters.items[parameter].strength;
    return own ? own : builder->strength;
}

static bool is_on_level(const Builder *builder, const Index *parameters, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (builder->level == 0 || strength_of(builder, parameters[i]) == builder->level)
            return true;
    return false;
}

static bool is_new_set(Builder *builder, const Index *parameters, size_t size, Selection selection)
{
    const size_t bytes = size * sizeof *parameters;
    if (builder->model->groups.count == 0)
        return is_on_level(builder, parameters, size);
    if (selection == EVERY_SET)
        return intern_bytes(builder->arena, &builder->within_groups, parameters, bytes).is_new;
    return intern_find_bytes(&builder->within_groups, parameters, bytes) == NO_INDEX &&
           spares_groups(builder, parameters, size);
}

static bool add_sets(Builder *builder, const IndexVec *among, size_t size, Selection selection)
{
    if (selection == EVERY_SET && !is_within_limit(builder, among, size))
        return false;
    Index *sorted = ARENA_COPY(builder->arena, Index, among->items, among->count);
    sort_unique_indices(sorted, among->count);
    Index *places = ARENA_ARRAY(builder->arena, Index, size);
    Index *chosen = ARENA_ARRAY(builder->arena, Index, size);
    for (Index i = 0; i < size; i++)
        places[i] = i;
    do {
        for (size_t i = 0; i < size; i++)
            chosen[i] = sorted[places[i]];
        if (is_new_set(builder, chosen, size, selection) && !add_set(builder, chosen, size))
            return false;
    } while (budget_spend(builder->budget, WORK_PER_AXIS * size) &&
             next_choice(places, size, among->count));
    return builder->budget->reached == LIMIT_NONE;
}

static Builder builder_new(Arena *arena, const CombineModel *model, size_t strength, Budget *budget)
{
    Tuples *tuples = ARENA_NEW(arena, Tuples);
    tuples->of_parameter = ARENA_ARRAY(arena, Memberships, model->parameters.count);
    return (Builder){arena, model, budget, tuples, .strength = strength};
}

const Tuples *tuples_among(Arena *arena, const CombineModel *model, const IndexVec *parameters,
                           size_t strength, Budget *budget)
{
    Builder builder = builder_new(arena, model, strength, budget);
    return add_sets(&builder, parameters, strength, EVERY_SET) ? builder.tuples : NULL;
}

/* From the weakest up. A level may have too few parameters to fill a set: they are then combined
 * with the weaker ones only, or if those are not combined at all, with each other. */
static bool add_levels(Builder *builder)
{
    IndexVec levels = {0};
    for (Index parameter = 0; parameter < builder->model->parameters.count; parameter++)
        index_set_add(builder->arena, &levels, (Index)strength_of(builder, parameter));
    for (size_t i = 0; i < levels.count; i++) {
        IndexVec among = {0};
        for (Index parameter = 0; parameter < builder->model->parameters.count; parameter++)
            if (strength_of(builder, parameter) >= levels.items[i])
                VEC_PUSH(builder->arena, &among, parameter);
        builder->level = levels.items[i];
        const size_t size = MIN(among.count, builder->level);
        if ((size == builder->level || builder->tuples->strength < 2) &&
            !add_sets(builder, &among, size, EVERY_SET))
            return false;
    }
    return true;
}

const Tuples *tuples_required(Arena *arena, const CombineModel *model, size_t strength,
                              Budget *budget)
{
    Builder builder = builder_new(arena, model, strength, budget);
    if (model->groups.count == 0)
        return add_levels(&builder) ? builder.tuples : NULL;
    builder.groups_of = ARENA_ARRAY(arena, IndexVec, model->parameters.count);
    for (size_t g = 0; g < model->groups.count; g++) {
        const CombineGroup *group = &model->groups.items[g];
        const size_t size = tuples_group_strength(group, strength);
        for (size_t i = 0; i < group->parameters.count; i++)
            VEC_PUSH(arena, &builder.groups_of[group->parameters.items[i]], (Index)g);
        if (!add_sets(&builder, &group->parameters, size, EVERY_SET))
            return NULL;
    }
    IndexVec all = {0};
    for (Index parameter = 0; parameter < model->parameters.count; parameter++)
        VEC_PUSH(arena, &all, parameter);
    /* Weak groups may leave no set of the full strength: then the strongest that there are. */
    const size_t sets_within_groups = builder.tuples->sets.count;
    size_t size = MIN(strength, all.count);
    do {
        if (!add_sets(&builder, &all, size, SETS_THAT_SPARE_GROUPS))
            return NULL;
    } while (builder.tuples->sets.count == sets_within_groups && size-- > 2);
    return builder.tuples;
}

static bool has_set(const TupleSet *set, const Index *row)
{
    for (Index i = 0; i < set->axis_count; i++)
        if (row[set->axes[i].parameter] == NO_INDEX)
            return false;
    return true;
}

void tuples_mark_row(const Tuples *tuples, const Index *row, BitWord *marks)
{
    for (size_t i = 0; i < tuples->sets.count; i++)
        if (has_set(&tuples->sets.items[i], row))
            bits_add(marks, tuple_in_set(&tuples->sets.items[i], row));
}

const TupleSet *tuples_set_of(const Tuples *tuples, Index tuple)
{
    BISECT(next, tuples->sets.count, tuples->sets.items[next].first <= tuple);
    return &tuples->sets.items[next - 1];
}

void tuples_decode(Arena *arena, const Tuples *tuples, Index tuple, Combination *combination)
{
    const TupleSet *set = tuples_set_of(tuples, tuple);
    Index rest = tuple - set->first;
    combination->count = 0;
    for (const Axis *axis = set->axes; axis < set->axes + set->axis_count; axis++) {
        VEC_PUSH(arena, combination, (Choice){axis->parameter, rest / axis->stride});
        rest %= axis->stride;
    }
}

void tuple_put(const TupleSet *set, Index tuple, Index *row)
{
    Index rest = tuple - set->first;
    for (const Axis *axis = set->axes; axis < set->axes + set->axis_count; axis++) {
        row[axis->parameter] = rest / axis->stride;
        rest %= axis->stride;
    }
}

void tuple_clear(const TupleSet *set, Index *row)
{
    for (Index i = 0; i < set->axis_count; i++)
        row[set->axes[i].parameter] = NO_INDEX;
}
