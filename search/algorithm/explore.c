/* Dijkstra's algorithm. A state is tested when it is generated, which saves expanding the last
 * layer, against an index of the goals that are still open. Now and then the goals whose best state
 * can no longer be beaten are closed, and the index is built anew without them. */
#include "search/algorithm/explore.h"

#include "search/algorithm/open_list.h"
#include "search/heuristic/heuristic.h"

enum { WORK_PER_EXPANSION = 10, WORK_PER_INDEXED_GOAL = 30, REVIEW_PATIENCE = 8 };

struct Explorer {
    Arena *arena;
    StateSpace *space;
    SearchTree *tree;
    OpenList open;
    State *current, *successor;
    Cost one_step;
    SearchStatistics statistics;

    Answer *answers;
    IndexVec open_goals;
    StateId *best; /* for each goal, the cheapest state not yet offered for it, or NO_INDEX */
    Arena *index_arena;
    Matcher *index; /* of `open_goals` */
    uint64_t work_since_review;
};

Explorer *explorer_new(Arena *arena, StateSpace *space, Answer *answers)
{
    Explorer *explorer = ARENA_NEW(arena, Explorer);
    *explorer = (Explorer){.arena = arena,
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
        explorer->best[goal] = NO_INDEX;
        if (space->task->goals[goal].is_impossible)
            answer_raise_bound(&answers[goal], COST_INFINITE);
        VEC_PUSH(arena, &explorer->open_goals, goal);
    }
    return explorer;
}

SearchStatistics explorer_statistics(const Explorer *explorer)
{
    SearchStatistics statistics = explorer->statistics;
    statistics.stored = explorer->tree->count;
    return statistics;
}

/* What any state costs at least that is yet to be generated, or to be reached more cheaply. */
static Cost horizon(const Explorer *explorer)
{
    if (explorer->tree->count == 0)
        return 0;
    return open_is_empty(&explorer->open)
               ? COST_INFINITE
               : cost_add(open_least_key(&explorer->open).rank, explorer->one_step);
}

static void index_open_goals(Explorer *explorer)
{
    const GroundTask *task = explorer->space->task;
    const IndexVec *goals = &explorer->open_goals;
    arena_clear(explorer->index_arena);
    Signals *conditions = ARENA_ARRAY(explorer->index_arena, Signals, goals->count);
    for (size_t i = 0; i < goals->count; i++)
        conditions[i] = task->goals[goals->items[i]].condition;
    explorer->index = matcher_new(explorer->index_arena, task, conditions, goals->count);
}

/* Brings the answers up to date, and closes the goals that need no more. */
static void review_goals(Explorer *explorer)
{
    IndexVec *goals = &explorer->open_goals;
    const size_t count = goals->count;
    goals->count = explorer->work_since_review = 0;
    for (size_t i = 0; i < count; i++) {
        const Index goal = goals->items[i];
        Answer *answer = &explorer->answers[goal];
        if (explorer->best[goal] != NO_INDEX)
            answer_offer_path(answer, explorer->tree, explorer->best[goal]);
        explorer->best[goal] = NO_INDEX;
        if (answer_is_open(answer))
            answer_raise_bound(answer, horizon(explorer));
        const bool is_seen = answer->result.status != PLAN_UNKNOWN;
        if (answer_is_open(answer) && !(is_seen && answer->options->fast)) {
            goals->items[goals->count++] = goal;
        }
    }
    if (goals->count < count || !explorer->index)
        index_open_goals(explorer);
}

static void arrive(Explorer *explorer, StateId id)
{
    const TreeNode *node = tree_node(explorer->tree, id);
    open_push(&explorer->open, (OpenKey){node->cost}, id);
    state_load(explorer->successor, node->words);
    const IndexVec *met = matcher_find(explorer->index, explorer->successor);
    for (size_t i = 0; i < met->count; i++) {
        const Index goal = explorer->open_goals.items[met->items[i]];
        StateId *best = &explorer->best[goal];
        const Cost known = *best != NO_INDEX ? tree_node(explorer->tree, *best)->cost
                                             : answer_upper_bound(&explorer->answers[goal]);
        if (node->cost < known)
            *best = id;
    }
    explorer->successor->work += met->count;
}

static void expand_next(Explorer *explorer, Budget *budget)
{
    const OpenKey key = open_least_key(&explorer->open);
    const StateId id = open_pop_oldest(&explorer->open);
    if (tree_node(explorer->tree, id)->cost != key.rank)
        return;
    state_load(explorer->current, tree_node(explorer->tree, id)->words);
    const IndexVec *applicable = space_applicable(explorer->space, explorer->current);
    if (!tree_has_room(explorer->tree, applicable->count, budget)) {
        open_push(&explorer->open, key, id);
        return;
    }
    const Successors *successors = tree_expand(explorer->tree, explorer->current, applicable);
    explorer->statistics.expanded++;
    explorer->statistics.generated += successors->count;
    for (size_t i = 0; i < successors->count; i++) {
        const Successor next = successors->items[i];
        const Cost cost = cost_add(key.rank, explorer->space->task->operators[next.via].cost);
        TreeNode *node = tree_node(explorer->tree, next.state);
        if (cost < node->cost) {
            tree_link(node, id, next.via, cost);
            arrive(explorer, next.state);
        }
    }
}

size_t explorer_run(Explorer *explorer, Budget *budget)
{
    review_goals(explorer);
    if (explorer->tree->count == 0)
        arrive(explorer, tree_add_root(explorer->tree));
    while (explorer->open_goals.count > 0 && !open_is_empty(&explorer->open)) {
        const uint64_t work = state_take_work(explorer->current) +
                              state_take_work(explorer->successor) + WORK_PER_EXPANSION;
        if (!budget_spend(budget, work))
            break;
        expand_next(explorer, budget);
        explorer->work_since_review += work;
        if (explorer->work_since_review >
            explorer->open_goals.count * WORK_PER_INDEXED_GOAL * REVIEW_PATIENCE)
            review_goals(explorer);
    }
    review_goals(explorer);
    return explorer->open_goals.count;
}
