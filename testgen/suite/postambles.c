/* Targets that take more than one call: pairs, and mutants that need a postamble. The engines
 * lead to where each begins, which mostly suffices. For the rest, the states of the model are gone
 * through cheapest first, so that a search that ends without a find is a proof. */
#include "base/sort.h"
#include "base/tunables.h"
#include "testgen/reach/solver/parting.h"
#include "testgen/suite/kill_search.h"
#include "testgen/suite/phases.h"

typedef struct {
    Index number;
    Target *target;
    KillSearch *kill_search; /* of a mutant */
    Budget budget;
    bool has_doubts; /* something was found, but came to nothing when played from the reset */
} OpenTarget;

typedef VEC(OpenTarget) OpenTargets;

/* A state to search from, and how to get there. */
typedef struct {
    TestTree *tree;
    Arena *scratch;
    State state;
    Index node; /* NO_INDEX until it is needed, if the explorer knows the way */
    Explorer *explorer;
    Index id;
    bool shortest;
    Steps *steps; /* by operation, once they are known */
    bool *is_known;
} Origin;

static Origin origin_new(TestTree *tree, Arena *scratch, State state, Index node, bool shortest)
{
    const size_t operations = tree->model->operations.count;
    return (Origin){tree,
                    scratch,
                    state,
                    node,
                    .shortest = shortest,
                    .steps = ARENA_ARRAY(scratch, Steps, operations),
                    .is_known = ARENA_ARRAY(scratch, bool, operations)};
}

static const Steps *steps_at(Origin *origin, Index operation, Budget *budget)
{
    if (!origin->is_known[operation]) {
        origin->is_known[operation] = true;
        origin->steps[operation] =
            interp_try_all(origin->tree->interp, origin->scratch, origin->state, operation);
        budget_spend(budget, work_of_call(origin->tree->model) * origin->steps[operation].count);
    }
    return &origin->steps[operation];
}

static bool finish(Origin *origin, OpenTarget *sought, const Calls *calls)
{
    TestTree *tree = origin->tree;
    if (origin->node == NO_INDEX) {
        const Calls path = explorer_path(origin->explorer, origin->scratch, origin->id);
        origin->node = tree_play(tree, 0, &path);
    }
    const Index end = tree_shorten(tree, tree_play(tree, origin->node, calls), calls->count);
    if (sought->kill_search && !kill_search_confirms(sought->kill_search, end)) {
        sought->has_doubts = true;
        return false;
    }
    tree_add_candidate(tree, (Candidate){end, sought->number, origin->shortest});
    sought->target->status = TARGET_COVERED;
    return true;
}

static bool go_on_from(Origin *origin, OpenTarget *sought, const Step *step, Calls *calls)
{
    Interpreter *interp = origin->tree->interp;
    const Target *target = sought->target;
    if (target->mutant)
        return mutant_may_part_in(origin->tree->mutant_runner, target->mutant, origin->state,
                                  step) &&
               kill_search_find(sought->kill_search, origin->state, step, &sought->budget, calls);
    Step next;
    if (!interp_step_meets(interp, origin->state, step, &target->goals.items[0]) ||
        !budget_spend(&sought->budget, work_of_call(origin->tree->model)) ||
        !interp_meets(interp, origin->scratch, step->outcome.state, target->then, &next))
        return false;
    *calls = (Calls){ARENA_COPY(origin->scratch, Call, ((Call[]){step->call, next.call}), 2), 2, 2};
    return true;
}

/* True when the sought is over, for better or worse. */
static bool search_at(Origin *origin, OpenTarget *sought, Budget *shared)
{
    const Model *model = origin->tree->model;
    const Target *target = sought->target;
    const Index only =
        target->mutant ? target->mutant->operation : target->goals.items[0].operation;
    const size_t end = only == NO_INDEX ? model->operations.count : only + 1;
    for (Index operation = only == NO_INDEX ? 0 : only; operation < end; operation++) {
        if (!calls_can_be_listed(model, operation)) {
            sought->budget.reached = LIMIT_WORK;
            break;
        }
        const Steps *steps = steps_at(origin, operation, shared);
        for (size_t i = 0; i < steps->count && sought->budget.reached == LIMIT_NONE; i++) {
            Calls calls;
            if (step_is_playable(model, &steps->items[i]) &&
                go_on_from(origin, sought, &steps->items[i], &calls) &&
                finish(origin, sought, &calls))
                return true;
        }
    }
    return sought->budget.reached != LIMIT_NONE;
}

