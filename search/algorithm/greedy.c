/* What waits is not a state but an edge, under an estimate for the state it leaves; the successor
 * is only made and evaluated when the edge is taken. The heuristic and the landmark count each
 * order one queue of all edges and one of the preferred ones, and novelty orders a fifth. The queue
 * that has had the fewest turns goes next, and whenever an estimate is the best so far the
 * preferred queues get a run of extra turns (Richter and Helmert; Corrêa and Seipp). */
#include "search/algorithm/greedy.h"

#include "search/algorithm/lookahead.h"
#include "search/algorithm/open_list.h"
#include "search/algorithm/shorten.h"
#include "search/heuristic/novelty.h"

enum { EXTRA_TURNS = 1000, MOST_QUEUES = 5, WORK_PER_TURN = 15 };

/* The cost of a way does not matter here, so a node's cost tells how far the state has come. */
#define PASSED_BY COST_INFINITE
#define VISITED 0

typedef struct {
    StateId from;
    Index via;
} Edge;

/* The edges out of one state, which wait together. Their operators are a stretch of `operators`,
 * the preferred ones first. */
typedef struct {
    StateId from;
    Index preferred_end, end;
    Index next[MOST_QUEUES]; /* how far each queue has come */
} Fan;

typedef enum { BY_HEURISTIC, BY_LANDMARKS, BY_NOVELTY, ORDER_COUNT } Order;

typedef struct {
    OpenList open;
    Order order;
    bool only_preferred;
    int64_t turns;
} Queue;

struct Greedy {
    Arena *arena;
    StateSpace *space;
    SearchTree *tree;
    StateView *state;
    StateWord *successor;
    VEC(Queue) queues;
    VEC(Fan) fans;
    IndexVec operators;

    Heuristic *heuristic;
    const Relaxation *relaxation; /* of the usual search, for others to share */
    StateId *preferred_in; /* for each operator, the last state that preferred it, plus one */
    const Landmarks *landmarks;
    VEC(BitWord) passed; /* a set of landmarks for each state */
    NoveltyTable *novelty;
    Lookahead *lookahead;
    OpenKey keys[ORDER_COUNT]; /* of the state in hand */
    Cost best_estimate, best_count;
};

Greedy *greedy_new(Arena *arena, StateSpace *space, Heuristic *heuristic,
                   const Landmarks *landmarks)
{
    Greedy *search = ARENA_NEW(arena, Greedy);
    *search = (Greedy){.arena = arena,
                       .space = space,
                       .tree = tree_new(arena, space),
                       .state = space_new_state(arena, space),
                       .successor = ARENA_ARRAY(arena, StateWord, space->word_count),
                       .heuristic = heuristic,
                       .preferred_in = ARENA_ARRAY(arena, StateId, space->task->operator_count),
                       .landmarks = landmarks,
                       .best_estimate = COST_INFINITE,
                       .best_count = COST_INFINITE};
    VEC_PUSH(arena, &search->queues, (Queue){{arena}, BY_HEURISTIC, .only_preferred = true});
    VEC_PUSH(arena, &search->queues, (Queue){{arena}, BY_HEURISTIC});
    if (landmarks) {
        search->novelty = novelty_new(arena, space->task);
        VEC_PUSH(arena, &search->queues, (Queue){{arena}, BY_LANDMARKS, .only_preferred = true});
        VEC_PUSH(arena, &search->queues, (Queue){{arena}, BY_LANDMARKS});
        VEC_PUSH(arena, &search->queues, (Queue){{arena}, BY_NOVELTY});
    }
    return search;
}

Greedy *greedy_new_usual(Arena *arena, StateSpace *space, Budget *budget)
{
    const Relaxation *relaxation = relaxation_new(arena, space->task, COSTS_UNIT, budget);
    Heuristic *ff = heuristic_ff_over(arena, space->task, relaxation, TIES_VARIED);
    Greedy *search =
        greedy_new(arena, space, ff, landmarks_new(arena, space->task, relaxation, budget));
    search->relaxation = relaxation;
    return search;
}

