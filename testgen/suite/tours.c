/* Few long tests. Postman routing is tried first. Unless it is proved optimal, a second set of
 * tours goes greedily from each target to the nearest next one, by looking around where that is
 * near and by planning where it is not, and the better set is kept. */
#include "base/tunables.h"
#include "testgen/reach/feature.h"
#include "testgen/suite/phases.h"
#include "testgen/suite/routing.h"

#include "base/sort.h"

enum { WORK_PER_LOOK = 20, MOST_LATE_TOURS = 100, MOST_FRAME_TARGETS = 2000 };

typedef struct {
    TestTree *tree;
    Arena *scratch;
    Budget *budget;
    IndexVec targets;     /* the nearest to the start first; a target goes by its place here */
    Index *witnesses;     /* by target: where its own short test ends */
    bool *is_met;         /* by place */
    IndexVec *by_feature; /* places, of which some may be met by now */
    size_t open_count;
} Journey;

static const Goal *goal_at(const Journey *journey, Index place)
{
    return &journey->tree->targets.list.items[journey->targets.items[place]].goals.items[0];
}

static size_t depth_of(const TestTree *tree, Index node)
{
    return tree->nodes.items[node].depth;
}

/* The places of the targets that are still to meet and have one of the features, ascending. */
static IndexVec open_among(Journey *journey, IndexVec features)
{
    IndexVec open = {0};
    for (size_t i = 0; i < features.count; i++) {
        IndexVec *places = &journey->by_feature[features.items[i]];
        size_t left = 0;
        for (size_t k = 0; k < places->count; k++)
            if (!journey->is_met[places->items[k]])
                places->items[left++] = places->items[k];
        places->count = left;
        VEC_APPEND(journey->scratch, &open, places);
    }
    open.count = sort_unique_indices(open.items, open.count);
    budget_spend(journey->budget, WORK_PER_LOOK * (open.count + 1));
    return open;
}

static void mark_met(Journey *journey, Index place)
{
    journey->open_count -= !journey->is_met[place];
    journey->is_met[place] = true;
}

static void tick_off(Journey *journey, Index from, Index to)
{
    const TestTree *tree = journey->tree;
    for (Index node = to; node != from; node = tree->nodes.items[node].parent) {
        const TreeNode *at = &tree->nodes.items[node];
        arena_clear(journey->scratch);
        const IndexVec open =
            open_among(journey, features_of_step(journey->scratch, tree->model,
                                                 node_state(tree, at->parent), &at->step));
        for (size_t i = 0; i < open.count; i++)
            if (node_meets(tree, node, goal_at(journey, open.items[i])))
                mark_met(journey, open.items[i]);
    }
}

/* The visit with only those of its steps that stay in the state. */
static Visit staying_in(Arena *arena, const Visit *visit)
{
    Visit staying = {visit->id, visit->cost, visit->state};
    IndexVec ids = {0};
    for (size_t i = 0; i < visit->steps.count; i++) {
        if (visit->ids[i] == visit->id) {
            VEC_PUSH(arena, &staying.steps, visit->steps.items[i]);
            VEC_PUSH(arena, &ids, visit->id);
        }
    }
    staying.ids = ids.items;
    return staying;
}

/* Of the calls that cover something new, one that stays in the state if there is any. */
static const Step *best_step(Journey *journey, const Visit *visit, Budget *budget)
{
    const Step *best = NULL;
    const IndexVec open =
        open_among(journey, features_of_visit(journey->scratch, journey->tree->model, visit));
    const Visit staying = staying_in(journey->scratch, visit);
    const uint64_t work = WORK_PER_LOOK * (visit->steps.count + 1);
    Budget deadline = budget_deadline_of(budget);
    for (size_t i = 0; i < open.count && budget_spend(&deadline, work); i++) {
        const Goal *goal = goal_at(journey, open.items[i]);
        const Visit *tried = best && goal->kind != GOAL_NOT_ENABLED ? &staying : visit;
        Steps steps = tried->steps;
        const IndexVec meeting =
            visit_meeting(journey->tree, journey->scratch, tried, goal, &steps);
        budget_spend(budget, work + WORK_PER_LOOK * (steps.count - tried->steps.count));
        for (size_t k = 0; k < meeting.count; k++) {
            const Index step = meeting.items[k];
            if (step >= tried->steps.count || tried->ids[step] == visit->id)
                return &steps.items[step];
            best = best ? best : &steps.items[step];
        }
    }
    return best;
}

