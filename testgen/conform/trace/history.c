#include "testgen/conform/trace/history.h"

#include "base/sort.h"
#include "base/tunables.h"
#include "testgen/conform/trace/independence.h"
#include "testgen/conform/trace/orders.h"

#include <math.h>
#include <string.h>

typedef struct {
    IndexVec calls;
    Arena *arena; /* of the search, while it is open */
    OrderSearch *search;
    OrderResult result;
} Part;

typedef struct {
    Arena *arena;
    Checker *checker;
    const TraceLines *calls;
    StepTable *table;
    VEC(Part) parts;
    Hypotheses starts;
    int64_t start_time;
} History;

static int compare_starts(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const TraceLine *)a)->start, ((const TraceLine *)b)->start);
}

static History history_new(Arena *arena, Checker *checker, const TraceLines *calls)
{
    History history = {arena, checker, calls, step_table_new(arena, checker, calls),
                       .start_time = checker->now};
    /* Parts that begin in one of several states would have to agree on which. */
    const Partition parts = checker->states.count == 1
                                ? independent_parts(arena, checker->model, calls)
                                : one_part(arena, calls);
    for (size_t i = 0; i < parts.count; i++)
        VEC_PUSH(arena, &history.parts, (Part){parts.items[i]});
    for (size_t i = 0; i < checker->states.count; i++)
        VEC_PUSH(arena, &history.starts,
                 hypothesis_copy(arena, checker->model, checker->states.items[i]));
    return history;
}

static OrderStatus take_turn(const History *history, Part *part, uint64_t work)
{
    if (part->result.status != ORDER_OPEN)
        return part->result.status;
    if (!part->search) {
        part->arena = arena_new(history->arena);
        part->search = order_search_new(part->arena, history->table, &part->calls);
    }
    part->result = order_search_run(part->search, work);
    if (part->result.status != ORDER_OPEN) {
        VEC_DETACH(history->arena, &part->result.order);
        arena_destroy(part->arena);
    }
    return part->result.status;
}

static bool may_go_on(const History *history)
{
    return budget_check(history->checker->budget) && !history->table->wants_room;
}

/* The parts take turns, so that one that is hard does not hide another's plain violation. The one
 * that has come least far has the least to refute, and gets as much again as all together. Gives
 * the first that has no order, or NULL. */
static const Part *search_parts(const History *history)
{
    VEC(Part *) open = {0};
    for (size_t i = 0; i < history->parts.count; i++)
        VEC_PUSH(history->arena, &open, &history->parts.items[i]);
    while (open.count > 0 && may_go_on(history)) {
        Part *laggard = NULL;
        size_t kept = 0;
        for (size_t i = 0; i < open.count && history->checker->budget->reached == LIMIT_NONE; i++) {
            Part *part = open.items[i];
            if (take_turn(history, part, WORK_HISTORY_TURN) == ORDER_IMPOSSIBLE)
                return part;
            if (part->result.status != ORDER_OPEN)
                continue;
            open.items[kept++] = part;
            if (!laggard || part->result.order.count < laggard->result.order.count)
                laggard = part;
        }
        open.count = kept;
        if (laggard && take_turn(history, laggard, kept * WORK_HISTORY_TURN) == ORDER_IMPOSSIBLE)
            return laggard;
    }
    return NULL;
}

/* For what it covers, and to be where it ends. Neither is worth a larger model. `*played` calls
 * conform. */
static TraceVerdict play_order(const History *history, const Part *part, size_t *played)
{
    history->checker->states = history->starts;
    history->checker->now = history->start_time;
    const IndexVec *order = &part->result.order;
    for (*played = 0; *played < order->count; ++*played) {
        const TraceVerdict verdict =
            checker_advance(history->checker, &history->calls->items[order->items[*played]]);
        if (verdict != TRACE_CONFORMS)
            return verdict;
    }
    return TRACE_CONFORMS;
}

static Breach breach_in(Arena *arena, const History *history, const Part *part)
{
    const TraceLine *calls = history->calls->items;
    const OrderResult *result = &part->result;
    Breach breach = {.culprit = calls[result->stuck_at]};
    bool *is_listed = ARENA_ARRAY(history->arena, bool, history->calls->count);
    is_listed[result->stuck_at] = true;
    for (size_t i = 0; i < result->order.count; i++) {
        VEC_PUSH(arena, &breach.order, calls[result->order.items[i]]);
        is_listed[result->order.items[i]] = true;
    }
    for (size_t i = 0; i < part->calls.count; i++) {
        const Index call = part->calls.items[i];
        if (!is_listed[call] && calls[call].start <= breach.culprit.end)
            VEC_PUSH(arena, &breach.others, calls[call]);
    }
    return breach;
}

