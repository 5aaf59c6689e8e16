/* A row starts from an uncovered tuple of the set that has most of them. The other parameters
 * follow in random order, and each takes the value that completes most uncovered tuples and still
 * lets the row be finished. Infeasible tuples are seldom looked for: each is struck off when its
 * turn comes to start a row. */
#include "testgen/combine/greedy.h"

enum { FAILURES_BEFORE_SCREENING = 16, TUPLES_SCREENED_AT_ONCE = 20000 };

typedef struct {
    Index uncovered;
    Index cursor; /* all tuples before this one are done */
    /* Of the row being built: how many of the set's parameters are open, and the tuple that it
     * would hold if those were 0. */
    Index open, tuple;
} SetProgress;

typedef struct {
    const CoverJob *job;
    Budget *budget;
    BitWord *done, *infeasible;
    bool *is_screened; /* by parameter: all its infeasible tuples are known */
    size_t *refusals;  /* by parameter: how often a value did not fit */
    SetProgress *sets;
    Index **demand; /* by parameter and value: the uncovered tuples that have it */
    Index *order;
    int64_t *scores; /* by value, for the parameter being chosen; negative once ruled out */
    Index *digits;   /* a row to decode tuples into */
} Greedy;

static Index value_count(const Greedy *greedy, Index parameter)
{
    return greedy->job->model->parameters.items[parameter].value_count;
}

static void mark_done(Greedy *greedy, size_t set_number, Index tuple, const Index *row)
{
    const TupleSet *set = &greedy->job->tuples->sets.items[set_number];
    bits_add(greedy->done, tuple);
    greedy->sets[set_number].uncovered--;
    for (const Axis *axis = set->axes; axis < set->axes + set->axis_count; axis++)
        greedy->demand[axis->parameter][row[axis->parameter]]--;
}

static void count_set(Greedy *greedy, size_t set_number)
{
    const TupleSet *set = &greedy->job->tuples->sets.items[set_number];
    greedy->sets[set_number] = (SetProgress){.uncovered = set->count, .cursor = set->first};
    for (const Axis *axis = set->axes; axis < set->axes + set->axis_count; axis++) {
        const Index values = value_count(greedy, axis->parameter);
        for (Index value = 0; value < values; value++)
            greedy->demand[axis->parameter][value] += set->count / values;
    }
    for (Index tuple = set->first; tuple < set->first + set->count; tuple++) {
        if (bits_has(greedy->job->settled, tuple)) {
            tuple_put(set, tuple, greedy->digits);
            mark_done(greedy, set_number, tuple, greedy->digits);
        }
    }
}

static Greedy greedy_new(Arena *arena, const CoverJob *job, Budget *budget)
{
    const size_t width = job->model->parameters.count;
    Greedy greedy = {.job = job,
                     .budget = budget,
                     .done = bits_new(arena, job->tuples->count),
                     .infeasible = bits_new(arena, job->tuples->count),
                     .is_screened = ARENA_ARRAY(arena, bool, width),
                     .refusals = ARENA_ARRAY(arena, size_t, width),
                     .sets = ARENA_ARRAY(arena, SetProgress, job->tuples->sets.count),
                     .demand = ARENA_ARRAY(arena, Index *, width),
                     .order = ARENA_ARRAY(arena, Index, width),
                     .digits = ARENA_ARRAY(arena, Index, width)};
    Index most_values = 0;
    for (Index parameter = 0; parameter < width; parameter++) {
        const Index values = value_count(&greedy, parameter);
        greedy.demand[parameter] = ARENA_ARRAY(arena, Index, values);
        greedy.order[parameter] = parameter;
        most_values = MAX(values, most_values);
    }
    greedy.scores = ARENA_ARRAY(arena, int64_t, most_values);
    for (size_t i = 0; i < job->tuples->sets.count; i++)
        count_set(&greedy, i);
    return greedy;
}

