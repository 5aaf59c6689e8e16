/* Take away a row, and win back the tuples that only it held, one move at a time. A move picks an
 * uncovered tuple and writes it into the row where that costs least, among the rows that nearly
 * have it; the row is mended if the rules demand it. Two things keep the search from circling:
 * a cell that has just changed is left alone for a few moves, and a tuple weighs more the longer it
 * has been uncovered, until it is worth more than whatever stands in its way. */
#include "testgen/combine/shrink.h"

#include "testgen/combine/tally.h"

#include <string.h>

enum {
    TABU_MOVES = 3,     /* at most; drawn afresh each time */
    ROWS_SAMPLED = 16,  /* to find one that will hardly be missed */
    PATIENCE = 50,      /* moves before giving up, for each cell and each second of effort */
    STEPS_PER_WORK = 3, /* the inner loops here are quicker than most */
    WORK_PER_MOVE = 20,
};

#define PINNED UINT64_MAX

typedef struct {
    Index *values;
    uint64_t *free_at; /* by parameter: the first move that may change the cell, or PINNED */
} Row;

/* New values for some cells of a row. */
typedef struct {
    Row *row;
    IndexVec changed;
    Index *values; /* by parameter */
    int64_t gain;
} Move;

typedef struct {
    Arena *arena;
    const CoverJob *job;
    Budget *budget;
    size_t width;
    Tally tally;
    VEC(Row) rows;
    uint64_t move_count;
    Combination wanted;
    IndexVec nearest;
    Move trial, best;
} TabuSearch;

static bool is_pinned(const CoverJob *job, size_t row, size_t parameter)
{
    return row < job->seeds.count && job->seeds.items[row][parameter] != NO_INDEX;
}

/* Each tuple of a set needs a row of its own. */
static size_t fewest_rows_possible(const TabuSearch *search)
{
    const CoverJob *job = search->job;
    size_t fewest = job->seeds.count;
    for (size_t i = 0; i < job->tuples->sets.count; i++) {
        const TupleSet *set = &job->tuples->sets.items[i];
        size_t needed = 0;
        for (Index tuple = set->first; tuple < set->first + set->count; tuple++)
            needed += search->tally.counts[tuple].rows > 0 && !bits_has(job->settled, tuple);
        fewest = MAX(needed, fewest);
    }
    return fewest;
}

static void remove_a_row(TabuSearch *search)
{
    const size_t first = search->job->seeds.count;
    size_t chosen = first;
    size_t least_unique = SIZE_MAX;
    for (size_t i = 0; i < ROWS_SAMPLED; i++) {
        const size_t row = first + random_below(search->job->random, search->rows.count - first);
        const size_t unique = tally_unique_in_row(&search->tally, search->rows.items[row].values);
        if (unique < least_unique) {
            chosen = row;
            least_unique = unique;
        }
    }
    budget_spend(search->budget, ROWS_SAMPLED * search->job->tuples->sets.count);
    tally_remove_row(&search->tally, search->rows.items[chosen].values);
    search->rows.items[chosen] = VEC_LAST(&search->rows);
    search->rows.count--;
}

/* The rows that differ least from the wanted tuple, among those that are free to take it. */
static void find_nearest_rows(TabuSearch *search)
{
    const Combination *wanted = &search->wanted;
    size_t least = wanted->count;
    search->nearest.count = 0;
    for (Index r = 0; r < search->rows.count; r++) {
        const Row *row = &search->rows.items[r];
        size_t distance = 0;
        for (size_t i = 0; i < wanted->count; i++)
            distance += row->values[wanted->items[i].parameter] != wanted->items[i].value;
        if (distance > least)
            continue;
        bool is_free = true;
        for (size_t i = 0; i < wanted->count; i++)
            is_free &= (row->values[wanted->items[i].parameter] == wanted->items[i].value) |
                       (row->free_at[wanted->items[i].parameter] <= search->move_count);
        if (!is_free)
            continue;
        if (distance < least)
            search->nearest.count = 0;
        least = distance;
        search->nearest.items[search->nearest.count++] = r;
    }
    budget_spend(search->budget, search->rows.count * wanted->count / STEPS_PER_WORK);
}

static bool mend(TabuSearch *search, Move *move)
{
    const CoverJob *job = search->job;
    if (!rules_mend(job->rules, move->values, &search->wanted, &move->changed, job->random,
                    search->budget))
        return false;
    for (size_t i = 0; i < move->changed.count; i++)
        if (move->row->free_at[move->changed.items[i]] > search->move_count)
            return false;
    return true;
}

/* Works out `search->trial`: the wanted tuple written into this row. */
static bool try_row(TabuSearch *search, Row *row)
{
    Move *move = &search->trial;
    move->row = row;
    move->changed.count = 0;
    memcpy(move->values, row->values, search->width * sizeof(Index));
    for (size_t i = 0; i < search->wanted.count; i++) {
        const Choice choice = search->wanted.items[i];
        if (row->values[choice.parameter] != choice.value) {
            move->values[choice.parameter] = choice.value;
            move->changed.items[move->changed.count++] = choice.parameter;
        }
    }
    if (!mend(search, move))
        return false;
    const Index first = move->changed.items[0];
    move->gain = tally_gain(&search->tally, row->values, move->values, &move->changed);
    const size_t steps = search->job->tuples->of_parameter[first].count * move->changed.count *
                         (search->wanted.count + 1) / 2;
    budget_spend(search->budget, 2 + steps / STEPS_PER_WORK);
    return true;
}

