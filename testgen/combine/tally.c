#include "testgen/combine/tally.h"

bool tally_start(Tally *tally, Arena *arena, const CoverJob *job, const CombineRows *rows,
                 Budget *budget)
{
    const Tuples *tuples = job->tuples;
    if (!budget_has_room(budget, tuples->count * sizeof(TupleCount)))
        return false;
    *tally = (Tally){arena, tuples, ARENA_ARRAY(arena, TupleCount, tuples->count),
                     .set_seen_at = ARENA_ARRAY(arena, uint64_t, tuples->sets.count)};
    for (size_t tuple = 0; tuple < tuples->count; tuple++)
        tally->counts[tuple] = (TupleCount){bits_has(job->settled, tuple), 1};
    for (size_t i = 0; i < tuples->sets.count && budget_spend(budget, rows->count); i++)
        for (size_t r = 0; r < rows->count; r++)
            tally->counts[tuple_in_set(&tuples->sets.items[i], rows->items[r])].rows++;
    return budget->reached == LIMIT_NONE;
}

static void release(Tally *tally, Index tuple)
{
    if (--tally->counts[tuple].rows == 0)
        VEC_PUSH(tally->arena, &tally->lost, tuple);
}

void tally_remove_row(Tally *tally, const Index *row)
{
    for (size_t i = 0; i < tally->tuples->sets.count; i++)
        release(tally, tuple_in_set(&tally->tuples->sets.items[i], row));
}

/* Is this the first time that the current change comes to the set? */
static bool visit(Tally *tally, const Membership *member)
{
    const bool is_first = tally->set_seen_at[member->set] != tally->now;
    tally->set_seen_at[member->set] = tally->now;
    return is_first;
}

void tally_change_row(Tally *tally, Index *row, const Index *changed_row, const IndexVec *changed)
{
    tally->now++;
    for (size_t c = 0; c < changed->count; c++) {
        const Index parameter = changed->items[c];
        const Memberships *members = &tally->tuples->of_parameter[parameter];
        for (size_t i = 0; i < members->count; i++) {
            const Membership *member = &members->items[i];
            if (!visit(tally, member))
                continue;
            const Index gained =
                tuple_of_member(tally->tuples, member, changed_row, changed_row[parameter]);
            tally->counts[gained].rows++;
            release(tally, tuple_of_member(tally->tuples, member, row, row[parameter]));
        }
    }
    for (size_t c = 0; c < changed->count; c++)
        row[changed->items[c]] = changed_row[changed->items[c]];
}

size_t tally_unique_in_row(const Tally *tally, const Index *row)
{
    size_t unique = 0;
    for (size_t i = 0; i < tally->tuples->sets.count; i++)
        unique += tally->counts[tuple_in_set(&tally->tuples->sets.items[i], row)].rows == 1;
    return unique;
}

/* Without a branch: the outcome is as good as random, and the search spends its time here. */
static int64_t gain_of_exchange(const Tally *tally, Index old_tuple, Index new_tuple)
{
    const TupleCount given = tally->counts[old_tuple];
    const TupleCount taken = tally->counts[new_tuple];
    const uint32_t won = taken.weight * (taken.rows == 0);
    const uint32_t lost = given.weight * (given.rows == 1);
    return (int64_t)won - lost;
}

static int64_t gain_of_cell(const Tally *tally, const Index *row, Index parameter, Index value)
{
    const Memberships *members = &tally->tuples->of_parameter[parameter];
    const Index old = row[parameter];
    int64_t gain = 0;
    for (size_t i = 0; i < members->count; i++) {
        const Index held = tuple_of_member(tally->tuples, &members->items[i], row, old);
        gain += gain_of_exchange(tally, held, held + (value - old) * members->items[i].stride);
    }
    return gain;
}

int64_t tally_gain(Tally *tally, const Index *row, const Index *changed_row,
                   const IndexVec *changed)
{
    if (changed->count == 1)
        return gain_of_cell(tally, row, changed->items[0], changed_row[changed->items[0]]);
    int64_t gain = 0;
    tally->now++;
    for (size_t c = 0; c < changed->count; c++) {
        const Index parameter = changed->items[c];
        const Memberships *members = &tally->tuples->of_parameter[parameter];
        for (size_t i = 0; i < members->count; i++) {
            const Membership *member = &members->items[i];
            if (!visit(tally, member))
                continue;
            gain += gain_of_exchange(
                tally, tuple_of_member(tally->tuples, member, row, row[parameter]),
                tuple_of_member(tally->tuples, member, changed_row, changed_row[parameter]));
        }
    }
    return gain;
}

void tally_sweep(Tally *tally)
{
    size_t kept = 0;
    for (size_t i = 0; i < tally->lost.count; i++) {
        TupleCount *count = &tally->counts[tally->lost.items[i]];
        if (count->rows == 0) {
            count->weight += count->weight < UINT32_MAX;
            tally->lost.items[kept++] = tally->lost.items[i];
        }
    }
    tally->lost.count = kept;
}