static void note_value(Greedy *greedy, Index parameter, Index value)
{
    const Memberships *members = &greedy->job->tuples->of_parameter[parameter];
    for (size_t i = 0; i < members->count; i++) {
        SetProgress *set = &greedy->sets[members->items[i].set];
        set->open--;
        set->tuple += value * members->items[i].stride;
    }
}

/* The tuples that a value completes count first, those that still wait for it break ties. */
static void score_values(Greedy *greedy, Index parameter)
{
    const Memberships *members = &greedy->job->tuples->of_parameter[parameter];
    const Index values = value_count(greedy, parameter);
    for (Index value = 0; value < values; value++)
        greedy->scores[value] = greedy->demand[parameter][value];
    for (size_t i = 0; i < members->count; i++) {
        const SetProgress *set = &greedy->sets[members->items[i].set];
        if (set->open != 1 || set->uncovered == 0)
            continue;
        for (Index value = 0; value < values; value++) {
            const bool is_new =
                !bits_has(greedy->done, set->tuple + value * members->items[i].stride);
            greedy->scores[value] += (int64_t)is_new << 32;
        }
    }
    budget_spend(greedy->budget, members->count + values);
}

static Index best_value(Greedy *greedy, Index parameter)
{
    const Index values = value_count(greedy, parameter);
    Index best = random_below(greedy->job->random, values);
    for (Index value = 0; value < values; value++)
        if (greedy->scores[value] > greedy->scores[best])
            best = value;
    return best;
}

/* Finds the parameter's infeasible tuples, so that its values need not be refused one by one. */
static void screen(Greedy *greedy, Index parameter)
{
    const CoverJob *job = greedy->job;
    const Memberships *members = &job->tuples->of_parameter[parameter];
    Index *row = combine_open_row(job->arena, job->model);
    for (size_t i = 0; i < members->count; i++) {
        const TupleSet *set = &job->tuples->sets.items[members->items[i].set];
        for (Index tuple = set->first;
             tuple < set->first + set->count && budget_spend(greedy->budget, 1); tuple++) {
            tuple_put(set, tuple, row);
            if (!bits_has(greedy->infeasible, tuple) &&
                !rules_complete(job->rules, row, greedy->budget))
                bits_add(greedy->infeasible, tuple);
        }
        tuple_clear(set, row);
    }
    greedy->is_screened[parameter] = true;
}

/* It asks about each tuple once, so refusing values must have cost about as much. */
static bool is_worth_screening(const Greedy *greedy, Index parameter)
{
    const Tuples *tuples = greedy->job->tuples;
    const Memberships *members = &tuples->of_parameter[parameter];
    size_t count = 0;
    for (size_t i = 0; i < members->count; i++)
        count += tuples->sets.items[members->items[i].set].count;
    return !greedy->is_screened[parameter] &&
           count <= TUPLES_SCREENED_AT_ONCE + greedy->refusals[parameter];
}

static void rule_out_infeasible(Greedy *greedy, Index parameter)
{
    const Memberships *members = &greedy->job->tuples->of_parameter[parameter];
    for (size_t i = 0; i < members->count; i++) {
        const SetProgress *set = &greedy->sets[members->items[i].set];
        for (Index value = 0; set->open == 1 && value < value_count(greedy, parameter); value++)
            if (bits_has(greedy->infeasible, set->tuple + value * members->items[i].stride))
                greedy->scores[value] = -1;
    }
}

static bool choose_value(Greedy *greedy, Index *row, Index parameter)
{
    Rules *rules = greedy->job->rules;
    score_values(greedy, parameter);
    if (greedy->is_screened[parameter])
        rule_out_infeasible(greedy, parameter);
    for (size_t failures = 0; greedy->budget->reached == LIMIT_NONE; failures++) {
        if (failures == FAILURES_BEFORE_SCREENING && is_worth_screening(greedy, parameter))
            screen(greedy, parameter);
        row[parameter] = best_value(greedy, parameter);
        if (!rules_mention(rules, parameter) || rules_complete(rules, row, greedy->budget))
            return true;
        greedy->scores[row[parameter]] = -1;
        greedy->refusals[parameter]++;
    }
    return false;
}

