#include "testgen/conform/trace/orders.h"

#include <math.h>

enum { WORK_PER_NODE = 40, WORK_PER_CALL_SEEN = 6, WORK_PER_NEW_STEP = 300 };

typedef struct {
    Index first, count; /* in `targets` */
    bool is_in_doubt;
} KnownStep;

struct StepTable {
    Arena *arena, *scratch;
    Checker *checker;
    const TraceLines *calls;
    Index *kinds;   /* by call: equal for calls that are interchangeable */
    bool *is_query; /* by operation: it changes no state */
    Interner state_keys, step_keys;
    Hypotheses states;
    IndexVec starts;
    VEC(KnownStep) steps;
    IndexVec targets;
    bool wants_room;
};

static Index state_number(StepTable *table, Hypothesis state)
{
    const Model *model = table->checker->model;
    const InternKey key = hypothesis_key(table->scratch, model, state);
    const Interned known = intern_bytes(table->arena, &table->state_keys, key.bytes, key.size);
    if (known.is_new)
        VEC_PUSH(table->arena, &table->states, hypothesis_copy(table->arena, model, state));
    return known.index;
}

StepTable *step_table_new(Arena *arena, Checker *checker, const TraceLines *calls)
{
    const Model *model = checker->model;
    StepTable *table = ARENA_NEW(arena, StepTable);
    *table = (StepTable){arena,
                         arena_new(arena),
                         checker,
                         calls,
                         ARENA_ARRAY(arena, Index, calls->count),
                         ARENA_ARRAY(arena, bool, model->operations.count)};
    Interner signatures = {0};
    for (size_t i = 0; i < calls->count; i++, arena_clear(table->scratch))
        table->kinds[i] = intern_string(arena, &signatures,
                                        trace_line_signature(table->scratch, &calls->items[i]))
                              .index;
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        table->is_query[i] = model->states.count == 0;
        for (size_t k = 0; k < operation->cases.count; k++)
            table->is_query[i] &= !case_has_effects(&operation->cases.items[k]);
    }
    for (size_t i = 0; i < checker->states.count; i++)
        VEC_PUSH(arena, &table->starts, state_number(table, checker->states.items[i]));
    return table;
}

bool step_table_wants_room(const StepTable *table)
{
    return table->wants_room;
}

static KnownStep step_from(StepTable *table, Index state, Index call)
{
    const Index key[] = {state, table->kinds[call]};
    const Interned known = intern_bytes(table->arena, &table->step_keys, key, sizeof key);
    if (!known.is_new)
        return table->steps.items[known.index];
    Checker *checker = table->checker;
    const TraceLine *line = &table->calls->items[call];
    arena_clear(table->scratch);
    Follower follower = checker_follower(checker, table->scratch);
    follow_call(&follower, table->states.items[state], line);
    budget_spend(checker->budget, WORK_PER_NEW_STEP);
    if (follower.wants_room && !checker->is_full_grown)
        table->wants_room = true;
    else
        checker_note_doubt(checker, line->number, follower.doubt);
    const KnownStep step = {(Index)table->targets.count, (Index)follower.successors.count,
                            follower.doubt != NULL};
    for (size_t i = 0; i < follower.successors.count; i++)
        VEC_PUSH(table->arena, &table->targets,
                 state_number(table, follower.successors.items[i].after));
    VEC_PUSH(table->arena, &table->steps, step);
    return step;
}

/* From here on, calls go by their place in the part. */
typedef struct {
    Index call; /* NO_INDEX to begin in that state */
    Index state;
} Move;

typedef struct {
    Index call;        /* that led here, or NO_INDEX */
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

    OrderResult best;
    Moment best_time; /* until which the best order explains all */
    size_t shared;    /* so many of its calls begin the present order too */
};

static const TraceLine *line_of(const OrderSearch *search, Index call)
{
    return &search->table->calls->items[search->part.items[call]];
}

OrderSearch *order_search_new(Arena *arena, StepTable *table, const IndexVec *part)
{
    OrderSearch *search = ARENA_NEW(arena, OrderSearch);
    const Index size = (Index)part->count + 1;
    *search = (OrderSearch){arena, table, *part, ARENA_ARRAY(arena, Links, size),
                            .best_time = -(Moment)INFINITY};
    for (Index i = 0; i < size; i++)
        search->links[i] = (Links){(i + size - 1) % size, (i + 1) % size};
    VEC_PUSH(arena, &search->frames, (Frame){NO_INDEX});
    for (size_t i = 0; i < table->starts.count; i++)
        VEC_PUSH(arena, &search->moves, (Move){NO_INDEX, table->starts.items[i]});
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
    VEC_PUSH(search->arena, key, state);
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
    if (isinf(time))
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
        const TraceLine *line = line_of(search, call);
        if (!trace_line_has_answer(line) ||
            !(line->is_observation || table->is_query[line->operation]))
            continue;
        const KnownStep step = step_from(table, state, search->part.items[call]);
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

/* A call without an answer need never be made, so it is made only for its effect. */
static void add_moves(OrderSearch *search, Index state)
{
    StepTable *table = search->table;
    for (size_t i = 0; i < search->ready.count; i++) {
        const Index call = search->ready.items[i];
        if (has_earlier_twin(search, i))
            continue;
        const KnownStep step = step_from(table, state, search->part.items[call]);
        search->is_in_doubt |= step.is_in_doubt;
        for (Index k = step.first; k < step.first + step.count; k++)
            if (table->targets.items[k] != state || trace_line_has_answer(line_of(search, call)))
                VEC_PUSH(search->arena, &search->moves, (Move){call, table->targets.items[k]});
    }
}

static void advance(OrderSearch *search, Move move)
{
    Frame frame = {move.call, VEC_LAST(&search->frames).horizon, search->moves.count};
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
        add_moves(search, move.state);
}

static void retreat(OrderSearch *search)
{
    const Index call = VEC_POP(&search->frames).call;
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
        if (search->moves.count > VEC_LAST(&search->frames).first_move)
            advance(search, VEC_POP(&search->moves));
        else
            retreat(search);
    }
    return search->best;
}
