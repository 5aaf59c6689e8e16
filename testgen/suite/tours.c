/* Few long tests. Postman routing is tried first. Unless it is proved optimal, a second set of
 * tours goes greedily from each target to the nearest next one, by looking around where that is
 * near and by planning where it is not, and the better set is kept. */
#include "testgen/suite/phases.h"
#include "testgen/suite/routing.h"

#include "base/sort.h"

#define WORK_FOR_LOOKING_AROUND (WORK_PER_SECOND / 50)
#define WORK_FOR_PLANNING_ON (WORK_PER_SECOND / 5)
#define WORK_FOR_BOUND (2 * WORK_PER_SECOND)

enum { WORK_PER_LOOK = 20 };

typedef struct {
    Drafts *drafts;
    Arena *scratch;
    IndexVec pending; /* objectives */
    Index *witnesses; /* by objective: where its own short test ends */
} Journey;

static const Aim *aim_of(const Journey *journey, Index objective)
{
    return &journey->drafts->objectives.list.items[objective].aims.items[0];
}

static size_t depth_of(const Drafts *drafts, Index node)
{
    return drafts->nodes.items[node].depth;
}

static void tick_off(Journey *journey, Index from, Index to)
{
    for (Index node = to; node != from; node = journey->drafts->nodes.items[node].parent) {
        size_t left = 0;
        for (size_t i = 0; i < journey->pending.count; i++) {
            const Index objective = journey->pending.items[i];
            if (!node_meets(journey->drafts, node, aim_of(journey, objective)))
                journey->pending.items[left++] = objective;
        }
        journey->pending.count = left;
    }
}

/* Of the calls that cover something new, one that stays in the state if there is any. */
static const Step *best_step(Journey *journey, const Visit *visit, Budget *budget)
{
    const Step *best = NULL;
    for (size_t i = 0; i < journey->pending.count; i++) {
        Steps steps = visit->steps;
        const IndexVec meeting = visit_meeting(journey->drafts, journey->scratch, visit,
                                               aim_of(journey, journey->pending.items[i]), &steps);
        budget_spend(budget, WORK_PER_LOOK * (steps.count + 1));
        for (size_t k = 0; k < meeting.count; k++) {
            const Index step = meeting.items[k];
            if (step >= visit->steps.count || visit->ids[step] == visit->id)
                return &steps.items[step];
            best = best ? best : &steps.items[step];
        }
    }
    return best;
}

/* NO_INDEX if nothing new is near. `*is_all` then tells whether there is nothing further either. */
static Index look_around(Journey *journey, Index node, bool *is_all)
{
    Drafts *drafts = journey->drafts;
    Explorer *explorer = explorer_new(journey->scratch, drafts->model, node_state(drafts, node));
    Budget budget = budget_part(drafts->budget, WORK_FOR_LOOKING_AROUND);
    Index next = NO_INDEX;
    for (Visit visit; next == NO_INDEX && explorer_next(explorer, &budget, &visit);) {
        const Step *step = best_step(journey, &visit, &budget);
        if (step) {
            const Calls path = explorer_path(explorer, journey->scratch, visit.id);
            next = drafts_step(drafts, drafts_play(drafts, node, &path), &step->call);
        }
    }
    budget_settle(drafts->budget, &budget);
    *is_all = explorer_is_complete(explorer);
    return next;
}

static Index plan_on(Journey *journey, Index node)
{
    Drafts *drafts = journey->drafts;
    Budget budget = budget_part(drafts->budget, WORK_FOR_PLANNING_ON);
    const Arrival *arrivals = drafts_plan(drafts, node, &journey->pending, &budget);
    budget_settle(drafts->budget, &budget);
    Index nearest = NO_INDEX;
    for (size_t i = 0; arrivals && i < journey->pending.count; i++)
        if (arrivals[i].status == TARGET_COVERED && arrivals[i].node != node &&
            (nearest == NO_INDEX || depth_of(drafts, arrivals[i].node) < depth_of(drafts, nearest)))
            nearest = arrivals[i].node;
    return nearest;
}

/* Each tour begins as the short test of the nearest objective that is left. */
static Index travel(Journey *journey)
{
    Index node = 0;
    Index next = journey->witnesses[journey->pending.items[0]];
    const Index first = journey->pending.items[0];
    while (next != NO_INDEX) {
        tick_off(journey, node, next);
        if (journey->pending.count > 0 && journey->pending.items[0] == first) /* never twice */
            journey->pending = (IndexVec){journey->pending.items + 1, journey->pending.count - 1};
        node = next;
        arena_clear(journey->scratch);
        bool is_all = true;
        next = journey->pending.count > 0 ? look_around(journey, node, &is_all) : NO_INDEX;
        if (next == NO_INDEX && !is_all)
            next = plan_on(journey, node);
    }
    return node;
}