static bool has_fresh_names(const Model *model)
{
    for (size_t i = 0; i < model->classes.count; i++)
        if (model->classes.items[i].has_fresh_names)
            return true;
    return false;
}

/* Whether it depends on the state if a call that is accepted creates anything. */
static bool may_create_or_not(const Model *model)
{
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        bool is_so[2] = {false, false};
        for (size_t k = 0; k < operation->cases.count; k++) {
            const Case *body = &operation->cases.items[k];
            is_so[body->rule.created.count > 0] |= !body->error;
        }
        if (is_so[false] && is_so[true])
            return true;
    }
    return false;
}

/* The search keeps no names of the deleted, so the order that it found is held to those. Where each
 * call creates the same in any order, no other order can do better. */
static TraceVerdict check_fresh_names(Arena *arena, const History *history, Part *part,
                                      Breach *breach)
{
    size_t played;
    if (play_order(history, part, &played) != TRACE_VIOLATES)
        return TRACE_CONFORMS;
    part->result.stuck_at = part->result.order.items[played];
    part->result.order.count = played;
    if (may_create_or_not(history->checker->model)) {
        checker_note_doubt(history->checker, history->calls->items[part->result.stuck_at].number,
                           "it gives a name again, unless the calls came in another order");
        return TRACE_UNKNOWN;
    }
    *breach = breach_in(arena, history, part);
    return TRACE_VIOLATES;
}

static bool has_covered_all(const Checker *checker)
{
    return !memchr(checker->is_covered, false, checker->targets.list.count);
}

static TraceVerdict conclude(Arena *arena, const History *history, Limit reached, Breach *breach)
{
    Checker *checker = history->checker;
    for (size_t i = 0; i < history->parts.count; i++) {
        const Part *part = &history->parts.items[i];
        if (part->result.status == ORDER_OPEN) {
            const Index call = part->search ? part->result.stuck_at : part->calls.items[0];
            checker->doubt.length = 0;
            checker_note_doubt(checker, history->calls->items[call].number,
                               string_format(history->arena,
                                             "the search for an order of the calls reached %s",
                                             limit_name(reached)));
        }
        if (part->result.status != ORDER_FOUND)
            return TRACE_UNKNOWN;
    }
    if (history->parts.count == 1 && has_fresh_names(checker->model))
        return check_fresh_names(arena, history, &history->parts.items[0], breach);
    for (size_t i = 0; i < history->parts.count && !has_covered_all(checker); i++)
        play_order(history, &history->parts.items[i], &(size_t){0});
    return TRACE_CONFORMS;
}

/* Each call is taken to come at its start, or right after the one before it. It may have come later
 * by as long as it took, so deadlines get that much more slack. */
static void allow_for_durations(Checker *checker, const TraceLines *calls)
{
    for (const TraceLine *line = calls->items; line != calls->items + calls->count; line++) {
        if (!trace_line_has_answer(line)) {
            checker_note_doubt(checker, line->number, "it got no answer, so its time is not known");
            continue;
        }
        const int64_t slack = checker->allowed_slack + (int64_t)ceill(line->end) - line->at;
        checker->slack = MAX(slack, checker->slack);
    }
}

TraceVerdict history_check(Arena *arena, Checker *checker, TraceLines *calls, uint64_t work,
                           Breach *breach)
{
    VEC_SORT(arena, calls, compare_starts, NULL);
    if (model_has_time(checker->model))
        allow_for_durations(checker, calls);
    const bool was_in_doubt = checker->doubt.length > 0;
    Budget *whole = checker->budget, share = budget_part(whole, work);
    Arena *scratch = arena_new(arena);
    History history;
    const Part *broken;
    checker->budget = &share;
    for (bool is_settled = false; !is_settled;) {
        arena_clear(scratch);
        history = history_new(scratch, checker, calls);
        broken = search_parts(&history);
        is_settled = broken || !history.table->wants_room;
        if (!is_settled)
            checker_make_room(checker);
    }
    checker->budget = whole;
    budget_settle(whole, &share);

    const bool was_full_grown = checker->is_full_grown;
    checker->is_full_grown = true;
    checker->skips_goals = history.parts.count > 1;
    TraceVerdict verdict = TRACE_VIOLATES;
    if (broken) {
        *breach = breach_in(arena, &history, broken);
        if (play_order(&history, broken, &(size_t){0}) == TRACE_CONFORMS)
            checker_advance(checker, &breach->culprit);
    } else {
        verdict = conclude(arena, &history, share.reached, breach);
    }
    verdict = verdict == TRACE_VIOLATES && was_in_doubt ? TRACE_UNKNOWN : verdict;
    checker->is_full_grown = was_full_grown;
    checker->skips_goals = false;
    checker->states = (Hypotheses){0};
    arena_destroy(scratch);
    return verdict;
}
