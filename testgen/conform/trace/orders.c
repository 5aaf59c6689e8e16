#include "testgen/conform/trace/orders.h"

#include "testgen/conform/trace/readings.h"

#include <math.h>

enum { WORK_PER_NODE = 40, WORK_PER_CALL_SEEN = 6 };

/* Here calls go by their place in the part. */
typedef struct {
    Index call;  /* NO_INDEX to begin in that state */
    Index state; /* after it; NO_INDEX until that is needed */
} Move;

typedef struct {
    Index call; /* that led here, or NO_INDEX */
    Index state;
    Index horizon;     /* no call from this one on has been made */
    size_t first_move; /* those above it are yet to be tried */
} Frame;

typedef struct {
    Index previous, next;
} Links;

struct OrderSearch {
    Arena *arena;
    StepTable *table;
    IndexVec part;
    Links *links; /* a ring of the calls not yet made; its head is at `part.count` */
    VEC(Frame) frames;
    VEC(Move) moves;
    Interner visited;
    IndexVec key, ready;
    bool is_in_doubt;
    Readings *readings; /* during the first pass, if there is one */

    OrderResult best;
    Moment best_time; /* until which the best order explains all */
    size_t shared;    /* so many of its calls begin the present order too */
};

static const TraceLine *line_of(const OrderSearch *search, Index call)
{
    return &search->table->calls->items[search->part.items[call]];
}

static void begin_pass(OrderSearch *search)
{
    const IndexVec *starts = &search->table->starts;
    search->visited = (Interner){0};
    VEC_PUSH(search->arena, &search->frames, (Frame){NO_INDEX});
    for (size_t i = 0; i < starts->count; i++)
        VEC_PUSH(search->arena, &search->moves, (Move){NO_INDEX, starts->items[i]});
}

OrderSearch *order_search_new(Arena *arena, StepTable *table, const IndexVec *part)
{
    OrderSearch *search = ARENA_NEW(arena, OrderSearch);
    const Index size = (Index)part->count + 1;
    *search = (OrderSearch){arena, table, *part, ARENA_ARRAY(arena, Links, size),
                            .best_time = -(Moment)INFINITY};
    for (Index i = 0; i < size; i++)
        search->links[i] = (Links){(i + size - 1) % size, (i + 1) % size};
    search->readings = readings_of(arena, table, part);
    begin_pass(search);
    return search;
}

/* The calls that no other must precede, the one that ends last first. */
static void find_ready(OrderSearch *search)
{
    const Index head = (Index)search->part.count;
    IndexVec *ready = &search->ready;
    ready->count = 0;
    for (Index call = search->links[head].next; call != head; call = search->links[call].next) {
        const TraceLine *line = line_of(search, call);
        if (ready->count > 0 && line->start > line_of(search, VEC_LAST(ready))->end)
            break;
        VEC_PUSH(search->arena, ready, call);
        size_t at = ready->count - 1;
        for (; at > 0 && line_of(search, ready->items[at - 1])->end <= line->end; at--)
            ready->items[at] = ready->items[at - 1];
        ready->items[at] = call;
    }
    budget_spend(search->table->checker->budget, ready->count * ready->count / 2);
}

/* The set of calls is told by those below the horizon that are not in it, which are few. */
static bool is_first_visit(OrderSearch *search, Index state, Index horizon)
{
    IndexVec *key = &search->key;
    key->count = 0;
    const bool is_unheard_of = search->readings && !readings_bear_out(search->readings, state);
    VEC_PUSH(search->arena, key, is_unheard_of ? NO_INDEX : state);
    VEC_PUSH(search->arena, key, horizon);
    for (Index call = search->links[search->part.count].next; call < horizon;
         call = search->links[call].next)
        VEC_PUSH(search->arena, key, call);
    budget_spend(search->table->checker->budget, WORK_PER_NODE + WORK_PER_CALL_SEEN * key->count);
    return intern_bytes(search->arena, &search->visited, key->items, key->count * sizeof(Index))
        .is_new;
}

