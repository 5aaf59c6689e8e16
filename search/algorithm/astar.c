/* A state waits under the key (f, h), the newest first among equals. It is queued again whenever a
 * cheaper way to it is found, which is all that reopening takes; an entry whose key no longer fits
 * the state's cost is stale. Goal states are not queued: each gives the answer a plan at once, and
 * the search ends when f has caught up with the cost of the best.
 *
 * With a costly heuristic a new state inherits its parent's f, and is evaluated when it is taken
 * out. If f then rises it goes back. That spares most evaluations in the last layer. */
#include "search/algorithm/astar.h"

#include "search/algorithm/open_list.h"

/* Estimates are remembered in 32 bits. A larger one is computed again when needed. */
#define NOT_EVALUATED UINT32_MAX
#define DEAD_END (UINT32_MAX - 1)
enum { WORK_PER_EXPANSION = 10 };

struct AStar {
    Arena *arena;
    StateSpace *space;
    SearchTree *tree;
    OpenList open;
    Guidance guidance;
    Stubborn *stubborn;
    Cost one_step;
    VEC(uint32_t) estimates; /* for each state */
    StateView *current, *successor;
    bool has_started;
    Cost frontier;
};

AStar *astar_new(Arena *arena, StateSpace *space, Guidance guidance)
{
    AStar *search = ARENA_NEW(arena, AStar);
    *search = (AStar){.arena = arena,
                      .space = space,
                      .tree = tree_new(arena, space),
                      .open = {arena},
                      .guidance = guidance,
                      .one_step = cheapest_operator_cost(space->task, COSTS_REAL),
                      .current = space_new_state(arena, space),
                      .successor = space_new_state(arena, space)};
    return search;
}

void astar_prune_with(AStar *search, Stubborn *stubborn)
{
    search->stubborn = stubborn;
}

static void cover_new_states(AStar *search)
{
    while (search->guidance.heuristic && search->estimates.count < search->tree->count)
        VEC_PUSH(search->arena, &search->estimates, NOT_EVALUATED);
}

void astar_improve_guidance(AStar *search, Guidance guidance)
{
    search->guidance = guidance;
    for (size_t i = 0; i < search->estimates.count; i++)
        if (search->estimates.items[i] != DEAD_END)
            search->estimates.items[i] = NOT_EVALUATED;
    cover_new_states(search);
}

const Fact *astar_sample(AStar *search, Arena *arena, Random *random)
{
    const size_t count = search->tree->count;
    const StateId id = (StateId)(count - 1 - random_below(random, count / 2));
    state_load(search->current, tree_node(search->tree, id)->words);
    return ARENA_COPY(arena, Fact, search->current->facts, search->space->task->variable_count);
}

Cost astar_frontier(const AStar *search)
{
    return search->frontier;
}

static bool is_optimal(const AStar *search)
{
    return search->guidance.is_admissible && search->guidance.weight == 1;
}

/* For a state that is no goal, and is loaded in `state`. */
static Cost estimate_of(AStar *search, StateId id, StateView *state, GoalAnswer *answer)
{
    Heuristic *heuristic = search->guidance.heuristic;
    if (!heuristic)
        return search->one_step;
    uint32_t *known = &search->estimates.items[id];
    if (*known != NOT_EVALUATED)
        return *known == DEAD_END ? COST_INFINITE : *known;
    const Cost estimate = heuristic->estimate(heuristic, state);
    answer->result.statistics.evaluated++;
    if (estimate == COST_INFINITE || estimate < DEAD_END)
        *known = estimate == COST_INFINITE ? DEAD_END : (uint32_t)estimate;
    return estimate;
}

static void enqueue(AStar *search, StateId id, Cost cost, Cost estimate, const GoalAnswer *answer)
{
    if (cost_add(cost, estimate) >= answer_upper_bound(answer))
        return;
    const Cost most = (COST_INFINITE - 1 - cost) / search->guidance.weight;
    const Cost weighted = search->guidance.weight * MIN(estimate, most);
    open_push(&search->open, (OpenKey){cost + weighted, weighted}, id);
}