static bool find_best_move(TabuSearch *search)
{
    size_t equally_good = 0;
    find_nearest_rows(search);
    for (size_t i = 0; i < search->nearest.count; i++) {
        if (!try_row(search, &search->rows.items[search->nearest.items[i]]))
            continue;
        if (equally_good > 0 && search->trial.gain < search->best.gain)
            continue;
        equally_good = search->trial.gain > search->best.gain ? 1 : equally_good + 1;
        if (random_below(search->job->random, equally_good) == 0) {
            const Move spare = search->best;
            search->best = search->trial;
            search->trial = spare;
        }
    }
    return equally_good > 0;
}

static void make_a_move(TabuSearch *search)
{
    Tally *tally = &search->tally;
    const Index tuple = tally->lost.items[random_below(search->job->random, tally->lost.count)];
    tuples_decode(search->arena, search->job->tuples, tuple, &search->wanted);
    search->move_count++;
    if (find_best_move(search)) {
        const Move *move = &search->best;
        tally_change_row(tally, move->row->values, move->values, &move->changed);
        for (size_t i = 0; i < move->changed.count; i++)
            move->row->free_at[move->changed.items[i]] =
                search->move_count + 2 + random_below(search->job->random, TABU_MOVES);
    }
    tally_sweep(tally);
    budget_spend(search->budget, WORK_PER_MOVE + tally->lost.count);
}

static bool regain_coverage(TabuSearch *search)
{
    const double seconds = (double)search->budget->work_limit / WORK_PER_SECOND;
    const double cells = (double)search->rows.count * (double)search->width;
    const double last_move = (double)search->move_count + (1 + seconds * PATIENCE) * cells;
    tally_sweep(&search->tally);
    while (search->tally.lost.count > 0 && (double)search->move_count < last_move &&
           search->budget->reached == LIMIT_NONE)
        make_a_move(search);
    return search->tally.lost.count == 0;
}

static Move move_new(Arena *arena, size_t width)
{
    Move move = {.values = ARENA_ARRAY(arena, Index, width)};
    VEC_RESERVE(arena, &move.changed, width);
    return move;
}

static void add_rows(TabuSearch *search, const CombineRows *rows)
{
    VEC_RESERVE(search->arena, &search->nearest, rows->count);
    for (size_t r = 0; r < rows->count; r++) {
        const Row row = {combine_copy_row(search->arena, search->job->model, rows->items[r]),
                         ARENA_ARRAY(search->arena, uint64_t, search->width)};
        for (size_t parameter = 0; parameter < search->width; parameter++)
            row.free_at[parameter] = is_pinned(search->job, r, parameter) ? PINNED : 0;
        VEC_PUSH(search->arena, &search->rows, row);
    }
}

static void keep_rows(const TabuSearch *search, CombineRows *rows)
{
    rows->count = search->rows.count;
    for (size_t r = 0; r < rows->count; r++)
        memcpy(rows->items[r], search->rows.items[r].values, search->width * sizeof(Index));
    budget_spend(search->budget, rows->count);
}

void shrink_array(const CoverJob *job, CombineRows *rows, Budget *budget)
{
    Arena *arena = arena_new(job->arena);
    const size_t width = job->model->parameters.count;
    TabuSearch search = {
        arena, job, budget, width, .trial = move_new(arena, width), .best = move_new(arena, width)};
    if (tally_start(&search.tally, arena, job, rows, budget)) {
        add_rows(&search, rows);
        const size_t fewest = fewest_rows_possible(&search);
        while (search.rows.count > fewest && budget->reached == LIMIT_NONE) {
            remove_a_row(&search);
            if (!regain_coverage(&search))
                break;
            keep_rows(&search, rows);
        }
    }
    arena_destroy(arena);
}

static Index draw_value(const CombineParameter *parameter, Random *random)
{
    uint64_t total = 0;
    for (Index value = 0; value < parameter->value_count; value++)
        total += parameter->weights[value];
    uint64_t ticket = total > 0 ? random_next(random) % total : 0;
    Index value = 0;
    for (; value + 1 < parameter->value_count && ticket >= parameter->weights[value]; value++)
        ticket -= parameter->weights[value];
    return value;
}

/* A value that is new to the row gains nothing in a complete array, so no gain means no loss. */
static void draw_cell(const CoverJob *job, Tally *tally, Index *row, Index parameter,
                      Budget *budget)
{
    Index *drawn = combine_copy_row(tally->arena, job->model, row);
    drawn[parameter] = draw_value(&job->model->parameters.items[parameter], job->random);
    const IndexVec changed = {&parameter, 1, 1};
    if (drawn[parameter] != row[parameter] && rules_allow(job->rules, drawn, parameter, budget) &&
        tally_gain(tally, row, drawn, &changed) == 0)
        tally_change_row(tally, row, drawn, &changed);
}

void shrink_apply_weights(const CoverJob *job, const CombineRows *rows, Budget *budget)
{
    Arena *arena = arena_new(job->arena);
    Tally tally = {0};
    for (Index parameter = 0; parameter < job->model->parameters.count; parameter++) {
        if (!job->model->parameters.items[parameter].weights)
            continue;
        if (!tally.counts && !tally_start(&tally, arena, job, rows, budget))
            break;
        for (size_t r = 0; r < rows->count; r++)
            if (!is_pinned(job, r, parameter))
                draw_cell(job, &tally, rows->items[r], parameter, budget);
    }
    arena_destroy(arena);
}