/* The first two frames made no call. */
static void note_progress(OrderSearch *search)
{
    const Index due = search->ready.count > 0 ? VEC_LAST(&search->ready) : NO_INDEX;
    const Moment time = due == NO_INDEX ? (Moment)INFINITY : line_of(search, due)->end;
    const size_t length = search->frames.count - 2;
    OrderResult *best = &search->best;
    if (time < search->best_time || (time <= search->best_time && length <= best->order.count))
        return;
    for (best->order.count = search->shared; search->shared < length; search->shared++)
        VEC_PUSH(search->arena, &best->order,
                 search->part.items[search->frames.items[search->shared + 2].call]);
    search->best_time = time;
    if (due == NO_INDEX || !trace_line_has_answer(line_of(search, due)))
        best->status = ORDER_FOUND;
    else
        best->stuck_at = search->part.items[due];
}

/* A query that is answered rightly now loses nothing by being made now. */
static bool add_query(OrderSearch *search, Index state)
{
    StepTable *table = search->table;
    for (size_t i = search->ready.count; i-- > 0;) {
        const Index call = search->ready.items[i];
        if (!table->is_query[search->part.items[call]])
            continue;
        const KnownStep step = step_table_step(table, state, search->part.items[call]);
        if (step.count == 1 && table->targets.items[step.first] == state) {
            VEC_PUSH(search->arena, &search->moves, (Move){call, state});
            return true;
        }
    }
    return false;
}

/* Of calls that are alike, the one that ends first may as well come first. */
static bool has_earlier_twin(const OrderSearch *search, size_t at)
{
    const Index *kinds = search->table->kinds, *part = search->part.items;
    for (size_t i = at + 1; i < search->ready.count; i++)
        if (kinds[part[search->ready.items[i]]] == kinds[part[search->ready.items[at]]])
            return true;
    return false;
}

static void add_moves(OrderSearch *search)
{
    for (size_t i = 0; i < search->ready.count; i++)
        if (!has_earlier_twin(search, i))
            VEC_PUSH(search->arena, &search->moves, (Move){search->ready.items[i], NO_INDEX});
}

/* A call without an answer need never be made, so it is made only for its effect. */
static void work_out(OrderSearch *search, Index call)
{
    StepTable *table = search->table;
    const Index state = VEC_LAST(&search->frames).state;
    const KnownStep step = step_table_step(table, state, search->part.items[call]);
    search->is_in_doubt |= step.is_in_doubt;
    for (Index k = step.first; k < step.first + step.count; k++)
        if (table->targets.items[k] != state || trace_line_has_answer(line_of(search, call)))
            VEC_PUSH(search->arena, &search->moves, (Move){call, table->targets.items[k]});
}

static void advance(OrderSearch *search, Move move)
{
    Frame frame = {move.call, move.state, VEC_LAST(&search->frames).horizon, search->moves.count};
    if (move.call != NO_INDEX) {
        const Links links = search->links[move.call];
        search->links[links.previous].next = links.next;
        search->links[links.next].previous = links.previous;
        frame.horizon = move.call < frame.horizon ? frame.horizon : move.call + 1;
    }
    VEC_PUSH(search->arena, &search->frames, frame);
    if (!is_first_visit(search, move.state, frame.horizon))
        return;
    find_ready(search);
    note_progress(search);
    if (search->best.status == ORDER_OPEN && !add_query(search, move.state))
        add_moves(search);
}

static void retreat(OrderSearch *search)
{
    const Index call = VEC_POP(&search->frames).call;
    if (search->frames.count == 0 && search->readings) {
        search->readings = NULL;
        begin_pass(search);
    }
    if (search->frames.count == 0)
        search->best.status = search->is_in_doubt ? ORDER_IN_DOUBT : ORDER_IMPOSSIBLE;
    if (call == NO_INDEX)
        return;
    search->links[search->links[call].previous].next = call;
    search->links[search->links[call].next].previous = call;
    if (search->shared > search->frames.count - 2)
        search->shared = search->frames.count - 2;
}

OrderResult order_search_run(OrderSearch *search, uint64_t work)
{
    const Budget *budget = search->table->checker->budget;
    const uint64_t until = budget->work_done + work;
    while (search->best.status == ORDER_OPEN && budget->work_done < until &&
           budget->reached == LIMIT_NONE && !search->table->wants_room) {
        if (search->moves.count == VEC_LAST(&search->frames).first_move)
            retreat(search);
        else if (VEC_LAST(&search->moves).state == NO_INDEX)
            work_out(search, VEC_POP(&search->moves).call);
        else
            advance(search, VEC_POP(&search->moves));
    }
    return search->best;
}