/* Deals with a state to which a cheaper way was just found, and that is `at_least` from a goal. */
static void arrive(AStar *search, StateId id, Cost at_least, GoalAnswer *answer)
{
    const TreeNode *node = tree_node(search->tree, id);
    state_load(search->successor, node->words);
    if (state_is_goal(search->successor, 0)) {
        answer_offer_path(answer, search->tree, id);
        return;
    }
    const bool defers = search->guidance.is_costly && is_optimal(search) &&
                        search->estimates.items[id] == NOT_EVALUATED;
    Cost estimate = defers ? 0 : estimate_of(search, id, search->successor, answer);
    if (is_optimal(search)) {
        estimate = MAX(estimate, at_least);
        estimate = MAX(estimate, search->one_step);
    }
    enqueue(search, id, node->cost, estimate, answer);
}

static void expand(AStar *search, StateId id, OpenKey key, GoalAnswer *answer, Budget *budget)
{
    IndexVec *applicable = space_applicable(search->space, search->current);
    if (search->stubborn)
        stubborn_prune(search->stubborn, search->current, applicable);
    const size_t stored_before = search->tree->count;
    const Successors *successors = tree_expand(search->tree, search->current, applicable, budget);
    if (!successors) {
        open_push(&search->open, key, id);
        return;
    }
    cover_new_states(search);
    SearchStatistics *statistics = &answer->result.statistics;
    statistics->expanded++;
    statistics->generated += successors->count;
    statistics->stored += search->tree->count - stored_before;

    const Cost cost_here = tree_node(search->tree, id)->cost;
    for (size_t i = 0; i < successors->count; i++) {
        const Successor next = successors->items[i];
        const Cost step = search->space->task->operators[next.via].cost;
        const Cost cost = cost_add(cost_here, step);
        TreeNode *node = tree_node(search->tree, next.state);
        if (cost >= node->cost || cost >= answer_upper_bound(answer))
            continue;
        tree_link(node, id, next.via, cost);
        arrive(search, next.state, key.tie_break - step, answer);
        /* Hundreds of costly estimates may follow, and a deadline must not wait for them. */
        if (search->guidance.is_costly && !is_optimal(search) &&
            !answer_spend(answer, budget, state_take_work(search->successor)) &&
            budget->reached != LIMIT_WORK) {
            open_push(&search->open, key, id);
            return;
        }
    }
}

static void take_next(AStar *search, GoalAnswer *answer, Budget *budget)
{
    const OpenKey key = open_least_key(&search->open);
    const StateId id = open_pop_newest(&search->open);
    const TreeNode *node = tree_node(search->tree, id);
    if (node->cost != key.rank - key.tie_break)
        return;
    state_load(search->current, node->words);
    const Cost estimate = estimate_of(search, id, search->current, answer);
    if (is_optimal(search) && estimate > key.tie_break)
        enqueue(search, id, node->cost, estimate, answer);
    else
        expand(search, id, key, answer, budget);
}

static void start(AStar *search, GoalAnswer *answer)
{
    const StateId root = tree_add_root(search->tree);
    answer->result.statistics.stored++;
    cover_new_states(search);
    arrive(search, root, 0, answer);
    search->has_started = true;
}

bool astar_run(AStar *search, GoalAnswer *answer, Budget *budget)
{
    if (!search->has_started)
        start(search, answer);
    for (;;) {
        const bool is_exhausted = open_is_empty(&search->open);
        search->frontier = is_exhausted ? COST_INFINITE : open_least_key(&search->open).rank;
        if (is_optimal(search) || (is_exhausted && answer->result.status == PLAN_UNKNOWN))
            answer_raise_bound(answer, search->frontier);
        if (!answer_is_open(answer) || search->frontier >= answer_upper_bound(answer))
            return true;
        const uint64_t work = state_take_work(search->current) + state_take_work(search->successor);
        if (!answer_spend(answer, budget, work + WORK_PER_EXPANSION))
            return false;
        take_next(search, answer, budget);
    }
}