Greedy *greedy_new_light(Arena *arena, const Greedy *usual, Budget *budget)
{
    Heuristic *goal_count = heuristic_goal_count(arena, usual->space->task, COSTS_UNIT, budget);
    return greedy_new(arena, usual->space, goal_count, usual->landmarks);
}

Greedy *greedy_new_bold(Arena *arena, const Greedy *usual)
{
    Heuristic *ff = heuristic_ff_over(arena, usual->space->task, usual->relaxation, TIES_FIXED);
    Greedy *search = greedy_new(arena, usual->space, ff, NULL);
    search->lookahead = lookahead_new(arena, usual->space);
    return search;
}

static void reward_progress(Greedy *search, Cost *best, Cost latest)
{
    if (latest >= *best)
        return;
    *best = latest;
    for (size_t q = 0; q < search->queues.count; q++)
        if (search->queues.items[q].only_preferred)
            search->queues.items[q].turns -= EXTRA_TURNS;
}

static Cost count_landmarks(Greedy *search, StateId id)
{
    const size_t width = landmarks_word_count(search->landmarks);
    const StateId parent = tree_node(search->tree, id)->parent;
    VEC_RESERVE(search->arena, &search->passed, (id + 1) * width + 1);
    BitWord *passed = search->passed.items + id * width;
    for (size_t w = 0; w < width; w++)
        passed[w] = parent == NO_INDEX ? 0 : search->passed.items[parent * width + w];
    return landmarks_advance(search->landmarks, search->state, passed);
}

/* False in a dead end. */
static bool evaluate(Greedy *search, StateId id)
{
    Heuristic *heuristic = search->heuristic;
    const Cost estimate = heuristic->estimate(heuristic, search->state);
    search->keys[BY_HEURISTIC] = (OpenKey){estimate};
    if (estimate == COST_INFINITE)
        return false;
    for (size_t i = 0; i < heuristic->preferred.count; i++)
        search->preferred_in[heuristic->preferred.items[i]] = id + 1;
    reward_progress(search, &search->best_estimate, estimate);
    if (search->landmarks) {
        const Cost count = count_landmarks(search, id);
        const Novelty novelty = novelty_of(search->novelty, search->state, (size_t)count);
        search->keys[BY_LANDMARKS] = (OpenKey){count};
        search->keys[BY_NOVELTY] = (OpenKey){novelty, count};
        reward_progress(search, &search->best_count, count);
    }
    return true;
}

/* Returns where they end. */
static Index append_operators(Greedy *search, StateId id, const IndexVec *operators, bool preferred)
{
    for (size_t i = 0; i < operators->count; i++)
        if ((search->preferred_in[operators->items[i]] == id + 1) == preferred)
            VEC_PUSH(search->arena, &search->operators, operators->items[i]);
    return (Index)search->operators.count;
}

static Index end_for(const Queue *queue, const Fan *fan)
{
    return queue->only_preferred ? fan->preferred_end : fan->end;
}

static void queue_edges(Greedy *search, StateId id, const IndexVec *applicable)
{
    const Index begin = (Index)search->operators.count;
    Fan fan = {id, .preferred_end = append_operators(search, id, applicable, true)};
    fan.end = append_operators(search, id, applicable, false);
    for (size_t q = 0; q < search->queues.count; q++) {
        Queue *queue = &search->queues.items[q];
        fan.next[q] = begin;
        if (end_for(queue, &fan) > begin)
            open_push(&queue->open, search->keys[queue->order], (Index)search->fans.count);
    }
    VEC_PUSH(search->arena, &search->fans, fan);
    search->state->work += WORK_PER_TURN + applicable->count / 2;
}

static Edge take_edge(Greedy *search, Queue *queue)
{
    Fan *fan = &search->fans.items[open_oldest(&queue->open)];
    Index *next = &fan->next[queue - search->queues.items];
    const Edge edge = {fan->from, search->operators.items[(*next)++]};
    if (*next == end_for(queue, fan))
        open_pop_oldest(&queue->open);
    queue->turns++;
    return edge;
}