/* NO_INDEX if nothing new is near. `*is_all` then tells whether there is nothing further either. */
static Index look_around(Journey *journey, Index node, bool *is_all)
{
    TestTree *tree = journey->tree;
    Explorer *explorer = explorer_new(journey->scratch, tree->model, node_state(tree, node));
    Budget budget = budget_part(journey->budget, WORK_TOUR_LOOK);
    Index next = NO_INDEX;
    for (Visit visit; next == NO_INDEX && explorer_next(explorer, &budget, &visit);) {
        const Step *step = best_step(journey, &visit, &budget);
        if (step) {
            const Calls path = explorer_path(explorer, journey->scratch, visit.id);
            next = tree_step(tree, tree_play(tree, node, &path), &step->call);
        }
    }
    budget_settle(journey->budget, &budget);
    *is_all = explorer_is_complete(explorer);
    return next;
}

/* The call that ends a target's own short test may have arguments that looking around does not
 * try, and often meets it here too. */
static Index repeat_a_witness(Journey *journey, Index node)
{
    TestTree *tree = journey->tree;
    const State state = node_state(tree, node);
    Budget budget = budget_part(journey->budget, WORK_TOUR_LOOK);
    Index next = NO_INDEX;
    for (Index place = 0; place < journey->targets.count && next == NO_INDEX; place++) {
        const Goal *goal = goal_at(journey, place);
        if (journey->is_met[place] || !goal_is_about_call(goal) ||
            !budget_spend(&budget, work_of_call(tree->model)))
            continue;
        Step step = tree->nodes.items[journey->witnesses[journey->targets.items[place]]].step;
        step.outcome = interp_call(tree->interp, journey->scratch, state, &step.call);
        if (step_is_playable(tree->model, &step) &&
            interp_step_meets(tree->interp, state, &step, goal))
            next = tree_step(tree, node, &step.call);
    }
    budget_settle(journey->budget, &budget);
    return next;
}

static Index plan_on(Journey *journey, Index node)
{
    TestTree *tree = journey->tree;
    IndexVec open = {0};
    for (size_t place = 0; place < journey->targets.count; place++)
        if (!journey->is_met[place])
            VEC_PUSH(journey->scratch, &open, journey->targets.items[place]);
    Budget budget = budget_part(journey->budget, WORK_TOUR_PLAN);
    const Arrival *arrivals = tree_plan(tree, node, &open, &budget);
    budget_settle(journey->budget, &budget);
    Index nearest = NO_INDEX;
    for (size_t i = 0; arrivals && i < open.count; i++)
        if (arrivals[i].status == TARGET_COVERED && arrivals[i].node != node &&
            (nearest == NO_INDEX || depth_of(tree, arrivals[i].node) < depth_of(tree, nearest)))
            nearest = arrivals[i].node;
    return nearest;
}

/* Each tour begins as the short test of the nearest target that is left. */
static Index travel(Journey *journey, Index first)
{
    Index node = 0;
    mark_met(journey, first);
    for (Index next = journey->witnesses[journey->targets.items[first]]; next != NO_INDEX;) {
        tick_off(journey, node, next);
        node = next;
        if (journey->open_count == 0 || !budget_check(journey->budget))
            break;
        arena_clear(journey->scratch);
        bool is_all;
        next = look_around(journey, node, &is_all);
        if (next == NO_INDEX && !is_all)
            next = repeat_a_witness(journey, node);
        if (next == NO_INDEX && !is_all)
            next = plan_on(journey, node);
    }
    return node;
}

/* Past a limit, some of the targets that are left still get their short tests. */
static IndexVec travel_to_all(Journey *journey, Arena *arena)
{
    const Model *model = journey->tree->model;
    journey->open_count = journey->targets.count;
    journey->is_met = ARENA_ARRAY(arena, bool, journey->targets.count);
    journey->by_feature = ARENA_ARRAY(arena, IndexVec, feature_count(model));
    for (Index place = 0; place < journey->targets.count; place++)
        VEC_PUSH(arena, &journey->by_feature[feature_of_goal(model, goal_at(journey, place))],
                 place);
    IndexVec ends = {0};
    size_t late_count = 0;
    for (Index first = 0; first < journey->targets.count && late_count < MOST_LATE_TOURS; first++) {
        if (journey->is_met[first])
            continue;
        late_count += !budget_check(journey->budget);
        const Index end = travel(journey, first);
        VEC_PUSH(arena, &ends, end);
    }
    return ends;
}

static int compare_depths(const void *a, const void *b, const void *context)
{
    const size_t *depths = context;
    return COMPARE(depths[*(const Index *)a], depths[*(const Index *)b]);
}