static int compare_depths(const void *a, const void *b, const void *context)
{
    const size_t *depths = context;
    return COMPARE(depths[*(const Index *)a], depths[*(const Index *)b]);
}

static bool travel_greedily(Drafts *drafts, Arena *arena, const IndexVec *plain, IndexVec *ends)
{
    const Arrival *arrivals = drafts_plan(drafts, 0, plain, drafts->budget);
    const size_t count = drafts->objectives.list.count;
    Journey journey = {drafts, arena_new(arena), .witnesses = ARENA_ARRAY(arena, Index, count)};
    size_t *depths = ARENA_ARRAY(arena, size_t, count);
    for (size_t i = 0; arrivals && i < plain->count; i++) {
        const Index objective = plain->items[i];
        if (arrivals[i].status != TARGET_UNKNOWN)
            objective_settle(&drafts->objectives.list.items[objective], &arrivals[i]);
        if (arrivals[i].status != TARGET_COVERED)
            continue;
        journey.witnesses[objective] = arrivals[i].node;
        depths[objective] = depth_of(drafts, arrivals[i].node);
        VEC_PUSH(arena, &journey.pending, objective);
    }
    VEC_SORT(arena, &journey.pending, compare_depths, depths);
    while (journey.pending.count > 0) {
        const Index end = travel(&journey);
        VEC_PUSH(arena, ends, end);
    }
    return arrivals != NULL && drafts->diag->worst < DIAG_FINDING;
}

static size_t length_of(const Drafts *drafts, const IndexVec *ends)
{
    size_t length = 0;
    for (size_t i = 0; i < ends->count; i++)
        length += depth_of(drafts, ends->items[i]);
    return length;
}

/* A call is of one operation, and is taken by one case or not enabled. Without regions or raised
 * events it also fires just one of the transitions that have an event. */
static size_t count_distinct_calls(const Drafts *drafts, Arena *arena, const IndexVec *plain)
{
    const Model *model = drafts->model;
    bool fires_one = true;
    for (size_t i = 0; i < model->states.count; i++)
        fires_one &= model->states.items[i].kind != STATE_PARALLEL;
    Interner calls = {0};
    for (size_t i = 0; i < plain->count; i++) {
        const Objective *objective = &drafts->objectives.list.items[plain->items[i]];
        const Aim *aim = &objective->aims.items[0];
        if (objective->target.status != TARGET_COVERED || aim->operation == NO_INDEX)
            continue;
        const bool is_event = model->operations.items[aim->operation].transitions.count > 0;
        const bool by_transition =
            is_event && fires_one && !drafts->objectives.is_raised[aim->operation];
        const Index key[] = {aim->operation, aim->kind, by_transition ? aim->fired : aim->taken};
        if (aim->kind == AIM_NOT_ENABLED || key[2] != NO_INDEX)
            intern_bytes(arena, &calls, key, sizeof key);
    }
    return calls.keys.count;
}

static size_t lower_bound(Drafts *drafts, Arena *arena, const IndexVec *plain,
                          const Routing *routing, size_t tour_count)
{
    Budget budget = budget_part(drafts->budget, WORK_FOR_BOUND);
    const size_t by_flow =
        routing->is_found ? postman_bound(arena, &routing->forced, tour_count, &budget) : 0;
    budget_settle(drafts->budget, &budget);
    const size_t by_count = count_distinct_calls(drafts, arena, plain);
    return by_flow > by_count ? by_flow : by_count;
}

bool draft_tours(Drafts *drafts, const IndexVec *plain, size_t *least_steps)
{
    Arena *arena = arena_new(drafts->arena);
    const Routing routing = routing_find(drafts, arena, plain);
    IndexVec best = routing.ends;
    bool is_done = true;
    if (!routing.is_found ||
        length_of(drafts, &best) > lower_bound(drafts, arena, plain, &routing, best.count)) {
        IndexVec greedy = {0};
        is_done = travel_greedily(drafts, arena, plain, &greedy);
        const bool is_better = greedy.count != best.count
                                   ? greedy.count < best.count
                                   : length_of(drafts, &greedy) < length_of(drafts, &best);
        if (!routing.is_found || (is_better && budget_check(drafts->budget)))
            best = greedy;
    }
    for (size_t i = 0; i < best.count; i++)
        drafts_add(drafts, (Draft){best.items[i], NO_INDEX});
    *least_steps = lower_bound(drafts, arena, plain, &routing, best.count);
    arena_destroy(arena);
    return is_done;
}