static bool search_at_reset(TestTree *tree, Arena *scratch, OpenTarget *sought)
{
    Origin origin = origin_new(tree, scratch, node_state(tree, 0), 0, true);
    Step next;
    Calls calls = {&next.call, 1, 1};
    if (sought->kill_search)
        return sought->target->mutant->operation == NO_INDEX &&
               kill_search_find(sought->kill_search, origin.state, NULL, &sought->budget, &calls) &&
               finish(&origin, sought, &calls);
    return node_meets(tree, 0, &sought->target->goals.items[0]) &&
           interp_meets(tree->interp, scratch, origin.state, sought->target->then, &next) &&
           finish(&origin, sought, &calls);
}

/* Leaves the pending that go on. */
static void pursue_all(Origin *origin, OpenTargets *pending, Budget *budget)
{
    size_t left = 0;
    for (size_t i = 0; i < pending->count; i++) {
        OpenTarget *sought = &pending->items[i];
        const uint64_t before = sought->budget.work_done;
        const bool is_over = budget->reached == LIMIT_NONE && search_at(origin, sought, budget);
        budget_spend(budget, 1 + sought->budget.work_done - before);
        if (!is_over)
            pending->items[left++] = *sought;
    }
    pending->count = left;
}

static void explore(TestTree *tree, Arena *arena, OpenTargets *pending, uint64_t work)
{
    GraphCursor cursor = graph_cursor(arena, reach_graph(tree->reach));
    Budget budget = budget_part(tree->budget, work);
    Arena *scratch = arena_new(arena);
    for (Visit visit; pending->count > 0 && cursor_next(&cursor, &budget, &visit);) {
        arena_clear(scratch);
        Origin origin =
            origin_new(tree, scratch, visit.state, NO_INDEX, reach_graph_is_exact(tree->reach));
        origin.explorer = reach_graph_explorer(cursor.graph);
        origin.id = visit.id;
        pursue_all(&origin, pending, &budget);
    }
    budget_settle(tree->budget, &budget);
    const bool is_complete = cursor_has_seen_all(&cursor) && reach_graph_is_exact(tree->reach) &&
                             budget.reached == LIMIT_NONE;
    for (size_t i = 0; i < pending->count && is_complete; i++)
        if (!pending->items[i].has_doubts)
            pending->items[i].target->status = TARGET_UNREACHABLE;
}

static IndexVec open_targets(TestTree *tree, Arena *arena, bool opportunistic)
{
    IndexVec open = {0};
    for (Index i = 0; i < tree->targets.list.count && budget_check(tree->budget); i++) {
        Target *target = &tree->targets.list.items[i];
        if ((!target->mutant && !target->then) || target->is_opportunistic != opportunistic ||
            target->status != TARGET_UNKNOWN)
            continue;
        if (tree_covering(tree, arena, target, tree->budget).count > 0)
            target->status = TARGET_COVERED;
        else
            VEC_PUSH(arena, &open, i);
    }
    return open;
}

static OpenTarget open_target_new(TestTree *tree, Arena *arena, Index number, uint64_t work)
{
    Target *target = &tree->targets.list.items[number];
    return (OpenTarget){number, target,
                        target->mutant ? kill_search_new(tree, arena, target->mutant) : NULL,
                        budget_part(tree->budget, work)};
}

/* The engine's own call may have arguments that are not among those that are tried. */
static bool search_after_call(Origin *origin, OpenTarget *sought, const Arrival *arrival)
{
    const Step step = origin->tree->nodes.items[arrival->node].step;
    Calls calls;
    return arrival->node != arrival->before && step_is_playable(origin->tree->model, &step) &&
           go_on_from(origin, sought, &step, &calls) && finish(origin, sought, &calls);
}

