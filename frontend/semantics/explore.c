/* Dijkstra's algorithm. A state is stored as its key, with the cheapest way to it that is known and
 * the packed cells that this way gives; without objects the key is those cells already. */
#include "frontend/semantics/explore.h"

#include "base/attempt.h"
#include "base/heap.h"
#include "base/tunables.h"
#include "frontend/model/pack.h"
#include "frontend/semantics/machine.h"

#include <math.h>

enum { BYTES_PER_STATE = 80 }; /* besides its key */

typedef struct {
    int64_t cost;
    const void *cells;
    Index parent, call;
} Record;

struct Explorer {
    Arena *arena;
    Arena *visit_arena;
    const Model *model;
    Interpreter *interp;
    Interner keys;
    VEC(Record) records;
    Interner call_keys;
    Calls calls;
    Heap heap;
    Text packed;
    size_t visited;
    uint64_t work; /* that their visits took */
    size_t bytes;  /* about what its own tables take */
};

Index explorer_number_call(Explorer *explorer, const Call *call)
{
    Arena *arena = explorer->arena;
    const size_t arity = call_params(explorer->model, call)->count;
    Text *key = &explorer->packed;
    text_truncate(key, 0);
    pack_number(key, call->operation);
    pack_values(key, call->arguments, arity);
    pack_indices(key, &call->inputs);
    pack_indices(key, &call->picks);
    const Interned known = intern_bytes(arena, &explorer->call_keys, key->bytes, key->length);
    if (known.is_new)
        VEC_PUSH(arena, &explorer->calls, call_copy(arena, explorer->model, call));
    return known.index;
}

static const void *store_cells(Explorer *explorer, Index id, State state)
{
    if (explorer->model->slot_classes.count == 0)
        return explorer->keys.keys.items[id].bytes;
    text_truncate(&explorer->packed, 0);
    pack_values(&explorer->packed, state.cells, explorer->model->cell_count);
    explorer->bytes += explorer->packed.length;
    return arena_copy(explorer->arena, explorer->packed.bytes, explorer->packed.length, 1);
}

static Index reach(Explorer *explorer, State state, int64_t cost, Index parent, const Call *call)
{
    const InternKey key = interp_state_key(explorer->interp, explorer->visit_arena, state);
    const Interned known = intern_bytes(explorer->arena, &explorer->keys, key.bytes, key.size);
    const Index id = known.index;
    if (known.is_new) {
        VEC_PUSH(explorer->arena, &explorer->records, (Record){0});
        explorer->bytes += BYTES_PER_STATE + key.size;
    }
    if (known.is_new || cost < explorer->records.items[id].cost) {
        const Index number = call ? explorer_number_call(explorer, call) : NO_INDEX;
        explorer->records.items[id] =
            (Record){cost, store_cells(explorer, id, state), parent, number};
        heap_push(explorer->arena, &explorer->heap, (HeapItem){cost, id, id});
    }
    return id;
}

Explorer *explorer_new(Arena *arena, const Model *model, State start)
{
    Explorer *explorer = ARENA_NEW(arena, Explorer);
    *explorer = (Explorer){arena, arena_new(arena), model, interp_new(arena, model),
                           .packed = text_new(arena)};
    reach(explorer, start, 0, NO_INDEX, NULL);
    return explorer;
}

Interpreter *explorer_interpreter(Explorer *explorer)
{
    return explorer->interp;
}

static int64_t add_costs(int64_t a, int64_t b)
{
    return b > INT64_MAX - a ? INT64_MAX : a + b;
}

static void drop_outdated(Explorer *explorer)
{
    while (explorer->heap.count > 0 &&
           explorer->heap.items[0].rank >
               explorer->records.items[explorer->heap.items[0].item].cost)
        heap_pop(&explorer->heap);
}

typedef struct {
    Explorer *explorer;
    Visit *visit;
    Budget *budget;
    bool is_complete;
} Listing;

static void list_steps(void *context)
{
    Listing *listing = context;
    listing->is_complete =
        interp_enabled_steps(listing->explorer->interp, listing->explorer->visit_arena,
                             listing->visit->state, listing->budget, &listing->visit->steps);
}