static bool travel_greedily(TestTree *tree, Arena *arena, const IndexVec *plain, IndexVec *ends,
                            Budget *budget)
{
    const Arrival *arrivals = tree_plan(tree, 0, plain, budget);
    const size_t count = tree->targets.list.count;
    Journey journey = {tree, arena_new(arena), budget,
                       .witnesses = ARENA_ARRAY(arena, Index, count)};
    size_t *depths = ARENA_ARRAY(arena, size_t, count);
    for (size_t i = 0; arrivals && i < plain->count; i++) {
        const Index target = plain->items[i];
        if (arrivals[i].status != TARGET_UNKNOWN)
            target_settle(&tree->targets.list.items[target], &arrivals[i]);
        if (arrivals[i].status != TARGET_COVERED)
            continue;
        journey.witnesses[target] = arrivals[i].node;
        depths[target] = depth_of(tree, arrivals[i].node);
        VEC_PUSH(arena, &journey.targets, target);
    }
    VEC_SORT(arena, &journey.targets, compare_depths, depths);
    *ends = travel_to_all(&journey, arena);
    return arrivals != NULL && tree->diag->worst < DIAG_FINDING;
}

static size_t length_of(const TestTree *tree, const IndexVec *ends)
{
    size_t length = 0;
    for (size_t i = 0; i < ends->count; i++)
        length += depth_of(tree, ends->items[i]);
    return length;
}

/* A call is of one operation, and is taken by one case or not enabled. Without regions or raised
 * events it also fires just one of the transitions that have an event. */
static size_t count_distinct_calls(const TestTree *tree, Arena *arena, const IndexVec *plain)
{
    const Model *model = tree->model;
    bool fires_one = true;
    for (size_t i = 0; i < model->states.count; i++)
        fires_one &= model->states.items[i].kind != STATE_PARALLEL;
    Interner calls = {0};
    for (size_t i = 0; i < plain->count; i++) {
        const Target *target = &tree->targets.list.items[plain->items[i]];
        const Goal *goal = &target->goals.items[0];
        if (target->status != TARGET_COVERED || goal->operation == NO_INDEX)
            continue;
        const bool is_event = model->operations.items[goal->operation].transitions.count > 0;
        const bool by_transition =
            is_event && fires_one && !tree->targets.is_raised[goal->operation];
        const Index key[] = {goal->operation, goal->kind,
                             by_transition ? goal->fired : goal->taken};
        if (goal->kind == GOAL_NOT_ENABLED || key[2] != NO_INDEX)
            intern_bytes(arena, &calls, key, sizeof key);
    }
    return calls.keys.count;
}

static size_t lower_bound(TestTree *tree, Arena *arena, const IndexVec *plain,
                          const Routing *routing, size_t tour_count)
{
    Budget budget = budget_part(tree->budget, WORK_TOUR_BOUND);
    const size_t by_flow =
        routing->is_found ? postman_bound(arena, &routing->forced, tour_count, &budget) : 0;
    budget_settle(tree->budget, &budget);
    const size_t by_count = count_distinct_calls(tree, arena, plain);
    return MAX(by_flow, by_count);
}

/* Routing looks at each target from each state, which is too much for the square of a model. */
static size_t add_frame_walks_as_tours(TestTree *tree, IndexVec *plain)
{
    size_t about_frames = 0;
    for (size_t i = 0; i < plain->count; i++)
        about_frames += tree->targets.list.items[plain->items[i]].is_about_frame;
    const size_t first = tree->list.count;
    if (about_frames > MOST_FRAME_TARGETS)
        add_frame_walks(tree, plain);
    for (size_t i = first; i < tree->list.count; i++)
        tree->list.items[i].purpose = NO_INDEX;
    return tree->list.count - first;
}

bool add_tours(TestTree *tree, IndexVec *plain, size_t *least_steps)
{
    const size_t walk_count = add_frame_walks_as_tours(tree, plain);
    Arena *arena = arena_new(tree->arena);
    const Routing routing = routing_find(tree, arena, plain);
    IndexVec best = routing.ends;
    bool is_done = true;
    if (!routing.is_found ||
        length_of(tree, &best) > lower_bound(tree, arena, plain, &routing, best.count)) {
        IndexVec greedy = {0};
        Budget budget =
            budget_part(tree->budget, routing.is_found ? WORK_TOUR_RIVAL : WORK_UNLIMITED);
        is_done = travel_greedily(tree, arena, plain, &greedy, &budget);
        budget_settle(tree->budget, &budget);
        const bool is_better = greedy.count != best.count
                                   ? greedy.count < best.count
                                   : length_of(tree, &greedy) < length_of(tree, &best);
        if (!routing.is_found || (is_better && budget_check(&budget)))
            best = greedy;
    }
    for (size_t i = 0; i < best.count; i++)
        tree_add_candidate(tree, (Candidate){best.items[i], NO_INDEX});
    *least_steps = lower_bound(tree, arena, plain, &routing, walk_count + best.count);
    arena_destroy(arena);
    return is_done;
}