static void offer_plan(Greedy *search, StateId goal, GoalAnswer *answer, Budget *budget)
{
    IndexVec plan;
    if (!answer_trace(answer, search->arena, search->tree, goal, &plan))
        return;
    shorten_plan(search->arena, search->space, &plan, budget);
    answer_offer(answer, search->space->task, &plan);
}

/* Once for each state. True if it is a goal. */
static bool visit(Greedy *search, StateId id, GoalAnswer *answer, Budget *budget)
{
    SearchStatistics *statistics = &answer->result.statistics;
    TreeNode *node = tree_node(search->tree, id);
    node->cost = VISITED;
    state_load(search->state, node->words);
    if (state_is_goal(search->state, 0)) {
        offer_plan(search, id, answer, budget);
        return true;
    }
    statistics->evaluated++;
    if (!evaluate(search, id))
        return false;
    const IndexVec *applicable = space_applicable(search->space, search->state);
    queue_edges(search, id, applicable);
    statistics->expanded++;
    statistics->generated += applicable->count;
    return false;
}

/* NULL when nothing waits. */
static Queue *next_queue(Greedy *search)
{
    Queue *next = NULL;
    for (size_t q = 0; q < search->queues.count; q++) {
        Queue *queue = &search->queues.items[q];
        if (!open_is_empty(&queue->open) && (!next || queue->turns < next->turns))
            next = queue;
    }
    return next;
}

/* The state that the edge leads to. The first way found to it is kept. */
static StateId follow(Greedy *search, Edge edge, GoalAnswer *answer)
{
    state_load(search->state, tree_node(search->tree, edge.from)->words);
    space_apply(search->space, search->state, edge.via, search->successor);
    search->state->work += space_canonicalize(search->space, search->successor) + WORK_PER_TURN;
    const size_t known = search->tree->count;
    const StateId id = tree_add(search->tree, search->successor);
    if (id == known) {
        tree_link(tree_node(search->tree, id), edge.from, edge.via, PASSED_BY);
        answer->result.statistics.stored++;
    }
    return id;
}

/* Where the relaxed plan of the state just visited leads. The states between are not visited. */
static StateId look_ahead(Greedy *search, StateId id, GoalAnswer *answer, double deadline)
{
    lookahead_start(search->lookahead, &search->heuristic->preferred);
    for (Index via; !state_is_goal(search->state, 0) && clock_seconds() < deadline &&
                    (via = lookahead_next(search->lookahead, search->state)) != NO_INDEX;) {
        id = follow(search, (Edge){id, via}, answer);
        state_load(search->state, tree_node(search->tree, id)->words);
    }
    return id;
}

/* Visits the state if that is still to do, and looks ahead from it for as long as the estimate
 * falls. True at a goal. */
static bool advance(Greedy *search, StateId id, GoalAnswer *answer, Budget *budget)
{
    for (Cost last = COST_INFINITE; tree_node(search->tree, id)->cost != VISITED;) {
        if (visit(search, id, answer, budget))
            return true;
        const Cost estimate = search->keys[BY_HEURISTIC].rank;
        if (!answer_spend(answer, budget, state_take_work(search->state)) || !search->lookahead ||
            estimate >= last)
            break;
        last = estimate;
        id = look_ahead(search, id, answer, budget->deadline);
    }
    return false;
}

static bool has_room(Greedy *search, Budget *budget)
{
    if (search->operators.count + search->space->task->operator_count >= NO_INDEX)
        budget->reached = LIMIT_MEMORY;
    return budget->reached == LIMIT_NONE && tree_has_room(search->tree, 1, budget);
}

bool greedy_run(Greedy *search, GoalAnswer *answer, Budget *budget)
{
    if (search->tree->count == 0) {
        answer->result.statistics.stored++;
        if (visit(search, tree_add_root(search->tree), answer, budget))
            return true;
    }
    for (Queue *queue; (queue = next_queue(search)) != NULL;) {
        if (!answer_spend(answer, budget, state_take_work(search->state)) ||
            !has_room(search, budget))
            return false;
        if (advance(search, follow(search, take_edge(search, queue), answer), answer, budget))
            return true;
    }
    answer_raise_bound(answer, COST_INFINITE);
    return true;
}
