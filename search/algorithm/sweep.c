/* Dijkstra's algorithm. A state is tested when it is generated, which saves expanding the last
 * layer, against an index of the goals that are still open. Now and then the goals whose best state
 * can no longer be beaten are closed, and the index is built anew without them. */
#include "search/algorithm/sweep.h"

#include "search/algorithm/open_list.h"
#include "search/heuristic/heuristic.h"

enum { WORK_PER_EXPANSION = 10, WORK_PER_INDEXED_GOAL = 30, REVIEW_PATIENCE = 8 };

struct Sweep {
    Arena *arena;
    StateSpace *space;
    SearchTree *tree;
    OpenList open;
    StateView *current, *successor;
    Cost one_step;
    SearchStatistics statistics;

    GoalAnswer *answers;
    IndexVec open_goals;
    StateId *best; /* for each goal, the cheapest state not yet offered for it, or NO_INDEX */
    Arena *index_arena;
    Matcher *index; /* of `open_goals` */
    uint64_t work_since_review;
};

Sweep *sweep_new(Arena *arena, StateSpace *space, GoalAnswer *answers)
{
    Sweep *sweep = ARENA_NEW(arena, Sweep);
    *sweep = (Sweep){.arena = arena,
                     .space = space,
                     .tree = tree_new(arena, space),
                     .open = {arena},
                     .current = space_new_state(arena, space),
                     .successor = space_new_state(arena, space),
                     .one_step = cheapest_operator_cost(space->task, COSTS_REAL),
                     .answers = answers,
                     .best = ARENA_ARRAY(arena, StateId, space->task->goal_count),
                     .index_arena = arena_new(arena)};
    for (Index goal = 0; goal < space->task->goal_count; goal++) {
        sweep->best[goal] = NO_INDEX;
        if (space->task->goals[goal].is_impossible)
            answer_raise_bound(&answers[goal], COST_INFINITE);
        VEC_PUSH(arena, &sweep->open_goals, goal);
    }
    return sweep;
}

SearchStatistics sweep_statistics(const Sweep *sweep)
{
    SearchStatistics statistics = sweep->statistics;
    statistics.stored = sweep->tree->count;
    return statistics;
}

/* What any state costs at least that is yet to be generated, or to be reached more cheaply. */
static Cost horizon(const Sweep *sweep)
{
    if (sweep->tree->count == 0)
        return 0;
    return open_is_empty(&sweep->open)
               ? COST_INFINITE
               : cost_add(open_least_key(&sweep->open).rank, sweep->one_step);
}

static void index_open_goals(Sweep *sweep)
{
    const GroundTask *task = sweep->space->task;
    const IndexVec *goals = &sweep->open_goals;
    arena_clear(sweep->index_arena);
    Signals *conditions = ARENA_ARRAY(sweep->index_arena, Signals, goals->count);
    for (size_t i = 0; i < goals->count; i++)
        conditions[i] = task->goals[goals->items[i]].condition;
    sweep->index = matcher_new(sweep->index_arena, task, conditions, goals->count);
}

/* Brings the answers up to date, and closes the goals that need no more. */
static void review_goals(Sweep *sweep)
{
    IndexVec *goals = &sweep->open_goals;
    const size_t count = goals->count;
    goals->count = sweep->work_since_review = 0;
    for (size_t i = 0; i < count; i++) {
        const Index goal = goals->items[i];
        GoalAnswer *answer = &sweep->answers[goal];
        if (sweep->best[goal] != NO_INDEX)
            answer_offer_path(answer, sweep->tree, sweep->best[goal]);
        sweep->best[goal] = NO_INDEX;
        if (answer_is_open(answer))
            answer_raise_bound(answer, horizon(sweep));
        const bool is_seen = answer->result.status != PLAN_UNKNOWN;
        if (answer_is_open(answer) && !(is_seen && answer->options->fast)) {
            goals->items[goals->count++] = goal;
        }
    }
    if (goals->count < count || !sweep->index)
        index_open_goals(sweep);
}

static void arrive(Sweep *sweep, StateId id)
{
    const TreeNode *node = tree_node(sweep->tree, id);
    open_push(&sweep->open, (OpenKey){node->cost}, id);
    state_load(sweep->successor, node->words);
    const IndexVec *met = matcher_find(sweep->index, sweep->successor);
    for (size_t i = 0; i < met->count; i++) {
        const Index goal = sweep->open_goals.items[met->items[i]];
        StateId *best = &sweep->best[goal];
        const Cost known = *best != NO_INDEX ? tree_node(sweep->tree, *best)->cost
                                             : answer_upper_bound(&sweep->answers[goal]);
        if (node->cost < known)
            *best = id;
    }
    sweep->successor->work += met->count;
}

static void expand_next(Sweep *sweep, Budget *budget)
{
    const OpenKey key = open_least_key(&sweep->open);
    const StateId id = open_pop_oldest(&sweep->open);
    if (tree_node(sweep->tree, id)->cost != key.rank)
        return;
    state_load(sweep->current, tree_node(sweep->tree, id)->words);
    const IndexVec *applicable = space_applicable(sweep->space, sweep->current);
    const Successors *successors = tree_expand(sweep->tree, sweep->current, applicable, budget);
    if (!successors) {
        open_push(&sweep->open, key, id);
        return;
    }
    sweep->statistics.expanded++;
    sweep->statistics.generated += successors->count;
    for (size_t i = 0; i < successors->count; i++) {
        const Successor next = successors->items[i];
        const Cost cost = cost_add(key.rank, sweep->space->task->operators[next.via].cost);
        TreeNode *node = tree_node(sweep->tree, next.state);
        if (cost < node->cost) {
            tree_link(node, id, next.via, cost);
            arrive(sweep, next.state);
        }
    }
}

size_t sweep_run(Sweep *sweep, Budget *budget)
{
    review_goals(sweep);
    if (sweep->tree->count == 0)
        arrive(sweep, tree_add_root(sweep->tree));
    while (sweep->open_goals.count > 0 && !open_is_empty(&sweep->open)) {
        const uint64_t work = state_take_work(sweep->current) + state_take_work(sweep->successor) +
                              WORK_PER_EXPANSION;
        if (!budget_spend(budget, work))
            break;
        expand_next(sweep, budget);
        sweep->work_since_review += work;
        if (sweep->work_since_review >
            sweep->open_goals.count * WORK_PER_INDEXED_GOAL * REVIEW_PATIENCE)
            review_goals(sweep);
    }
    review_goals(sweep);
    return sweep->open_goals.count;
}