static void search_from_arrival(TestTree *tree, Arena *arena, Index number, const Arrival *arrival,
                                OpenTargets *pending)
{
    Arena *own = arena_new(arena);
    OpenTarget sought = open_target_new(tree, own, number, WORK_PER_TARGET);
    Origin origin = origin_new(tree, own, node_state(tree, arrival->before), arrival->before,
                               arrival->shortest && arrival->goal == 0);
    if (search_at_reset(tree, own, &sought) ||
        (arrival->status == TARGET_COVERED && (search_after_call(&origin, &sought, arrival) ||
                                               search_at(&origin, &sought, tree->budget)))) {
        arena_destroy(own);
    } else if (arrival->status == TARGET_UNREACHABLE && sought.budget.reached == LIMIT_NONE) {
        sought.target->status = TARGET_UNREACHABLE;
        arena_destroy(own);
    } else {
        VEC_PUSH(arena, pending, sought);
    }
}

typedef struct {
    Variant variant;
    TestTree *tree;
    Index number;
} OpenMutant;

static bool kill_by(Variant *self, const Calls *calls, const Call *last)
{
    const OpenMutant *open = (const OpenMutant *)self;
    TestTree *tree = open->tree;
    Arena *scratch = arena_new(tree->arena);
    OpenTarget sought = open_target_new(tree, scratch, open->number, WORK_PER_OPPORTUNITY);
    const Index node = tree_play(tree, 0, calls);
    Origin origin = origin_new(tree, scratch, node_state(tree, node), node, false);
    const Step step = {*last, interp_call(tree->interp, scratch, origin.state, last)};
    Calls killing;
    const bool is_killed = step_is_playable(tree->model, &step) &&
                           go_on_from(&origin, &sought, &step, &killing) &&
                           finish(&origin, &sought, &killing);
    arena_destroy(scratch);
    return is_killed;
}

/* Exploring tries only some arguments, so it neither finds every kill nor proves that none is. */
static void solve_for_mutants(TestTree *tree, Arena *arena)
{
    const IndexVec open = open_targets(tree, arena, false);
    Variants variants = {0};
    for (size_t i = 0; i < open.count; i++) {
        const Mutant *mutant = tree->targets.list.items[open.items[i]].mutant;
        if (!mutant || !mutant->body)
            continue;
        const OpenMutant one = {
            {mutant->operation, mutant->index, mutant->body, kill_by}, tree, open.items[i]};
        VEC_PUSH(arena, &variants, &ARENA_COPY(arena, OpenMutant, &one, 1)->variant);
    }
    Budget budget = budget_part(tree->budget, WORK_SOLVING_MUTANTS);
    find_partings(tree->reach, &variants, &budget);
    budget_settle(tree->budget, &budget);
    for (size_t i = 0; i < variants.count; i++)
        if (variants.items[i]->is_equivalent)
            tree->targets.list.items[((const OpenMutant *)variants.items[i])->number].status =
                TARGET_UNREACHABLE;
}

static void add_prescribed(TestTree *tree, bool scenarios)
{
    for (Index i = 0; i < tree->targets.list.count; i++) {
        Target *target = &tree->targets.list.items[i];
        if (target->calls.count == 0 || target->is_scenario != scenarios)
            continue;
        const size_t bytes = target->calls.count * tree->model->cell_count * sizeof(Value);
        if (bytes > budget_memory_left(tree->budget) && !budget_has_room(tree->budget, bytes))
            continue;
        tree_add_candidate(tree, (Candidate){tree_end_of_calls(tree, target), i, true,
                                             scenarios ? target->calls.count - 1 : 0});
        target->status = TARGET_COVERED;
    }
}