/* Fills in a feasible partial row. False if the budget runs out. */
static bool finish_row(Greedy *greedy, Index *row)
{
    const Tuples *tuples = greedy->job->tuples;
    const size_t width = greedy->job->model->parameters.count;
    for (size_t i = 0; i < tuples->sets.count; i++) {
        greedy->sets[i].open = tuples->sets.items[i].axis_count;
        greedy->sets[i].tuple = tuples->sets.items[i].first;
    }
    for (Index parameter = 0; parameter < width; parameter++)
        if (row[parameter] != NO_INDEX)
            note_value(greedy, parameter, row[parameter]);
    random_shuffle(greedy->job->random, greedy->order, width);
    for (size_t i = 0; i < width; i++) {
        const Index parameter = greedy->order[i];
        if (row[parameter] != NO_INDEX)
            continue;
        if (!choose_value(greedy, row, parameter))
            return false;
        note_value(greedy, parameter, row[parameter]);
    }
    for (size_t i = 0; i < tuples->sets.count; i++)
        if (!bits_has(greedy->done, greedy->sets[i].tuple))
            mark_done(greedy, i, greedy->sets[i].tuple, row);
    return budget_spend(greedy->budget, tuples->sets.count);
}

static size_t neediest_set(const Greedy *greedy)
{
    size_t neediest = 0;
    for (size_t i = 1; i < greedy->job->tuples->sets.count; i++)
        if (greedy->sets[i].uncovered > greedy->sets[neediest].uncovered)
            neediest = i;
    return neediest;
}

/* Puts an uncovered, feasible tuple of the set into an open row, if the set has one. */
static bool start_row_in_set(Greedy *greedy, size_t set_number, Index *row)
{
    const TupleSet *set = &greedy->job->tuples->sets.items[set_number];
    SetProgress *progress = &greedy->sets[set_number];
    for (; progress->uncovered > 0 && budget_spend(greedy->budget, 1); progress->cursor++) {
        if (bits_has(greedy->done, progress->cursor))
            continue;
        tuple_put(set, progress->cursor, row);
        if (rules_complete(greedy->job->rules, row, greedy->budget))
            return true;
        mark_done(greedy, set_number, progress->cursor, row);
    }
    tuple_clear(set, row);
    return false;
}

static bool start_row(Greedy *greedy, Index *row)
{
    const size_t set_count = greedy->job->tuples->sets.count;
    const size_t neediest = neediest_set(greedy);
    for (size_t i = 0; i < set_count; i++)
        if (start_row_in_set(greedy, (neediest + i) % set_count, row))
            return true;
    return false;
}

static void finish_given_rows(Greedy *greedy, const CombineRows *given, CombineRows *rows)
{
    const CoverJob *job = greedy->job;
    for (size_t i = 0; i < given->count; i++) {
        Index *row = combine_copy_row(job->arena, job->model, given->items[i]);
        if (rules_complete(job->rules, row, greedy->budget) && finish_row(greedy, row))
            VEC_PUSH(job->arena, rows, row);
    }
}

CombineRows greedy_cover(const CoverJob *job, const CombineRows *suggested, Budget *budget)
{
    Arena *scratch = arena_new(job->arena);
    Greedy greedy = greedy_new(scratch, job, budget);
    CombineRows rows = {0};
    finish_given_rows(&greedy, &job->seeds, &rows);
    finish_given_rows(&greedy, suggested, &rows);
    for (;;) {
        Index *row = combine_open_row(job->arena, job->model);
        if (!start_row(&greedy, row) || !finish_row(&greedy, row))
            break;
        VEC_PUSH(job->arena, &rows, row);
    }
    arena_destroy(scratch);
    return rows;
}