/* A state stays first in the heap until all its steps are found, so another budget can go on. */
bool explorer_next(Explorer *explorer, Budget *budget, Visit *visit)
{
    if (explorer_is_complete(explorer))
        return false;
    Arena *arena = explorer->visit_arena;
    arena_clear(arena);
    const HeapItem first = explorer->heap.items[0];
    *visit = (Visit){first.item, first.rank, explorer_state(explorer, arena, first.item)};
    const uint64_t work_before = budget->work_done;
    Listing listing = {explorer, visit, budget};
    if (!attempt_run(budget, list_steps, &listing) || !listing.is_complete)
        return false;
    explorer->visited++;
    explorer->work += budget->work_done - work_before;
    heap_pop(&explorer->heap);
    Index *ids = ARENA_ARRAY(arena, Index, visit->steps.count);
    for (size_t i = 0; i < visit->steps.count; i++) {
        const Step *step = &visit->steps.items[i];
        if (step->outcome.kind != OUTCOME_TAKEN)
            ids[i] = NO_INDEX;
        else if (step->outcome.state.cells == visit->state.cells)
            ids[i] = first.item;
        else
            ids[i] = reach(explorer, step->outcome.state, add_costs(first.rank, step->outcome.cost),
                           first.item, &step->call);
    }
    visit->ids = ids;
    drop_outdated(explorer);
    return true;
}

bool explorer_is_complete(const Explorer *explorer)
{
    return explorer->heap.count == 0;
}

/* The states that wait must all be visited, and a wide frontier has a wider one behind it. */
bool explorer_has_room(const Explorer *explorer, uint64_t bytes, Budget *budget)
{
    const double waiting_per_visited =
        (double)(explorer->records.count - explorer->visited) / (double)(1 + explorer->visited);
    if ((double)explorer_bytes(explorer) * fmax(1, waiting_per_visited / FRONTIER_WASTEFUL) <=
        (double)bytes)
        return true;
    const double work_ahead = (double)explorer->work * waiting_per_visited *
                              fmax(1, waiting_per_visited / FRONTIER_IN_SIGHT);
    if (budget->reached == LIMIT_NONE &&
        (double)budget->work_done + work_ahead > (double)budget->work_limit)
        budget->reached = LIMIT_WORK;
    return budget_check(budget);
}

int64_t explorer_next_cost(const Explorer *explorer)
{
    return explorer->heap.items[0].rank;
}

size_t explorer_bytes(const Explorer *explorer)
{
    return explorer->bytes + explorer->model->store->bytes;
}

size_t explorer_seen_count(const Explorer *explorer)
{
    return explorer->records.count;
}

State explorer_state(const Explorer *explorer, Arena *arena, Index id)
{
    const Model *model = explorer->model;
    const State state = {ARENA_ARRAY(arena, Value, model->cell_count)};
    unpack_values(model->store, explorer->records.items[id].cells, state.cells, model->cell_count);
    return state;
}

Calls explorer_path(Explorer *explorer, Arena *arena, Index id)
{
    const Record *records = explorer->records.items;
    size_t length = 0;
    for (Index at = id; records[at].parent != NO_INDEX; at = records[at].parent)
        length++;
    const Calls path = {ARENA_ARRAY(arena, Call, length), length, length};
    for (Index at = id; length > 0; at = records[at].parent)
        path.items[--length] =
            call_copy(arena, explorer->model, &explorer->calls.items[records[at].call]);
    return path;
}

Index explorer_parent(const Explorer *explorer, Index id)
{
    return explorer->records.items[id].parent;
}

const Call *explorer_last_call(const Explorer *explorer, Index id)
{
    return &explorer->calls.items[explorer->records.items[id].call];
}

const Call *explorer_call(const Explorer *explorer, Index number)
{
    return &explorer->calls.items[number];
}

bool visit_is_dead_end(const Model *model, const Visit *visit)
{
    return visit->steps.count == 0 && !machine_has_ended(model, visit->state);
}