static OpenTargets with_short_search(TestTree *tree, Arena *arena, bool opportunistic)
{
    const IndexVec open = open_targets(tree, arena, opportunistic);
    OpenTargets pending = {0};
    for (size_t i = 0; i < open.count; i++)
        VEC_PUSH(arena, &pending,
                 open_target_new(tree, arena, open.items[i], WORK_PER_OPPORTUNITY));
    return pending;
}

static int compare_depths(const void *a, const void *b, const void *tree)
{
    const TreeNode *nodes = ((const TestTree *)tree)->nodes.items;
    return COMPARE(nodes[*(const Index *)a].depth, nodes[*(const Index *)b].depth);
}

/* The candidates lead much further into a large model than exploring gets. */
static void search_along_candidates(TestTree *tree, Arena *arena, OpenTargets *pending)
{
    if (pending->count == 0)
        return;
    const Goal any = goal_new(GOAL_STATE, NULL, NO_INDEX, NULL);
    IndexVec nodes = tree_nodes_for(tree, arena, &any);
    VEC_SORT(arena, &nodes, compare_depths, tree);
    Budget budget = budget_part(tree->budget, WORK_FOR_OPPORTUNITIES);
    Arena *scratch = arena_new(arena);
    for (size_t i = 0; i < nodes.count && pending->count > 0 && budget_check(&budget); i++) {
        arena_clear(scratch);
        const Index node = nodes.items[i];
        Origin origin = origin_new(tree, scratch, node_state(tree, node), node, false);
        pursue_all(&origin, pending, &budget);
    }
    budget_settle(tree->budget, &budget);
}

static void seize_opportunities(TestTree *tree, Arena *arena)
{
    OpenTargets pending = with_short_search(tree, arena, true);
    if (pending.count > 0)
        explore(tree, arena, &pending, WORK_FOR_OPPORTUNITIES);
    add_prescribed(tree, true);
    pending = with_short_search(tree, arena, false);
    search_along_candidates(tree, arena, &pending);
    pending = with_short_search(tree, arena, true);
    search_along_candidates(tree, arena, &pending);
}

/* Most mutants that outlast the search behave as the model does, which may be too hard to prove. */
static bool is_undecided_mutant(const TestTree *tree, const Target *target)
{
    return target->mutant && target->status == TARGET_UNKNOWN &&
           tree->budget->reached == LIMIT_NONE;
}

static void forget_fruitless(TestTree *tree, Arena *arena, StringVec *undecided)
{
    Index *numbers = ARENA_ARRAY(arena, Index, tree->targets.list.count);
    Index kept = 0;
    for (size_t i = 0; i < tree->targets.list.count; i++) {
        const Target *target = &tree->targets.list.items[i];
        numbers[i] = kept;
        if (target->is_opportunistic && target->status != TARGET_COVERED)
            continue;
        if (is_undecided_mutant(tree, target))
            VEC_PUSH(tree->arena, undecided, target->name);
        else
            tree->targets.list.items[kept++] = *target;
    }
    tree->targets.list.count = kept;
    for (size_t i = 0; i < tree->list.count; i++)
        if (tree->list.items[i].purpose != NO_INDEX)
            tree->list.items[i].purpose = numbers[tree->list.items[i].purpose];
}

bool add_postambles(TestTree *tree, StringVec *undecided)
{
    add_prescribed(tree, false);
    Arena *arena = arena_new(tree->arena);
    const IndexVec open = open_targets(tree, arena, false);
    const Arrival *arrivals = tree_plan(tree, 0, &open, tree->budget);
    OpenTargets pending = {0};
    for (size_t i = 0; arrivals && i < open.count && budget_check(tree->budget); i++)
        search_from_arrival(tree, arena, open.items[i], &arrivals[i], &pending);
    if (pending.count > 0)
        explore(tree, arena, &pending, WORK_FOR_EXPLORING * (tree->options->explain_all ? 5 : 1));
    if (arrivals && !reach_graph_is_exact(tree->reach))
        solve_for_mutants(tree, arena);
    if (arrivals)
        seize_opportunities(tree, arena);
    forget_fruitless(tree, arena, undecided);
    arena_destroy(arena);
    return arrivals != NULL;
}
